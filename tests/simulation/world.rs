//! A server, its clients and the network between them.

use std::collections::{BTreeMap, HashMap};
use std::io::Cursor;
use std::time::{Duration, Instant};

use botliga_client::{Connection, Event, Options};
use botliga_games::{HouseBot, MatchResult};
use botliga_protocol::recording::{self, Reader, Verdict};
use botliga_protocol::wire::{BINARY_VERSION, Dialect, MAX_BINARY_BYTES, Reply};
use botliga_server::{Arena, Peer, Report, Search, ServerConfig};
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};

/// A client is known by its port.
pub type Port = u16;
/// Each run of this many ports is on a machine of its own.
pub const PORTS_A_HOST: Port = 10_000;

/// What the network does to each datagram, in either direction.
#[derive(Clone, Copy, Default)]
pub struct Faults {
    pub loss_percent: u32,
    pub repeat_percent: u32,
    /// These are held back for up to 60 ms, and so overtaken.
    pub reorder_percent: u32,
    pub delay_ms: u64,
}

/// Our own client logic, with a house bot behind it.
pub struct Bot {
    connection: Connection,
    house_bot: &'static str,
    pub ticks_seen: Vec<(usize, u64)>,
    pub news: Vec<Event>,
}

struct Datagram {
    port: Port,
    is_to_server: bool,
    bytes: Vec<u8>,
}

pub struct World {
    pub arena: Arena,
    pub now: Instant,
    pub faults: Faults,
    /// Nothing passes to or from this client.
    pub cut_off: Option<Port>,
    /// How long the one worker takes for a search. With `None` there is no worker.
    pub search_ms: Option<u64>,
    /// With the time at which it is done.
    running_search: Option<(Instant, Search)>,
    pub bots: BTreeMap<Port, Bot>,
    /// The clients that have a connection, as a browser has.
    pub streams: Vec<Port>,
    /// The lines of all recordings, as JSON.
    pub recorded: Vec<Value>,
    header: Value,
    last_line: Value,
    pub results: Vec<MatchResult>,
    started_at: Instant,
    rng: Pcg32,
    in_flight: BTreeMap<(Instant, u64), Datagram>,
    sent: u64,
    /// What clients that a test drives itself have received and not yet read.
    received: HashMap<Port, Vec<Vec<u8>>>,
}

pub fn new_arena(settings: Value, key: u8, now: Instant) -> Arena {
    let config = ServerConfig::new(serde_json::from_value(settings).unwrap()).unwrap();
    Arena::new(config, [key; 32], now).unwrap()
}

impl World {
    pub fn new(settings: Value) -> Self {
        let now = Instant::now();
        Self {
            arena: new_arena(settings, 1, now),
            now,
            faults: Faults::default(),
            cut_off: None,
            search_ms: Some(0),
            running_search: None,
            bots: BTreeMap::new(),
            streams: Vec::new(),
            recorded: Vec::new(),
            header: Value::Null,
            last_line: Value::Null,
            results: Vec::new(),
            started_at: now,
            rng: Pcg32::seed_from_u64(0),
            in_flight: BTreeMap::new(),
            sent: 0,
            received: HashMap::new(),
        }
    }

    /// A recorded Soccer `1v1` room whose match starts with its first player.
    pub fn duel(mut settings: Value) -> Self {
        for (key, value) in
            [("variant", json!("1v1")), ("lobby_wait", json!(0)), ("record", json!(true))]
        {
            settings.as_object_mut().unwrap().entry(key).or_insert(value);
        }
        Self::new(settings)
    }

    pub fn with_faults(mut self, faults: Faults, seed: u64) -> Self {
        (self.faults, self.rng) = (faults, Pcg32::seed_from_u64(seed));
        self
    }

    pub fn peer(port: Port) -> Peer {
        Peer::Udp(([127, 0, 0, 1 + (port / PORTS_A_HOST) as u8], port).into())
    }

    pub fn sender(&self, port: Port) -> Peer {
        match Self::peer(port) {
            Peer::Udp(address) if self.streams.contains(&port) => Peer::Stream(address),
            peer => peer,
        }
    }

