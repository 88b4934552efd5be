//! Writes recordings on a thread of their own, so that no disk delays a tick.

mod folder;
mod writing;

use std::collections::HashSet;
use std::sync::mpsc::{self, SyncSender};
use std::thread::JoinHandle;

use prometheus::IntCounter;
use tracing::error;

pub use folder::{RecordingFolder, RecordingState};
use writing::OpenRecordings;

use crate::matches::{MatchId, Report};

/// About 100 MB of turns, or five seconds of a thousand rooms.
const MAX_WAITING_REPORTS: usize = 50_000;

/// The rooms' end of the queue to the thread that writes.
pub(crate) struct Recorder {
    queue: SyncSender<Report>,
    thread: JoinHandle<()>,
    /// Matches that lost a turn. Their later turns are not written, since that would leave a hole.
    broken: HashSet<MatchId>,
    /// Broken matches that have ended, of which the thread has yet to be told.
    to_close: Vec<MatchId>,
    failures: IntCounter,
}

impl Recorder {
    pub fn start(folder: RecordingFolder, failures: IntCounter) -> Self {
        let (queue, reports) = mpsc::sync_channel(MAX_WAITING_REPORTS);
        let recordings = OpenRecordings::new(folder, failures.clone());
        Self {
            queue,
            thread: std::thread::spawn(move || recordings.run(&reports)),
            broken: HashSet::new(),
            to_close: Vec::new(),
            failures,
        }
    }

    /// Never waits. If the disk is too far behind, that match's recording stops.
    pub fn submit(&mut self, report: Report) {
        let (id, is_last) = (report.match_id(), report.is_last());
        if !self.broken.contains(&id) && self.queue.try_send(report).is_err() {
            error!("the disk cannot keep up, so a recording stops here; its match goes on");
            self.failures.inc();
            self.broken.insert(id);
        }
        if is_last && self.broken.remove(&id) {
            self.to_close.push(id);
        }
        self.to_close.retain(|id| self.queue.try_send(Report::Failed(*id, None)).is_err());
    }

    /// Waits until everything submitted is written.
    pub fn finish(self) {
        drop(self.queue);
        if self.thread.join().is_err() {
            error!("the recorder failed, so recordings may be cut short");
        }
    }
}
