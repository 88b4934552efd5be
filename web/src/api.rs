//! What the page asks for over HTTP.

use std::convert::Infallible;
use std::path::Path;
use std::sync::{Arc, PoisonError};
use std::time::Instant;

use axum::body::Body;
use axum::extract::{self, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use botliga_games::{Answer, Frame, HouseBot, Match, Setup, rumble};
use botliga_protocol::recording::Reader;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use crate::{Caller, Gateway, Shelf, assets};

const PASSWORD_HEADER: &str = "x-botliga-password";
const SAMPLE_TURN: u32 = 36;
const CHUNK_BYTES: usize = 128 * 1024;

type Refusal = (StatusCode, &'static str);

pub(crate) async fn site(State(gateway): State<Arc<Gateway>>) -> Json<Value> {
    let config = gateway.site.config.as_ref();
    let offered = config.into_iter().flat_map(|config| &config.offered);
    Json(json!({
        "games": offered.map(describe).collect::<Vec<_>>(),
        "designs": rumble::DESIGNS.map(|(name, build)| json!({"name": name, "build": build})),
        "needs_password": config.is_some_and(|config| config.password.is_some()),
        "has_recordings": gateway.site.shelf.is_some(),
        "has_3d": assets::has_3d(),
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

pub(crate) async fn recordings(
    State(gateway): State<Arc<Gateway>>,
    Extension(caller): Extension<Caller>,
    headers: HeaderMap,
) -> Result<Json<Vec<Value>>, Refusal> {
    check_password(&gateway, caller, &headers)?;
    Ok(Json(read_shelf(gateway, |shelf| Some(shelf.list())).await?))
}

/// The recording's JSON lines, as far as they can be read.
pub(crate) async fn recording(
    State(gateway): State<Arc<Gateway>>,
    Extension(caller): Extension<Caller>,
    extract::Path(name): extract::Path<String>,
    headers: HeaderMap,
) -> Result<Response, Refusal> {
    check_password(&gateway, caller, &headers)?;
    let path = read_shelf(gateway.clone(), move |shelf| shelf.find(&name)).await?;
    let (sender, mut chunks) = mpsc::channel(2);
    tokio::spawn(read_shelf(gateway, move |_| send_lines(&path, &sender)));
    let stream = futures_util::stream::poll_fn(move |context| chunks.poll_recv(context));
    Ok(([(header::CONTENT_TYPE, "application/jsonl")], Body::from_stream(stream)).into_response())
}

/// Runs `read` where it may block, a few at a time.
async fn read_shelf<T: Send + 'static>(
    gateway: Arc<Gateway>,
    read: impl FnOnce(&Shelf) -> Option<T> + Send + 'static,
) -> Result<T, Refusal> {
    let turn = gateway.readers.clone().acquire_owned().await;
    let found = tokio::task::spawn_blocking(move || {
        let _turn = turn;
        read(gateway.site.shelf.as_ref()?)
    });
    let missing =
        (StatusCode::NOT_FOUND, "There is no such recording, or its match has not ended.");
    found.await.ok().flatten().ok_or(missing)
}

fn send_lines(path: &Path, sender: &mpsc::Sender<Result<String, Infallible>>) -> Option<()> {
    let mut reader = Reader::open(path).ok()?;
    let mut chunk = format!("{}\n", reader.header_text);
    while let Ok(Some(line)) = reader.next_line() {
        chunk.extend([&line.text, "\n"]);
        if chunk.len() >= CHUNK_BYTES {
            sender.blocking_send(Ok(std::mem::take(&mut chunk))).ok()?;
        }
    }
    sender.blocking_send(Ok(chunk)).ok()
}

/// Recordings are for those who could have watched.
fn check_password(
    gateway: &Gateway,
    Caller(address): Caller,
    headers: &HeaderMap,
) -> Result<(), Refusal> {
    let Some(expected) = gateway.site.config.as_ref().and_then(|config| config.password.as_deref())
    else {
        return Ok(());
    };
    // In hex, since a header cannot hold every character.
    let offered = headers.get(PASSWORD_HEADER).and_then(|value| hex::decode(value).ok());
    let offered = offered.ok_or((StatusCode::UNAUTHORIZED, "this server needs a password"))?;
    let mut guesses = gateway.guesses.lock().unwrap_or_else(PoisonError::into_inner);
    let verdict =
        guesses.check(Instant::now(), address.ip(), &String::from_utf8_lossy(&offered), [expected]);
    verdict.map_err(|problem| (StatusCode::UNAUTHORIZED, problem))
}
