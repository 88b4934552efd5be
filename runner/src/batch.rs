//! Plays the same bots on many seeds, on several cores.

use std::ops::ControlFlow;
use std::path::PathBuf;

use botliga_games::{MAX_SEED, MatchResult};

use crate::{MatchConfig, RunError, WorkQueue};

/// Matches between the same bots, on seeds that follow each other.
pub struct Batch {
    /// Who plays what.
    pub config: MatchConfig,
    /// The seed of the first match.
    pub first_seed: u64,
    /// How many matches to play.
    pub games: u64,
    /// How many matches run at once. 0 is one for each core.
    pub jobs: usize,
    /// With several games, each file's name gains its seed.
    pub record_to: Option<PathBuf>,
}

impl Batch {
    /// Gives `on_result` each result in the order of the seeds, until it breaks.
    pub fn run(
        &self,
        on_result: impl FnMut(MatchResult) -> ControlFlow<()>,
    ) -> Result<(), RunError> {
        let queue = WorkQueue { threads: self.jobs, ..WorkQueue::default() };
        queue.run_in_order(self.games, |index| self.play(index), on_result)
    }

    fn play(&self, index: u64) -> Result<MatchResult, RunError> {
        let seed = (self.first_seed + index) & MAX_SEED;
        self.config.play(seed, self.recording_path(seed).as_deref())
    }

    fn recording_path(&self, seed: u64) -> Option<PathBuf> {
        let path = self.record_to.as_ref()?;
        if self.games == 1 {
            return Some(path.clone());
        }
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{seed}"));
        if let Some(extension) = path.extension() {
            name.push(".");
            name.push(extension);
        }
        Some(path.with_file_name(name))
    }
}

/// One team's totals over many matches.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    /// Matches won.
    pub won: u64,
    /// Matches drawn.
    pub drawn: u64,
    /// Matches lost.
    pub lost: u64,
    /// The sum of its scores.
    pub score: i64,
    /// The answers that its seats were asked for.
    pub asked: u64,
    /// The answers that did not come in time.
    pub missed: u64,
    /// The answers that were no valid action.
    pub invalid: u64,
}

impl Tally {
    /// Adds what `team` did in one match.
    pub fn add(&mut self, result: &MatchResult, team: usize) {
        match result.winner {
            Some(winner) if winner == team => self.won += 1,
            Some(_) => self.lost += 1,
            None => self.drawn += 1,
        }
        self.score += result.score[team];
        for seat in result.seats.iter().filter(|seat| seat.team == team) {
            self.asked += u64::from(result.turns);
            self.missed += u64::from(seat.missed);
            self.invalid += u64::from(seat.invalid);
        }
    }

    /// Whether more than half of its answers were missed or invalid, as when the bot has died.
    pub fn is_mostly_lost(&self) -> bool {
        2 * (self.missed + self.invalid) > self.asked
    }

    /// Its score in an average match.
    pub fn mean_score(&self) -> f64 {
        self.score as f64 / (self.won + self.drawn + self.lost).max(1) as f64
    }
}
