//! A client's side of the protocol, with no socket and no clock of its own.

use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

use botliga_games::MAX_SEATS;
use botliga_games::controls::Intent;
use botliga_protocol::wire::{
    self, Act, ClientMessage, Coaching, Dialect, Join, Notice, Obs, Reply,
};
use botliga_protocol::wire::{ServerMessage, Token, Welcome, code};

use crate::{Event, Options, Turn};

const JOIN_GAP: Duration = Duration::from_millis(200);
const PING_GAP: Duration = Duration::from_millis(500);
/// A server that has been silent for this long is joined again, and the program is told.
const SILENCE: Duration = Duration::from_secs(2);
/// A message that nothing acknowledges goes out this many times.
const UNACKNOWLEDGED_SENDS: usize = 3;
/// A server gives a stranger three times the bytes that it sent, and an error needs about 100.
const PADDED_BYTES: usize = 64;

/// *Unstable.* One session, through loss, repeats and a restart of the server.
///
/// Give it input with [`Connection::handle_datagram`], and call [`Connection::handle_timeout`]
/// when [`Connection::deadline`] has come. Then drain [`Connection::poll_transmit`] and
/// [`Connection::poll_event`].
pub struct Connection {
    join: Join,
    dialect: Dialect,
    session: Option<Session>,
    is_joining: bool,
    heard_at: Instant,
    has_reported_silence: bool,
    /// Whether it has sent an action since a ping was last due.
    has_acted: bool,
    /// When the next join or ping goes out.
    send_at: Instant,
    /// Counts the messages that the server must not act on twice.
    seq: u32,
    transmits: VecDeque<Vec<u8>>,
    events: VecDeque<Result<Event, Notice>>,
}

struct Session {
    welcome: Welcome,
    /// Each seat's newest tick, and the answer to it once there is one.
    turns: BTreeMap<usize, (u64, Option<Reply>)>,
    frame_tick: Option<u64>,
    ended_match: u32,
}

impl Connection {
    /// A connection that has not joined yet.
    pub fn new(options: Options, dialect: Dialect, now: Instant) -> Self {
        Self {
            join: options.join,
            dialect,
            session: None,
            is_joining: true,
            heard_at: now,
            has_reported_silence: false,
            has_acted: false,
            send_at: now,
            seq: 0,
            transmits: VecDeque::new(),
            events: VecDeque::new(),
        }
    }

    /// Takes a datagram from the server.
    pub fn handle_datagram(&mut self, now: Instant, datagram: &[u8]) {
        let game = self.session.as_ref().map(|session| session.welcome.game);
        let Ok(message) = wire::decode_server(datagram, game) else {
            return;
        };
        self.heard_at = now;
        match message {
            ServerMessage::Challenge { cookie } if self.is_joining => {
                if self.join.cookie.replace(cookie) != self.join.cookie {
                    self.send(&ClientMessage::Join(self.join.clone()));
                }
            }
            ServerMessage::Welcome(welcome) if self.is_joining => self.handle_welcome(welcome),
            ServerMessage::Error(notice) => self.handle_error(notice, now),
            ServerMessage::Obs(obs) => self.handle_obs(obs),
            other => {
                let event = self.session.as_mut().and_then(|session| session.event_for(other));
                self.events.extend(event.map(Ok));
            }
        }
    }

    /// Sends a join or a ping, if one is due.
    pub fn handle_timeout(&mut self, now: Instant) {
        if now < self.send_at {
            return;
        }
        // A program that was suspended has not been listening, so the silence proves nothing.
        if now > self.send_at + SILENCE / 2 {
            self.heard_at = now;
        }
        if now >= self.heard_at + SILENCE && !self.has_reported_silence {
            self.has_reported_silence = true;
            self.is_joining = true;
            self.events.push_back(Ok(Event::NoAnswer));
        }
        if self.is_joining {
            self.send(&ClientMessage::Join(self.join.clone()));
            self.send_at = now + JOIN_GAP;
        } else {
            // No ping is needed while actions go out.
            if !std::mem::take(&mut self.has_acted) {
                self.send_with_token(|token| ClientMessage::Ping { token });
            }
            self.send_at = now + PING_GAP;
        }
    }

