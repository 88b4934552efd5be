//! Collects each side's log, warnings and drawings in a match, up to a limit.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use botliga_bots::{BotProcesses, NoteKind};
use botliga_games::GameKind;
use botliga_protocol::notes::Note;

const MAX_BYTES_A_SIDE: usize = 2 << 20;
const MAX_WARNINGS_A_SIDE: usize = 50;

#[derive(Clone)]
pub(super) struct MatchLog(Arc<Mutex<Pages>>);

struct Pages {
    /// The side of each seat.
    lineup: Vec<usize>,
    turn: u32,
    sides: Vec<Page>,
}

#[derive(Clone, Default)]
struct Page {
    notes: Vec<Note>,
    bytes: usize,
    warnings: HashSet<String>,
}

impl MatchLog {
    pub fn new(lineup: Vec<usize>, sides: usize) -> Self {
        Self(Arc::new(Mutex::new(Pages { lineup, turn: 0, sides: vec![Page::default(); sides] })))
    }

    /// Bot processes that write here.
    pub fn processes(&self, game: GameKind) -> BotProcesses {
        let (for_warnings, for_notes) = (self.clone(), self.clone());
        let warn = move |botliga_bots::Note { seat, kind, text, .. }: botliga_bots::Note| {
            // A crash's further lines are the end of the log, which is here already.
            if let (NoteKind::Warning, Some(line)) = (kind, text.lines().next()) {
                for_warnings.pages().warn(seat, line.trim_end_matches(" The end of its stderr:"));
            }
        };
        let journal = move |_ticket, note| for_notes.pages().write(note);
        BotProcesses::new(game, None, Arc::new(warn)).with_journal(Some(Arc::new(journal)))
    }

    pub fn begin_turn(&self, turn: u32) {
        self.pages().turn = turn;
    }

    pub fn take(&self) -> Vec<Vec<Note>> {
        self.pages().sides.iter_mut().map(|page| std::mem::take(&mut page.notes)).collect()
    }

    fn pages(&self) -> MutexGuard<'_, Pages> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Pages {
    fn write(&mut self, note: Note) {
        let page = &mut self.sides[self.lineup[note.seat]];
        if page.bytes > MAX_BYTES_A_SIDE {
            return;
        }
        page.bytes += note.json_bytes();
        if page.bytes <= MAX_BYTES_A_SIDE {
            page.notes.push(note);
        } else {
            let limit_mb = MAX_BYTES_A_SIDE >> 20;
            self.warn(
                note.seat,
                &format!("logged and drew over {limit_mb} MB; the rest is dropped"),
            );
        }
    }

    fn warn(&mut self, seat: usize, text: &str) {
        let page = &mut self.sides[self.lineup[seat]];
        if page.warnings.len() < MAX_WARNINGS_A_SIDE && page.warnings.insert(text.to_owned()) {
            page.notes.push(Note::log(self.turn, seat, &format!("warning: {text}")));
        }
    }
}
