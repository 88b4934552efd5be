//! Collects each side's log, warnings and drawings in a match, up to a limit.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use botliga_bots::{BotProcesses, NoteKind};
use botliga_games::GameKind;
use botliga_protocol::notes::Note;

const MAX_BYTES_A_SIDE: usize = 2 << 20;
const MAX_WARNINGS_A_SIDE: usize = 50;

#[derive(Clone)]
pub(super) struct MatchLog(Arc<Mutex<Logs>>);

struct Logs {
    /// The side of each seat.
    lineup: Vec<usize>,
    turn: u32,
    sides: Vec<SideLog>,
    /// For each seat, the turn of its restart. What it logs about earlier turns is here already.
    restarted_on: Vec<u32>,
}

#[derive(Clone, Default)]
struct SideLog {
    notes: Vec<Note>,
    bytes: usize,
    warnings: HashSet<String>,
}

impl MatchLog {
    pub fn new(lineup: Vec<usize>, sides: usize) -> Self {
        let (restarted_on, sides) = (vec![0; lineup.len()], vec![SideLog::default(); sides]);
        Self(Arc::new(Mutex::new(Logs { lineup, turn: 0, sides, restarted_on })))
    }

    /// Bot processes that write here.
    pub fn processes(&self, game: GameKind) -> BotProcesses {
        let (for_warnings, for_notes) = (self.clone(), self.clone());
        let warn = move |note: botliga_bots::Note| {
            if note.kind == NoteKind::Warning {
                for_warnings.logs().warn(note.seat, note.headline());
            }
        };
        let journal = move |_ticket, note| for_notes.logs().write(note);
        BotProcesses::new(game, None, Arc::new(warn)).with_journal(Some(Arc::new(journal)))
    }

    pub fn begin_turn(&self, turn: u32) {
        self.logs().turn = turn;
    }

    /// Forgets what the seat logged on this turn, since its new process plays the turn again.
    pub fn restart_seat(&self, seat: usize, has_answered: bool) {
        let logs = &mut *self.logs();
        let turn = logs.turn;
        logs.restarted_on[seat] = turn;
        logs.sides[logs.lineup[seat]].notes.retain(|note| (note.seat, note.turn) != (seat, turn));
        if has_answered {
            logs.warn(seat, "was killed, and was started again on the same turn");
        }
    }

    pub fn take(&self) -> Vec<Vec<Note>> {
        self.logs().sides.iter_mut().map(|side| std::mem::take(&mut side.notes)).collect()
    }

    fn logs(&self) -> MutexGuard<'_, Logs> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Logs {
    fn write(&mut self, note: Note) {
        let side = &mut self.sides[self.lineup[note.seat]];
        if side.bytes > MAX_BYTES_A_SIDE || note.turn < self.restarted_on[note.seat] {
            return;
        }
        side.bytes += note.json_bytes();
        if side.bytes <= MAX_BYTES_A_SIDE {
            side.notes.push(note);
        } else {
            let limit_mb = MAX_BYTES_A_SIDE >> 20;
            self.warn(
                note.seat,
                &format!("logged and drew over {limit_mb} MB; the rest is dropped"),
            );
        }
    }

    fn warn(&mut self, seat: usize, text: &str) {
        let side = &mut self.sides[self.lineup[seat]];
        if side.warnings.len() < MAX_WARNINGS_A_SIDE && side.warnings.insert(text.to_owned()) {
            side.notes.push(Note::log(self.turn, seat, &format!("warning: {text}")));
        }
    }
}
