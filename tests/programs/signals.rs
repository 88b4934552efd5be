use std::fs::File;

use botliga_bots::CONNECT_SCRIPT;
use botliga_test_support::{Folder, PYTHON, Running, eventually};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

fn send(signal: Signal, program: &Running) {
    kill(Pid::from_raw(program.child.id() as i32), signal).unwrap();
}

#[test]
fn ctrl_c_and_sigterm_finish_the_recording_and_tell_the_clients() {
    for signal in [Signal::SIGINT, Signal::SIGTERM] {
        let folder = Folder::new();
        let (server, address) = folder.serve("-lo --set lobby_wait=0");
        let bot = folder.start(&format!("bot greedy --server {address}"));
        folder.await_turns("saved0", 1);
        send(signal, &server);
        assert_eq!(server.finish().result()["reason"], "stopped");
        bot.await_stdout("stopped");
        bot.await_stderr("shutting down");
        folder.run("verify saved0").assert_exit(0, &["ok"]);
    }
}

#[test]
fn a_killed_server_leaves_a_recording_that_plays_up_to_its_last_flush() {
    let folder = Folder::new();
    let (server, address) = folder.serve("-lo --set lobby_wait=0");
    let _bot = folder.start(&format!("bot greedy --server {address}"));
    folder.await_turns("saved0", 5);
    drop(server);
    folder.run("verify saved0").assert_exit(1, &["cut short", "turns agree"]);
}

/// The bot and its child share a lock, which is free again only when both are gone.
const BOT_WITH_A_CHILD: &str = "if seen['turn'] == 0:
    import fcntl
    lock = open('lock', 'w')
    fcntl.flock(lock, fcntl.LOCK_EX)
    subprocess.Popen(['sleep', '300'], pass_fds=[lock.fileno()])
    print('has a child', file=sys.stderr)
if seen['turn'] == 5: time.sleep(300)
print('{}', flush=True)";

#[test]
fn no_process_is_left_however_the_match_ends() {
    for signal in [None, Some(Signal::SIGINT), Some(Signal::SIGKILL)] {
        let folder = Folder::new();
        folder.write_bot("bot.py", BOT_WITH_A_CHILD);
        let turns = if signal.is_some() { 10 } else { 3 };
        let runner = folder
            .start(&format!("match soccer bot.py idle --variant 1v1 --no-timeout --turns {turns}"));
        assert_no_process_is_left(&folder, runner, signal);
    }
}

#[test]
fn connect_py_leaves_no_process_however_the_match_ends() {
    for signal in [None, Some(Signal::SIGINT), Some(Signal::SIGKILL)] {
        let folder = Folder::new();
        folder.write_bot("bot.py", BOT_WITH_A_CHILD);
        folder.write("connect.py", CONNECT_SCRIPT);
        let half_turns = if signal.is_some() { 600 } else { 20 };
        let (_server, address) = folder.serve(&format!(
            "--game soccer --variant 1v1 --set lobby_wait=0 --set soccer.half_turns={half_turns}"
        ));
        let arguments = format!("connect.py --server {address} --matches 1 {PYTHON} bot.py");
        let runner = Running::new(&mut folder.command(PYTHON, &arguments));
        assert_no_process_is_left(&folder, runner, signal);
    }
}

fn assert_no_process_is_left(folder: &Folder, runner: Running, signal: Option<Signal>) {
    runner.await_stderr("has a child");
    let lock = File::open(folder.path("lock")).unwrap();
    if let Some(signal) = signal {
        assert!(lock.try_lock().is_err());
        send(signal, &runner);
    }
    runner.finish();
    eventually("the bot and its child to end", || lock.try_lock().ok());
}
