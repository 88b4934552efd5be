//! Reads what a process and its descendants use from Linux's `/proc`, and pauses them.
//! Other systems report nothing.

use std::time::Duration;

/// Names one process. Its number alone may be given to another process later.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ProcessId {
    pub number: u32,
    pub started_at_tick: u64,
}

/// What processes have used since they started.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Totals {
    pub cpu: Duration,
    pub page_faults: u64,
}

/// One process at one moment.
#[derive(Clone, Debug, Default)]
pub(crate) struct ProcessSample {
    pub id: ProcessId,
    pub own: Totals,
    /// Of the children that have ended, and that it has waited for.
    pub reaped: Totals,
    pub threads: u64,
    /// The threads that are running, or are waiting for a core or the disk.
    pub working_threads: u32,
    /// Those of them that are on a core. A thread that had to make way for us is not.
    pub threads_on_a_core: u32,
    /// Its memory that no file backs. Pages that it shares with a parent or child count in full.
    pub anonymous_bytes: u64,
    /// A thread that shows its memory. A main thread that has ended shows none.
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    pub live_thread: u32,
}

#[cfg(target_os = "linux")]
pub(crate) use linux::*;
#[cfg(not(target_os = "linux"))]
pub(crate) use other_systems::*;

#[cfg(not(target_os = "linux"))]
mod other_systems {
    use super::{ProcessId, ProcessSample};

    pub fn sample_tree(_: u32, _: &[ProcessId], _: u64) -> Vec<ProcessSample> {
        Vec::new()
    }

    pub fn proportional_bytes(process: &ProcessSample) -> u64 {
        process.anonymous_bytes
    }

    pub fn files_in_tmp(_: u32) -> Option<u64> {
        None
    }

    pub fn pause_tree(_: u32, _: u64) -> Vec<u32> {
        Vec::new()
    }

    pub fn resume(_: u32) {}
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;
    use std::os::unix::fs::MetadataExt;
    use std::path::{Path, PathBuf};
    use std::time::Duration;

    use rustix::process::{Pid, Signal, kill_process};

    use super::{ProcessId, ProcessSample, Totals};
    use crate::kernel_file::named_number;

    // Fields of `stat`, counted from the one after the name.
    const STATE: usize = 0;
    const PAGE_FAULTS: usize = 7;
    const REAPED_PAGE_FAULTS: usize = 8;
    const CPU_TICKS: [usize; 2] = [11, 12];
    const REAPED_CPU_TICKS: [usize; 2] = [13, 14];
    const STARTED_AT_TICK: usize = 19;

    /// Samples `root` and its descendants, parents first, and stops beyond `most_threads`.
    /// It finds the `known` processes too, even if they have lost their parent.
    pub fn sample_tree(root: u32, known: &[ProcessId], most_threads: u64) -> Vec<ProcessSample> {
        let mut samples: Vec<ProcessSample> = Vec::new();
        let mut unvisited: Vec<_> = known.iter().map(|id| (id.number, Some(*id))).collect();
        unvisited.push((root, None));
        let mut threads = 0;
        while threads <= most_threads
            && let Some((number, expected_id)) = unvisited.pop()
        {
            if samples.iter().any(|sample| sample.id.number == number) {
                continue;
            }
            let mut children = Vec::new();
            match sample_process(number, &mut children) {
                Some(sample) if expected_id.is_none_or(|id| id == sample.id) => {
                    threads += sample.threads;
                    samples.push(sample);
                    unvisited.extend(children.into_iter().map(|child| (child, None)));
                }
                // A child that ended while we were reading was running a moment ago.
                None if number != root && known.iter().all(|id| id.number != number) => {
                    let id = ProcessId { number, started_at_tick: 0 };
                    let (working_threads, threads_on_a_core) = (1, 1);
                    samples.push(ProcessSample {
                        id,
                        working_threads,
                        threads_on_a_core,
                        ..Default::default()
                    });
                }
                _ => {}
            }
        }
        samples
    }

    fn sample_process(number: u32, children: &mut Vec<u32>) -> Option<ProcessSample> {
        // A parent's totals may already hold a child that is being removed.
        let stat = read_stat(&folder_of(number)).filter(|stat| stat[STATE] != "X")?;
        let field = |index: usize| stat[index].parse::<u64>().unwrap_or(0);
        let totals = |cpu_ticks: [usize; 2], page_faults| Totals {
            cpu: Duration::from_secs(cpu_ticks.map(field).iter().sum())
                / rustix::param::clock_ticks_per_second() as u32,
            page_faults: field(page_faults),
        };
        let mut sample = ProcessSample {
            id: ProcessId { number, started_at_tick: field(STARTED_AT_TICK) },
            own: totals(CPU_TICKS, PAGE_FAULTS),
            reaped: totals(REAPED_CPU_TICKS, REAPED_PAGE_FAULTS),
            ..ProcessSample::default()
        };
        for (thread, folder) in threads_of(number) {
            sample.threads += 1;
            if is_working(&folder) {
                sample.working_threads += 1;
                sample.threads_on_a_core += u32::from(is_on_a_core(&folder) == Some(true));
            }
            if sample.anonymous_bytes == 0 {
                sample.anonymous_bytes = anonymous_bytes(&folder).unwrap_or(0);
                sample.live_thread = thread;
            }
            children.extend(numbers::<u32>(&folder.join("children")));
        }
        Some(sample)
    }

