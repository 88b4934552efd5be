//! Prints to stderr from a thread of its own, so that a reader who stops holds nothing up.

use std::fmt::Display;
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use crate::exit::tell;

/// While this many lines wait, further ones are dropped.
const MAX_WAITING_LINES: usize = 4096;
/// How long the lines that are left at the end may take.
const FLUSH_PATIENCE: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct BackgroundPrinter {
    lines: mpsc::SyncSender<String>,
    dropped_lines: Arc<AtomicUsize>,
}

impl BackgroundPrinter {
    /// Runs `work`, and then waits briefly for what it printed.
    pub fn around<T>(work: impl FnOnce(Self) -> T) -> io::Result<T> {
        let (lines, waiting) = mpsc::sync_channel::<String>(MAX_WAITING_LINES);
        let (finish, finished) = mpsc::channel::<()>();
        let dropped_lines = Arc::new(AtomicUsize::new(0));
        let printer = Self { lines, dropped_lines: dropped_lines.clone() };
        std::thread::Builder::new().name("stderr".into()).spawn(move || {
            for line in waiting {
                tell(line);
                if let count @ 1.. = dropped_lines.swap(0, Ordering::Relaxed) {
                    tell(format_args!("warning: {count} lines were dropped, as nobody read them"));
                }
            }
            drop(finish);
        })?;
        let outcome = work(printer);
        let _ = finished.recv_timeout(FLUSH_PATIENCE);
        Ok(outcome)
    }

    pub fn tell(&self, line: impl Display) {
        if self.lines.try_send(line.to_string()).is_err() {
            self.dropped_lines.fetch_add(1, Ordering::Relaxed);
        }
    }
}
