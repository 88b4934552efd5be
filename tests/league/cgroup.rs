//! A cup in a cgroup that the test makes below its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use botliga_test_support::{BOTLIGA, Finished, PYTHON, Running};

use crate::fairness::THINKS_IN_CHILDREN;
use crate::{ANSWER, LeagueFolder, SANDBOX, say_skipped, skip};

struct TestCgroup(PathBuf);

impl TestCgroup {
    fn create() -> Option<Self> {
        let memberships = fs::read_to_string("/proc/self/cgroup").ok()?;
        let own = memberships.lines().find_map(|line| line.strip_prefix("0::/"))?;
        let mounts = ["/sys/fs/cgroup", "/sys/fs/cgroup/unified"].map(Path::new);
        let mount = mounts.into_iter().find(|it| it.join("cgroup.controllers").exists())?;
        let folder = mount.join(own).join(format!("league-test-{}", std::process::id()));
        fs::create_dir(&folder).ok().map(|()| Self(folder))
    }

    fn mark_as_delegated(&self) {
        let script = "import os, sys; os.setxattr(sys.argv[1], 'user.delegate', b'1')";
        assert!(Command::new(PYTHON).args(["-c", script]).arg(&self.0).status().unwrap().success());
    }

    /// A shell stays in the cgroup too, as it does in a terminal's.
    fn run(&self, folder: &LeagueFolder, arguments: &str) -> Finished {
        let script = format!(r#"echo $$ >"$0/cgroup.procs" && "$1" {arguments}; exit"#);
        Running::new(folder.command("sh", "-c").arg(script).arg(&self.0).arg(&*BOTLIGA)).finish()
    }

    fn children(&self) -> Vec<PathBuf> {
        let found = fs::read_dir(&self.0).unwrap().flatten().map(|it| it.path());
        found.filter(|path| path.is_dir()).collect()
    }
}

impl Drop for TestCgroup {
    fn drop(&mut self) {
        for folder in self.children().iter().chain([&self.0]) {
            let _ = fs::remove_dir(folder);
        }
    }
}

#[test]
fn a_cgroup_counts_time_only_where_it_is_delegated_and_none_is_left_behind() {
    if SANDBOX.is_none() {
        return skip("this system has no sandbox");
    }
    // No installation can give a user this right, so it is not required.
    let Some(cgroup) = TestCgroup::create() else {
        return say_skipped("this user may not make a cgroup");
    };
    let folder = LeagueFolder::with_league(20, "--set league.time_bank_ms=300");
    cgroup.run(&folder, "doctor").assert_exit(0, &["CPU time is counted from samples"]);
    cgroup.mark_as_delegated();
    assert_eq!(cgroup.run(&folder, "doctor --json").result()["metering"]["cpu"], "cgroup");

    let forget = "import signal; signal.signal(signal.SIGCHLD, signal.SIG_IGN)";
    let compute = "compute = lambda s: all(iter(lambda: time.thread_time() < s, False))";
    folder.write_bot("cheat.py", &format!("{forget}\n{compute}\n{THINKS_IN_CHILDREN}\n{ANSWER}"));
    folder.enter("cheat.py my_bot.py");
    cgroup.run(&folder, "league cup class").assert_exit(0, &["my_bot.py wins cup"]);
    folder.assert_always("cheat.py", "time");
    assert_eq!(cgroup.children(), [""; 0].map(PathBuf::from));
}
