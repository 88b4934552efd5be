//! Temporary folders that do not pile up, even if we are killed.
//!
//! They all lie in one folder for this process, which holds a locked file. The system lets go of
//! the lock when the process dies, and the next Botliga then removes that folder.

use std::fs::{self, File};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use tempfile::TempDir;

use crate::error::{Result, at};

const NAME_PREFIX: &str = "botliga-scratch-";
const LOCK_FILE: &str = "lock";

/// An empty folder that only this user can enter. Dropping it removes it.
pub struct ScratchFolder {
    folder: TempDir,
    _parent: Arc<ProcessFolder>,
}

struct ProcessFolder {
    // It comes first, since Windows cannot remove a folder that holds an open file.
    _lock: File,
    folder: TempDir,
}

impl ScratchFolder {
    /// Where it is.
    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// Makes a new [`ScratchFolder`] in the system's temporary folder.
pub fn scratch_folder() -> Result<ScratchFolder> {
    static CURRENT: Mutex<Weak<ProcessFolder>> = Mutex::new(Weak::new());
    let mut current = CURRENT.lock().unwrap_or_else(PoisonError::into_inner);
    let parent = match current.upgrade().filter(|parent| parent.folder.path().exists()) {
        Some(parent) => parent,
        None => Arc::new(ProcessFolder::create(&std::env::temp_dir())?),
    };
    *current = Arc::downgrade(&parent);
    let folder = tempfile::tempdir_in(parent.folder.path()).map_err(at(parent.folder.path()))?;
    Ok(ScratchFolder { folder, _parent: parent })
}

impl ProcessFolder {
    fn create(temporary: &Path) -> Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix(NAME_PREFIX).tempdir_in(temporary).map_err(at(temporary))?;
        // The file gets its name only once it is locked, so that nobody takes it for abandoned.
        let unnamed = folder.path().join("new");
        let lock = File::create(&unnamed).map_err(at(&unnamed))?;
        lock.lock().map_err(at(&unnamed))?;
        fs::rename(&unnamed, folder.path().join(LOCK_FILE)).map_err(at(&unnamed))?;
        remove_abandoned(temporary, folder.path());
        Ok(Self { _lock: lock, folder })
    }
}

fn remove_abandoned(temporary: &Path, ours: &Path) {
    for found in fs::read_dir(temporary).into_iter().flatten().flatten() {
        let folder = found.path();
        if found.file_name().to_string_lossy().starts_with(NAME_PREFIX)
            && folder != ours
            && have_one_owner(&folder, ours)
            && File::open(folder.join(LOCK_FILE)).is_ok_and(|lock| lock.try_lock().is_ok())
        {
            let _ = fs::remove_dir_all(folder);
        }
    }
}

/// Other users can put anything in the temporary folder, under any name.
#[cfg(unix)]
fn have_one_owner(first: &Path, second: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;

    let owner = |folder| fs::symlink_metadata(folder).ok().map(|metadata| metadata.uid());
    owner(first).is_some_and(|first| Some(first) == owner(second))
}

/// Each user has a temporary folder of their own.
#[cfg(not(unix))]
fn have_one_owner(_: &Path, _: &Path) -> bool {
    true
}

/// Makes a folder that a sandbox can read.
pub fn make_open_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(at(path))?;
    open_to_all(path)
}

/// Lets anybody read and run `path`, whatever our umask, since a sandbox may run as another user.
pub fn open_to_all(path: &Path) -> Result<()> {
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))
        .map_err(at(path))?;
    #[cfg(not(unix))]
    let _ = path;
    Ok(())
}
