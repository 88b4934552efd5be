//! What is counted for a team: tables of named totals, and heat maps.

use botliga_games::point::Point;
use indexmap::IndexMap;
use serde::{Serialize, Serializer};

/// The table of totals that every game has.
pub(super) const STATS: &str = "stats";
const MAP_COLUMNS: usize = 18;
const MAP_ROWS: usize = 12;

/// One team's totals, over one match or many.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Counts {
    /// The matches that it played. Those that are cut short are not won, drawn or lost.
    pub matches: u32,
    /// The matches that it won.
    pub won: u32,
    /// The matches that nobody won.
    pub drawn: u32,
    /// The matches that another team won.
    pub lost: u32,
    /// By a table's name and then a row's. The names are written to be shown to people.
    #[serde(serialize_with = "rounded_tables")]
    pub tables: IndexMap<&'static str, IndexMap<String, f64>>,
    /// Where things happened, by name.
    #[serde(serialize_with = "as_object")]
    pub heat_maps: IndexMap<&'static str, HeatMap>,
}

/// Counts on a grid over the field. The first row has the highest y, as on the screen.
#[derive(Clone, Debug, Default, Serialize)]
pub struct HeatMap(pub [[u32; MAP_COLUMNS]; MAP_ROWS]);

impl Counts {
    /// Gives a table these rows, in this order, so that it also shows those that stay at 0.
    pub(super) fn declare(&mut self, table: &'static str, rows: &[&str]) {
        for row in rows {
            self.add(table, row, 0.0);
        }
    }

    pub(super) fn add(&mut self, table: &'static str, row: &str, amount: f64) {
        let rows = self.tables.entry(table).or_default();
        match rows.get_mut(row) {
            Some(total) => *total += amount,
            None => drop(rows.insert(row.to_owned(), amount)),
        }
    }

    /// Counts one at `place`, whose x and y are shares of the field, from 0 to 1.
    pub(super) fn mark(&mut self, map: &'static str, place: Point) {
        // The cast turns a negative number into 0.
        let cell = |share: f64, cells: usize| ((share * cells as f64) as usize).min(cells - 1);
        let HeatMap(rows) = self.heat_maps.entry(map).or_default();
        let count = &mut rows[cell(1.0 - place.y, MAP_ROWS)][cell(place.x, MAP_COLUMNS)];
        *count = count.saturating_add(1);
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.matches += other.matches;
        self.won += other.won;
        self.drawn += other.drawn;
        self.lost += other.lost;
        for (table, rows) in other.tables {
            for (row, amount) in rows {
                self.add(table, &row, amount);
            }
        }
        for (name, HeatMap(added)) in other.heat_maps {
            let HeatMap(rows) = self.heat_maps.entry(name).or_default();
            for (count, added) in rows.as_flattened_mut().iter_mut().zip(added.as_flattened()) {
                *count = count.saturating_add(*added);
            }
        }
    }
}

/// The counts of each team of one match.
pub(super) struct MatchCounts(pub Vec<Counts>);

impl MatchCounts {
    /// A team that the match does not have is ignored, since a recording may hold any number.
    pub fn add(&mut self, team: usize, table: &'static str, row: &str, amount: f64) {
        if let Some(counts) = self.0.get_mut(team) {
            counts.add(table, row, amount);
        }
    }

    pub fn mark(&mut self, team: usize, map: &'static str, place: Point) {
        if let Some(counts) = self.0.get_mut(team) {
            counts.mark(map, place);
        }
    }

    pub fn declare(&mut self, table: &'static str, rows: &[&str]) {
        self.0.iter_mut().for_each(|counts| counts.declare(table, rows));
    }
}

pub(super) fn to_hundredths(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

pub(super) fn as_object<S: Serializer>(
    map: &IndexMap<&'static str, impl Serialize>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(map)
}

/// Writes a whole total with no fraction, and a sum of seconds without its rounding errors.
fn rounded_tables<S: Serializer>(
    tables: &IndexMap<&'static str, IndexMap<String, f64>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let rounded = |total: &f64| match to_hundredths(*total) {
        whole if whole.fract() == 0.0 => serde_json::Value::from(whole as i64),
        other => other.into(),
    };
    serializer.collect_map(tables.iter().map(|(name, rows)| {
        (
            name,
            rows.iter()
                .map(|(row, total)| (row.clone(), rounded(total)))
                .collect::<serde_json::Map<_, _>>(),
        )
    }))
}
