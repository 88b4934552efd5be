//! The threads on which searches run.

use std::num::NonZero;

use tokio::task::JoinSet;

use crate::Arena;
use crate::search::SearchOutcome;

pub(crate) struct SearchWorkers {
    running: JoinSet<SearchOutcome>,
    max_running: usize,
}

impl SearchWorkers {
    /// One core is left to the rooms' task, if there are several.
    pub fn new() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        Self { running: JoinSet::new(), max_running: (cores - 1).max(1) }
    }

    /// Takes only as many searches as can run at once. The other rooms wait in the arena.
    pub fn start_waiting(&mut self, arena: &mut Arena) {
        while self.running.len() < self.max_running
            && let Some(search) = arena.poll_search()
        {
            self.running.spawn_blocking(|| search.run());
        }
    }

    /// `None` at once if no search is running.
    pub async fn next_outcome(&mut self) -> Option<SearchOutcome> {
        self.running.join_next().await?.ok()
    }

    /// An outcome that is ready now.
    pub fn try_next_outcome(&mut self) -> Option<SearchOutcome> {
        self.running.try_join_next()?.ok()
    }
}
