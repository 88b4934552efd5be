//! Why a client cannot go on.

use std::fmt::Display;
use std::io;
use std::path::PathBuf;

use botliga_games::text::{plain, quoted};
use botliga_protocol::wire::{Notice, code};

/// Why a client cannot go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The server's name or port is wrong.
    #[error("cannot find the server {}: {cause}; write HOST:PORT", quoted(.server))]
    Address {
        /// As it was given.
        server: String,
        /// What the resolver said.
        cause: io::Error,
    },
    /// Nothing answered at this address.
    #[error(
        "no server answers at {0}; start one with `botliga-server`, or check the address and that \
         the firewall lets UDP through; if its page begins with https://, give that address"
    )]
    NoAnswer(String),
    /// The address cannot be used as it is written.
    #[error("cannot use the address {}: {problem}", quoted(.server))]
    Unusable {
        /// As it was given.
        server: String,
        /// What is wrong with it.
        problem: String,
    },
    /// There is no connection to this `https://` or `http://` address.
    #[error("no server answers at {server}: {cause}; check the address, and that it is running")]
    Unreachable {
        /// The address.
        server: String,
        /// Why the last try failed.
        cause: String,
    },
    /// The server cannot be trusted, usually because of its certificate. Nothing was sent to it.
    #[error("no encrypted connection to {server}: {}", plain(.problem, 500))]
    Tls {
        /// The address.
        server: String,
        /// Why it was refused.
        problem: String,
    },
    /// The file of certificates to trust cannot be used.
    #[error("cannot read certificates from {}: {problem}", .path.display())]
    CaCert {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        problem: String,
    },
    /// The server turned the client away, or removed it.
    #[error("the server says: {} ({}){}", plain(&.0.message, 300), plain(&.0.code, 40), remedy(.0))]
    Refused(Notice),
    /// The system failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Error {
    pub(crate) fn unusable(server: &str, problem: impl Display) -> Self {
        Self::Unusable { server: server.to_owned(), problem: problem.to_string() }
    }
}

fn remedy(notice: &Notice) -> &'static str {
    if notice.code == code::BAD_PASSWORD { "; give the right one with --password" } else { "" }
}
