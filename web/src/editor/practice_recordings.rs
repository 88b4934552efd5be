//! The recordings of a practice. They are in no list, have names that nobody can guess, and last
//! only while the editor that played them shows them.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use botliga_protocol::notes::{Note, NotesWriter};
use botliga_sandbox::{ScratchFolder, scratch_folder};

use crate::Refusal;

/// Every practice's recordings, by name.
#[derive(Clone, Default)]
pub(crate) struct PracticeRecordings(Arc<Mutex<HashMap<String, PathBuf>>>);

impl PracticeRecordings {
    pub fn find(&self, name: &str) -> Option<PathBuf> {
        self.paths().get(name).cloned()
    }

    fn paths(&self) -> MutexGuard<'_, HashMap<String, PathBuf>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One practice's recordings. Dropping it deletes them.
pub(super) struct RecordingFolder {
    all: PracticeRecordings,
    folder: ScratchFolder,
}

impl RecordingFolder {
    pub fn new(all: PracticeRecordings) -> Result<Self, Refusal> {
        Ok(Self { all, folder: scratch_folder().map_err(Refusal::hosts_fault)? })
    }

    /// Returns the name by which the page can ask for it.
    pub fn keep(&self, recording: &[u8], drawings: Vec<Note>) -> Result<String, Refusal> {
        let name = format!("practice-{}", super::random_secret()?);
        let path = self.folder.path().join(&name);
        fs::write(&path, recording).map_err(Refusal::hosts_fault)?;
        let mut notes_file = NotesWriter::beside(&path);
        for note in drawings {
            notes_file.write(note, None).map_err(Refusal::hosts_fault)?;
        }
        self.all.paths().insert(name.clone(), path);
        Ok(name)
    }
}

impl Drop for RecordingFolder {
    fn drop(&mut self) {
        self.all.paths().retain(|_, path| !path.starts_with(self.folder.path()));
    }
}
