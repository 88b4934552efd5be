//! Plays the same bots on many seeds, on several cores.

use std::ops::ControlFlow;
use std::path::PathBuf;

use botliga_games::{MAX_SEED, MatchResult};

use crate::{MatchConfig, RunError, WorkQueue};

pub struct Batch {
    pub config: MatchConfig,
    pub first_seed: u64,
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
    pub won: u64,
    pub drawn: u64,
    pub lost: u64,
    pub score: i64,
    pub missed: u64,
    pub invalid: u64,
}

impl Tally {
    pub fn add(&mut self, result: &MatchResult, team: usize) {
        match result.winner {
            Some(winner) if winner == team => self.won += 1,
            Some(_) => self.lost += 1,
            None => self.drawn += 1,
        }
        self.score += result.score[team];
        for seat in result.seats.iter().filter(|seat| seat.team == team) {
            self.missed += u64::from(seat.missed);
            self.invalid += u64::from(seat.invalid);
        }
    }

    pub fn mean_score(&self) -> f64 {
        self.score as f64 / (self.won + self.drawn + self.lost).max(1) as f64
    }
}
