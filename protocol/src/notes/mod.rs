//! A bot's log lines and drawings. They never change a match, and only its owner may see them.

mod drawing;
#[cfg(feature = "recordings")]
mod file;

use botliga_games::serde_by_format;
use botliga_games::text::plain;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use drawing::{ChartNumber, Drawing, Shape, read_drawing};
#[cfg(feature = "recordings")]
pub use file::{NotesWriter, owner_of, path_beside, read_beside};

/// A longer log line is cut to this length.
pub const MAX_LOG_LINE_BYTES: usize = 2000;
/// The most notes, as JSON, that are kept for one seat in one match.
pub const MAX_BYTES_A_SEAT: usize = 8 << 20;

/// What a bot printed or drew while it thought about a turn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Note {
    pub turn: u32,
    pub seat: usize,
    pub log: Option<String>,
    pub debug: Vec<Shape>,
    /// They are kept apart from `debug`, where older readers expect only shapes.
    pub numbers: Vec<ChartNumber>,
}

// JSON has `numbers` only if there are some. The binary form never has them.
const _: () = {
    #[derive(Serialize, Deserialize)]
    #[serde(remote = "Note")]
    struct Readable {
        turn: u32,
        seat: usize,
        log: Option<String>,
        debug: Vec<Shape>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        numbers: Vec<ChartNumber>,
    }

    #[derive(Serialize, Deserialize)]
    #[serde(remote = "Note")]
    struct Compact {
        turn: u32,
        seat: usize,
        log: Option<String>,
        debug: Vec<Shape>,
        #[serde(skip)]
        numbers: Vec<ChartNumber>,
    }

    serde_by_format!(Note);
};

impl Note {
    /// A log line, cut to its limit and made safe to show.
    pub fn log(turn: u32, seat: usize, line: &str) -> Self {
        Self { turn, seat, log: Some(plain(line, MAX_LOG_LINE_BYTES)), ..Self::default() }
    }

    /// A drawing.
    pub fn drawing(turn: u32, seat: usize, Drawing { shapes, numbers }: Drawing) -> Self {
        Self { turn, seat, log: None, debug: shapes, numbers }
    }

    /// An action with only this drawing, which [`read_drawing`] reads.
    ///
    /// The numbers come last, so that an older server, which refuses them, keeps the shapes.
    pub fn as_action(&self) -> Value {
        let shapes = self.debug.iter().map(|shape| json!(shape));
        let numbers = self.numbers.iter().map(|number| json!(number));
        json!({"debug": shapes.chain(numbers).collect::<Vec<_>>()})
    }

    /// The size that counts against the limit for a seat.
    pub fn json_bytes(&self) -> usize {
        serde_json::to_vec(self).map_or(0, |json| json.len())
    }
}
