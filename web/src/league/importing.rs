//! A class's export that the organiser uploads. It is imported in the background, since that may
//! take longer than a connection lasts, and the page asks how far it is.

use std::io::Write;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Json;
use axum::body::{Body, Bytes};
use axum::http::StatusCode;
use botliga_league::{ImportRow, LeagueError};
use serde::Serialize;

use super::uploads::receive;
use super::{Hosted, LeagueHost, lock};
use crate::refusal::Refusal;
use crate::visitor::Organiser;

const MAX_EXPORT_BYTES: usize = 256 << 20;
const EXPORT_PATIENCE: Duration = Duration::from_secs(240);

/// The import that is running, or else the last one.
#[derive(Clone, Default, Serialize)]
pub(super) struct ImportState {
    is_running: bool,
    done: usize,
    size: usize,
    rows: Vec<ImportRow>,
    /// Why the whole export was refused, or the import stopped.
    problem: Option<String>,
}

/// The right to run the one import. It ends when this is dropped, even if the sender hangs up.
struct Running(Arc<LeagueHost>);

impl Running {
    fn begin(host: Arc<LeagueHost>) -> Result<Self, Refusal> {
        let mut state = lock(&host.upload_queue.import);
        if state.is_running {
            return Err(Refusal::new(StatusCode::CONFLICT, "an import is already running"));
        }
        *state = ImportState { is_running: true, ..ImportState::default() };
        drop(state);
        Ok(Self(host))
    }

    fn state(&self) -> &Mutex<ImportState> {
        &self.0.upload_queue.import
    }

    fn finish(self, zip: Bytes) {
        let outcome = self.import(zip);
        self.0.ladder.wake();
        match outcome {
            Ok(rows) => lock(self.state()).rows = rows,
            Err(problem) => lock(self.state()).problem = Some(problem.to_string()),
        }
    }

    fn import(&self, zip: Bytes) -> Result<Vec<ImportRow>, LeagueError> {
        let folder = botliga_sandbox::scratch_folder()?;
        let path = folder.path().join("export.zip");
        std::fs::File::create(&path)?.write_all(&zip)?;
        drop(zip);
        self.0.league()?.import(&path, &self.0.executor(), |done, size| {
            let mut state = lock(self.state());
            (state.done, state.size) = (done, size);
        })
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        lock(self.state()).is_running = false;
    }
}

pub(super) async fn start(
    Hosted(host): Hosted,
    _: Organiser,
    body: Body,
) -> Result<StatusCode, Refusal> {
    let running = Running::begin(host)?;
    let zip = receive(body, MAX_EXPORT_BYTES, EXPORT_PATIENCE).await?;
    let thread = std::thread::Builder::new().name("import".into());
    thread.spawn(move || running.finish(zip)).map_err(Refusal::hosts_fault)?;
    Ok(StatusCode::ACCEPTED)
}

pub(super) async fn state(Hosted(host): Hosted, _: Organiser) -> Json<ImportState> {
    Json(lock(&host.upload_queue.import).clone())
}
