//! Recordings and their notes, from the server's store or from its league.

use std::convert::Infallible;
use std::path::PathBuf;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Path, RawQuery, State};
use axum::http::header;
use axum::response::{AppendHeaders, IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use botliga_protocol::notes::{self, Note};
use botliga_protocol::recording::Reader;
use futures_util::StreamExt;
use serde_json::json;
use tower_http::compression::CompressionLayer;

use crate::Gateway;
use crate::analysis::FileState;
use crate::league::Replay;
use crate::refusal::Refusal;
use crate::visitor::Visitor;

/// A recording is read and sent in parts of about this size.
const CHUNK_BYTES: usize = 64 * 1024;
/// In a list's answer, the `before` that asks for the next page.
pub(crate) const OLDER_HEADER: &str = "x-botliga-older";
const MISSING: &str = "There is no such recording, or its match has not ended.";

/// A recording that a visitor may see.
enum Found {
    Saved(PathBuf),
    OfTheLeague(Replay),
    /// Only the editor that played it knows its name.
    Practised(PathBuf),
}

impl Found {
    /// It reads files.
    fn named(name: &str, gateway: &Gateway, visitor: &Visitor) -> Option<Self> {
        if let Some(path) = gateway.editor.recordings.find(name) {
            return Some(Self::Practised(path));
        }
        let site = &gateway.site;
        let saved = site
            .recording_store
            .as_ref()
            .and_then(|recording_store| recording_store.find(name))
            .map(Self::Saved);
        saved.or_else(|| Replay::named(name, site.league.as_ref()?, visitor).map(Self::OfTheLeague))
    }

    fn path(&self) -> &PathBuf {
        let (Self::Saved(path) | Self::Practised(path) | Self::OfTheLeague(Replay { path, .. })) =
            self;
        path
    }

    fn lines(&self) -> Option<impl Iterator<Item = String> + use<>> {
        let mut reader = Reader::open(self.path()).ok()?;
        let header = reader.header_text.clone();
        let turns = std::iter::from_fn(move || Some(reader.next_line().ok()??.text));
        Some(std::iter::once(header).chain(turns))
    }

    fn notes(self, visitor: &Visitor) -> Box<dyn Iterator<Item = Note> + Send> {
        match self {
            Self::Saved(path) => {
                let owner = (!visitor.is_admin()).then(|| notes::owner_of(&visitor.key));
                Box::new(notes::read_beside(&path, owner))
            }
            Self::Practised(path) => Box::new(notes::read_beside(&path, None)),
            Self::OfTheLeague(replay) => Box::new(replay.notes(visitor).into_iter()),
        }
    }
}

pub(crate) fn routes() -> Router<Arc<Gateway>> {
    Router::new()
        .route("/api/recordings", get(list))
        .route("/api/recordings/{name}", get(lines))
        .route("/api/recordings/{name}/notes", get(notes))
        .route("/api/recordings/{name}/report", get(report))
        .layer(CompressionLayer::new())
}

async fn list(
    State(gateway): State<Arc<Gateway>>,
    RawQuery(query): RawQuery,
    _: Visitor,
) -> Result<impl IntoResponse, Refusal> {
    let query = query.unwrap_or_default();
    let before = form_urlencoded::parse(query.as_bytes()).find(|(name, _)| name == "before");
    let before = before.map(|(_, value)| value.into_owned());
    let page =
        read(gateway, move |it| it.site.recording_store.as_ref()?.list(before.as_deref())).await?;
    Ok((AppendHeaders(page.older.map(|name| (OLDER_HEADER, name))), Json(page.recordings)))
}

/// The recording's JSON lines, as far as they can be read.
async fn lines(
    State(gateway): State<Arc<Gateway>>,
    Path(name): Path<String>,
    visitor: Visitor,
) -> Result<Response, Refusal> {
    stream_lines(gateway, name, visitor, |found, _| found.lines()).await
}

/// The log lines and drawings that the visitor may see.
async fn notes(
    State(gateway): State<Arc<Gateway>>,
    Path(name): Path<String>,
    visitor: Visitor,
) -> Result<Response, Refusal> {
    stream_lines(gateway, name, visitor, |found, visitor| {
        Some(found.notes(visitor).map(|note| json!(note).to_string()))
    })
    .await
}

/// What `botliga report --json` gives. It holds nothing from the bots' notes.
async fn report(
    State(gateway): State<Arc<Gateway>>,
    Path(name): Path<String>,
    visitor: Visitor,
) -> Result<impl IntoResponse, Refusal> {
    let wanted = name.clone();
    let find =
        move |it: &Gateway| FileState::of(Found::named(&wanted, it, &visitor)?.path().clone());
    let file = read(gateway.clone(), find).await?;
    let json = gateway.analyses.clone().report(file, name).await?;
    Ok(([(header::CONTENT_TYPE, "application/json")], json))
}

/// A chunk is read only when the client is ready for it, so one that stalls holds no thread.
async fn stream_lines<Lines: Iterator<Item = String> + Send + 'static>(
    gateway: Arc<Gateway>,
    name: String,
    visitor: Visitor,
    open: impl FnOnce(Found, &Visitor) -> Option<Lines> + Send + 'static,
) -> Result<Response, Refusal> {
    let find = move |it: &Gateway| open(Found::named(&name, it, &visitor)?, &visitor);
    let lines = read(gateway.clone(), find).await?.fuse();
    let chunks = futures_util::stream::unfold(lines, move |mut lines| {
        let chunk = read(gateway.clone(), move |_| Some((next_chunk(&mut lines)?, lines)));
        async { chunk.await.ok() }
    });
    let body = Body::from_stream(chunks.fuse().map(Ok::<_, Infallible>));
    Ok(([(header::CONTENT_TYPE, "application/jsonl")], body).into_response())
}

/// Runs `work`, which may read files, on one of the readers' threads.
async fn read<T: Send + 'static>(
    gateway: Arc<Gateway>,
    work: impl FnOnce(&Gateway) -> Option<T> + Send + 'static,
) -> Result<T, Refusal> {
    let readers = gateway.readers.clone();
    crate::in_turn(readers, move || work(&gateway).ok_or(Refusal::missing(MISSING))).await
}

/// `None` when there are no more lines.
fn next_chunk(lines: &mut impl Iterator<Item = String>) -> Option<String> {
    let mut chunk = String::new();
    while chunk.len() < CHUNK_BYTES
        && let Some(line) = lines.next()
    {
        chunk.extend([&line, "\n"]);
    }
    (!chunk.is_empty()).then_some(chunk)
}
