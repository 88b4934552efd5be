//! Counts a sandbox's CPU time and memory with a cgroup (version 2), if one is delegated to us.

use std::ffi::OsString;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use botliga_bots::Invocation;

use crate::Allowance;
use crate::error::{Result, at};
use crate::kernel_file::named_number;

/// The second is for systems that still have cgroups of version 1 as well.
const MOUNT_POINTS: [&str; 2] = ["/sys/fs/cgroup", "/sys/fs/cgroup/unified"];
const NAME_PREFIX: &str = "botliga-";
/// Our own process moves here, since a cgroup that limits its children's memory must be empty.
const OWN_CGROUP: &str = "host";
const JOIN_SCRIPT: &str = r#"echo $$ >"$0" && exec "$@""#;
/// The kernel's limit leaves this much for the program's code and the files that it reads.
const FILE_CACHE_MB: u64 = 64;
const REMOVAL_TRIES: u32 = 500;
const REMOVAL_INTERVAL: Duration = Duration::from_millis(2);

/// The cgroup below which we may make our own.
pub(crate) struct DelegatedCgroup {
    folder: PathBuf,
    /// CPU time is always counted. Memory needs a controller.
    pub counts_memory: bool,
}

/// The cgroup of one sandbox. Dropping it kills its processes and removes it.
pub(crate) struct Cgroup {
    folder: PathBuf,
    counts_memory: bool,
}

/// Who ran out of memory, when the kernel killed a process.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum MemoryKill {
    None,
    OwnLimit,
    Host,
}

impl DelegatedCgroup {
    pub fn of_this_process() -> Option<&'static Self> {
        static FOUND: LazyLock<Option<DelegatedCgroup>> = LazyLock::new(|| {
            DelegatedCgroup::open(own_folder().filter(|folder| is_delegated(folder))?)
        });
        FOUND.as_ref()
    }

    fn open(folder: PathBuf) -> Option<Self> {
        fs::OpenOptions::new().write(true).open(folder.join("cgroup.procs")).ok()?;
        remove_leftovers(&folder);
        let counts_memory = enable_memory_controller(&folder).is_some();
        let delegated = Self { folder, counts_memory };
        delegated.create(Allowance::USUAL).is_ok().then_some(delegated)
    }

    pub fn create(&self, allowance: Allowance) -> Result<Cgroup> {
        static NEXT_NUMBER: AtomicU64 = AtomicU64::new(0);
        let number = NEXT_NUMBER.fetch_add(1, Ordering::Relaxed);
        let folder = self.folder.join(format!("{NAME_PREFIX}{}-{number}", std::process::id()));
        fs::create_dir(&folder).map_err(at(&folder))?;
        let cgroup = Cgroup { folder, counts_memory: self.counts_memory };
        if self.counts_memory {
            // The sandbox's disk is memory too.
            let most_bytes = (allowance.memory_mb + allowance.disk_mb + FILE_CACHE_MB) << 20;
            cgroup.write("memory.max", &most_bytes.to_string())?;
            cgroup.write("memory.oom.group", "1")?;
            // A kernel without swap has no such file.
            let _ = cgroup.write("memory.swap.max", "0");
        }
        Ok(cgroup)
    }
}

impl Cgroup {
    /// A command that joins this cgroup, and then becomes `invocation`.
    pub fn around(&self, invocation: Invocation) -> Invocation {
        let procs = self.folder.join("cgroup.procs");
        let start: [OsString; 4] =
            ["-c".into(), JOIN_SCRIPT.into(), procs.into(), invocation.executable.into()];
        let arguments = start.into_iter().chain(invocation.arguments).collect();
        Invocation { executable: "/bin/sh".into(), arguments, ..invocation }
    }

    /// Of every process that has ever been in it.
    pub fn cpu(&self) -> Option<Duration> {
        self.read("cpu.stat", "usage_usec").map(Duration::from_micros)
    }

    /// The memory that no file backs, as `/proc` would count it.
    pub fn anonymous_bytes(&self) -> Option<u64> {
        self.counts_memory.then(|| self.read("memory.stat", "anon"))?
    }

    /// `None` if it does not count memory.
    pub fn memory_kill(&self) -> Option<MemoryKill> {
        let count = |event| self.counts_memory.then(|| self.read("memory.events", event))?;
        Some(match (count("oom_kill")?, count("oom")?) {
            (0, _) => MemoryKill::None,
            (_, 0) => MemoryKill::Host,
            _ => MemoryKill::OwnLimit,
        })
    }

    fn read(&self, file: &str, name: &str) -> Option<u64> {
        named_number(&self.folder.join(file), name)
    }

    fn write(&self, file: &str, value: &str) -> Result<()> {
        let path = self.folder.join(file);
        fs::write(&path, value).map_err(at(&path))
    }
}

impl Drop for Cgroup {
    fn drop(&mut self) {
        let _ = self.write("cgroup.kill", "1");
        for _ in 0..REMOVAL_TRIES {
            match fs::remove_dir(&self.folder) {
                Err(error) if error.kind() == ErrorKind::ResourceBusy => {
                    std::thread::sleep(REMOVAL_INTERVAL);
                }
                _ => return,
            }
        }
    }
}