    fn folder_of(process: u32) -> PathBuf {
        Path::new("/proc").join(process.to_string())
    }

    /// Each thread's number and folder.
    fn threads_of(process: u32) -> impl Iterator<Item = (u32, PathBuf)> {
        let threads = fs::read_dir(folder_of(process).join("task")).into_iter().flatten().flatten();
        threads
            .filter_map(|thread| Some((thread.file_name().to_str()?.parse().ok()?, thread.path())))
    }

    /// A process chooses its own name, which may hold brackets and any bytes.
    fn read_stat(folder: &Path) -> Option<Vec<String>> {
        let stat = fs::read(folder.join("stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        let fields = stat.rsplit_once(") ")?.1.split(' ').take(STARTED_AT_TICK + 1);
        Some(fields.map(String::from).collect::<Vec<_>>()).filter(|all| all.len() > STARTED_AT_TICK)
    }

    fn is_working(thread: &Path) -> bool {
        read_stat(thread).is_some_and(|stat| matches!(stat[STATE].as_str(), "R" | "D"))
    }

    /// It is if it has been put on a core more often than it has left one.
    fn is_on_a_core(thread: &Path) -> Option<bool> {
        let arrivals = *numbers::<u64>(&thread.join("schedstat")).get(2)?;
        let departures = |name| named_number(&thread.join("status"), name);
        Some(
            arrivals
                > departures("voluntary_ctxt_switches:")?
                    + departures("nonvoluntary_ctxt_switches:")?,
        )
    }

    fn anonymous_bytes(thread: &Path) -> Option<u64> {
        let pages = numbers::<u64>(&thread.join("statm"));
        let (resident, backed_by_files) = (pages.get(1)?, pages.get(2)?);
        Some(resident.saturating_sub(*backed_by_files) * rustix::param::page_size() as u64)
    }

    fn numbers<T: std::str::FromStr>(file: &Path) -> Vec<T> {
        let text = fs::read_to_string(file).unwrap_or_default();
        text.split_whitespace().flat_map(str::parse).collect()
    }

    /// Its anonymous memory, with each shared page divided among those that share it. This takes
    /// milliseconds. A process that we may not inspect counts in full.
    pub fn proportional_bytes(process: &ProcessSample) -> u64 {
        let file = format!("task/{}/smaps_rollup", process.live_thread);
        let kilobytes = named_number(&folder_of(process.id.number).join(file), "Pss_Anon:");
        kilobytes.map_or(process.anonymous_bytes, |kilobytes| kilobytes << 10)
    }

    /// How many files are in the `/tmp` of a process's sandbox. `None` while that is still ours.
    pub fn files_in_tmp(process: u32) -> Option<u64> {
        // Opened once, since the process's root changes while its sandbox is made.
        let tmp = fs::File::open(folder_of(process).join("root/tmp")).ok()?;
        if tmp.metadata().ok()?.dev() == fs::metadata("/tmp").ok()?.dev() {
            return None;
        }
        let counts = rustix::fs::fstatvfs(tmp).ok()?;
        Some(counts.f_files.saturating_sub(counts.f_ffree))
    }

    /// Stops `root` and its descendants, up to `most_processes`, and returns their numbers.
    pub fn pause_tree(root: u32, most_processes: u64) -> Vec<u32> {
        let (mut paused, mut unvisited) = (Vec::new(), vec![root]);
        while (paused.len() as u64) < most_processes
            && let Some(process) = unvisited.pop()
        {
            send(process, Signal::STOP);
            paused.push(process);
            for (_, thread) in threads_of(process) {
                unvisited.extend(numbers::<u32>(&thread.join("children")));
            }
        }
        paused
    }

    pub fn resume(process: u32) {
        send(process, Signal::CONT);
    }

    /// The process may have ended, which is no error.
    fn send(process: u32, signal: Signal) {
        if let Some(process) = process.try_into().ok().and_then(Pid::from_raw) {
            let _ = kill_process(process, signal);
        }
    }
}
