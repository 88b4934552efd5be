//! A match that can be played on any machine, and what comes back from it.

use std::fmt;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use botliga_games::{GameKind, MatchResult};
use botliga_protocol::notes::{Note, NotesWriter};
use botliga_sandbox::{Breach, Limit};
use serde::{Deserialize, Serialize};

use crate::error::{Result, at, refuse};
use crate::{Entry, LeagueError, Rules};

/// One match, with all that is needed to play it.
#[derive(Clone)]
pub struct Job {
    /// The game and the limits.
    pub rules: Rules,
    /// The match's seed.
    pub seed: u64,
    /// One for each team.
    pub sides: Vec<Side>,
    /// Stops the match after this many turns.
    pub turn_limit: Option<u32>,
}

/// Who plays a team.
#[derive(Clone)]
pub struct Side {
    /// The name in the result.
    pub name: String,
    /// The bot.
    pub entry: Arc<Entry>,
}

impl Job {
    /// A whole match of `own` as side 0, with `opponent` on every other side.
    pub fn against(rules: &Rules, own: Side, opponent: Side, seed: u64) -> Result<Self> {
        let mut sides = vec![opponent; rules.teams()?];
        sides[0] = own;
        Ok(Self { rules: rules.clone(), seed, sides, turn_limit: None })
    }

    /// Fails unless there is a side for each team.
    pub fn check(&self) -> Result<()> {
        let (teams, given) = (self.rules.teams()?, self.sides.len());
        if teams != given {
            return refuse(format!("this match needs {teams} bots, not {given}"));
        }
        Ok(())
    }

    /// Names this match in the error for a panic, so that it can be played again alone.
    pub(crate) fn panic_error(&self, message: String) -> LeagueError {
        let names: Vec<&str> = self.sides.iter().map(|side| side.name.as_str()).collect();
        LeagueError::Panic { sides: names.join(" v "), seed: self.seed, message }
    }
}

impl Side {
    /// The house bot of that name.
    pub fn house(game: GameKind, name: &str) -> Result<Self> {
        Ok(Self { name: name.to_owned(), entry: Arc::new(Entry::house(game, name)?) })
    }
}

/// Where jobs are played.
pub trait Executor {
    /// Gives `on_outcome` each job's index and outcome, in any order, and stops at the first error.
    /// A panic in a match may be reported only after the other jobs have been played.
    fn play_all(
        &self,
        jobs: &[Job],
        on_outcome: &mut dyn FnMut(usize, Outcome) -> Result<()>,
    ) -> Result<()>;
}

/// Why a bot forfeits.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fault {
    /// It does not build.
    Build,
    /// It ended before the match did.
    Crash,
    /// It used up its time bank.
    Time,
    /// It held too much memory.
    Memory,
    /// It started too many processes or threads.
    Processes,
    /// It made too many files.
    Disk,
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Build => out.write_str("does not build"),
            Self::Crash => out.write_str("crashed"),
            Self::Time => Limit::Time.fmt(out),
            Self::Memory => Limit::Memory.fmt(out),
            Self::Processes => Limit::Processes.fmt(out),
            Self::Disk => Limit::Disk.fmt(out),
        }
    }
}

/// A loss through a bot's own fault.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Forfeit {
    /// Its kind.
    pub fault: Fault,
    /// What happened. It may quote the bot's source and output, so only its owner may see it.
    pub detail: String,
}

impl From<Breach> for Forfeit {
    fn from(Breach { limit, detail }: Breach) -> Self {
        let fault = match limit {
            Limit::Time => Fault::Time,
            Limit::Memory => Fault::Memory,
            Limit::Processes => Fault::Processes,
            Limit::Disk => Fault::Disk,
        };
        Self { fault, detail }
    }
}

/// What a job gave.
#[derive(Debug, Serialize, Deserialize)]
pub struct Outcome {
    /// As the game stood at the end. `None` if the match did not begin.
    pub result: Option<MatchResult>,
    /// For each side, why it forfeited, if it did.
    pub forfeits: Vec<Option<Forfeit>>,
    /// A whole file, or nothing if the match did not begin.
    #[serde(with = "hex")]
    pub recording: Vec<u8>,
    /// For each side, its log, warnings and drawings.
    pub notes: Vec<Vec<Note>>,
    /// For each side, how long the match waited for the answers of its slowest seat.
    #[serde(default)]
    pub thinking_ms: Vec<u64>,
}

impl Outcome {
    /// A match that is decided before it begins.
    pub(crate) fn walkover(forfeits: Vec<Option<Forfeit>>) -> Self {
        let notes = forfeits.iter().map(|forfeit| {
            forfeit.iter().flat_map(|forfeit| forfeit.as_notes(0, 0)).collect::<Vec<Note>>()
        });
        Self {
            result: None,
            notes: notes.collect(),
            forfeits,
            recording: Vec::new(),
            thinking_ms: Vec::new(),
        }
    }

    /// The side that won. After a forfeit it is the side that is left, if only one is.
    pub fn winner(&self) -> Option<usize> {
        let sides = 0..self.forfeits.len();
        let left: Vec<usize> = sides.filter(|side| self.forfeits[*side].is_none()).collect();
        match left[..] {
            _ if left.len() == self.forfeits.len() => self.result.as_ref()?.winner,
            [only] => Some(only),
            _ => None,
        }
    }

    /// Writes the recording, if there is one, and the notes beside it.
    /// If that fails, as on a full disk, it leaves no part of either.
    pub fn save(&self, path: &Path) -> Result<()> {
        self.write_files(path).inspect_err(|_| {
            let _ = fs::remove_file(path);
            // A new writer removes the notes that are there.
            NotesWriter::beside(path);
        })
    }

    fn write_files(&self, path: &Path) -> Result<()> {
        let mut notes_file = NotesWriter::beside(path);
        for (side, notes) in self.notes.iter().enumerate() {
            for note in notes {
                notes_file.write(note.clone(), Some(notes_owner(side))).map_err(at(path))?;
            }
        }
        if !self.recording.is_empty() {
            let mut file = File::create(path).map_err(at(path))?;
            file.write_all(&self.recording).and_then(|()| file.sync_data()).map_err(at(path))?;
        }
        Ok(())
    }
}

impl Forfeit {
    /// Begins the lines that end the log of a side that has forfeited.
    pub const LOG_LABEL: &str = "forfeit: ";

    pub(crate) fn as_notes(&self, turn: u32, seat: usize) -> Vec<Note> {
        let text = format!("{}{self}", Self::LOG_LABEL);
        text.lines().map(|line| Note::log(turn, seat, line)).collect()
    }
}

impl fmt::Display for Forfeit {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let gap = if self.fault == Fault::Build { "\n" } else { " " };
        write!(out, "{}:{gap}{}", self.fault, self.detail)
    }
}

pub(crate) fn notes_owner(side: usize) -> String {
    format!("side {side}")
}