fn own_folder() -> Option<PathBuf> {
    let memberships = fs::read_to_string("/proc/self/cgroup").ok()?;
    let path = memberships.lines().find_map(|line| line.strip_prefix("0::/"))?;
    let mut mounts = MOUNT_POINTS.iter().map(Path::new);
    Some(mounts.find(|mount| mount.join("cgroup.controllers").exists())?.join(path))
}

/// The system's service manager marks a delegated cgroup. A user's own does not, so a cgroup that
/// an ordinary user owns counts too if we are alone in it. A terminal's cgroup never counts.
#[cfg(target_os = "linux")]
fn is_delegated(folder: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;

    let has_mark = |name: &str| {
        let mut value = [0_u8];
        rustix::fs::getxattr(folder, name, &mut value[..]).is_ok() && value == *b"1"
    };
    let user = rustix::process::geteuid();
    let is_owned =
        !user.is_root() && fs::metadata(folder).is_ok_and(|it| it.uid() == user.as_raw());
    let members = fs::read_to_string(folder.join("cgroup.procs")).unwrap_or_default();
    let is_alone = members.trim() == std::process::id().to_string();
    has_mark("user.delegate") || has_mark("trusted.delegate") || (is_owned && is_alone)
}

#[cfg(not(target_os = "linux"))]
fn is_delegated(_: &Path) -> bool {
    false
}

/// It fails if the controller is not offered, or if another process is in the cgroup.
fn enable_memory_controller(folder: &Path) -> Option<()> {
    let offered = fs::read_to_string(folder.join("cgroup.controllers")).ok()?;
    offered.split_whitespace().find(|controller| *controller == "memory")?;
    let own = folder.join(OWN_CGROUP);
    fs::create_dir_all(&own).ok()?;
    fs::write(own.join("cgroup.procs"), std::process::id().to_string()).ok()?;
    fs::write(folder.join("cgroup.subtree_control"), "+memory").ok()
}

/// Removes the empty cgroups of a Botliga that was killed.
fn remove_leftovers(folder: &Path) {
    for child in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = child.file_name().to_string_lossy().into_owned();
        if let Some((maker, _)) = name.strip_prefix(NAME_PREFIX).and_then(|it| it.split_once('-'))
            && (maker == std::process::id().to_string() || !Path::new("/proc").join(maker).exists())
        {
            let _ = fs::remove_dir(child.path());
        }
    }
}

/// These use plain files in place of the kernel's.
#[cfg(test)]
mod tests {
    use super::*;

    fn delegated_with(controllers: &str) -> (tempfile::TempDir, DelegatedCgroup) {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("cgroup.procs"), "").unwrap();
        fs::write(folder.path().join("cgroup.controllers"), controllers).unwrap();
        let delegated = DelegatedCgroup::open(folder.path().to_owned()).unwrap();
        (folder, delegated)
    }

    #[test]
    fn with_the_memory_controller_we_move_aside_and_each_sandbox_gets_a_limit() {
        let (folder, delegated) = delegated_with("cpu memory pids\n");
        let read = |path: PathBuf| fs::read_to_string(path).unwrap();
        assert_eq!(read(folder.path().join("cgroup.subtree_control")), "+memory");
        assert_eq!(read(folder.path().join("host/cgroup.procs")), std::process::id().to_string());

        let cgroup = delegated.create(Allowance::USUAL).unwrap();
        assert_eq!(read(cgroup.folder.join("memory.max")), (640 << 20).to_string());
        cgroup.write("memory.stat", "anon_thp 1\nanon 4096\nfile 99999\n").unwrap();
        assert_eq!(cgroup.anonymous_bytes(), Some(4096));
    }

    #[test]
    fn a_kill_for_the_hosts_memory_is_told_from_a_kill_for_the_bots() {
        let (_folder, delegated) = delegated_with("memory");
        let cgroup = delegated.create(Allowance::USUAL).unwrap();
        for (events, kill) in [
            ("max 70\noom 0\noom_kill 0\n", MemoryKill::None),
            ("max 70\noom 1\noom_kill 3\n", MemoryKill::OwnLimit),
            ("max 0\noom 0\noom_kill 3\n", MemoryKill::Host),
        ] {
            cgroup.write("memory.events", events).unwrap();
            assert_eq!(cgroup.memory_kill(), Some(kill));
        }
    }

    #[test]
    fn without_the_memory_controller_only_cpu_time_is_counted() {
        let (folder, delegated) = delegated_with("hugetlb\n");
        let cgroup = delegated.create(Allowance::USUAL).unwrap();
        cgroup.write("cpu.stat", "usage_usec 2500\nuser_usec 2000\n").unwrap();
        assert_eq!(cgroup.cpu(), Some(Duration::from_micros(2500)));
        assert_eq!((cgroup.anonymous_bytes(), cgroup.memory_kill()), (None, None));
        assert!(!folder.path().join("host").exists() && !is_delegated(folder.path()));
    }
}
