//! What a room tells an adapter, which passes it on to the clients of another protocol.

use botliga_games::{Events, Frame};
use botliga_protocol::wire::Token;

/// Something that has happened in a room.
pub(crate) enum RoomEvent {
    /// A match or an exhibition has begun.
    Started,
    /// A new frame. A room makes this event only while it has an adapter's clients.
    Shown(Box<ShownFrame>),
    Paused,
    Resumed,
    /// A match has ended with this score.
    Ended(Vec<i64>),
    Left {
        token: Token,
        seats: Vec<usize>,
    },
    /// The game has panicked, and every member has been removed.
    Failed,
}

pub(crate) struct ShownFrame {
    pub match_number: u32,
    pub tick: u64,
    pub frame: Frame,
    pub events: Events,
}
