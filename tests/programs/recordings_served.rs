//! A server's recordings: on its disk, and over HTTP.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::{Duration, SystemTime};

use botliga_test_support::{Folder, Running, eventually};
use serde_json::Value;
use socket2::{Domain, Socket, Type};

use crate::hosting::{get, get_with};

const SHORT_MATCHES: &str = "--game soccer --variant 1v1 --pace fast --record-dir kept \
    --set lobby_wait=0 --set soccer.half_turns=10 --set turn_timeout_ms=600000";

fn body_of(answer: &str) -> &str {
    answer.split_once("\r\n\r\n").unwrap().1
}

fn listed(address: &str, query: &str) -> Vec<String> {
    let answer = get(address, &format!("/api/recordings{query}"));
    let list: Vec<Value> = serde_json::from_str(body_of(&answer)).unwrap();
    list.iter().map(|entry| entry["name"].as_str().unwrap().to_owned()).collect()
}

/// Writes finished recordings with these numbers, each a second newer than the one before.
fn keep_old_recordings(folder: &Folder, numbers: std::ops::Range<u64>) {
    folder.run("match soccer idle idle --variant 1v1 --set soccer.half_turns=10 --record sample");
    std::fs::create_dir_all(folder.path("kept")).unwrap();
    for number in numbers {
        let path = folder.path(&format!("kept/saved{number}"));
        std::fs::copy(folder.path("sample"), &path).unwrap();
        let file = std::fs::File::options().write(true).open(path).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000 + number))
            .unwrap();
    }
}

fn play_one_match(folder: &Folder, server: &Running, address: &str, recording: &str) {
    folder.run(&format!("bot greedy --server {address} --matches 1")).assert_exit(0, &[]);
    server.await_stderr(&format!(
        "recorded {}",
        std::path::Path::new("kept").join(recording).display()
    ));
}

/// A client that starts a match in a new room, and never answers. Returns it and its token.
fn hold_up_a_match(address: &str, room: usize) -> (std::net::UdpSocket, Value) {
    let socket = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_read_timeout(Some(Duration::from_millis(200))).unwrap();
    let mut join = serde_json::json!({
        "type": "join", "v": 1, "role": "player", "game": "soccer", "room": format!("room {room}"),
    });
    let token = eventually("a welcome", || {
        socket.send_to(join.to_string().as_bytes(), address).unwrap();
        let mut buffer = [0; 8192];
        let length = socket.recv(&mut buffer).ok()?;
        let answer: Value = serde_json::from_slice(&buffer[..length]).unwrap();
        join["cookie"] = answer["cookie"].clone();
        answer.get("token").cloned()
    });
    (socket, token)
}

#[test]
fn every_finished_recording_is_listed_however_many_matches_are_on() {
    let folder = Folder::new();
    keep_old_recordings(&folder, 0..50);
    folder.write("kept/saved50", "");
    let (_server, address) = folder.serve(SHORT_MATCHES);
    let _clients: Vec<_> = (0..41).map(|room| hold_up_a_match(&address, room)).collect();
    eventually("41 open recordings", || folder.path("kept/saved91").exists().then_some(()));

    let newest_first: Vec<String> = (0..50).rev().map(|number| format!("saved{number}")).collect();
    assert_eq!(listed(&address, ""), newest_first[..40]);
    assert!(get(&address, "/api/recordings").contains("x-botliga-older: saved10\r\n"));
    assert_eq!(listed(&address, "?before=saved10"), newest_first[40..]);
    assert!(!get(&address, "/api/recordings?before=saved10").contains("x-botliga-older"));
    assert!(get(&address, "/api/recordings/saved91").contains("404"));
}

#[test]
fn a_new_match_is_listed_first_after_old_recordings_were_deleted() {
    let folder = Folder::new();
    keep_old_recordings(&folder, 10..60);
    let (server, address) = folder.serve(SHORT_MATCHES);
    play_one_match(&folder, &server, &address, "saved0");
    assert_eq!(listed(&address, "")[..2], ["saved0", "saved59"]);
}

#[test]
fn a_deleted_folder_is_made_again_for_the_next_match() {
    let folder = Folder::new();
    let (server, address) = folder.serve(SHORT_MATCHES);
    std::fs::remove_dir_all(folder.path("kept")).unwrap();
    play_one_match(&folder, &server, &address, "saved0");
    folder.run("verify kept/saved0").assert_exit(0, &[]);
}

