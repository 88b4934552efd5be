//! Tries each of the sandbox's limits with a small script, and reports what happened.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use botliga_bots::{Language, Recipe};
use tempfile::TempDir;

use crate::Limit;
use crate::cgroup::DelegatedCgroup;
use crate::error::Result;
use crate::sandbox::CHECK_TIME;
use crate::{Allowance, Finished, Sandbox, scratch_folder};

/// Small, so that going over it is quick and harmless.
const SMALL: Allowance = Allowance { memory_mb: 16, processes: 16, disk_mb: 1 };
const SHORT_TIME: Duration = Duration::from_millis(100);

/// What was found when a limit or a language was tried.
#[derive(Debug, serde::Serialize)]
pub struct Probe {
    /// The limit or the language.
    pub name: &'static str,
    /// Whether the limit holds, or the language starts.
    pub is_ok: bool,
    /// What the limit promises, or the language's version or error.
    pub detail: String,
}

/// How a sandbox's use of this computer is counted.
#[derive(Debug, serde::Serialize)]
pub struct Metering {
    /// What counts CPU time.
    pub cpu: Counter,
    /// What counts memory.
    pub memory: Counter,
}

/// A way to count what a program uses.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Counter {
    /// The kernel counts it exactly, in a cgroup.
    Cgroup,
    /// We read it from `/proc` several times a second.
    Samples,
}

impl Sandbox {
    /// How CPU time and memory are counted. `None` without a sandbox.
    pub fn metering(&self) -> Option<Metering> {
        let counter = |has_cgroup| if has_cgroup { Counter::Cgroup } else { Counter::Samples };
        self.is_on().then(DelegatedCgroup::of_this_process).map(|cgroup| Metering {
            cpu: counter(cgroup.is_some()),
            memory: counter(cgroup.is_some_and(|cgroup| cgroup.counts_memory)),
        })
    }

    /// Tries to pass each limit.
    pub fn probe_limits(&self) -> Result<Vec<Probe>> {
        let probe = |name, is_ok, promise: &str| Probe { name, is_ok, detail: promise.to_owned() };
        Ok(vec![
            probe("network", self.has_no_network()?, "none, not even this machine's loopback"),
            probe("system", self.is_read_only()?, "read-only"),
            probe("files", self.hides_files()?, "no home folder, league or other entry in sight"),
            probe("environment", self.hides_environment()?, "none of this user's variables"),
            probe("privileges", self.is_unprivileged()?, "none, and system calls are filtered"),
            probe("leftovers", self.keeps_nothing()?, "nothing is kept between matches"),
            probe("disk", self.limits_disk()?, "a write beyond the limit fails"),
            probe("memory", self.limits_memory()?, "a bot over the limit is killed"),
            probe("processes", self.limits_processes()?, "a bot cannot pass the limit"),
            probe("time", self.limits_time()?, "a bot that computes or sleeps too long is killed"),
        ])
    }

    /// Starts each language's tools, under the usual limits.
    pub fn probe_languages(&self) -> Vec<Probe> {
        let probe = |language: Language| {
            let check = |tool| self.check(Some(tool), Allowance::USUAL);
            let versions: Result<Vec<_>> =
                Recipe::tools_for(language).into_iter().map(check).collect();
            let is_ok = versions.is_ok();
            let detail = versions.map_or_else(|error| error.to_string(), |mut all| all.remove(0));
            Probe { name: language.name(), is_ok, detail }
        };
        Language::ALL.map(probe).into()
    }

    /// What a bot can read.
    pub fn shown_paths(&self) -> Vec<PathBuf> {
        self.0.as_ref().map(|bubblewrap| bubblewrap.view.shown.clone()).unwrap_or_default()
    }

    fn has_no_network(&self) -> Result<bool> {
        let ours = fs::read_link("/proc/self/ns/net")?;
        let script = r#"[ "$(readlink /proc/self/ns/net)" != "$1" ] && grep -q lo: /proc/net/dev"#;
        self.passes(script, &[ours])
    }

    fn is_read_only(&self) -> Result<bool> {
        self.passes(
            r#"for folder in / /usr /bot /dev; do [ ! -w $folder ] || exit 1; done
               grep -q ' /usr ro[ ,]' /proc/self/mountinfo"#,
            &[],
        )
    }

