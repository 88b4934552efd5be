//! Keeps a bot's join `id` on disk, so that a restart finds it and a second copy does not.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use botliga_client::{ID_BYTES, random_id};

const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 60 * 60);

/// The secret id with which a restarted bot gets its seats and its private link back. It is kept in a locked file.
pub struct SeatId {
    pub id: String,
    _lock: File,
}

impl SeatId {
    /// Where ids are kept for this user.
    pub fn folder() -> io::Result<PathBuf> {
        let base = dirs::state_dir().or_else(dirs::data_local_dir);
        let base = base.ok_or_else(|| io::Error::other("this user has no home folder"))?;
        Ok(base.join("botliga").join("seats"))
    }

    /// Takes an id that an earlier process with the same `purpose` left behind, or else a new one.
    pub fn claim(folder: &Path, purpose: &str) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let prefix = blake3::hash(purpose.as_bytes()).to_hex()[..16].to_owned();
        for entry in fs::read_dir(folder)?.flatten() {
            if !entry.file_name().to_string_lossy().starts_with(&prefix) {
                let _ = remove_if_forgotten(&entry.path());
            } else if let Some(claimed) = Self::lock(entry.path())? {
                return Ok(claimed);
            }
        }
        loop {
            // Another copy may take a new file between its making and its locking.
            if let Some(claimed) = Self::lock(folder.join(format!("{prefix}-{}", random_id()?)))? {
                return Ok(claimed);
            }
        }
    }

    fn lock(path: PathBuf) -> io::Result<Option<Self>> {
        let mut options = File::options();
        options.read(true).write(true).create(true);
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let mut file = options.open(&path)?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Ok(None),
            Err(TryLockError::Error(error)) => return Err(error),
        }
        let mut id = String::new();
        (&file).take(2 * ID_BYTES as u64).read_to_string(&mut id)?;
        if id.len() < 2 * ID_BYTES {
            id = random_id()?;
            file.rewind()?;
            file.write_all(id.as_bytes())?;
        }
        file.set_modified(SystemTime::now())?;
        Ok(Some(Self { id, _lock: file }))
    }
}

/// Removes the file if no process has claimed it for a long time.
fn remove_if_forgotten(path: &Path) -> io::Result<()> {
    if fs::metadata(path)?.modified()?.elapsed().is_ok_and(|age| age > KEPT_FOR) {
        fs::remove_file(path)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_restart_finds_its_id_and_a_second_copy_does_not() {
        let folder = tempfile::tempdir().unwrap();
        let first = SeatId::claim(folder.path(), "ada").unwrap();
        let second = SeatId::claim(folder.path(), "ada").unwrap();
        assert_ne!(first.id, second.id);

        first._lock.unlock().unwrap();
        assert_ne!(SeatId::claim(folder.path(), "bob").unwrap().id, first.id);
        assert_eq!(SeatId::claim(folder.path(), "ada").unwrap().id, first.id);
    }

    #[test]
    fn an_id_outlives_its_process_until_it_is_long_unused() {
        let folder = tempfile::tempdir().unwrap();
        let id = SeatId::claim(folder.path(), "ada").unwrap().id;
        let again = SeatId::claim(folder.path(), "ada").unwrap();
        assert_eq!(again.id, id);

        again._lock.set_modified(SystemTime::now() - 2 * KEPT_FOR).unwrap();
        drop(again);
        SeatId::claim(folder.path(), "bob").unwrap();
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