    pub fn elapsed_ms(&self) -> u64 {
        (self.now - self.started_at).as_millis() as u64
    }

    pub fn metric(&self, series: &str) -> u64 {
        let text = self.arena.metrics().to_text();
        let value = text.lines().find_map(|line| line.strip_prefix(series)?.strip_prefix(' '));
        value.unwrap().parse().unwrap()
    }

    pub fn add_bot(
        &mut self,
        port: Port,
        house_bot: &'static str,
        options: Options,
        dialect: Dialect,
    ) {
        let connection = Connection::new(options, dialect, self.now);
        self.bots
            .insert(port, Bot { connection, house_bot, ticks_seen: Vec::new(), news: Vec::new() });
    }

    pub fn send_bytes(&mut self, port: Port, bytes: &[u8]) {
        self.transmit(port, true, bytes);
        self.run_ms(0);
    }

    pub fn send(&mut self, port: Port, message: Value) {
        self.send_bytes(port, message.to_string().as_bytes());
    }

    /// Sends a Tao of Soccer packet.
    pub fn say(&mut self, port: Port, packet: &str) {
        self.send_bytes(port, packet.as_bytes());
    }

    /// The packets that `port` has received, but for 2.2's notes about goalkeepers.
    pub fn packets(&mut self, port: Port) -> Vec<String> {
        let packets =
            self.take_bytes(port).into_iter().map(|bytes| String::from_utf8(bytes).unwrap());
        packets.filter(|packet| !packet.starts_with("(0 a 10 ")).collect()
    }

    pub fn take_bytes(&mut self, port: Port) -> Vec<Vec<u8>> {
        self.received.remove(&port).unwrap_or_default()
    }

    /// The messages of one type that `port` has received. It forgets the others.
    pub fn take(&mut self, port: Port, kind: &str) -> Vec<Value> {
        let received = self.take_bytes(port);
        let messages = received.iter().map(|bytes| serde_json::from_slice::<Value>(bytes).unwrap());
        messages.filter(|message| message["type"] == kind).collect()
    }

    /// Joins as a player unless `fields` say otherwise, and returns the welcome or the error.
    pub fn join(&mut self, port: Port, mut fields: Value) -> Value {
        for (key, value) in [("type", json!("join")), ("v", json!(1)), ("role", json!("player"))] {
            fields.as_object_mut().unwrap().entry(key).or_insert(value);
        }
        self.take_bytes(port);
        self.send(port, fields.clone());
        fields["cookie"] = self.take(port, "challenge")[0]["cookie"].clone();
        self.send(port, fields);
        serde_json::from_slice(&self.received.get_mut(&port).unwrap().remove(0)).unwrap()
    }

    pub fn act(&mut self, port: Port, welcome: &Value, tick: u64, action: Value) {
        self.send(
            port,
            json!({"type": "act", "token": welcome["token"], "tick": tick, "action": action}),
        );
    }

    pub fn tell(&mut self, port: Port, welcome: &Value, kind: &str) {
        self.send(port, json!({"type": kind, "token": welcome["token"]}));
    }

    pub fn run_ms(&mut self, duration_ms: u64) {
        let end = self.now + Duration::from_millis(duration_ms);
        loop {
            self.do_what_is_due();
            let deadlines = self.bots.values().map(|bot| bot.connection.deadline());
            let arrival = self.in_flight.keys().next().map(|(at, _)| *at);
            let server = self.arena.deadline().filter(|_| !self.arena.is_closed());
            let searched = self.running_search.as_ref().map(|(done_at, _)| *done_at);
            match deadlines.chain(arrival).chain(server).chain(searched).min() {
                Some(next) if next <= end => self.now = self.now.max(next),
                _ => return self.now = end,
            }
        }
    }

    pub fn run_to_result(&mut self) -> MatchResult {
        let earlier = self.results.len();
        for _ in 0..100_000 {
            self.run_ms(50);
            if let Some(result) = self.results.get(earlier) {
                return result.clone();
            }
        }
        panic!("no match ended");
    }

