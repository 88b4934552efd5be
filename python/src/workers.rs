//! The threads of one batch.

use std::process;

use pyo3::PyResult;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::value_error;

pub struct Workers {
    /// With the process that made it, since a forked child has the pool but not its threads.
    pool: Option<(ThreadPool, u32)>,
}

impl Workers {
    pub fn new(threads: usize) -> PyResult<Self> {
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build());
        Ok(Self { pool: pool.transpose().map_err(value_error)?.map(|pool| (pool, process::id())) })
    }

    /// The results are in the order of the jobs.
    pub fn map<J: Send, R: Send>(&self, jobs: Vec<J>, work: impl Fn(J) -> R + Sync) -> Vec<R> {
        match &self.pool {
            Some((pool, owner)) if *owner == process::id() => {
                pool.install(|| jobs.into_par_iter().map(&work).collect())
            }
            _ => jobs.into_iter().map(work).collect(),
        }
    }
}
