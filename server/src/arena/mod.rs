//! The whole server as a state machine, with no socket and no clock of its own.

mod admin;
mod joining;
mod text;

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use botliga_games::{MatchResult, SetupError};
use botliga_protocol::tos;
use botliga_protocol::wire::{self, ClientMessage, Dialect, Notice, RoomList, ServerMessage};
use botliga_protocol::wire::{Token, WireError, code};
use dashmap::DashMap;
use tracing::error;

use crate::config::{Pace, ServerConfig};
use crate::limits::Limits;
use crate::metrics::{Dropped, Metrics};
use crate::outbox::{Link, Peer, Transmit};
use crate::room::{Identity, Room};
use crate::venue::{Report, Venue};

/// This many room summaries always fit in a binary datagram.
const ROOMS_A_PAGE: usize = 5;

/// Counts rooms in the order of their making.
type RoomId = u64;

/// All rooms and sessions.
///
/// Give it input with [`Arena::handle_datagram`], and call [`Arena::handle_timeout`] when
/// [`Arena::deadline`] has come. After either, drain [`Arena::poll_transmit`] and
/// [`Arena::poll_report`]. Stop when [`Arena::is_closed`].
pub struct Arena {
    venue: Venue,
    rooms: BTreeMap<RoomId, Room>,
    rooms_made: RoomId,
    routes: DashMap<Token, RoomId>,
    identities: HashMap<Identity, Token>,
    sessions_made: u64,
    /// Remembered so that a client who missed the news does not simply join again.
    recently_kicked: VecDeque<Token>,
    wake_ups: BTreeSet<(Instant, RoomId)>,
    /// What clients are told once the last results have gone out.
    farewell: Option<Notice>,
    is_closed: bool,
    limits: Limits,
    refusal_logged_at: Option<Instant>,
}

impl Arena {
    /// `key` must be random: cookies, tokens and seeds all come from it.
    pub fn new(config: ServerConfig, key: [u8; 32], now: Instant) -> Result<Self, SetupError> {
        let mut arena = Self {
            venue: Venue::new(config, key, now),
            rooms: BTreeMap::new(),
            rooms_made: 0,
            routes: DashMap::new(),
            identities: HashMap::new(),
            sessions_made: 0,
            recently_kicked: VecDeque::new(),
            wake_ups: BTreeSet::new(),
            farewell: None,
            is_closed: false,
            limits: Limits::new(now),
            refusal_logged_at: None,
        };
        for setup in arena.venue.config.offered.clone() {
            let room = Room::new(setup.game.name().to_owned(), setup, &arena.venue.config, None)?;
            arena.add_room(room);
        }
        Ok(arena)
    }

    pub fn handle_datagram(&mut self, now: Instant, from: Peer, datagram: &[u8]) {
        self.venue.now = now;
        self.venue.metrics.received.inc();
        let (is_json, is_text) = (datagram.starts_with(b"{"), tos::is_text(datagram));
        if matches!(from, Peer::Stream(_)) && !is_json {
            return self.count_drop(Dropped::Malformed);
        }
        if (is_json || is_text)
            && !self.limits.may_parse(now, from, datagram.len(), &self.venue.config)
        {
            return self.count_drop(Dropped::OverQuota);
        }
        if is_text {
            return self.handle_text(from, datagram).unwrap_or_else(|why| self.count_drop(why));
        }
        let (dialect, answer) = match wire::decode_client(datagram) {
            Ok((message, dialect)) => {
                (dialect, self.handle_message(Link { address: from, dialect }, message))
            }
            Err(error) => {
                self.count_drop(Dropped::Malformed);
                (Dialect::Json, complaint_about(&error))
            }
        };
        if let Some(answer) = answer {
            let link = Link { address: from, dialect };
            self.venue.outbox.answer_stranger(link, answer, datagram.len());
        }
    }

    /// A stream has closed. Its viewers are gone, and its players keep their seats until `idle`.
    pub fn handle_disconnect(&mut self, now: Instant, peer: Peer) {
        self.venue.now = now;
        if !self.limits.has_session(peer) {
            return;
        }
        let mut gone = Vec::new();
        for (id, room) in &self.rooms {
            let viewers =
                room.members().filter(|member| member.link.address == peer && member.is_viewer());
            gone.extend(viewers.map(|viewer| (*id, viewer.token)));
        }
        for (id, token) in gone {
            self.with_room(id, |room, venue| room.remove(token, None, venue));
        }
    }

