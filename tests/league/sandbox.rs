//! Each limit, met by a small bot. They are bounded even without a sandbox, and aim only at files
//! and sockets that the test made.

use std::fs;
use std::io::ErrorKind;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::path::Path;
use std::process::Command;

use botliga_test_support::{BOTLIGA, Finished, Running, eventually};

use crate::LeagueFolder;
use crate::{ANSWER, SANDBOX, skip};

const SECRET: &str = "swordfish";
const ORDINARY_USER: &str = "54321";
/// `attempt(what, deed)` logs whether the deed was done.
const ATTEMPT: &str = "def attempt(what, deed):
    try: deed(); print('did', what, file=sys.stderr)
    except (OSError, MemoryError): print('could not', what, file=sys.stderr)";

#[derive(Clone, Copy)]
enum User {
    Ourselves,
    Ordinary,
}

/// Root's sandbox is made differently, so as root each test runs as an ordinary user too.
fn users() -> Vec<User> {
    if SANDBOX.is_none() {
        skip("this system has no sandbox");
        return Vec::new();
    }
    let switch = ["--reuid", ORDINARY_USER, "/usr/bin/python3", "-c", ""];
    let can_switch =
        Command::new("setpriv").args(switch).output().is_ok_and(|it| it.status.success());
    [User::Ourselves].into_iter().chain(can_switch.then_some(User::Ordinary)).collect()
}

impl User {
    /// The folder is this user's home.
    fn start(self, folder: &LeagueFolder, arguments: &str) -> Running {
        let mut command = match self {
            Self::Ourselves => folder.command(&BOTLIGA, arguments),
            Self::Ordinary => {
                let (owner, home) = (format!("{ORDINARY_USER}:{ORDINARY_USER}"), folder.path(""));
                assert!(
                    Command::new("chown")
                        .args(["-R", &owner])
                        .arg(&home)
                        .status()
                        .unwrap()
                        .success()
                );
                // The build may lie where only we can reach it.
                let copy = folder.path("botliga");
                assert!(
                    Command::new("install").arg(&*BOTLIGA).arg(&copy).status().unwrap().success()
                );
                let switch =
                    format!("--reuid {ORDINARY_USER} --regid {ORDINARY_USER} --clear-groups");
                let mut command = folder.command("setpriv", &switch);
                command.arg(copy);
                command.args(arguments.split(' ')).env("HOME", home).env("PATH", "/usr/bin:/bin");
                command
            }
        };
        Running::new(command.env("CLASS_PASSWORD", SECRET))
    }

    fn play_cup(self, folder: &LeagueFolder) -> Finished {
        let finished = self.start(folder, "league cup class --seed 1").finish();
        finished.assert_exit(0, &["wins cup"]);
        finished
    }
}

/// `tmp` is a folder on the sandbox's disk. Without one it would be the test's own folder.
fn write_first_turn(folder: &LeagueFolder, name: &str, deeds: &str) {
    let tmp = Path::new("/tmp").join(folder.root().file_name().unwrap()).join("tmp");
    let prelude = format!("tmp = {tmp:?}\nos.makedirs(tmp, exist_ok=True)\n{ATTEMPT}");
    let deeds = format!("{prelude}\n{deeds}").replace('\n', "\n    ");
    folder.write_bot(name, &format!("if seen['turn'] == 0:\n    {deeds}\n{ANSWER}"));
}

/// Anybody may read and write it, so that only the sandbox protects it.
fn write_secret(folder: &LeagueFolder) -> String {
    let path = folder.path("secret");
    folder.write("secret", SECRET);
    for (path, mode) in [(&*path, 0o666), (folder.root(), 0o777)] {
        fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
    }
    path.display().to_string()
}

#[track_caller]
fn assert_could_not(logs: &[String], deeds: usize) {
    let is_thwarted =
        |log: &String| log.matches("could not").count() == deeds && !log.contains("did ");
    assert!(logs.len() > 1 && logs.iter().all(is_thwarted), "{logs:#?}");
}

#[test]
fn the_doctor_finds_every_limit_in_force() {
    for user in users() {
        let findings = user.start(&LeagueFolder::new(), "doctor --json").finish().result();
        let limits = findings["limits"].as_array().unwrap();
        assert!(limits.len() == 10 && limits.iter().all(|it| it["is_ok"] == true), "{findings}");
    }
}

