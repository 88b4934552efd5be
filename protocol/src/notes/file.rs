//! The file of notes that lies beside a recording.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Note;

const MAX_LINE_BYTES: u64 = 64 * 1024;

/// A line of a notes file.
#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(flatten)]
    note: Note,
    /// Who may read it, from [`owner_of`]. A local match's notes have no owner.
    owner: Option<String>,
}

/// A hash of a private key, which a file can hold without giving the key away.
pub fn owner_of(key: &str) -> String {
    blake3::hash(key.as_bytes()).to_hex()[..32].to_owned()
}

/// The path of a recording's notes, such as `saved0.notes`.
pub fn path_beside(recording: &Path) -> PathBuf {
    let mut name = OsString::from(recording);
    name.push(".notes");
    name.into()
}

/// Writes notes as JSON lines. The file is made with the first of them.
pub struct NotesWriter {
    path: PathBuf,
    file: Option<File>,
}

impl NotesWriter {
    /// Removes the notes of an older recording of that name, which are not this match's.
    pub fn beside(recording: &Path) -> Self {
        let path = path_beside(recording);
        let _ = std::fs::remove_file(&path);
        Self { path, file: None }
    }

    /// Appends one line.
    pub fn write(&mut self, note: Note, owner: Option<String>) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            None => self.file.insert(File::create(&self.path)?),
        };
        let mut line = serde_json::to_vec(&Stored { note, owner })?;
        line.push(b'\n');
        file.write_all(&line)
    }
}

/// The notes beside a recording, as far as they can be read: those of one `owner`, or all.
pub fn read_beside(recording: &Path, owner: Option<String>) -> impl Iterator<Item = Note> + use<> {
    let mut source = File::open(path_beside(recording)).ok().map(BufReader::new);
    let stored = std::iter::from_fn(move || {
        let mut line = Vec::new();
        source.as_mut()?.take(MAX_LINE_BYTES).read_until(b'\n', &mut line).ok()?;
        serde_json::from_slice::<Stored>(&line).ok()
    });
    stored.filter(move |stored| owner.is_none() || stored.owner == owner).map(|stored| stored.note)
}