    /// Gives each room whose deadline has come one go, so that no fast room holds up another.
    pub fn handle_timeout(&mut self, now: Instant) {
        self.venue.now = now;
        let due = self.wake_ups.range(..=(now, RoomId::MAX));
        for id in due.map(|(_, id)| *id).collect::<Vec<_>>() {
            self.with_room(id, Room::handle_timeout);
        }
        if self.venue.config.match_limit == Some(self.venue.matches_ended) {
            self.close(now, Notice::new(code::FINISHED, "the server has played all its matches"));
        }
        self.finish_closing();
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.wake_ups.first().map(|(deadline, _)| *deadline)
    }

    /// Whether input may lie unread until the deadline and hold up no match.
    pub fn input_can_wait(&self) -> bool {
        self.venue.config.pace == Pace::Realtime
    }

    /// Tells of a spell of work that has ended `now`. Too much of it turns newcomers away.
    pub fn note_work(&mut self, now: Instant, spell: Duration) {
        self.limits.workload.note(now, spell);
        self.venue.metrics.busy_s.inc_by(spell.as_secs_f64());
        self.venue.metrics.pulse(now);
    }

    pub fn metrics(&self) -> &Metrics {
        &self.venue.metrics
    }

    pub fn poll_transmit(&mut self) -> Option<Transmit> {
        self.venue.outbox.pop()
    }

