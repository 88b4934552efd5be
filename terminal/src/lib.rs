//! The terminal user interface.
//!
//! This crate serves Botliga's own programs. Its API is unstable.

mod chat;
mod coach;
mod garage;
mod hints;
mod input;
mod live;
mod paint;
mod panel;
mod player;
mod replay;
mod room_screen;
mod scene;
mod scoreboard;
mod terminal;

pub use garage::choose_build;
pub use live::attend;
pub use replay::{ReplayBuffer, replay};
pub use room_screen::RoomScreen;
pub use terminal::Screen;
