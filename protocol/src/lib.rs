//! Botliga's byte formats: datagrams, recordings and settings files.
//!
//! This crate serves Botliga's other crates. Programs should use `botliga-client`, which
//! re-exports the few types here that are promised to them.

#[doc(hidden)]
pub mod notes;
#[doc(hidden)]
pub mod recording;
#[doc(hidden)]
pub mod settings;
#[doc(hidden)]
pub mod tos;
#[doc(hidden)]
pub mod typed_file;
#[doc(hidden)]
pub mod wire;

/// The port that servers listen on and clients try, unless they are told another.
pub const DEFAULT_PORT: u16 = 7777;

/// How long a bot has for its first answer of a match.
#[doc(hidden)]
pub const FIRST_ANSWER_TIMEOUT: std::time::Duration = std::time::Duration::from_secs(10);

/// How long a bot has for each later answer, where the match waits for it.
#[doc(hidden)]
pub const DEFAULT_TURN_TIMEOUT_MS: i64 = 1000;
