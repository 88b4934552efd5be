//! Seasons. Each has its own rules, ladder and table. Entrants and their versions outlast them.

use rusqlite::{Connection, Transaction, params};
use serde::Serialize;

use super::{EntrantId, League, now, read_options};
use crate::error::{Result, refuse};
use crate::{LadderRating, Options, Player, Rules};

const SELECT: &str = "SELECT number, rules, started_at, ended_at FROM seasons";

/// One season. Its times are Unix seconds.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Season {
    /// From 1.
    pub number: u32,
    /// What it plays.
    #[serde(skip)]
    pub rules: Rules,
    /// When it began.
    pub started_at: i64,
    /// `None` for the current one.
    pub ended_at: Option<i64>,
}

impl League {
    /// The season that this handle shows. It was the current one when the league was opened.
    pub fn season(&self) -> &Season {
        &self.season
    }

    /// Oldest first.
    pub fn seasons(&self) -> Result<Vec<Season>> {
        self.select(&format!("{SELECT} ORDER BY number"), [], read_season)
    }

    /// The same league in another season. `None` is the one that is current now.
    pub fn in_season(&self, number: Option<u32>) -> Result<Self> {
        let season = match number {
            None => Some(newest_season(&self.database())?),
            Some(_) => {
                self.select(&format!("{SELECT} WHERE number = ?"), [number], read_season)?.pop()
            }
        };
        match season {
            Some(season) => Ok(Self { season, ..self.clone() }),
            None => refuse(format!("this league has had no season {}", number.unwrap_or(0))),
        }
    }

    /// Ends this season with its tables as they stand, and returns the league in the next one.
    /// The deadline goes with the season.
    pub fn start_season(&self, rules: &Rules) -> Result<Self> {
        let _lock = self.lock_for_a_cup()?;
        if let Some(cup) = self.unfinished_cup()? {
            return refuse(format!(
                "cup {} is unfinished; finish it, or drop it with `botliga league discard`",
                cup.number
            ));
        }
        let (ratings, line_up) = (self.ladder_ratings()?, self.line_up()?);
        self.change(|change| {
            self.check_season_is_current(change)?;
            let season = self.season.number;
            for entry in &line_up {
                let values =
                    params![season, entry.entrant, entry.version, ratings.of(&entry.player())];
                change.execute("INSERT INTO season_entries VALUES (?, ?, ?, ?)", values)?;
            }
            change.execute("UPDATE seasons SET ended_at = ? WHERE number = ?", (now(), season))?;
            let options = Options { deadline: None, ..read_options(change)? };
            change.execute("UPDATE league SET options = ?", [options])?;
            insert_season(change, rules)
        })?;
        self.in_season(None)
    }

    /// The ratings on the ladder with which this season ended.
    pub(crate) fn final_ratings(&self) -> Result<Vec<(Player, LadderRating)>> {
        let query = "SELECT entrant, version, rating FROM season_entries
                     WHERE season = ? AND rating NOT NULL";
        self.select(query, [self.season.number], |row| {
            let (entrant, version, rating): (EntrantId, _, _) = row.try_into()?;
            Ok((Player::Version { entrant, version }, rating))
        })
    }

    pub(super) fn check_season_is_current(&self, change: &Transaction) -> Result<()> {
        if newest_season(change)?.number != self.season.number {
            return refuse(format!("season {} has ended", self.season.number));
        }
        Ok(())
    }
}

pub(super) fn insert_season(change: &Transaction, rules: &Rules) -> Result<()> {
    change
        .execute("INSERT INTO seasons (rules, started_at) VALUES (?, ?)", params![rules, now()])?;
    Ok(())
}

pub(super) fn newest_season(database: &Connection) -> Result<Season> {
    Ok(database.query_row(&format!("{SELECT} ORDER BY number DESC LIMIT 1"), [], read_season)?)
}

fn read_season(row: &rusqlite::Row) -> rusqlite::Result<Season> {
    let (number, rules, started_at, ended_at) = row.try_into()?;
    Ok(Season { number, rules, started_at, ended_at })
}
