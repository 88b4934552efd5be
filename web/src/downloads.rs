//! Starters for those who have no Botliga of their own.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use axum::Json;
use axum::extract::Path;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use botliga_bots::{CONNECT_SCRIPT, Language, no_starter_advice, starter_files};
use botliga_games::GameKind;
use serde_json::{Value, json};
use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

use crate::refusal::Refusal;

const NO_SUCH_STARTER: &str = "There is no such starter.";

/// Names and texts.
type Files = Vec<(&'static str, String)>;

pub(crate) async fn connect_script() -> Response {
    ([(header::CONTENT_TYPE, "text/x-python; charset=utf-8")], CONNECT_SCRIPT).into_response()
}

/// `/starters/soccer-python.zip` is a folder with the starter and `connect.py`.
pub(crate) async fn starter(Path(file): Path<String>) -> Result<Response, Refusal> {
    let folder = file.strip_suffix(".zip").unwrap_or_default();
    let (game, language) = folder.rsplit_once('-').unwrap_or_default();
    let (_, _, mut files) = find_starter(game, language)?;
    files.push(("connect.py", CONNECT_SCRIPT.to_owned()));
    let bytes = zipped(folder, files).map_err(Refusal::hosts_fault)?;
    Ok(([(header::CONTENT_TYPE, "application/zip")], bytes).into_response())
}

/// A starter's files for the editor, which edits one of them.
pub(crate) async fn starter_texts(
    Path((game, language)): Path<(String, String)>,
) -> Result<Json<Value>, Refusal> {
    let (game, language, files) = find_starter(&game, &language)?;
    Ok(Json(json!({
        "game": game,
        "language": language.name(),
        "bot_file": language.bot_file(),
        "files": BTreeMap::from_iter(files),
        "schemas": GameKind::schemas(game),
    })))
}

pub(crate) fn find_starter(
    game: &str,
    language: &str,
) -> Result<(GameKind, Language, Files), Refusal> {
    let (Ok(game), Ok(language)) = (game.parse(), language.parse()) else {
        return Err(Refusal::missing(NO_SUCH_STARTER));
    };
    let none = || Refusal::new(StatusCode::NOT_FOUND, no_starter_advice(game));
    Ok((game, language, starter_files(game, language).ok_or_else(none)?))
}

pub(crate) fn zipped(folder: &str, files: Files) -> ZipResult<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        archive.start_file(format!("{folder}/{name}"), SimpleFileOptions::default())?;
        archive.write_all(text.as_bytes())?;
    }
    Ok(archive.finish()?.into_inner())
}
