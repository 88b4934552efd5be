//! The teacher's view of the course: who has cleared what, and who is stuck where.

use axum::Json;
use axum::extract::Path;
use axum::http::header;
use axum::response::IntoResponse;
use botliga_league::{Draft, EntrantId, write_marks_csv};
use botliga_runner::Lesson;
use serde_json::json;

use super::Answer;
use super::Hosted;
use crate::refusal::Refusal;
use crate::visitor::Organiser;

/// Without it, Excel reads a CSV file in the computer's old code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub(super) async fn overview(Hosted(host): Hosted, _: Organiser) -> Answer {
    let (pupils, course) = host
        .ask(|host, league| {
            let mut pupils = Vec::new();
            for row in league.marks(&*host.ladder.ratings(league)?)? {
                pupils.push((league.lesson_progress(row.entrant)?, row));
            }
            Ok((pupils, Lesson::course(league.rules().setup.game)))
        })
        .await?;
    pupils.iter().for_each(|(lessons, _)| host.check_if_waiting(lessons));
    let pupils = pupils.iter().map(|(lessons, row)| json!({"marks": row, "lessons": lessons}));
    Ok(Json(json!({
        "course": course,
        "has_sandbox": host.sandbox.is_on(),
        "pupils": pupils.collect::<Vec<_>>(),
    })))
}

pub(super) async fn spreadsheet(
    Hosted(host): Hosted,
    _: Organiser,
) -> Result<impl IntoResponse, Refusal> {
    let rows = host.ask(|host, league| Ok(league.marks(&*host.ladder.ratings(league)?)?)).await?;
    let mut bytes = BYTE_ORDER_MARK.as_bytes().to_vec();
    write_marks_csv(&rows, &mut bytes).map_err(Refusal::hosts_fault)?;
    Ok(([(header::CONTENT_TYPE, "text/csv; charset=utf-8")], bytes))
}

pub(super) async fn drafts(
    Hosted(host): Hosted,
    Path(id): Path<EntrantId>,
    _: Organiser,
) -> Result<Json<Vec<Draft>>, Refusal> {
    host.ask(move |_, league| Ok(Json(league.drafts(id)?))).await
}
