//! The whole server as a state machine, with no socket and no clock of its own.

mod admin;
mod admission;
mod joining;
mod messages;
mod placing;
mod room_table;
mod sessions;
mod tos_clients;

use std::time::{Duration, Instant};

use botliga_games::SetupError;
use botliga_protocol::wire::{Notice, code};

use room_table::{RoomId, RoomTable};
use sessions::Sessions;

use crate::access::Access;
use crate::config::{Pace, ServerConfig};
use crate::limits::Limits;
use crate::matches::{Matches, Report};
use crate::metrics::Metrics;
use crate::outbox::{Outbox, Peer, Transmit};
use crate::pacing::Pacing;
use crate::panics::catch_panic;
use crate::room::{Member, Room, RoomContext};
use crate::search::{Search, SearchOutcome};
use crate::secrets::{RandomBytes, Secrets};
use crate::tos::TosAdapter;

/// All rooms and sessions.
///
/// Give it input with [`Arena::handle_datagram`], and call [`Arena::handle_timeout`] when
/// [`Arena::deadline`] has come. After either, drain [`Arena::poll_transmit`] and
/// [`Arena::poll_report`]. Run what [`Arena::poll_search`] gives on another thread, and return its
/// outcome with [`Arena::handle_search`]. Stop when [`Arena::is_closed`].
pub struct Arena {
    /// The time of the call that is being handled.
    now: Instant,
    config: ServerConfig,
    metrics: Metrics,
    outbox: Outbox,
    matches: Matches,
    pacing: Pacing,

    rooms: RoomTable,
    sessions: Sessions,
    secrets: Secrets,
    access: Access,
    limits: Limits,

    tos: TosAdapter,
    /// The room that the adapter's clients join.
    tos_room: Option<RoomId>,
    tos_refusal_logged_at: Option<Instant>,

    /// What clients are told once the last results have gone out.
    farewell: Option<Notice>,
    is_closed: bool,
}

impl Arena {
    /// `key` must be random: cookies, tokens and seeds all come from it.
    pub fn new(config: ServerConfig, key: [u8; 32], now: Instant) -> Result<Self, SetupError> {
        let mut secrets = Secrets::new(key, now);
        let mut arena = Self {
            now,
            metrics: Metrics::new(now),
            outbox: Outbox::default(),
            matches: Matches::new(&config, RandomBytes::new(&key, "seeds")),
            pacing: Pacing::new(now),
            rooms: RoomTable::default(),
            sessions: Sessions::default(),
            access: Access::new(&config, secrets.new_admin_token()),
            secrets,
            limits: Limits::new(now),
            tos: TosAdapter::default(),
            tos_room: None,
            tos_refusal_logged_at: None,
            farewell: None,
            is_closed: false,
            config,
        };
        for setup in arena.config.offered.clone() {
            let game = setup.game;
            let make = || Room::new(game.name().to_owned(), setup, &arena.config, None);
            // A game that panics here has no permanent room, and the others are still served.
            let Some(room) = catch_panic(make).transpose()? else {
                continue;
            };
            let id = arena.add_room(room);
            if game == botliga_protocol::tos::GAME {
                arena.tos_room = Some(id);
            }
        }
        Ok(arena)
    }

    /// A stream has closed. Its viewers are gone, and its players keep their seats for now.
    pub fn handle_disconnect(&mut self, now: Instant, peer: Peer) {
        self.now = now;
        if !self.limits.has_session(peer) {
            return;
        }
        let is_there = |room: &Room| room.links().any(|link| link.address == peer);
        let ids: Vec<RoomId> =
            self.rooms.iter().filter(|(_, room)| is_there(room)).map(|(id, _)| id).collect();
        for id in ids {
            self.with_room(id, |room, context| room.handle_disconnect(peer, context));
        }
    }

    /// Each room whose deadline has come plays at most one turn, so that none holds up another.
    pub fn handle_timeout(&mut self, now: Instant) {
        self.now = now;
        for id in self.rooms.due(now) {
            self.with_room(id, Room::handle_timeout);
        }
        if self.matches.have_all_ended() {
            self.close(now, Notice::new(code::FINISHED, "the server has played all its matches"));
        }
        self.finish_closing();
    }

    /// When [`Arena::handle_timeout`] is next needed.
    pub fn deadline(&self) -> Option<Instant> {
        self.rooms.next_deadline()
    }

    /// The search of the room that has waited longest. Call it when a thread is free to run one.
    pub fn poll_search(&mut self) -> Option<Search> {
        loop {
            let id = self.rooms.next_search()?;
            if let Some(search) = self.with_room(id.room, |room, _| room.begin_search(id)).flatten()
            {
                return Some(search);
            }
        }
    }

    /// Gives a finished search back to its room.
    pub fn handle_search(&mut self, now: Instant, outcome: SearchOutcome) {
        self.now = now;
        self.with_room(outcome.id.room, |room, context| room.finish_search(outcome, context));
    }

