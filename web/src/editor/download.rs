//! The editor's Download: a starter's folder with the author's own code in it.

use axum::extract::Path;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use botliga_bots::CONNECT_SCRIPT;

use crate::Refusal;
use crate::downloads::{find_starter, zipped};
use crate::visitor::Visitor;

pub(super) async fn folder(
    Path((game, language)): Path<(String, String)>,
    _: Visitor,
    code: String,
) -> Result<Response, Refusal> {
    let (game, language, mut files) = find_starter(&game, &language)?;
    files.retain(|(name, _)| *name != language.bot_file());
    files.extend([(language.bot_file(), code), ("connect.py", CONNECT_SCRIPT.to_owned())]);
    let folder = format!("{game}-{}", language.name());
    let zip = tokio::task::spawn_blocking(move || zipped(&folder, files)).await;
    let bytes = zip.map_err(Refusal::hosts_fault)?.map_err(Refusal::hosts_fault)?;
    Ok(([(header::CONTENT_TYPE, "application/zip")], bytes).into_response())
}
