//! Why a match could not be played.

use std::any::Any;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use botliga_games::SetupError;

use crate::{DrillError, SourceError};

/// Why a match could not be played to its end.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    /// The game refuses the settings or the scenario.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// The recording cannot be written.
    #[error("cannot record to {}: {cause}", path.display())]
    Record {
        /// The recording's file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The recording to play on from cannot be used.
    #[error(transparent)]
    Source(#[from] SourceError),
    /// A try of a drill cannot start.
    #[error(transparent)]
    Drill(#[from] DrillError),
    /// The code of the game, or Botliga's own, panicked with this message.
    #[error("a bug in the game or in Botliga ended a match: {0}")]
    Panic(String),
    /// This computer cannot start a process or a thread.
    #[error(transparent)]
    Host(#[from] io::Error),
}

/// Runs `work`, and turns a panic in it into [`RunError::Panic`].
pub fn catch_panic<T, E: From<RunError>>(work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|panic| Err(RunError::Panic(message_of(&*panic)).into()))
}

fn message_of(panic: &dyn Any) -> String {
    let literal = panic.downcast_ref::<&str>().map(|text| (*text).to_owned());
    literal.or_else(|| panic.downcast_ref::<String>().cloned()).unwrap_or_default()
}
