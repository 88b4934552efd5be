//! The ladder's choices and ratings, with results that are drawn from known strengths.

use std::collections::HashSet;

use botliga_games::GameKind;
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64;

use super::fit::{MIDDLE, win_share};
use super::pairing::{Chooser, Goal, Situation};
use super::tally::{Tally, anchors};
use crate::seating::rotations;
use crate::store::LineUpEntry;
use crate::{EntrantId, Fault, MatchKind, MatchRecord, MatchSide, Player};

const GAME: GameKind = GameKind::Soccer;
const USUAL_THINKING_MS: u64 = 200;
const DAY_S: i64 = 86_400;

/// What a simulated version does.
#[derive(Clone, Copy)]
struct Bot {
    strength: f64,
    thinking_ms: u64,
    crashes: bool,
}

fn bot(strength: f64) -> Bot {
    Bot { strength, thinking_ms: USUAL_THINKING_MS, crashes: false }
}

struct World {
    dice: Pcg64,
    teams: usize,
    bots: std::collections::HashMap<Player, Bot>,
    line_up: Vec<LineUpEntry>,
    tally: Tally,
    played: Vec<MatchRecord>,
    now: i64,
}

impl World {
    /// The strengths are spread normally, with a deviation of 300.
    fn new(seed: u64, entrants: EntrantId, mean: f64) -> Self {
        let bots =
            anchors(GAME).into_iter().map(|(player, rating)| (player, bot(rating))).collect();
        let (dice, tally) = (Pcg64::seed_from_u64(seed), Tally::new(GAME));
        let mut world =
            Self { dice, teams: 2, bots, line_up: vec![], tally, played: vec![], now: 0 };
        for entrant in 0..entrants {
            let normal = (0..12).map(|_| world.chance()).sum::<f64>() - 6.0;
            world.upload(entrant, bot(mean + 300.0 * normal));
        }
        world
    }

    fn chance(&mut self) -> f64 {
        (f64::from(self.dice.next_u32()) + 0.5) / 2_f64.powi(32)
    }

    fn upload(&mut self, entrant: EntrantId, bot: Bot) -> Player {
        let old = self.line_up.iter().position(|it| it.entrant == entrant);
        let version = old.map_or(1, |place| self.line_up.remove(place).version + 1);
        let entry = LineUpEntry { entrant, name: String::new(), version, added_at: self.now };
        self.bots.insert(entry.player(), bot);
        self.line_up.push(entry);
        Player::Version { entrant, version }
    }

    fn choose(&self, size: usize) -> Vec<Vec<Player>> {
        let (mut in_play, ratings) = (Vec::new(), self.tally.ratings());
        while in_play.len() < size {
            let situation = Situation {
                tally: &self.tally,
                ratings: &ratings,
                line_up: &self.line_up,
                in_play: &in_play,
                set_aside: &HashSet::new(),
                teams: self.teams,
                goal: Goal::USUAL,
                most_slow_meetings: size.div_ceil(2),
                is_one_batch: true,
                now: self.now,
            };
            let Some(players) = Chooser::new(&situation).choose() else { break };
            in_play.push(players);
        }
        in_play
    }

    /// Plays until the ladder rests, or `most` matches. Returns the matches.
    fn play(&mut self, most: usize, batch: usize) -> &[MatchRecord] {
        let first = self.played.len();
        loop {
            let meetings = self.choose(batch.min((first + most - self.played.len()) / self.teams));
            if meetings.is_empty() {
                return &self.played[first..];
            }
            meetings.iter().flat_map(|it| rotations(it)).for_each(|it| self.play_match(it));
            self.tally.refit();
        }
    }

