//! What a bot is: its starters, how it is built, and its processes. A bot that is a program reads
//! an observation as one line, and prints an action as one line.
//!
//! This crate serves Botliga's own programs. Its API is unstable.

#![allow(missing_docs)]

mod bot_client;
mod folder;
mod log;
mod process;
mod process_group;
mod processes;
mod program;
mod recipe;
mod seat_id;
mod starters;
mod toolchain;

pub use bot_client::BotClient;
pub use folder::{bot_folder_at, game_of_starter};
pub use log::{Crash, Journal, Note, NoteKind, Notes};
pub use process_group::ProcessGroup;
pub use processes::{BotAnswer, BotProcesses, Vitals};
pub use program::{Bot, BotError, Invocation, Program};
pub use recipe::{BUILD_FOLDER, Recipe, START_SCRIPT, Step};
pub use seat_id::SeatId;
pub use starters::{CONNECT_SCRIPT, Language, starter_files};
pub use toolchain::{Tool, compiler_message};
