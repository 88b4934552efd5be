//! Adds up the CPU time of a program's processes from samples, where there is no cgroup.
//!
//! When a parent waits for a child that has ended, the kernel adds the child's totals to the
//! parent's. If the parent ignores SIGCHLD, the kernel drops them. Such a child is charged what it
//! had used when it was last seen. If it was working then, it is also charged the time between
//! two samples. On average that pays for the short-lived children that no sample sees.
//!
//! A program could mix such children with others that it does wait for, so that none seems to be
//! dropped. Therefore it also pays, at the least, for most of the time that they were seen on a core.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use crate::processes::{ProcessId, ProcessSample, Totals};

/// Processes are read one after another, so a parent's totals may show a child a little late.
const SAMPLES_TO_SHOW_UP: usize = 3;
const FREQUENT_SAMPLES_AFTER_AN_END: u32 = 20;
/// The kernel rounds a process's user time and its system time down, each to 10 ms.
const MOST_ROUNDING: Duration = Duration::from_millis(20);
/// The time seen on a core is an estimate. This share of it, less the margin, is certainly not
/// too much.
const CERTAIN_SHARE: f64 = 0.75;
const MARGIN: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(crate) struct CpuCount {
    live: BTreeMap<ProcessId, LiveProcess>,
    /// The processes that ended before each of the last samples, oldest first.
    recently_ended: VecDeque<EndedProcesses>,
    /// The time of the processes that no parent waited for.
    dropped_cpu: Duration,
    /// The time of the processes that their parents did wait for.
    reaped_cpu: Duration,
    /// How long all the processes that have ended were seen on a core.
    ended_time_on_a_core: Duration,
    /// Counts down after a process has ended.
    frequent_samples_left: u32,
    has_seen_a_drop: bool,
    total: Duration,
}

struct LiveProcess {
    sample: ProcessSample,
    /// For each sample, its working threads multiplied by the time since the sample before.
    working_time: Duration,
    /// The last sample's part of `working_time`.
    last_working_time: Duration,
    /// Like `working_time`, for the threads that were on a core.
    time_on_a_core: Duration,
}

#[derive(Default)]
struct EndedProcesses {
    /// What they were seen to use, and no parent has shown yet.
    missing: Totals,
    /// An estimate of what they used besides.
    unseen_cpu: Duration,
    time_on_a_core: Duration,
}

impl CpuCount {
    /// Takes a sample of every process, `interval` after the last. Returns the CPU time so far.
    pub fn add(&mut self, samples: &[ProcessSample], interval: Duration) -> Duration {
        let mut before = std::mem::take(&mut self.live);
        let mut newly_reaped = Totals::default();
        for sample in samples {
            let last_working_time = interval * sample.working_threads;
            let mut working_time = last_working_time;
            let mut time_on_a_core = interval * sample.threads_on_a_core;
            if let Some(earlier) = before.remove(&sample.id) {
                newly_reaped.add(sample.reaped.without(earlier.sample.reaped));
                working_time += earlier.working_time;
                time_on_a_core += earlier.time_on_a_core;
            }
            let process = LiveProcess {
                sample: sample.clone(),
                working_time,
                last_working_time,
                time_on_a_core,
            };
            self.live.insert(sample.id, process);
        }
        self.frequent_samples_left = match before.len() {
            0 => self.frequent_samples_left.saturating_sub(1),
            _ => FREQUENT_SAMPLES_AFTER_AN_END,
        };
        self.recently_ended.push_back(EndedProcesses::of(before.values()));
        self.reaped_cpu = self.reaped_cpu.max(samples.iter().map(|it| it.reaped.cpu).sum());
        self.match_with_parents(newly_reaped);

        let visible: Duration = samples.iter().map(|it| it.own.cpu + it.reaped.cpu).sum();
        self.total = self.total.max(visible + self.dropped_cpu);
        self.total
    }

    /// The processes of the last sample.
    pub fn known_processes(&self) -> Vec<ProcessId> {
        self.live.keys().copied().collect()
    }

    /// Whether a process has ended lately, so that frequent samples would give a closer count.
    pub fn needs_frequent_samples(&self) -> bool {
        self.frequent_samples_left > 0
    }

    fn match_with_parents(&mut self, mut newly_reaped: Totals) {
        for ended in &mut self.recently_ended {
            let missing = ended.missing;
            ended.missing = missing.without(newly_reaped);
            newly_reaped = newly_reaped.without(missing);
        }
        if self.recently_ended.len() >= SAMPLES_TO_SHOW_UP
            && let Some(ended) = self.recently_ended.pop_front()
        {
            // Page faults are counted exactly, so they tell even of a child with no CPU time yet.
            self.has_seen_a_drop |= ended.missing.page_faults > 0;
            self.dropped_cpu += ended.missing.cpu;
            if self.has_seen_a_drop {
                self.dropped_cpu += ended.unseen_cpu;
            }
            self.ended_time_on_a_core += ended.time_on_a_core;
            let certain_cpu = self.ended_time_on_a_core.mul_f64(CERTAIN_SHARE);
            self.dropped_cpu =
                self.dropped_cpu.max(certain_cpu.saturating_sub(MARGIN + self.reaped_cpu));
        }
    }
}

