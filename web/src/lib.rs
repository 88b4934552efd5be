//! Botliga's browser client, and the HTTP and WebSocket gateway that serves it.
//!
//! This crate serves Botliga's own programs. Its API is unstable.

mod analysis;
mod api;
mod assets;
mod certificate;
mod connection_limiter;
mod downloads;
mod editor;
mod garage;
mod health;
mod league;
mod listener;
mod proxies;
mod recording_store;
mod recordings;
mod refusal;
mod release_files;
mod visitor;
mod websocket;

use std::net::SocketAddr;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use botliga_protocol::WebAddress;
use botliga_server::{Access, Metrics, ServerConfig, StreamHandle};
use tokio::sync::Semaphore;

pub use certificate::{Certificate, CertificateError};
pub use league::{LeagueGuard, LeagueHost, Receipt, Schedule, Upload};
pub use listener::serve;
pub use recording_store::RecordingStore;
pub use release_files::release_files;

use refusal::Refusal;

const MAX_BODY_BYTES: usize = 16 * 1024;
const MAX_WEBSOCKETS: usize = 2048;
/// The most threads that read recordings at once. None of them ever waits for a client.
const MAX_READERS: usize = 4;

/// What a page can reach. A lone replay has only a store of recordings.
#[derive(Default)]
pub struct Site {
    /// The way from WebSockets to the rooms.
    pub stream_handle: Option<StreamHandle>,
    /// What `/metrics` and `/healthz` show.
    pub metrics: Option<Metrics>,
    /// The server's settings.
    pub config: Option<ServerConfig>,
    /// The secret of the server's owner.
    pub admin_token: Option<String>,
    /// The recordings that can be replayed.
    pub recording_store: Option<RecordingStore>,
    /// The league that is served.
    pub league: Option<Arc<LeagueHost>>,
    /// With one, the port speaks HTTPS.
    pub certificate: Option<Arc<Certificate>>,
}

impl Site {
    /// The address at which others open the page, if the server's owner has given it.
    pub fn public_url(&self) -> Option<&WebAddress> {
        self.config.as_ref()?.public_url.as_ref()
    }
}

struct Gateway {
    site: Site,
    /// `None` for a lone replay, which has no secrets.
    access: Option<Mutex<Access>>,
    websockets: Arc<connection_limiter::ConnectionLimiter>,
    readers: Arc<Semaphore>,
    analyses: Arc<analysis::Analyses>,
    editor: editor::EditorState,
}

/// The address of a request's client, which a trusted proxy may have passed on.
#[derive(Clone, Copy)]
struct Caller(SocketAddr);

fn router(site: Site) -> Router {
    let new_access =
        |config| Mutex::new(Access::new(config, site.admin_token.clone().unwrap_or_default()));
    let gateway = Gateway {
        websockets: connection_limiter::ConnectionLimiter::new(MAX_WEBSOCKETS, &site),
        access: site.config.as_ref().map(new_access),
        site,
        readers: Arc::new(Semaphore::new(MAX_READERS)),
        analyses: analysis::Analyses::new(),
        editor: editor::EditorState::new(),
    };
    Router::new()
        .route("/ws", get(websocket::upgrade))
        .route("/healthz", get(health::healthz))
        .route("/metrics", get(health::metrics))
        .route("/api/site", get(api::site))
        .route("/api/visitor", get(api::visitor))
        .route("/api/weigh", post(garage::weigh))
        .merge(recordings::routes())
        .merge(editor::routes())
        .nest("/api/league", league::routes())
        .route("/api/starters/{game}/{language}", get(downloads::starter_texts))
        .route("/connect.py", get(downloads::connect_script))
        .route("/starters/{file}", get(downloads::starter))
        .route("/downloads/{file}", get(release_files::file))
        .fallback(get(assets::file))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .with_state(Arc::new(gateway))
}

/// Runs `work` where it may block, once it gets one of `permits`.
async fn in_turn<T: Send + 'static>(
    permits: Arc<Semaphore>,
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    let permit = permits.acquire_owned().await;
    let done = tokio::task::spawn_blocking(move || {
        let _permit = permit;
        work()
    });
    done.await.map_err(Refusal::hosts_fault)?
}
