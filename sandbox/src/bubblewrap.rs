//! The command line that puts a program inside bubblewrap.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use botliga_bots::Invocation;

use crate::SandboxError;
use crate::error::{Result, at};
use crate::view::View;
use crate::{Allowance, filter};

pub(crate) const BOT_FOLDER: &str = "/bot";
const NOBODY: u32 = 65534;
const MAX_OPEN_FILES: u32 = 256;
/// Extra address space for each process, since thread stacks and runtimes reserve more than they use.
const RESERVED_MB: u64 = 512;
/// Opens the system call filter for bubblewrap, and makes a bot the kernel's first choice when memory runs out.
const LAUNCH_SCRIPT: &str = r#"echo 1000 >/proc/self/oom_score_adj; exec "$@" 3<"$0""#;
/// Mounts a disk of `$0` bytes at `$1`, for a bubblewrap that cannot limit a disk's size.
const DISK_SCRIPT: &str =
    r#"mount -t tmpfs -o "size=$0,mode=755" tmpfs "$1" && shift && exec "$@""#;
/// A folder that every Linux has, and in which nothing that a sandbox needs can lie.
const OLD_DISK_PLACE: &str = "/dev/pts";
const ENVIRONMENT: [(&str, &str); 6] = [
    ("HOME", "/tmp"),
    ("USER", "bot"),
    ("LANG", "C.UTF-8"),
    // Numerical libraries would start a thread for each of the host's cores.
    ("OMP_NUM_THREADS", "1"),
    ("OPENBLAS_NUM_THREADS", "1"),
    ("MKL_NUM_THREADS", "1"),
];

#[derive(Clone)]
pub(crate) struct Bubblewrap {
    pub executable: PathBuf,
    pub view: View,
    /// Folders to hide, if they lie within the view.
    pub hidden: Vec<PathBuf>,
    /// Whether programs run as `nobody`. The kernel would not limit the number of root's processes.
    pub leaves_root: bool,
    /// Whether it is older than 0.8, and so lacks `--disable-userns` and perhaps `--size`.
    is_old: bool,
    filter: Vec<u8>,
}

#[derive(Default)]
struct Words(Vec<OsString>);

impl Words {
    fn add<const N: usize>(&mut self, words: [&dyn AsRef<OsStr>; N]) {
        self.0.extend(words.map(|word| word.as_ref().to_owned()));
    }

    fn add_line(&mut self, line: &str) {
        self.0.extend(line.split_whitespace().map(OsString::from));
    }
}

impl Bubblewrap {
    pub fn find() -> Result<Self> {
        let filter = filter::program().map_err(SandboxError::Unavailable)?;
        let executable = which::which("bwrap").map_err(|_| {
            SandboxError::Unavailable("`bwrap` is not on the PATH; install bubblewrap".to_owned())
        })?;
        if !Path::new("/proc/thread-self/children").exists() {
            let why =
                "this kernel does not list a process's children, so no limit could be counted";
            return Err(SandboxError::Unavailable(why.to_owned()));
        }
        // A file that our own parent left open would be open in the sandbox too.
        #[cfg(target_os = "linux")]
        close_fds::set_fds_cloexec_threadsafe(3, &[]);
        let private = dirs::home_dir().into_iter().chain([std::env::temp_dir()]);
        let hidden = private.flat_map(fs::canonicalize).collect();
        let view = View::of_this_machine();
        let help = Command::new(&executable).arg("--help").output().map_err(at(&executable))?;
        let is_old = !String::from_utf8_lossy(&help.stdout).contains("--disable-userns");
        Ok(Self { executable, view, hidden, leaves_root: can_leave_root(), is_old, filter })
    }

    /// Makes `command` run in a sandbox. It writes the system call filter to a file beside `folder`.
    pub fn confine(
        &self,
        folder: &Path,
        command: Vec<OsString>,
        allowance: Allowance,
    ) -> Result<Invocation> {
        let filter_file = folder.with_extension("filter");
        if !filter_file.exists() {
            fs::write(&filter_file, &self.filter).map_err(at(&filter_file))?;
        }
        let mut words = Words::default();
        words.add([&"-c", &LAUNCH_SCRIPT, &filter_file]);
        if self.leaves_root {
            self.leave_root(folder, &mut words);
            self.add_confinement(Path::new(BOT_FOLDER), allowance, &mut words);
        } else {
            self.add_confinement(folder, allowance, &mut words);
        }
        words.0.extend(command);
        Ok(Invocation {
            executable: "/bin/sh".into(),
            arguments: words.0,
            folder: "/".into(),
            // Bubblewrap's own environment can be read from inside.
            keeps_environment: false,
        })
    }