    /// Stops the only match, and checks that its recording verifies.
    pub fn assert_verifies(&mut self) {
        self.arena.shut_down(self.now);
        self.run_ms(0);
        let lines = [&self.header].into_iter().chain(&self.recorded).chain([&self.last_line]);
        let text: String = lines.map(|line| format!("{line}\n")).collect();
        let verdict = recording::verify(Reader::new(Cursor::new(text)).unwrap()).unwrap();
        assert_eq!(verdict, Verdict::Confirmed(self.results[0].clone()));
    }

    fn do_what_is_due(&mut self) {
        while let Some(entry) =
            self.in_flight.first_entry().filter(|entry| entry.key().0 <= self.now)
        {
            let Datagram { port, is_to_server, bytes } = entry.remove();
            if is_to_server {
                self.arena.handle_datagram(self.now, self.sender(port), &bytes);
            } else if let Some(bot) = self.bots.get_mut(&port) {
                bot.connection.handle_datagram(self.now, &bytes);
            } else {
                self.received.entry(port).or_default().push(bytes);
            }
        }
        if let Some((_, search)) = self.running_search.take_if(|(done_at, _)| *done_at <= self.now)
        {
            self.arena.handle_search(self.now, search.run());
        }
        self.arena.handle_timeout(self.now);
        if let (Some(search_ms), None) = (self.search_ms, &self.running_search) {
            let done_at = self.now + Duration::from_millis(search_ms);
            self.running_search = self.arena.poll_search().map(|search| (done_at, search));
        }
        while let Some(transmit) = self.arena.poll_transmit() {
            let (Peer::Udp(address) | Peer::Stream(address)) = transmit.to;
            self.transmit(address.port(), false, &transmit.payload);
        }
        while let Some(report) = self.arena.poll_report() {
            match report {
                Report::Started(_, header) => self.header = json!(header),
                Report::Noted(..) => {}
                Report::Failed(_, result) => self.results.extend(result.map(|result| *result)),
                Report::Played(_, turn) => self.recorded.push(json!(turn)),
                Report::Ended(_, last) => {
                    self.last_line = json!(last);
                    self.results.push(last.result);
                }
            }
        }
        for port in self.bots.keys().copied().collect::<Vec<_>>() {
            for bytes in self.bots.get_mut(&port).unwrap().think(self.now) {
                self.transmit(port, true, &bytes);
            }
        }
    }

    fn transmit(&mut self, port: Port, is_to_server: bool, bytes: &[u8]) {
        let is_binary = bytes.starts_with(&[BINARY_VERSION]);
        assert!(!is_binary || bytes.len() <= MAX_BINARY_BYTES || is_to_server);
        let copies = 1 + u32::from(self.happens(self.faults.repeat_percent));
        for _ in 0..copies {
            if self.cut_off == Some(port) || self.happens(self.faults.loss_percent) {
                continue;
            }
            let is_held = self.happens(self.faults.reorder_percent);
            let held_ms = if is_held { self.rng.next_u64() % 60 } else { 0 };
            let arrival = self.now + Duration::from_millis(self.faults.delay_ms + held_ms);
            self.sent += 1;
            self.in_flight.insert(
                (arrival, self.sent),
                Datagram { port, is_to_server, bytes: bytes.to_vec() },
            );
        }
    }

    fn happens(&mut self, percent: u32) -> bool {
        self.rng.next_u32() % 100 < percent
    }
}

impl Bot {
    fn think(&mut self, now: Instant) -> Vec<Vec<u8>> {
        self.connection.handle_timeout(now);
        while let Some(event) = self.connection.poll_event() {
            match event {
                Ok(Event::Turn(turn)) => {
                    let bot = HouseBot::named(turn.observation.game(), self.house_bot).unwrap();
                    self.ticks_seen.push((turn.seat, turn.tick));
                    self.connection.answer(
                        turn.seat,
                        turn.tick,
                        Reply::Action(bot.act(&turn.observation)),
                    );
                }
                Ok(other) => self.news.push(other),
                Err(refusal) => self.news.push(Event::Warning(refusal)),
            }
        }
        std::iter::from_fn(|| self.connection.poll_transmit()).collect()
    }

    pub fn count(&self, is_counted: impl Fn(&Event) -> bool) -> usize {
        self.news.iter().filter(|event| is_counted(event)).count()
    }
}