impl EndedProcesses {
    fn of<'a>(processes: impl Iterator<Item = &'a LiveProcess>) -> Self {
        let mut ended = Self::default();
        for LiveProcess { sample, working_time, last_working_time, time_on_a_core } in processes {
            ended.missing.add(sample.own);
            ended.missing.add(sample.reaped);
            let unseen_cpu = working_time.saturating_sub(sample.own.cpu);
            let unseen_cpu = unseen_cpu.min(*last_working_time + MOST_ROUNDING);
            ended.unseen_cpu += unseen_cpu;
            ended.time_on_a_core += (sample.own.cpu + unseen_cpu).min(*time_on_a_core);
        }
        ended
    }
}

impl Totals {
    fn add(&mut self, other: Self) {
        self.cpu += other.cpu;
        self.page_faults += other.page_faults;
    }

    fn without(self, other: Self) -> Self {
        Self {
            cpu: self.cpu.saturating_sub(other.cpu),
            page_faults: self.page_faults.saturating_sub(other.page_faults),
        }
    }
}

#[cfg(test)]
mod tests {
    use rand_core::{RngCore, SeedableRng};
    use rand_pcg::Pcg64;

    use super::*;

    const RUN_MS: u64 = 20_000;

    /// A parent that runs one child after another, on a simulated clock.
    struct Family {
        child_cpu_ms: u64,
        /// How many milliseconds a child needs for one of CPU time.
        host_load: u64,
        waits_for_children: bool,
        /// It also waits for children that use no time, but have many page faults.
        has_decoys: bool,
    }

    impl Family {
        fn samples_at(&self, now_ms: u64) -> [ProcessSample; 2] {
            let totals = |cpu_ms: u64, children: u64| Totals {
                cpu: Duration::from_millis(cpu_ms / 10 * 10),
                page_faults: 90 * children,
            };
            let process = |number: u64| ProcessSample {
                id: ProcessId { number: number as u32, started_at_tick: 0 },
                ..ProcessSample::default()
            };
            let cpu_ms = now_ms / self.host_load;
            let (ended, child_ms) = (cpu_ms / self.child_cpu_ms, cpu_ms % self.child_cpu_ms);
            let reaped = if self.waits_for_children { ended } else { 0 };
            let decoys = if self.has_decoys { now_ms } else { 0 };
            [
                ProcessSample {
                    reaped: totals(reaped * self.child_cpu_ms, reaped + decoys),
                    ..process(1)
                },
                ProcessSample {
                    own: totals(child_ms, 1),
                    working_threads: 1,
                    threads_on_a_core: now_ms.is_multiple_of(self.host_load).into(),
                    ..process(2 + ended)
                },
            ]
        }

        /// What is charged, as a share of what was used.
        fn share_charged(&self, seed: u64) -> f64 {
            let (mut random, mut count) = (Pcg64::seed_from_u64(seed), CpuCount::default());
            let (mut now_ms, mut charged) = (0, Duration::ZERO);
            while now_ms < RUN_MS {
                let interval_ms = 1 + random.next_u64() % 19;
                now_ms += interval_ms;
                // The parent is read first, so it may not show a child that has just ended.
                let [parent, _] = self.samples_at(now_ms - random.next_u64() % 2);
                let [_, child] = self.samples_at(now_ms);
                charged = count.add(&[parent, child], Duration::from_millis(interval_ms));
            }
            charged.as_millis() as f64 / (now_ms / self.host_load) as f64
        }
    }

    #[test]
    fn children_that_nobody_waits_for_are_paid_for_however_short_their_lives() {
        for (seed, child_cpu_ms) in (0..).zip([1, 2, 3, 7, 10, 19, 25, 120, 3000]) {
            let family =
                Family { child_cpu_ms, host_load: 1, waits_for_children: false, has_decoys: false };
            let share = family.share_charged(seed);
            assert!((0.97..1.3).contains(&share), "children of {child_cpu_ms} ms: {share}");
        }
    }

    #[test]
    fn children_that_are_waited_for_do_not_hide_those_that_are_not() {
        for (seed, child_cpu_ms) in (0..).zip([1, 2, 3, 7, 10, 19, 25, 120, 3000]) {
            let family =
                Family { child_cpu_ms, host_load: 1, waits_for_children: false, has_decoys: true };
            let share = family.share_charged(seed);
            assert!(share > 0.7, "children of {child_cpu_ms} ms: {share}");
        }
    }

    #[test]
    fn a_parent_that_waits_for_its_children_pays_nothing_for_a_busy_host() {
        for (seed, child_cpu_ms) in (0..).zip([1, 2, 3, 7, 10, 19, 25, 120, 3000]) {
            for host_load in [1, 8] {
                let family =
                    Family { child_cpu_ms, host_load, waits_for_children: true, has_decoys: false };
                let share = family.share_charged(seed);
                assert!((0.97..=1.0).contains(&share), "{child_cpu_ms} ms, {host_load}: {share}");
            }
        }
    }
}
