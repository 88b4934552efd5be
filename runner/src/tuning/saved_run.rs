//! Keeps the outcomes of a tuning run in the user's cache folder, so that it can be resumed.
//!
//! A run follows from its seed and its outcomes, so nothing else is saved. The file has the seed
//! on its first line, and then a line of JSON for each match.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use botliga_games::MAX_SEED;

use super::{Outcome, TuneError};

const OUTCOMES_FILE: &str = "outcomes";
const COPIES_FOLDER: &str = "copies";
/// A run that nobody has played for this long is removed.
const MAX_UNUSED_TIME: Duration = Duration::from_secs(30 * 24 * 3600);

/// A run's folder. Nobody else can open it while this value lives.
pub struct SavedRun {
    folder: PathBuf,
    file: File,
    seed: u64,
    outcomes: Vec<Outcome>,
    is_after_a_change: bool,
}

/// Which run is meant.
pub struct RunKey {
    /// Differs between commands that ask for different things.
    pub command: String,
    /// Differs between versions of the bots' files.
    pub files: String,
}

impl SavedRun {
    /// Opens the run that has this key among `runs`, or else begins it with `new_seed`.
    pub fn open(runs: &Path, key: &RunKey, new_seed: u64) -> Result<Self, TuneError> {
        let [command, files] =
            [&key.command, &key.files].map(|text| blake3::hash(text.as_bytes()).to_hex());
        let command_prefix = format!("{}-", &command[..16]);
        let folder = runs.join(format!("{command_prefix}{}", &files[..16]));
        let failed = TuneError::saving_in(&folder);

        fs::create_dir_all(runs).map_err(&failed)?;
        // Nobody tidies a run between its making and its locking.
        let all_runs = File::create(runs.join("lock")).map_err(&failed)?;
        all_runs.lock().map_err(&failed)?;
        let names = tidy(runs);
        let is_after_a_change =
            !folder.exists() && names.iter().any(|name| name.starts_with(&command_prefix));

        fs::create_dir_all(&folder).map_err(&failed)?;
        let mut options = File::options();
        options.read(true).write(true).create(true).truncate(false);
        let file = options.open(folder.join(OUTCOMES_FILE)).map_err(&failed)?;
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => TuneError::AlreadyRunning,
            TryLockError::Error(cause) => failed(cause),
        })?;
        let mut run =
            Self { folder, file, seed: new_seed, outcomes: Vec::new(), is_after_a_change };
        run.read(new_seed).map_err(&failed)?;
        Ok(run)
    }

    /// The seed that the run began with.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The matches so far, in order.
    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    /// Whether this run is new only because a bot's files have changed.
    pub fn is_after_a_change(&self) -> bool {
        self.is_after_a_change
    }

    /// Forgets every match, and begins again.
    pub fn restart(&mut self, seed: u64) -> Result<(), TuneError> {
        self.begin(seed).map_err(TuneError::saving_in(&self.folder))
    }

    /// A place for copies of bots, which is removed with this value.
    pub(super) fn copies_folder(&self) -> PathBuf {
        self.folder.join(COPIES_FOLDER)
    }

    pub(super) fn push(&mut self, outcome: Outcome) -> Result<(), TuneError> {
        let line = format!("{}\n", serde_json::json!(outcome));
        self.file.write_all(line.as_bytes()).map_err(TuneError::saving_in(&self.folder))?;
        self.outcomes.push(outcome);
        Ok(())
    }

    /// Drops a line that was only half written, and all that follows it.
    fn read(&mut self, new_seed: u64) -> io::Result<()> {
        let mut bytes = Vec::new();
        self.file.read_to_end(&mut bytes)?;
        let whole_lines = bytes.split_inclusive(|byte| *byte == b'\n');
        let mut lines = whole_lines.filter(|line| line.ends_with(b"\n"));
        let first_line = lines.next().unwrap_or_default();
        let Ok(seed @ ..=MAX_SEED) = serde_json::from_slice(first_line) else {
            return self.begin(new_seed);
        };
        self.seed = seed;
        let mut good_bytes = first_line.len();
        for line in lines {
            let Ok(outcome) = serde_json::from_slice(line) else { break };
            self.outcomes.push(outcome);
            good_bytes += line.len();
        }
        self.cut_to(good_bytes as u64)
    }

    fn begin(&mut self, seed: u64) -> io::Result<()> {
        self.seed = seed;
        self.outcomes.clear();
        self.cut_to(0)?;
        self.file.write_all(format!("{seed}\n").as_bytes())
    }

    fn cut_to(&mut self, bytes: u64) -> io::Result<()> {
        self.file.set_len(bytes)?;
        self.file.seek(SeekFrom::Start(bytes)).map(drop)
    }
}

