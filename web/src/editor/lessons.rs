//! The list of a game's lessons. Their longer texts are in `static/lessons/`.

use axum::Json;
use axum::extract::Path;
use botliga_games::GameKind;
use botliga_runner::Lesson;
use serde_json::{Value, json};

use crate::Refusal;

pub(super) async fn list(Path(game): Path<String>) -> Result<Json<Vec<Value>>, Refusal> {
    let game: GameKind = game.parse().map_err(|_| Refusal::missing("there is no such game"))?;
    Lesson::course(game).iter().map(describe).collect::<Result<_, _>>().map(Json)
}

fn describe(lesson: &Lesson) -> Result<Value, Refusal> {
    let drill = lesson.drill().map_err(Refusal::hosts_fault)?;
    Ok(json!({
        "name": lesson.name,
        "boss": lesson.boss,
        "instruction": drill.instruction,
        "hint": drill.hint,
        "tries": drill.tries,
        "needed": drill.needed,
    }))
}