    /// When [`Connection::handle_timeout`] must be called next.
    pub fn deadline(&self) -> Instant {
        self.send_at
    }

    /// Whether the last join has brought no answer of any kind.
    pub fn is_unanswered(&self, now: Instant) -> bool {
        self.is_joining && now >= self.heard_at + JOIN_GAP
    }

    /// The next datagram to send.
    pub fn poll_transmit(&mut self) -> Option<Vec<u8>> {
        self.transmits.pop_front()
    }

    /// Whether [`Connection::poll_event`] would give a turn.
    pub fn is_turn_next(&self) -> bool {
        matches!(self.events.front(), Some(Ok(Event::Turn(_))))
    }

    /// An `Err` is a refusal, after which the connection is of no more use.
    pub fn poll_event(&mut self) -> Option<Result<Event, Notice>> {
        self.events.pop_front()
    }

    /// Answers a turn, and keeps the answer in case the server asks again.
    pub fn answer(&mut self, seat: usize, tick: u64, reply: Reply) {
        let turn = self.session.as_mut().and_then(|session| session.turns.get_mut(&seat));
        if let Some((newest_tick, stored)) = turn
            && *newest_tick == tick
        {
            *stored = Some(reply.clone());
        }
        self.send_act(seat, tick, reply);
    }

    /// Sends a line of chat.
    pub fn say(&mut self, text: &str) {
        self.send_with_token(|token| ClientMessage::Say { token, text: text.to_owned() });
    }

    /// Sends a person's intent.
    pub fn intend(&mut self, intent: &Intent) {
        self.send_repeatedly(|token, seq| ClientMessage::Intent {
            token,
            seq,
            intent: intent.clone(),
        });
    }

    /// Sends a coach's command, with the admin's secret.
    pub fn coach(&mut self, secret: &str, command: Coaching) {
        self.send_repeatedly(|token, seq| ClientMessage::Coach {
            token,
            seq,
            secret: secret.to_owned(),
            command,
        });
    }

    /// Sends a bot's log line or drawing once. It may be lost.
    pub fn send_note(&mut self, tick: u64, note: botliga_protocol::notes::Note) {
        if let Some(session) = &self.session {
            let (token, drawing) = (session.welcome.token, note.as_action());
            let notes = wire::Notes { token, tick, seat: note.seat, log: note.log, drawing };
            self.transmits.push_back(datagram_of(&ClientMessage::Notes(notes), Dialect::Json));
        }
    }

    /// Says that the player wants to start.
    pub fn ready(&mut self) {
        self.send_repeatedly(|token, _| ClientMessage::Ready { token });
    }

    /// Gives up the seats.
    pub fn leave(&mut self) {
        self.send_repeatedly(|token, _| ClientMessage::Bye { token });
    }

    fn send_repeatedly(&mut self, message: impl Fn(Token, u32) -> ClientMessage) {
        self.seq += 1;
        let seq = self.seq;
        for _ in 0..UNACKNOWLEDGED_SENDS {
            self.send_with_token(|token| message(token, seq));
        }
    }

    fn handle_welcome(&mut self, welcome: Welcome) {
        self.is_joining = false;
        let was_silent = std::mem::take(&mut self.has_reported_silence);
        let is_new = self.session.as_ref().is_none_or(|old| old.welcome.token != welcome.token);
        if is_new || was_silent {
            self.events.push_back(Ok(Event::Joined(welcome.clone())));
        }
        if is_new {
            self.session =
                Some(Session { welcome, turns: BTreeMap::new(), frame_tick: None, ended_match: 0 });
        }
    }

