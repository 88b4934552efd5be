//! A league's table and the history of its ratings.

use std::collections::BTreeMap;
use std::io::{self, Write};

use botliga_protocol::recording::text_cell;
use serde::Serialize;

use crate::error::Result;
use crate::ratings::Ratings;
use crate::store::LineUpEntry;
use crate::{EntrantId, GroupRow, League};

/// An entrant's line in the league's table. It counts the matches of a season's cups.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Row {
    /// From 1.
    pub rank: usize,
    /// The entrant's name.
    pub name: String,
    /// Its Glicko-2 rating.
    pub rating: f64,
    /// Matches played.
    pub played: u32,
    /// Matches won.
    pub won: u32,
    /// Matches drawn.
    pub drawn: u32,
    /// Matches lost.
    pub lost: u32,
    /// The true rating lies within twice this, 95 times in 100.
    pub deviation: f64,
    /// How many of its losses were forfeits.
    pub forfeited: u32,
    /// How many cups it has won.
    pub cups_won: u32,
    /// The entrant's id.
    pub entrant: EntrantId,
    /// The version that would play in a new cup.
    pub version: u32,
}

const CSV_COLUMNS: [&str; 12] = [
    "rank",
    "name",
    "rating",
    "played",
    "won",
    "drawn",
    "lost",
    "deviation",
    "forfeited",
    "cups_won",
    "entrant",
    "version",
];

/// A rating after a cup.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RatingPoint {
    /// The cup's number.
    pub cup: u32,
    /// The version that played in it.
    pub version: u32,
    /// The Glicko-2 rating.
    pub rating: f64,
    /// How unsure the rating is.
    pub deviation: f64,
}

/// What a season's cups say of each entrant. It takes long to work out, and seldom changes.
pub struct Careers {
    ratings: Ratings,
    by_entrant: BTreeMap<EntrantId, Career>,
}

impl Careers {
    /// An entrant's rating after each of its cups, oldest first.
    pub fn history(&self, entrant: EntrantId) -> &[RatingPoint] {
        self.by_entrant.get(&entrant).map_or(&[], |career| &career.history)
    }
}

#[derive(Default)]
struct Career {
    totals: GroupRow,
    cups_won: u32,
    history: Vec<RatingPoint>,
}

impl League {
    /// Best first, and last those who have not played. It counts an unfinished cup's matches too.
    pub fn table(&self) -> Result<Vec<Row>> {
        self.table_of(&self.careers()?)
    }

    /// As [`Self::table`], from careers that have been worked out already.
    pub fn table_of(&self, Careers { ratings, by_entrant }: &Careers) -> Result<Vec<Row>> {
        let no_career = Career::default();
        let row = |LineUpEntry { entrant, name, version, .. }| {
            let career = by_entrant.get(&entrant).unwrap_or(&no_career);
            let GroupRow { won, drawn, lost, forfeited, .. } = career.totals;
            let rating = ratings.of(entrant);
            Row {
                rank: 0,
                name,
                rating: to_tenths(rating.rating),
                played: won + drawn + lost,
                won,
                drawn,
                lost,
                deviation: to_tenths(rating.deviation),
                forfeited,
                cups_won: career.cups_won,
                entrant,
                version,
            }
        };
        let mut rows: Vec<Row> = self.line_up()?.into_iter().map(row).collect();
        rows.sort_by(|left, right| {
            let by_having_played = (right.played > 0).cmp(&(left.played > 0));
            by_having_played
                .then(right.rating.total_cmp(&left.rating))
                .then(left.name.cmp(&right.name))
        });
        rows.iter_mut().zip(1..).for_each(|(row, rank)| row.rank = rank);
        Ok(rows)
    }

    /// Works the ratings out from every result of this season's cups.
    pub fn careers(&self) -> Result<Careers> {
        let (mut ratings, mut careers) = (Ratings::default(), BTreeMap::new());
        for cup in self.cups()? {
            let (entries, matches) = (self.cup_entries(cup.number)?, self.matches(cup.number)?);
            ratings.add_cup(&entries, &matches);
            for entry in &entries {
                let career: &mut Career = careers.entry(entry.entrant).or_default();
                let rating = ratings.of(entry.entrant);
                career.totals.entrant = entry.entrant;
                career.cups_won += u32::from(cup.champion == Some(entry.entrant));
                career.history.push(RatingPoint {
                    cup: cup.number,
                    version: entry.version,
                    rating: to_tenths(rating.rating),
                    deviation: to_tenths(rating.deviation),
                });
            }
            for played in &matches {
                for entrant in played.sides {
                    careers.entry(entrant).or_default().totals.add(played);
                }
            }
        }
        Ok(Careers { ratings, by_entrant: careers })
    }
}

pub(crate) fn to_tenths(number: f64) -> f64 {
    (number * 10.0).round() / 10.0
}

/// Writes the table as CSV. No cell can be taken for a formula.
pub fn write_csv(rows: &[Row], output: impl Write) -> io::Result<()> {
    let rows = rows.iter().map(|row| Row { name: text_cell(&row.name), ..row.clone() });
    write_rows(&CSV_COLUMNS, rows, output)
}

pub(crate) fn write_rows(
    columns: &[&str],
    mut rows: impl Iterator<Item = impl Serialize>,
    mut output: impl Write,
) -> io::Result<()> {
    // The header is written by hand, so that an empty table has one too.
    let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    table.write_record(columns)?;
    rows.try_for_each(|row| table.serialize(row))?;
    output.write_all(&table.into_inner().map_err(|error| error.into_error())?)
}
