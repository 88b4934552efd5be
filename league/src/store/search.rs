//! Finds stored matches, a page at a time.

use rusqlite::{ToSql, params_from_iter};
use serde::Deserialize;

use super::{EntrantId, League};
use crate::error::{Result, refuse};
use crate::{LeagueError, MatchId, MatchKind, MatchRecord};

/// Which matches to find. A match must meet every part that is given.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MatchFilter {
    /// An entrant's name.
    pub entrant: Option<String>,
    /// Only this version of `entrant`.
    pub version: Option<u32>,
    /// An entrant's name, or else a house bot's.
    pub opponent: Option<String>,
    /// How it ended for `entrant`.
    pub result: Option<MatchResultFilter>,
    /// What it was played for.
    pub kind: Option<MatchKind>,
    /// A cup's number.
    pub cup: Option<u32>,
    /// A season's number.
    pub season: Option<u32>,
    /// The earliest time, in Unix seconds.
    pub since: Option<i64>,
    /// The first time that is too late.
    pub until: Option<i64>,
    /// Only matches older than the one with this id. That gives the next page.
    pub before: Option<MatchId>,
}

/// How a match ended for an entrant.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MatchResultFilter {
    /// It won.
    Won,
    /// Nobody won, and it did not forfeit.
    Drawn,
    /// It lost, by forfeit too.
    Lost,
    /// It forfeited.
    Forfeited,
}

impl MatchResultFilter {
    /// On a match and one of its sides.
    fn condition(self) -> &'static str {
        match self {
            Self::Won => "winner = side",
            Self::Drawn => "winner IS NULL AND fault IS NULL",
            Self::Lost => "(winner != side OR fault NOT NULL)",
            Self::Forfeited => "fault NOT NULL",
        }
    }
}

/// Parts of an SQL condition. What users give is only ever among the values.
#[derive(Default)]
struct Conditions {
    parts: Vec<String>,
    values: Vec<Box<dyn ToSql>>,
}

impl Conditions {
    fn add(&mut self, part: impl Into<String>, value: Option<impl ToSql + 'static>) {
        if let Some(value) = value {
            self.parts.push(part.into());
            self.values.push(Box::new(value));
        }
    }
}

const HAS_ENTRANT: &str = "id IN (SELECT match_id FROM match_sides WHERE entrant = ?)";

/// Holds for a match if `condition` holds for one of its sides.
fn has_side(condition: &str) -> String {
    format!("EXISTS (SELECT 1 FROM match_sides WHERE match_id = id AND {condition})")
}

impl League {
    /// As [`Self::search`]. It also returns the `before` that gives the next page, if there is one.
    pub fn search_page(
        &self,
        filter: &MatchFilter,
        size: usize,
    ) -> Result<(Vec<MatchRecord>, Option<MatchId>)> {
        let mut matches = self.search(filter, size + 1)?;
        let has_more = matches.len() > size;
        matches.truncate(size);
        let older = matches.last().filter(|_| has_more).map(|played| played.id);
        Ok((matches, older))
    }

    /// The newest `limit` matches that meet the filter, newest first.
    pub fn search(&self, filter: &MatchFilter, limit: usize) -> Result<Vec<MatchRecord>> {
        let mut wanted = Conditions::default();
        let id_of = |name: &str| self.entrant_named(name).map(|entrant| entrant.id);
        match filter.entrant.as_deref().map(id_of).transpose()? {
            Some(entrant) => add_entrant(&mut wanted, entrant, filter),
            None => add_any_side(&mut wanted, filter)?,
        }
        if let Some(name) = &filter.opponent {
            let is_house_bot = self.rules().setup.game.house_bots().contains(&name.trim());
            match id_of(name) {
                Err(LeagueError::NoEntrant { .. }) if is_house_bot => {
                    wanted.add(has_side("house_bot = ?"), Some(name.trim().to_owned()));
                }
                opponent => wanted.add(HAS_ENTRANT, Some(opponent?)),
            }
        }
        // SQLite uses the index of challenges only if the kind is written out.
        wanted.parts.extend(filter.kind.map(|kind| format!("kind = '{}'", kind.name())));
        wanted.add("cup = ?", filter.cup);
        wanted.add("season = ?", filter.season);
        wanted.add("played_at >= ?", filter.since);
        wanted.add("played_at < ?", filter.until);
        wanted.add("id < ? ORDER BY id DESC", Some(filter.before.unwrap_or(MatchId::MAX)));
        let condition = format!("{} LIMIT {limit}", wanted.parts.join(" AND "));
        let mut matches = self.matches_where(&condition, params_from_iter(wanted.values))?;
        matches.reverse();
        Ok(matches)
    }

    /// A version's newest `limit` matches in this season, newest first.
    pub(crate) fn matches_of_version(
        &self,
        entrant: EntrantId,
        version: u32,
        limit: usize,
    ) -> Result<Vec<MatchRecord>> {
        let condition = "id IN (SELECT match_id FROM match_sides WHERE entrant = ? AND version = ?)
                         AND season = ? ORDER BY id DESC LIMIT ?";
        let mut matches =
            self.matches_where(condition, (entrant, version, self.season.number, limit))?;
        matches.reverse();
        Ok(matches)
    }
}

fn add_entrant(wanted: &mut Conditions, entrant: EntrantId, filter: &MatchFilter) {
    wanted.add(HAS_ENTRANT, Some(entrant));
    let mut own_side = vec!["entrant = ?".to_owned()];
    own_side.extend(filter.version.map(|version| format!("version = {version}")));
    own_side.extend(filter.result.map(|result| result.condition().to_owned()));
    wanted.add(has_side(&own_side.join(" AND ")), Some(entrant));
}

fn add_any_side(wanted: &mut Conditions, filter: &MatchFilter) -> Result<()> {
    let forfeits = "id IN (SELECT match_id FROM match_sides WHERE fault NOT NULL)";
    match (filter.version, filter.result) {
        (Some(_), _) => return refuse("to search for a version, also name its entrant"),
        (_, Some(MatchResultFilter::Won | MatchResultFilter::Lost)) => {
            return refuse("to search for wins or losses, also name whose they are");
        }
        (_, Some(MatchResultFilter::Forfeited)) => wanted.parts.push(forfeits.to_owned()),
        (_, Some(drawn)) => {
            wanted.parts.push(format!("winner IS NULL AND {}", has_side(drawn.condition())))
        }
        (_, None) => {}
    }
    Ok(())
}
