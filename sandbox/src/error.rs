//! What can go wrong on the host. None of it is the fault of the program that is confined.

use std::io;
use std::path::{Path, PathBuf};

pub(crate) type Result<T, E = SandboxError> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum SandboxError {
    #[error("there is no sandbox: {0}")]
    Unavailable(String),
    /// A tool is missing, or does not start.
    #[error("{0}")]
    Host(String),
    #[error("stopped before the end")]
    Stopped,
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> SandboxError {
    |cause| SandboxError::File { path: path.to_owned(), cause }
}
