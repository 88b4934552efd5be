//! What the owner of a server sees of it, and how it meets trouble.

use std::io::{Read, Write};
use std::net::{TcpStream, UdpSocket};

use botliga_test_support::{Folder, eventually};
use serde_json::Value;

pub fn get(address: &str, path: &str) -> String {
    String::from_utf8(get_with(address, path, "")).unwrap()
}

/// Each line of `headers` ends with CRLF.
pub fn get_with(address: &str, path: &str, headers: &str) -> Vec<u8> {
    let (mut stream, mut answer) = (TcpStream::connect(address).unwrap(), Vec::new());
    stream.set_read_timeout(Some(std::time::Duration::from_secs(60))).unwrap();
    write!(stream, "GET {path} HTTP/1.0\r\n{headers}\r\n").unwrap();
    stream.read_to_end(&mut answer).unwrap();
    answer
}

pub fn await_metric(address: &str, line: &str) {
    eventually(line, || get(address, "/metrics").lines().any(|it| it == line).then_some(()));
}

#[test]
fn health_and_metrics_need_no_password_and_count_a_match() {
    let folder = Folder::new();
    let (_server, address) = folder.serve(
        "--pace fast --variant 1v1 --set lobby_wait=0 --set soccer.half_turns=10 \
         --set turn_timeout_ms=60000 --set password=sesame",
    );
    let health = get(&address, "/healthz");
    assert!(health.contains("200 OK") && health.ends_with("ok\n"), "{health}");

    let _bot = folder.start(&format!("bot greedy --server {address} --password sesame"));
    await_metric(&address, "botliga_sessions 1");
    UdpSocket::bind("127.0.0.1:0").unwrap().send_to(b"{oops", &address).unwrap();
    await_metric(&address, "botliga_datagrams_dropped_total{reason=\"malformed\"} 1");
    eventually("a match", || {
        let metrics = get(&address, "/metrics");
        assert!(metrics.contains("# TYPE botliga_tick_lateness_seconds histogram"), "{metrics}");
        (!metrics.contains("botliga_matches_total 0")).then_some(())
    });
}

#[test]
fn json_logs_have_a_line_for_each_event_and_garbage_adds_none() {
    let folder = Folder::new();
    folder.write("properties", "log_format = json\nprot = 1\n");
    let (mut server, address) = folder.serve("");
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    let deep = format!("{{\"a\":{}", "[".repeat(8000));
    for garbage in [deep.as_bytes(), b"(x", b"\x01\xff", b"{\"type\":\"join\"}", b""] {
        socket.send_to(garbage, &address).unwrap();
    }
    await_metric(&address, "botliga_datagrams_received_total 5");
    let _bot = folder.start(&format!("bot greedy --server {address} --name a\"b"));
    server.await_stderr("joined");
    server.type_line("quit");

    let stderr = server.finish().stderr;
    let lines: Vec<Value> = stderr.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    assert_eq!([&lines[0]["level"], &lines[1]["level"]], ["WARN", "INFO"], "{stderr}");
    assert!(lines[0]["message"].as_str().unwrap().contains("`prot` is an unknown key"));
    assert_eq!(lines[1]["message"], "soccer: a\"b joined in seats 0, 1, 2, 3");
}

#[cfg(unix)]
#[test]
fn a_disk_that_takes_no_more_stops_the_recording_and_not_the_match() {
    use botliga_test_support::{Running, SERVER};

    let folder = Folder::new();
    let flags = "--bind 127.0.0.1 --port 0 --record --pace fast --matches 1 --set lobby_wait=0 \
                 --set turn_timeout_ms=60000";
    let script = format!("ulimit -f 32 && exec \"$0\" {flags}");
    let server = Running::new(folder.command("sh", "-c").args([&script, &*SERVER]));
    let _bot = folder.start(&format!("bot greedy --server {}", server.address()));

    let finished = server.finish();
    assert_eq!(finished.result()["turns"], 1200);
    assert_eq!(finished.stderr.matches("cannot record to").count(), 1, "{finished:?}");
    folder.run("verify saved0").assert_exit(1, &["cut short", "turns agree"]);
}
