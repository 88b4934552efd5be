//! Runs bots that are programs: an observation a line in, an action a line out.

mod containment;
mod crew;
mod log;
mod process;
mod program;

pub use crew::{Crew, CrewAnswer};
pub use log::{Note, NoteKind, Notes};
pub use program::{Bot, BotError, Program};
