//! The recordings that a page may see.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use botliga_protocol::recording::{Ending, Reader};
use botliga_server::{RecordingFolder, RecordingState};
use serde_json::{Value, json};

const RECORDINGS_A_PAGE: usize = 40;
const MAX_REMEMBERED: usize = 1000;
/// What a lone recording is called, whatever its file's name.
const LONE_NAME: &str = "match";

/// Finds and lists recordings on the disk.
pub struct RecordingStore {
    source: Source,
    /// A file that is cut short and newer than this may be another server's match that is still on.
    opened_at: SystemTime,
    /// By the state of the file that each was read from. `None` if that is no recording.
    summaries: Mutex<HashMap<SavedFile, Option<Summary>>>,
}

enum Source {
    Folder(RecordingFolder),
    File(PathBuf),
}

/// A regular file named `savedN`. They sort from the oldest to the newest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct SavedFile {
    modified_at: SystemTime,
    number: u64,
    bytes: u64,
}

#[derive(Clone)]
struct Summary {
    is_whole: bool,
    json: Value,
}

/// Part of the list of recordings, newest first.
#[derive(Default)]
pub(crate) struct Page {
    pub recordings: Vec<Value>,
    /// What to give as `before` for the next page, if there is one.
    pub older: Option<String>,
}

impl RecordingStore {
    /// A server's `saved0`, `saved1`, … and nothing else in their folder.
    pub fn folder(folder: RecordingFolder) -> Self {
        Self::new(Source::Folder(folder))
    }

    /// One file, under the name `match`.
    pub fn file(file: PathBuf) -> Self {
        Self::new(Source::File(file))
    }

    fn new(source: Source) -> Self {
        Self { source, opened_at: SystemTime::now(), summaries: Mutex::default() }
    }

    /// The newest recordings whose matches have ended, or those older than the one named `before`.
    ///
    /// `None` if there is no such recording. It reads files.
    pub(crate) fn list(&self, before: Option<&str>) -> Option<Page> {
        let Source::Folder(folder) = &self.source else {
            return Some(Page::default());
        };
        let entries = fs::read_dir(folder.path()).into_iter().flatten().flatten();
        let mut files: Vec<SavedFile> = entries
            .filter_map(|entry| SavedFile::named(entry.file_name().to_str()?, folder))
            .collect();
        if let Some(name) = before {
            let last_listed = SavedFile::named(name, folder)?;
            files.retain(|file| *file < last_listed);
        }
        // By time, since a new match takes the number of a deleted recording.
        files.sort_unstable();
        let mut ended =
            files.into_iter().rev().filter_map(|file| Some((file, self.summary(file, folder)?)));
        let (files, recordings): (Vec<_>, _) = ended.by_ref().take(RECORDINGS_A_PAGE).unzip();
        Some(Page { recordings, older: ended.next().and(files.last()).map(SavedFile::name) })
    }

    /// The file behind a name, if its match has ended. It reads files.
    pub(crate) fn find(&self, name: &str) -> Option<PathBuf> {
        match &self.source {
            Source::File(file) => (name == LONE_NAME).then(|| file.clone()),
            Source::Folder(folder) => {
                self.summary(SavedFile::named(name, folder)?, folder)?;
                Some(folder.path().join(name))
            }
        }
    }

    /// `None` unless the file is the recording of a match that has ended.
    fn summary(&self, file: SavedFile, folder: &RecordingFolder) -> Option<Value> {
        let path = folder.path().join(file.name());
        let state = folder.state_of(&path);
        if state == Some(RecordingState::MatchIsOn) {
            return None;
        }
        // The lock is not held while the file is read, so that a long file holds up no other.
        let remembered = self.summaries().get(&file).cloned();
        let summary = remembered.unwrap_or_else(|| {
            let summary = summarize(&path, &file.name());
            let mut summaries = self.summaries();
            if summaries.len() >= MAX_REMEMBERED {
                summaries.clear();
            }
            summaries.insert(file, summary.clone());
            summary
        })?;
        let has_ended = summary.is_whole
            || state == Some(RecordingState::CutShort)
            || file.modified_at < self.opened_at;
        has_ended.then_some(summary.json)
    }

    fn summaries(&self) -> MutexGuard<'_, HashMap<SavedFile, Option<Summary>>> {
        self.summaries.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl SavedFile {
    fn named(name: &str, folder: &RecordingFolder) -> Option<Self> {
        let digits = name.strip_prefix("saved")?;
        let number = digits.parse().ok().filter(|number: &u64| number.to_string() == digits)?;
        // A link is not followed, since it could lead out of the folder.
        let metadata =
            fs::symlink_metadata(folder.path().join(name)).ok().filter(fs::Metadata::is_file)?;
        Some(Self { modified_at: metadata.modified().ok()?, number, bytes: metadata.len() })
    }

    fn name(&self) -> String {
        format!("saved{}", self.number)
    }
}

fn summarize(path: &Path, name: &str) -> Option<Summary> {
    let mut reader = Reader::open(path).ok()?;
    let result = reader.skip_to_result().ok()?;
    let header = &reader.header;
    let json = json!({
        "name": name,
        "game": header.setup.game,
        "variant": header.setup.variant,
        "seats": header.seats,
        "score": result.as_ref().map(|line| &line.json["result"]["score"]),
        "result": result.as_ref().map(|line| &line.json["result"]),
    });
    Some(Summary { is_whole: reader.ending() == Ending::Whole, json })
}
