//! Writes recordings on a thread of their own, so that no disk delays a tick.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use botliga_protocol::notes::NotesWriter;
use botliga_protocol::recording::Writer;
use prometheus::IntCounter;
use tracing::{error, info};

use crate::matches::{MatchId, Report};

/// Under a second, so that a crash loses no more than that.
const FLUSH_GAP: Duration = Duration::from_millis(900);
/// About 100 MB of turns, or five seconds of a thousand rooms.
const MAX_WAITING_REPORTS: usize = 50_000;

enum Job {
    Write(Report),
    /// Closes a recording as it stands, since it has lost a turn.
    Abandon(MatchId),
}

pub(crate) struct Recorder {
    jobs: SyncSender<Job>,
    thread: JoinHandle<()>,
    /// Matches that lost a turn, whose later turns would leave a hole.
    broken: HashSet<MatchId>,
    /// Broken matches whose files the thread has yet to be told to close.
    to_abandon: Vec<MatchId>,
    failures: IntCounter,
}

impl Recorder {
    pub fn start(folder: PathBuf, failures: IntCounter) -> Self {
        let (jobs, inbox) = mpsc::sync_channel(MAX_WAITING_REPORTS);
        let open_recordings = OpenRecordings {
            folder,
            next_number: 0,
            open: HashMap::new(),
            failures: failures.clone(),
        };
        Self {
            jobs,
            thread: std::thread::spawn(move || open_recordings.run(&inbox)),
            broken: HashSet::new(),
            to_abandon: Vec::new(),
            failures,
        }
    }

    /// Never waits. If the disk is too far behind, that match's recording stops.
    pub fn submit(&mut self, report: Report) {
        self.to_abandon.retain(|id| self.jobs.try_send(Job::Abandon(*id)).is_err());
        let (id, is_last) = (report.match_id(), report.is_last());
        if !self.broken.contains(&id) && self.jobs.try_send(Job::Write(report)).is_err() {
            error!("the disk cannot keep up, so a recording stops here; its match goes on");
            self.failures.inc();
            self.broken.insert(id);
            self.to_abandon.push(id);
        }
        if is_last {
            self.broken.remove(&id);
        }
    }

    /// Waits until everything submitted is written.
    pub fn finish(self) {
        drop(self.jobs);
        if self.thread.join().is_err() {
            error!("the recorder failed, so recordings may be cut short");
        }
    }
}

/// The open recordings.
struct OpenRecordings {
    folder: PathBuf,
    next_number: u64,
    open: HashMap<MatchId, (Writer<File>, PathBuf, NotesWriter)>,
    failures: IntCounter,
}

impl OpenRecordings {
    fn run(mut self, inbox: &Receiver<Job>) {
        let mut flush_at = Instant::now() + FLUSH_GAP;
        loop {
            match inbox.recv_timeout(flush_at.saturating_duration_since(Instant::now())) {
                Ok(Job::Write(report)) => self.write(report),
                Ok(Job::Abandon(id)) => {
                    self.flush_all();
                    self.open.remove(&id);
                }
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
            Report::Started(id, header) => {
                match Writer::create_numbered(&self.folder, &mut self.next_number, &header) {
                    Ok((writer, path)) => {
                        let notes = NotesWriter::beside(&path);
                        self.open.insert(id, (writer, path, notes));
                    }
                    Err(cause) => complain(&self.folder, &cause, &self.failures),
                }
            }
            Report::Played(id, turn) => {
                if let Some((writer, path, _)) = self.open.get_mut(&id)
                    && let Err(cause) = writer.write_turn(&turn)
                {
                    complain(path, &cause, &self.failures);
                    self.open.remove(&id);
                }
            }
            Report::Noted(id, note, owner) => {
                // A disk that refuses this refuses the recording too, which says so once.
                if let Some((_, _, notes)) = self.open.get_mut(&id) {
                    let _ = notes.write(*note, Some(owner));
                }
            }
            Report::Failed(id, _) => {
                self.flush_all();
                self.open.remove(&id);
            }
            Report::Ended(id, last) => {
                if let Some((writer, path, _)) = self.open.remove(&id) {
                    match writer.finish(&last) {
                        Ok(_) => info!("recorded {}", path.display()),
                        Err(cause) => complain(&path, &cause, &self.failures),
                    }
                }
            }
        }
    }

    fn flush_all(&mut self) {
        self.open.retain(|_, (writer, path, _)| {
            writer.flush().inspect_err(|cause| complain(path, cause, &self.failures)).is_ok()
        });
    }
}

fn complain(path: &std::path::Path, cause: &io::Error, failures: &IntCounter) {
    failures.inc();
    error!("cannot record to {}: {cause}; the match goes on", path.display());
}
