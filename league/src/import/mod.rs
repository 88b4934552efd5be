//! Enters a whole class from an export, and reports what became of each hand-in.

mod naming;

use std::path::Path;
use std::sync::Arc;

use botliga_bots::{Author, Findings, HandIn, PupilsFiles, Remark, read_class};
use naming::{Identity, identify};
use serde::Serialize;

use crate::error::Result;
use crate::trial::play_trials;
use crate::{Entry, Executor, Job, League, LeagueError, Verdict};

/// How many entries are in memory at once.
const BATCH_SIZE: usize = 64;

/// What became of one hand-in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ImportStatus {
    /// It is a new version.
    Entered,
    /// The league has it already.
    Unchanged,
    /// It does not play.
    Refused,
}

/// What became of one pupil's hand-in.
#[derive(Clone, Debug, Serialize)]
pub struct ImportRow {
    /// Whose hand-in it is.
    pub name: String,
    /// What became of it.
    pub status: ImportStatus,
    /// Why it was refused.
    pub why: Option<String>,
    /// The pupil's id in the export.
    pub id: String,
    /// The version that plays for this entrant now.
    pub version: Option<u32>,
    /// The language of the bot, if one was found.
    pub language: Option<&'static str>,
    /// What the organiser should check.
    pub warnings: Vec<String>,
    /// What was found and left out.
    pub notes: Vec<String>,
}

/// A hand-in that is waiting for its trial.
struct Pending {
    author: Author,
    entry: Arc<Entry>,
    /// The version that has these files already, and could not play.
    stored_as: Option<u32>,
}

impl League {
    /// `on_progress` gets how many hand-ins are done, and how many there are.
    pub fn import(
        &self,
        export: &Path,
        executor: &dyn Executor,
        mut on_progress: impl FnMut(usize, usize),
    ) -> Result<Vec<ImportRow>> {
        let _lock = self.lock_for_an_import()?;
        let class = read_class(export)?;
        let authors: Vec<&Author> = class.iter().map(|pupil| &pupil.author).collect();
        let identities = identify(&authors, &self.entrants()?, &self.imported_authors()?);
        let (size, mut rows) = (class.len(), Vec::new());
        let mut pupils = class.into_iter().zip(identities);
        while rows.len() < size {
            let mut waiting = Vec::new();
            for (pupil, identity) in pupils.by_ref().take(BATCH_SIZE) {
                let (row, pending) = self.examine(pupil, identity)?;
                waiting.extend(pending.map(|pending| (rows.len(), pending)));
                rows.push(row);
            }
            let job = |(at, it): &(usize, Pending)| {
                Job::trial(self.rules(), &rows[*at].name, it.entry.clone())
            };
            let jobs = waiting.iter().map(job).collect::<Result<Vec<_>>>()?;
            let mut done = rows.len() - jobs.len();
            on_progress(done, size);
            let verdicts = play_trials(&jobs, executor, || {
                done += 1;
                on_progress(done, size);
            })?;
            for ((at, pending), verdict) in waiting.into_iter().zip(verdicts) {
                self.store(&mut rows[at], &pending, &verdict)?;
            }
        }
        Ok(rows)
    }

    /// The row is final unless the hand-in needs a trial.
    fn examine(
        &self,
        pupil: PupilsFiles,
        identity: Identity,
    ) -> Result<(ImportRow, Option<Pending>)> {
        let author = pupil.author.clone();
        let entrant = identity.entrant.as_ref();
        let mut row = ImportRow {
            name: identity.name.clone(),
            status: ImportStatus::Refused,
            why: None,
            id: author.id.clone(),
            version: entrant.map(|it| self.playing_version(it.id)).transpose()?.flatten(),
            language: None,
            warnings: identity.remark.iter().map(ToString::to_string).collect(),
            notes: Vec::new(),
        };
        if entrant.is_some_and(|entrant| entrant.is_retired) {
            let why = "was removed from the league; `botliga league invite` brings them back";
            return Ok((ImportRow { why: Some(why.to_owned()), version: None, ..row }, None));
        }
        let found = pupil.open().and_then(HandIn::into_entry);
        let entry = match found.and_then(|found| found.0.check_tools().map(|()| found)) {
            Ok((entry, findings)) => {
                self.describe(&mut row, &findings);
                entry
            }
            Err(problem) => return Ok((ImportRow { why: Some(problem.to_string()), ..row }, None)),
        };
        row.language = Some(entry.language());
        let stored_as = self.version_with(&entry, &identity)?;
        if let (Some(entrant), Some(version)) = (entrant, stored_as) {
            self.note_import(&author, entrant.id, version)?;
            if self.problem_of(entrant.id, version)?.is_none() {
                return Ok((ImportRow { status: ImportStatus::Unchanged, ..row }, None));
            }
        }
        Ok((row, Some(Pending { author, entry: Arc::new(entry), stored_as })))
    }

    fn describe(&self, row: &mut ImportRow, findings: &Findings) {
        row.warnings.extend(findings.warnings(&[self.rules().setup.game]));
        let unchanged =
            findings.remarks.iter().filter(|it| matches!(it, Remark::UnchangedStarter(_)));
        row.warnings.extend(unchanged.map(Remark::to_string));
        row.notes = findings.notes();
        row.notes.retain(|note| !row.warnings.contains(note));
    }

    /// The version that was imported last or else the newest, if it has the same files. A pupil
    /// may have submitted a newer one since an import, and importing again must not replace that.
    fn version_with(&self, entry: &Entry, identity: &Identity) -> Result<Option<u32>> {
        let Some(entrant) = &identity.entrant else { return Ok(None) };
        let newest = self.versions(entrant.id)?.pop().map(|version| version.number);
        for number in identity.imported_version.into_iter().chain(newest) {
            if self.source(entrant.id, number)?.is_some_and(|it| it.digest() == entry.digest()) {
                return Ok(Some(number));
            }
        }
        Ok(None)
    }

    fn store(&self, row: &mut ImportRow, pending: &Pending, verdict: &Verdict) -> Result<()> {
        let Pending { author, entry, stored_as } = pending;
        let stored = match stored_as {
            Some(version) => {
                self.store_verdict(self.entrant_named(&row.name)?.id, *version, verdict)
            }
            None => self.add_imported(author, &row.name, entry, verdict),
        };
        match stored {
            Ok(()) => row.why = verdict.problem().map(|problem| format!("it {problem}")),
            Err(LeagueError::Refused(why)) => {
                row.why = Some(why);
                return Ok(());
            }
            Err(other) => return Err(other),
        }
        row.status = if row.why.is_none() { ImportStatus::Entered } else { ImportStatus::Refused };
        row.version = self.playing_version(self.entrant_named(&row.name)?.id)?;
        Ok(())
    }
}
