//! What a bot prints besides its answers, and what we have to tell its author.

use std::collections::{HashSet, VecDeque};
use std::process::ExitStatus;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use botliga_games::text::plain;
use botliga_protocol::notes::{self, Drawing, MAX_LOG_LINE_BYTES};
use serde_json::Number;

use crate::params;

/// The most of one seat's printing that is shown in one match. The rest is read and dropped.
const MAX_LOG_BYTES: usize = 256 * 1024;
const STDERR_LINES_IN_A_CRASH: usize = 12;
const ENDED_BY_ITSELF: &str = ". A bot must define `bl_act` outside any class, \
    or else answer every line of its input";
const STDERR_FOLLOWS: &str = " The end of its stderr:";
const MAX_WARNINGS_IN_A_JOURNAL: usize = 100;
const MAX_PARAMETERS_KEPT: usize = 1000;
const STOPPED_IN_PDB: &str = "stopped at a `breakpoint()`, but pdb cannot be used here, because \
    the bot's input carries the observations; remove it, or attach your editor's debugger";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoteKind {
    /// A line that the bot printed.
    Log,
    /// A mistake, a time-out or a crash. The same one may come many times.
    Warning,
}

pub struct Note<'a> {
    pub seat: usize,
    /// The last turn that the bot was shown.
    pub turn: u32,
    /// The ticket of that turn's observation.
    pub ticket: u64,
    pub bot: &'a str,
    pub kind: NoteKind,
    /// Plain text, which a warning may spread over several lines.
    pub text: &'a str,
}

impl Note<'_> {
    /// The first line. A crash's further lines repeat the end of the log.
    pub fn headline(&self) -> &str {
        self.text.lines().next().unwrap_or_default().trim_end_matches(STDERR_FOLLOWS)
    }
}

/// Where notes go.
pub type Notes = Arc<dyn Fn(Note) + Send + Sync>;

/// Takes each log line and drawing, with the ticket of the observation that led to it.
pub type Journal = Arc<dyn Fn(u64, notes::Note) + Send + Sync>;

/// Notes that also put each different warning in `journal`, as a log line. It is for one match.
pub fn with_warnings_in(journal: Journal, notes: Notes) -> Notes {
    let written = Mutex::new(HashSet::new());
    Arc::new(move |note| {
        if note.kind == NoteKind::Warning {
            let line = format!("warning: {}", note.headline());
            let mut written = written.lock().unwrap_or_else(PoisonError::into_inner);
            if written.len() < MAX_WARNINGS_IN_A_JOURNAL
                && written.insert((note.seat, line.clone()))
            {
                journal(note.ticket, notes::Note::log(note.ticket as u32, note.seat, &line));
            }
        }
        notes(note);
    })
}

/// One seat's log, which the readers of its two streams share.
pub(crate) struct Log {
    seat: usize,
    bot: String,
    notes: Notes,
    journal: Option<Journal>,
    turn: AtomicU32,
    ticket: AtomicU64,
    printed: Mutex<Printed>,
}

#[derive(Default)]
struct Printed {
    lines: u64,
    bytes: usize,
    drawn_bytes: usize,
    stderr_tail: VecDeque<String>,
    crash: Option<Crash>,
    parameters_read: Vec<(String, Option<Number>)>,
}

/// How a bot ended before its match did.
#[derive(Clone, Debug)]
pub struct Crash {
    /// `None` if it only closed its output.
    pub status: Option<ExitStatus>,
    /// The cause, and the end of its stderr.
    pub report: String,
}

impl Log {
    pub fn new(seat: usize, bot: &str, notes: Notes, journal: Option<Journal>) -> Self {
        Self {
            seat,
            bot: bot.to_owned(),
            notes,
            journal,
            turn: AtomicU32::new(0),
            ticket: AtomicU64::new(0),
            printed: Mutex::default(),
        }
    }

    /// Marks later log lines and drawings as belonging to this observation.
    pub fn begin_turn(&self, ticket: u64, turn: u32) {
        self.turn.store(turn, Ordering::Relaxed);
        self.ticket.store(ticket, Ordering::Relaxed);
    }

