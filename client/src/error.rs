//! Why a client cannot go on.

use std::io;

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
         the firewall lets UDP through"
    )]
    NoAnswer(String),
    /// The server turned the client away, or removed it.
    #[error("the server says: {} ({}){}", plain(&.0.message, 300), plain(&.0.code, 40), remedy(.0))]
    Refused(Notice),
    /// The system failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

fn remedy(notice: &Notice) -> &'static str {
    if notice.code == code::BAD_PASSWORD { "; give the right one with --password" } else { "" }
}