    /// With this kind of luck, each two sides win as their ratings say.
    fn play_match(&mut self, players: Vec<Player>) {
        let side = |player: Player| {
            let Bot { strength, thinking_ms, crashes } = self.bots[&player];
            let luck = -(-self.chance().ln()).ln() / super::fit::PER_POINT;
            let (score, fault) = ((strength + luck) as i64, crashes.then_some(Fault::Crash));
            MatchSide { player, score, fault, thinking_ms }
        };
        let sides: Vec<MatchSide> = players.into_iter().map(side).collect();
        let able = (0..sides.len()).filter(|side| sides[*side].fault.is_none());
        let played = MatchRecord {
            id: self.played.len() as i64 + 1,
            season: 1,
            kind: MatchKind::Ladder,
            in_cup: None,
            seed: 0,
            played_at: self.now,
            winner: able.max_by_key(|side| sides[*side].score),
            sides,
            has_recording: true,
        };
        self.tally.add(&played);
        self.played.push(played);
    }

    fn margin(&self, player: &Player) -> f64 {
        let [low, high] = self.tally.ratings().of(player).unwrap().interval();
        (high - low) / 2.0
    }

    /// Spearman's rank correlation of ratings and strengths, and the share of true intervals.
    fn quality(&self) -> (f64, f64) {
        let ratings = self.tally.ratings();
        let players = self.line_up.iter().map(LineUpEntry::player);
        let rated: Vec<_> =
            players.map(|it| (*ratings.of(&it).unwrap(), self.bots[&it].strength)).collect();
        let (count, mut squares, mut covered) = (rated.len() as f64, 0.0, 0.0);
        for (rating, strength) in &rated {
            let by_rating = rated.iter().filter(|other| other.0.rating < rating.rating).count();
            let by_strength = rated.iter().filter(|other| other.1 < *strength).count();
            squares += (by_rating as f64 - by_strength as f64).powi(2);
            let [low, high] = rating.interval();
            covered += f64::from((low..=high).contains(strength));
        }
        (1.0 - 6.0 * squares / (count * (count * count - 1.0)), covered / count)
    }
}

fn count_with(matches: &[MatchRecord], player: &Player) -> usize {
    matches.iter().filter(|played| played.sides.iter().any(|side| side.player == *player)).count()
}

#[test]
fn six_thousand_matches_order_three_hundred_bots_with_honest_intervals() {
    let mut world = World::new(1, 300, MIDDLE);
    world.play(6000, 16);
    let (correlation, coverage) = world.quality();
    println!("rank correlation {correlation:.3}, coverage {coverage:.3}");
    assert!(correlation >= 0.95 && (0.91..=0.99).contains(&coverage), "{correlation} {coverage}");
}

#[test]
#[ignore = "it measures the figures of the manual"]
fn many_simulated_leagues() {
    for mean in [1000.0, MIDDLE, 2000.0] {
        let runs = (0..10).map(|seed| {
            let mut world = World::new(seed, 300, mean);
            world.play(6000, 16);
            world.quality()
        });
        let (correlations, coverages): (Vec<f64>, Vec<f64>) = runs.unzip();
        let least = correlations.iter().copied().fold(1.0, f64::min);
        let [correlation, coverage] =
            [correlations, coverages].map(|it| it.iter().sum::<f64>() / 10.0);
        println!(
            "mean {mean}: correlation {correlation:.3}, least {least:.3}; coverage {coverage:.3}"
        );
        assert!(least >= 0.95);
    }
}

#[test]
fn the_order_of_matches_changes_no_rating() {
    let mut world = World::new(2, 20, 1200.0);
    world.play(600, 4);
    let mut backwards = Tally::new(GAME);
    world.played.iter().rev().for_each(|played| backwards.add(played));
    backwards.refit();
    assert_eq!(backwards.ratings(), world.tally.ratings());
}

