//! Writes a recording.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use zstd::stream::raw::CParameter;

use super::source::ZSTD_MAGIC;
use super::{Header, Last, Turn};

const COMPRESSION_LEVEL: i32 = 9;
/// The zstd window is small, because a server may have a thousand recordings open.
const WINDOW_LOG: u32 = 15;
const TABLE_LOG: u32 = 14;

/// Compresses and writes the lines of one recording.
pub struct Writer<W: Write> {
    encoder: zstd::Encoder<'static, W>,
    line: Vec<u8>,
}

impl Writer<File> {
    /// Creates the first of `saved0`, `saved1`, … in `folder` that does not exist, from `number` up.
    pub fn create_numbered(
        folder: &Path,
        number: &mut u64,
        header: &Header,
    ) -> io::Result<(Self, PathBuf)> {
        loop {
            let path = folder.join(format!("saved{number}"));
            *number += 1;
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                file => {
                    // A full disk would otherwise be left with an empty file for each match.
                    let writer = Self::new(file?, header).inspect_err(|_| {
                        let _ = std::fs::remove_file(&path);
                    });
                    return Ok((writer?, path));
                }
            }
        }
    }

    /// Creates `path`. It replaces an older recording, but no other file.
    pub fn create(path: &Path, header: &Header) -> io::Result<Self> {
        if path.is_file() {
            let mut start = Vec::new();
            File::open(path)?.take(ZSTD_MAGIC.len() as u64).read_to_end(&mut start)?;
            if !ZSTD_MAGIC.starts_with(&start) {
                let message = "it exists and is not a recording; choose another name";
                return Err(io::Error::new(ErrorKind::AlreadyExists, message));
            }
        }
        Self::new(File::create(path)?, header)
    }
}

impl<W: Write> Writer<W> {
    /// Starts a recording in `output`.
    pub fn new(output: W, header: &Header) -> io::Result<Self> {
        let mut encoder = zstd::Encoder::new(output, COMPRESSION_LEVEL)?;
        encoder.include_checksum(true)?;
        encoder.window_log(WINDOW_LOG)?;
        encoder.set_parameter(CParameter::HashLog(TABLE_LOG))?;
        encoder.set_parameter(CParameter::ChainLog(TABLE_LOG))?;
        let mut writer = Self { encoder, line: Vec::new() };
        writer.write_line(header)?;
        writer.flush()?;
        Ok(writer)
    }

    /// Appends a turn.
    pub fn write_turn(&mut self, turn: &Turn) -> io::Result<()> {
        self.write_line(turn)
    }

    /// Makes everything so far readable, even if the program then dies.
    pub fn flush(&mut self) -> io::Result<()> {
        self.encoder.flush()
    }

    /// Writes the result, and ends the compressed stream.
    pub fn finish(mut self, last: &Last) -> io::Result<W> {
        self.write_line(last)?;
        self.encoder.finish()
    }

    fn write_line(&mut self, line: &impl Serialize) -> io::Result<()> {
        self.line.clear();
        serde_json::to_writer(&mut self.line, line)?;
        self.line.push(b'\n');
        self.encoder.write_all(&self.line)
    }
}
