//! Keeps the matches that run at once within the system's limit on open files.

use std::sync::{Condvar, LazyLock, Mutex, PoisonError};

/// Three pipes, a pipe to the leader of its process group, and a handle for each of the two.
const FILES_FOR_A_PROGRAM: u64 = 6;
/// For its event loop, its recording, and the start of a process.
const FILES_FOR_A_MATCH: u64 = 20;
/// The most that macOS lets a process ask for.
#[cfg(unix)]
const WANTED_LIMIT: u64 = 10_240;

static BUDGET: LazyLock<Budget> = LazyLock::new(|| Budget::new(raise_limit()));

struct Budget {
    total: u64,
    in_use: Mutex<u64>,
    released: Condvar,
}

/// The right to keep some programs' files open, until it is dropped.
pub struct OpenFiles {
    count: u64,
}

impl OpenFiles {
    /// Waits until there is room for a match or a build with this many programs.
    /// One that needs more than the limit allows runs alone.
    pub fn reserve(programs: usize) -> Self {
        let count = (FILES_FOR_A_MATCH + FILES_FOR_A_PROGRAM * programs as u64).min(BUDGET.total);
        let in_use = BUDGET.in_use.lock().unwrap_or_else(PoisonError::into_inner);
        let in_use = BUDGET.released.wait_while(in_use, |in_use| BUDGET.total - *in_use < count);
        *in_use.unwrap_or_else(PoisonError::into_inner) += count;
        Self { count }
    }
}

impl Drop for OpenFiles {
    fn drop(&mut self) {
        *BUDGET.in_use.lock().unwrap_or_else(PoisonError::into_inner) -= self.count;
        BUDGET.released.notify_all();
    }
}

impl Budget {
    /// A quarter of the limit is left for the rest of the process, such as a server's sockets.
    fn new(limit: u64) -> Self {
        Self { total: limit - limit / 4, in_use: Mutex::new(0), released: Condvar::new() }
    }
}

/// Raises this process's limit as far as it may, up to [`WANTED_LIMIT`], and returns it.
#[cfg(unix)]
fn raise_limit() -> u64 {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    let limit = getrlimit(Resource::Nofile);
    let wanted = limit.maximum.unwrap_or(u64::MAX).min(WANTED_LIMIT);
    if limit.current.is_some_and(|current| current < wanted) {
        let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), ..limit });
    }
    getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX)
}

/// Windows has no such limit on pipes.
#[cfg(not(unix))]
fn raise_limit() -> u64 {
    u64::MAX
}