#[test]
fn the_doctor_sees_through_a_bubblewrap_that_confines_nothing() {
    let skip_flags = r#"while [ "$1" != --nice=0 ]; do shift; done; shift 2; exec "$@""#;
    let script = format!("[ $1 != --help ] || exec echo --disable-userns\n{skip_flags}");
    let finished = doctor_with_bwrap(&script);
    finished.assert_exit(1, &["FAILED network", "FAILED files", "FAILED leftovers", "FAILED disk"]);
}

#[test]
fn every_limit_holds_without_the_options_that_an_old_bubblewrap_lacks() {
    if SANDBOX.is_none() {
        return;
    }
    let script = r#"[ "$1" != --help ] || exit 0
        for word; do case $word in --disable-userns | --size | --clearenv) exit 9; esac; done
        exec /usr/bin/bwrap "$@""#;
    doctor_with_bwrap(script).assert_exit(0, &["ok     disk", "ok     privileges"]);
}

fn doctor_with_bwrap(script: &str) -> botliga_test_support::Finished {
    let folder = LeagueFolder::new();
    folder.write("bwrap", format!("#!/bin/sh\n{script}\n"));
    fs::set_permissions(folder.path("bwrap"), fs::Permissions::from_mode(0o755)).unwrap();
    let mut doctor = folder.command(&BOTLIGA, "doctor");
    doctor.env("HOME", folder.root());
    doctor.env("PATH", format!("{}:/usr/bin:/bin", folder.root().display()));
    Running::new(&mut doctor).finish()
}

#[test]
fn a_bot_sees_no_file_socket_or_variable_of_the_host_and_keeps_nothing() {
    for user in users() {
        let folder = LeagueFolder::with_league(2, "");
        let (secret, database) = (write_secret(&folder), folder.path("class/league.db"));
        let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
        let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
        let (unix_path, dropped) = (folder.path("socket"), folder.path("dropped"));
        let _unix = UnixListener::bind(&unix_path).unwrap();
        let [tcp_port, udp_port] =
            [tcp.local_addr(), udp.local_addr()].map(|it| it.unwrap().port());
        let deeds = format!(
            "import socket
attempt('read a file', lambda: open({secret:?}).read())
attempt('read the league', lambda: open({database:?}, 'rb').read())
os.system('touch {dropped:?}')
attempt('change itself', lambda: open(__file__, 'a'))
attempt('find its last match', lambda: open(tmp + '/memory'))
open(tmp + '/memory', 'w')
attempt('use TCP', lambda: socket.create_connection(('127.0.0.1', {tcp_port}), 1))
attempt('use UDP', lambda: socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp_port})))
attempt('use a socket file', lambda: socket.socket(socket.AF_UNIX).connect({unix_path:?}))
print([open(f'/proc/{{process}}/environ').read() for process in (os.getppid(), 'self')])
print('its files:', os.listdir('.'), os.listdir(tmp))"
        );
        write_first_turn(&folder, "spy.py", &deeds);
        folder.enter("spy.py my_bot.py");
        user.play_cup(&folder);

        let logs = folder.logs_of("spy.py");
        assert_could_not(&logs, 7);
        assert!(!dropped.exists());
        assert!(logs[0].contains("HOME=/tmp") && !logs[0].contains(SECRET), "{}", logs[0]);
        assert!(logs[0].contains("its files: ['spy.py'] ['memory']"), "{}", logs[0]);
        tcp.set_nonblocking(true).and(udp.set_nonblocking(true)).unwrap();
        assert_eq!(tcp.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
        assert_eq!(udp.recv(&mut [0]).unwrap_err().kind(), ErrorKind::WouldBlock);
    }
}

