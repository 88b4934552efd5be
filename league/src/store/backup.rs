//! Copies a league while it runs.

use std::path::Path;
use std::{fs, io};

use walkdir::WalkDir;

use super::recordings::RECORDINGS_FOLDER;
use super::{DATABASE, League, make_private_folder};
use crate::error::{Result, at, refuse};

/// What a backup holds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Backup {
    /// The size of the database.
    pub database_bytes: u64,
    /// The size of the recordings and their notes.
    pub recording_bytes: u64,
}

impl League {
    /// Makes the new folder `target`, which is a league as this one was at one moment.
    /// The database gets its name last, so a backup that was cut short is no league.
    pub fn back_up(&self, target: &Path, has_recordings: bool) -> Result<Backup> {
        let shown = target.display();
        if target.exists() {
            return refuse(format!("{shown} exists; name a new folder for the backup"));
        }
        make_private_folder(target).map_err(at(target))?;
        let target = &fs::canonicalize(target).map_err(at(target))?;
        if target.starts_with(&self.folder) {
            fs::remove_dir(target).map_err(at(target))?;
            return refuse(format!("{shown} is inside the league; name a folder outside it"));
        }
        let unfinished = target.join("unfinished.db");
        self.database().execute("VACUUM INTO ?", [unfinished.to_string_lossy()])?;
        let recording_bytes = if has_recordings { self.copy_recordings(target)? } else { 0 };
        let database = target.join(DATABASE);
        fs::rename(&unfinished, &database).map_err(at(&database))?;
        let database_bytes = fs::metadata(&database).map_err(at(&database))?.len();
        Ok(Backup { database_bytes, recording_bytes })
    }

    /// Returns their size. A file that is deleted meanwhile is left out.
    fn copy_recordings(&self, target: &Path) -> Result<u64> {
        let mut bytes = 0;
        let recordings = self.folder.join(RECORDINGS_FOLDER);
        for found in WalkDir::new(&recordings) {
            let copied = found.map_err(io::Error::from).and_then(|found| {
                let copy =
                    target.join(found.path().strip_prefix(&self.folder).map_err(io::Error::other)?);
                match found.file_type().is_dir() {
                    true => fs::create_dir(copy).map(|()| 0),
                    false => fs::copy(found.path(), copy),
                }
            });
            match copied {
                Err(cause) if cause.kind() == io::ErrorKind::NotFound => {}
                copied => bytes += copied.map_err(at(target))?,
            }
        }
        Ok(bytes)
    }
}