    fn hides_files(&self) -> Result<bool> {
        let scratch = scratch_folder()?;
        let at_home = dirs::home_dir().and_then(|home| fs::read_dir(home).ok());
        let files = at_home.into_iter().flatten().flatten().map(|found| found.path());
        let mut paths: Vec<PathBuf> = files.filter(|path| path.is_file()).take(100).collect();
        paths.push(scratch.path().to_owned());
        self.passes(r#"for path; do [ ! -e "$path" ] || exit 1; done"#, &paths)
    }

    fn hides_environment(&self) -> Result<bool> {
        let script = r"cat /proc/$PPID/environ /proc/$$/environ | tr '\0' '\n'";
        let seen = self.script(script, &[], CHECK_TIME)?.stdout;
        let seen = String::from_utf8_lossy(&seen);
        // These the sandbox sets too, perhaps to the same value.
        let is_common = |name: &str| {
            ["PATH", "PWD", "OLDPWD", "HOME", "USER", "LANG", "SHLVL", "_"].contains(&name)
                || name.ends_with("_NUM_THREADS")
        };
        let names: Vec<&str> = seen.lines().filter_map(|line| line.split('=').next()).collect();
        let is_ours = |name: &&str| !is_common(name) && std::env::var_os(name).is_some();
        Ok(!names.is_empty() && !names.iter().any(is_ours))
    }

    fn is_unprivileged(&self) -> Result<bool> {
        self.passes(
            r"has() { grep -Eq $1:[[:space:]]+$2\$ /proc/self/status; }
              has CapEff 0+ && has NoNewPrivs 1 && has Seccomp 2 && ! unshare --user true",
            &[],
        )
    }

    fn keeps_nothing(&self) -> Result<bool> {
        let scratch = place_to_write()?;
        let place = [scratch.path().to_owned()];
        Ok(self.passes(r#"mkdir -p "$1/kept""#, &place)?
            && self.passes(r#"[ ! -e "$1/kept" ]"#, &place)?)
    }

    fn limits_disk(&self) -> Result<bool> {
        self.passes(
            r#"mkdir -p "$1" && cd "$1" && head -c 99K /dev/zero >a && ! head -c 2M /dev/zero >b"#,
            &[place_to_write()?.path().to_owned()],
        )
    }

    fn limits_memory(&self) -> Result<bool> {
        // `tail` holds a line until it ends.
        let script = "(head -c 48M /dev/zero; sleep 5) | tail -n 1 >/dev/null";
        Ok(self.limit_passed_by(script, CHECK_TIME)? == Some(Limit::Memory))
    }

    /// Either the kernel refuses the next process, or the meter kills them all.
    fn limits_processes(&self) -> Result<bool> {
        let script = "echo began; for n in $(seq 32); do sleep 2 >/dev/null 2>&1 & done; wait";
        let finished = self.script(script, &[], CHECK_TIME)?;
        Ok(!finished.stdout.is_empty() && finished.complaint().is_some())
    }

    fn limits_time(&self) -> Result<bool> {
        let computing = "timeout --foreground 20 sh -c 'while :; do :; done'";
        let limits = [
            self.limit_passed_by("sleep 20", SHORT_TIME)?,
            self.limit_passed_by(computing, SHORT_TIME)?,
        ];
        Ok(limits == [Some(Limit::Time); 2])
    }

    fn passes(&self, script: &str, arguments: &[PathBuf]) -> Result<bool> {
        Ok(self.script(script, arguments, CHECK_TIME)?.complaint().is_none())
    }

    fn limit_passed_by(&self, script: &str, time: Duration) -> Result<Option<Limit>> {
        Ok(self.script(script, &[], time)?.ending.err().map(|breach| breach.limit))
    }

    fn script(&self, script: &str, arguments: &[PathBuf], time: Duration) -> Result<Finished> {
        let shell = ["sh", "-c", script, "probe"].map(Into::into).into_iter();
        self.run_within(time, shell.chain(arguments.iter().map(Into::into)).collect(), SMALL)
    }
}

/// Should the sandbox leak, what a probe writes lands in a folder of our own.
fn place_to_write() -> Result<TempDir> {
    Ok(tempfile::tempdir_in("/tmp")?)
}
