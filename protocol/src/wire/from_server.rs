//! What the server sends.

use botliga_games::{Events, Frame, GameKind, MatchResult, Observation, tagged_enum};
use serde::{Deserialize, Serialize};

use super::{Dialect, MAX_BINARY_BYTES, Token, encode};

tagged_enum! {
    tag = "type";
    #[derive(Clone, Debug, PartialEq)]
    // Boxing would allocate on every tick.
    /// One datagram from the server.
    #[allow(clippy::large_enum_variant)]
    pub enum ServerMessage {
        Challenge { cookie: String },
        Welcome(Welcome),
        Lobby(Roster),
        Obs(Obs),
        Frame(FrameMessage),
        End(End),
        Error(Notice),
        Warning(Notice),
        Chat(Chat),
        /// As `lobby`, to viewers during a match.
        Roster(Roster),
        Pong,
        Rooms(RoomList),
        Note(crate::notes::Note),
        Found(Found),
    }
}

/// The server's acceptance of a client.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Welcome {
    /// *Unstable.* The secret that stands for this session.
    pub token: Token,
    /// The room that the client is in.
    pub room: String,
    /// The room's game.
    pub game: GameKind,
    /// The game's variant.
    pub variant: String,
    /// The first of `seats`.
    pub seat: Option<usize>,
    /// The player's seats. A viewer has none.
    pub seats: Vec<usize>,
    /// The player's team.
    pub team: Option<usize>,
    /// Simulated time in one turn.
    pub tick_ms: u32,
    /// A player's private key, with which a viewer is shown its log lines and drawings.
    pub key: Option<String>,
}

impl Welcome {
    /// *Unstable.* A viewer's welcome.
    pub fn new(token: Token, room: &RoomSummary, tick_ms: u32) -> Self {
        Self {
            token,
            room: room.name.clone(),
            game: room.game,
            variant: room.variant.clone(),
            seat: None,
            seats: Vec::new(),
            team: None,
            key: None,
            tick_ms,
        }
    }
}

/// A server's answer to `find`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Found {
    /// A random number, which shows that answers from several addresses are from one server.
    pub id: u32,
    pub games: Vec<GameKind>,
    pub clients: usize,
    pub password: bool,
}

/// Who is in a room.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    pub room: String,
    pub teams: Vec<String>,
    pub seats: Vec<RosterSeat>,
    /// Seconds until the match starts, once somebody is waiting for it.
    pub countdown: Option<u32>,
    /// House bots are playing until somebody comes.
    pub exhibition: bool,
    /// A coach has paused the match.
    pub paused: bool,
    /// How many times as fast as real time the match runs, when it steps on the clock.
    pub speed: f64,
}

/// Who has one seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RosterSeat {
    pub seat: usize,
    pub team: usize,
    pub name: String,
    pub occupant: Occupant,
    pub ready: bool,
    /// Its player is not playing it now, or in the lobby cannot be heard.
    #[serde(default)]
    pub away: bool,
}

/// What kind of player has a seat.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Occupant {
    Nobody,
    House,
    Program,
    Person,
}

/// One seat's observation. The answer repeats its `tick`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Obs {
    #[serde(rename = "match")]
    pub match_number: u32,
    pub tick: u64,
    pub seat: usize,
    pub obs: Observation,
}

/// What viewers see on one tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FrameMessage {
    #[serde(rename = "match")]
    pub match_number: u32,
    pub tick: u64,
    pub state: Frame,
    pub events: Events,
}

/// The end of a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct End {
    #[serde(rename = "match")]
    pub match_number: u32,
    pub result: MatchResult,
}

impl End {
    /// Leaves out the drivers who played least, as far as it must to fit in a binary datagram.
    pub fn new(match_number: u32, result: MatchResult) -> Self {
        let mut end = Self { match_number, result };
        while end.binary_bytes() > MAX_BINARY_BYTES && end.result.drivers.pop().is_some() {}
        end
    }

    fn binary_bytes(&self) -> usize {
        let mut datagram = Vec::new();
        encode(&ServerMessage::End(self.clone()), Dialect::Binary, &mut datagram);
        datagram.len()
    }
}

/// An error or a warning from the server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Notice {
    /// For programs, such as `room_full`.
    pub code: String,
    /// For people.
    pub message: String,
}

impl Notice {
    /// *Unstable.* A notice with this code and text.
    pub fn new(code: &str, message: impl Into<String>) -> Self {
        Self { code: code.to_owned(), message: message.into() }
    }
}

/// The codes of notices.
pub mod code {
    pub const BAD_ACTION: &str = "bad_action";
    pub const BAD_COACHING: &str = "bad_coaching";
    pub const BAD_JOIN: &str = "bad_join";
    pub const BAD_MESSAGE: &str = "bad_message";
    pub const BAD_PASSWORD: &str = "bad_password";
    pub const BAD_VERSION: &str = "bad_version";
    pub const CHAT_TOO_FAST: &str = "chat_too_fast";
    pub const FINISHED: &str = "finished";
    pub const IDLE: &str = "idle";
    pub const KICKED: &str = "kicked";
    pub const NO_SUCH_ROOM: &str = "no_such_room";
    pub const REPLACED: &str = "replaced";
    pub const ROOM_FAILED: &str = "room_failed";
    pub const ROOM_FULL: &str = "room_full";
    pub const SERVER_FULL: &str = "server_full";
    pub const SHUTDOWN: &str = "shutdown";
    pub const UNKNOWN_SESSION: &str = "unknown_session";
    pub const VIEWER_FULL: &str = "viewer_full";
}

/// A line of chat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Chat {
    /// Who said it.
    pub name: String,
    /// The speaker's first seat, or `None` for a viewer.
    pub seat: Option<usize>,
    /// What was said.
    pub text: String,
}

impl Chat {
    /// *Unstable.* A line of chat.
    pub fn new(name: &str, seat: Option<usize>, text: String) -> Self {
        let name = name.to_owned();
        Self { name, seat, text }
    }
}

/// One page of the list of rooms.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoomList {
    pub rooms: Vec<RoomSummary>,
    /// The `from` that asks for more, if there are more.
    pub next: Option<u64>,
}

/// One room, as the list of rooms shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoomSummary {
    pub name: String,
    pub game: GameKind,
    pub variant: String,
    pub state: RoomState,
    pub seats: usize,
    /// Seats that players hold.
    pub players: usize,
    pub viewers: usize,
    /// The names of its first few players, each once.
    pub names: Vec<String>,
    /// The turn of the match, while one is on.
    pub turn: Option<u32>,
    pub score: Option<Vec<i64>>,
}

/// What a room is doing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RoomState {
    Empty,
    Lobby,
    Playing,
}

impl std::fmt::Display for RoomSummary {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { name, game, variant, players, seats, viewers, .. } = self;
        write!(out, "{name}: {game} {variant}, {players} of {seats} seats taken, ")?;
        write!(out, "{viewers} watching")?;
        match (self.turn, &self.score) {
            (Some(turn), Some(score)) => {
                write!(out, ", {} on turn {turn}", botliga_games::text::score_line(score))
            }
            _ if self.state == RoomState::Lobby => write!(out, ", in the lobby"),
            _ => Ok(()),
        }
    }
}
