//! The terminal user interface.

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
mod scene;
mod scoreboard;
mod terminal;
mod visit;

pub use garage::choose_build;
pub use live::attend;
pub use replay::{Tape, replay};
pub use terminal::Screen;
pub use visit::Visit;
