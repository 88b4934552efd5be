//! A server that speaks TLS, and the clients that take an `https://` address.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream, UdpSocket};
use std::sync::{Arc, Mutex};

use botliga_bots::CONNECT_SCRIPT;
use botliga_client::{Options, Seats};
use botliga_games::{GameKind, HouseBot};
use botliga_test_support::certificates::{Authority, TLS_FLAGS};
use botliga_test_support::{Finished, Folder, PYTHON, Running, eventually};

use crate::hosting::get;

const SHORT: &str = "--seed 7 --set soccer.half_turns=100";
const FAST: &str = "--game soccer --pace fast --set lobby_wait=0 --set turn_timeout_ms=60000";

fn certified_folder() -> Folder {
    let folder = Folder::new();
    Authority::for_loopback(folder.root());
    folder
}

fn rooms(folder: &Folder, address: &str, ca_cert: &str) -> Finished {
    folder.run(&format!("rooms --server https://{address} --ca-cert {ca_cert}"))
}

fn connect_py(folder: &Folder, flags: &str) -> Finished {
    folder.write("connect.py", CONNECT_SCRIPT);
    let arguments = format!("connect.py {flags} --matches 1 {PYTHON} my_bot.py");
    Running::new(&mut folder.command(PYTHON, &arguments)).finish()
}

/// Passes connections on to a server, and keeps every byte that goes either way.
struct Capture {
    address: String,
    bytes: Arc<Mutex<Vec<u8>>>,
    connections: Arc<Mutex<Vec<TcpStream>>>,
}

