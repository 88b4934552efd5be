//! Botliga's server: sessions, rooms, seats and the tick clock. It knows no game's rules.
//!
//! [`Arena`] holds all the logic and does no I/O. [`serve`] is the thin shell that gives it a
//! socket, a clock, a console and a disk. This crate serves Botliga's own programs.

#![doc(hidden)]

mod arena;
mod config;
mod console;
mod gate;
mod guesses;
mod outbox;
mod recorder;
mod room;
mod shell;
mod socket;
mod streams;
mod text_access;
mod venue;

pub use arena::Arena;
pub use config::{Pace, ServerConfig, setting_specs};
pub use guesses::Guesses;
pub use outbox::{Peer, Transmit};
pub use shell::{serve, serve_unattended};
pub use socket::{BindError, bind};
pub use streams::{StreamDoor, Streams, streams};
pub use venue::{MatchId, Report};
