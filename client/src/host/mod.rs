//! Runs bots that are programs: an observation a line in, an action a line out.

mod containment;
mod crew;
mod folder;
mod log;
mod process;
mod program;
mod starters;
mod toolchain;

pub use crew::{Crew, CrewAnswer};
pub use log::{Journal, Note, NoteKind, Notes};
pub use program::{Bot, BotError, Program};
pub use starters::{CONNECT_SCRIPT, Language, starter_files};
