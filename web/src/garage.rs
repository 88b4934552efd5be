//! What Rumble's garage screen asks for.

use axum::Json;
use botliga_games::rumble;
use serde_json::Value;

/// What a build weighs, and what is wrong with it.
pub(crate) async fn weigh(Json(build): Json<Value>) -> Json<Value> {
    Json(rumble::inspect_file(&build).report())
}
