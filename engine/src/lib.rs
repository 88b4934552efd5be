//! What a Botliga game is, and the parts that games are made from.
//!
//! A game is a type that implements [`Game`]. This crate knows no game. The guide "Make a game" in
//! the manual builds one, and runs it as a plug-in.
//!
//! Everything here is pure: it uses no clock, socket, file, thread or hash-map order. So the same
//! seed and the same actions give the same match on every platform.
//!
//! An item whose description says *Unstable* serves Botliga's own crates, and may change.

mod builds;
pub mod codec;
pub mod controls;
pub mod fields;
mod game;
pub mod geometry;
mod intervention;
pub mod json;
pub mod point;
mod rng;
pub mod rules_version;
pub mod scene;
mod serde_formats;
pub mod settings;
pub mod text;

pub use builds::Builds;
pub use game::{BotFn, Game, GameAction, Reward, Standing, Start, StartError};
pub use intervention::Intervention;
pub use rng::Rng;

/// No game has more seats than this.
pub const MAX_SEATS: usize = 22;
