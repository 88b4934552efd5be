//! Plays two bots against each other until it is clear which is better.

use std::ops::ControlFlow;

use botliga_games::{MAX_SEED, MatchResult};

use crate::{Conclusion, Evidence, MatchConfig, RunError, Tally, WorkQueue};

/// A contest between a new bot and an old one.
pub struct Comparison {
    /// Its bots are the new one and the old one.
    pub config: MatchConfig,
    /// Each later pair of matches has the next seed.
    pub first_seed: u64,
    /// After this many pairs it ends undecided.
    pub max_pairs: u64,
    /// A difference that is shown to be smaller than this counts as none.
    pub margin_elo: f64,
    /// How many matches run at once. 0 is one for each core.
    pub jobs: usize,
}

/// A comparison as far as it has been played.
#[derive(Default)]
pub struct Standing {
    /// The new bot's totals.
    pub new: Tally,
    /// The old bot's totals.
    pub old: Tally,
    /// The results of the pairs.
    pub evidence: Evidence,
    /// `None` while it is undecided.
    pub conclusion: Option<Conclusion>,
}

impl Comparison {
    /// Each seed is played from both sides, so that its luck cancels. Pairs count in the order of
    /// their seeds: neither the number of cores nor the length of a match sways the outcome.
    /// It stops early if a bot's answers are [mostly lost](Tally::is_mostly_lost).
    pub fn run(&self, mut on_pair: impl FnMut(&Standing)) -> Result<Standing, RunError> {
        let mut swapped = self.config.clone();
        swapped.bots.reverse();
        let play = |index: u64| {
            let config = if index.is_multiple_of(2) { &self.config } else { &swapped };
            config.play((self.first_seed + index / 2) & MAX_SEED, None)
        };
        let mut standing = Standing::default();
        let mut first_leg = None;
        let queue = WorkQueue { threads: self.jobs, ..WorkQueue::default() };
        queue.run_in_order(2 * self.max_pairs, play, |result| {
            match first_leg.take() {
                None => first_leg = Some(result),
                Some(first) => {
                    standing.add_pair([first, result]);
                    standing.conclusion = standing.evidence.conclusion(self.margin_elo);
                    on_pair(&standing);
                }
            }
            let is_broken = standing.new.is_mostly_lost() || standing.old.is_mostly_lost();
            let is_over = is_broken || standing.conclusion.is_some();
            if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        Ok(standing)
    }
}

impl Standing {
    /// The new bot is team 0 in the first leg, and team 1 in the second.
    fn add_pair(&mut self, legs: [MatchResult; 2]) {
        let mut half_points = 0;
        for (team, result) in legs.iter().enumerate() {
            self.new.add(result, team);
            self.old.add(result, 1 - team);
            half_points += result.winner.map_or(1, |winner| if winner == team { 2 } else { 0 });
        }
        self.evidence.0[half_points] += 1;
    }
}
