//! Folders in the user's cache for builds and for repaired copies. Old ones are removed.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A build that nobody has used for this long is removed.
const MAX_UNUSED_TIME: Duration = Duration::from_secs(30 * 24 * 3600);
/// Locked by all who run the build, so that nobody removes it.
const IN_USE: &str = "in-use";
const BUILDING: &str = "building";
const FINISHED: &str = "finished";

/// The folder for one state of one bot. It is kept at least as long as this value.
#[derive(Debug)]
pub(crate) struct BuildFolder {
    pub path: PathBuf,
    _in_use: File,
}

impl BuildFolder {
    /// `bot` is its folder, file or zip. Its builds of other states are removed.
    pub fn claim(bot: &Path, state: &str) -> io::Result<Self> {
        let builds = cache_folder("builds")?;
        let key = blake3::hash(bot.canonicalize()?.as_os_str().as_encoded_bytes());
        let key = format!("{}-", &key.to_hex()[..16]);
        let path = builds.join(format!("{key}{state}"));

        fs::create_dir_all(&builds)?;
        // Nobody removes a folder between its making and its locking.
        let all_builds = File::create(builds.join("lock"))?;
        all_builds.lock()?;
        fs::create_dir_all(&path)?;
        let in_use =
            File::options().read(true).append(true).create(true).open(path.join(IN_USE))?;
        in_use.lock_shared()?;
        let _ = in_use.set_modified(std::time::SystemTime::now());
        remove_unused(&builds, &key);
        Ok(Self { path, _in_use: in_use })
    }

    /// Runs `build` unless it has succeeded here before. A second run waits for the first.
    pub fn build_once<E>(
        &self,
        build: impl FnOnce() -> Result<(), E>,
    ) -> io::Result<Result<(), E>> {
        let building = File::create(self.path.join(BUILDING))?;
        building.lock()?;
        if self.path.join(FINISHED).exists() {
            return Ok(Ok(()));
        }
        let outcome = build();
        if outcome.is_ok() {
            File::create(self.path.join(FINISHED))?;
        }
        Ok(outcome)
    }
}

/// The path of one of Botliga's folders in the user's cache.
pub fn cache_folder(name: &str) -> io::Result<PathBuf> {
    let cache = dirs::cache_dir().ok_or(io::Error::other("this user has no cache folder"))?;
    Ok(cache.join("botliga").join(name))
}

/// A folder that cannot be removed now is tried again by the next build.
fn remove_unused(builds: &Path, superseded_key: &str) {
    for found in fs::read_dir(builds).into_iter().flatten().flatten() {
        let Ok(in_use) = File::open(found.path().join(IN_USE)) else { continue };
        let unused_time = in_use.metadata().and_then(|it| it.modified()).map(|at| at.elapsed());
        let is_old = matches!(unused_time, Ok(Ok(time)) if time > MAX_UNUSED_TIME);
        let is_superseded = found.file_name().to_string_lossy().starts_with(superseded_key);
        if (is_old || is_superseded) && in_use.try_lock().is_ok() {
            drop(in_use);
            let _ = fs::remove_dir_all(found.path());
        }
    }
}
