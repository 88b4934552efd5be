//! The threads of one batch.

use std::process;
use std::sync::Mutex;

use pyo3::PyResult;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::value_error;

pub struct Workers {
    /// With the process that made it, since a forked child has the pool but not its threads.
    pool: Option<(ThreadPool, u32)>,
}

impl Workers {
    pub fn new(threads: usize) -> PyResult<Self> {
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads - 1).build());
        Ok(Self { pool: pool.transpose().map_err(value_error)?.map(|pool| (pool, process::id())) })
    }

    /// The results are in the order of the jobs.
    pub fn map<J: Send, R: Send>(&self, jobs: Vec<J>, work: impl Fn(J) -> R + Sync) -> Vec<R> {
        let Some((pool, _)) = self.pool.as_ref().filter(|(_, owner)| *owner == process::id())
        else {
            return jobs.into_iter().map(work).collect();
        };
        let mut results: Vec<Option<R>> = jobs.iter().map(|_| None).collect();
        let queue = Mutex::new(jobs.into_iter().zip(&mut results));
        let next_job = || queue.lock().ok()?.next();
        let take_jobs = || {
            while let Some((job, result)) = next_job() {
                *result = Some(work(job));
            }
        };
        // The caller works too, so that no time is lost in waking it or the others.
        pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, _| take_jobs());
            take_jobs();
        });
        drop(queue);
        results.into_iter().flatten().collect()
    }
}
