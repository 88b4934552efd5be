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
use botliga_client::host::Language;
use botliga_games::{Answer, Frame, HouseBot, Match, Setup, rumble};
use botliga_protocol::notes;
use botliga_protocol::recording::Reader;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use crate::{Caller, Gateway, Shelf, assets};

const PASSWORD_HEADER: &str = "x-botliga-password";
const KEY_HEADER: &str = "x-botliga-key";
const SAMPLE_TURN: u32 = 36;
const CHUNK_BYTES: usize = 128 * 1024;

type Refusal = (StatusCode, &'static str);

pub(crate) async fn site(State(gateway): State<Arc<Gateway>>) -> Json<Value> {
    let config = gateway.site.config.as_ref();
    let offered = config.into_iter().flat_map(|config| &config.offered);
    Json(json!({
        "games": offered.map(describe).collect::<Vec<_>>(),
        "designs": rumble::DESIGNS.map(|(name, build)| json!({"name": name, "build": build})),
        "languages": Language::ALL.map(Language::name),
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
    stream_lines(gateway, name, |path| {
        let mut reader = Reader::open(path).ok()?;
        let header = reader.header_text.clone();
        let turns = std::iter::from_fn(move || Some(reader.next_line().ok()??.text));
        Some(std::iter::once(header).chain(turns))
    })
    .await
}

/// The notes that the caller's key may see. A lone replay is its owner's, and shows them all.
pub(crate) async fn notes(
    State(gateway): State<Arc<Gateway>>,
    Extension(caller): Extension<Caller>,
    extract::Path(name): extract::Path<String>,
    headers: HeaderMap,
) -> Result<Response, Refusal> {
    check_password(&gateway, caller, &headers)?;
    let key = secret_in(&headers, KEY_HEADER).unwrap_or_default();
    let sees_all = gateway.site.config.as_ref().is_none_or(|config| {
        let secrets = [gateway.site.admin_token.as_deref(), config.admin_password.as_deref()];
        !key.is_empty()
            && check_guess(&gateway, caller, &key, secrets.into_iter().flatten()).is_ok()
    });
    let owner = (!sees_all).then(|| notes::owner_of(&key));
    stream_lines(gateway, name, |path| {
        Some(notes::read_beside(path, owner).map(|note| json!(note).to_string()))
    })
    .await
}

async fn stream_lines<Lines: Iterator<Item = String>>(
    gateway: Arc<Gateway>,
    name: String,
    open: impl FnOnce(&Path) -> Option<Lines> + Send + 'static,
) -> Result<Response, Refusal> {
    let path = read_shelf(gateway.clone(), move |shelf| shelf.find(&name)).await?;
    let (sender, mut chunks) = mpsc::channel(2);
    tokio::spawn(read_shelf(gateway, move |_| send_lines(open(&path)?, &sender)));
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

fn send_lines(
    lines: impl Iterator<Item = String>,
    sender: &mpsc::Sender<Result<String, Infallible>>,
) -> Option<()> {
    let mut chunk = String::new();
    for line in lines {
        chunk.extend([&line, "\n"]);
        if chunk.len() >= CHUNK_BYTES {
            sender.blocking_send(Ok(std::mem::take(&mut chunk))).ok()?;
        }
    }
    sender.blocking_send(Ok(chunk)).ok()
}

/// Recordings are for those who could have watched.
fn check_password(gateway: &Gateway, caller: Caller, headers: &HeaderMap) -> Result<(), Refusal> {
    let Some(expected) = gateway.site.config.as_ref().and_then(|config| config.password.as_deref())
    else {
        return Ok(());
    };
    let offered = secret_in(headers, PASSWORD_HEADER);
    let offered = offered.ok_or((StatusCode::UNAUTHORIZED, "this server needs a password"))?;
    check_guess(gateway, caller, &offered, [expected])
        .map_err(|problem| (StatusCode::UNAUTHORIZED, problem))
}

/// Secrets come in hex, since a header cannot hold every character.
fn secret_in(headers: &HeaderMap, name: &str) -> Option<String> {
    String::from_utf8(hex::decode(headers.get(name)?).ok()?).ok()
}

fn check_guess<'a>(
    gateway: &Gateway,
    Caller(address): Caller,
    offered: &str,
    secrets: impl IntoIterator<Item = &'a str>,
) -> Result<(), &'static str> {
    let mut guesses = gateway.guesses.lock().unwrap_or_else(PoisonError::into_inner);
    guesses.check(Instant::now(), address.ip(), offered, secrets)
}
