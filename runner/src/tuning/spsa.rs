//! The search: simultaneous perturbation stochastic approximation (SPSA). It plays no match itself.
//!
//! A position has a number from 0 to 1 for each parameter. A trial shifts all of them at random,
//! once forward and once backward, and has a match for each. After a round of trials, the position
//! moves toward the shifts whose matches went better.
//!
//! Only the order of the outcomes counts. So one step size suits every game's scores, and a freak
//! result cannot throw the search far.

use std::ops::Range;

use botliga_games::Rng;

/// A longer search has larger rounds, which keep more cores busy.
const ROUNDS: u64 = 40;
const MIN_TRIALS_IN_A_ROUND: u64 = 4;
/// The mean size of a shift. Wide shifts show a trend through luck, and narrow ones find a peak.
const FIRST_SHIFT: f64 = 0.2;
const LAST_SHIFT: f64 = 0.08;
/// Shifts of this many times their usual size can reach the whole range.
const MAX_WIDENING: f64 = 8.0;
/// With this gain, luck alone moves a parameter by about a seventh of its range in a whole search.
const GAIN: f64 = 0.35;
/// The result is the mean position of this last share of the rounds.
const AVERAGED_SHARE: f64 = 0.4;

pub(super) struct Spsa {
    seed: u64,
    trials: u64,
    /// Trials that are this many apart have the same opponent, so their outcomes are comparable.
    opponents: usize,
    /// For each parameter, the distance between two neighbouring values.
    steps: Vec<f64>,
    position: Vec<f64>,
    /// The position after each round so far.
    path: Vec<Vec<f64>>,
    trials_done: u64,
    /// Multiplies shifts and moves. It grows while all nearby values do equally well.
    widening: f64,
}

impl Spsa {
    pub fn new(start: Vec<f64>, steps: Vec<f64>, trials: u64, opponents: usize, seed: u64) -> Self {
        Self {
            seed,
            trials,
            opponents,
            steps,
            position: start,
            path: Vec::new(),
            trials_done: 0,
            widening: 1.0,
        }
    }

    /// The numbers of the next round's trials, or `None` when the search is over.
    pub fn next_round(&self) -> Option<Range<u64>> {
        let size = (self.trials / ROUNDS).max(MIN_TRIALS_IN_A_ROUND);
        let size = size.next_multiple_of(self.opponents as u64);
        let round = self.trials_done..self.trials.min(self.trials_done + size);
        (!round.is_empty()).then_some(round)
    }

    /// The forward and the backward position of a trial of the next round.
    pub fn candidates(&self, trial: u64) -> [Vec<f64>; 2] {
        let mean_shift = FIRST_SHIFT + (LAST_SHIFT - FIRST_SHIFT) * self.progress();
        let directions = self.directions(trial);
        [1.0, -1.0].map(|sign| {
            let shifted = |index: usize| {
                // A smaller shift would often round to the same whole number both ways.
                let shift = mean_shift.max(0.75 * self.steps[index]);
                (self.position[index] + sign * shift * directions[index]).clamp(0.0, 1.0)
            };
            (0..directions.len()).map(shifted).collect()
        })
    }

    /// Takes the outcomes of the round's candidates, trial by trial. A greater one is better.
    pub fn finish_round<T: Ord>(&mut self, outcomes: &[[T; 2]]) {
        let gain = GAIN / (self.trials as f64).sqrt() * (1.5 - self.progress());
        for (index, [forward, backward]) in outcomes.iter().enumerate() {
            let same_opponent =
                outcomes.iter().skip(index % self.opponents).step_by(self.opponents);
            let peers: Vec<&T> = same_opponent.flatten().collect();
            let advantage = rank(forward, &peers) - rank(backward, &peers);
            let directions = self.directions(self.trials_done + index as u64);
            for (position, direction) in self.position.iter_mut().zip(directions) {
                *position += gain * advantage * direction;
            }
        }
        let is_flat = outcomes.iter().all(|[forward, backward]| forward == backward);
        self.widening = (self.widening * if is_flat { 2.0 } else { 0.5 }).clamp(1.0, MAX_WIDENING);
        self.position.iter_mut().for_each(|position| *position = position.clamp(0.0, 1.0));
        self.path.push(self.position.clone());
        self.trials_done += outcomes.len() as u64;
    }

    /// Where the search stands.
    pub fn position(&self) -> &[f64] {
        &self.position
    }

    /// The best guess, once at least one round is done.
    pub fn result(&self) -> Vec<f64> {
        let count = (self.path.len() as f64 * AVERAGED_SHARE).ceil();
        let last_rounds = &self.path[self.path.len() - count as usize..];
        let mean = |index: usize| last_rounds.iter().map(|round| round[index]).sum::<f64>() / count;
        (0..self.position.len()).map(mean).collect()
    }

    fn progress(&self) -> f64 {
        self.trials_done as f64 / self.trials as f64
    }