impl Drop for SavedRun {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(self.copies_folder());
    }
}

/// Removes old and empty runs, and the copies that stopped runs have left. Returns the names of
/// the runs that remain. What cannot be removed now is tried again by the next run.
fn tidy(runs: &Path) -> Vec<String> {
    let mut names = Vec::new();
    for run in fs::read_dir(runs).into_iter().flatten().flatten() {
        let Ok(file) = File::open(run.path().join(OUTCOMES_FILE)) else { continue };
        let Ok(metadata) = file.metadata() else { continue };
        let is_in_use = file.try_lock().is_err();
        drop(file);
        let unused_time = metadata.modified().ok().and_then(|at| at.elapsed().ok());
        let has_no_match = metadata.len() <= format!("{MAX_SEED}\n").len() as u64;
        if !is_in_use && (has_no_match || unused_time > Some(MAX_UNUSED_TIME)) {
            let _ = fs::remove_dir_all(run.path());
            continue;
        }
        if !is_in_use {
            let _ = fs::remove_dir_all(run.path().join(COPIES_FOLDER));
        }
        names.push(run.file_name().to_string_lossy().into_owned());
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Ending;

    fn open(runs: &Path, files: &str, new_seed: u64) -> Result<SavedRun, TuneError> {
        SavedRun::open(runs, &RunKey { command: "tune".into(), files: files.into() }, new_seed)
    }

    fn won_by(margin: i64) -> Outcome {
        Outcome { ending: Ending::Won, margin, hash: "abc".to_owned() }
    }

    #[test]
    fn a_file_that_is_cut_anywhere_gives_its_whole_lines_and_takes_more() {
        let runs = tempfile::tempdir().unwrap();
        let mut run = open(runs.path(), "v1", 17).unwrap();
        (1..=2).for_each(|margin| run.push(won_by(margin)).unwrap());
        let path = run.folder.join(OUTCOMES_FILE);
        drop(run);
        let whole = fs::read_to_string(&path).unwrap();
        for length in 0..=whole.len() {
            fs::write(&path, &whole[..length]).unwrap();
            open(runs.path(), "v1", 17).unwrap().push(won_by(9)).unwrap();

            let kept = whole[..length].lines().count() - usize::from(is_torn(&whole[..length]));
            let expected: Vec<Outcome> = (1..kept as i64).chain([9]).map(won_by).collect();
            let run = open(runs.path(), "v1", 99).unwrap();
            assert_eq!((run.seed(), run.outcomes()), (17, &expected[..]), "{length}");
        }
    }

    fn is_torn(text: &str) -> bool {
        !text.is_empty() && !text.ends_with('\n')
    }

    #[test]
    fn changed_files_begin_another_run_and_leave_the_first() {
        let runs = tempfile::tempdir().unwrap();
        let mut first = open(runs.path(), "v1", 1).unwrap();
        first.push(won_by(1)).unwrap();
        assert!(matches!(open(runs.path(), "v1", 1), Err(TuneError::AlreadyRunning)));
        assert!(!first.is_after_a_change());
        drop(first);

        let second = open(runs.path(), "v2", 2).unwrap();
        assert!(second.is_after_a_change() && second.outcomes().is_empty());
        assert_eq!(open(runs.path(), "v1", 3).unwrap().outcomes(), [won_by(1)]);
    }
}