    pub fn poll_report(&mut self) -> Option<Report> {
        self.venue.reports.pop_front()
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    fn count_drop(&self, reason: Dropped) {
        self.venue.metrics.dropped(reason).inc();
    }

    /// Returns the answer for a sender whose address is not proven.
    fn handle_message(&mut self, link: Link, message: ClientMessage) -> Option<ServerMessage> {
        let Venue { gate, now, .. } = &self.venue;
        match message {
            ClientMessage::Join(wire::Join { cookie, .. })
            | ClientMessage::Rooms(wire::RoomsQuery { cookie, .. })
                if !gate.accepts(cookie.as_deref(), link.address, *now) =>
            {
                return Some(ServerMessage::Challenge { cookie: gate.cookie(link.address, *now) });
            }
            // Unanswered, a client tries again a moment later.
            ClientMessage::Join(_) if !self.limits.may_try_to_join(*now, link.address) => {
                self.count_drop(Dropped::OverQuota);
            }
            ClientMessage::Join(join) => {
                if let Err(refusal) = self.join(link, &join) {
                    self.venue.metrics.refusals.inc();
                    self.venue.outbox.send(link, &ServerMessage::Error(refusal));
                }
            }
            ClientMessage::Rooms(query) => {
                let page = ServerMessage::Rooms(self.room_list(query.from));
                self.venue.outbox.send(link, &page);
            }
            ClientMessage::Find => return Some(ServerMessage::Found(self.introduction())),
            ClientMessage::Act(wire::Act { token, .. })
            | ClientMessage::Notes(wire::Notes { token, .. })
            | ClientMessage::Ping { token }
            | ClientMessage::Say { token, .. }
            | ClientMessage::Intent { token, .. }
            | ClientMessage::Coach { token, .. }
            | ClientMessage::Bye { token }
            | ClientMessage::Ready { token } => return self.route(token, link.address, message),
        }
        None
    }

    fn route(&mut self, token: Token, from: Peer, message: ClientMessage) -> Option<ServerMessage> {
        let is_bye = matches!(message, ClientMessage::Bye { .. });
        let handled = self.room_of(token).and_then(|id| {
            self.with_room(id, |room, venue| room.handle_message(token, from, message, venue))
        });
        if handled == Some(true) || is_bye {
            return None;
        }
        self.count_drop(Dropped::NoSession);
        Some(ServerMessage::Error(if self.recently_kicked.contains(&token) {
            admin::kicked_notice()
        } else {
            Notice::new(code::UNKNOWN_SESSION, "join again")
        }))
    }

    fn room_of(&self, token: Token) -> Option<RoomId> {
        self.routes.get(&token).map(|route| *route)
    }

    fn introduction(&self) -> wire::Found {
        let Venue { gate, config, .. } = &self.venue;
        wire::Found {
            id: gate.server_id(),
            games: config.offered.iter().map(|setup| setup.game).collect(),
            clients: self.identities.len(),
            password: config.password.is_some(),
        }
    }

    fn room_list(&self, from: RoomId) -> RoomList {
        let mut rooms = self.rooms.range(from..);
        RoomList {
            rooms: rooms.by_ref().take(ROOMS_A_PAGE).map(|(_, room)| room.summary()).collect(),
            next: rooms.next().map(|(id, _)| *id),
        }
    }

    fn add_room(&mut self, room: Room) -> RoomId {
        if let Some(maker) = room.maker {
            self.limits.rooms_made.add(maker, 1);
        }
        self.venue.metrics.rooms.inc();
        self.rooms_made += 1;
        self.rooms.insert(self.rooms_made, room);
        self.rooms_made
    }

    /// The one way into a room. A panic there ends its match and nothing else.
    fn with_room<T>(
        &mut self,
        id: RoomId,
        work: impl FnOnce(&mut Room, &mut Venue) -> T,
    ) -> Option<T> {
        let (room, venue) = (self.rooms.get_mut(&id)?, &mut self.venue);
        let outcome = catch_unwind(AssertUnwindSafe(|| work(room, venue))).ok();
        if outcome.is_none() {
            error!("{}: the match ends because of a fault in the server", room.name);
            // The match is dropped first, so even a second panic leaves the room sound.
            let _ = catch_unwind(AssertUnwindSafe(|| room.end_match(MatchResult::ERROR, venue)));
        }
        self.tidy_after(id);
        outcome
    }

    /// Forgets those who left, files the room under its next deadline, and drops it if unused.
    fn tidy_after(&mut self, id: RoomId) {
        for member in self.venue.departed.drain(..) {
            self.routes.remove(&member.token);
            self.identities.remove(&member.identity);
            self.limits.note_departure(member.link.address, &member.seats);
            self.venue.metrics.sessions.dec();
        }
        let Some(room) = self.rooms.get_mut(&id) else {
            return;
        };
        let is_dropped = room.is_unused() && room.maker.is_some();
        let deadline = room.deadline(&self.venue).filter(|_| !is_dropped);
        if deadline != room.wake_at {
            if let Some(old) = std::mem::replace(&mut room.wake_at, deadline) {
                self.wake_ups.remove(&(old, id));
            }
            self.wake_ups.extend(deadline.map(|deadline| (deadline, id)));
        }
        if let Some(maker) = room.maker.filter(|_| is_dropped) {
            self.limits.rooms_made.subtract(maker, 1);
            self.venue.metrics.rooms.dec();
            self.rooms.remove(&id);
        }
    }
}

fn complaint_about(error: &WireError) -> Option<ServerMessage> {
    let code = match error {
        WireError::Version => code::BAD_VERSION,
        WireError::Malformed(_) => code::BAD_MESSAGE,
        WireError::StrayError => return None,
    };
    Some(ServerMessage::Error(Notice::new(code, error.to_string())))
}

#[cfg(test)]
mod tests {
    use botliga_games::settings::{Setting, Settings};
    use botliga_protocol::wire::{Join, Role};

    use super::*;

    #[test]
    fn a_panic_in_a_room_ends_only_its_match() {
        let mut settings = Settings::default();
        settings.set("lobby_wait", Setting::Whole(0));
        let now = Instant::now();
        let mut arena = Arena::new(ServerConfig::new(settings).unwrap(), [7; 32], now).unwrap();
        for (port, room) in [(1, "soccer"), (2, "other")] {
            let address = Peer::Udp(([127, 0, 0, 1], port).into());
            let mut join = Join::new(Role::Player);
            (join.room, join.game) = (Some(room.into()), Some("soccer".into()));
            arena.join(Link { address, dialect: Dialect::Json }, &join).unwrap();
        }
        arena.handle_timeout(now);

        arena.with_room(1, |_, _| panic!("a bug in a game"));

        let Some(Report::Ended(_, last)) = arena.poll_report() else {
            panic!("the match should have ended");
        };
        assert_eq!(last.result.reason, "error");
        let playing = arena.room_list(0).rooms.into_iter().filter(|room| room.turn.is_some());
        assert_eq!(playing.map(|room| room.name).collect::<Vec<_>>(), ["other"]);
    }
}
