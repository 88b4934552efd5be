//! The page's files, which are embedded in the program.

use std::borrow::Cow;

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

#[derive(rust_embed::Embed)]
#[folder = "static"]
struct Static;

/// Paths and contents. It is empty if the build had no npm.
static FROM_NPM: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/from_npm.rs"));

/// Only our own files may run or load. So a user's text that got into the markup could do no harm.
const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'";
/// The worker may run the editor's code, but that code may not connect to anything.
const WORKER_POLICY: &str = "default-src 'none'; script-src blob:";
const WORKER: &str = "js/editor/worker.js";

pub(crate) fn has_3d() -> bool {
    from_npm("js/3d/three.js").is_some()
}

pub(crate) fn has_code_editor() -> bool {
    from_npm("ace/ace.js").is_some()
}

pub(crate) async fn file(uri: Uri) -> Response {
    let path = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        path => path,
    };
    let Some(content) = from_npm(path).or_else(|| Some(Static::get(path)?.data)) else {
        return (StatusCode::NOT_FOUND, "There is no such page.").into_response();
    };
    let kind = mime_guess::from_path(path).first_or_octet_stream();
    let headers = [
        (header::CONTENT_TYPE, kind.as_ref()),
        (header::CONTENT_SECURITY_POLICY, if path == WORKER { WORKER_POLICY } else { POLICY }),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (headers, content).into_response()
}

fn from_npm(path: &str) -> Option<Cow<'static, [u8]>> {
    FROM_NPM.iter().find(|(known, _)| *known == path).map(|(_, content)| Cow::from(*content))
}
