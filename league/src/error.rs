//! What can go wrong in a league. None of it is ever counted against a bot.

use std::io;
use std::path::{Path, PathBuf};

use botliga_bots::HandInError;
use botliga_games::SetupError;
use botliga_games::text::{plain, quoted};

use botliga_runner::RunError;
use botliga_sandbox::SandboxError;

pub(crate) type Result<T, E = LeagueError> = std::result::Result<T, E>;

/// Why a league could not do what it was asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LeagueError {
    /// The folder holds no league.
    #[error("{} holds no league; make one with `botliga league init`", .0.display())]
    NoLeague(PathBuf),
    /// The folder holds a league already.
    #[error("{} already holds a league; enter bots with `botliga league add`, or give another folder for a new league", .0.display())]
    Exists(PathBuf),
    /// A later Botliga wrote the database.
    #[error(
        "this league's database has schema {found}, and this Botliga reads up to {known}; upgrade it"
    )]
    NewerSchema {
        /// The database's version.
        found: u32,
        /// The newest that we read.
        known: u32,
    },
    /// The game refuses the settings.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// A name, an entry or an order that cannot be accepted, and why.
    #[error("{0}")]
    Refused(String),
    /// No entrant has that name.
    #[error("nobody in this league is called {}{hint}", quoted(.name))]
    NoEntrant {
        /// The name that was given.
        name: String,
        /// A similar name, as words to add, or nothing.
        hint: String,
    },
    /// There are only this many entries.
    #[error("a cup needs at least two entries, and this league has {0}")]
    TooFewEntries(usize),
    /// Another process or thread is running a cup.
    #[error("a cup is already running in this league")]
    CupRunning,
    /// Another process is playing the ladder.
    #[error("`botliga league ladder` is already running in this league")]
    LadderRunning,
    /// No join link has that secret.
    #[error("this link lets nobody in: it has been closed or replaced, so ask for a new one")]
    UnknownJoinCode,
    /// The token of an upload stopped working while it was tried.
    #[error("your link has been revoked or replaced, so this upload was not entered")]
    TokenReplaced,
    /// The folder that the league was opened from no longer holds it.
    #[error("the league's folder has been deleted, moved or replaced, and its results with it")]
    FolderGone,
    /// The stop flag was set.
    #[error("stopped before the end")]
    Stopped,
    /// No sandbox can start here, and why.
    #[error("there is no sandbox: {0}")]
    NoSandbox(String),
    /// The machine that plays is at fault.
    #[error("{0}")]
    Host(String),
    /// The code of the game, or Botliga's own, panicked in one match.
    #[error("a bug in the game or in Botliga ended the match {sides} (seed {seed}): {message}")]
    Panic {
        /// Who played.
        sides: String,
        /// The match's seed.
        seed: u64,
        /// What the panic said.
        message: String,
    },
    /// A file or folder cannot be read or written.
    #[error("{}: {cause}", path.display())]
    File {
        /// Which one.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// Another call to the system failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A match could not be played.
    #[error(transparent)]
    Run(#[from] RunError),
    /// SQLite failed.
    #[error("the league's database: {0}")]
    Database(rusqlite::Error),
}

impl LeagueError {
    /// Puts the `BOT` argument before a refusal, for those who enter many in a loop.
    pub fn about(self, bot: &str) -> Self {
        match self {
            Self::Refused(why) => Self::Refused(format!("{}: {why}", plain(bot, bot.len()))),
            other => other,
        }
    }

    /// Whether the caller can mend it by changing the call.
    pub fn is_callers_fault(&self) -> bool {
        matches!(
            self,
            Self::NoLeague(_)
                | Self::Exists(_)
                | Self::Setup(_)
                | Self::Refused(_)
                | Self::NoEntrant { .. }
                | Self::TooFewEntries(_)
                | Self::UnknownJoinCode
                | Self::TokenReplaced
        )
    }
}

impl From<HandInError> for LeagueError {
    fn from(error: HandInError) -> Self {
        match error {
            HandInError::File { path, cause } => Self::File { path, cause },
            other => Self::Refused(other.to_string()),
        }
    }
}

impl From<SandboxError> for LeagueError {
    fn from(error: SandboxError) -> Self {
        match error {
            SandboxError::Unavailable(why) => Self::NoSandbox(why),
            SandboxError::Host(why) => Self::Host(why),
            SandboxError::Stopped => Self::Stopped,
            SandboxError::File { path, cause } => Self::File { path, cause },
            SandboxError::Io(cause) => Self::Io(cause),
        }
    }
}

// Not `#[from]`, which would print the cause twice in a chain of errors.
impl From<rusqlite::Error> for LeagueError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error().map(|error| error.extended_code.get()) {
            Some(rusqlite::ffi::SQLITE_READONLY_DBMOVED) => Self::FolderGone,
            _ => Self::Database(error),
        }
    }
}

pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> LeagueError {
    |cause| LeagueError::File { path: path.to_owned(), cause }
}

pub(crate) fn refuse<T>(why: impl Into<String>) -> Result<T> {
    Err(LeagueError::Refused(why.into()))
}
