//! Load that does not play: garbage, and browsers. Each stops by itself.

use std::net::{TcpStream, UdpSocket};
use std::time::{Duration, Instant};

use botliga_protocol::wire::{self, ClientMessage, Dialect, Join, Role};
use serde_json::{Value, json};
use tungstenite::Message;

const FLOOD_SOCKETS: usize = 500;

/// Sends unfinished joins and garbage of each dialect, and returns how many datagrams it sent.
pub fn flood(server: &str, datagrams_a_second: u32, duration: Duration) -> anyhow::Result<u32> {
    let mut kinds = vec![
        b"(d NaN 1e999) (c".to_vec(),
        vec![wire::BINARY_VERSION, 3, 0xff, 0xfd, 0xff, 0xff, 0xff],
        (0..1200_u32).map(|index| (index * 167 + 13) as u8).collect(),
        format!("{{\"a\":{}", "[".repeat(8000)).into_bytes(),
        // The dearest to refuse: it is long, and breaks only at its end.
        format!("{{\"a\":[{}x", "1,".repeat(4000)).into_bytes(),
    ];
    for dialect in [Dialect::Json, Dialect::Binary] {
        let mut join = Vec::new();
        wire::encode(&ClientMessage::Join(Join::new(Role::Player)), dialect, &mut join);
        kinds.push(join);
    }
    let sockets = (0..FLOOD_SOCKETS).map(|_| UdpSocket::bind("127.0.0.1:0"));
    let sockets = sockets.collect::<Result<Vec<_>, _>>()?;
    let server: std::net::SocketAddr = server.parse()?;

    let started_at = Instant::now();
    let count = datagrams_a_second * duration.as_secs() as u32;
    for number in 0..count {
        let due_at = started_at + Duration::from_secs(1) * number / datagrams_a_second;
        std::thread::sleep(due_at - Instant::now());
        let index = number as usize;
        sockets[index % sockets.len()].send_to(&kinds[index % kinds.len()], server)?;
    }
    Ok(count)
}

/// Watches `room` over a WebSocket, and returns how many frames came during `counted`.
pub fn browse(server: &str, room: &str, counted: std::ops::Range<Instant>) -> anyhow::Result<u64> {
    let stream = TcpStream::connect(server)?;
    stream.set_read_timeout(Some(Duration::from_secs(5)))?;
    let (mut socket, _) = tungstenite::client(format!("ws://{server}/ws"), stream)?;
    let mut join = json!({"type": "join", "v": 1, "role": "viewer", "room": room});
    socket.send(Message::text(join.to_string()))?;
    let mut frames = 0;
    while Instant::now() < counted.end {
        let text = socket.read()?.into_text()?;
        if text.starts_with(r#"{"type":"challenge""#) {
            join["cookie"] = serde_json::from_str::<Value>(&text)?["cookie"].take();
            socket.send(Message::text(join.to_string()))?;
        }
        let is_frame = text.starts_with(r#"{"type":"frame""#);
        frames += u64::from(is_frame && counted.contains(&Instant::now()));
    }
    Ok(frames)
}