impl Capture {
    fn in_front_of(server: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let capture = Self { address, bytes: Arc::default(), connections: Arc::default() };
        let (server, bytes) = (server.to_owned(), capture.bytes.clone());
        let connections = capture.connections.clone();
        std::thread::spawn(move || {
            for near in listener.incoming().flatten() {
                let Ok(far) = TcpStream::connect(&server) else { return };
                for (from, to) in [(&near, &far), (&far, &near)] {
                    let (from, to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
                    let bytes = bytes.clone();
                    std::thread::spawn(move || copy(from, to, &bytes));
                }
                connections.lock().unwrap().push(near);
            }
        });
        capture
    }

    fn holds(&self, text: &str) -> bool {
        String::from_utf8_lossy(&self.bytes.lock().unwrap()).contains(text)
    }

    fn cut_connections(&self) {
        for connection in self.connections.lock().unwrap().drain(..) {
            let _ = connection.shutdown(Shutdown::Both);
        }
    }
}

fn copy(mut from: TcpStream, mut to: TcpStream, kept: &Mutex<Vec<u8>>) {
    let mut buffer = [0; 16_384];
    let _ = to.set_nodelay(true);
    while let Ok(length @ 1..) = from.read(&mut buffer) {
        kept.lock().unwrap().extend(&buffer[..length]);
        let _ = to.write_all(&buffer[..length]);
    }
    let _ = to.shutdown(Shutdown::Write);
}

#[test]
fn a_whole_match_over_tls_has_the_hash_of_one_over_udp() {
    let folder = certified_folder();
    let play = |scheme: &str, flags: &str| {
        let (server, address) = folder.serve(&format!("{TLS_FLAGS} {FAST} --seed 7 --matches 1"));
        let bot = folder.run(&format!("bot greedy --json --server {scheme}{address} {flags}"));
        assert_eq!(bot.result(), server.finish().result());
        bot
    };
    let (over_udp, over_tls) = (play("", ""), play("https://", "--ca-cert ca.pem"));
    assert_eq!(over_tls.result(), over_udp.result());
    assert_eq!(over_tls.result()["turns"], 1200);
    over_tls.assert_exit(0, &["privately: https://127.0.0.1:"]);
}

#[test]
fn the_rust_library_and_connect_py_play_over_tls_with_udp_closed() {
    let folder = certified_folder();
    let local = |bot| folder.run(&format!("match soccer {bot} greedy {SHORT} --no-timeout --json"));
    let serve = || folder.serve(&format!("{TLS_FLAGS} {FAST} {SHORT} --set udp=false"));

    let (_server, address) = serve();
    UdpSocket::bind(&address).expect("the UDP port is free");
    let greedy = HouseBot::named(GameKind::Soccer, "greedy").unwrap();
    let options = Options::player().seats(Seats::All).ca_cert(folder.path("ca.pem"));
    let result = botliga_client::play(&format!("https://{address}"), options, |it| greedy.act(it));
    assert_eq!(serde_json::json!(result.unwrap())["hash"], local("greedy").result()["hash"]);

    let (_server, address) = serve();
    let played = connect_py(&folder, &format!("--server https://{address}/ --ca-cert ca.pem"));
    assert_eq!(played.result()["hash"], local("my_bot.py").result()["hash"]);
}

#[test]
fn a_capture_holds_no_token_password_or_source_and_without_tls_it_does() {
    for (scheme, server_flags, client_flags) in
        [("https", TLS_FLAGS, "--ca-cert ca.pem"), ("http", "", "")]
    {
        let folder = certified_folder();
        folder.run("league init class --game soccer --variant 1v1 --set soccer.half_turns=5");
        let invited = folder.run("league invite class ada").stdout;
        let token = invited.split_whitespace().max_by_key(|word| word.len()).unwrap();
        folder.write_bot("secret_plan.py", "print('{}', flush=True)");
        let (_server, address) = folder.serve(&format!(
            "{server_flags} {FAST} {SHORT} --password open-sesame --league class --no-sandbox"
        ));
        let capture = Capture::in_front_of(&address);
        let place = format!("--server {scheme}://{} {client_flags}", capture.address);

        let submit = format!("submit secret_plan.py {place} --token {token}");
        folder.run(&submit).assert_exit(0, &[&format!("version 1: {scheme}://")]);
        let bot = folder.run(&format!("bot idle {place} --password open-sesame --matches 1"));
        let key = &bot.stderr.split_once("key=").expect(&bot.stderr).1[..16];

        // A WebSocket's client scrambles what it sends, so the password is looked for only in TLS.
        let secrets = [token, key, "secret_plan.py"];
        assert_eq!(secrets.map(|secret| capture.holds(secret)), [scheme == "http"; 3]);
        assert!(scheme == "http" || !(capture.holds("open-sesame") || capture.holds("websocket")));
    }
}

#[test]
fn a_wrong_expired_or_unknown_certificate_is_refused_by_name() {
    let folder = Folder::new();
    let authority = Authority::for_loopback(folder.root());
    let refused_as = |words: &str| {
        let (_server, address) = folder.serve(TLS_FLAGS);
        let place = format!("--server https://{address} --ca-cert ca.pem");
        for command in ["rooms", "watch", "bot idle", "submit my_bot.py --token abc"] {
            folder.run(&format!("{command} {place}")).assert_exit(1, &[words]);
        }
        (_server, place)
    };
    authority.issue_into(folder.root(), "127.0.0.1", 2001);
    refused_as("certificate has expired");
    authority.issue_into(folder.root(), "other.example", 3000);
    refused_as("for another name than 127.0.0.1");
    folder.write("cert.pem", authority.pem());
    folder.write("key.pem", authority.key_pem());
    refused_as("CA:FALSE");
    Authority::named("a stranger").issue_into(folder.root(), "127.0.0.1", 3000);
    let (_server, place) = refused_as("unknown authority");
    connect_py(&folder, &place).assert_exit(1, &["certificate is refused"]);
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_ca_cert_the_systems_roots_decide() {
    let folder = certified_folder();
    let (_server, address) = folder.serve(TLS_FLAGS);
    let call = format!("rooms --server https://{address}");
    folder.run(&call).assert_exit(1, &["unknown authority", "--ca-cert"]);
    let mut command = folder.command(&botliga_test_support::BOTLIGA, &call);
    Running::new(command.env("SSL_CERT_FILE", "ca.pem")).finish().assert_exit(0, &["soccer"]);
}

#[test]
fn nothing_falls_back_to_the_clear() {
    let folder = certified_folder();
    let (_plain_server, plain) = folder.serve("");
    rooms(&folder, &plain, "ca.pem").assert_exit(1, &["does not speak TLS"]);
    let forgetful = format!("bot idle --server {plain} --ca-cert ca.pem");
    folder.run(&forgetful).assert_exit(1, &["must begin with https://"]);
    assert!(get(&plain, "/metrics").contains("botliga_datagrams_received_total 0\n"));

    let (_server, address) = folder.serve(TLS_FLAGS);
    let capture = Capture::in_front_of(&address);
    let submit = format!("submit my_bot.py --server {} --token topsecret", capture.address);
    folder.run(&submit).assert_exit(1, &[&format!("moved to https://{}/", capture.address)]);
    assert!(!capture.holds("topsecret"));
    assert!(get(&address, "/metrics").ends_with("begins with https://\n"));
}

#[test]
fn a_renewed_certificate_is_taken_and_a_half_written_one_is_not() {
    let folder = certified_folder();
    let (server, address) = folder.serve(TLS_FLAGS);
    let next = Authority::named("the next authority");
    folder.write("next.pem", next.pem());

    folder.write("key.pem", next.key_pem());
    server.await_stderr("the old certificate stays in use");
    rooms(&folder, &address, "ca.pem").assert_exit(0, &["soccer"]);

    next.issue_into(folder.root(), "127.0.0.1", 3000);
    server.await_stderr("a new certificate is in use");
    rooms(&folder, &address, "next.pem").assert_exit(0, &["soccer"]);
    rooms(&folder, &address, "ca.pem").assert_exit(1, &["unknown authority"]);
}

#[test]
fn stalled_handshakes_hold_up_nobody_and_are_cut_off() {
    let folder = certified_folder();
    let (_server, address) = folder.serve(TLS_FLAGS);
    let stall = |start: &[u8]| {
        let mut stream = TcpStream::connect(&address).unwrap();
        stream.write_all(start).unwrap();
        stream.set_nonblocking(true).unwrap();
        stream
    };
    // Served one after another, these would take longer than any client waits.
    let starts: [&[u8]; 3] = [b"", b"\x16", b"\x16\x03\x01\x02\x00\x01"];
    let stalled: Vec<TcpStream> = starts.iter().cycle().take(90).map(|it| stall(it)).collect();
    rooms(&folder, &address, "ca.pem").assert_exit(0, &["soccer"]);
    for mut stream in stalled {
        let is_open = |read: std::io::Result<usize>| {
            read.is_err_and(|error| error.kind() == std::io::ErrorKind::WouldBlock)
        };
        eventually("the end of a handshake", || (!is_open(stream.read(&mut [0]))).then_some(()));
    }
}

#[test]
fn a_bot_keeps_its_seats_when_its_connection_is_cut_and_frees_them_when_it_leaves() {
    let folder = certified_folder();
    let (server, address) = folder.serve(&format!("{TLS_FLAGS} {FAST} {SHORT}"));
    let capture = Capture::in_front_of(&address);
    let pause = "while seen['turn'] == 20 and not os.path.exists('go'):\n    \
                 print('paused', file=sys.stderr); time.sleep(0.2)";
    folder.write_bot("slow.py", &format!("{pause}\nprint('{{}}', flush=True)"));
    let place = format!("--server https://{} --ca-cert ca.pem", capture.address);
    let bot = folder.start(&format!("bot slow.py {place} --matches 1 --json --no-timeout"));
    bot.await_stderr("paused");
    capture.cut_connections();
    folder.write("go", "");
    let local = folder.run(&format!("match soccer slow.py greedy {SHORT} --json --no-timeout"));
    assert_eq!(bot.finish().result()["hash"], local.result()["hash"]);
    server.await_stderr("slow left (bye)");
}

#[test]
fn a_certificate_that_cannot_be_used_is_named_with_its_setting() {
    let folder = certified_folder();
    folder.write("other.pem", Authority::named("other").key_pem());
    for (flags, words) in [
        ("--tls-cert cert.pem", "needs `tls_key`"),
        ("--tls-cert key.pem --tls-key cert.pem", "key.pem as `tls_cert`"),
        ("--tls-cert cert.pem --tls-key gone.pem", "gone.pem as `tls_key`"),
        ("--tls-cert cert.pem --tls-key other.pem", "not the key of the first certificate"),
    ] {
        folder.run_server(&format!("--bind 127.0.0.1 --port 0 {flags}")).assert_exit(2, &[words]);
    }
    rooms(&folder, "127.0.0.1:1", "key.pem").assert_exit(1, &["key.pem", "BEGIN CERTIFICATE"]);
}
