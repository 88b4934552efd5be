//! What the league's pages show.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::Json;
use axum::extract::Path;
use axum::http::StatusCode;
use botliga_league::{Cup, Entrant, EntrantId, League, LeagueError, PlayedMatch, Standings};
use serde_json::{Value, json};

use super::cache::Cache;
use super::{Hosted, LeagueHost, Upload};
use crate::refusal::Refusal;
use crate::visitor::Visitor;

const MAX_MATCHES_OF_A_BOT: usize = 200;
/// The overview's chart has the best entrants and the visitor's own, over the newest cups.
const MAX_ENTRANTS_IN_THE_CHART: usize = 40;
const MAX_CUPS_IN_THE_CHART: usize = 52;

pub(super) type Answer = Result<Json<Value>, Refusal>;
/// The cups, and the standings after them.
pub(super) type StandingsCache = Cache<(Vec<Cup>, Standings)>;

pub(super) async fn overview(Hosted(host): Hosted, visitor: Visitor) -> Answer {
    host.ask(move |host| {
        let state = host.cup_scheduler.state();
        let organiser = match visitor.is_admin() {
            true => json!({"entrants": host.league.entrants()?, "trouble": state.trouble}),
            false => Value::Null,
        };
        let (cups, standings) = &*host.cups_and_standings()?;
        let own = visitor.entrant.as_ref().map(|entrant| entrant.id);
        Ok(Json(json!({
            "standings": {
                "table": standings.table,
                "history": charted_history(standings, cups, own),
                "cups": cups,
            },
            "names": names(&host.league)?,
            "next_cup_at": host.cup_scheduler.next_cup_at(),
            "is_running": state.is_running(),
            "progress": state.progress,
            "entrant": visitor.entrant,
            "organiser": organiser,
        })))
    })
    .await
}

fn charted_history(standings: &Standings, cups: &[Cup], own: Option<EntrantId>) -> Value {
    let first_cup = cups.iter().rev().take(MAX_CUPS_IN_THE_CHART).map(|cup| cup.number).min();
    let best = standings.table.iter().take(MAX_ENTRANTS_IN_THE_CHART).map(|row| row.entrant);
    let points_of = |entrant| {
        let points = standings.history.get(&entrant)?.iter();
        Some((entrant, points.filter(|point| Some(point.cup) >= first_cup).collect()))
    };
    json!(best.chain(own).filter_map(points_of).collect::<BTreeMap<_, Vec<_>>>())
}

/// Whose token it is, and what they play.
pub(super) async fn own_entrant(Hosted(host): Hosted, visitor: Visitor) -> Answer {
    let Entrant { id, name, .. } = visitor.as_entrant()?;
    Ok(Json(json!({"id": id, "name": name, "league": host.describe()})))
}

pub(super) async fn bot(
    Hosted(host): Hosted,
    Path(id): Path<EntrantId>,
    visitor: Visitor,
) -> Answer {
    host.ask(move |host| {
        let (league, entrant) = (&host.league, host.entrant(id)?);
        let (cups, Standings { table, history }) = &*host.cups_and_standings()?;
        let is_privy = visitor.is_privy_to(id);
        let barring_report = match cups.last().filter(|_| is_privy) {
            Some(cup) => league.barring_report(cup.number, id)?,
            None => None,
        };
        let versions = league.versions(id)?;
        let newest = versions.last().filter(|_| is_privy);
        let problem = newest.map(|newest| league.problem_of(id, newest.number)).transpose()?;
        let mut matches = league.matches_of(id)?;
        matches.reverse();
        matches.truncate(MAX_MATCHES_OF_A_BOT);
        Ok(Json(json!({
            "name": entrant.name,
            "row": table.iter().find(|row| row.entrant == id),
            "versions": versions,
            "newest_problem": problem.flatten(),
            "history": history.get(&id).cloned().unwrap_or_default(),
            "matches": matches.iter().map(describe).collect::<Vec<_>>(),
            "names": names(league)?,
            "is_privy": is_privy,
            "is_own": visitor.entrant.is_some_and(|own| own.id == id),
            "barring_report": barring_report,
        })))
    })
    .await
}

pub(super) async fn source(
    Hosted(host): Hosted,
    Path((id, version)): Path<(EntrantId, u32)>,
    visitor: Visitor,
) -> Result<Json<Upload>, Refusal> {
    if !visitor.is_privy_to(id) {
        let problem = "only its entrant and the organiser may see a bot's source";
        return Err(Refusal::new(StatusCode::FORBIDDEN, problem));
    }
    host.ask(move |host| {
        let entry = host.league.source(id, version)?;
        Ok(Json(Upload::of(&entry.ok_or(Refusal::missing("there is no such version"))?)))
    })
    .await
}

pub(super) async fn played_match(
    Hosted(host): Hosted,
    Path((cup, number)): Path<(u32, u32)>,
    _: Visitor,
) -> Answer {
    let played = host.ask(move |host| Ok(host.league.played_match(cup, number)?)).await?;
    Ok(Json(describe(&played.ok_or(Refusal::missing("there is no such match"))?)))
}

/// A cup's seed gives away those of the matches that are still to come.
pub(super) fn without_seed(cup: Cup) -> Cup {
    Cup { seed: 0, ..cup }
}

/// With each side's forfeit in words.
pub(super) fn describe(played: &PlayedMatch) -> Value {
    let mut described = json!(played);
    described["forfeits"] = json!(played.faults.map(|fault| fault.map(|fault| fault.to_string())));
    described
}

fn names(league: &League) -> Result<BTreeMap<EntrantId, String>, LeagueError> {
    Ok(league.entrants()?.into_iter().map(|entrant| (entrant.id, entrant.name)).collect())
}

impl LeagueHost {
    fn cups_and_standings(&self) -> Result<Arc<(Vec<Cup>, Standings)>, LeagueError> {
        let compute = || {
            // The cups come first, so that the table holds all of any that is shown as finished.
            let cups = self.league.cups()?.into_iter().map(without_seed).collect();
            Ok((cups, self.league.standings()?))
        };
        self.standings.get(|_, is_fresh| is_fresh, compute)
    }

    pub(super) fn entrant(&self, id: EntrantId) -> Result<Entrant, Refusal> {
        self.league.entrant(id)?.ok_or(Refusal::missing("there is no such bot"))
    }
}
