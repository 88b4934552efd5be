//! `connect.py`, against a real server.

use botliga_bots::CONNECT_SCRIPT;

use crate::assert_faultless;
use botliga_test_support::{Finished, Folder, PYTHON, Running};

const SHORT_MATCH: &str = "--seed 5 --set soccer.half_turns=30";

fn connect(folder: &Folder, server_flags: &str, arguments: &str) -> Finished {
    folder.write("connect.py", CONNECT_SCRIPT);
    let (_server, address) = folder.serve(&format!(
        "--game soccer --pace fast --set lobby_wait=0 --set turn_timeout_ms=30000 \
         {SHORT_MATCH} {server_flags}"
    ));
    let arguments = format!("connect.py --server {address} {arguments}");
    Running::new(&mut folder.command(PYTHON, &arguments)).finish()
}

#[test]
fn it_plays_the_matches_that_botliga_plays_with_no_network() {
    let folder = Folder::new();
    folder.run("new soccer python ada").assert_exit(0, &[]);
    let arguments = format!("--name ada --team 0 --matches 2 {PYTHON} ada/botliga_main.py");
    let served = connect(&folder, "", &arguments);
    served.assert_exit(0, &["joined room soccer"]);

    let local = format!("match soccer ada greedy {SHORT_MATCH} --games 2 --no-timeout --json");
    let (served, local) = (served.json_lines(), folder.run(&local).json_lines());
    assert_eq!(served.len(), 2);
    for (served, local) in served.iter().zip(&local) {
        assert_faultless(served);
        assert_eq!(served["seats"][3]["name"], "ada");
        assert_eq!(served["hash"], local["hash"]);
    }
}

#[test]
fn a_crash_and_a_refusal_are_explained() {
    let folder = Folder::new();
    folder.write_bot("crash.py", "print('hello')\nsys.exit(3)");
    let arguments = format!("--seats 1 --matches 1 {PYTHON} crash.py");
    connect(&folder, "", &arguments).assert_exit(0, &["hello", "has ended", "full_time"]);
    connect(&folder, "--set password=sesame", &arguments).assert_exit(1, &["password"]);
}

#[test]
fn a_missing_build_is_explained() {
    let folder = Folder::new();
    folder.write("connect.py", CONNECT_SCRIPT);
    folder.write_bot("ada.py", "print('{}', flush=True)");
    let (_server, address) = folder.serve(
        "--game rumble --pace fast --set lobby_wait=0 --set turn_timeout_ms=30000 \
         --set rumble.match_turns=20",
    );
    let arguments = format!("connect.py --server {address} --matches 1 {PYTHON} ada.py");
    Running::new(&mut folder.command(PYTHON, &arguments)).finish().assert_exit(0, &["stock box"]);
}

#[test]
fn logs_and_drawings_reach_the_server() {
    let folder = Folder::new();
    folder.write_bot(
        "artist.py",
        "print('a thought')\nprint('a doubt', file=sys.stderr, flush=True)\n\
         print('{\"debug\": [{\"at\": [1, 2], \"text\": \"a plan\"}]}', flush=True)",
    );
    folder.write("connect.py", CONNECT_SCRIPT);
    let (server, address) = folder.serve(&format!(
        "--game soccer --pace fast --set lobby_wait=0 {SHORT_MATCH} --record --matches 1"
    ));
    let arguments = format!("connect.py --server {address} --seats 1 {PYTHON} artist.py");
    let finished = Running::new(&mut folder.command(PYTHON, &arguments)).finish();
    finished.assert_exit(0, &["a thought", "a doubt", "privately"]);
    server.finish();
    let notes = std::fs::read_to_string(folder.path("saved0.notes")).unwrap();
    assert!(["a thought", "a doubt", "a plan"].iter().all(|text| notes.contains(text)), "{notes}");
}

/// The server's farewell is already waiting when the first datagram finds the port closed.
const DEPARTED_SERVER: &str = r#"
import connect, socket
server = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
server.bind(("127.0.0.1", 0))
link = connect.Link("127.0.0.1:%d" % server.getsockname()[1])
server.sendto(b'{"type":"error","code":"kicked","message":"goodbye"}', link.socket.getsockname())
server.close()
connect.Client(link, {}, []).play(None)
"#;

#[test]
fn the_last_words_of_a_server_that_has_gone_are_read() {
    let folder = Folder::new();
    folder.write("connect.py", CONNECT_SCRIPT);
    folder.write("departed.py", DEPARTED_SERVER);
    Running::new(&mut folder.command(PYTHON, "departed.py")).finish().assert_exit(1, &["goodbye"]);
}
