//! Botliga's server: sessions, rooms, seats and the tick clock. It knows no game's rules.
//!
//! [`Arena`] holds all the logic and does no I/O. [`serve`] is the thin shell that gives it a
//! socket, a clock, a console, a disk and threads.
//!
//! This crate serves Botliga's own programs. Its API is unstable.

#![allow(missing_docs)]

mod arena;
mod config;
mod console;
mod context;
mod limits;
mod metrics;
mod outbox;
mod port;
mod process;
mod recorder;
mod room;
mod search;
mod search_workers;
mod secrets;
mod shell;
mod streams;
mod text_access;
mod tick_spreader;

pub use arena::Arena;
pub use config::{ServerConfig, setting_specs};
pub use context::{MatchId, Report};
pub use limits::{Guesses, Host, Tally};
pub use metrics::Metrics;
pub use outbox::{Peer, Transmit};
pub use port::{BATCH, BindError, Datagrams, bind};
pub use process::allow_many_open_files;
pub use search::{Search, SearchOutcome};
pub use shell::{serve, serve_unattended};
pub use streams::{StreamHandle, Streams, streams};
