//! What the editor needs from the server: the rules for its bot to play by, lessons and downloads.

mod download;
mod lessons;
mod pass;
mod practice;
mod practice_recordings;
mod practice_socket;
mod simulating;

use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use botliga_bots::MAX_REQUEST_BYTES;
use tokio::sync::Semaphore;

use crate::{Gateway, Refusal};

/// The most requests that are simulated at once. The others wait, in order.
const MAX_SIMULATIONS: usize = 4;
/// The most practices that are playing, or whose replays are open.
const MAX_PRACTICES: usize = 256;
/// The most practices that work out a turn at once. The others wait, in order.
const MAX_PRACTICE_THREADS: usize = 2;
/// The largest request that holds a bot's code.
pub(crate) const MAX_CODE_REQUEST_BYTES: usize = 1 << 20;

/// What all editors share.
pub(crate) struct EditorState {
    pass: pass::Pass,
    simulations: Arc<Semaphore>,
    practices: Semaphore,
    practice_threads: Arc<Semaphore>,
    pub recordings: practice_recordings::PracticeRecordings,
}

impl EditorState {
    pub fn new() -> Self {
        Self {
            pass: Default::default(),
            simulations: Arc::new(Semaphore::new(MAX_SIMULATIONS)),
            practices: Semaphore::new(MAX_PRACTICES),
            practice_threads: Arc::new(Semaphore::new(MAX_PRACTICE_THREADS)),
            recordings: Default::default(),
        }
    }
}

pub(crate) fn routes() -> Router<Arc<Gateway>> {
    let simulate = post(simulating::simulate).layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES));
    let download = post(download::folder).layer(DefaultBodyLimit::max(MAX_CODE_REQUEST_BYTES));
    Router::new()
        .route("/api/editor/pass", get(pass::hand_out))
        .route("/api/editor/lessons/{game}", get(lessons::list))
        .route("/api/editor/download/{game}/{language}", download)
        .route("/api/simulate", simulate)
        .route("/ws/practice", get(practice_socket::upgrade))
}

/// 128 random bits in hex.
fn random_secret() -> Result<String, Refusal> {
    let mut secret = [0; 16];
    getrandom::fill(&mut secret).map_err(Refusal::hosts_fault)?;
    Ok(hex::encode(secret))
}
