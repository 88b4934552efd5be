//! What clients send. Every message is safe to repeat.

use std::str::FromStr;

use botliga_games::controls::Intent;
use botliga_games::{Action, serde_by_format, tagged_enum};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::{Coaching, JSON_VERSION, Token};

tagged_enum! {
    tag = "type";
    /// One datagram from a client.
    #[derive(Clone, Debug, PartialEq)]
    #[allow(clippy::large_enum_variant)]
    pub enum ClientMessage {
        Join(Join),
        Act(Act),
        Ping { token: Token },
        Say { token: Token, text: String },
        Bye { token: Token },
        Rooms(RoomsQuery),
        /// A person in the lobby wants to start.
        Ready { token: Token },
        /// From a person. One whose `seq` is not above the last is a repeat.
        Intent { token: Token, seq: u32, intent: Intent },
        /// `secret` is the admin token or password, and `seq` is as in `Intent`.
        Coach { token: Token, seq: u32, secret: String, command: Coaching },
        /// In JSON only, even from a binary client.
        Notes(Notes),
        /// Is any server there?
        Find,
    }
}

/// Whether a client plays or watches.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Player,
    Viewer,
}

/// Asks for seats in a room, or to watch it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Join {
    pub v: u8,
    pub role: Role,
    pub name: Option<String>,
    pub room: Option<String>,
    pub game: Option<String>,
    pub variant: Option<String>,
    pub team: Option<usize>,
    pub seats: Option<Seats>,
    /// A person plays these seats, so the room steps on the clock and waits for `ready`.
    pub person: Option<bool>,
    /// A person's first intent, which is in time for turn 0. It is for a build.
    pub intent: Option<Intent>,
    /// The house bot for a room that this join makes.
    pub fill: Option<String>,
    /// A secret that takes the seats back from any address.
    pub id: Option<String>,
    pub password: Option<String>,
    /// A player's private key or the admin token, which shows a viewer bots' notes.
    pub key: Option<String>,
    pub cookie: Option<String>,
    /// A person asks the room to start only when its people are ready.
    pub wait: Option<bool>,
}

impl Join {
    /// A join that leaves every choice to the server.
    pub fn new(role: Role) -> Self {
        Self {
            v: JSON_VERSION,
            role,
            name: None,
            room: None,
            game: None,
            variant: None,
            team: None,
            seats: None,
            person: None,
            intent: None,
            fill: None,
            id: None,
            password: None,
            key: None,
            cookie: None,
            wait: None,
        }
    }
}

/// How many seats of one team a player takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seats {
    /// This many.
    Count(usize),
    /// One whole side.
    All,
}

impl FromStr for Seats {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            Ok(count @ 1..) => Ok(Self::Count(count)),
            _ if text == "all" => Ok(Self::All),
            _ => Err("`seats` must be `all` or a number from 1"),
        }
    }
}

const _: () = {
    #[derive(Serialize, Deserialize)]
    #[serde(remote = "Seats")]
    enum Compact {
        Count(usize),
        All,
    }

    struct Readable;

    impl Readable {
        fn serialize<S: Serializer>(seats: &Seats, serializer: S) -> Result<S::Ok, S::Error> {
            match seats {
                Seats::Count(count) => count.serialize(serializer),
                Seats::All => serializer.serialize_str("all"),
            }
        }

        fn deserialize<'de, D: Deserializer<'de>>(source: D) -> Result<Seats, D::Error> {
            let text = Value::deserialize(source)?.to_string();
            text.trim_matches('"').parse().map_err(D::Error::custom)
        }
    }

    serde_by_format!(Seats);
};

/// A seat's answer to the observation of one tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Act {
    pub token: Token,
    pub tick: u64,
    /// Needed only by a session with several seats.
    pub seat: Option<usize>,
    #[serde(default = "Reply::left_out")]
    pub action: Reply,
}

/// A line that a bot printed, or else what it drew.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Notes {
    pub token: Token,
    pub tick: u64,
    pub seat: usize,
    pub log: Option<String>,
    /// Holds `debug`, as an action does.
    #[serde(flatten)]
    pub drawing: Value,
}

/// A seat's answer to an observation.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Action(Action),
    /// The bot has no answer, so the room need not wait for one.
    Pass,
    /// The bot's answer could not be read.
    Invalid,
    /// An action in JSON, which only the room's game can read.
    Unread(Value),
}

impl Reply {
    /// An `act` with no `action` at all, which is a mistake and not a pass.
    fn left_out() -> Self {
        Self::Unread(Value::Null)
    }
}

const _: () = {
    #[derive(Serialize, Deserialize)]
    #[serde(remote = "Reply")]
    enum Compact {
        Action(Action),
        Pass,
        Invalid,
        #[serde(skip)]
        Unread(Value),
    }

    struct Readable;

    impl Readable {
        fn serialize<S: Serializer>(reply: &Reply, serializer: S) -> Result<S::Ok, S::Error> {
            match reply {
                Reply::Action(action) => action.serialize(serializer),
                Reply::Pass => serializer.serialize_none(),
                Reply::Invalid => serializer.serialize_str("invalid"),
                Reply::Unread(json) => json.serialize(serializer),
            }
        }

        fn deserialize<'de, D: Deserializer<'de>>(source: D) -> Result<Reply, D::Error> {
            Ok(match Value::deserialize(source)? {
                Value::Null => Reply::Pass,
                json => Reply::Unread(json),
            })
        }
    }

    serde_by_format!(Reply);
};

/// Asks for the rooms, a datagram's worth at a time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RoomsQuery {
    /// The `next` of the page before.
    #[serde(default)]
    pub from: u64,
    pub cookie: Option<String>,
}
