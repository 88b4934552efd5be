//! What a process and its descendants use, from Linux's `/proc`.

use std::time::Duration;

#[derive(Debug, Default)]
pub(crate) struct Usage {
    /// Of the children that have been waited for too.
    pub cpu: Duration,
    /// In memory now, and backed by no file.
    pub memory_bytes: u64,
    pub threads: u64,
    /// Some thread is running, or is waiting for a core or the disk.
    pub is_working: bool,
    /// Parents before their children.
    pub processes: Vec<u32>,
}

#[cfg(target_os = "linux")]
pub(crate) use linux::{files_in_tmp, survey};

#[cfg(not(target_os = "linux"))]
pub(crate) fn survey(_root: u32, _most_threads: u64) -> Option<Usage> {
    None
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn files_in_tmp(_process: u32) -> Option<u64> {
    None
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;
    use std::os::unix::fs::MetadataExt;
    use std::path::Path;
    use std::time::Duration;

    use super::Usage;

    /// Fields of `stat`, counted from the one after the name.
    const STATE: usize = 0;
    const CPU_TICKS: std::ops::Range<usize> = 11..15;

    /// It stops counting beyond `most_threads`. `None` if the root process is gone.
    pub fn survey(root: u32, most_threads: u64) -> Option<Usage> {
        let (mut usage, mut unvisited) = (Usage::default(), Vec::new());
        add_process(root, &mut usage, &mut unvisited)?;
        while usage.threads <= most_threads
            && let Some(process) = unvisited.pop()
        {
            // It may have ended meanwhile.
            add_process(process, &mut usage, &mut unvisited);
        }
        Some(usage)
    }

    fn add_process(process: u32, usage: &mut Usage, children: &mut Vec<u32>) -> Option<()> {
        let folder = Path::new("/proc").join(process.to_string());
        let stat = read_stat(&folder)?;
        let ticks: u64 = stat.get(CPU_TICKS)?.iter().flat_map(|field| field.parse::<u64>()).sum();
        usage.cpu += Duration::from_secs(ticks) / rustix::param::clock_ticks_per_second() as u32;
        usage.processes.push(process);

        let mut memory_bytes = 0;
        for thread in fs::read_dir(folder.join("task")).ok()?.flatten() {
            let thread = thread.path();
            usage.threads += 1;
            usage.is_working = usage.is_working || is_working(&thread);
            // A main thread that has ended shows no memory, though its process lives on.
            if memory_bytes == 0 {
                memory_bytes = private_bytes(&thread).unwrap_or(0);
            }
            children.extend(numbers::<u32>(&thread.join("children")));
        }
        usage.memory_bytes += memory_bytes;
        Some(())
    }

    /// A process chooses its own name, which may hold brackets and any bytes.
    fn read_stat(folder: &Path) -> Option<Vec<String>> {
        let stat = fs::read(folder.join("stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        Some(stat.rsplit_once(") ")?.1.split(' ').take(CPU_TICKS.end).map(String::from).collect())
    }

    fn is_working(thread: &Path) -> bool {
        read_stat(thread).is_some_and(|stat| matches!(stat[STATE].as_str(), "R" | "D"))
    }

    fn private_bytes(thread: &Path) -> Option<u64> {
        let pages = numbers::<u64>(&thread.join("statm"));
        let (resident, shared) = (pages.get(1)?, pages.get(2)?);
        Some(resident.saturating_sub(*shared) * rustix::param::page_size() as u64)
    }

    fn numbers<T: std::str::FromStr>(file: &Path) -> Vec<T> {
        let text = fs::read_to_string(file).unwrap_or_default();
        text.split_whitespace().flat_map(str::parse).collect()
    }

    /// In the `/tmp` of a process's sandbox. `None` while that is still ours.
    pub fn files_in_tmp(process: u32) -> Option<u64> {
        // Opened once, since the process's root changes while its sandbox is made.
        let tmp = fs::File::open(format!("/proc/{process}/root/tmp")).ok()?;
        if tmp.metadata().ok()?.dev() == fs::metadata("/tmp").ok()?.dev() {
            return None;
        }
        let counts = rustix::fs::fstatvfs(tmp).ok()?;
        Some(counts.f_files.saturating_sub(counts.f_ffree))
    }
}
