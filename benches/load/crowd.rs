//! The load: a socket for each client. Our own client logic joins, and then a cheaper one answers,
//! since one core must keep up with 80,000 turns a second.

use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use botliga_client::{Connection, Event, Options};
use botliga_games::settings::Settings;
use botliga_games::{Action, Answer, GameKind, HouseBot, Match, Setup, codec};
use botliga_protocol::wire::{
    self, Act, ClientMessage, Dialect, MAX_BINARY_BYTES, Notice, Reply, Token,
};
use nix::sys::epoll::{Epoll, EpollCreateFlags, EpollEvent, EpollFlags};

use crate::client_socket::ClientSocket;

pub const SEATS: usize = 8;
pub const TICK: Duration = Duration::from_millis(100);
pub const OBS_START: [u8; 2] = [wire::BINARY_VERSION, 3];
/// Timers are looked at a few clients at a time, so that none of their answers waits long.
const TIMERS_A_ROUND: usize = 16;

struct Client {
    socket: ClientSocket,
    connection: Box<Connection>,
    token: Option<Token>,
    has_played: bool,
    /// When each tick first came, for those in seat 0.
    arrivals: Vec<(u64, Instant)>,
}

pub struct Crowd {
    server: String,
    pub tls: Option<Arc<rustls::ClientConfig>>,
    clients: Vec<Client>,
    epoll: Epoll,
    /// By turn and seat.
    script: Vec<Vec<Action>>,
    scratch: Vec<u8>,
    next_timer: usize,
    pub frames: u64,
    pub refusals: Vec<Notice>,
}

impl Crowd {
    pub fn new(server: &str) -> anyhow::Result<Self> {
        Ok(Self {
            server: server.to_owned(),
            tls: None,
            clients: Vec::new(),
            epoll: Epoll::new(EpollCreateFlags::EPOLL_CLOEXEC)?,
            script: actions_of_a_match()?,
            scratch: Vec::new(),
            next_timer: 0,
            frames: 0,
            refusals: Vec::new(),
        })
    }

    pub fn in_rooms(server: &str, rooms: usize) -> anyhow::Result<Self> {
        Self::new(server)?.filling(rooms)
    }

    /// Fills this many rooms of Soccer 4 v 4, and lets their matches get under way.
    pub fn filling(mut self, rooms: usize) -> anyhow::Result<Self> {
        for room in 0..rooms {
            for _ in 0..SEATS {
                self.add(Options::player().game(GameKind::Soccer).room(&format!("room-{room}")))?;
                // A handshake blocks this process, so the others must get time to answer.
                if self.tls.is_some() {
                    self.run(Duration::from_millis(8))?;
                }
            }
            self.run(Duration::from_millis(3))?;
        }
        self.run(Duration::from_secs(2))?;
        Ok(self)
    }

    /// Every few clients have an address of their own, so the server's default limits hold.
    pub fn add(&mut self, options: Options) -> anyhow::Result<()> {
        let number = self.clients.len();
        let host = Ipv4Addr::new(127, 1, 0, 1).to_bits() + (number / SEATS) as u32;
        let socket =
            ClientSocket::open(Ipv4Addr::from_bits(host), &self.server, self.tls.as_ref())?;
        self.epoll.add(&socket, EpollEvent::new(EpollFlags::EPOLLIN, number as u64))?;
        let connection = Box::new(Connection::new(options, Dialect::Binary, Instant::now()));
        self.clients.push(Client {
            socket,
            connection,
            token: None,
            has_played: false,
            arrivals: Vec::new(),
        });
        self.attend(number, Instant::now());
        Ok(())
    }

    pub fn run(&mut self, duration: Duration) -> anyhow::Result<()> {
        let end = Instant::now() + duration;
        let (mut ready, mut buffer) = ([EpollEvent::empty(); 64], [0; MAX_BINARY_BYTES]);
        while Instant::now() < end {
            let count = self.epoll.wait(&mut ready, 1_u8)?;
            let now = Instant::now();
            for event in &ready[..count] {
                let number = event.data() as usize;
                while let Some(length) = self.clients[number].socket.receive(&mut buffer) {
                    self.handle_datagram(number, &buffer[..length], now)?;
                    if !self.clients[number].socket.reads_ahead() {
                        break;
                    }
                }
            }
            for _ in 0..TIMERS_A_ROUND.min(self.clients.len()) {
                self.next_timer = (self.next_timer + 1) % self.clients.len();
                self.attend(self.next_timer, now);
            }
        }
        Ok(())
    }

    /// When each room's ticks have come since the last call.
    pub fn take_arrivals(&mut self) -> Vec<Vec<(u64, Instant)>> {
        let heard = self.clients.iter_mut().filter(|client| !client.arrivals.is_empty());
        heard.map(|client| std::mem::take(&mut client.arrivals)).collect()
    }

    fn handle_datagram(
        &mut self,
        number: usize,
        datagram: &[u8],
        now: Instant,
    ) -> anyhow::Result<()> {
        let client = &mut self.clients[number];
        let (Some(token), Some(obs)) = (client.token, datagram.strip_prefix(&OBS_START)) else {
            client.connection.handle_datagram(now, datagram);
            self.attend(number, now);
            return Ok(());
        };
        let (_match_number, tick, seat): (u32, u64, usize) = codec::decode(obs)?;
        client.has_played = true;
        if seat == 0 && client.arrivals.last().is_none_or(|(newest, _)| *newest < tick) {
            client.arrivals.push((tick, now));
        }
        let action = self.script[tick as usize % self.script.len()][seat % SEATS].clone();
        let act = Act { token, tick, seat: Some(seat), action: Reply::Action(action) };
        self.scratch.clear();
        wire::encode(&ClientMessage::Act(act), Dialect::Binary, &mut self.scratch);
        client.socket.send(&self.scratch);
        Ok(())
    }

    fn attend(&mut self, number: usize, now: Instant) {
        let Client { socket, connection, token, has_played: false, .. } = &mut self.clients[number]
        else {
            return;
        };
        connection.handle_timeout(now);
        while let Some(event) = connection.poll_event() {
            match event {
                Ok(Event::Joined(welcome)) => *token = Some(welcome.token),
                Ok(Event::Frame(..)) => self.frames += 1,
                Ok(_) => {}
                Err(refusal) => self.refusals.push(refusal),
            }
        }
        while let Some(datagram) = connection.poll_transmit() {
            socket.send(&datagram);
        }
    }
}

/// What `greedy` bots did in one match, which gives a server the usual work to do.
fn actions_of_a_match() -> anyhow::Result<Vec<Vec<Action>>> {
    let greedy = HouseBot::named(GameKind::Soccer, "greedy").expect("every game has greedy");
    let mut game = Match::new(Setup::new(GameKind::Soccer, None, &Settings::default())?)?;
    let mut turns = Vec::new();
    while !game.is_over() {
        let actions: Vec<Action> =
            (0..SEATS).map(|seat| game.state().house_action(greedy, seat)).collect();
        game.step(&actions.iter().cloned().map(Answer::OnTime).collect::<Vec<_>>());
        turns.push(actions);
    }
    Ok(turns)
}
