//! Starters for those who have no Botliga of their own.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use axum::Json;
use axum::extract::Path;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use botliga_bots::{CONNECT_SCRIPT, starter_files};
use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::refusal::Refusal;

const NO_SUCH_STARTER: &str = "There is no such starter.";

pub(crate) async fn connect_script() -> Response {
    ([(header::CONTENT_TYPE, "text/x-python; charset=utf-8")], CONNECT_SCRIPT).into_response()
}

/// `/starters/soccer-python.zip` is a folder with the starter and `connect.py`.
pub(crate) async fn starter(Path(file): Path<String>) -> Response {
    match zipped(&file) {
        Some(bytes) => ([(header::CONTENT_TYPE, "application/zip")], bytes).into_response(),
        None => Refusal::missing(NO_SUCH_STARTER).into_response(),
    }
}

/// A starter's files for the editor, which edits one of them.
pub(crate) async fn starter_texts(
    Path((game, language)): Path<(String, String)>,
) -> Result<Json<Value>, Refusal> {
    texts(&game, &language).map(Json).ok_or(Refusal::missing(NO_SUCH_STARTER))
}

fn texts(game: &str, language: &str) -> Option<Value> {
    let (game, language) = (game.parse().ok()?, language.parse().ok()?);
    let files: BTreeMap<_, _> = starter_files(game, language)?.into_iter().collect();
    Some(json!({
        "game": game,
        "language": language.name(),
        "bot_file": language.bot_file(),
        "files": files,
        "schemas": botliga_games::GameKind::schemas(game),
    }))
}

fn zipped(file: &str) -> Option<Vec<u8>> {
    let folder = file.strip_suffix(".zip")?;
    let (game, language) = folder.split_once('-')?;
    let mut files = starter_files(game.parse().ok()?, language.parse().ok()?)?;
    files.push(("connect.py", CONNECT_SCRIPT.to_owned()));
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        archive.start_file(format!("{folder}/{name}"), SimpleFileOptions::default()).ok()?;
        archive.write_all(text.as_bytes()).ok()?;
    }
    Some(archive.finish().ok()?.into_inner())
}
