//! Changes to a match that no seat's action makes.

use serde::{Deserialize, Serialize};

/// What a server or a coach does to a match between two turns. Recordings keep each one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Intervention {
    /// The seat's player comes onto the field.
    Enter { seat: usize },
    /// The seat's player leaves the field.
    Exit { seat: usize },
    /// The seat's player becomes its team's goalkeeper.
    Keeper { seat: usize },
    /// Puts a seat's player, or with no seat the ball, at rest at a place in the frame's units.
    Place { seat: Option<usize>, x: i64, y: i64 },
    /// Ends the current period.
    NextPeriod,
}
