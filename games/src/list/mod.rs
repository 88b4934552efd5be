//! The list of games, and the types that hold a value of any of them.
//!
//! Each enum has a variant for each built-in game, which keeps that game's own types. One more
//! variant serves all plug-ins.

mod house_bot;
mod human_controller;
mod info;
mod kind;
mod state;
mod state_bytes;
mod values;

pub use house_bot::HouseBot;
pub use human_controller::HumanController;
pub(crate) use info::GameInfo;
pub use kind::GameKind;
pub(crate) use kind::read_action;
pub use state::State;
pub(crate) use state_bytes::WithAdditions;
pub use values::{Action, Events, Frame, Observation};
