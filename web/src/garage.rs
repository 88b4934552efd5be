//! What Rumble's garage screen asks for.

use axum::Json;
use botliga_games::rumble;
use serde_json::Value;

/// What a build weighs, and what is wrong or wasted in it.
pub(crate) async fn weigh(Json(build): Json<Value>) -> Json<Value> {
    let inspection = rumble::inspect_file(&build);
    let mut report = inspection.report();
    report["warnings"] = inspection.warnings.into();
    Json(report)
}