    pub fn draw(&self, drawing: Drawing) {
        let Some(journal) = self.journal.as_ref().filter(|_| !drawing.is_empty()) else {
            return;
        };
        let mut printed = self.printed();
        let note = notes::Note::drawing(self.ticket() as u32, self.seat, drawing);
        printed.drawn_bytes = printed.drawn_bytes.saturating_add(note.json_bytes());
        if printed.drawn_bytes > notes::MAX_BYTES_A_SEAT {
            let limit_mb = notes::MAX_BYTES_A_SEAT >> 20;
            self.warn(&format!("drew more than {limit_mb} MB in a match; the rest is dropped"));
        } else {
            journal(self.ticket(), note);
        }
    }

    pub fn warn(&self, text: &str) {
        self.send(NoteKind::Warning, text);
    }

    pub fn print(&self, line: &str) {
        let mut printed = self.printed();
        printed.lines += 1;
        if printed.bytes > MAX_LOG_BYTES {
            return;
        }
        let line = plain(line, MAX_LOG_LINE_BYTES);
        // Each line is shown with a label, so even an empty one has a cost.
        printed.bytes += line.len() + self.bot.len() + "[seat 0 ] \n".len();
        if printed.bytes > MAX_LOG_BYTES {
            let limit_kb = MAX_LOG_BYTES / 1024;
            self.warn(&format!("printed more than {limit_kb} KB in a match; the rest is dropped"));
        } else {
            self.send(NoteKind::Log, &line);
            if is_from_pythons_debugger(&line) {
                self.warn(STOPPED_IN_PDB);
            }
            if let Some(journal) = &self.journal {
                journal(self.ticket(), notes::Note::log(self.ticket() as u32, self.seat, &line));
            }
        }
    }

    pub fn print_from_stderr(&self, line: &str) {
        if let Some((name, default)) = params::read_report(line) {
            let read = &mut self.printed().parameters_read;
            if read.len() < MAX_PARAMETERS_KEPT {
                read.push((plain(name, MAX_LOG_LINE_BYTES), default));
            }
            return;
        }
        self.print(line);
        let tail = &mut self.printed().stderr_tail;
        if tail.len() == STDERR_LINES_IN_A_CRASH {
            tail.pop_front();
        }
        tail.push_back(plain(line, 300));
    }

    pub fn report_crash(&self, status: Option<ExitStatus>) {
        let how = match status {
            Some(status) => format!("ended early ({status})"),
            None => "closed its standard output".to_owned(),
        };
        let mut ending = String::new();
        let tail = std::mem::take(&mut self.printed().stderr_tail);
        if tail.is_empty() && status.is_some_and(|status| status.success()) {
            ending.push_str(ENDED_BY_ITSELF);
        } else if !tail.is_empty() {
            ending = format!(".{STDERR_FOLLOWS}");
            ending.extend(tail.iter().map(|line| format!("\n    {line}")));
        }
        self.warn(&format!("{how}, so it misses the rest of the match{ending}"));
        self.printed().crash = Some(Crash { status, report: how + &ending });
    }

    pub fn crash(&self) -> Option<Crash> {
        self.printed().crash.clone()
    }

    pub fn take_parameters_read(&self) -> Vec<(String, Option<Number>)> {
        std::mem::take(&mut self.printed().parameters_read)
    }

    pub fn lines_printed(&self) -> u64 {
        self.printed().lines
    }

    fn send(&self, kind: NoteKind, text: &str) {
        let turn = self.turn.load(Ordering::Relaxed);
        (self.notes)(Note {
            seat: self.seat,
            turn,
            ticket: self.ticket(),
            bot: &self.bot,
            kind,
            text,
        });
    }

    fn ticket(&self) -> u64 {
        self.ticket.load(Ordering::Relaxed)
    }

    fn printed(&self) -> MutexGuard<'_, Printed> {
        self.printed.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// When pdb stops, it prints a line such as `> /home/ada/bot.py(12)bl_act()`.
fn is_from_pythons_debugger(line: &str) -> bool {
    let place = line.strip_prefix("> ").and_then(|rest| rest.split_once(".py("));
    place.is_some_and(|(_, rest)| {
        rest.starts_with(|it: char| it.is_ascii_digit()) && rest.contains("()")
    })
}
