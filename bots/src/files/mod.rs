//! The files of a hand-in, wherever they are: on the disk, in a zip, or in memory.

mod archive;
mod disk;
pub mod litter;
pub mod paths;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{BufReader, Cursor};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use archive::{Archive, Seekable};
pub use disk::Links;

use crate::error::at;
use crate::{HandInError, LeftOut, NameProblem, Reason, ZipProblem};

/// In one folder or zip, with its subfolders.
pub const MAX_LISTED_FILES: usize = 100_000;
/// Of a zip that is given by itself, such as a whole class.
pub const MAX_ZIP_BYTES: u64 = 1 << 30;
/// Of all the zips inside one hand-in together, which are held in memory.
pub const MAX_INNER_ZIP_BYTES: u64 = 256 << 20;
/// How many zips may be inside each other in one hand-in.
pub const MAX_ZIP_DEPTH: usize = 3;
/// On the disk, this also ends a circle of links.
pub const MAX_FOLDER_DEPTH: usize = 32;
const MAX_LISTED_PATH_BYTES: usize = 1024;
/// Of a manifest or another file of settings.
const MAX_SMALL_FILE_BYTES: u64 = 256 << 10;

/// For all the zips in one hand-in together.
#[derive(Clone, Copy)]
pub struct ZipLimits {
    /// Of the zips that must be held in memory.
    pub bytes: u64,
    pub files: usize,
}

impl ZipLimits {
    pub const USUAL: Self = Self { bytes: MAX_INNER_ZIP_BYTES, files: MAX_LISTED_FILES };
    /// A small upload must not make a server unpack much.
    pub const FOR_UPLOADS: Self = Self { bytes: 16 << 20, files: 10_000 };
}

/// A list of files that can be read on demand. What tools and systems made is already left out.
#[derive(Clone, Default)]
pub struct FileTree {
    pub files: BTreeMap<String, File>,
    pub left_out: Vec<LeftOut>,
    /// A folder had more than [`MAX_LISTED_FILES`].
    pub is_cut_short: bool,
}

#[derive(Clone)]
pub struct File {
    pub bytes: u64,
    origin: Origin,
}

#[derive(Clone)]
enum Origin {
    Disk(PathBuf),
    Memory(Arc<[u8]>),
    Zip(Arc<Archive>, usize),
}

impl File {
    pub fn in_memory(content: impl Into<Vec<u8>>) -> Self {
        let content = content.into();
        Self { bytes: content.len() as u64, origin: Origin::Memory(content.into()) }
    }

    pub fn on_disk(path: &Path) -> Result<Self, HandInError> {
        let bytes = fs::metadata(path).map_err(at(path))?.len();
        Ok(Self { bytes, origin: Origin::Disk(path.to_owned()) })
    }

    pub fn disk_path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::Disk(path) => Some(path),
            _ => None,
        }
    }

    /// The caller checks `bytes` first, since that much is read. `path` is for messages.
    pub fn read(&self, path: &str) -> Result<Vec<u8>, HandInError> {
        match &self.origin {
            Origin::Disk(on_disk) => disk::read_at_most(on_disk, self.bytes),
            Origin::Memory(content) => Ok(content.to_vec()),
            Origin::Zip(archive, index) => archive.read(*index, self.bytes).map_err(in_zip(path)),
        }
    }
}

impl FileTree {
    pub fn in_memory(given: Vec<(String, Vec<u8>)>) -> Result<Self, HandInError> {
        let mut tree = Self::default();
        for (name, content) in given {
            let path = checked_path(&name)?;
            if tree.files.insert(path, File::in_memory(content)).is_some() {
                return Err(HandInError::Clash(name));
            }
        }
        Ok(tree.without_litter())
    }

    /// The content of `zip`, whose own name is `name`.
    pub fn of_zip(name: &str, zip: &File) -> Result<Self, HandInError> {
        Self::of_zip_with_at_most(MAX_LISTED_FILES, name, zip)
    }

    fn of_zip_with_at_most(max_files: usize, name: &str, zip: &File) -> Result<Self, HandInError> {
        let limit = if zip.disk_path().is_some() { MAX_ZIP_BYTES } else { MAX_INNER_ZIP_BYTES };
        if zip.bytes > limit {
            return Err(in_zip(name)(ZipProblem::TooLarge { limit_mb: limit >> 20 }));
        }
        let reader: Box<dyn Seekable> = match zip.disk_path() {
            Some(path) => Box::new(BufReader::new(fs::File::open(path).map_err(at(path))?)),
            None => Box::new(Cursor::new(zip.read(name)?)),
        };
        let (archive, members) = Archive::open(reader, max_files).map_err(in_zip(name))?;
        let (archive, mut tree) = (Arc::new(archive), Self::default());
        for member in members {
            let path = checked_path(&member.name)?;
            if member.is_link {
                tree.leave_out(path, Reason::Link);
            } else {
                let origin = Origin::Zip(archive.clone(), member.index);
                tree.files.insert(path, File { bytes: member.bytes, origin });
            }
        }
        Ok(tree.without_litter())
    }