    /// For each parameter, a random sign times a size from 0.5 to 1.5, times the widening.
    fn directions(&self, trial: u64) -> Vec<f64> {
        // Inverted, so that no match has the same random numbers.
        let mut rng = Rng::new(!(self.seed + trial));
        let mut direction = || [1.0, -1.0][rng.below(2)] * (1.0 + rng.spread(0.5));
        self.steps.iter().map(|_| direction() * self.widening).collect()
    }
}

/// From 0 for the worst of `peers` to 1 for the best. Equal outcomes share their mean rank.
fn rank<T: Ord>(outcome: &T, peers: &[&T]) -> f64 {
    let worse = peers.iter().filter(|peer| **peer < outcome).count();
    let equal_others = peers.iter().filter(|peer| **peer == outcome).count() - 1;
    (worse as f64 + equal_others as f64 / 2.0) / (peers.len() - 1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Luck in a made-up match, in Elo. It is about as large as in a real one.
    const LUCK: f64 = 480.0;

    /// Searches for 600 matches. `strength` takes a position and an opponent's number.
    fn search(
        start: &[f64],
        step: f64,
        opponents: usize,
        seed: u64,
        strength: impl Fn(&[f64], u64) -> f64,
    ) -> Vec<f64> {
        let mut spsa = Spsa::new(start.to_vec(), vec![step; start.len()], 300, opponents, seed);
        let mut rng = Rng::new(seed);
        while let Some(round) = spsa.next_round() {
            let play = |trial: u64| {
                spsa.candidates(trial).map(|position| {
                    (strength(&position, trial % opponents as u64) + rng.spread(LUCK)) as i64
                })
            };
            let outcomes: Vec<[i64; 2]> = round.map(play).collect();
            spsa.finish_round(&outcomes);
        }
        spsa.result()
    }

    fn mean_of_searches(measure: impl Fn(u64) -> f64) -> f64 {
        (0..10).map(|run| measure(1000 * run)).sum::<f64>() / 10.0
    }

    #[test]
    fn most_of_a_gain_is_found_through_luck_and_useless_parameters() {
        let strength = |at: &[f64], _| {
            -2000.0 * (at[0] - 0.8).powi(2) - 1000.0 * (at[1] - 0.2).powi(2) + 200.0 * at[2]
        };
        let start = [0.5; 6];
        let gain =
            |seed| strength(&search(&start, 0.0, 1, seed, strength), 0) - strength(&start, 0);
        let possible_gain = 180.0 + 90.0 + 100.0;
        assert!(mean_of_searches(gain) > 0.8 * possible_gain, "{}", mean_of_searches(gain));
    }

    #[test]
    fn it_climbs_toward_values_that_crash_and_stays_short_of_them() {
        let strength = |at: &[f64], _| if at[0] > 0.7 { -1e6 } else { 1000.0 * at[0] };
        for seed in 0..10 {
            let found = search(&[0.1], 0.0, 1, 1000 * seed, strength)[0];
            assert!((0.4..0.7).contains(&found), "{found}");
        }
    }

    #[test]
    fn a_switch_is_flipped_from_either_side() {
        for (start, best) in [(0.25, 1), (0.75, 0)] {
            let setting = |at: &[f64]| i32::from(at[0] >= 0.5);
            let strength = |at: &[f64], _| if setting(at) == best { 150.0 } else { 0.0 };
            assert_eq!(setting(&search(&[start], 0.5, 1, 1, strength)), best);
        }
    }

    #[test]
    fn a_far_stronger_opponent_counts_as_much_as_a_weak_one() {
        let strength = |at: &[f64], opponent: u64| match opponent {
            0 => 1000.0 * at[0],
            _ => 1000.0 * at[1] - 1e6,
        };
        let found = search(&[0.2, 0.2], 0.0, 2, 1, strength);
        assert!(found[0] > 0.8 && found[1] > 0.8, "{found:?}");
    }

    #[test]
    fn it_leaves_a_region_in_which_every_match_ends_alike() {
        for seed in 0..10 {
            let mut spsa = Spsa::new(vec![0.05], vec![0.0], 100, 1, 1000 * seed);
            while let Some(round) = spsa.next_round() {
                let play = |trial| spsa.candidates(trial).map(|at| (0.6..0.95).contains(&at[0]));
                let outcomes: Vec<[bool; 2]> = round.map(play).collect();
                spsa.finish_round(&outcomes);
            }
            assert!((0.6..0.95).contains(&spsa.result()[0]), "{:?}", spsa.result());
        }
    }

    #[test]
    fn equal_outcomes_move_nothing() {
        let mut spsa = Spsa::new(vec![0.25], vec![0.0], 1, 3, 1);
        spsa.finish_round(&[[7, 7]]);
        assert_eq!((spsa.result(), spsa.next_round()), (vec![0.25], None));
    }
}