    /// Adds an outer sandbox, made as root, which mounts the folders that `nobody` could not reach.
    fn leave_root(&self, folder: &Path, words: &mut Words) {
        words.add([&self.executable]);
        words.add_line("--die-with-parent --dev /dev --bind /proc /proc --dir /tmp");
        self.mount(folder, words);
        if !self.view.shows(&self.executable) {
            mount_read_only(&self.executable, words);
        }
        words.add_line("--cap-add CAP_SETUID --cap-add CAP_SETGID --setenv PATH /usr/bin:/bin --");
        words.add_line(&format!("setpriv --reuid {NOBODY} --regid {NOBODY} --clear-groups"));
    }

    fn add_confinement(&self, folder: &Path, allowance: Allowance, words: &mut Words) {
        let Allowance { memory_mb, processes, disk_mb } = allowance;
        self.add_start(disk_mb << 20, words);
        words.add_line("--unshare-all --unshare-user --cap-drop ALL --seccomp 3 --proc /proc");
        words.add_line(&format!("--die-with-parent --uid {NOBODY} --gid {NOBODY} --hostname bot"));
        // With no terminal here, a bot cannot type into ours. `/dev/full` reads as zeroes too,
        // but cannot be mapped as shared memory.
        for (host, inside) in
            [("null", "null"), ("full", "zero"), ("urandom", "urandom"), ("urandom", "random")]
        {
            words.add_line(&format!("--dev-bind /dev/{host} /dev/{inside}"));
        }
        words.add_line("--symlink /tmp /dev/shm --symlink /proc/self/fd /dev/fd");
        for (number, name) in ["stdin", "stdout", "stderr"].iter().enumerate() {
            words.add_line(&format!("--symlink /proc/self/fd/{number} /dev/{name}"));
        }
        self.mount(folder, words);
        for hidden in self.hidden.iter().filter(|hidden| self.view.shows(hidden)) {
            words.add([&"--tmpfs", hidden, &"--remount-ro", hidden]);
        }
        words.add_line(&format!("--remount-ro / --chdir {BOT_FOLDER}"));
        words.add([&"--setenv", &"PATH", &self.view.search_path()]);
        for (name, value) in ENVIRONMENT {
            words.add([&"--setenv", &name, &value]);
        }
        // Set inside, where the count of processes is the sandbox's own.
        let data_bytes = (memory_mb + RESERVED_MB) << 20;
        words.add_line(&format!("-- prlimit --data={data_bytes} --nproc={processes}"));
        words.add_line(&format!("--nofile={MAX_OPEN_FILES} --core=0 --rtprio=0 --nice=0 --"));
    }

    /// Adds bubblewrap itself, with the flags that depend on its version, and the bot's `/tmp`.
    fn add_start(&self, disk_bytes: u64, words: &mut Words) {
        if self.is_old {
            // The mount is seen only in this namespace. The filter forbids further user namespaces.
            words.add_line("unshare --user --map-root-user --mount sh -c");
            words.add([&DISK_SCRIPT, &disk_bytes.to_string(), &OLD_DISK_PLACE, &self.executable]);
            words.add_line(&format!("--bind {OLD_DISK_PLACE} /tmp"));
        } else {
            words.add([&self.executable]);
            words
                .add_line(&format!("--disable-userns --clearenv --size {disk_bytes} --tmpfs /tmp"));
        }
    }

    fn mount(&self, folder: &Path, words: &mut Words) {
        self.view.shown.iter().for_each(|path| mount_read_only(path, words));
        for (link, target) in &self.view.links {
            words.add([&"--symlink", target, link]);
        }
        words.add([&"--ro-bind", &folder, &BOT_FOLDER]);
    }
}

fn mount_read_only(path: &Path, words: &mut Words) {
    // Left to itself, bubblewrap makes the folders above a mount for their owner alone.
    if let Some(parent) = path.parent().filter(|parent| parent.parent().is_some()) {
        words.add([&"--dir", &parent]);
    }
    words.add([&"--ro-bind", &path, &path]);
}

/// Whether we are root, and `nobody` exists in our user namespace.
fn can_leave_root() -> bool {
    #[cfg(target_os = "linux")]
    if !rustix::process::geteuid().is_root() {
        return false;
    }
    let ranges = fs::read_to_string("/proc/self/uid_map").unwrap_or_default();
    ranges.lines().any(|range| {
        let numbers: Vec<u64> = range.split_whitespace().flat_map(str::parse).collect();
        matches!(numbers[..], [first, _, count] if (first..first + count).contains(&NOBODY.into()))
    })
}
