//! What a client learns from its server.

use botliga_games::{Events, Frame, MatchResult, Observation};
use botliga_protocol::wire::{Chat, Notice, Roster, Welcome};

/// News from the server. Repeated and outdated datagrams are already left out.
#[derive(Clone, Debug)]
#[non_exhaustive]
// Boxing would allocate on every tick.
#[allow(clippy::large_enum_variant)]
pub enum Event {
    /// The server does not answer. The client keeps trying.
    NoAnswer,
    /// The client is in a room, for the first time or again.
    Joined(Welcome),
    /// *Unstable.* Who is in the room.
    Roster(Roster),
    /// One of the player's seats is asked for its action.
    Turn(Turn),
    /// For a viewer: everything visible, and what led to it.
    Frame(Frame, Events),
    /// A match is over.
    Ended(MatchResult),
    /// Somebody in the room spoke.
    Chat(Chat),
    /// Something that the client sent was wrong, or the server is shutting down.
    Warning(Notice),
}

/// One seat's view of one turn.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Turn {
    /// Counts the room's matches from 1.
    pub match_number: u32,
    /// Counts the room's turns, and never goes back.
    pub tick: u64,
    /// The seat that is asked.
    pub seat: usize,
    /// What it sees.
    pub observation: Observation,
}
