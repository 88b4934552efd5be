//! The results of a league's matches, with their recordings and notes.

use std::fs;
use std::path::PathBuf;

use botliga_protocol::notes::{self, Note};
use rusqlite::Params;
use serde::Serialize;

use super::{EntrantId, League};
use crate::cup::Pairing;
use crate::error::{Result, at};
use crate::job::notes_owner;
use crate::{Fault, Outcome};

/// The stored result of a cup's match.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PlayedMatch {
    /// The cup's number.
    pub cup: u32,
    /// Its number in the cup. Some numbers are not used.
    pub number: u32,
    /// From 1, through the round robin and on through the knockout.
    pub round: u32,
    /// False in the round robin.
    pub is_knockout: bool,
    /// The match's own seed.
    pub seed: u64,
    /// Who played team 0 and team 1.
    pub sides: [EntrantId; 2],
    /// As it stood at the end, even after a forfeit.
    pub score: [i64; 2],
    /// A side. `None` is a draw, or a loss for both if both forfeited.
    pub winner: Option<usize>,
    /// Why each side forfeited, if it did.
    pub faults: [Option<Fault>; 2],
    /// False if it was decided before it began.
    pub has_recording: bool,
}

impl PlayedMatch {
    pub(crate) fn new(cup: u32, pairing: &Pairing, outcome: &Outcome) -> Self {
        let Pairing { number, round, is_knockout, seed, sides } = *pairing;
        let score = |side| outcome.result.as_ref()?.score.get(side).copied();
        let fault = |side: usize| Some(outcome.forfeits.get(side)?.as_ref()?.fault);
        Self {
            cup,
            number,
            round,
            is_knockout,
            seed,
            sides,
            score: [0, 1].map(|side| score(side).unwrap_or(0)),
            winner: outcome.winner(),
            faults: [0, 1].map(fault),
            has_recording: outcome.result.is_some(),
        }
    }

    /// Whether either side forfeited.
    pub fn is_forfeit(&self) -> bool {
        self.faults.iter().any(Option::is_some)
    }

    /// Whether it was played out, and nobody won.
    pub fn is_draw(&self) -> bool {
        self.winner.is_none() && !self.is_forfeit()
    }
}

impl League {
    /// A cup's matches, in the order of their numbers.
    pub fn matches(&self, cup: u32) -> Result<Vec<PlayedMatch>> {
        self.matches_where("cup = ?", [cup])
    }

    /// An entrant's matches in every cup, oldest first.
    pub fn matches_of(&self, entrant: EntrantId) -> Result<Vec<PlayedMatch>> {
        self.matches_where("? IN (entrant0, entrant1)", [entrant])
    }

    /// `None` if that match has not been played.
    pub fn played_match(&self, cup: u32, number: u32) -> Result<Option<PlayedMatch>> {
        Ok(self.matches_where("cup = ? AND number = ?", [cup, number])?.pop())
    }

    /// Where its recording was written, if it has one.
    pub fn recording_path(&self, played: &PlayedMatch) -> Option<PathBuf> {
        played.has_recording.then(|| self.path_of(played))
    }

    /// One side's log, warnings and drawings. Only its owner may see them.
    pub fn notes(&self, played: &PlayedMatch, side: usize) -> Vec<Note> {
        notes::read_beside(&self.path_of(played), Some(notes_owner(side))).collect()
    }

    /// The files come first, so that no stored match lacks them. If we die in between, the match
    /// is played again and they are replaced.
    pub(crate) fn store_match(&self, played: &PlayedMatch, outcome: &Outcome) -> Result<()> {
        let folder = self.recordings_of(played.cup);
        fs::create_dir_all(&folder).map_err(at(&folder))?;
        outcome.save(&self.path_of(played))?;
        let result = outcome.result.as_ref().map(|result| serde_json::json!(result).to_string());
        let PlayedMatch { cup, number, round, is_knockout, seed, sides, score, .. } = played;
        let (winner, faults) = (played.winner, played.faults);
        self.database().execute(
            "INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                cup,
                number,
                round,
                is_knockout,
                seed,
                sides[0],
                sides[1],
                score[0],
                score[1],
                winner,
                faults[0],
                faults[1],
                result,
            ),
        )?;
        Ok(())
    }

    pub(super) fn recordings_of(&self, cup: u32) -> PathBuf {
        self.folder.join("recordings").join(format!("cup-{cup}"))
    }

    fn path_of(&self, played: &PlayedMatch) -> PathBuf {
        self.recordings_of(played.cup).join(format!("match-{}", played.number))
    }

    fn matches_where(&self, condition: &str, parameters: impl Params) -> Result<Vec<PlayedMatch>> {
        let query = format!(
            "SELECT cup, number, round, is_knockout, seed, entrant0, entrant1, score0, score1,
                    winner, fault0, fault1, result NOT NULL
             FROM matches WHERE {condition} ORDER BY cup, number"
        );
        self.select(&query, parameters, |row| {
            Ok(PlayedMatch {
                cup: row.get(0)?,
                number: row.get(1)?,
                round: row.get(2)?,
                is_knockout: row.get(3)?,
                seed: row.get(4)?,
                sides: [row.get(5)?, row.get(6)?],
                score: [row.get(7)?, row.get(8)?],
                winner: row.get(9)?,
                faults: [row.get(10)?, row.get(11)?],
                has_recording: row.get(12)?,
            })
        })
    }
}
