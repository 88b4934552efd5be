//! The games of Botliga and the core that plays them.
//!
//! Everything here is pure: no clock, socket, file, thread or hash-map order. The same seed and
//! the same actions give the same match on every platform.
//!
//! A bot written in Rust needs [`Observation`], [`Action`] and its game's module, such as
//! [`soccer`], [`rumble`] or [`classic`]. Items that are hidden from these pages serve Botliga's
//! own crates and may change.

// Some of each game is used only by the match core.
#![cfg_attr(not(feature = "match-core"), allow(unused))]

mod catalogue;
pub mod classic;
#[doc(hidden)]
pub mod codec;
#[doc(hidden)]
pub mod controls;
#[doc(hidden)]
pub mod fields;
mod game;
#[doc(hidden)]
pub mod geometry;
#[doc(hidden)]
mod intervention;
#[doc(hidden)]
pub mod json;
#[cfg(feature = "match-core")]
#[doc(hidden)]
mod match_core;
#[doc(hidden)]
pub mod point;
mod result;
mod rng;
mod rules_version;
pub mod rumble;
mod serde_formats;
#[doc(hidden)]
pub mod settings;
#[doc(hidden)]
mod setup;
pub mod soccer;
mod state_bytes;
#[doc(hidden)]
pub mod text;

pub use catalogue::{Action, Events, Frame, GameKind, Observation};
#[cfg(feature = "match-core")]
#[doc(hidden)]
pub use match_core::{Answer, Match};
pub use result::{MatchResult, SeatResult};
#[doc(hidden)]
pub use {
    catalogue::{HouseBot, HumanController, State},
    intervention::Intervention,
    rules_version::{NEWEST_RULES, RULES_SETTING},
    setup::{MAX_SEED, Setup, SetupError},
};

/// No game has more seats than this.
#[doc(hidden)]
pub const MAX_SEATS: usize = 22;
