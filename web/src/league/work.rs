//! What the league keeps for an entrant's editor: drafts, lessons, and the answer to the last Submit.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use axum::body::Body;
use axum::extract::{DefaultBodyLimit, Path};
use axum::http::StatusCode;
use axum::routing::{get, post};
use axum::{Json, Router};
use botliga_bots::{Language, starter_files};
use botliga_league::{Check, Draft, EntrantId, League, LeagueError, LessonProgress, LessonRun};
use serde_json::{Value, json};
use tokio::sync::Semaphore;

use super::Answer;
use super::{Hosted, LeagueHost, lock, marks, uploads};
use crate::Gateway;
use crate::editor::MAX_CODE_REQUEST_BYTES;
use crate::refusal::Refusal;
use crate::visitor::Visitor;

/// The server adds this file to JavaScript that is not a plain module.
const SCRIPT_LOADER: &str = "botliga_main.mjs";
const MAX_SUBMISSION_ID_BYTES: usize = 32;

pub(super) struct WorkState {
    /// Each entrant's newest Submit from the editor, with its answer once there is one.
    submissions: Mutex<HashMap<EntrantId, Value>>,
    /// Lessons are checked one at a time.
    checker: Arc<Semaphore>,
    /// One task may wait for the checker, in case that has just found nothing to do.
    next_checker: Arc<Semaphore>,
}

impl Default for WorkState {
    fn default() -> Self {
        let one = || Arc::new(Semaphore::new(1));
        Self { submissions: Mutex::default(), checker: one(), next_checker: one() }
    }
}

pub(super) fn routes() -> Router<Arc<Gateway>> {
    Router::new()
        .route("/work", get(own_work))
        .route("/work/drafts", post(save_draft))
        .route("/work/lessons/{lesson}", post(record_run))
        .route("/work/submissions/{id}", post(submit))
        .route("/marks", get(marks::overview))
        .route("/marks.csv", get(marks::spreadsheet))
        .route("/marks/{id}/drafts", get(marks::drafts))
        .layer(DefaultBodyLimit::max(MAX_CODE_REQUEST_BYTES))
}

/// It is `null` for a token that is not known.
async fn own_work(Hosted(host): Hosted, visitor: Result<Visitor, Refusal>) -> Answer {
    let entrant = match visitor.and_then(|visitor| visitor.as_entrant()) {
        Err(refusal) if refusal.status() == StatusCode::UNAUTHORIZED => {
            return Ok(Json(Value::Null));
        }
        entrant => entrant?,
    };
    let (id, shared) = (entrant.id, host.clone());
    let (lessons, mut work) = host
        .ask(move |host, league| {
            // It is read first, so that the newest version is at least as new.
            let submission = lock(&host.work.submissions).get(&id).cloned();
            let work = json!({
                "id": id,
                "name": entrant.name,
                "submission": submission,
                "drafts": league.drafts(id)?,
                "rivals": rivals(host, league, id)?,
                "newest": newest_version(league, id)?,
            });
            Ok((league.lesson_progress(id)?, work))
        })
        .await?;
    shared.check_if_waiting(&lessons);
    work["lessons"] = json!(lessons);
    Ok(Json(work))
}

/// The names of the other entrants who have a bot to challenge.
fn rivals(host: &LeagueHost, league: &League, own: EntrantId) -> Result<Vec<String>, LeagueError> {
    let ladder = league.ladder_table(&*host.ladder.ratings(league)?)?;
    Ok(ladder.into_iter().filter(|row| row.entrant != own).map(|row| row.name).collect())
}

/// With its code, if it is a starter with no other files, which is all that the editor can hold.
fn newest_version(league: &League, entrant: EntrantId) -> Result<Value, LeagueError> {
    let Some(version) = league.versions(entrant)?.pop() else { return Ok(Value::Null) };
    let source = league.source(entrant, version.number)?;
    let code = || {
        let (language, files) =
            (version.language.parse::<Language>().ok()?, source.as_ref()?.files());
        let starter = starter_files(league.rules().setup.game, language)?;
        let is_known =
            |name: &String| name == SCRIPT_LOADER || starter.iter().any(|it| it.0 == name);
        let fits = files.len() > 1 && files.keys().all(is_known);
        str::from_utf8(files.get(language.bot_file()).filter(|_| fits)?).ok()
    };
    Ok(json!({
        "version": version.number,
        "language": version.language,
        "can_play": version.can_play != Some(false),
        "code": code(),
    }))
}

async fn save_draft(
    Hosted(host): Hosted,
    visitor: Visitor,
    Json(draft): Json<Draft>,
) -> Result<Json<Draft>, Refusal> {
    let id = visitor.as_entrant()?.id;
    host.ask(move |_, league| Ok(Json(league.save_draft(id, &draft)?))).await
}

async fn record_run(
    Hosted(host): Hosted,
    Path(lesson): Path<String>,
    visitor: Visitor,
    Json(run): Json<LessonRun>,
) -> Result<Json<Vec<LessonProgress>>, Refusal> {
    let id = visitor.as_entrant()?.id;
    let record = move |host: &LeagueHost, league: &League| {
        league.record_run(id, &lesson, run, host.sandbox.is_on())?;
        Ok(league.lesson_progress(id)?)
    };
    let lessons = host.ask(record).await?;
    host.check_if_waiting(&lessons);
    Ok(Json(lessons))
}

/// Submits, and keeps the answer for an editor that has hung up. The editor chooses `id`.
async fn submit(
    Hosted(host): Hosted,
    Path(id): Path<String>,
    visitor: Visitor,
    body: Body,
) -> Answer {
    let entrant = visitor.as_entrant()?.id;
    if id.len() > MAX_SUBMISSION_ID_BYTES {
        return Err(Refusal::unacceptable("that id is too long".into()));
    }
    lock(&host.work.submissions).insert(entrant, json!({"id": id}));
    let task = tokio::spawn(async move {
        let submission = match uploads::submit(Hosted(host.clone()), visitor, body).await {
            Ok(Json(receipt)) => json!({"id": id, "receipt": receipt}),
            Err(refusal) => json!({"id": id, "refusal": refusal.text()}),
        };
        lock(&host.work.submissions).insert(entrant, submission.clone());
        Json(submission)
    });
    task.await.map_err(Refusal::hosts_fault)
}

impl LeagueHost {
    /// Checks that are left from before a restart also begin here, when somebody asks about them.
    pub(super) fn check_if_waiting(self: &Arc<Self>, lessons: &[LessonProgress]) {
        if lessons.iter().all(|lesson| lesson.check != Some(Check::Waiting)) {
            return;
        }
        let Ok(place) = self.work.next_checker.clone().try_acquire_owned() else { return };
        let (host, checker) = (self.clone(), self.work.checker.clone());
        tokio::spawn(crate::in_turn(checker, move || {
            drop(place);
            Ok(host.league()?.check_lessons(&host.executor())?)
        }));
    }
}
