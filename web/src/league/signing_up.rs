//! People sign up by a join link, and teams take in and remove their own members.
//!
//! A link's secret is enough to sign up, even if the server has a password.

use axum::Json;
use axum::extract::Path;
use botliga_league::{Admission, EntrantId, Invitation};
use serde::Deserialize;

use super::Hosted;
use super::bot_page::check_is_privy;
use crate::refusal::Refusal;
use crate::visitor::Visitor;

#[derive(Deserialize)]
pub(super) struct SignUp {
    code: String,
    #[serde(default)]
    name: String,
}

/// What a link is for, or why it lets nobody in.
pub(super) async fn invitation(
    Hosted(host): Hosted,
    Json(asked): Json<SignUp>,
) -> Result<Json<Invitation>, Refusal> {
    host.ask(move |_, league| Ok(Json(league.invitation(&asked.code)?))).await
}

pub(super) async fn sign_up(
    Hosted(host): Hosted,
    Json(asked): Json<SignUp>,
) -> Result<Json<Admission>, Refusal> {
    host.ask(move |_, league| Ok(Json(league.sign_up(&asked.code, &asked.name)?))).await
}

pub(super) async fn new_team_link(Hosted(host): Hosted, visitor: Visitor) -> Result<(), Refusal> {
    let entrant = visitor.as_entrant()?;
    host.ask(move |_, league| Ok(league.open_team(entrant.id)?)).await
}

pub(super) async fn remove_team_mate(
    Hosted(host): Hosted,
    Path((id, mate)): Path<(EntrantId, i64)>,
    visitor: Visitor,
) -> Result<(), Refusal> {
    check_is_privy(&visitor, id, "change a bot's team")?;
    host.ask(move |_, league| Ok(league.remove_team_mate(id, mate)?)).await
}
