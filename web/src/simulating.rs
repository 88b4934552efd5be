//! Runs simulations for a bot in the editor, which has no engine of its own.

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, State};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use botliga_bots::MAX_REQUEST_BYTES;
use botliga_games::{GameKind, Observation, SimulateReply, Simulator};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::visitor::Visitor;
use crate::{Gateway, Refusal, in_turn};

/// The most requests that are simulated at once. The others wait, in order.
pub(crate) const MAX_SIMULATIONS: usize = 4;

pub(crate) fn routes() -> Router<Arc<Gateway>> {
    let handler = post(simulate).layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES));
    Router::new().route("/api/simulate", handler)
}

/// A bot's `simulate`, with the observation that it is answering.
#[derive(Deserialize)]
struct Request {
    game: String,
    obs: Value,
    simulate: Value,
}

#[derive(Serialize)]
struct Answer {
    reply: SimulateReply,
    warnings: Vec<String>,
}

async fn simulate(
    State(gateway): State<Arc<Gateway>>,
    _: Visitor,
    Json(request): Json<Request>,
) -> Result<Response, Refusal> {
    in_turn(gateway.simulations.clone(), move || {
        let mut warnings = Vec::new();
        let reply = match simulator_for(&request) {
            Ok(simulator) => {
                simulator.answer(&json!({"simulate": request.simulate}), &mut warnings)
            }
            Err(error) => SimulateReply::refusal(error),
        };
        Ok(Json(Answer { reply, warnings }).into_response())
    })
    .await
}

fn simulator_for(request: &Request) -> Result<Simulator, Box<dyn std::error::Error>> {
    let game: GameKind = request.game.parse()?;
    Ok(Simulator::new(&Observation::from_json(game, &request.obs)?)?)
}
