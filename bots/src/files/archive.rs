//! Reads a zip file within limits. A file in it is unpacked only when it is asked for, and only
//! into memory.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;
use zip::result::ZipError;

use crate::ZipProblem;

/// The most that is read in order to list a zip's files.
const MAX_INDEX_BYTES: u64 = 24 << 20;
/// Begins each file's record in a zip's index.
const INDEX_RECORD_MARK: &[u8] = b"PK\x01\x02";

pub trait Seekable: Read + Seek + Send {}
impl<T: Read + Seek + Send> Seekable for T {}

pub struct Archive(Mutex<ZipArchive<LimitedReader>>);

/// A file in a zip.
pub struct Member {
    pub name: String,
    pub index: usize,
    pub bytes: u64,
    pub is_link: bool,
}

impl Archive {
    pub fn open(
        reader: Box<dyn Seekable>,
        max_files: usize,
    ) -> Result<(Self, Vec<Member>), ZipProblem> {
        let progress = Arc::new(Progress::default());
        let limited =
            LimitedReader { reader, bytes: 0, files: 0, max_files, progress: progress.clone() };
        let opened = ZipArchive::new(limited);
        progress.has_index.store(true, Ordering::Relaxed);
        let is_too_long = opened.as_ref().is_ok_and(|zip| zip.len() > max_files);
        if is_too_long || progress.is_over_limit.load(Ordering::Relaxed) {
            return Err(ZipProblem::TooManyFiles { limit: max_files });
        }
        let mut zip = opened.map_err(problem)?;
        let mut members = Vec::new();
        for index in 0..zip.len() {
            let file = zip.by_index_raw(index).map_err(problem)?;
            if file.encrypted() {
                return Err(ZipProblem::Encrypted);
            }
            // macOS writes UTF-8 without saying so, and writes `é` as two characters.
            let name: String =
                str::from_utf8(file.name_raw()).unwrap_or(file.name()).nfc().collect();
            if !file.is_dir() {
                members.push(Member {
                    name,
                    index,
                    bytes: file.size(),
                    is_link: file.is_symlink(),
                });
            }
        }
        Ok((Self(Mutex::new(zip)), members))
    }

    /// It never unpacks much more than the `bytes` that the zip's index gave.
    pub fn read(&self, index: usize, bytes: u64) -> Result<Vec<u8>, ZipProblem> {
        let mut zip = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut content = Vec::new();
        let mut file = zip.by_index(index).map_err(problem)?.take(bytes.saturating_add(1));
        match file.read_to_end(&mut content) {
            Ok(length) if length as u64 == bytes => Ok(content),
            _ => Err(ZipProblem::Damaged),
        }
    }
}

fn problem(error: ZipError) -> ZipProblem {
    match error {
        ZipError::UnsupportedArchive(_) => ZipProblem::UnknownMethod,
        _ => ZipProblem::Damaged,
    }
}

/// Fails in an index that is too long, because the zip library would read one of any size.
struct LimitedReader {
    reader: Box<dyn Seekable>,
    /// How much of the index has been read.
    bytes: u64,
    files: usize,
    max_files: usize,
    progress: Arc<Progress>,
}

#[derive(Default)]
struct Progress {
    has_index: AtomicBool,
    is_over_limit: AtomicBool,
}

impl Read for LimitedReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.reader.read(buffer)?;
        if !self.progress.has_index.load(Ordering::Relaxed) {
            self.bytes += length as u64;
            self.files += usize::from(buffer[..length].starts_with(INDEX_RECORD_MARK));
            // A record may be read twice while the library looks for the index.
            if self.bytes > MAX_INDEX_BYTES || self.files > self.max_files + 1 {
                self.progress.is_over_limit.store(true, Ordering::Relaxed);
                return Err(io::ErrorKind::FileTooLarge.into());
            }
        }
        Ok(length)
    }
}

impl Seek for LimitedReader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.reader.seek(to)
    }
}
