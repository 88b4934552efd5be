use super::*;
use crate::Fault;

impl PlayedMatch {
    pub(crate) fn with_score(pairing: &Pairing, score: [i64; 2]) -> PlayedMatch {
        let Pairing { number, round, is_knockout, seed, .. } = *pairing;
        let sides = pairing.both();
        let winner = (score[0] != score[1]).then_some(usize::from(score[1] > score[0]));
        let (cup, faults, has_recording) = (1, [None; 2], true);
        PlayedMatch {
            cup,
            number,
            round,
            is_knockout,
            seed,
            sides,
            score,
            winner,
            faults,
            has_recording,
        }
    }
}

impl Pairing {
    pub(crate) fn both(&self) -> [EntrantId; 2] {
        self.sides[..].try_into().unwrap()
    }
}

impl Draw {
    pub(crate) fn of(entrants: impl IntoIterator<Item = EntrantId>) -> Self {
        let entrants = entrants.into_iter().collect();
        let (format, system) = (CupFormat::Second, CupSystem::RoundRobin);
        Self { seed: 7, format, system, teams: 2, entrants, barred: BTreeSet::new() }
    }

    /// One match at a time, and the last that is due first.
    pub(super) fn play_out(&self, decide: impl Fn(&Pairing) -> PlayedMatch) -> CupPlan {
        let mut played = Vec::new();
        loop {
            let plan = self.plan(&played);
            match plan.due.last() {
                Some(pairing) => played.push(decide(pairing)),
                None => return plan,
            }
        }
    }
}

fn play_out(entrants: i64, decide: impl Fn(&Pairing) -> PlayedMatch) -> CupPlan {
    Draw::of(0..entrants).play_out(decide)
}

fn higher_id_wins(pairing: &Pairing) -> PlayedMatch {
    PlayedMatch::with_score(pairing, pairing.both())
}

#[test]
fn everybody_meets_everybody_on_each_side_with_one_seed_and_once_in_a_round() {
    for entrants in 2..=31 {
        let due = Draw::of(0..entrants).plan(&[]).due;
        let meetings: BTreeSet<_> = due.iter().map(Pairing::both).collect();
        let turnouts: BTreeSet<_> = due.iter().map(|it| (it.round, it.sides[0])).collect();
        let seeds: BTreeSet<_> = due.iter().map(|pairing| pairing.seed).collect();
        let expected = (entrants * (entrants - 1)) as usize;
        assert_eq!([due.len(), meetings.len(), turnouts.len(), 2 * seeds.len()], [expected; 4]);
        assert!(due.chunks(2).all(|legs| legs[0].seed == legs[1].seed
            && legs[0].sides == [legs[1].sides[1], legs[1].sides[0]]));
    }
}

#[test]
fn the_best_eight_are_seeded_so_that_the_best_two_meet_in_the_final() {
    let plan = play_out(10, higher_id_wins);
    let sides = |round: &Round| round.ties.iter().map(|tie| tie.sides).collect::<Vec<_>>();
    assert_eq!(
        plan.rounds.iter().map(sides).collect::<Vec<_>>(),
        [vec![[9, 2], [6, 5], [8, 3], [7, 4]], vec![[9, 6], [8, 7]], vec![[9, 8]]]
    );
    assert_eq!((plan.champion, plan.group[0].points), (Some(9), 54));
    for (entrants, rounds) in [(2, 1), (3, 1), (4, 2), (7, 2), (8, 3)] {
        assert_eq!(play_out(entrants, higher_id_wins).rounds.len(), rounds);
    }
}

#[test]
fn a_level_tie_goes_by_score_then_to_two_more_pairs_then_by_place() {
    let final_with = |score: fn(&Pairing) -> [i64; 2]| {
        let decide = |it: &Pairing| {
            if it.is_knockout { PlayedMatch::with_score(it, score(it)) } else { higher_id_wins(it) }
        };
        let tie = play_out(2, decide).rounds.remove(0).ties.remove(0);
        (tie.winner.unwrap(), tie.decided_by.unwrap(), tie.matches.len())
    };
    assert_eq!(final_with(|it| [2 - it.sides[0], 0]), (0, Decider::Score, 2));
    assert_eq!(final_with(|it| [0, i64::from(it.number == 5)]), (0, Decider::Wins, 4));
    assert_eq!(final_with(|_| [1, 1]), (1, Decider::Place, 6));
}

