//! The page's files, which are embedded in the program.

use std::borrow::Cow;

use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

#[derive(rust_embed::Embed)]
#[folder = "static"]
struct Static;

/// Paths and contents. It is empty if the build had no npm.
static FROM_NPM: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/from_npm.rs"));

/// Only our own files may run or load. So a user's text that got into the markup could do no harm.
const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'";
/// The workers that run the editor's code, and what that code may do. JavaScript may connect to
/// nothing. Python may connect to this server, which has its files and answers `simulate`.
const WORKER_POLICIES: [(&str, &str); 2] = [
    ("js/editor/javascript/worker.js", "default-src 'none'; script-src 'self' blob:"),
    (
        "js/editor/python/worker.js",
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'",
    ),
];
const GZIP_TRAILER_BYTES: usize = 8;

pub(crate) fn has_3d() -> bool {
    from_npm("js/3d/three.js").is_some()
}

pub(crate) fn has_code_editor() -> bool {
    from_npm("ace/ace.js").is_some()
}

pub(crate) fn has_python() -> bool {
    from_npm("pyodide/pyodide.mjs.gz").is_some()
}

pub(crate) async fn file(uri: Uri, request_headers: HeaderMap) -> Response {
    let path = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        path => path,
    };
    let kind = mime_guess::from_path(path).first_or_octet_stream();
    let of_a_worker = WORKER_POLICIES.iter().find(|(worker, _)| *worker == path);
    let headers = [
        (header::CONTENT_TYPE, kind.as_ref()),
        (header::CONTENT_SECURITY_POLICY, of_a_worker.map_or(POLICY, |(_, policy)| policy)),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    if let Some(content) = from_npm(&format!("{path}.gz")) {
        return (headers, compressed(content, &request_headers)).into_response();
    }
    match from_npm(path).or_else(|| Some(Static::get(path)?.data)) {
        Some(content) => (headers, content).into_response(),
        None => (StatusCode::NOT_FOUND, "There is no such page.").into_response(),
    }
}

/// A large file, which a browser downloads only once. A gzip file ends with its checksum and its
/// length, and those tell its versions apart.
fn compressed(content: Cow<'static, [u8]>, request_headers: &HeaderMap) -> Response {
    let tag = format!("\"{}\"", hex::encode(&content[content.len() - GZIP_TRAILER_BYTES..]));
    let headers = [(header::ETAG, tag.as_str()), (header::CONTENT_ENCODING, "gzip")];
    if request_headers.get(header::IF_NONE_MATCH).is_some_and(|known| *known == tag) {
        return (StatusCode::NOT_MODIFIED, headers).into_response();
    }
    (headers, content).into_response()
}

fn from_npm(path: &str) -> Option<Cow<'static, [u8]>> {
    FROM_NPM.iter().find(|(known, _)| *known == path).map(|(_, content)| Cow::from(*content))
}
