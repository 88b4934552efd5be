//! Cups, and who plays in each.

use std::fs;

use rusqlite::types::FromSqlError;
use rusqlite::{Params, params};
use serde::Serialize;

use super::{EntrantId, League, now};
use crate::error::{Result, at, refuse};
use crate::{CupFormat, CupSystem, Fault, Forfeit};

const COLUMNS: &str = "number, season, seed, rules_version, format, system, teams, slot,
                       started_at, finished_at, champion";

/// One tournament. Its times are Unix seconds.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Cup {
    /// From 1, on through the seasons.
    pub number: u32,
    /// Its season's number.
    pub season: u32,
    /// Decides the draw, and the seed of every match.
    pub seed: u64,
    /// The version of the game's rules.
    pub rules_version: u32,
    /// How its results decide its winner.
    pub format: CupFormat,
    /// How it pairs its entries before the knockout.
    pub system: CupSystem,
    /// How many sides each of its matches has.
    pub teams: usize,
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
    /// This season's, oldest first. Only the last can be unfinished.
    pub fn cups(&self) -> Result<Vec<Cup>> {
        self.cups_where("season = ?", [self.season.number])
    }

    /// `None` if no season has a cup with that number.
    pub fn cup(&self, number: u32) -> Result<Option<Cup>> {
        Ok(self.cups_where("number = ?", [number])?.pop())
    }

    /// The newest cup of any season.
    pub fn last_cup(&self) -> Result<Option<Cup>> {
        Ok(self.cups_where("number = (SELECT max(number) FROM cups)", [])?.pop())
    }

    /// This season's last cup, if it has not ended.
    pub fn unfinished_cup(&self) -> Result<Option<Cup>> {
        Ok(self.cups_where("season = ? AND finished_at IS NULL", [self.season.number])?.pop())
    }

    fn cups_where(&self, condition: &str, parameters: impl Params) -> Result<Vec<Cup>> {
        let query = format!("SELECT {COLUMNS} FROM cups WHERE {condition} ORDER BY number");
        self.select(&query, parameters, read_cup)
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
        system: CupSystem,
        drawn: &[(EntrantId, u32)],
    ) -> Result<Cup> {
        let (rules_version, teams) = (self.rules().setup.rules_version(), self.rules().teams()?);
        self.change(|change| {
            self.check_season_is_current(change)?;
            let insert = format!(
                "INSERT INTO cups (seed, rules_version, slot, started_at, format, system, teams, season)
                 VALUES (?, ?, ?, ?, 2, ?, ?, ?) RETURNING {COLUMNS}"
            );
            let values = params![seed, rules_version, slot, now(), system, teams, self.season.number];
            let cup = change.query_row(&insert, values, read_cup)?;
            for (place, (entrant, version)) in drawn.iter().enumerate() {
                change.execute(
                    "INSERT INTO cup_entries (cup, place, entrant, version) VALUES (?, ?, ?, ?)",
                    params![cup.number, place, entrant, version],
                )?;
            }
            Ok(cup)
        })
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

fn read_cup(row: &rusqlite::Row) -> rusqlite::Result<Cup> {
    let format = match row.get("format")? {
        1 => CupFormat::First,
        2 => CupFormat::Second,
        unknown => return Err(FromSqlError::OutOfRange(unknown).into()),
    };
    Ok(Cup {
        number: row.get("number")?,
        season: row.get("season")?,
        seed: row.get("seed")?,
        rules_version: row.get("rules_version")?,
        format,
        system: row.get("system")?,
        teams: row.get("teams")?,
        slot: row.get("slot")?,
        started_at: row.get("started_at")?,
        finished_at: row.get("finished_at")?,
        champion: row.get("champion")?,
    })
}