#[test]
fn a_forfeit_counts_no_goals_and_two_forfeits_are_two_losses() {
    let plan = play_out(2, |pairing| {
        let faults = [Some(Fault::Crash), (pairing.number == 2).then_some(Fault::Time)];
        let winner = faults[1].is_none().then_some(1);
        PlayedMatch { faults, winner, ..PlayedMatch::with_score(pairing, [5, 0]) }
    });
    let winner = GroupRow {
        points: 3,
        won: 1,
        lost: 1,
        forfeited: 1,
        won_by_forfeit: 1,
        ..GroupRow::new(1)
    };
    assert_eq!(plan.group, [winner, GroupRow { lost: 2, forfeited: 2, ..GroupRow::new(0) }]);
}

fn swiss(entrants: i64, teams: usize) -> Draw {
    Draw { system: CupSystem::Swiss, teams, ..Draw::of(0..entrants) }
}

/// Returns the plan at the end, and every match. The higher id beats the lower.
fn play_in_rounds(draw: &Draw) -> (CupPlan, Vec<Pairing>) {
    let (mut pairings, mut results) = (Vec::new(), Vec::new());
    loop {
        let plan = draw.plan(&results);
        if plan.due.is_empty() {
            return (plan, pairings);
        }
        for pairing in plan.due {
            for (place, first) in pairing.sides.iter().enumerate() {
                let between = |second| Pairing { sides: vec![*first, second], ..pairing.clone() };
                results.extend(
                    pairing.sides[place + 1..].iter().map(|it| higher_id_wins(&between(*it))),
                );
            }
            pairings.push(pairing);
        }
    }
}

#[test]
fn a_swiss_cup_finds_the_best_in_few_rounds_with_no_repeat_and_no_second_bye() {
    for (entrants, rounds) in [(2, 1), (3, 2), (12, 6), (33, 8), (200, 10)] {
        let (plan, pairings) = play_in_rounds(&swiss(entrants, 2));
        let early: Vec<_> = pairings.iter().filter(|it| !it.is_knockout).collect();
        let meetings: BTreeSet<_> = early.iter().map(|it| it.both()).collect();
        assert_eq!([early.len(), meetings.len()], [entrants as usize / 2 * 2 * rounds; 2]);
        for entrant in 0..entrants {
            let played = early.iter().filter(|it| it.sides[0] == entrant).count();
            assert!(played + 1 >= rounds, "{entrant} of {entrants}");
        }
        assert_eq!(plan.champion, Some(entrants - 1));
    }
}

#[test]
fn a_barred_entry_plays_no_swiss_round() {
    let draw = Draw { barred: [9, 3].into(), ..swiss(10, 2) };
    let (plan, pairings) = play_in_rounds(&draw);
    assert!(pairings.iter().flat_map(|it| &it.sides).all(|it| !draw.barred.contains(it)));
    assert_eq!((plan.champion, plan.group.len()), (Some(8), 10));
    assert_eq!(play_in_rounds(&Draw { barred: [0, 1].into(), ..swiss(2, 4) }).0.champion, None);
}

#[test]
fn with_four_sides_everybody_plays_each_round_and_the_best_four_play_a_final() {
    for entrants in 2..=13 {
        let (plan, pairings) = play_in_rounds(&swiss(entrants, 4));
        assert!(pairings.iter().all(|it| (2..=4).contains(&it.sides.len())));
        let numbers: BTreeSet<_> = pairings.iter().map(|it| it.number).collect();
        let first_sides: BTreeSet<_> =
            pairings.iter().filter(|it| it.round == 1).map(|it| it.sides[0]).collect();
        assert_eq!([numbers.len(), first_sides.len()], [pairings.len(), entrants as usize]);
        assert_eq!(
            (plan.champion, plan.final_heat.len()),
            (Some(entrants - 1), entrants.min(4) as usize)
        );
    }
}
