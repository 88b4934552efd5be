//! The games of Botliga, their list, and the core that plays them.
//!
//! Everything here is pure: it uses no clock, socket, file, thread or hash-map order. So the same
//! seed and the same actions give the same match on every platform.
//!
//! A bot written in Rust needs [`Observation`], [`Action`] and its game's module, such as
//! [`soccer`], [`rumble`] or [`classic`]. A [`Simulator`] plays their rules forward.
//! A game of your own joins the list as a [`Plugin`].
//!
//! An item whose description says *Unstable* serves Botliga's own crates, and may change.

// Some of each game is used only by the match core.
#![cfg_attr(not(feature = "match-core"), allow(unused))]

pub mod classic;
mod list;
#[cfg(feature = "match-core")]
mod match_core;
mod plugin;
mod result;
pub mod rumble;
mod setup;
mod simulator;
pub mod soccer;

pub use botliga_engine::rules_version::{NEWEST_RULES, RULES_SETTING};
pub use botliga_engine::{Builds, Intervention, MAX_SEATS, Reward, Rng};
pub use botliga_engine::{codec, controls, fields, geometry, json, point, scene, settings, text};
pub use botliga_engine::{serde_by_format, sparse_struct, tagged_enum};
pub use list::{Action, Events, Frame, GameKind, HouseBot, HumanController, Observation, State};
#[cfg(feature = "match-core")]
pub use match_core::{Answer, Match};
pub use plugin::{NameTaken, OfPlugin, Plugin, PluginKind, PluginState, SceneFrame, register};
pub use result::{Driver, MatchResult, SeatResult};
pub use setup::{MAX_SEED, Setup, SetupError};
pub use simulator::{Rollout, SimulateError, SimulateReply, Simulated, Simulator};
