//! What the organiser does from the page.

use std::collections::HashSet;

use axum::Json;
use axum::extract::Path;
use axum::http::StatusCode;
use botliga_games::text::quoted;
use botliga_league::{EntrantId, League, LeagueError};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Hosted;
use crate::refusal::Refusal;
use crate::visitor::Organiser;

const MAX_NAMES: usize = 200;
const SAME_NAME_TWICE: &str =
    "is in this list twice; if these are two people, add something to the second name";

#[derive(Deserialize)]
pub(super) struct Invitations {
    names: Vec<String>,
    /// Whether entrants who have a token get a new one. If not, a list may be pasted twice.
    #[serde(default)]
    replaces_tokens: bool,
}

/// A token or a problem for each name.
pub(super) async fn invite(
    Hosted(host): Hosted,
    _: Organiser,
    Json(Invitations { names, replaces_tokens }): Json<Invitations>,
) -> Result<Json<Vec<Value>>, Refusal> {
    if names.len() > MAX_NAMES {
        return Err(Refusal::unacceptable(format!("invite at most {MAX_NAMES} at a time")));
    }
    host.ask(move |host| {
        let mut seen = HashSet::new();
        let answer = |name: &String| match seen.insert(name.trim().to_owned()) {
            true => invitation(&host.league, name, replaces_tokens),
            false => json!({"name": name, "problem": SAME_NAME_TWICE}),
        };
        Ok(Json(names.iter().map(answer).collect()))
    })
    .await
}

fn invitation(league: &League, name: &str, replaces_tokens: bool) -> Value {
    let lookalike = league.lookalike_of(name).ok().flatten();
    let warning =
        lookalike.map(|other| format!("is not the same entrant as {}", quoted(&other.name)));
    match token_for(league, name, replaces_tokens) {
        Ok(token) => json!({"name": name, "token": token, "warning": warning}),
        Err(problem) => json!({"name": name, "problem": problem.to_string()}),
    }
}

fn token_for(league: &League, name: &str, replaces_tokens: bool) -> Result<String, LeagueError> {
    if !replaces_tokens && league.entrant_named(name).is_ok_and(|entrant| entrant.has_token) {
        return Err(LeagueError::Refused("has a link already, which still works".to_owned()));
    }
    league.invite(name)
}

pub(super) async fn revoke(
    Hosted(host): Hosted,
    _: Organiser,
    Path(id): Path<EntrantId>,
) -> Result<(), Refusal> {
    host.ask(move |host| Ok(host.league.revoke(&host.entrant(id)?.name)?)).await
}

pub(super) async fn retire(
    Hosted(host): Hosted,
    _: Organiser,
    Path(id): Path<EntrantId>,
) -> Result<(), Refusal> {
    host.ask(move |host| {
        host.league.retire(&host.entrant(id)?.name)?;
        host.standings.forget();
        Ok(())
    })
    .await
}

pub(super) async fn start_cup(Hosted(host): Hosted, _: Organiser) -> Result<StatusCode, Refusal> {
    host.ask(|host| {
        let entries = host.league.table()?.len();
        if entries < 2 && host.league.unfinished_cup()?.is_none() {
            return Err(LeagueError::TooFewEntries(entries).into());
        }
        let running = Refusal::new(StatusCode::CONFLICT, LeagueError::CupRunning.to_string());
        host.cup_scheduler.order_cup().then_some(StatusCode::ACCEPTED).ok_or(running)
    })
    .await
}
