//! Limits on clients, rooms and traffic, so that nobody can overload the server.

mod counts;
mod workload;

use std::net::{IpAddr, Ipv6Addr};
use std::time::{Duration, Instant};

use botliga_protocol::wire::{Notice, code};
pub(crate) use counts::Quota;
pub use counts::Tally;
use workload::Workload;

use crate::config::ServerConfig;
use crate::outbox::Peer;

/// How much JSON and text is parsed from all senders that have not joined, in each window.
/// The worst JSON takes about 60 ns a byte to refuse, so this is a small part of a core.
const STRANGERS_BYTES: usize = 48 * 1024;
/// An odd length, so that a client who retries at a round interval does not always find it used up.
const STRANGERS_WINDOW: Duration = Duration::from_millis(37);
/// A join is shorter than this, and has a quota that longer datagrams cannot use up.
const SHORT_DATAGRAM_BYTES: usize = 512;
const MEMBER_BYTES: usize = 512 * 1024;
const MEMBER_WINDOW: Duration = Duration::from_millis(250);
/// For each host. Joins are limited because each may search every room and write to the log.
const JOINS_A_SECOND: usize = 300;

/// One IPv4 address, or one IPv6 /64 network. Limits treat it as one machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Host(IpAddr);

impl From<IpAddr> for Host {
    fn from(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(v6) => Ipv6Addr::from_bits(v6.to_bits() >> 64 << 64).into(),
            v4 => v4,
        })
    }
}

/// Why the server takes no more.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum LimitReached {
    #[error("this server has its limit of {0} clients (`max_clients`)")]
    Clients(usize),
    #[error("this server has its limit of {0} rooms (`max_rooms`)")]
    Rooms(usize),
    #[error("one machine may hold {0} seats here, a viewer counting as one (`max_host_seats`)")]
    HostSeats(usize),
    #[error("one machine may make {0} rooms here (`max_host_rooms`)")]
    HostRooms(usize),
    #[error("this server is too busy to keep more players on time; try again later")]
    Workload,
}

impl From<LimitReached> for Notice {
    fn from(limit: LimitReached) -> Self {
        Self::new(code::SERVER_FULL, limit.to_string())
    }
}

/// What one session counts as.
#[derive(Clone, Copy)]
pub(crate) struct Usage {
    pub host: Host,
    seats: usize,
    /// The maker of a room that exists only for this session.
    pub room_maker: Option<Host>,
}

impl Usage {
    pub fn of_session(peer: Peer, seats: &[usize]) -> Self {
        Self { host: peer.host().into(), seats: seats_counted(seats), room_maker: None }
    }
}

pub(crate) struct Limits {
    sessions: Tally<Peer>,
    seats: Tally<Host>,
    pub rooms_made: Tally<Host>,
    /// By whether the datagram is short. Not by sender, since a stranger's address may be forged.
    strangers_bytes: Quota<bool>,
    members_bytes: Quota<Peer>,
    joins: Quota<Host>,
    pub workload: Workload,
}

impl Limits {
    pub fn new(now: Instant) -> Self {
        Self {
            sessions: Tally::default(),
            seats: Tally::default(),
            rooms_made: Tally::default(),
            strangers_bytes: Quota::new(STRANGERS_BYTES, STRANGERS_WINDOW),
            members_bytes: Quota::new(MEMBER_BYTES, MEMBER_WINDOW),
            joins: Quota::new(JOINS_A_SECOND, Duration::from_secs(1)),
            workload: Workload::new(now),
        }
    }

    pub fn add_session(&mut self, peer: Peer, seats: &[usize]) {
        self.sessions.add(peer, 1);
        self.seats.add(peer.host().into(), seats_counted(seats));
    }

    pub fn remove_session(&mut self, peer: Peer, seats: &[usize]) {
        self.sessions.subtract(peer, 1);
        self.seats.subtract(peer.host().into(), seats_counted(seats));
    }

    pub fn has_session(&self, peer: Peer) -> bool {
        self.sessions.of(peer) > 0
    }

    /// Whether this much JSON or text is parsed. Binary is too cheap to need a quota.
    pub fn may_parse(
        &mut self,
        now: Instant,
        from: Peer,
        bytes: usize,
        config: &ServerConfig,
    ) -> bool {
        if self.has_session(from) {
            config.outruns_real_time() || self.members_bytes.spend(now, from, bytes)
        } else {
            self.strangers_bytes.spend(now, bytes <= SHORT_DATAGRAM_BYTES, bytes)
        }
    }

    pub fn may_try_to_join(&mut self, now: Instant, from: Peer) -> bool {
        self.joins.spend(now, from.host().into(), 1)
    }

    /// Whether the server has time for a newcomer.
    pub fn check_workload(&self, config: &ServerConfig) -> Result<(), LimitReached> {
        let is_too_busy = self.workload.is_too_heavy() && !config.outruns_real_time();
        if is_too_busy { Err(LimitReached::Workload) } else { Ok(()) }
    }

    /// Whether a client may have `wanted` in place of `given_up`, on a server with `rooms` rooms.
    pub fn check(
        &self,
        wanted: Usage,
        given_up: Option<Usage>,
        rooms: usize,
        config: &ServerConfig,
    ) -> Result<(), LimitReached> {
        let ServerConfig { max_clients, max_host_seats, max_rooms, max_host_rooms, .. } = *config;
        let host = wanted.host;
        let freed_seats = given_up.filter(|old| old.host == host).map_or(0, |old| old.seats);
        let freed_room = given_up.and_then(|old| old.room_maker);

        let clients = self.sessions.total() - usize::from(given_up.is_some());
        let host_seats = self.seats.of(host) - freed_seats;
        let rooms = rooms - usize::from(freed_room.is_some());
        let host_rooms = self.rooms_made.of(host) - usize::from(freed_room == Some(host));
        let wants_room = wanted.room_maker.is_some();
        if clients >= max_clients {
            Err(LimitReached::Clients(max_clients))
        } else if host_seats + wanted.seats > max_host_seats {
            Err(LimitReached::HostSeats(max_host_seats))
        } else if wants_room && rooms >= max_rooms {
            Err(LimitReached::Rooms(max_rooms))
        } else if wants_room && host_rooms >= max_host_rooms {
            Err(LimitReached::HostRooms(max_host_rooms))
        } else {
            Ok(())
        }
    }
}

fn seats_counted(seats: &[usize]) -> usize {
    seats.len().max(1)
}
