//! What the league's first page shows.

use std::sync::Arc;

use axum::Json;
use botliga_league::{Careers, Cup, Entrant, EntrantId, LadderRow, League, LeagueError, Row, now};
use serde_json::{Value, json};

use super::cache::Cache;
use super::paging::{PageQuery, names_of};
use super::{Answer, Hosted, LeagueHost, Query, describe_league};
use crate::refusal::Refusal;
use crate::visitor::Visitor;

/// The chart has the best entrants and the visitor's own, over the newest cups.
const MAX_ENTRANTS_IN_THE_CHART: usize = 20;
const MAX_CUPS_IN_THE_CHART: usize = 52;
const MAX_CUPS_LISTED: usize = 100;

pub(super) type CareersCache = Cache<CupResults>;

/// A season's cups, and what they say of each entrant.
pub(super) struct CupResults {
    season: u32,
    match_count: u64,
    pub cups: Vec<Cup>,
    pub careers: Careers,
}

pub(super) async fn overview(
    Hosted(host): Hosted,
    Query(query): Query<PageQuery>,
    visitor: Visitor,
) -> Answer {
    host.ask(move |host, league| {
        let league = &league.in_season(query.season)?;
        let (state, options) = (host.cup_scheduler.state(), league.options()?);
        let troubles =
            json!({"trouble": state.trouble, "ladder_trouble": host.ladder.state().trouble});
        let CupResults { cups, careers, .. } = &*host.cup_results(league)?;
        let cups = &cups[cups.len().saturating_sub(MAX_CUPS_LISTED)..];
        let (table, own) = (league.table_of(careers)?, visitor.entrant.as_ref().map(|it| it.id));
        let page = query.page_of(&table, |row| &row.name);
        Ok(Json(json!({
            "league": describe_league(league),
            "season": league.season(),
            "season_count": league.seasons()?.len(),
            "ladder": ladder_page(host, league, &query, own)?,
            "standings": {
                "table": page.rows,
                "page": page.number,
                "page_count": page.page_count,
                "histories": charted_histories(&table, careers, cups, own),
                "cups": cups,
            },
            "names": names_of(league, cups.iter().filter_map(|cup| cup.champion))?,
            "deadline": options.deadline,
            "is_frozen": options.is_frozen_at(now()),
            "team_size": options.team_size,
            "team": own.map(|id| league.team(id)).transpose()?,
            "next_cup_at": host.cup_scheduler.next_cup_at(),
            "is_running": state.is_running(),
            "progress": state.progress,
            "entrant": visitor.entrant,
            "organiser": visitor.is_admin().then_some(troubles),
        })))
    })
    .await
}

/// `None` if the ladder is off, or if a season that has ended had none.
fn ladder_page(
    host: &LeagueHost,
    league: &League,
    query: &PageQuery,
    own: Option<EntrantId>,
) -> Result<Option<Value>, LeagueError> {
    let has_ended = league.season().ended_at.is_some();
    if !has_ended && !league.options()?.has_ladder {
        return Ok(None);
    }
    let ratings = host.ladder.ratings(league)?;
    let rows = league.ladder_table(&ratings)?;
    if has_ended && rows.iter().all(|row| row.played == 0) {
        return Ok(None);
    }
    let anchor = |(player, rating)| json!({"name": json!(player)["house_bot"], "rating": rating});
    Ok(Some(json!({
        "page": query.page_of(&rows, |row| &row.name),
        "own": rows.iter().find(|row| Some(row.entrant) == own),
        "anchors": league.ladder_anchors().into_iter().map(anchor).collect::<Value>(),
        "match_count": ratings.match_count,
        "is_playing": host.ladder.state().is_playing,
    })))
}

fn charted_histories(
    table: &[Row],
    careers: &Careers,
    cups: &[Cup],
    own: Option<EntrantId>,
) -> Value {
    let first_cup = cups.iter().rev().take(MAX_CUPS_IN_THE_CHART).map(|cup| cup.number).min();
    let charted =
        table.iter().filter(|it| it.rank <= MAX_ENTRANTS_IN_THE_CHART || Some(it.entrant) == own);
    let history = |row: &Row| {
        let points = careers.history(row.entrant).iter().filter(|it| Some(it.cup) >= first_cup);
        json!({"name": row.name, "points": points.collect::<Vec<_>>()})
    };
    charted.map(history).collect()
}

/// The whole ladder, for scripts.
pub(super) async fn ladder(
    Hosted(host): Hosted,
    Query(query): Query<PageQuery>,
    _: Visitor,
) -> Result<Json<Vec<LadderRow>>, Refusal> {
    host.ask(move |host, league| {
        let league = &league.in_season(query.season)?;
        Ok(Json(league.ladder_table(&*host.ladder.ratings(league)?)?))
    })
    .await
}

/// Whose token it is, and what they play.
pub(super) async fn own_entrant(Hosted(host): Hosted, visitor: Visitor) -> Answer {
    let Entrant { id, name, .. } = visitor.as_entrant()?;
    host.ask(move |_, league| {
        Ok(Json(json!({"id": id, "name": name, "league": describe_league(league)})))
    })
    .await
}

/// A cup's seed gives away those of the matches that are still to come.
pub(super) fn without_seed(cup: Cup) -> Cup {
    Cup { seed: 0, ..cup }
}

impl LeagueHost {
    pub(super) fn cup_results(&self, league: &League) -> Result<Arc<CupResults>, LeagueError> {
        // The cups come first, so that the table holds all of any that is shown as finished.
        let cups: Vec<Cup> = league.cups()?.into_iter().map(without_seed).collect();
        let (season, match_count) = (league.season().number, league.cup_match_count()?);
        let is_usable = |kept: &CupResults, is_fresh| {
            kept.season == season
                && kept.cups == cups
                && (is_fresh || kept.match_count == match_count)
        };
        let compute = || {
            Ok(CupResults { season, match_count, cups: cups.clone(), careers: league.careers()? })
        };
        self.careers.get(is_usable, compute)
    }
}
