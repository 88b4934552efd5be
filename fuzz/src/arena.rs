//! A server in the middle of a match, which is sent the fuzzer's datagrams.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use botliga_protocol::wire::{self, ClientMessage, Dialect, Join, Role, ServerMessage};
use botliga_server::{Arena, Peer, ServerConfig};
use serde_json::json;

const MAX_DATAGRAMS: usize = 12;
const GAP: Duration = Duration::from_millis(60);

static CONFIG: LazyLock<ServerConfig> = LazyLock::new(|| {
    let settings = json!({"lobby_wait": 0, "admin_password": "admin", "record": true, "start": 0});
    ServerConfig::new(serde_json::from_value(settings).unwrap()).unwrap()
});

struct Session {
    arena: Arena,
    now: Instant,
    dialect: Dialect,
}

impl Session {
    fn new(dialect: Dialect) -> Self {
        let now = Instant::now();
        Self { arena: Arena::new(CONFIG.clone(), [1; 32], now).unwrap(), now, dialect }
    }

    /// Returns the first datagram that comes back.
    fn exchange(&mut self, datagram: &[u8]) -> Option<Vec<u8>> {
        self.arena.handle_datagram(self.now, Peer::Udp(([127, 0, 0, 1], 1).into()), datagram);
        self.now += GAP;
        while let Some(search) = self.arena.poll_search() {
            self.arena.handle_search(self.now, search.run());
        }
        self.arena.handle_timeout(self.now);
        while self.arena.poll_report().is_some() {}
        let answers: Vec<_> = std::iter::from_fn(|| self.arena.poll_transmit()).collect();
        answers.first().map(|answer| answer.payload.to_vec())
    }

    fn join(&mut self, join: &Join) -> ServerMessage {
        let mut datagram = Vec::new();
        wire::encode(&ClientMessage::Join(join.clone()), self.dialect, &mut datagram);
        datagram.extend([b' '; 64]);
        wire::decode_server(&self.exchange(&datagram).unwrap(), None).unwrap()
    }
}

/// The first byte picks the game, and whether a person plays it. Each line after it is a datagram.
/// No fuzzer could guess a secret, so `@` stands for the token and `$` for the cookie.
pub fn send_as_a_player(input: &[u8], dialect: Dialect) {
    let Some((&choice, lines)) = input.split_first() else {
        return;
    };
    let game = crate::SETUPS[usize::from(choice) % crate::SETUPS.len()].game;
    let mut session = Session::new(dialect);
    let mut join = Join::new(Role::Player);
    (join.game, join.person) = (Some(game.name().into()), Some(choice & 4 != 0));
    let ServerMessage::Challenge { cookie } = session.join(&join) else { panic!("no challenge") };
    join.cookie = Some(cookie.clone());
    let ServerMessage::Welcome(welcome) = session.join(&join) else { panic!("no welcome") };
    let token = match dialect {
        Dialect::Json => json!(welcome.token).to_string().into_bytes(),
        _ => welcome.token.0.to_vec(),
    };

    for line in lines.split(|byte| *byte == b'\n').take(MAX_DATAGRAMS) {
        let spelled_out = line.iter().flat_map(|byte| match byte {
            b'@' => &token,
            b'$' => cookie.as_bytes(),
            other => std::slice::from_ref(other),
        });
        let datagram: Vec<u8> = spelled_out.copied().collect();
        let _ = wire::decode_server(&datagram, Some(game));
        session.exchange(&datagram);
    }
}

/// Each line is a datagram.
pub fn send_as_a_stranger(lines: &[u8]) {
    let mut session = Session::new(Dialect::Json);
    for line in lines.split(|byte| *byte == b'\n').take(MAX_DATAGRAMS) {
        session.exchange(line);
    }
}
