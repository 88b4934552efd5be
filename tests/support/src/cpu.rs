//! A process's use of the CPU, from Linux's `/proc`.

use std::time::Duration;

use anyhow::Context;

/// Of all the process's threads, in the kernel too.
pub fn cpu_time(pid: u32) -> anyhow::Result<Duration> {
    let mut total_ns = 0;
    for thread in std::fs::read_dir(format!("/proc/{pid}/task"))? {
        let figures = std::fs::read_to_string(thread?.path().join("schedstat"))?;
        total_ns += figures.split(' ').next().context("no run time")?.parse::<u64>()?;
    }
    Ok(Duration::from_nanos(total_ns))
}
