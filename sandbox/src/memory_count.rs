//! Adds up the memory of a program's processes from samples, where there is no cgroup.

use std::time::{Duration, Instant};

use crate::processes::{ProcessSample, proportional_bytes};

/// The exact count is slow, so it is made at most this often.
const EXACT_COUNT_INTERVAL: Duration = Duration::from_millis(80);

#[derive(Default)]
pub(crate) struct MemoryCount {
    /// When the last exact count was made, and whether it was over the limit.
    last_exact_count: Option<(Instant, bool)>,
}

impl MemoryCount {
    /// The bytes that the processes hold, if that is over the limit. A shared page counts once.
    pub fn bytes_if_over(&mut self, samples: &[ProcessSample], limit_bytes: u64) -> Option<u64> {
        let sizes = samples.iter().map(|process| process.anonymous_bytes);
        if sizes.clone().sum::<u64>() <= limit_bytes {
            self.last_exact_count = None;
            return None;
        }
        if let Some(largest) = sizes.max().filter(|largest| *largest > limit_bytes) {
            return Some(largest);
        }
        if self.last_exact_count.is_some_and(|(at, _)| at.elapsed() < EXACT_COUNT_INTERVAL) {
            return None;
        }
        // A count is too high while a process starts or ends, so it takes two in a row.
        let was_over = self.last_exact_count.is_some_and(|(_, was_over)| was_over);
        let bytes: u64 = samples.iter().map(proportional_bytes).sum();
        self.last_exact_count = Some((Instant::now(), bytes > limit_bytes));
        (was_over && bytes > limit_bytes).then_some(bytes)
    }
}
