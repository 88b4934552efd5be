//! Reads a recording a line at a time, in bounded memory, whether whole or cut short.

use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::path::Path;

use botliga_games::text::plain;
use serde::Deserialize;
use serde_json::Value;

use super::{FORMAT_VERSION, Header};

pub(super) const ZSTD_MAGIC: [u8; 4] = [0x28, 0xb5, 0x2f, 0xfd];
const MAX_LINE_BYTES: u64 = 1 << 20;
/// 32 MB, which is more than any `zstd` level uses unasked.
const MAX_WINDOW_LOG: u32 = 25;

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
    pub fn is_result(&self) -> bool {
        self.json.get("result").is_some()
    }

    pub(super) fn damaged(&self, cause: impl ToString) -> ReadError {
        damaged(self.number, cause)
    }
}

fn damaged(line: u64, cause: impl ToString) -> ReadError {
    let cause = plain(&cause.to_string(), 200);
    ReadError::Damaged { line, cause }
}

/// How a recording ended, once all its lines are read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Whole,
    CutShort,
}

pub struct Reader {
    pub header: Header,
    pub header_text: String,
    lines: Lines,
    has_result: bool,
}

impl Reader {
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        Self::new(File::open(path)?)
    }

    /// Reads a recording, or the plain lines that were exported from one.
    pub fn new(input: impl Read + 'static) -> Result<Self, ReadError> {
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

    pub fn ending(&self) -> Ending {
        if self.has_result && !self.lines.is_cut { Ending::Whole } else { Ending::CutShort }
    }
}

struct Lines {
    source: Box<dyn BufRead>,
    count: u64,
    is_cut: bool,
}

impl Lines {
    fn new(input: impl Read + 'static) -> Result<Self, ReadError> {
        let mut input = BufReader::new(input);
        let source: Box<dyn BufRead> = match input.fill_buf()? {
            [b'{', ..] => Box::new(input),
            start if start.iter().zip(&ZSTD_MAGIC).all(|(byte, magic)| byte == magic) => {
                let mut decoder = zstd::Decoder::with_buffer(input)?;
                decoder.window_log_max(MAX_WINDOW_LOG)?;
                Box::new(BufReader::new(decoder))
            }
            _ => return Err(ReadError::NotARecording),
        };
        Ok(Self { source, count: 0, is_cut: false })
    }

    fn next_line(&mut self) -> Result<Option<Line>, ReadError> {
        self.count += 1;
        let mut text = String::new();
        match self.source.by_ref().take(MAX_LINE_BYTES).read_line(&mut text) {
            Ok(0) => return Ok(None),
            Ok(length) if length as u64 == MAX_LINE_BYTES => {
                return Err(damaged(self.count, "it is longer than the limit of 1 MB"));
            }
            Ok(_) => {}
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => return Ok(self.cut()),
            Err(error) => return Err(damaged(self.count, error)),
        }
        match serde_json::from_str(&text) {
            Ok(json) => {
                text.truncate(text.trim_end().len());
                Ok(Some(Line { number: self.count, text, json }))
            }
            Err(_) if !text.ends_with('\n') => Ok(self.cut()),
            Err(_) if self.count == 1 => Err(ReadError::NotARecording),
            Err(error) => Err(damaged(self.count, error)),
        }
    }

    fn cut(&mut self) -> Option<Line> {
        self.is_cut = true;
        None
    }
}
