//! What a cup does when its computer fails it.

use std::fs;

use botliga_test_support::{BOTLIGA, Running, eventually};

use crate::cups::held_cup;
use crate::{ANSWER, LeagueFolder};

#[test]
fn a_cup_whose_folder_is_deleted_says_so_and_does_not_make_it_again() {
    let (folder, cup) = held_cup();
    fs::remove_dir_all(folder.path("class")).unwrap();
    folder.write("go", "");
    let finished = cup.finish();
    finished.assert_exit(1, &["deleted, moved or replaced"]);
    assert!(!finished.stderr.contains("No result is lost"), "{finished:?}");
    assert!(!folder.path("class").exists());
}

#[test]
fn the_builds_of_a_killed_cup_are_removed_by_the_next_and_those_of_a_running_one_stay() {
    let folder = LeagueFolder::with_league(2, "");
    let (started, go, temporary) = (folder.path("started"), folder.path("go"), folder.path("tmp"));
    let wait =
        format!("open({started:?}, 'w')\nwhile not os.path.exists({go:?}): time.sleep(0.01)");
    folder.write_bot("held.py", &format!("{wait}\n{ANSWER}"));
    folder.enter("held.py idle");
    folder.run("league init other --game soccer --set soccer.half_turns=2 --variant 1v1");
    folder.run("league add other a my_bot.py");
    folder.run("league add other b idle");
    fs::create_dir(&temporary).unwrap();
    let start_cup = |league: &str| {
        let mut cup = folder.command(&BOTLIGA, &format!("league cup {league} --no-sandbox"));
        Running::new(cup.env("TMPDIR", &temporary))
    };
    let folders_left = || fs::read_dir(&temporary).unwrap().count();

    let running = start_cup("class");
    eventually("the bot's start", || started.exists().then_some(()));
    start_cup("other").finish().assert_exit(0, &["wins cup"]);
    assert_eq!(folders_left(), 1);
    drop(running);
    start_cup("other").finish().assert_exit(0, &["wins cup"]);
    assert_eq!(folders_left(), 0);
}

#[test]
fn many_matches_at_once_stay_within_the_limit_on_open_files() {
    let folder = LeagueFolder::new();
    folder.write("still.sh", "while read line; do echo '{}'; done");
    let command = "match soccer still.sh still.sh --games 8 --jobs 8 --turns 20 --no-timeout";
    let script = format!("ulimit -n 256; exec \"$0\" {command}");
    let mut shell = folder.command("sh", "-c");
    Running::new(shell.arg(script).arg(&*BOTLIGA)).finish().assert_exit(0, &["8 matches"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_sandbox_that_is_killed_from_outside_again_and_again_stops_the_cup_and_is_nobodys_loss() {
    use nix::sys::signal::{Signal, kill};

    if crate::SANDBOX.is_none() {
        return crate::skip("this system has no sandbox");
    }
    let folder = LeagueFolder::with_league(2, "");
    folder.write("waiter.sh", "read line; sleep 9");
    folder.enter("waiter.sh idle");
    let mut cup = folder.start_cup("--jobs 1");
    let threads = format!("/proc/{}/task", cup.child.id());
    eventually("the cup's end", || {
        let threads = fs::read_dir(&threads).into_iter().flatten().flatten();
        let children = threads.flat_map(|it| fs::read_to_string(it.path().join("children")));
        for child in children.collect::<String>().split_whitespace() {
            let command = fs::read_to_string(format!("/proc/{child}/cmdline")).unwrap_or_default();
            if command.contains("waiter.sh") {
                let _ = kill(nix::unistd::Pid::from_raw(child.parse().unwrap()), Signal::SIGKILL);
            }
        }
        cup.child.try_wait().unwrap()
    });
    cup.finish().assert_exit(1, &["waiter.sh was killed twice", "No result is lost"]);
    assert!(folder.league().cup_entries(1).unwrap().iter().all(|entry| entry.barred.is_none()));
}

/// macOS has such a `java` until a real one is installed.
#[test]
fn an_entry_whose_tool_is_only_a_placeholder_is_not_let_in() {
    let folder = LeagueFolder::with_league(2, "");
    folder.run("new soccer java ada");
    for tool in ["java", "javac", "jar"] {
        folder.write(tool, "#!/bin/sh\necho 'Unable to locate a Java Runtime.' >&2; exit 1\n");
        let runnable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
        fs::set_permissions(folder.path(tool), runnable).unwrap();
    }
    let mut add = folder.command(&BOTLIGA, "league add class ada ada --no-trial");
    let finished = Running::new(add.env("PATH", folder.root())).finish();
    assert!(finished.code != Some(0) && finished.stderr.contains("needs `javac`"), "{finished:?}");
}
