//! What the organiser does from the page.

use std::collections::HashSet;

use axum::Json;
use axum::extract::Path;
use axum::http::StatusCode;
use botliga_games::text::quoted;
use botliga_league::{EntrantId, League, LeagueError, Options};
use serde::Deserialize;
use serde_json::{Value, json};

use super::paging::PageQuery;
use super::{Answer, Hosted, Query, entrant_with_id};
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
    host.ask(move |_, league| {
        let mut seen = HashSet::new();
        let answer = |name: &String| match seen.insert(name.trim().to_owned()) {
            true => invitation(league, name, replaces_tokens),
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
    match if replaces_tokens { league.invite(name) } else { league.invite_once(name) } {
        Ok(token) => json!({"name": name, "token": token, "warning": warning}),
        Err(problem) => json!({"name": name, "problem": problem.to_string()}),
    }
}

pub(super) async fn revoke(
    Hosted(host): Hosted,
    _: Organiser,
    Path(id): Path<EntrantId>,
) -> Result<(), Refusal> {
    host.ask(move |_, league| Ok(league.revoke(&entrant_with_id(league, id)?.name)?)).await
}

pub(super) async fn retire(
    Hosted(host): Hosted,
    _: Organiser,
    Path(id): Path<EntrantId>,
) -> Result<(), Refusal> {
    host.ask(move |_, league| Ok(league.retire(&entrant_with_id(league, id)?.name)?)).await
}

/// One page of the entrants, and how the league is run.
pub(super) async fn entrants(
    Hosted(host): Hosted,
    _: Organiser,
    Query(query): Query<PageQuery>,
) -> Answer {
    host.ask(move |_, league| {
        let page = query.page_of(&league.entrants()?, |entrant| &entrant.name);
        let mut described = json!(page);
        for (place, entrant) in page.rows.iter().enumerate() {
            described["rows"][place]["version"] = json!(league.playing_version(entrant.id)?);
        }
        Ok(Json(json!({
            "page": described,
            "options": league.options()?,
            "join_code": league.join_code()?,
            "season": league.season().number,
            "recordings_mb": league.recording_bytes()? >> 20,
        })))
    })
    .await
}

pub(super) async fn change_options(
    Hosted(host): Hosted,
    _: Organiser,
    Json(new): Json<Options>,
) -> Result<(), Refusal> {
    host.ask(move |host, league| {
        league.change_options(|options| *options = new)?;
        host.ladder.wake();
        Ok(())
    })
    .await
}

#[derive(Deserialize)]
pub(super) struct JoinLink {
    /// True makes a new link.
    is_open: bool,
}

pub(super) async fn change_join_link(
    Hosted(host): Hosted,
    _: Organiser,
    Json(link): Json<JoinLink>,
) -> Result<(), Refusal> {
    host.ask(move |_, league| match link.is_open {
        true => Ok(league.open_sign_up().map(drop)?),
        false => Ok(league.close_sign_up()?),
    })
    .await
}

#[derive(Deserialize)]
pub(super) struct NewSeason {
    /// The season to end. So a second click ends no second season.
    after: u32,
}

/// The new season keeps the rules.
pub(super) async fn start_season(
    Hosted(host): Hosted,
    _: Organiser,
    Json(new): Json<NewSeason>,
) -> Result<(), Refusal> {
    host.ask(move |host, league| {
        league.in_season(Some(new.after))?.start_season(league.rules())?;
        host.ladder.wake();
        Ok(())
    })
    .await
}

pub(super) async fn start_cup(Hosted(host): Hosted, _: Organiser) -> Result<StatusCode, Refusal> {
    host.ask(|host, league| {
        let entries = league.entry_count()?;
        if entries < 2 && league.unfinished_cup()?.is_none() {
            return Err(LeagueError::TooFewEntries(entries).into());
        }
        // If one is running already, that is what the organiser wanted, and the page shows it.
        Ok(if host.cup_scheduler.order_cup() { StatusCode::ACCEPTED } else { StatusCode::OK })
    })
    .await
}
