//! What the league's pages show.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use axum::Json;
use axum::extract::Path;
use axum::http::StatusCode;
use botliga_league::{Cup, Entrant, EntrantId, League, LeagueError, PlayedMatch, RatingPoint, Row};
use serde::Serialize;
use serde_json::{Value, json};

use super::{Hosted, LeagueHost, Upload, lock};
use crate::refusal::Refusal;
use crate::visitor::Visitor;

/// Ratings are worked out from every result, and a whole class may be watching them.
const STANDINGS_AGE: Duration = Duration::from_secs(2);
const MAX_MATCHES_OF_A_BOT: usize = 200;

type Answer = Result<Json<Value>, Refusal>;

#[derive(Clone, Serialize)]
struct Standings {
    table: Vec<Row>,
    history: BTreeMap<EntrantId, Vec<RatingPoint>>,
    cups: Vec<Cup>,
}

#[derive(Default)]
pub(super) struct KeptStandings(Mutex<Option<(Instant, Standings)>>);

impl KeptStandings {
    pub fn forget(&self) {
        *lock(&self.0) = None;
    }

    fn of(&self, league: &League) -> Result<Standings, LeagueError> {
        let mut kept = lock(&self.0);
        if let Some((_, standings)) = kept.as_ref().filter(|(at, _)| at.elapsed() < STANDINGS_AGE) {
            return Ok(standings.clone());
        }
        // The cups come first, so that the table holds all of any that is shown as finished.
        let cups = league.cups()?.into_iter().map(without_seed).collect();
        let standings = Standings { table: league.table()?, history: league.history()?, cups };
        Ok(kept.insert((Instant::now(), standings)).1.clone())
    }
}

pub(super) async fn overview(Hosted(host): Hosted, visitor: Visitor) -> Answer {
    host.ask(move |host| {
        let state = host.cup_scheduler.state();
        let organiser = match visitor.is_admin() {
            true => json!({"entrants": host.league.entrants()?, "trouble": state.trouble}),
            false => Value::Null,
        };
        Ok(Json(json!({
            "standings": host.standings.of(&host.league)?,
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
        let Standings { table, mut history, cups } = host.standings.of(league)?;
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
            "history": history.remove(&id).unwrap_or_default(),
            "versions": versions,
            "newest_problem": problem.flatten(),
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

pub(super) async fn cup(Hosted(host): Hosted, Path(cup): Path<u32>, _: Visitor) -> Answer {
    host.ask(move |host| {
        let mut bracket =
            host.league.bracket(cup)?.ok_or(Refusal::missing("there is no such cup"))?;
        bracket.cup = without_seed(bracket.cup);
        let matches: Vec<Value> = host.league.matches(cup)?.iter().map(describe).collect();
        Ok(Json(json!({"bracket": bracket, "matches": matches, "names": names(&host.league)?})))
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
fn without_seed(cup: Cup) -> Cup {
    Cup { seed: 0, ..cup }
}

/// With each side's forfeit in words.
fn describe(played: &PlayedMatch) -> Value {
    let mut described = json!(played);
    described["forfeits"] = json!(played.faults.map(|fault| fault.map(|fault| fault.to_string())));
    described
}

fn names(league: &League) -> Result<BTreeMap<EntrantId, String>, LeagueError> {
    Ok(league.entrants()?.into_iter().map(|entrant| (entrant.id, entrant.name)).collect())
}

impl LeagueHost {
    pub(super) fn entrant(&self, id: EntrantId) -> Result<Entrant, Refusal> {
        self.league.entrant(id)?.ok_or(Refusal::missing("there is no such bot"))
    }
}
