//! `/downloads/`: a release's archives and wheels, for a class that has no internet.

use std::path::Path;
use std::sync::Arc;

use axum::extract::{self, Request, State};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use tower_http::services::ServeFile;

use crate::Gateway;
use crate::refusal::Refusal;

const CHECKSUMS: &str = "SHA256SUMS";
const ENDINGS: [&str; 3] = [".tar.gz", ".zip", ".whl"];
const MAX_FILES: usize = 100;

/// A file that is offered.
#[derive(Serialize)]
pub struct ReleaseFile {
    name: String,
    bytes: u64,
}

/// The files of a release in `folder`, by name. Nothing else in it is ever served.
pub fn release_files(folder: &Path) -> std::io::Result<Vec<ReleaseFile>> {
    let describe = |found: std::fs::DirEntry| {
        let name = found.file_name().into_string().ok().filter(|name| is_of_a_release(name))?;
        let metadata = found.path().metadata().ok().filter(|metadata| metadata.is_file())?;
        Some(ReleaseFile { name, bytes: metadata.len() })
    };
    let mut files: Vec<_> =
        folder.read_dir()?.flatten().filter_map(describe).take(MAX_FILES).collect();
    files.sort_by(|one, other| one.name.cmp(&other.name));
    Ok(files)
}

pub(crate) fn offered(gateway: &Gateway) -> Vec<ReleaseFile> {
    folder_of(gateway).and_then(|folder| release_files(folder).ok()).unwrap_or_default()
}

pub(crate) async fn file(
    State(gateway): State<Arc<Gateway>>,
    extract::Path(name): extract::Path<String>,
    request: Request,
) -> Result<Response, Refusal> {
    let is_offered = offered(&gateway).iter().any(|file| file.name == name);
    let folder = folder_of(&gateway).filter(|_| is_offered);
    let path = folder.ok_or(Refusal::missing("There is no such download."))?.join(name);
    let served = ServeFile::new(path).try_call(request).await;
    Ok(served.map_err(Refusal::hosts_fault)?.into_response())
}

fn folder_of(gateway: &Gateway) -> Option<&Path> {
    gateway.site.config.as_ref()?.downloads.as_deref()
}

/// The version's first digit tells `botliga-0.1.0-….zip` from, say, `botliga-class.zip`.
fn is_of_a_release(name: &str) -> bool {
    let version = name.strip_prefix("botliga-").unwrap_or_default();
    let is_archive = version.starts_with(|first: char| first.is_ascii_digit())
        && ENDINGS.iter().any(|ending| name.ends_with(ending));
    is_archive || name == CHECKSUMS
}
