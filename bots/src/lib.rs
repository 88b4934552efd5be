//! What a bot is: how it is found in a hand-in, its starters, how it is built, and its processes. A bot that is a program reads
//! an observation as one line, and prints an action as one line.
//!
//! This crate serves Botliga's own programs. Its API is unstable.

#![allow(missing_docs)]

mod answer_line;
mod bot_client;
mod bot_copy;
mod build_cache;
mod c_compiler;
mod class_export;
mod code;
mod entry;
mod error;
mod files;
mod hand_in;
mod local_build;
mod log;
mod manifest;
mod params;
mod process;
mod process_group;
mod processes;
mod program;
mod recipe;
mod remark;
mod seat_id;
mod simulation;
mod starters;
mod toolchain;
mod upload;

pub use answer_line::AnswerLine;
pub use bot_client::BotClient;
pub use bot_copy::BotCopy;
pub use build_cache::cache_folder;
pub use class_export::{Author, Exporter, PupilsFiles, read_class};
pub use code::is_source_file;
pub use entry::{Entry, EntryKind, MAX_ENTRY_BYTES, MAX_ENTRY_FILES};
pub use error::{HandInError, NameProblem, ZipProblem};
pub use files::{Links, MAX_ZIP_BYTES};
pub use hand_in::{FoundBot, HandIn, Start, for_a_shell};
pub use log::{Crash, Journal, Note, NoteKind, Notes, with_warnings_in};
pub use manifest::MANIFEST;
pub use params::{PARAMS_FILE, PARAMS_VARIABLE};
pub use process_group::ProcessGroup;
pub use processes::{BotAnswer, BotProcesses, Vitals};
pub use program::{Bot, BotError, Invocation, Program, game_of_bot};
pub use recipe::{BUILD_FOLDER, Recipe, START_SCRIPT, Step};
pub use remark::{Findings, LeftOut, Reason, Remark};
pub use seat_id::SeatId;
pub use simulation::{MAX_REQUEST_BYTES, SimulationUse};
pub use starters::{CONNECT_SCRIPT, Language, no_starter_advice, starter_files};
pub use toolchain::{Tool, compiler_message, locate, version_flags};
pub use upload::{Upload, UploadError};
