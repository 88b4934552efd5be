//! Reads a zip file within limits. A file in it is unpacked only when it is asked for, and only
//! into memory.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;
use zip::result::ZipError;

use super::MAX_LISTED_FILES;
use crate::ZipProblem;

/// The most that is read in order to list a zip's files.
const MAX_INDEX_BYTES: u64 = 24 << 20;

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
    pub fn open(reader: Box<dyn Seekable>) -> Result<(Self, Vec<Member>), ZipProblem> {
        let bytes_left = Arc::new(AtomicU64::new(MAX_INDEX_BYTES));
        let opened = ZipArchive::new(LimitedReader { reader, bytes_left: bytes_left.clone() });
        if bytes_left.swap(u64::MAX, Ordering::Relaxed) == 0 {
            return Err(ZipProblem::TooManyFiles);
        }
        let mut zip = opened.map_err(problem)?;
        if zip.len() > MAX_LISTED_FILES {
            return Err(ZipProblem::TooManyFiles);
        }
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

/// Fails when `bytes_left` is used up, because the zip library reads an index of any size.
struct LimitedReader {
    reader: Box<dyn Seekable>,
    bytes_left: Arc<AtomicU64>,
}

impl Read for LimitedReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes_left = self.bytes_left.load(Ordering::Relaxed);
        if bytes_left == 0 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let length = self.reader.read(buffer)?;
        self.bytes_left.store(bytes_left.saturating_sub(length as u64), Ordering::Relaxed);
        Ok(length)
    }
}

impl Seek for LimitedReader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.reader.seek(to)
    }
}
