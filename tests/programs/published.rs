//! A server that others reach through a proxy, and one that offers downloads.

use std::io::{Read, Write};
use std::net::TcpStream;

use botliga_test_support::Folder;

use crate::hosting::{get, get_with};

/// Asks for something that needs the password, as a proxy would for `client`.
fn is_let_in(address: &str, client: &str, password: &str) -> bool {
    let hex: String = password.bytes().map(|byte| format!("{byte:02x}")).collect();
    let headers = format!("X-Forwarded-For: {client}\r\nX-Botliga-Password: {hex}\r\n");
    get_with(address, "/api/recordings", &headers).starts_with(b"HTTP/1.0 200")
}

/// Returns the status, and the connection.
fn open_websocket(address: &str, headers: &str) -> (String, TcpStream) {
    let (mut stream, mut start) = (TcpStream::connect(address).unwrap(), [0; 12]);
    let upgrade = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
                   Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";
    write!(stream, "GET /ws HTTP/1.1\r\nHost: {address}\r\n{upgrade}\r\n{headers}\r\n").unwrap();
    stream.read_exact(&mut start).unwrap();
    (String::from_utf8_lossy(&start[9..]).into(), stream)
}

#[test]
fn public_url_is_in_every_printed_link_and_its_page_may_connect() {
    let folder = Folder::new();
    folder.run("league init class --game soccer");
    let (mut server, address) =
        folder.serve("--public-url https://Example.org/arena/ --league class --no-sandbox");
    assert!(get(&address, "/api/site").contains(r#""public_url":"https://example.org/arena""#));
    assert_eq!(open_websocket(&address, "Origin: https://example.org\r\n").0, "101");
    assert_eq!(open_websocket(&address, "Origin: https://example.com\r\n").0, "403");
    server.type_line("quit");
    let finished = server.finish();
    finished.assert_exit(
        0,
        &[
            "play:    https://example.org/arena/\n",
            "botliga watch --server https://example.org/arena\n",
            "https://example.org/arena/#league&admin=",
            "`udp = false` closes it",
        ],
    );
    assert_eq!(finished.stdout.matches("127.0.0.1").count(), 1, "{finished:?}");
    folder.run_server("--public-url example.org").assert_exit(2, &["must begin with https://"]);
}

#[test]
fn wrong_passwords_count_for_the_real_client_only_if_the_proxy_is_trusted() {
    for (trusted, is_told_apart) in [("127.0.0.1", true), ("none", false)] {
        let folder = Folder::new();
        let (_server, address) =
            folder.serve(&format!("--record --password sesame --set trusted_proxies={trusted}"));
        // A count lasts ten seconds, so on a slow computer it may take a second round.
        botliga_test_support::eventually("a lock-out", || {
            for guess in 0..300 {
                let forged = format!("192.0.2.{}, 198.51.100.1", guess % 200);
                assert!(!is_let_in(&address, &forged, &format!("guess {guess}")));
            }
            let other_is_let_in = is_let_in(&address, "198.51.100.2", "sesame");
            let is_locked_out = !is_let_in(&address, "198.51.100.1", "sesame");
            (is_locked_out && other_is_let_in == is_told_apart).then_some(())
        });
    }
}

#[test]
fn a_trusted_proxy_carries_more_connections_than_one_host_may_have() {
    let folder = Folder::new();
    let (_server, address) = folder.serve("--set trusted_proxies=loopback --set max_host_seats=1");
    let open =
        |client: u8| open_websocket(&address, &format!("X-Forwarded-For: 192.0.2.{client}\r\n"));
    let held: Vec<_> = (0..40).map(|number| open(1 + number / 32)).collect();
    assert!(held.iter().all(|(status, _)| status == "101"));
    assert_eq!([open(1).0, open(2).0], ["503", "101"]);
}

#[test]
fn only_the_files_of_a_release_are_offered_for_download() {
    let folder = Folder::new();
    folder.run_server("--downloads .").assert_exit(2, &["no file of a release"]);
    let archive = "botliga-0.1.0-x86_64-pc-windows-msvc.zip";
    for name in [archive, "SHA256SUMS", "botliga-class.zip"] {
        folder.write(name, "content");
    }
    let (_server, address) = folder.serve("--downloads .");
    let listed = format!(r#"[{{"name":"SHA256SUMS","bytes":7}},{{"name":"{archive}","bytes":7}}]"#);
    assert!(get(&address, "/api/site").contains(&listed));
    assert!(get(&address, &format!("/downloads/{archive}")).ends_with("\r\n\r\ncontent"));
    for name in ["botliga-class.zip", "my_bot.py", "botliga-0%2F..%2Fbotliga-class.zip"] {
        assert!(get(&address, &format!("/downloads/{name}")).starts_with("HTTP/1.0 404"), "{name}");
    }
}
