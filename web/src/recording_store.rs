//! The recordings that a page may see.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use botliga_protocol::recording::{Ending, Reader};
use serde_json::{Value, json};

const MAX_LISTED: usize = 40;
const MAX_REMEMBERED: usize = 1000;
/// What a lone recording is called, whatever its file's name.
const LONE_NAME: &str = "match";

/// Finds and lists recordings on the disk.
pub struct RecordingStore {
    place: Place,
    /// A file that is cut short and newer than this may belong to a match that is still on.
    opened_at: SystemTime,
    /// By name, with the time of the file that each was made from.
    summaries: Mutex<HashMap<String, (SystemTime, Value)>>,
}

enum Place {
    Folder(PathBuf),
    File(PathBuf),
}

impl RecordingStore {
    /// A server's `saved0`, `saved1`, … and nothing else in their folder.
    pub fn folder(folder: PathBuf) -> Self {
        Self::new(Place::Folder(folder))
    }

    /// One file, under the name `match`.
    pub fn file(file: PathBuf) -> Self {
        Self::new(Place::File(file))
    }

    fn new(place: Place) -> Self {
        Self { place, opened_at: SystemTime::now(), summaries: Mutex::default() }
    }

    /// The newest recordings whose matches have ended. It reads files.
    pub(crate) fn list(&self) -> Vec<Value> {
        let Place::Folder(folder) = &self.place else {
            return Vec::new();
        };
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let mut numbers: Vec<u64> =
            entries.filter_map(|entry| number_of(entry.file_name().to_str()?)).collect();
        numbers.sort_unstable();
        let newest = numbers.iter().rev().take(MAX_LISTED);
        newest.filter_map(|number| self.summary(folder, &format!("saved{number}"))).collect()
    }

    /// The file behind a name, if its match has ended. It reads files.
    pub(crate) fn find(&self, name: &str) -> Option<PathBuf> {
        match &self.place {
            Place::File(file) => (name == LONE_NAME).then(|| file.clone()),
            Place::Folder(folder) => {
                number_of(name)?;
                self.summary(folder, name).map(|_| folder.join(name))
            }
        }
    }

    fn summary(&self, folder: &Path, name: &str) -> Option<Value> {
        let path = folder.join(name);
        // A link could lead out of the folder.
        let modified_at =
            fs::symlink_metadata(&path).ok().filter(fs::Metadata::is_file)?.modified().ok()?;
        let mut summaries = self.summaries.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, summary)) =
            summaries.get(name).filter(|(made_from, _)| *made_from == modified_at)
        {
            return Some(summary.clone());
        }
        if summaries.len() >= MAX_REMEMBERED {
            summaries.clear();
        }
        let summary = summarize(&path, name, modified_at < self.opened_at)?;
        summaries.insert(name.to_owned(), (modified_at, summary.clone()));
        Some(summary)
    }
}

fn number_of(name: &str) -> Option<u64> {
    let digits = name.strip_prefix("saved")?;
    digits.parse().ok().filter(|number: &u64| number.to_string() == digits)
}

fn summarize(path: &Path, name: &str, may_be_cut: bool) -> Option<Value> {
    let mut reader = Reader::open(path).ok()?;
    let result = reader.skip_to_result().ok()?;
    let is_whole = reader.ending() == Ending::Whole;
    let header = &reader.header;
    (is_whole || may_be_cut).then(|| {
        json!({
            "name": name,
            "game": header.setup.game,
            "variant": header.setup.variant,
            "seats": header.seats,
            "score": result.map(|line| line.json["result"]["score"].clone()),
        })
    })
}
