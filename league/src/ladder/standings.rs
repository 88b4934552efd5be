//! The ladder's ratings, and its table.

use std::collections::BTreeMap;
use std::io::{self, Write};

use botliga_protocol::recording::text_cell;
use serde::{Deserialize, Serialize};

use super::fit::{MIDDLE, PRIOR_DEVIATION};
use super::tally::anchors;
use crate::error::Result;
use crate::store::LineUpEntry;
use crate::table::{to_tenths, write_rows};
use crate::{EntrantId, League, MatchRecord, Player};

/// In deviations. The true rating lies within it 95 times in 100.
pub(super) const MARGIN_IN_DEVIATIONS: f64 = 1.96;
const CSV_COLUMNS: [&str; 12] = [
    "rank",
    "name",
    "version",
    "rating",
    "low",
    "high",
    "played",
    "won",
    "drawn",
    "lost",
    "forfeited",
    "entrant",
];

/// How some matches ended for one player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// Matches won.
    pub won: u32,
    /// Matches drawn.
    pub drawn: u32,
    /// Matches lost.
    pub lost: u32,
    /// How many of its losses were forfeits.
    pub forfeited: u32,
}

impl Record {
    /// How many matches it counts.
    pub fn played(&self) -> u32 {
        self.won + self.drawn + self.lost
    }

    pub(super) fn add(&mut self, played: &MatchRecord, side: usize) {
        let has_forfeited = played.sides[side].fault.is_some();
        self.forfeited += u32::from(has_forfeited);
        match played.winner {
            Some(winner) if winner == side => self.won += 1,
            None if !has_forfeited => self.drawn += 1,
            _ => self.lost += 1,
        }
    }
}

/// One version's rating on the ladder.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LadderRating {
    /// In Elo points.
    pub rating: f64,
    /// Its standard deviation.
    pub deviation: f64,
    /// The matches behind it.
    #[serde(flatten)]
    pub record: Record,
}

impl LadderRating {
    const UNRATED: Self = Self {
        rating: MIDDLE,
        deviation: PRIOR_DEVIATION,
        record: Record { won: 0, drawn: 0, lost: 0, forfeited: 0 },
    };

    /// The true rating lies in it 95 times in 100.
    pub fn interval(&self) -> [f64; 2] {
        interval(self.rating, self.deviation)
    }
}

pub(super) fn interval(middle: f64, deviation: f64) -> [f64; 2] {
    [-1.0, 1.0].map(|side| to_tenths(middle + side * MARGIN_IN_DEVIATIONS * deviation))
}

/// The rating of every version and house bot on a season's ladder, at one moment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LadderRatings {
    pub(super) by_player: BTreeMap<Player, LadderRating>,
    /// How many matches they rest on.
    pub match_count: u64,
}

impl LadderRatings {
    /// `None` for a version that has not played.
    pub fn of(&self, player: &Player) -> Option<&LadderRating> {
        self.by_player.get(player)
    }

    /// The newest of the entrant's older versions that has a rating.
    pub(super) fn predecessor(&self, entrant: EntrantId, version: u32) -> Option<u32> {
        let [first, own] = [0, version].map(|version| Player::Version { entrant, version });
        match self.by_player.range(first..own).next_back()? {
            (Player::Version { version, .. }, _) => Some(*version),
            _ => None,
        }
    }
}

/// An entrant's line on the ladder.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct LadderRow {
    /// From 1.
    pub rank: usize,
    /// The entrant's name.
    pub name: String,
    /// The version that plays.
    pub version: u32,
    /// That version's rating.
    pub rating: f64,
    /// The true rating lies in it 95 times in 100.
    pub interval: [f64; 2],
    /// That version's matches.
    pub played: u32,
    /// How they ended.
    #[serde(flatten)]
    pub record: Record,
    /// The entrant's id.
    pub entrant: EntrantId,
}

impl League {
    /// The house bots whose ratings are fixed, weakest first.
    pub fn ladder_anchors(&self) -> Vec<(Player, f64)> {
        anchors(self.rules().setup.game)
    }

    /// Best first, and last those that have not played.
    pub fn ladder_table(&self, ratings: &LadderRatings) -> Result<Vec<LadderRow>> {
        let row = |entry: LineUpEntry| {
            let rated = ratings.of(&entry.player()).unwrap_or(&LadderRating::UNRATED);
            let LineUpEntry { entrant, name, version, .. } = entry;
            let (LadderRating { rating, record, .. }, interval) = (*rated, rated.interval());
            LadderRow {
                rank: 0,
                name,
                version,
                rating,
                interval,
                played: record.played(),
                record,
                entrant,
            }
        };
        let mut rows: Vec<LadderRow> = self.line_up()?.into_iter().map(row).collect();
        rows.sort_by(|left, right| {
            let by_having_played = (right.played > 0).cmp(&(left.played > 0));
            by_having_played
                .then(right.rating.total_cmp(&left.rating))
                .then(left.name.cmp(&right.name))
        });
        rows.iter_mut().zip(1..).for_each(|(row, rank)| row.rank = rank);
        Ok(rows)
    }
}

/// Writes the ladder as CSV. No cell can be taken for a formula.
pub fn write_ladder_csv(rows: &[LadderRow], output: impl Write) -> io::Result<()> {
    let cells = |row: &LadderRow| {
        let LadderRow { rank, version, rating, interval: [low, high], played, entrant, .. } = *row;
        let (name, Record { won, drawn, lost, forfeited }) = (text_cell(&row.name), row.record);
        (rank, name, version, rating, low, high, played, won, drawn, lost, forfeited, entrant)
    };
    write_rows(&CSV_COLUMNS, rows.iter().map(cells), output)
}
