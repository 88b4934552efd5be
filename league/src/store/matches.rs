//! Stores matches, and reads them back.

use rusqlite::{Params, Transaction, params};

use super::{EntrantId, League, now};
use crate::error::Result;
use crate::{CupPlace, MatchId, MatchKind, MatchRecord, MatchSide, Outcome, PlayedMatch, Player};

/// Of a forfeit's report, the database keeps the end. The notes beside the recording have it all.
const MAX_REPORT_BYTES: usize = 4000;
/// Others can use the database between two reads of this many matches.
const MATCHES_IN_A_READ: usize = 5000;

/// A match that has been played, and is not stored yet.
pub(crate) struct NewMatch {
    pub in_cup: Option<CupPlace>,
    pub seed: u64,
    /// One for each side.
    pub players: Vec<Player>,
    pub outcome: Outcome,
}

impl League {
    /// A cup's matches, in the order of their numbers.
    pub fn cup_matches(&self, cup: u32) -> Result<Vec<MatchRecord>> {
        let mut matches = self.matches_where("cup = ?", [cup])?;
        matches.sort_by_key(|played| played.in_cup.map(|place| place.number));
        Ok(matches)
    }

    /// The results between a cup's entrants, in the order of their matches' numbers.
    pub fn matches(&self, cup: u32) -> Result<Vec<PlayedMatch>> {
        let mut results: Vec<PlayedMatch> = Vec::new();
        let condition = "cup = ? AND number > ? ORDER BY number LIMIT ?";
        loop {
            let last = results.last().map_or(0, |played| played.number);
            let mut part = self.matches_where(condition, (cup, last, MATCHES_IN_A_READ))?;
            part.sort_by_key(|played| played.in_cup.map(|place| place.number));
            results.extend(part.iter().flat_map(MatchRecord::between_entrants));
            if part.len() < MATCHES_IN_A_READ {
                return Ok(results);
            }
        }
    }

    /// `None` if that match has not been played.
    pub fn cup_match(&self, cup: u32, number: u32) -> Result<Option<MatchRecord>> {
        Ok(self.matches_where("cup = ? AND number = ?", [cup, number])?.pop())
    }

    /// `None` if no match has that id.
    pub fn match_with_id(&self, id: MatchId) -> Result<Option<MatchRecord>> {
        Ok(self.matches_where("id = ?", [id])?.pop())
    }

    /// What went wrong for a side that forfeited. Only its owner may see it.
    pub fn forfeit_report(&self, id: MatchId, side: usize) -> Result<Option<String>> {
        let query = "SELECT report FROM match_sides WHERE match_id = ? AND side = ?";
        Ok(self.select(query, params![id, side], |row| row.get(0))?.pop().flatten())
    }

    /// It changes whenever a cup's match is stored or dropped.
    pub fn cup_match_count(&self) -> Result<u64> {
        let query = "SELECT count(*) FROM matches WHERE cup NOT NULL";
        Ok(self.database().query_row(query, [], |row| row.get(0))?)
    }

    /// The oldest few thousand of this season's ladder matches that are newer than `last`.
    pub(crate) fn ladder_matches_after(&self, last: MatchId) -> Result<Vec<MatchRecord>> {
        let condition = "id > ? AND season = ? AND kind = 'ladder' ORDER BY id LIMIT ?";
        self.matches_where(condition, params![last, self.season.number, MATCHES_IN_A_READ])
    }

    /// Stores all of `matches`, or none. Their files are written before that counts, so no stored
    /// match lacks them. If we die in between, the next matches replace those files.
    pub(crate) fn store_matches(
        &self,
        kind: MatchKind,
        matches: &[NewMatch],
    ) -> Result<Vec<MatchRecord>> {
        self.change(|change| {
            matches.iter().map(|new| self.insert_match(change, kind, new)).collect()
        })
    }