    /// Whether input may stay unread until the deadline without holding up a match.
    pub fn input_can_wait(&self) -> bool {
        self.config.pace == Pace::Realtime
    }

    /// Counts work that took `duration` and has ended `now`. A busy server refuses newcomers.
    pub fn note_work(&mut self, now: Instant, duration: Duration) {
        self.limits.workload.add(now, duration);
        self.metrics.busy_s.inc_by(duration.as_secs_f64());
        self.metrics.heartbeat(now);
    }

    /// What the server counts about itself.
    pub fn metrics(&self) -> &Metrics {
        &self.metrics
    }

    /// The next datagram to send.
    pub fn poll_transmit(&mut self) -> Option<Transmit> {
        self.outbox.pop()
    }

    /// The next news of a match, for the disk and stdout.
    pub fn poll_report(&mut self) -> Option<Report> {
        self.matches.next_report()
    }

    /// Whether the server has ended its matches and told its clients that it stops.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    fn add_room(&mut self, room: Room) -> RoomId {
        if let Some(maker) = room.maker {
            self.limits.rooms_made.add(maker, 1);
        }
        self.metrics.rooms.inc();
        self.rooms.add(room)
    }

    /// Starts the session of a member that room `id` is about to admit.
    fn register(&mut self, member: &Member, id: RoomId) {
        self.sessions.add(member, id);
        self.limits.add_session(member.link.address, &member.seats);
        self.metrics.sessions.inc();
    }

    /// The only way to change a room, or to run its game's code. A panic there ends that room.
    ///
    /// Returns `None` if there is no such room, or if it has panicked.
    fn with_room<T>(
        &mut self,
        id: RoomId,
        work: impl FnOnce(&mut Room, &mut RoomContext) -> T,
    ) -> Option<T> {
        self.with_room_and_adapter(id, |room, _, context| work(room, context))
    }

    fn with_room_and_adapter<T>(
        &mut self,
        id: RoomId,
        work: impl FnOnce(&mut Room, &mut TosAdapter, &mut RoomContext) -> T,
    ) -> Option<T> {
        let room = self.rooms.get_mut(id)?;
        let context = &mut RoomContext {
            now: self.now,
            config: &self.config,
            metrics: &self.metrics,
            outbox: &mut self.outbox,
            matches: &mut self.matches,
            pacing: &mut self.pacing,
        };
        let (adapter, has_adapter) = (&mut self.tos, self.tos_room == Some(id));
        let pass_on_events =
            |room: &mut Room, adapter: &mut TosAdapter, context: &mut RoomContext| {
                for event in room.take_events().into_iter().filter(|_| has_adapter) {
                    adapter.handle_event(event, room, context);
                }
            };
        let outcome = catch_panic(|| {
            let outcome = work(room, adapter, context);
            room.end_match_if_abandoned(context);
            pass_on_events(room, adapter, context);
            outcome
        });
        if outcome.is_none() {
            room.fail(context);
            pass_on_events(room, adapter, context);
        }

        let (deadline, needs_search) = (room.deadline(context), room.needs_search());
        for member in room.take_departed() {
            self.sessions.remove(&member);
            self.limits.remove_session(member.link.address, &member.seats);
            self.metrics.sessions.dec();
        }
        match room.maker.filter(|_| room.is_unused()) {
            Some(maker) => {
                self.limits.rooms_made.subtract(maker, 1);
                self.metrics.rooms.dec();
                self.rooms.remove(id);
            }
            None => self.rooms.schedule(id, deadline, needs_search),
        }
        outcome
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

    #[test]
    fn after_a_panic_a_tao_of_soccer_2_2_client_is_sent_its_farewell_and_can_connect_again() {
        let (now, client) = (Instant::now(), Peer::Udp(([127, 0, 0, 1], 1).into()));
        let config = ServerConfig::new(Settings::default()).unwrap();
        let mut arena = Arena::new(config, [7; 32], now).unwrap();
        let packets = |arena: &mut Arena| -> Vec<_> {
            std::iter::from_fn(|| arena.poll_transmit()).map(|sent| sent.payload).collect()
        };
        let connect = |arena: &mut Arena| {
            arena.handle_datagram(now, client, b"(0 c p l f 0 0 1 team)");
            arena.handle_timeout(now);
            packets(arena)
        };
        let init = connect(&mut arena).remove(0);

        arena.with_room(arena.tos_room.unwrap(), |_, _| panic!("a bug in a game"));

        let farewell = packets(&mut arena);
        assert!(farewell.len() == 1 && farewell[0].ends_with(b" b t)"), "{farewell:?}");
        assert_eq!(arena.deadline(), None);
        assert_eq!(connect(&mut arena)[0], init);
    }
}
