//! The folder that a server records into, shared with whoever lists its recordings.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use dashmap::DashMap;

/// What this server knows about a file that does not end with a result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RecordingState {
    /// Its match is still on. Nobody may read it, because it holds the seed.
    MatchIsOn,
    /// Its match has ended, but the file could not be finished.
    CutShort,
}

/// A folder of recordings. Every clone knows the same about its files, on any thread.
#[derive(Clone)]
pub struct RecordingFolder {
    path: PathBuf,
    states: Arc<DashMap<PathBuf, RecordingState>>,
}

impl RecordingFolder {
    /// The folder need not exist yet.
    pub fn new(path: PathBuf) -> Self {
        Self { path, states: Arc::default() }
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// `None` for a file that this server has finished, or has not written.
    pub fn state_of(&self, file: &Path) -> Option<RecordingState> {
        self.states.get(file).map(|state| *state)
    }

    pub(super) fn set_state(&self, file: PathBuf, state: Option<RecordingState>) {
        match state {
            Some(state) => drop(self.states.insert(file, state)),
            None => drop(self.states.remove(&file)),
        }
    }
}
