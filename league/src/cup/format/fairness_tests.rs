//! Forfeiting never pays. All that an entry can do to a match, besides play, ends in a forfeit.

use super::*;
use crate::Fault;
use crate::ratings::Ratings;

const CUPS: u64 = 60;

impl PlayedMatch {
    /// The same match, if `side` forfeits it at any score.
    fn forfeited_by(mut self, side: usize, score: [i64; 2]) -> Self {
        self.faults[side] = Some(Fault::Crash);
        Self { winner: self.faults.iter().position(Option::is_none), score, ..self }
    }
}

/// A number below `end` that only `seed` and `purpose` decide.
fn random(seed: u64, purpose: impl std::fmt::Debug, end: u64) -> u64 {
    derived_seed(seed, &format!("{purpose:?}")) % end
}

/// Small scores make equal totals common. Some matches are forfeited by one side or both.
fn random_match(seed: u64, pairing: &Pairing) -> PlayedMatch {
    let number = pairing.number;
    let score = [0, 1].map(|side| [0, 0, 1, 1, 6][random(seed, (number, side), 5) as usize]);
    let forfeiters = (0..2).filter(|side| random(seed, ("forfeit", number, side), 8) == 0);
    forfeiters
        .fold(PlayedMatch::with_score(pairing, score), |it, side| it.forfeited_by(side, score))
}

fn play_cup(draw: &Draw, decide: impl Fn(&Pairing) -> PlayedMatch) -> (CupPlan, Vec<PlayedMatch>) {
    let mut played = Vec::new();
    loop {
        let plan = draw.plan(&played);
        if plan.due.is_empty() {
            return (plan, played);
        }
        played.extend(plan.due.iter().map(&decide));
    }
}

fn place(plan: &CupPlan, entrant: EntrantId) -> usize {
    plan.group.iter().position(|row| row.entrant == entrant).unwrap()
}

fn winner_of_tie(plan: &CupPlan, number: u32) -> EntrantId {
    let mut ties = plan.rounds.iter().flat_map(|round| &round.ties);
    ties.find(|tie| tie.matches.contains(&number)).unwrap().winner.unwrap()
}

/// After the round of the match that was changed.
fn ratings_after(round: u32, played: &[PlayedMatch]) -> Ratings {
    let mut so_far: Vec<_> = played.iter().filter(|it| it.round <= round).cloned().collect();
    so_far.sort_by_key(|it| it.number);
    let mut ratings = Ratings::default();
    ratings.add_cup(&[], &so_far);
    ratings
}

/// Lets each side forfeit each match of random cups. Returns the cases in which that gave it a
/// better place, tie or rating, or gave its opponent a worse one.
fn forfeits_that_pay(format: CupFormat) -> Vec<String> {
    let mut found = Vec::new();
    for seed in 0..CUPS {
        let draw = Draw { format, ..Draw::of(0..2 + random(seed, "entrants", 4) as EntrantId) };
        let (honest, matches) = play_cup(&draw, |pairing| random_match(seed, pairing));
        for (chosen, side) in matches.iter().flat_map(|played| [(played, 0), (played, 1)]) {
            let (cheat, opponent) = (chosen.sides[side], chosen.sides[1 - side]);
            let score_then = [0, 1].map(|side| random(seed, ("then", side), 9) as i64);
            let (changed, changed_matches) = play_cup(&draw, |pairing| {
                let played = random_match(seed, pairing);
                let is_chosen = pairing.number == chosen.number;
                if is_chosen { played.forfeited_by(side, score_then) } else { played }
            });
            let mut pays = place(&changed, cheat) < place(&honest, cheat)
                || place(&changed, opponent) > place(&honest, opponent);
            if chosen.is_knockout {
                let [before, after] =
                    [&honest, &changed].map(|it| winner_of_tie(it, chosen.number));
                pays |= before == opponent && after == cheat;
            } else {
                let [before, after] =
                    [&matches, &changed_matches].map(|it| ratings_after(chosen.round, it));
                pays |= after.of(cheat).rating > before.of(cheat).rating
                    || after.of(opponent).rating < before.of(opponent).rating;
            }
            if pays {
                found.push(format!("seed {seed}, match {}, side {side}", chosen.number));
            }
        }
    }
    found
}

#[test]
fn no_forfeit_helps_its_entry_or_harms_its_opponent() {
    assert_eq!(forfeits_that_pay(CupFormat::Second), [""; 0]);
}

#[test]
fn the_same_search_finds_forfeits_that_paid_in_the_first_format() {
    assert_ne!(forfeits_that_pay(CupFormat::First), [""; 0]);
}

#[test]
fn a_forfeit_does_not_wipe_a_heavy_loss_but_a_stored_cup_keeps_its_winner() {
    let final_in = |format| {
        let decide = |pairing: &Pairing| match pairing.number {
            3 => PlayedMatch::with_score(pairing, [1, 0]),
            4 => PlayedMatch::with_score(pairing, [6, 0]).forfeited_by(1, [6, 0]),
            _ => PlayedMatch::with_score(pairing, [0, 0]),
        };
        let plan = Draw { format, ..Draw::of(0..2) }.play_out(decide);
        (plan.champion, plan.rounds[0].ties[0].decided_by)
    };
    assert_eq!(final_in(CupFormat::Second), (Some(1), Some(Decider::Forfeits)));
    assert_eq!(final_in(CupFormat::First), (Some(0), Some(Decider::Score)));
}

#[test]
fn barred_entries_come_last_play_no_knockout_and_cost_nobody_a_place_in_it() {
    for seed in 0..CUPS {
        let mut draw = Draw::of(0..2 + random(seed, "entrants", 10) as EntrantId);
        let is_barred = |entrant: &EntrantId| random(seed, ("barred", entrant), 3) == 0;
        draw.barred = draw.entrants.iter().copied().filter(is_barred).collect();
        let (plan, matches) = play_cup(&draw, |pairing| {
            let barred_sides = (0..2).filter(|side| is_barred(&pairing.sides[*side]));
            barred_sides.fold(random_match(seed, pairing), |it, side| it.forfeited_by(side, [0, 0]))
        });

        assert!(plan.group.is_sorted_by_key(|row| is_barred(&row.entrant)), "seed {seed}");
        let knockout = matches.iter().filter(|played| played.is_knockout);
        assert!(!knockout.flat_map(|played| played.sides).any(|it| is_barred(&it)), "seed {seed}");
        let (first, able) = (&plan.rounds[0], draw.entrants.len() - draw.barred.len());
        let places = 1 << draw.entrants.len().min(MOST_IN_THE_KNOCKOUT).ilog2();
        assert_eq!(2 * first.ties.len() + first.byes.len(), able.min(places), "seed {seed}");
        assert_eq!(plan.champion.map(|it| is_barred(&it)), (able > 0).then_some(false));
    }
}
