//! Botliga's server: sessions, rooms, seats and the tick clock. It knows no game's rules.
//!
//! [`Arena`] holds all the logic and does no I/O. [`serve`] is the event loop that gives it a
//! socket, a clock, a console, a disk and threads.
//!
//! This crate serves Botliga's own programs. Its API is unstable.

mod access;
mod arena;
mod config;
mod console;
mod event_loop;
mod limits;
mod matches;
mod metrics;
mod outbox;
mod pacing;
mod panics;
mod port;
mod process;
mod recorder;
mod room;
mod search;
mod search_workers;
mod secrets;
mod streams;
mod tos;

pub use access::{Access, AccessError};
pub use arena::Arena;
pub use config::{AddressList, LogFormat, Milliseconds, Minutes, Pace, Seconds, TeamName};
pub use config::{ServerConfig, SettingFlag, setting_flags, setting_specs};
pub use event_loop::{serve, serve_unattended};
pub use limits::{Host, Tally};
pub use matches::{MatchId, Report};
pub use metrics::Metrics;
pub use outbox::{Peer, Transmit};
pub use panics::catch_panic;
pub use port::{BATCH, BindError, Datagrams, bind};
pub use process::allow_many_open_files;
pub use recorder::{RecordingFolder, RecordingState};
pub use room::CoachingError;
pub use search::{Search, SearchOutcome};
pub use streams::{StreamHandle, Streams, streams};
