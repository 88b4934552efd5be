//! Recordings and their notes, from the server's store or from its league.

use std::convert::Infallible;
use std::path::PathBuf;
use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use botliga_protocol::notes::{self, Note};
use botliga_protocol::recording::Reader;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use crate::league::Replay;
use crate::refusal::Refusal;
use crate::visitor::Visitor;
use crate::{Gateway, RecordingStore, Site};

const CHUNK_BYTES: usize = 128 * 1024;
const MISSING: &str = "There is no such recording, or its match has not ended.";

/// A recording that a visitor may see.
enum Found {
    Shelved(PathBuf),
    OfTheLeague(Replay),
}

impl Found {
    /// It reads files.
    fn named(name: &str, site: &Site, visitor: &Visitor) -> Option<Self> {
        let shelved = site
            .recording_store
            .as_ref()
            .and_then(|recording_store| recording_store.find(name))
            .map(Self::Shelved);
        shelved
            .or_else(|| Replay::named(name, site.league.as_ref()?, visitor).map(Self::OfTheLeague))
    }

    fn lines(&self) -> Option<impl Iterator<Item = String> + use<>> {
        let (Self::Shelved(path) | Self::OfTheLeague(Replay { path, .. })) = self;
        let mut reader = Reader::open(path).ok()?;
        let header = reader.header_text.clone();
        let turns = std::iter::from_fn(move || Some(reader.next_line().ok()??.text));
        Some(std::iter::once(header).chain(turns))
    }

    fn notes(self, visitor: &Visitor) -> Box<dyn Iterator<Item = Note>> {
        match self {
            Self::Shelved(path) => {
                let owner = (!visitor.is_admin()).then(|| notes::owner_of(&visitor.key));
                Box::new(notes::read_beside(&path, owner))
            }
            Self::OfTheLeague(replay) => Box::new(replay.notes(visitor).into_iter()),
        }
    }
}

pub(crate) async fn list(
    State(gateway): State<Arc<Gateway>>,
    _: Visitor,
) -> Result<Json<Vec<Value>>, Refusal> {
    read(gateway, |site| site.recording_store.as_ref().map(RecordingStore::list)).await.map(Json)
}

/// The recording's JSON lines, as far as they can be read.
pub(crate) async fn lines(
    State(gateway): State<Arc<Gateway>>,
    Path(name): Path<String>,
    visitor: Visitor,
) -> Result<Response, Refusal> {
    stream_lines(gateway, name, visitor, |found, _| found.lines()).await
}

/// Those that the visitor may see.
pub(crate) async fn notes(
    State(gateway): State<Arc<Gateway>>,
    Path(name): Path<String>,
    visitor: Visitor,
) -> Result<Response, Refusal> {
    stream_lines(gateway, name, visitor, |found, visitor| {
        Some(found.notes(visitor).map(|note| json!(note).to_string()))
    })
    .await
}

async fn stream_lines<Lines: Iterator<Item = String>>(
    gateway: Arc<Gateway>,
    name: String,
    visitor: Visitor,
    open: impl FnOnce(Found, &Visitor) -> Option<Lines> + Send + 'static,
) -> Result<Response, Refusal> {
    let find = move |site: &Site| Some((Found::named(&name, site, &visitor)?, visitor));
    let (found, visitor) = read(gateway.clone(), find).await?;
    let (sender, mut chunks) = mpsc::channel(2);
    tokio::spawn(read(gateway, move |_| send_lines(open(found, &visitor)?, &sender)));
    let stream = futures_util::stream::poll_fn(move |context| chunks.poll_recv(context));
    Ok(([(header::CONTENT_TYPE, "application/jsonl")], Body::from_stream(stream)).into_response())
}

async fn read<T: Send + 'static>(
    gateway: Arc<Gateway>,
    work: impl FnOnce(&Site) -> Option<T> + Send + 'static,
) -> Result<T, Refusal> {
    let readers = gateway.readers.clone();
    crate::in_turn(readers, move || work(&gateway.site).ok_or(Refusal::missing(MISSING))).await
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
