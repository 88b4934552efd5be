//! Holds a program to its time and its allowance.
//!
//! A program pays for the CPU time of all its threads, and for sleeping while it is waited for.
//! It does not pay for waiting for a core, so neither a busy host nor an opponent can cost it time.

use std::fmt;
use std::time::Duration;

use crate::{Allowance, usage};

/// How often a program that is waited for is looked at.
pub const SLICE: Duration = Duration::from_millis(10);
/// Even waiting for a core costs this much of each slice, so that no trick can stall for ever.
const LEAST_CHARGE: Duration = Duration::from_micros(200);
/// Bubblewrap's own.
const SANDBOX_PROCESSES: u64 = 3;
/// Empty files take none of the disk's size, but do take the kernel's memory.
const MAX_FILES: u64 = 10_000;

/// What a program can use too much of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    Time,
    Memory,
    Processes,
    Disk,
}

/// Continues a sentence about the program.
impl fmt::Display for Limit {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Time => "ran out of time",
            Self::Memory => "used too much memory",
            Self::Processes => "started too many processes",
            Self::Disk => "made too many files",
        })
    }
}

/// A limit that a program has passed.
#[derive(Clone, Debug)]
pub struct Breach {
    pub limit: Limit,
    pub detail: String,
}

impl fmt::Display for Breach {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {}", self.limit, self.detail)
    }
}

pub struct Meter {
    allowance: Allowance,
    is_sandboxed: bool,
    /// The most time that it can have in hand.
    bank: Duration,
    spent: Duration,
    /// Earned since the last look, and set against what that look finds.
    earned: Duration,
    cpu_seen: Duration,
}

impl Meter {
    pub(crate) fn new(allowance: Allowance, bank: Duration, is_sandboxed: bool) -> Self {
        let zero = Duration::ZERO;
        Self { allowance, is_sandboxed, bank, spent: zero, earned: zero, cpu_seen: zero }
    }

    pub fn refill(&mut self, bank: Duration) {
        (self.bank, self.spent, self.earned) = (bank, Duration::ZERO, Duration::ZERO);
    }

    pub fn earn(&mut self, time: Duration) {
        self.earned += time;
    }

    pub fn spend(&mut self, time: Duration) {
        self.spent += time;
    }

    /// `was_awaited` says that we have waited for it through the whole of the last slice.
    /// However long that really took, it counts as one, so a host that stalls costs it nothing.
    pub fn look(&mut self, process: Option<u32>, was_awaited: bool) -> Result<(), Breach> {
        let Allowance { memory_mb, processes, .. } = self.allowance;
        let most_threads = processes + SANDBOX_PROCESSES;
        let usage = process.and_then(|root| usage::survey(root, most_threads));
        let cpu = usage.as_ref().map_or(self.cpu_seen, |usage| usage.cpu.max(self.cpu_seen));
        let usage = usage.unwrap_or_default();

        let wait = match (was_awaited, usage.is_working) {
            (false, _) => Duration::ZERO,
            (true, true) => LEAST_CHARGE,
            (true, false) => SLICE,
        };
        self.spent = (self.spent + wait.max(cpu - self.cpu_seen)).saturating_sub(self.earned);
        (self.earned, self.cpu_seen) = (Duration::ZERO, cpu);

        // Asked of bubblewrap's own processes, since a bot can close its own to inspection.
        let keepers = if self.is_sandboxed { SANDBOX_PROCESSES as usize } else { 0 };
        let files =
            usage.processes.iter().copied().take(keepers).flat_map(usage::files_in_tmp).max();
        let (limit, detail) = if usage.threads > most_threads {
            (Limit::Processes, format!("the limit is {processes} processes and threads"))
        } else if usage.memory_bytes > memory_mb << 20 {
            let used_mb = usage.memory_bytes >> 20;
            (Limit::Memory, format!("it held {used_mb} MB, and the limit is {memory_mb} MB"))
        } else if files.is_some_and(|files| files > MAX_FILES) {
            (Limit::Disk, format!("the limit is {MAX_FILES} files"))
        } else if self.spent > self.bank {
            (Limit::Time, format!("it used up its {:?}", self.bank))
        } else {
            return Ok(());
        };
        Err(Breach { limit, detail })
    }
}
