//! Runs bots that are programs: an observation a line in, an action a line out.

mod containment;
mod crew;
mod folder;
mod log;
mod process;
mod program;
mod recipe;
mod starters;
mod toolchain;

pub use containment::Pen;
pub use crew::{Crew, CrewAnswer, Vitals};
pub use folder::{bot_folder_at, game_of_starter};
pub use log::{Crash, Journal, Note, NoteKind, Notes};
pub use program::{Bot, BotError, Invocation, Program};
pub use recipe::{BUILD_FOLDER, Recipe, START_SCRIPT, Step};
pub use starters::{CONNECT_SCRIPT, Language, starter_files};
pub use toolchain::{Tool, compiler_message};
