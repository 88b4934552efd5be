//! What the page is told about this server and its games.

use std::panic::catch_unwind;
use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use botliga_bots::{Language, starter_files};
use botliga_games::{Answer, Frame, GameKind, HouseBot, Match, Setup};
use serde_json::{Value, json};

use crate::league::describe_league;
use crate::refusal::Refusal;
use crate::visitor::Visitor;
use crate::{Gateway, assets, release_files};

const SAMPLE_TURN: u32 = 36;

pub(crate) async fn site(State(gateway): State<Arc<Gateway>>) -> Result<Json<Value>, Refusal> {
    let league = match &gateway.site.league {
        Some(host) => Some(host.ask(|_, league| Ok(describe_league(league))).await?),
        None => None,
    };
    let config = gateway.site.config.as_ref();
    let offered = config.into_iter().flat_map(|config| &config.offered);
    Ok(Json(json!({
        "games": offered.filter_map(|setup| catch_unwind(|| describe(setup)).ok()).collect::<Vec<_>>(),
        "catalogue": GameKind::all().iter().map(catalogue_entry).collect::<Vec<_>>(),
        "languages": Language::ALL.map(Language::name),
        "needs_password": config.is_some_and(|config| config.password.is_some()),
        "speed": config.map_or(1.0, |config| config.speed),
        "public_url": gateway.site.public_url().map(ToString::to_string),
        "has_udp": config.is_some_and(|config| config.udp),
        "downloads": release_files::offered(&gateway),
        "has_recordings": gateway.site.recording_store.is_some(),
        "has_3d": assets::has_3d(),
        "has_code_editor": assets::has_code_editor(),
        "has_python": assets::has_python(),
        "league": league,
    })))
}

/// Whether a page's secrets are good. Secrets that do not let it in are refused, as on any route.
pub(crate) async fn visitor(visitor: Visitor) -> Json<Value> {
    Json(json!({"is_admin": visitor.is_admin()}))
}

/// What the page needs of any game, even one that is only in a recording or a league.
fn catalogue_entry(game: &GameKind) -> Value {
    let designs =
        game.builds().and_then(|builds| catch_unwind(builds.designs).ok()).unwrap_or_default();
    let designs = designs.into_iter().map(|(name, build)| json!({"name": name, "build": build}));
    json!({
        "name": game,
        "title": game.title(),
        "about": game.about(),
        "default_opponent": game.default_opponent(),
        "house_bots": game.house_bots(),
        "takes_chat": game.takes_chat(),
        "has_starters": starter_files(*game, Language::Python).is_some(),
        "designs": designs.collect::<Vec<_>>(),
    })
}

/// A game that can be played here.
fn describe(setup: &Setup) -> Value {
    json!({
        "name": setup.game,
        "variant": setup.variant,
        "variants": setup.game.variants(),
        "house_bots": setup.game.house_bots(),
        "bindings": setup.game.bindings(),
        // A game that panics loses only its picture.
        "sample": catch_unwind(|| sample_frame(setup)).unwrap_or_default(),
    })
}

/// A moment of a match between house bots, for the game's picture in the lobby.
fn sample_frame(setup: &Setup) -> Option<Frame> {
    let mut game = Match::new(setup.clone().without_waits()).ok()?;
    let bot = HouseBot::named(setup.game, setup.game.default_opponent())?;
    while game.turns_played() < SAMPLE_TURN && !game.is_over() {
        let answer = |seat| Answer::OnTime(game.state().house_action(bot, seat));
        game.step(&(0..game.seats().len()).map(answer).collect::<Vec<_>>());
    }
    Some(game.state().frame())
}
