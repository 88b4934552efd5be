//! Cups, and who plays in each.

use std::fs;

use rusqlite::params;
use rusqlite::types::FromSqlError;
use serde::Serialize;

use super::{EntrantId, League, now};
use crate::error::{Result, at, refuse};
use crate::{CupFormat, Fault, Forfeit};

/// One tournament. Its times are Unix seconds.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Cup {
    /// From 1.
    pub number: u32,
    /// Decides the draw, and the seed of every match.
    pub seed: u64,
    /// The version of the game's rules.
    pub rules_version: u32,
    /// How its results decide its winner.
    pub format: CupFormat,
    /// The time for which it was scheduled, if it was.
    pub slot: Option<i64>,
    /// When it was drawn.
    pub started_at: i64,
    /// `None` while it is unfinished.
    pub finished_at: Option<i64>,
    /// `None` while it is unfinished, and if every entry was barred.
    pub champion: Option<EntrantId>,
}

/// The version that an entrant plays in a cup.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CupEntry {
    /// Whose it is.
    pub entrant: EntrantId,
    /// The entrant's name.
    pub name: String,
    /// The version's number.
    pub version: u32,
    /// Whether it has played the warm-up.
    pub is_warmed_up: bool,
    /// Why it forfeits every match of this cup.
    pub barred: Option<Fault>,
}

impl League {
    /// Oldest first. Only the last can be unfinished.
    pub fn cups(&self) -> Result<Vec<Cup>> {
        let query = "SELECT number, seed, rules_version, slot, started_at, finished_at, champion,
                            format
                     FROM cups ORDER BY number";
        self.select(query, [], |row| {
            let (number, seed, rules_version, slot, started_at, finished_at, champion, format) =
                row.try_into()?;
            let format = match format {
                1 => CupFormat::First,
                2 => CupFormat::Second,
                unknown => return Err(FromSqlError::OutOfRange(unknown).into()),
            };
            Ok(Cup { number, seed, rules_version, format, slot, started_at, finished_at, champion })
        })
    }

    /// `None` if there is no cup with that number.
    pub fn cup(&self, number: u32) -> Result<Option<Cup>> {
        Ok(self.cups()?.into_iter().find(|cup| cup.number == number))
    }

    /// The last cup, if it has not ended.
    pub fn unfinished_cup(&self) -> Result<Option<Cup>> {
        Ok(self.cups()?.pop().filter(|cup| cup.finished_at.is_none()))
    }

    /// In the order of the draw.
    pub fn cup_entries(&self, cup: u32) -> Result<Vec<CupEntry>> {
        let query = "SELECT entrant, name, version, is_warmed_up, barred
                     FROM cup_entries JOIN entrants ON id = entrant WHERE cup = ? ORDER BY place";
        self.select(query, [cup], |row| {
            let (entrant, name, version, is_warmed_up, barred) = row.try_into()?;
            Ok(CupEntry { entrant, name, version, is_warmed_up, barred })
        })
    }

    /// What went wrong in an entry's warm-up. Only its owner may see it.
    pub fn barring_report(&self, cup: u32, entrant: EntrantId) -> Result<Option<String>> {
        let query = "SELECT report FROM cup_entries WHERE cup = ? AND entrant = ?";
        Ok(self.select(query, params![cup, entrant], |row| row.get(0))?.pop().flatten())
    }

    /// Removes the unfinished cup with its matches, and returns its number.
    pub fn discard_cup(&self) -> Result<u32> {
        let _lock = self.lock_for_a_cup()?;
        let Some(cup) = self.unfinished_cup()? else {
            return refuse("this league has no unfinished cup");
        };
        self.database().execute("DELETE FROM cups WHERE number = ?", [cup.number])?;
        let recordings = self.recordings_of(cup.number);
        if recordings.exists() {
            fs::remove_dir_all(&recordings).map_err(at(&recordings))?;
        }
        Ok(cup.number)
    }

    /// `drawn` is each entrant with its version, in the order of the draw.
    pub(crate) fn open_cup(
        &self,
        seed: u64,
        slot: Option<i64>,
        drawn: &[(EntrantId, u32)],
    ) -> Result<Cup> {
        let (rules_version, started_at) = (self.rules.setup.rules_version(), now());
        let number = self.change(|change| {
            let number = change.query_row(
                "INSERT INTO cups (seed, rules_version, slot, started_at, format)
                 VALUES (?, ?, ?, ?, 2) RETURNING number",
                params![seed, rules_version, slot, started_at],
                |row| row.get(0),
            )?;
            for (place, (entrant, version)) in drawn.iter().enumerate() {
                change.execute(
                    "INSERT INTO cup_entries (cup, place, entrant, version) VALUES (?, ?, ?, ?)",
                    params![number, place, entrant, version],
                )?;
            }
            Ok(number)
        })?;
        let (format, finished_at, champion) = (CupFormat::Second, None, None);
        Ok(Cup { number, seed, rules_version, format, slot, started_at, finished_at, champion })
    }

    pub(crate) fn store_warm_up(
        &self,
        cup: u32,
        entrant: EntrantId,
        barred: Option<&Forfeit>,
    ) -> Result<()> {
        let (fault, report) = barred.map(|forfeit| (forfeit.fault, &forfeit.detail)).unzip();
        self.database().execute(
            "UPDATE cup_entries SET is_warmed_up = TRUE, barred = ?, report = ?
             WHERE cup = ? AND entrant = ?",
            params![fault, report, cup, entrant],
        )?;
        Ok(())
    }

    pub(crate) fn close_cup(&self, cup: Cup, champion: Option<EntrantId>) -> Result<Cup> {
        let finished_at = Some(now());
        self.database().execute(
            "UPDATE cups SET finished_at = ?, champion = ? WHERE number = ?",
            params![finished_at, champion, cup.number],
        )?;
        Ok(Cup { finished_at, champion, ..cup })
    }
}
