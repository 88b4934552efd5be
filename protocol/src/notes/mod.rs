//! A bot's log lines and drawings. They never change a match, and only its owner may see them.

#[cfg(feature = "recordings")]
mod file;

use botliga_games::fields::{self, Author, FieldResult, Fields};
use botliga_games::text::plain;
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[cfg(feature = "recordings")]
pub use file::{NotesWriter, owner_of, read_beside};

const MAX_SHAPES: usize = 48;
/// A longer log line is cut to this length.
pub const MAX_LOG_LINE_BYTES: usize = 2000;
/// The most notes, as JSON, that are kept for one seat in one match.
pub const MAX_BYTES_A_SEAT: usize = 8 << 20;
const MAX_TEXT_BYTES: usize = 40;
const MAX_COLOUR_BYTES: usize = 20;
const PLACES: std::ops::RangeInclusive<i64> = -100_000..=100_000;

/// What a bot printed or drew while it thought about a turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub turn: u32,
    pub seat: usize,
    pub log: Option<String>,
    pub debug: Vec<Shape>,
}

/// In the observation's coordinates. It is a line if it has `to`, a circle if it has `r`,
/// and otherwise its `text`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shape {
    pub at: [i64; 2],
    pub to: Option<[i64; 2]>,
    pub r: Option<i64>,
    pub text: Option<String>,
    pub color: Option<String>,
}

impl Note {
    /// A log line, cut to its limit and made safe to show.
    pub fn log(turn: u32, seat: usize, line: &str) -> Self {
        Self { turn, seat, log: Some(plain(line, MAX_LOG_LINE_BYTES)), debug: Vec::new() }
    }

    /// A drawing.
    pub fn drawing(turn: u32, seat: usize, debug: Vec<Shape>) -> Self {
        Self { turn, seat, log: None, debug }
    }

    /// The size that counts against the limit for a seat.
    pub fn json_bytes(&self) -> usize {
        serde_json::to_vec(self).map_or(0, |json| json.len())
    }
}

/// The shapes in an action's `debug`. A mistake there is only a warning, and the action stands.
pub fn read_drawing(action: &Value, warnings: &mut Vec<String>) -> Vec<Shape> {
    let mut shapes = Vec::new();
    let Some(debug) = action.get("debug").filter(|debug| !debug.is_null()) else {
        return shapes;
    };
    let outcome =
        fields::read(&serde_json::json!({"debug": debug}), Author::Bot, warnings, |action| {
            action
                .each_object("debug", |_, shape| read_shape(shape).map(|shape| shapes.push(shape)))
        });
    if let Err(error) = outcome {
        warnings.push(format!("a drawing is left out: {error}"));
    }
    if shapes.len() > MAX_SHAPES {
        warnings.push(format!("`debug` shows only its first {MAX_SHAPES} shapes"));
        shapes.truncate(MAX_SHAPES);
    }
    shapes
}

fn read_shape(shape: &mut Fields) -> FieldResult<Shape> {
    let at = shape.pair("at", PLACES)?;
    Ok(Shape {
        at: at.ok_or_else(|| shape.error("at", "is needed, as in [x, y]"))?,
        to: shape.pair("to", PLACES)?,
        r: shape.whole("r", 0..=*PLACES.end())?,
        text: shape.text("text")?.map(|text| plain(text, MAX_TEXT_BYTES)),
        color: shape.text("color")?.map(|colour| plain(colour, MAX_COLOUR_BYTES)),
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_mistake_in_a_drawing_is_named_and_the_shapes_before_it_stay() {
        let action = json!({"debug": [{"at": [1.6, 2], "r": 3, "colour": "red"}, {"to": [1, 2]}]});
        let mut warnings = Vec::new();
        let shapes = read_drawing(&action, &mut warnings);
        assert_eq!((shapes.len(), shapes[0].at, shapes[0].r), (1, [2, 2], Some(3)));
        assert!(
            warnings[0].ends_with("did you mean `color`?")
                && warnings[1].contains("`debug[1].at` is needed")
        );
    }

    #[test]
    fn the_largest_drawing_fits_in_a_clients_datagram() {
        let far = [-100_000, -100_000];
        let shape = json!({"at": far, "to": far, "r": 100_000, "text": "x".repeat(99), "color": "x".repeat(99)});
        let shapes = read_drawing(&json!({"debug": vec![shape; 99]}), &mut Vec::new());
        assert_eq!(shapes.len(), MAX_SHAPES);
        assert!(Note::drawing(0, 0, shapes).json_bytes() + 200 < crate::wire::MAX_CLIENT_BYTES);
    }
}