    fn insert_match(
        &self,
        change: &Transaction,
        kind: MatchKind,
        new: &NewMatch,
    ) -> Result<MatchRecord> {
        let NewMatch { in_cup, seed, players, outcome } = new;
        let (season, played_at, winner) = (self.season.number, now(), outcome.winner());
        let result =
            in_cup.and(outcome.result.as_ref()).map(|it| serde_json::json!(it).to_string());
        let id = change.query_row(
            "INSERT INTO matches VALUES (NULL, ?, ?, ?, ?, ?, 0, ?, ?, ?, ?, ?) RETURNING id",
            params![
                season,
                kind,
                seed,
                played_at,
                winner,
                in_cup.map(|place| place.cup),
                in_cup.map(|place| place.number),
                in_cup.map(|place| place.round),
                in_cup.map(|place| place.is_knockout),
                result,
            ],
            |row| row.get(0),
        )?;
        let insert = |(side, player)| insert_side(change, id, side, player, outcome);
        let sides = players.iter().enumerate().map(insert).collect::<Result<_>>()?;
        let (in_cup, seed, has_recording) = (*in_cup, *seed, !outcome.recording.is_empty());
        let played =
            MatchRecord { id, season, kind, in_cup, seed, played_at, sides, winner, has_recording };
        self.save_recording(change, &played, outcome)?;
        Ok(played)
    }

    /// Oldest first. `condition` may go on with an order and a limit.
    pub(super) fn matches_where(
        &self,
        condition: &str,
        parameters: impl Params,
    ) -> Result<Vec<MatchRecord>> {
        let query = format!(
            "SELECT id, season, kind, seed, played_at, winner, recording_bytes IS NOT 0,
                    cup, number, round, is_knockout,
                    entrant, version, house_bot, score, thinking_ms, fault
             FROM matches JOIN match_sides ON match_id = id
             WHERE id IN (SELECT id FROM matches WHERE {condition}) ORDER BY id, side"
        );
        let database = self.database();
        let mut statement = database.prepare(&query)?;
        let (mut rows, mut matches) = (statement.query(parameters)?, Vec::<MatchRecord>::new());
        while let Some(row) = rows.next()? {
            let (id, side): (MatchId, _) = (row.get(0)?, read_side(row)?);
            match matches.last_mut().filter(|last| last.id == id) {
                Some(played) => played.sides.push(side),
                None => matches.push(read_match(row, side)?),
            }
        }
        Ok(matches)
    }
}

fn insert_side(
    change: &Transaction,
    id: MatchId,
    side: usize,
    player: &Player,
    outcome: &Outcome,
) -> Result<MatchSide> {
    let score = outcome.result.as_ref().and_then(|it| it.score.get(side)).copied().unwrap_or(0);
    let thinking_ms = outcome.thinking_ms.get(side).copied().unwrap_or(0);
    let forfeit = outcome.forfeits.get(side).and_then(Option::as_ref);
    let (fault, report) = forfeit.map(|it| (it.fault, end_of(&it.detail))).unzip();
    let (version, house_bot) = match player {
        Player::Version { version, .. } => (Some(version), None),
        Player::House { house_bot } => (None, Some(house_bot)),
    };
    change.execute(
        "INSERT INTO match_sides VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![id, side, player.entrant(), version, house_bot, score, thinking_ms, fault, report],
    )?;
    Ok(MatchSide { player: player.clone(), score, fault, thinking_ms })
}

fn end_of(report: &str) -> &str {
    let mut starts = report.len().saturating_sub(MAX_REPORT_BYTES)..=report.len();
    starts.find_map(|start| report.get(start..)).unwrap_or_default()
}

fn read_match(row: &rusqlite::Row, first_side: MatchSide) -> rusqlite::Result<MatchRecord> {
    let in_cup = match row.get(7)? {
        Some(cup) => Some(CupPlace {
            cup,
            number: row.get(8)?,
            round: row.get(9)?,
            is_knockout: row.get(10)?,
        }),
        None => None,
    };
    Ok(MatchRecord {
        id: row.get(0)?,
        season: row.get(1)?,
        kind: row.get(2)?,
        seed: row.get(3)?,
        played_at: row.get(4)?,
        winner: row.get(5)?,
        has_recording: row.get(6)?,
        in_cup,
        sides: vec![first_side],
    })
}

fn read_side(row: &rusqlite::Row) -> rusqlite::Result<MatchSide> {
    let player = match row.get::<_, Option<EntrantId>>(11)? {
        Some(entrant) => Player::Version { entrant, version: row.get(12)? },
        None => Player::House { house_bot: row.get(13)? },
    };
    Ok(MatchSide { player, score: row.get(14)?, thinking_ms: row.get(15)?, fault: row.get(16)? })
}
