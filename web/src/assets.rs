//! The page's files, which are embedded in the program.

use std::borrow::Cow;

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

#[derive(rust_embed::Embed)]
#[folder = "static"]
struct Static;

/// Each is empty if the build had no npm.
const THREE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/three.js"));
const THREE_CORE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/three.core.min.js"));

/// Nothing but our own files may run or load, so a name that slipped into markup could do no harm.
const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'";

pub(crate) fn has_3d() -> bool {
    !THREE.is_empty()
}

pub(crate) async fn file(uri: Uri) -> Response {
    let script = |code: &'static [u8]| Some(("text/javascript".to_owned(), Cow::from(code)));
    let embedded =
        |path| Static::get(path).map(|file| (file.metadata.mimetype().to_owned(), file.data));
    let found = match uri.path().trim_start_matches('/') {
        "" => embedded("index.html"),
        "js/solid/three.js" if has_3d() => script(THREE),
        "js/solid/three.core.min.js" if has_3d() => script(THREE_CORE),
        path => embedded(path),
    };
    let Some((kind, content)) = found else {
        return (StatusCode::NOT_FOUND, "There is no such page.").into_response();
    };
    let headers = [
        (header::CONTENT_TYPE, kind.as_str()),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (headers, content).into_response()
}
