//! The recorder's thread, which writes the files.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use botliga_protocol::notes::{Note, NotesWriter};
use botliga_protocol::recording::{Header, Last, Writer};
use prometheus::IntCounter;
use tracing::{error, info, warn};

use super::{RecordingFolder, RecordingState};
use crate::matches::{MatchId, Report};
use crate::panics::catch_panic;

/// Under a second, so that a crash loses no more than that.
const FLUSH_GAP: Duration = Duration::from_millis(900);

/// The recordings of the matches that are on.
pub(super) struct OpenRecordings {
    folder: RecordingFolder,
    next_number: u64,
    open: HashMap<MatchId, Recording>,
    failures: IntCounter,
}

/// After an error, a writer is `None`.
struct Recording {
    path: PathBuf,
    turns: Option<Writer<File>>,
    notes: Option<NotesWriter>,
}

impl OpenRecordings {
    pub fn new(folder: RecordingFolder, failures: IntCounter) -> Self {
        Self { folder, next_number: 0, open: HashMap::new(), failures }
    }

    /// Returns when the queue has closed.
    pub fn run(mut self, reports: &Receiver<Report>) {
        let mut flush_at = Instant::now() + FLUSH_GAP;
        loop {
            match reports.recv_timeout(flush_at.saturating_duration_since(Instant::now())) {
                Ok(report) => self.write(report),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return self.flush_all(),
            }
            if Instant::now() >= flush_at {
                flush_at = Instant::now() + FLUSH_GAP;
                self.flush_all();
            }
        }
    }

    fn write(&mut self, report: Report) {
        match report {
            Report::Started(id, header) => match self.create(&header) {
                Ok(recording) => drop(self.open.insert(id, recording)),
                Err(cause) => log_failure(self.folder.path(), &cause, &self.failures),
            },
            Report::Played(id, turn) => {
                if let Some(recording) = self.open.get_mut(&id) {
                    recording.write(&self.failures, |writer| writer.write_turn(&turn));
                }
            }
            Report::Noted(id, note, owner) => {
                if let Some(recording) = self.open.get_mut(&id) {
                    recording.write_note(*note, owner);
                }
            }
            Report::Ended(id, last) => self.close(id, Some(&last)),
            Report::Failed(id, _) => self.close(id, None),
        }
    }

    fn create(&mut self, header: &Header) -> io::Result<Recording> {
        // Somebody may have deleted the folder since the last match.
        fs::create_dir_all(self.folder.path())?;
        let (writer, path) =
            Writer::create_numbered(self.folder.path(), &mut self.next_number, header)?;
        self.folder.set_state(path.clone(), Some(RecordingState::MatchIsOn));
        Ok(Recording { notes: Some(NotesWriter::beside(&path)), turns: Some(writer), path })
    }

    /// With no `last` line, the recording stays cut short.
    fn close(&mut self, id: MatchId, last: Option<&Last>) {
        let Some(mut recording) = self.open.remove(&id) else {
            return;
        };
        if last.is_none() {
            recording.write(&self.failures, Writer::flush);
        }
        let Recording { path, turns, .. } = recording;
        let finished = turns.zip(last).map(|(writer, last)| {
            let file = without_panic(|| writer.finish(last))?;
            self.restore_if_deleted(file, &path)
        });
        let is_whole = matches!(finished, Some(Ok(())));
        self.folder.set_state(path.clone(), (!is_whole).then_some(RecordingState::CutShort));
        match finished {
            Some(Ok(())) => info!("recorded {}", path.display()),
            Some(Err(cause)) => log_failure(&path, &cause, &self.failures),
            None => {}
        }
    }

    /// A file that was deleted while it was open can still be read through `file`.
    fn restore_if_deleted(&self, mut file: File, path: &Path) -> io::Result<()> {
        if !path.try_exists()? {
            fs::create_dir_all(self.folder.path())?;
            file.rewind()?;
            io::copy(&mut file, &mut File::create_new(path)?)?;
            warn!(
                "{} was deleted during its match and is written again, without its bots' logs",
                path.display()
            );
        }
        Ok(())
    }

    fn flush_all(&mut self) {
        for recording in self.open.values_mut() {
            recording.write(&self.failures, Writer::flush);
        }
    }
}

impl Recording {
    /// The first error stops the recording.
    fn write(
        &mut self,
        failures: &IntCounter,
        work: impl FnOnce(&mut Writer<File>) -> io::Result<()>,
    ) {
        if let Some(Err(cause)) = self.turns.as_mut().map(|writer| without_panic(|| work(writer))) {
            log_failure(&self.path, &cause, failures);
            (self.turns, self.notes) = (None, None);
        }
    }

    fn write_note(&mut self, note: Note, owner: String) {
        if let Some(Err(cause)) = self.notes.as_mut().map(|notes| notes.write(note, Some(owner))) {
            error!("cannot keep bots' logs beside {}: {cause}", self.path.display());
            self.notes = None;
        }
    }
}

/// Writing a frame or an action as JSON runs its game's code.
fn without_panic<T>(write: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    catch_panic(write).unwrap_or_else(|| Err(io::Error::other("the game has a bug")))
}

fn log_failure(path: &Path, cause: &io::Error, failures: &IntCounter) {
    failures.inc();
    error!("cannot record to {}: {cause}; the match goes on", path.display());
}
