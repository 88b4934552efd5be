//! Runs simulations for a bot in the editor, which has no engine of its own.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::response::{IntoResponse, Response};
use botliga_games::{GameKind, Observation, SimulateReply, Simulator};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::pass::PassHolder;
use crate::{Gateway, Refusal, in_turn};

/// A bot's `simulate`, with the observation that it is answering.
#[derive(Deserialize)]
pub(super) struct Request {
    game: String,
    obs: Value,
    simulate: Value,
}

#[derive(Serialize)]
struct Answer {
    reply: SimulateReply,
    warnings: Vec<String>,
}

pub(super) async fn simulate(
    State(gateway): State<Arc<Gateway>>,
    _: PassHolder,
    Json(request): Json<Request>,
) -> Result<Response, Refusal> {
    in_turn(gateway.editor.simulations.clone(), move || {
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
