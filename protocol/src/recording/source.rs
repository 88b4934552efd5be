//! The lines of a recording, whichever form its file has.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::reader::damaged;
use super::{Line, ReadError};
use crate::tos::{self, Import};

pub(super) const ZSTD_MAGIC: [u8; 4] = [0x28, 0xb5, 0x2f, 0xfd];
const MAX_LINE_BYTES: u64 = 1 << 20;
/// The largest zstd window, 32 MB. No level of `zstd` uses more by default.
const MAX_WINDOW_LOG: u32 = 25;
/// How many times larger the text may be than the file. A still match reaches about 450.
const MAX_INFLATION: u64 = 2500;

struct Counted<R> {
    input: R,
    bytes_read: Arc<AtomicU64>,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        self.bytes_read.fetch_add(length as u64, Ordering::Relaxed);
        Ok(length)
    }
}

pub(super) struct Lines {
    source: Box<dyn BufRead + Send>,
    /// Translates a Tao of Soccer recording, until its last line has been given.
    import: Option<Import>,
    count: u64,
    file_bytes: Arc<AtomicU64>,
    inflated_bytes: u64,
    is_at_end: bool,
    pub is_cut: bool,
}

impl Lines {
    pub fn new(input: impl Read + Send + 'static) -> Result<Self, ReadError> {
        let file_bytes = Arc::default();
        let mut input = BufReader::new(Counted { input, bytes_read: Arc::clone(&file_bytes) });
        let start = input.fill_buf()?;
        // zstd's magic number begins with the `(` that a text packet begins with.
        let is_zstd = start.iter().zip(&ZSTD_MAGIC).all(|(byte, magic)| byte == magic);
        let import = (!is_zstd && tos::is_text(start)).then(Import::new);
        let source: Box<dyn BufRead + Send> = if is_zstd {
            let mut decoder = zstd::Decoder::with_buffer(input)?;
            decoder.window_log_max(MAX_WINDOW_LOG)?;
            Box::new(BufReader::new(decoder))
        } else if import.is_some() || start.starts_with(b"{") {
            Box::new(input)
        } else {
            return Err(ReadError::NotARecording);
        };
        Ok(Self {
            source,
            import,
            count: 0,
            file_bytes,
            inflated_bytes: 0,
            is_at_end: false,
            is_cut: false,
        })
    }

    pub fn next_line(&mut self) -> Result<Option<Line>, ReadError> {
        if let Some(import) = self.import.take() {
            let json = self.next_imported(import)?;
            return Ok(json.map(|json| Line { number: self.count, text: json.to_string(), json }));
        }
        self.next_bytes()?.map_or(Ok(None), |bytes| self.parse(&bytes))
    }

    /// Parses only the last line, where the form of the file allows.
    pub fn last_line(&mut self) -> Result<Option<Line>, ReadError> {
        if self.import.is_some() {
            return std::iter::from_fn(|| self.next_line().transpose())
                .try_fold(None, |_, line| line.map(Some));
        }
        let last = std::iter::from_fn(|| self.next_bytes().transpose())
            .try_fold(None, |_, bytes| bytes.map(Some))?;
        last.map_or(Ok(None), |bytes| self.parse(&bytes))
    }

    fn parse(&mut self, bytes: &[u8]) -> Result<Option<Line>, ReadError> {
        match serde_json::from_slice(bytes) {
            Ok(json) => {
                let text = String::from_utf8_lossy(bytes.trim_ascii_end()).into_owned();
                Ok(Some(Line { number: self.count, text, json }))
            }
            Err(cause) => self.refuse(bytes, cause).map(|()| None),
        }
    }

    fn next_imported(
        &mut self,
        mut import: Import,
    ) -> Result<Option<serde_json::Value>, ReadError> {
        loop {
            if let Some(json) = import.pop() {
                self.import = Some(import);
                return Ok(Some(json));
            }
            if self.is_at_end {
                return Ok((!self.is_cut).then(|| import.last_line()));
            }
            match self.next_bytes()? {
                None => import.finish(),
                Some(bytes) if import.push(&bytes).is_some() => {}
                Some(bytes) => self.refuse(&bytes, "it is not a Tao of Soccer packet")?,
            }
        }
    }

    /// A line that cannot be read is damage, unless it is the last and has no end.
    fn refuse(&mut self, line: &[u8], cause: impl ToString) -> Result<(), ReadError> {
        match (line.ends_with(b"\n"), self.count) {
            (true, 1) => return Err(ReadError::NotARecording),
            (true, _) => return Err(damaged(self.count, cause)),
            (false, _) => self.is_cut = true,
        }
        Ok(())
    }

    /// Keeps the work of reading in proportion to the size of the file.
    fn note_inflation(&mut self, line_bytes: usize) -> Result<(), ReadError> {
        self.inflated_bytes += line_bytes as u64;
        if self.inflated_bytes
            > MAX_LINE_BYTES + MAX_INFLATION * self.file_bytes.load(Ordering::Relaxed)
        {
            let cause = format!("it inflates more than the limit of {MAX_INFLATION} times");
            return Err(damaged(self.count, cause));
        }
        Ok(())
    }

    fn next_bytes(&mut self) -> Result<Option<Vec<u8>>, ReadError> {
        if self.is_at_end {
            return Ok(None);
        }
        self.count += 1;
        let mut bytes = Vec::new();
        match self.source.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes) {
            Ok(0) => {}
            Ok(length) if length as u64 == MAX_LINE_BYTES => {
                return Err(damaged(self.count, "it is longer than the limit of 1 MB"));
            }
            Ok(length) => return self.note_inflation(length).map(|()| Some(bytes)),
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => self.is_cut = true,
            Err(error) => return Err(damaged(self.count, error)),
        }
        self.is_at_end = true;
        Ok(None)
    }
}
