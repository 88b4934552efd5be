//! Holds a program to its time and its allowance.
//!
//! A program pays for the CPU time of all its threads, and for sleeping while it is waited for.
//! It does not pay for waiting for a core, so neither a busy host nor an opponent can cost it time.

use std::fmt;
use std::path::Path;
use std::time::{Duration, Instant};

use botliga_bots::Invocation;

use crate::Allowance;
use crate::cgroup::{Cgroup, DelegatedCgroup, MemoryKill};
use crate::cpu_count::CpuCount;
use crate::error::Result;
use crate::kernel_file::named_number;
use crate::memory_count::MemoryCount;
use crate::processes::{self, ProcessSample};
use crate::time_bank::TimeBank;

/// How often a program that is waited for is sampled, on average.
pub const SLICE: Duration = Duration::from_millis(10);
/// Waiting for a core has a bank of its own, this many times larger, so that no wait is endless.
const WAITING_FACTOR: u32 = 50;
/// A longer time between two samples means that the host has stalled.
const LONGEST_INTERVAL: Duration = Duration::from_millis(200);
/// Bubblewrap's own.
const SANDBOX_PROCESSES: u64 = 3;
/// Empty files take none of the disk's size, but do take the kernel's memory.
const MAX_FILES: u64 = 10_000;

/// What a program can use too much of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    /// Computing, or sleeping while it is waited for.
    Time,
    /// The memory of all its processes.
    Memory,
    /// Processes and threads.
    Processes,
    /// Files in its `/tmp`.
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
    /// Which one.
    pub limit: Limit,
    /// The limit's size, and what was used.
    pub detail: String,
}

impl fmt::Display for Breach {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {}", self.limit, self.detail)
    }
}

/// Counts what one run of a program uses. Start the program with [`Meter::attach`], and then call
/// [`Meter::check`] again and again.
pub struct Meter {
    allowance: Allowance,
    is_sandboxed: bool,
    thinking: TimeBank,
    waiting: TimeBank,
    /// What [`Meter::spend`] has added since the last check.
    extra_charge: Duration,
    cpu_charged: Duration,
    checked_at: Instant,
    cgroup: Option<Cgroup>,
    cpu_count: CpuCount,
    memory_count: MemoryCount,
    paused_processes: Vec<u32>,
    memory_kills_at_start: Option<u64>,
}

impl Meter {
    pub(crate) fn new(allowance: Allowance, bank: Duration, is_sandboxed: bool) -> Self {
        Self {
            allowance,
            is_sandboxed,
            thinking: TimeBank::new(bank),
            waiting: TimeBank::new(bank * WAITING_FACTOR),
            extra_charge: Duration::ZERO,
            cpu_charged: Duration::ZERO,
            checked_at: Instant::now(),
            cgroup: None,
            cpu_count: CpuCount::default(),
            memory_count: MemoryCount::default(),
            paused_processes: Vec::new(),
            memory_kills_at_start: memory_kills_on_host(),
        }
    }

    /// Returns the command that starts `invocation` under this meter.
    pub fn attach(&mut self, invocation: Invocation) -> Result<Invocation> {
        match self.is_sandboxed.then(DelegatedCgroup::of_this_process).flatten() {
            Some(parent) => {
                Ok(self.cgroup.insert(parent.create(self.allowance)?).around(invocation))
            }
            None => Ok(invocation),
        }
    }

    /// Gives it a full bank of this size.
    pub fn refill(&mut self, bank: Duration) {
        self.thinking = TimeBank::new(bank);
        self.waiting = TimeBank::new(bank * WAITING_FACTOR);
    }

    /// Adds time to its bank.
    pub fn earn(&mut self, time: Duration) {
        self.thinking.earn(time);
        self.waiting.earn(time * WAITING_FACTOR);
    }

    /// Takes time from its bank at the next check.
    pub fn spend(&mut self, time: Duration) {
        self.extra_charge += time;
    }

    /// How much is missing from a full bank.
    pub fn time_spent(&self) -> Duration {
        self.thinking.spent() + self.extra_charge
    }

    /// Whether it should be checked after every slice, since its processes come and go.
    pub fn needs_frequent_checks(&self) -> bool {
        self.cgroup.is_none() && self.cpu_count.needs_frequent_samples()
    }

    /// Charges what the program has used since the last check. `root` is its first process.
    ///
    /// `was_awaited` says that we have waited for it through the whole of the last slice.
    /// However long that really took, it counts as one, so a host that stalls costs it nothing.
    pub fn check(&mut self, root: Option<u32>, was_awaited: bool) -> Result<(), Breach> {
        let known = self.cpu_count.known_processes();
        let sample = |root| processes::sample_tree(root, &known, self.most_threads());
        let samples = root.map(sample).unwrap_or_default();
        self.charge_time(&samples, was_awaited);
        self.check_threads(&samples)?;
        self.check_memory_kill()?;
        self.check_memory(&samples)?;
        self.check_files(&samples)?;
        self.check_time()
    }

