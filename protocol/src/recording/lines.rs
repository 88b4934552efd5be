//! The three kinds of line in a recording: the header, a turn and the result.

use botliga_games::{Action, Answer, Events, Frame, Intervention, Match, MatchResult, Setup};
use serde::{Deserialize, Serialize};

use crate::wire::Chat;

/// The version of the recording format that is written.
pub const FORMAT_VERSION: u32 = 1;

/// The first line: what the match was started from, and who played.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    pub format: u32,
    pub rules_version: u32,
    #[serde(flatten)]
    pub setup: Setup,
    pub tick_ms: u32,
    /// The teams' names.
    pub teams: Vec<String>,
    pub seats: Vec<Seat>,
    /// It comes from Tao of Soccer, and holds frames but no seed, settings or actions.
    #[serde(rename = "imported", default, skip_serializing_if = "std::ops::Not::not")]
    pub is_imported: bool,
}

/// Who had a seat when the match began.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Seat {
    pub seat: usize,
    pub team: usize,
    pub name: String,
}

impl Header {
    /// The header of `game`, with these names for its teams.
    pub fn new(game: &Match, teams: Vec<String>) -> Self {
        let seats = game.seats().iter().map(|seat| Seat {
            seat: seat.seat,
            team: seat.team,
            name: seat.name.clone(),
        });
        Self {
            format: FORMAT_VERSION,
            rules_version: game.setup().rules_version(),
            setup: game.setup().clone(),
            tick_ms: game.state().tick_ms(),
            teams,
            seats: seats.collect(),
            is_imported: false,
        }
    }
}

/// What everyone saw on a turn, and all that was done in answer.
#[derive(Clone, Debug, Serialize)]
pub struct Turn {
    pub turn: u32,
    pub state: Frame,
    /// What led to `state`.
    pub events: Events,
    pub actions: Vec<Option<Action>>,
    pub chat: Vec<Chat>,
    pub inputs: Vec<Input>,
}

impl Turn {
    /// The turn that `game` is about to play with `answers`.
    pub fn new(game: &Match, answers: &[Answer]) -> Self {
        Self {
            turn: game.state().turn(),
            state: game.state().frame(),
            events: game.events().clone(),
            actions: answers.iter().map(|answer| answer.action().cloned()).collect(),
            chat: Vec::new(),
            inputs: Vec::new(),
        }
    }
}

/// Something other than an action that happened during a turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Input {
    Join {
        seat: usize,
        name: String,
    },
    Leave {
        seat: usize,
    },
    /// From this turn the seat's actions come from `name`.
    Takeover {
        seat: usize,
        name: String,
        house: bool,
    },
    /// A change by a coach or the server. The line's `state` already shows it.
    #[serde(untagged)]
    Intervention(Intervention),
}

/// The result, with the frame that the last turn led to.
#[derive(Clone, Debug, Serialize)]
pub struct Last {
    pub result: MatchResult,
    pub state: Frame,
    pub events: Events,
    pub inputs: Vec<Input>,
}

impl Last {
    /// The last line of `game`.
    pub fn new(game: &Match, result: MatchResult) -> Self {
        Self {
            result,
            state: game.state().frame(),
            events: game.events().clone(),
            inputs: Vec::new(),
        }
    }
}
