//! Lets one cup, or one `league ladder`, run at a time in a league's folder. It also notices if
//! that folder goes away.

use std::fs::{File, TryLockError};
use std::path::PathBuf;

use same_file::Handle;

use super::{DATABASE, League};
use crate::LeagueError;
use crate::error::{Result, at};

/// The system lets go of it when it is dropped, or when its process dies.
pub(crate) struct FolderLock {
    path: PathBuf,
    file: Handle,
}

impl League {
    pub(crate) fn lock_for_a_cup(&self) -> Result<FolderLock> {
        self.lock("cup.lock", LeagueError::CupRunning)
    }

    pub(crate) fn lock_for_the_ladder(&self) -> Result<FolderLock> {
        self.lock("ladder.lock", LeagueError::LadderRunning)
    }

    fn lock(&self, file_name: &str, if_taken: LeagueError) -> Result<FolderLock> {
        if !self.folder.join(DATABASE).exists() {
            return Err(LeagueError::FolderGone);
        }
        let path = self.folder.join(file_name);
        let file = File::create(&path).map_err(at(&path))?;
        match file.try_lock() {
            Ok(()) => {
                let file = Handle::from_file(file).map_err(at(&path))?;
                Ok(FolderLock { path, file })
            }
            Err(TryLockError::WouldBlock) => Err(if_taken),
            Err(TryLockError::Error(cause)) => Err(at(&path)(cause)),
        }
    }
}

impl FolderLock {
    /// Fails if the folder is no longer the one that was locked.
    pub fn check_folder(&self) -> Result<()> {
        let is_replaced = Handle::from_path(&self.path).is_ok_and(|it| it != self.file);
        if is_replaced || !self.path.with_file_name(DATABASE).exists() {
            return Err(LeagueError::FolderGone);
        }
        Ok(())
    }
}
