//! The whole server as a state machine, with no socket and no clock of its own.

mod admin;
mod joining;
mod messages;
mod searches;
mod text;

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use botliga_games::{MatchResult, SetupError};
use botliga_protocol::wire::{Notice, Token, code};
use dashmap::DashMap;
use tracing::error;

use crate::config::{Pace, ServerConfig};
use crate::context::{Report, ServerContext};
use crate::limits::Limits;
use crate::metrics::Metrics;
use crate::outbox::{Peer, Transmit};
use crate::room::{Identity, Room};

/// Counts rooms in the order of their making.
pub(crate) type RoomId = u64;

/// All rooms and sessions.
///
/// Give it input with [`Arena::handle_datagram`], and call [`Arena::handle_timeout`] when
/// [`Arena::deadline`] has come. After either, drain [`Arena::poll_transmit`] and
/// [`Arena::poll_report`]. Run what [`Arena::poll_search`] gives on another thread, and return its
/// outcome with [`Arena::handle_search`]. Stop when [`Arena::is_closed`].
pub struct Arena {
    context: ServerContext,
    rooms: BTreeMap<RoomId, Room>,
    rooms_made: RoomId,
    routes: DashMap<Token, RoomId>,
    identities: HashMap<Identity, Token>,
    sessions_made: u64,
    /// Remembered so that a client who missed the news does not simply join again.
    recently_kicked: VecDeque<Token>,
    wake_ups: BTreeSet<(Instant, RoomId)>,
    rooms_awaiting_search: VecDeque<RoomId>,
    searches_begun: u64,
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
            context: ServerContext::new(config, key, now),
            rooms: BTreeMap::new(),
            rooms_made: 0,
            routes: DashMap::new(),
            identities: HashMap::new(),
            sessions_made: 0,
            recently_kicked: VecDeque::new(),
            wake_ups: BTreeSet::new(),
            rooms_awaiting_search: VecDeque::new(),
            searches_begun: 0,
            farewell: None,
            is_closed: false,
            limits: Limits::new(now),
            refusal_logged_at: None,
        };
        for setup in arena.context.config.offered.clone() {
            let room = Room::new(setup.game.name().to_owned(), setup, &arena.context.config, None)?;
            arena.add_room(room);
        }
        Ok(arena)
    }

    /// A stream has closed. Its viewers are gone, and its players keep their seats until `idle`.
    pub fn handle_disconnect(&mut self, now: Instant, peer: Peer) {
        self.context.now = now;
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
            self.with_room(id, |room, context| room.remove(token, None, context));
        }
    }

    /// Gives each room whose deadline has come one go, so that no fast room holds up another.
    pub fn handle_timeout(&mut self, now: Instant) {
        self.context.now = now;
        let due = self.wake_ups.range(..=(now, RoomId::MAX));
        for id in due.map(|(_, id)| *id).collect::<Vec<_>>() {
            self.with_room(id, Room::handle_timeout);
        }
        if self.context.config.match_limit == Some(self.context.matches_ended) {
            self.close(now, Notice::new(code::FINISHED, "the server has played all its matches"));
        }
        self.finish_closing();
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.wake_ups.first().map(|(deadline, _)| *deadline)
    }

    /// Whether input may lie unread until the deadline and hold up no match.
    pub fn input_can_wait(&self) -> bool {
        self.context.config.pace == Pace::Realtime
    }

    /// Tells of a spell of work that has ended `now`. Too much of it turns newcomers away.
    pub fn note_work(&mut self, now: Instant, spell: Duration) {
        self.limits.workload.note(now, spell);
        self.context.metrics.busy_s.inc_by(spell.as_secs_f64());
        self.context.metrics.pulse(now);
    }

    pub fn metrics(&self) -> &Metrics {
        &self.context.metrics
    }

    pub fn poll_transmit(&mut self) -> Option<Transmit> {
        self.context.outbox.pop()
    }

    pub fn poll_report(&mut self) -> Option<Report> {
        self.context.reports.pop_front()
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    fn room_of(&self, token: Token) -> Option<RoomId> {
        self.routes.get(&token).map(|route| *route)
    }

    fn add_room(&mut self, room: Room) -> RoomId {
        if let Some(maker) = room.maker {
            self.limits.rooms_made.add(maker, 1);
        }
        self.context.metrics.rooms.inc();
        self.rooms_made += 1;
        self.rooms.insert(self.rooms_made, room);
        self.rooms_made
    }

    /// The one way into a room. A panic there ends its match and nothing else.
    fn with_room<T>(
        &mut self,
        id: RoomId,
        work: impl FnOnce(&mut Room, &mut ServerContext) -> T,
    ) -> Option<T> {
        let (room, context) = (self.rooms.get_mut(&id)?, &mut self.context);
        let outcome = catch_unwind(AssertUnwindSafe(|| work(room, context))).ok();
        if outcome.is_none() {
            error!("{}: the match ends because of a fault in the server", room.name);
            // The match is dropped first, so even a second panic leaves the room sound.
            let _ = catch_unwind(AssertUnwindSafe(|| room.end_match(MatchResult::ERROR, context)));
        }
        self.update_search_line(id);
        self.tidy_after(id);
        outcome
    }

    /// Forgets those who left, files the room under its next deadline, and drops it if unused.
    fn tidy_after(&mut self, id: RoomId) {
        for member in self.context.departed.drain(..) {
            self.routes.remove(&member.token);
            self.identities.remove(&member.identity);
            self.limits.note_departure(member.link.address, &member.seats);
            self.context.metrics.sessions.dec();
        }
        let Some(room) = self.rooms.get_mut(&id) else {
            return;
        };
        let is_dropped = room.is_unused() && room.maker.is_some();
        let deadline = room.deadline(&self.context).filter(|_| !is_dropped);
        if deadline != room.wake_at {
            if let Some(old) = std::mem::replace(&mut room.wake_at, deadline) {
                self.wake_ups.remove(&(old, id));
            }
            self.wake_ups.extend(deadline.map(|deadline| (deadline, id)));
        }
        if let Some(maker) = room.maker.filter(|_| is_dropped) {
            self.limits.rooms_made.subtract(maker, 1);
            self.context.metrics.rooms.dec();
            self.rooms.remove(&id);
        }
    }
}

#[cfg(test)]
mod tests {
    use botliga_games::settings::{Setting, Settings};
    use botliga_protocol::wire::{Dialect, Join, Role};

    use super::*;
    use crate::outbox::Link;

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
