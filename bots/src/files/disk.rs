//! Lists a folder on the disk.

use std::collections::VecDeque;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::{
    File, FileTree, MAX_FOLDER_DEPTH, MAX_LISTED_FILES, MAX_SMALL_FILE_BYTES, Origin, litter, paths,
};
use crate::error::at;
use crate::{HandInError, Reason};

/// What to do with a symbolic link.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Links {
    /// For the user's own bot.
    Follow,
    /// For a copy, since a link in a pupil's folder could name any file of the organiser's.
    LeaveOut,
}

impl FileTree {
    /// Lists the shallowest files first, and enters only the subfolders that `is_wanted`.
    pub fn of_folder(
        top: &Path,
        links: Links,
        mut is_wanted: impl FnMut(&str) -> bool,
    ) -> Result<Self, HandInError> {
        let mut tree = Self::default();
        let mut folders = VecDeque::from([(String::new(), top.to_owned())]);
        let mut seen = 0;
        while let Some((folder, on_disk)) = folders.pop_front() {
            let children = match fs::read_dir(&on_disk) {
                Ok(children) => children,
                Err(cause) if folder.is_empty() => return Err(at(top)(cause)),
                Err(_) => {
                    tree.leave_out(format!("{folder}/"), Reason::Unreadable);
                    continue;
                }
            };
            for child in children.flatten() {
                seen += 1;
                if seen > MAX_LISTED_FILES {
                    return Ok(Self { is_cut_short: true, ..tree });
                }
                let path = paths::join(&folder, &child.file_name().to_string_lossy());
                let subfolder = tree.add_from_disk(top, &path, child.path(), links);
                let is_entered =
                    |_: &_| paths::depth_of(&path) < MAX_FOLDER_DEPTH && is_wanted(&path);
                folders.extend(subfolder.filter(is_entered).map(|on_disk| (path, on_disk)));
            }
        }
        Ok(tree)
    }

    /// Returns `on_disk` again if it is a folder that may hold a bot's files.
    fn add_from_disk(
        &mut self,
        top: &Path,
        path: &str,
        on_disk: PathBuf,
        links: Links,
    ) -> Option<PathBuf> {
        let metadata = match links {
            Links::Follow => fs::metadata(&on_disk),
            Links::LeaveOut => fs::symlink_metadata(&on_disk),
        };
        match metadata {
            Ok(found) if found.is_dir() => {
                if !litter::is_tool_folder(path, |sign| read_small_file(&top.join(sign))) {
                    return Some(on_disk);
                }
                self.leave_out(format!("{path}/"), Reason::MadeByTools);
            }
            _ if litter::is_system_file(path) => self.leave_out(path, Reason::MadeByTools),
            Ok(found) if found.is_file() => {
                let file = File { bytes: found.len(), origin: Origin::Disk(on_disk) };
                self.files.insert(path.to_owned(), file);
            }
            Ok(_) => self.leave_out(path, Reason::Link),
            Err(_) => self.leave_out(path, Reason::Unreadable),
        }
        None
    }
}

fn read_small_file(path: &Path) -> Option<Vec<u8>> {
    path.is_file().then(|| read_at_most(path, MAX_SMALL_FILE_BYTES).ok())?
}

pub(super) fn read_at_most(path: &Path, bytes: u64) -> Result<Vec<u8>, HandInError> {
    let mut content = Vec::new();
    let file = fs::File::open(path).map_err(at(path))?;
    file.take(bytes).read_to_end(&mut content).map_err(at(path))?;
    Ok(content)
}