/// Windows does not let the folder of an open file be deleted.
#[cfg(unix)]
#[test]
fn a_recording_that_is_deleted_during_its_match_is_written_again() {
    let folder = Folder::new();
    let (server, address) = folder.serve(SHORT_MATCHES);
    let (socket, token) = hold_up_a_match(&address, 1);
    eventually("a recording", || folder.path("kept/saved0").exists().then_some(()));
    std::fs::remove_dir_all(folder.path("kept")).unwrap();
    let bye = serde_json::json!({"type": "bye", "token": token});
    socket.send_to(bye.to_string().as_bytes(), &address).unwrap();
    server.await_stderr("recorded kept/saved0");
    folder.run("verify kept/saved0").assert_exit(0, &[]);
}

/// A server that may write only this many blocks of 512 bytes to a file.
#[cfg(unix)]
fn serve_with_small_disk(folder: &Folder, blocks: u32, flags: &str) -> (Running, String) {
    let script = format!("ulimit -f {blocks} && exec \"$0\" --bind 127.0.0.1 --port 0 {flags}");
    let server =
        Running::new(folder.command("sh", "-c").args([&script, &*botliga_test_support::SERVER]));
    let address = server.address();
    (server, address)
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_left_with_no_empty_recordings() {
    let folder = Folder::new();
    let (server, address) =
        serve_with_small_disk(&folder, 0, &format!("{SHORT_MATCHES} --matches 2"));
    let _bot = folder.start(&format!("bot greedy --server {address}"));
    assert_eq!(server.finish().stderr.matches("cannot record to").count(), 2);
    assert_eq!(std::fs::read_dir(folder.path("kept")).unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn a_recording_that_a_full_disk_cut_short_is_listed_once_its_match_has_ended() {
    let folder = Folder::new();
    let flags = format!("{SHORT_MATCHES} --set soccer.half_turns=100");
    let (_server, address) = serve_with_small_disk(&folder, 2, &flags);
    let _bot = folder.start(&format!("bot greedy --server {address} --matches 1"));
    crate::hosting::await_metric(&address, "botliga_recordings_failed_total 1");
    eventually("its listing", || (listed(&address, "") == ["saved0"]).then_some(()));
}

/// Asks for `path`, waits for the answer to begin, and reads no more.
fn stall_on(address: &str, path: &str) -> TcpStream {
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    socket.set_recv_buffer_size(1024).unwrap();
    socket.connect(&address.parse::<SocketAddr>().unwrap().into()).unwrap();
    let mut stream = TcpStream::from(socket);
    stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    write!(stream, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
    stream.read_exact(&mut [0; 1024]).unwrap();
    stream
}

#[test]
fn readers_that_stall_hold_up_nobody() {
    let folder = Folder::new();
    keep_old_recordings(&folder, 0..1);
    // Far more than the system's buffers hold.
    let lines = folder.run("export sample --format jsonl").stdout;
    let turn = format!("{{\"turn\":0,\"padding\":\"{}\"}}\n", "x".repeat(100_000));
    let (header, rest) = lines.split_once('\n').unwrap();
    folder.write("kept/saved1", format!("{header}\n{}{rest}", turn.repeat(120)));
    let (_server, address) = folder.serve(SHORT_MATCHES);

    let _stalled: Vec<_> = (0..6).map(|_| stall_on(&address, "/api/recordings/saved1")).collect();
    assert_eq!(listed(&address, ""), ["saved1", "saved0"]);
    assert_eq!(body_of(&get(&address, "/api/recordings/saved0")), lines);
}

#[test]
fn a_replay_is_compressed_for_a_client_that_takes_it() {
    let folder = Folder::new();
    keep_old_recordings(&folder, 0..1);
    let (_server, address) = folder.serve(SHORT_MATCHES);
    let plain = get(&address, "/api/recordings/saved0");
    let compressed = get_with(&address, "/api/recordings/saved0", "Accept-Encoding: gzip, br\r\n");
    assert!(String::from_utf8_lossy(&compressed).contains("content-encoding: gzip"));
    assert!(compressed.len() < plain.len() / 4, "{} of {}", compressed.len(), plain.len());
}

#[test]
fn requests_with_keys_lock_nobody_out() {
    let folder = Folder::new();
    keep_old_recordings(&folder, 0..1);
    let (_server, address) = folder.serve(&format!("{SHORT_MATCHES} --password sesame"));
    let sesame_in_hex = "736573616d65";
    for pupil in 10..40 {
        let key_in_hex = format!("{pupil}")
            .bytes()
            .map(|digit| format!("{digit:x}"))
            .collect::<String>()
            .repeat(16);
        let headers =
            format!("x-botliga-password: {sesame_in_hex}\r\nx-botliga-key: {key_in_hex}\r\n");
        let answer = get_with(&address, "/api/recordings/saved0/notes", &headers);
        assert!(answer.starts_with(b"HTTP/1.0 200"), "{}", String::from_utf8_lossy(&answer));
    }
}