#[test]
fn many_matches_against_an_anchor_give_the_lead_that_their_score_means() {
    let mut world = World::new(3, 0, MIDDLE);
    let ada = world.upload(0, bot(MIDDLE + 190.0));
    (0..4000).for_each(|_| world.play_match(vec![ada.clone(), Player::house("greedy")]));
    world.tally.refit();
    let rated = *world.tally.ratings().of(&ada).unwrap();
    assert!(
        (win_share(rated.rating - MIDDLE) - f64::from(rated.record.won) / 4000.0).abs() < 0.001
    );
    assert!((rated.deviation - 6.3).abs() < 0.3, "{rated:?}");
}

#[test]
fn a_new_version_is_placed_first_against_its_predecessor_and_every_house_bot() {
    let mut world = World::new(4, 40, MIDDLE);
    world.play(1500, 16);
    world.now += DAY_S;
    let new = world.upload(7, bot(1900.0));
    let matches = world.play(100, 16).to_vec();
    let old = Player::Version { entrant: 7, version: 1 };
    assert_eq!([count_with(&matches[..2], &old), count_with(&matches, &old)], [2, 6]);
    assert!(count_with(&matches[..70], &new) >= 66);
    assert!(anchors(GAME).iter().all(|(anchor, _)| count_with(&matches, anchor) >= 2));
    assert!(world.margin(&new) <= 100.0, "{}", world.margin(&new));
}

#[test]
fn the_ladder_rests_when_its_ratings_are_sure_even_with_a_bot_that_beats_everybody() {
    let mut world = World::new(5, 6, MIDDLE);
    let best = world.upload(6, bot(5000.0));
    assert!(world.play(5000, 8).len() < 2000);
    assert_eq!(count_with(&world.played, &best), 400);
    assert!((0..6).all(|entrant| world.margin(&Player::Version { entrant, version: 1 }) <= 51.0));
    world.upload(0, bot(MIDDLE));
    assert!(!world.choose(1).is_empty());
}

#[test]
fn a_bot_that_crashes_soon_rests_and_nobody_is_rated_against_it() {
    let mut world = World::new(6, 10, MIDDLE);
    let crasher = world.upload(10, Bot { crashes: true, ..bot(2000.0) });
    assert!(count_with(world.play(1000, 2), &crasher) <= 8);
    let ratings = world.tally.ratings();
    assert!(ratings.of(&crasher).unwrap().rating < 1200.0);
}

#[test]
fn slow_bots_get_a_small_share_of_the_time_while_others_wait_and_never_every_core() {
    let mut world = World::new(7, 40, MIDDLE);
    let slow = Bot { thinking_ms: 30_000, ..bot(MIDDLE) };
    let slow = [40, 41].map(|entrant| world.upload(entrant, slow));
    let matches = world.play(2000, 2).to_vec();
    for player in &slow {
        assert!((2..=4).contains(&count_with(&matches, player)), "{player:?}");
    }
    world.line_up.retain(|entry| entry.entrant >= 40);
    assert_eq!(world.choose(2).len(), 1);
}

#[test]
fn an_entrant_who_uploads_all_the_time_leaves_most_matches_to_the_others() {
    let mut world = World::new(8, 60, MIDDLE);
    world.play(200, 16);
    let first = world.played.len();
    for _ in 0..20 {
        world.now += 10;
        world.upload(0, bot(MIDDLE));
        world.play(50, 5);
    }
    let is_theirs =
        |it: &&MatchRecord| it.sides.iter().any(|side| side.player.entrant() == Some(0));
    assert!(world.played[first..].iter().filter(is_theirs).count() <= 220);
}

#[test]
fn matches_of_four_rate_bots_too_and_house_bots_fill_a_small_league() {
    let mut world = World { teams: 4, ..World::new(9, 60, MIDDLE) };
    world.play(1200, 8);
    let (correlation, coverage) = world.quality();
    assert!(correlation >= 0.95 && coverage >= 0.85, "{correlation} {coverage}");
    let alone = World { teams: 4, ..World::new(9, 1, MIDDLE) }.choose(1).remove(0);
    assert_eq!(alone.iter().collect::<HashSet<_>>().len(), 4);
}
