//! Keeps each answer small, however many entrants a league has.

use std::collections::BTreeMap;

use botliga_league::{EntrantId, League, LeagueError};
use serde::{Deserialize, Serialize};

const ROWS_ON_A_PAGE: usize = 100;

/// Which rows of a long list to show.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct PageQuery {
    /// From 1.
    page: Option<usize>,
    /// Only the rows whose name holds this text.
    find: String,
    pub season: Option<u32>,
}

#[derive(Serialize)]
pub(super) struct Page<T> {
    pub rows: Vec<T>,
    /// From 1.
    pub number: usize,
    pub page_count: usize,
}

impl PageQuery {
    /// A page that does not exist gives the nearest that does.
    pub fn page_of<T: Clone>(&self, rows: &[T], name_of: impl Fn(&T) -> &str) -> Page<T> {
        let wanted = self.find.trim().to_lowercase();
        let found: Vec<&T> =
            rows.iter().filter(|row| name_of(row).to_lowercase().contains(&wanted)).collect();
        let page_count = found.len().div_ceil(ROWS_ON_A_PAGE).max(1);
        let number = self.page.unwrap_or(1).clamp(1, page_count);
        let rows = found.into_iter().skip((number - 1) * ROWS_ON_A_PAGE).take(ROWS_ON_A_PAGE);
        Page { rows: rows.cloned().collect(), number, page_count }
    }
}

/// The names of only those entrants that an answer mentions.
pub(super) fn names_of(
    league: &League,
    mentioned: impl IntoIterator<Item = EntrantId>,
) -> Result<BTreeMap<EntrantId, String>, LeagueError> {
    let mut all: BTreeMap<_, _> =
        league.entrants()?.into_iter().map(|it| (it.id, it.name)).collect();
    Ok(mentioned.into_iter().filter_map(|id| all.remove_entry(&id)).collect())
}
