//! Plays many matches on several threads. Batches, comparisons and cups all use it.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;
use std::thread;

use crate::{RunError, catch_panic};

/// Threads that take numbered tasks, the lowest number first.
#[derive(Clone, Copy, Debug, Default)]
pub struct WorkQueue {
    /// How many tasks run at once. 0 is one for each core.
    pub threads: usize,
    /// On Linux, the threads and the processes that they start get the lowest CPU priority.
    pub is_background: bool,
}

impl WorkQueue {
    /// Runs `task` for each number below `count`. It gives `on_done` each number and outcome as
    /// they come, until that breaks or fails. A task that panics gives [`RunError::Panic`].
    pub fn run<T: Send, E: From<RunError> + Send>(
        self,
        count: u64,
        task: impl Fn(u64) -> Result<T, E> + Sync,
        mut on_done: impl FnMut(u64, Result<T, E>) -> Result<ControlFlow<()>, E>,
    ) -> Result<(), E> {
        let threads = self.thread_count().min(count.try_into().unwrap_or(usize::MAX));
        let (next_number, task) = (&AtomicU64::new(0), &task);
        thread::scope(|scope| {
            // Leaving this closure drops the receiver, which stops the threads.
            let (sender, finished) = mpsc::sync_channel(threads);
            for _ in 0..threads {
                let sender = sender.clone();
                let take_tasks = move || {
                    if self.is_background {
                        lower_priority();
                    }
                    loop {
                        let number = next_number.fetch_add(1, Ordering::Relaxed);
                        if number >= count
                            || sender.send((number, catch_panic(|| task(number)))).is_err()
                        {
                            break;
                        }
                    }
                };
                thread::Builder::new().spawn_scoped(scope, take_tasks).map_err(RunError::Host)?;
            }
            drop(sender);
            for (number, outcome) in finished {
                if on_done(number, outcome)?.is_break() {
                    break;
                }
            }
            Ok(())
        })
    }

    /// Like [`WorkQueue::run`], but gives the results in the order of their numbers, and stops at
    /// the first error in that order.
    pub fn run_in_order<T: Send>(
        self,
        count: u64,
        task: impl Fn(u64) -> Result<T, RunError> + Sync,
        mut on_result: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<(), RunError> {
        let mut early = BTreeMap::new();
        let mut next_number = 0;
        self.run(count, task, |number, outcome| {
            early.insert(number, outcome);
            while let Some(outcome) = early.remove(&next_number) {
                next_number += 1;
                if on_result(outcome?).is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
            Ok(ControlFlow::Continue(()))
        })
    }

    /// How many tasks run at once.
    pub fn thread_count(self) -> usize {
        match self.threads {
            0 => thread::available_parallelism().map_or(1, usize::from),
            threads => threads,
        }
    }
}

/// On Linux this holds for the calling thread alone, and for what it starts.
fn lower_priority() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::setpriority_process(None, 19);
}

#[cfg(test)]
mod tests {
    use super::*;

    const QUEUE: WorkQueue = WorkQueue { threads: 3, is_background: false };

    fn panics_on_five(number: u64) -> Result<u64, RunError> {
        assert!(number != 5, "task {number} is broken");
        Ok(number)
    }

    #[test]
    fn a_panic_is_the_error_of_its_task_and_the_others_still_run() {
        let mut outcomes = BTreeMap::new();
        let collect = |number, outcome: Result<u64, RunError>| {
            outcomes.insert(number, outcome.map_err(|error| error.to_string()));
            Ok(ControlFlow::Continue(()))
        };
        QUEUE.run(20, panics_on_five, collect).unwrap();
        assert!(outcomes.remove(&5).unwrap().unwrap_err().ends_with("task 5 is broken"));
        assert_eq!(outcomes.values().flatten().count(), 19);
    }

    #[test]
    fn results_come_in_order_up_to_the_first_error() {
        let mut results = Vec::new();
        let ending = QUEUE.run_in_order(u64::MAX, panics_on_five, |result| {
            results.push(result);
            ControlFlow::Continue(())
        });
        assert!(matches!(ending, Err(RunError::Panic(_))));
        assert_eq!(results, [0, 1, 2, 3, 4]);
    }
}
