//! The recordings and notes of a league's matches, and the disk space that they may take.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use botliga_protocol::notes::{self, Note};
use rusqlite::{Transaction, params};

use super::League;
use crate::error::{Result, at};
use crate::job::notes_owner;
use crate::{LadderRatings, MatchId, MatchRecord, Outcome};

/// For the ladder and challenges, if the organiser has set no budget.
const USUAL_BUDGET_MB: u64 = 2000;
/// Trimming goes this far below the budget, so that it is seldom needed.
const SHARE_KEPT_PERCENT: u64 = 90;
const MATCHES_IN_A_FOLDER: MatchId = 1000;
/// How many matches are read and changed at a time.
const STEP: usize = 500;

pub(super) const RECORDINGS_FOLDER: &str = "recordings";

impl League {
    /// Where its recording was written, if it has one.
    pub fn recording_path(&self, played: &MatchRecord) -> Option<PathBuf> {
        played.has_recording.then(|| self.path_of(played))
    }

    /// One side's log, warnings and drawings. Only its owner may see them.
    pub fn notes(&self, played: &MatchRecord, side: usize) -> Vec<Note> {
        notes::read_beside(&self.path_of(played), Some(notes_owner(side))).collect()
    }

    /// The space that all recordings take, with their notes.
    pub fn recording_bytes(&self) -> Result<u64> {
        self.measure_recordings()?;
        self.bytes_where("TRUE")
    }

    /// Deletes the oldest recordings if they take more than their budget. Those of knockouts stay,
    /// and so do those that a bot's page points to.
    pub fn trim_recordings(&self) -> Result<()> {
        self.trim_recordings_with(|| self.ladder_ratings())
    }

    /// As [`Self::trim_recordings`], for a caller that can give the ladder's ratings sooner.
    pub(crate) fn trim_recordings_with<R: std::borrow::Borrow<LadderRatings>>(
        &self,
        ratings: impl FnOnce() -> Result<R>,
    ) -> Result<()> {
        let (budget_mb, counted) = match self.options()?.recordings_mb {
            Some(budget_mb) => (budget_mb, "TRUE"),
            None => (USUAL_BUDGET_MB, "kind != 'cup'"),
        };
        self.measure_recordings()?;
        let (budget, used) = (budget_mb << 20, self.bytes_where(counted)?);
        if used <= budget {
            return Ok(());
        }
        let kept = self.matches_on_pages(ratings()?.borrow())?;
        self.delete_oldest(counted, &kept, used - budget / 100 * SHARE_KEPT_PERCENT)
    }

    fn delete_oldest(&self, counted: &str, kept: &HashSet<MatchId>, bytes: u64) -> Result<()> {
        let condition = format!(
            "recording_bytes IS NOT 0 AND {counted} AND is_knockout IS NOT 1 AND id > ?
             ORDER BY id LIMIT {STEP}"
        );
        let (mut last, mut freed) = (0, 0);
        while freed < bytes {
            let oldest = self.matches_where(&condition, [last])?;
            let Some(newest) = oldest.last() else { break };
            last = newest.id;
            let mut deleted = Vec::new();
            for played in oldest.iter().filter(|played| !kept.contains(&played.id)) {
                if freed < bytes {
                    freed += delete_with_notes(&self.path_of(played))?;
                    deleted.push((played.id, 0));
                }
            }
            self.store_sizes(&deleted)?;
        }
        Ok(())
    }

    /// Leagues of schema 1 did not store the sizes.
    fn measure_recordings(&self) -> Result<()> {
        let condition =
            format!("recording_bytes IS NOT 0 AND recording_bytes IS NULL LIMIT {STEP}");
        loop {
            let unmeasured = self.matches_where(&condition, [])?;
            if unmeasured.is_empty() {
                return Ok(());
            }
            let size = |played: &MatchRecord| (played.id, size_with_notes(&self.path_of(played)));
            self.store_sizes(&unmeasured.iter().map(size).collect::<Vec<_>>())?;
        }
    }

    fn store_sizes(&self, sizes: &[(MatchId, u64)]) -> Result<()> {
        self.change(|change| {
            sizes.iter().try_for_each(|(id, bytes)| store_size(change, *id, *bytes))
        })
    }

    fn bytes_where(&self, condition: &str) -> Result<u64> {
        let query = format!(
            "SELECT coalesce(sum(recording_bytes), 0) FROM matches
             WHERE recording_bytes IS NOT 0 AND {condition}"
        );
        Ok(self.database().query_row(&query, [], |row| row.get(0))?)
    }

    /// A walkover has no recording. In a cup it still has notes, which say why.
    pub(super) fn save_recording(
        &self,
        change: &Transaction,
        played: &MatchRecord,
        outcome: &Outcome,
    ) -> Result<()> {
        if !played.has_recording && played.in_cup.is_none() {
            return Ok(());
        }
        let path = self.path_of(played);
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(at(&path))?;
        outcome.save(&path)?;
        store_size(change, played.id, if played.has_recording { size_with_notes(&path) } else { 0 })
    }

    pub(super) fn recordings_of(&self, cup: u32) -> PathBuf {
        self.folder.join(RECORDINGS_FOLDER).join(format!("cup-{cup}"))
    }

    fn path_of(&self, played: &MatchRecord) -> PathBuf {
        match played.in_cup {
            Some(place) => self.recordings_of(place.cup).join(format!("match-{}", place.number)),
            None => {
                let folder = format!("matches-{}", played.id - played.id % MATCHES_IN_A_FOLDER);
                self.folder
                    .join(RECORDINGS_FOLDER)
                    .join(folder)
                    .join(format!("match-{}", played.id))
            }
        }
    }
}

fn store_size(change: &Transaction, id: MatchId, bytes: u64) -> Result<()> {
    change.execute("UPDATE matches SET recording_bytes = ? WHERE id = ?", params![bytes, id])?;
    Ok(())
}

fn size_with_notes(recording: &Path) -> u64 {
    let files = [recording.to_owned(), notes::path_beside(recording)];
    files.iter().flat_map(fs::metadata).map(|file| file.len()).sum()
}

/// Returns how many bytes that frees.
fn delete_with_notes(recording: &Path) -> Result<u64> {
    let bytes = size_with_notes(recording);
    for path in [recording.to_owned(), notes::path_beside(recording)] {
        match fs::remove_file(&path) {
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => return Err(at(&path)(cause)),
            _ => {}
        }
    }
    Ok(bytes)
}
