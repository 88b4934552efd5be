//! The report on one recording, for the replay page's Analysis panel.
//!
//! Reports are made one at a time, on a thread of their own with the lowest CPU priority.
//! So they take nothing from rooms, or from the threads that serve replays.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use axum::http::StatusCode;
use botliga_runner::WorkQueue;
use botliga_runner::report::{ReportError, Request};
use tokio::sync::Semaphore;

use crate::refusal::Refusal;

const TIME_LIMIT: Duration = Duration::from_secs(30);
const MAX_WAITING: usize = 64;
const MAX_REMEMBERED: usize = 64;
const MOMENTS_A_TEAM: usize = 4;

/// A recording as it is now. A trial's file keeps its name when it is played again.
#[derive(Clone, PartialEq)]
pub(crate) struct FileState {
    path: PathBuf,
    modified_at: SystemTime,
    bytes: u64,
}

impl FileState {
    /// It reads the disk.
    pub fn of(path: PathBuf) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self { modified_at: metadata.modified().ok()?, bytes: metadata.len(), path })
    }
}

/// Makes reports, and remembers the newest.
pub(crate) struct Analyses {
    worker: Arc<Semaphore>,
    waiting_places: Semaphore,
    /// The oldest comes first.
    remembered: Mutex<VecDeque<(FileState, String)>>,
}

impl Analyses {
    pub fn new() -> Arc<Self> {
        Arc::new(Self {
            worker: Arc::new(Semaphore::new(1)),
            waiting_places: Semaphore::new(MAX_WAITING),
            remembered: Mutex::default(),
        })
    }

    /// The report's JSON. Wherever that would name the file, it has `name`.
    pub async fn report(self: Arc<Self>, file: FileState, name: String) -> Result<String, Refusal> {
        if let Some(json) = self.recall(&file) {
            return Ok(json);
        }
        let busy = "many analyses are waiting, so try again in a minute";
        let place = self.waiting_places.try_acquire();
        let _place = place.map_err(|_| Refusal::new(StatusCode::SERVICE_UNAVAILABLE, busy))?;
        let analyses = self.clone();
        // It may have been made for somebody else meanwhile.
        let work = move || analyses.recall(&file).map_or_else(|| analyses.make(file, &name), Ok);
        crate::in_turn(self.worker.clone(), work).await
    }

    fn make(&self, file: FileState, name: &str) -> Result<String, Refusal> {
        let request = Request {
            paths: vec![file.path.clone()],
            moments: MOMENTS_A_TEAM,
            queue: WorkQueue { threads: 1, is_background: true },
            deadline: Some(Instant::now() + TIME_LIMIT),
            ..Request::default()
        };
        let mut report = request.run(|_, _| {}).map_err(|error| match &error {
            ReportError::NothingUsable(warnings) if !warnings.is_empty() => {
                Refusal::unacceptable(format!("this recording {}", warnings[0].problem))
            }
            _ => Refusal::hosts_fault(error),
        })?;
        report.moments.iter_mut().for_each(|moment| moment.recording = name.into());
        report.warnings.iter_mut().for_each(|warning| warning.recording = name.into());
        let json = serde_json::to_string(&report).map_err(Refusal::hosts_fault)?;

        let mut remembered = self.remembered();
        if remembered.len() == MAX_REMEMBERED {
            remembered.pop_front();
        }
        remembered.push_back((file, json.clone()));
        Ok(json)
    }

    fn recall(&self, file: &FileState) -> Option<String> {
        self.remembered().iter().find(|(known, _)| known == file).map(|(_, json)| json.clone())
    }

    fn remembered(&self) -> MutexGuard<'_, VecDeque<(FileState, String)>> {
        self.remembered.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