    /// Fails if the kernel has killed the program for passing its cgroup's limit on memory.
    pub fn check_memory_kill(&self) -> Result<(), Breach> {
        let is_killed = self.memory_kill() == Some(MemoryKill::OwnLimit);
        breach_if(is_killed, Limit::Memory, || {
            format!("the limit is {} MB", self.allowance.memory_mb)
        })
    }

    /// Whether the kernel has killed a process because the computer was short of memory. Without
    /// a cgroup for memory, that may have been any process since this meter was made.
    pub fn host_ran_out_of_memory(&self) -> bool {
        match self.memory_kill() {
            Some(kill) => kill == MemoryKill::Host,
            None => memory_kills_on_host() > self.memory_kills_at_start,
        }
    }

    /// Stops the program's processes until [`Meter::resume`]. It does nothing outside Linux.
    pub fn pause(&mut self, root: u32) {
        if self.paused_processes.is_empty() {
            self.paused_processes = processes::pause_tree(root, self.most_threads());
        }
    }

    /// Lets a paused program run again.
    pub fn resume(&mut self) {
        // Children first, so that no parent sees a stopped child.
        self.paused_processes.drain(..).rev().for_each(processes::resume);
    }

    fn most_threads(&self) -> u64 {
        self.allowance.processes + SANDBOX_PROCESSES
    }

    fn memory_kill(&self) -> Option<MemoryKill> {
        self.cgroup.as_ref()?.memory_kill()
    }

    fn charge_time(&mut self, samples: &[ProcessSample], was_awaited: bool) {
        let interval = std::mem::replace(&mut self.checked_at, Instant::now()).elapsed();
        let cpu = match self.cgroup.as_ref().and_then(Cgroup::cpu) {
            Some(exact) => exact,
            None => self.cpu_count.add(samples, interval.min(LONGEST_INTERVAL)),
        };
        let new_cpu = cpu.saturating_sub(self.cpu_charged);
        self.cpu_charged += new_cpu;

        let wait = if was_awaited { SLICE } else { Duration::ZERO };
        let is_working = samples.iter().any(|process| process.working_threads > 0);
        let (asleep, working) =
            if is_working { (Duration::ZERO, wait) } else { (wait, Duration::ZERO) };
        self.thinking.charge(new_cpu.max(asleep) + std::mem::take(&mut self.extra_charge));
        self.waiting.charge(working);
    }

    fn check_time(&self) -> Result<(), Breach> {
        let is_used_up = self.thinking.is_overdrawn() || self.waiting.is_overdrawn();
        breach_if(is_used_up, Limit::Time, || format!("it used up its {:?}", self.thinking.size()))
    }

    fn check_threads(&self, samples: &[ProcessSample]) -> Result<(), Breach> {
        let threads: u64 = samples.iter().map(|process| process.threads).sum();
        breach_if(threads > self.most_threads(), Limit::Processes, || {
            format!("the limit is {} processes and threads", self.allowance.processes)
        })
    }

    fn check_memory(&mut self, samples: &[ProcessSample]) -> Result<(), Breach> {
        let limit_mb = self.allowance.memory_mb;
        let bytes_if_over = match self.cgroup.as_ref().and_then(Cgroup::anonymous_bytes) {
            Some(exact) => Some(exact).filter(|bytes| *bytes > limit_mb << 20),
            None => self.memory_count.bytes_if_over(samples, limit_mb << 20),
        };
        bytes_if_over.map_or(Ok(()), |bytes| {
            let detail = format!("it held {} MB, and the limit is {limit_mb} MB", bytes >> 20);
            Err(Breach { limit: Limit::Memory, detail })
        })
    }

    /// It asks bubblewrap's own processes, since a bot can close its own to inspection.
    fn check_files(&self, samples: &[ProcessSample]) -> Result<(), Breach> {
        let own_count = if self.is_sandboxed { SANDBOX_PROCESSES as usize } else { 0 };
        let own_processes = samples.iter().take(own_count).map(|process| process.id.number);
        let files = own_processes.flat_map(processes::files_in_tmp).max().unwrap_or(0);
        breach_if(files > MAX_FILES, Limit::Disk, || format!("the limit is {MAX_FILES} files"))
    }
}

fn breach_if(is_passed: bool, limit: Limit, detail: impl Fn() -> String) -> Result<(), Breach> {
    if is_passed { Err(Breach { limit, detail: detail() }) } else { Ok(()) }
}

/// How many processes the kernel has killed for lack of memory since it started.
fn memory_kills_on_host() -> Option<u64> {
    named_number(Path::new("/proc/vmstat"), "oom_kill")
}
