//! What can go wrong on the host. None of it is the fault of the program that is confined.

use std::io;
use std::path::{Path, PathBuf};

pub(crate) type Result<T, E = SandboxError> = std::result::Result<T, E>;

/// A fault of this computer.
#[derive(Debug, thiserror::Error)]
pub enum SandboxError {
    /// No sandbox can start here, and why.
    #[error("there is no sandbox: {0}")]
    Unavailable(String),
    /// A tool is missing, or does not start.
    #[error("{0}")]
    Host(String),
    /// The stop flag was set.
    #[error("stopped before the end")]
    Stopped,
    /// A file or folder cannot be read or written.
    #[error("{}: {cause}", path.display())]
    File {
        /// Which one.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A process cannot be started.
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> SandboxError {
    |cause| SandboxError::File { path: path.to_owned(), cause }
}