    fn handle_error(&mut self, notice: Notice, now: Instant) {
        match notice.code.as_str() {
            code::BAD_VERSION if self.dialect == Dialect::Binary => self.dialect = Dialect::Json,
            code::UNKNOWN_SESSION | code::IDLE | code::SHUTDOWN if self.is_joining => {}
            code::UNKNOWN_SESSION | code::IDLE => {
                self.is_joining = true;
                self.send_at = now;
            }
            code::SHUTDOWN => {
                self.is_joining = true;
                self.events.push_back(Ok(Event::Warning(notice)));
            }
            code::KICKED | code::FINISHED | code::ROOM_FAILED => self.events.push_back(Err(notice)),
            _ if self.is_joining => self.events.push_back(Err(notice)),
            _ => self.events.push_back(Ok(Event::Warning(notice))),
        }
    }

    fn handle_obs(&mut self, Obs { match_number, tick, seat, obs }: Obs) {
        let Some(session) = &mut self.session else {
            return;
        };
        let is_ours = seat < MAX_SEATS && session.welcome.seats.contains(&seat);
        if !is_ours || match_number <= session.ended_match || obs.game() != session.welcome.game {
            return;
        }
        match session.turns.get(&seat) {
            Some((newest_tick, Some(stored))) if *newest_tick == tick => {
                let stored = stored.clone();
                self.send_act(seat, tick, stored);
            }
            Some((newest_tick, _)) if *newest_tick >= tick => {}
            _ => {
                session.turns.insert(seat, (tick, None));
                self.queue_turn(Turn { match_number, tick, seat, observation: obs });
            }
        }
    }

    /// The turn takes the place of an older one of its seat and match, if that is still waiting.
    fn queue_turn(&mut self, turn: Turn) {
        let newest_first = self.events.iter_mut().rev().flatten();
        let mut of_session = newest_first.take_while(|event| !matches!(event, Event::Joined(_)));
        let older = of_session.find(|event| {
            matches!(event, Event::Turn(old) if (old.match_number, old.seat) == (turn.match_number, turn.seat))
        });
        match older {
            Some(older) => *older = Event::Turn(turn),
            None => self.events.push_back(Ok(Event::Turn(turn))),
        }
    }

    fn send_act(&mut self, seat: usize, tick: u64, action: Reply) {
        self.has_acted = true;
        self.send_with_token(|token| {
            ClientMessage::Act(Act { token, tick, seat: Some(seat), action })
        });
    }

    fn send_with_token(&mut self, message: impl FnOnce(Token) -> ClientMessage) {
        if let Some(session) = &self.session {
            self.send(&message(session.welcome.token));
        }
    }

    fn send(&mut self, message: &ClientMessage) {
        self.transmits.push_back(datagram_of(message, self.dialect));
    }
}

impl Session {
    fn event_for(&mut self, message: ServerMessage) -> Option<Event> {
        match message {
            ServerMessage::Lobby(roster) | ServerMessage::Roster(roster) => {
                Some(Event::Roster(roster))
            }
            ServerMessage::Frame(frame) if self.frame_tick < Some(frame.tick) => {
                self.frame_tick = Some(frame.tick);
                Some(Event::Frame(frame.state, frame.events))
            }
            // A coach has moved something, or the network has repeated a datagram.
            ServerMessage::Frame(frame) if self.frame_tick == Some(frame.tick) => {
                Some(Event::Frame(frame.state, self.welcome.game.no_events()))
            }
            ServerMessage::End(end) if end.match_number > self.ended_match => {
                self.ended_match = end.match_number;
                Some(Event::Ended(end.result))
            }
            ServerMessage::Chat(chat) => Some(Event::Chat(chat)),
            ServerMessage::Warning(notice) => Some(Event::Warning(notice)),
            _ => None,
        }
    }
}

pub(crate) fn datagram_of(message: &ClientMessage, dialect: Dialect) -> Vec<u8> {
    let mut datagram = Vec::with_capacity(PADDED_BYTES);
    wire::encode(message, dialect, &mut datagram);
    if matches!(message, ClientMessage::Join(_) | ClientMessage::Rooms(_) | ClientMessage::Find) {
        datagram.resize(datagram.len().max(PADDED_BYTES), b' ');
    }
    datagram
}
