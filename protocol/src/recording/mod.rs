//! Recordings: JSON Lines under zstd. A header, a line for each turn, and the result.

mod difference;
mod export;
mod lines;
mod reader;
mod replay;
mod source;
mod verify;
mod writer;

pub use export::{ExportError, export_csv, export_jsonl, export_tos, text_cell};
pub use lines::{FORMAT_VERSION, Header, Input, Last, Turn};
pub use reader::{Ending, Line, ReadError, Reader};
pub use replay::{Replay, ReplayError};
pub use verify::{Verdict, verify};
pub use writer::Writer;
