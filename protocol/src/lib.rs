//! Botliga's byte formats: datagrams, recordings and settings files.
//!
//! This crate serves Botliga's other crates, and its API is unstable. Programs should use
//! `botliga-client`, which re-exports the few types here that are promised to them.

// The fields of messages and recordings are described in the manual, under their JSON names.
#![allow(missing_docs)]

pub mod notes;
pub mod pem_file;
#[cfg(feature = "recordings")]
pub mod recording;
#[cfg(feature = "settings-files")]
pub mod settings;
#[cfg(feature = "tao-of-soccer")]
pub mod tos;
#[cfg(feature = "settings-files")]
pub mod typed_file;
mod web_address;
pub mod wire;

pub use web_address::{WebAddress, WebAddressError};

/// The port that servers listen on and clients try, unless they are told another.
pub const DEFAULT_PORT: u16 = 7777;

/// How long a bot has for its first answer of a match.
pub const FIRST_ANSWER_TIMEOUT: std::time::Duration = std::time::Duration::from_secs(10);

/// How long a bot has for each later answer, where the match waits for it.
pub const DEFAULT_TURN_TIMEOUT_MS: i64 = 1000;
