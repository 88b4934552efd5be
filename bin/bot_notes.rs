//! Shows bots' printing and our warnings about them.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, PoisonError};

use botliga_bots::{Note, NoteKind, Notes};

const MAX_DISTINCT_WARNINGS: usize = 100;

/// Notes that go to `show`. A bot's warning is shown once, whichever seats and matches cause it.
pub fn shown_with(show: impl Fn(String) + Send + Sync + 'static) -> Notes {
    let shown = Mutex::new(HashSet::new());
    Arc::new(move |Note { seat, turn, bot, kind, text, .. }| match kind {
        NoteKind::Log => show(format!("[{bot} seat {seat}] {text}")),
        NoteKind::Warning => {
            let mut shown = shown.lock().unwrap_or_else(PoisonError::into_inner);
            if shown.len() < MAX_DISTINCT_WARNINGS && shown.insert(format!("{bot}\n{text}")) {
                show(format!("warning: {bot} (seat {seat}, turn {turn}): {text}"));
            }
        }
    })
}