#[test]
fn a_bot_that_asks_for_too_much_is_refused_or_forfeits() {
    let greedy = "import mmap
attempt('fill the disk', lambda: open(tmp + '/big', 'wb').write(bytes(70 << 20)))
attempt('take a gigabyte', lambda: mmap.mmap(-1, 1 << 30, mmap.MAP_PRIVATE))
attempt('hide memory in a mapping', lambda: mmap.mmap(-1, 4096))
attempt('hide memory in a file', lambda: os.memfd_create('x'))
attempt('start 60 processes', lambda: [subprocess.Popen(['sleep', '9']) for _ in range(60)])";
    let spread = "for _ in range(3):\n    if not os.fork():\n        held = b'x' * (60 << 20)\n        \
        time.sleep(9)\n        os._exit(0)\ntime.sleep(9)";
    let litter = "[open(f'{tmp}/{number}', 'w').close() for number in range(11_000)]";
    for user in users() {
        let folder =
            LeagueFolder::with_league(2, "--set league.memory_mb=128 --set league.processes=32");
        for (name, deeds) in [("greedy.py", greedy), ("spread.py", spread), ("litter.py", litter)] {
            write_first_turn(&folder, name, deeds);
            folder.enter(name);
        }
        // The other two are barred, and a match against them leaves no log.
        folder.enter("idle");
        user.play_cup(&folder);
        let mut logs = folder.logs_of("greedy.py");
        logs.retain(|log| !log.is_empty());
        assert_could_not(&logs, 5);
        folder.assert_always("greedy.py", "");
        folder.assert_always("spread.py", "memory");
        folder.assert_always("litter.py", "disk");
    }
}

#[test]
fn a_compiler_sees_no_file_of_the_host() {
    for user in users() {
        let folder = LeagueFolder::with_league(2, "");
        folder.write("nosy.c", format!("#include \"{}\"\n", write_secret(&folder)));
        folder.enter("nosy.c idle");
        let told = user.play_cup(&folder).stderr;
        assert!(told.contains("does not build") && !told.contains(SECRET), "{told}");
        folder.assert_always("nosy.c", "build");
    }
}

#[test]
fn code_that_runs_while_it_is_compiled_is_confined_too() {
    let Some(user) = users().into_iter().next() else { return };
    let folder = LeagueFolder::with_league(2, "");
    let secret = write_secret(&folder);
    folder.run("new soccer rust ada").assert_exit(0, &[]);
    let deeds =
        format!("std::fs::read({secret:?}).is_ok(), std::fs::write({secret:?}, \"\").is_ok()");
    folder.write("ada/build.rs", format!("fn main() {{ panic!(\"it ran: {{}} {{}}\", {deeds}) }}"));
    folder.enter("ada idle");
    user.play_cup(&folder).assert_exit(0, &["it ran: false false"]);
    assert_eq!(fs::read_to_string(secret).unwrap(), SECRET);
}

#[test]
fn the_starter_of_each_installed_language_plays_under_the_usual_limits() {
    let Some(user) = users().into_iter().next() else { return };
    let findings = LeagueFolder::new().run("doctor --json").result();
    for language in findings["languages"].as_array().unwrap() {
        let (name, detail) =
            (language["name"].as_str().unwrap(), language["detail"].as_str().unwrap());
        if detail.contains("is not installed") {
            skip(detail);
            continue;
        }
        let folder = LeagueFolder::with_league(10, "");
        folder.run(&format!("new soccer {name} {name}")).assert_exit(0, &[]);
        folder.enter(&format!("{name} idle"));
        user.play_cup(&folder);
        folder.assert_always(name, "");
    }
}

#[test]
fn no_process_outlives_a_killed_cup() {
    for user in users() {
        let folder = LeagueFolder::with_league(2, "");
        // The folder's name tells this test's process from any other.
        let mark = folder.root().file_name().unwrap().to_string_lossy().into_owned();
        let child =
            format!("[sys.executable, '-c', 'import time; time.sleep(100)', {mark:?}, 'child']");
        write_first_turn(
            &folder,
            "parent.py",
            &format!("subprocess.run({child}, preexec_fn=os.setpgrp)"),
        );
        folder.enter("parent.py idle");
        let has_child = || {
            let is_child = |process: &Path| {
                fs::read(process.join("cmdline"))
                    .is_ok_and(|line| line.ends_with(format!("{mark}\0child\0").as_bytes()))
            };
            fs::read_dir("/proc").unwrap().flatten().any(|process| is_child(&process.path()))
        };
        let cup = user.start(&folder, "league cup class");
        eventually("the bot's child", || has_child().then_some(()));
        drop(cup);
        eventually("the child's end", || (!has_child()).then_some(()));
    }
}
