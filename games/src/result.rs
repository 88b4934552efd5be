//! How a match ended.

use std::collections::BTreeMap;
use std::fmt;

use botliga_engine::text::{plain_name, score_line};
use serde::{Deserialize, Serialize};

use crate::GameKind;

/// The result of a match, as `--json`, the `end` message and a recording give it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MatchResult {
    /// The game that was played.
    pub game: GameKind,
    /// Its variant.
    pub variant: String,
    /// The seed, which players learn only here.
    pub seed: u64,
    /// How many turns were played.
    pub turns: u32,
    /// Each team's goals or points.
    pub score: Vec<i64>,
    /// The winning team, or `None` for a draw.
    pub winner: Option<usize>,
    /// Why the match ended, such as `full_time`.
    pub reason: String,
    /// A hash of every turn's state. Equal hashes mean equal matches.
    pub hash: String,
    /// Each seat, in order.
    pub seats: Vec<SeatResult>,
    /// Counts by team, such as `shots`. `possession` is in turns.
    pub stats: BTreeMap<String, Vec<i64>>,
    /// Who played for each team, the longest first. It is empty unless somebody played only a part
    /// of the match.
    #[serde(default)]
    pub drivers: Vec<Driver>,
}

/// *Unstable.* Reasons for which a match ends before its rules end it.
impl MatchResult {
    /// It reached the number of turns that was asked for.
    pub const TURN_LIMIT: &str = "turn_limit";
    /// Somebody stopped it.
    pub const STOPPED: &str = "stopped";
    /// The game failed.
    pub const ERROR: &str = "error";
    /// All three.
    pub const EARLY_REASONS: [&str; 3] = [Self::TURN_LIMIT, Self::STOPPED, Self::ERROR];
}

impl MatchResult {
    /// *Unstable.* Those who played for `team`, such as `greedy (95%) + ada (5%)`. A share is of the
    /// match's turns.
    pub fn team_name(&self, team: usize) -> String {
        let drivers = self.drivers.iter().filter(|driver| driver.team == team);
        let mut names: Vec<String> = drivers.map(|driver| driver.label(self.turns)).collect();
        if names.is_empty() {
            for seat in self.seats.iter().filter(|seat| seat.team == team) {
                let name = plain_name(&seat.name, "nobody");
                if !names.contains(&name) {
                    names.push(name);
                }
            }
        }
        names.join(" + ")
    }
}

/// One line, such as `ada v greedy: 2-1, ada (team 0) wins (full_time, 1200 turns, seed 7)`.
impl fmt::Display for MatchResult {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let teams: Vec<String> = (0..self.score.len()).map(|team| self.team_name(team)).collect();
        write!(out, "{}: {}, ", teams.join(" v "), score_line(&self.score))?;
        match self.winner {
            Some(team) => write!(out, "{} (team {team}) wins", self.team_name(team))?,
            None => write!(out, "a draw")?,
        }
        let reason = plain_name(&self.reason, "ended");
        write!(out, " ({reason}, {} turns, seed {})", self.turns, self.seed)
    }
}

/// One seat's part in a match.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SeatResult {
    /// The seat's number.
    pub seat: usize,
    /// Its team.
    pub team: usize,
    /// The last player who played it, or else its house bot.
    pub name: String,
    /// Turns with no answer.
    pub missed: u32,
    /// Turns played with the answer to an earlier one.
    pub late: u32,
    /// Turns whose answer could not be read.
    pub invalid: u32,
}

/// A player or a house bot that played for a team.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Driver {
    /// The team.
    pub team: usize,
    /// The player's or the house bot's name.
    pub name: String,
    /// The turns on which it played at least one of the team's seats.
    pub turns: u32,
}

impl Driver {
    /// *Unstable.* A driver with these fields.
    pub fn new(team: usize, name: &str, turns: u32) -> Self {
        Self { team, name: name.to_owned(), turns }
    }

    fn label(&self, match_turns: u32) -> String {
        let name = plain_name(&self.name, "nobody");
        if self.turns >= match_turns {
            return name;
        }
        let percent = (100.0 * f64::from(self.turns) / f64::from(match_turns)).round();
        format!("{name} ({}%)", percent.clamp(1.0, 99.0))
    }
}
