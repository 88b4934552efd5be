//! Lets one cup run at a time in a league's folder, and notices if that folder goes away.

use std::fs::{File, TryLockError};
use std::path::PathBuf;

use same_file::Handle;

use super::{DATABASE, League};
use crate::LeagueError;
use crate::error::{Result, at};

const LOCK_FILE: &str = "cup.lock";

/// The system lets go of it when it is dropped, or when its process dies.
pub(crate) struct CupLock {
    folder: PathBuf,
    file: Handle,
}

impl League {
    pub(crate) fn lock_for_a_cup(&self) -> Result<CupLock> {
        if !self.folder.join(DATABASE).exists() {
            return Err(LeagueError::FolderGone);
        }
        let path = self.folder.join(LOCK_FILE);
        let file = File::create(&path).map_err(at(&path))?;
        match file.try_lock() {
            Ok(()) => {
                let file = Handle::from_file(file).map_err(at(&path))?;
                Ok(CupLock { folder: self.folder.clone(), file })
            }
            Err(TryLockError::WouldBlock) => Err(LeagueError::CupRunning),
            Err(TryLockError::Error(cause)) => Err(at(&path)(cause)),
        }
    }
}

impl CupLock {
    /// Fails if the folder is no longer the one that was locked.
    pub fn check_folder(&self) -> Result<()> {
        let is_replaced =
            Handle::from_path(self.folder.join(LOCK_FILE)).is_ok_and(|it| it != self.file);
        if is_replaced || !self.folder.join(DATABASE).exists() {
            return Err(LeagueError::FolderGone);
        }
        Ok(())
    }
}
