//! What the lobby and the garage ask for over HTTP.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use botliga_bots::Language;
use botliga_games::{Answer, Frame, HouseBot, Match, Setup, rumble};
use serde_json::{Value, json};

use crate::{Gateway, assets};

const SAMPLE_TURN: u32 = 36;

pub(crate) async fn site(State(gateway): State<Arc<Gateway>>) -> Json<Value> {
    let config = gateway.site.config.as_ref();
    let offered = config.into_iter().flat_map(|config| &config.offered);
    Json(json!({
        "games": offered.map(describe).collect::<Vec<_>>(),
        "designs": rumble::DESIGNS.map(|(name, build)| json!({"name": name, "build": build})),
        "languages": Language::ALL.map(Language::name),
        "needs_password": config.is_some_and(|config| config.password.is_some()),
        "has_recordings": gateway.site.recording_store.is_some(),
        "has_3d": assets::has_3d(),
        "has_code_editor": assets::has_code_editor(),
        "league": gateway.site.league.as_ref().map(|host| host.describe()),
    }))
}

fn describe(setup: &Setup) -> Value {
    json!({
        "name": setup.game,
        "variant": setup.variant,
        "variants": setup.game.variants(),
        "house_bots": setup.game.house_bots(),
        "bindings": setup.game.bindings(),
        "sample": sample_frame(setup),
    })
}

/// A moment of a match between house bots, for the game's picture in the lobby.
fn sample_frame(setup: &Setup) -> Option<Frame> {
    let mut game = Match::new(setup.clone().without_waits()).ok()?;
    let bot = HouseBot::named(setup.game, "greedy")?;
    while game.turns_played() < SAMPLE_TURN && !game.is_over() {
        let answer = |seat| Answer::OnTime(game.state().house_action(bot, seat));
        game.step(&(0..game.seats().len()).map(answer).collect::<Vec<_>>());
    }
    Some(game.state().frame())
}

pub(crate) async fn weigh(Json(build): Json<Value>) -> Json<Value> {
    Json(rumble::inspect_file(&build).report())
}