    /// Puts a folder in the place of each zip, and adds the zips' sizes to `unpacked_bytes`.
    pub fn unpack_zips(
        &mut self,
        unpacked_bytes: &mut u64,
        limits: ZipLimits,
    ) -> Result<(), HandInError> {
        for path in self.zips() {
            let Some(zip) = self.files.remove(&path) else { continue };
            if zip.disk_path().is_none() {
                *unpacked_bytes = unpacked_bytes.saturating_add(zip.bytes);
            }
            if *unpacked_bytes > limits.bytes {
                let limit_mb = limits.bytes >> 20;
                return Err(in_zip(&path)(ZipProblem::TooLarge { limit_mb }));
            }
            self.add_folder(&path, Self::of_zip_with_at_most(limits.files, &path, &zip)?);
            if self.files.len() + self.left_out.len() > limits.files {
                return Err(in_zip(&path)(ZipProblem::TooManyFiles { limit: limits.files }));
            }
        }
        Ok(())
    }

    pub fn zips(&self) -> Vec<String> {
        self.paths().filter(|path| paths::extension_of(path) == "zip").map(String::from).collect()
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    pub fn total_bytes(&self) -> u64 {
        self.files.values().fold(0, |sum, file| sum.saturating_add(file.bytes))
    }

    pub fn has(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }

    /// `None` if it is missing, large or unreadable.
    pub fn read_small(&self, path: &str) -> Option<Vec<u8>> {
        self.files.get(path).filter(|file| file.bytes <= MAX_SMALL_FILE_BYTES)?.read(path).ok()
    }

    pub fn leave_out(&mut self, path: impl Into<String>, reason: Reason) {
        let path = path.into();
        self.files.remove(&path);
        self.left_out.push(LeftOut { path, reason });
    }

    pub fn rename(&mut self, from: &str, to: String) {
        if let Some(file) = self.files.remove(from) {
            self.files.insert(to, file);
        }
    }

    /// Makes `folder` the top one. What is outside it is left out.
    pub fn enter(&mut self, folder: &str) {
        let (mut inside, mut outside) = (BTreeMap::new(), BTreeSet::new());
        for (path, file) in std::mem::take(&mut self.files) {
            match paths::within(folder, &path) {
                Some(inner) => drop(inside.insert(inner.to_owned(), file)),
                None => drop(outside.insert(branch_off(folder, &path))),
            }
        }
        self.files = inside;
        for LeftOut { path, .. } in &mut self.left_out {
            *path = paths::within(folder, path).unwrap_or(path).to_owned();
        }
        outside.into_iter().for_each(|path| {
            self.left_out.push(LeftOut { path, reason: Reason::OutsideTheBot });
        });
    }

    pub fn add_folder(&mut self, folder: &str, content: Self) {
        self.is_cut_short |= content.is_cut_short;
        let moved = |path: &str| paths::join(folder, path);
        self.files.extend(content.files.into_iter().map(|(path, file)| (moved(&path), file)));
        let left_out = content.left_out.into_iter();
        self.left_out.extend(left_out.map(|it| LeftOut { path: moved(&it.path), ..it }));
    }

    fn without_litter(mut self) -> Self {
        let (mut left_out, mut verdicts) = (BTreeSet::new(), BTreeMap::new());
        let mut kept = BTreeMap::new();
        for (path, file) in &self.files {
            let mut folders = path.match_indices('/').map(|(at, _)| &path[..at]);
            let tool_folder = folders.find(|folder| {
                let judge = || litter::is_tool_folder(folder, |sign| self.read_small(sign));
                *verdicts.entry(*folder).or_insert_with(judge)
            });
            match tool_folder {
                Some(folder) => drop(left_out.insert(format!("{folder}/"))),
                None if litter::is_system_file(path) => drop(left_out.insert(path.clone())),
                None => drop(kept.insert(path.clone(), file.clone())),
            }
        }
        self.files = kept;
        left_out.into_iter().for_each(|path| self.leave_out(path, Reason::MadeByTools));
        self
    }
}

/// A path from a zip or an upload, in our own form.
fn checked_path(written: &str) -> Result<String, HandInError> {
    let inside = paths::follow("", written).filter(|_| !written.starts_with(['/', '\\']));
    let problem = match inside {
        Some(path) if path.len() > MAX_LISTED_PATH_BYTES => NameProblem::TooLong,
        Some(path) if paths::depth_of(&path) > MAX_FOLDER_DEPTH => NameProblem::TooDeep,
        Some(path) if !path.is_empty() => return Ok(path),
        _ => NameProblem::LeadsOut,
    };
    Err(HandInError::FileName { name: written.to_owned(), problem })
}

/// The first folder or file on the way to `path` that is not on the way to `folder`.
fn branch_off(folder: &str, path: &str) -> String {
    let mut folders = path.match_indices('/').map(|(at, _)| &path[..=at]);
    folders.find(|above| !folder.starts_with(above)).unwrap_or(path).to_owned()
}

fn in_zip(name: &str) -> impl Fn(ZipProblem) -> HandInError {
    |problem| HandInError::Zip { name: name.to_owned(), problem }
}
