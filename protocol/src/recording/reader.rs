//! Reads a recording a line at a time, in bounded memory, whether whole or cut short.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use botliga_games::text::plain;
use serde::Deserialize;
use serde_json::Value;

use super::source::Lines;
use super::{FORMAT_VERSION, Header};

/// Why a recording cannot be read. Each message follows the file's name.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("is not a Botliga recording")]
    NotARecording,
    #[error("is cut short before the end of its first line")]
    NoHeader,
    #[error("has format {0}, and this Botliga reads up to {FORMAT_VERSION}; upgrade it")]
    NewerFormat(u64),
    #[error("is damaged at line {line}: {cause}")]
    Damaged { line: u64, cause: String },
}

/// A line as it was written. It is not typed, since its game's rules may have changed since.
#[derive(Clone, Debug)]
pub struct Line {
    pub number: u64,
    pub text: String,
    pub json: Value,
}

impl Line {
    /// Whether this is the last line, which has the result.
    pub fn is_result(&self) -> bool {
        self.json.get("result").is_some()
    }

    /// The error for a line that cannot be used.
    pub fn damaged(&self, cause: impl ToString) -> ReadError {
        damaged(self.number, cause)
    }
}

pub(super) fn damaged(line: u64, cause: impl ToString) -> ReadError {
    let cause = plain(&cause.to_string(), 200);
    ReadError::Damaged { line, cause }
}

/// How a recording ended, once all its lines are read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Whole,
    CutShort,
}

/// An open recording, whose header has been read.
pub struct Reader {
    pub header: Header,
    pub header_text: String,
    lines: Lines,
    has_result: bool,
}

impl Reader {
    /// Opens a file, and reads its header.
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        Self::new(File::open(path)?)
    }

    /// Reads a recording, the plain lines that were exported from one, or one of Tao of Soccer's.
    pub fn new(input: impl Read + Send + 'static) -> Result<Self, ReadError> {
        let mut lines = Lines::new(input)?;
        let first = lines.next_line()?.ok_or(ReadError::NoHeader)?;
        let format = first.json["format"].as_u64().ok_or(ReadError::NotARecording)?;
        if format > FORMAT_VERSION.into() {
            return Err(ReadError::NewerFormat(format));
        }
        Ok(Self {
            header: Header::deserialize(&first.json).map_err(|cause| first.damaged(cause))?,
            header_text: first.text,
            lines,
            has_result: false,
        })
    }

    /// The next turn, then the result, then `None`.
    pub fn next_line(&mut self) -> Result<Option<Line>, ReadError> {
        let Some(line) = self.lines.next_line()? else {
            return Ok(None);
        };
        if self.has_result {
            return Err(line.damaged("something follows the result"));
        }
        self.has_result = line.is_result();
        if !self.has_result && !line.json["turn"].is_u64() {
            return Err(line.damaged("it is neither a turn nor the result"));
        }
        Ok(Some(line))
    }

    /// Reads to the end, several times faster than by lines, and returns the result if there is one.
    pub fn skip_to_result(&mut self) -> Result<Option<Line>, ReadError> {
        let result = self.lines.last_line()?.filter(Line::is_result);
        self.has_result = result.is_some();
        Ok(result)
    }

    /// Whether the recording was whole. Ask it after the last line.
    pub fn ending(&self) -> Ending {
        if self.has_result && !self.lines.is_cut { Ending::Whole } else { Ending::CutShort }
    }
}
