//! Each version of an entrant's bot, and which of them plays.

use botliga_bots::Author;
use rusqlite::{Transaction, params};
use serde::Serialize;

use super::entrants::enrol;
use super::{EntrantId, League, now};
use crate::error::{Result, refuse};
use crate::{Entry, Verdict};

/// Of all of one entrant's versions together.
const MAX_STORED_BYTES: usize = 256 << 20;
const MAX_VERSIONS: u32 = 10_000;

/// One stored version of an entrant's bot.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Version {
    /// From 1.
    pub number: u32,
    /// What it is written in.
    pub language: String,
    /// The size of its files.
    pub bytes: usize,
    /// In Unix seconds.
    pub added_at: i64,
    /// `None` until it has been tried.
    pub can_play: Option<bool>,
}

/// An author in an export that has been imported, and the version that came from it.
#[derive(Clone, Debug)]
pub(crate) struct ImportedAuthor {
    pub exporter: String,
    pub id: String,
    pub name: String,
    pub entrant: EntrantId,
    pub version: u32,
}

impl League {
    /// Stores `entry`, untried, as the newest version of the entrant of that name, who may be new.
    pub fn add(&self, name: &str, entry: &Entry) -> Result<Version> {
        self.add_with_verdict(name, entry, &Verdict::Untried)
    }

    /// Stores a new version, with what its trial showed.
    pub fn add_with_verdict(
        &self,
        name: &str,
        entry: &Entry,
        verdict: &Verdict,
    ) -> Result<Version> {
        entry.check_tools()?;
        self.change(|change| insert_version(change, enrol(change, name)?, entry, verdict))
    }

    /// Also notes whose the version is in its export.
    pub(crate) fn add_imported(
        &self,
        author: &Author,
        name: &str,
        entry: &Entry,
        verdict: &Verdict,
    ) -> Result<()> {
        self.change(|change| {
            let entrant = enrol(change, name)?;
            let number = insert_version(change, entrant, entry, verdict)?.number;
            note_import(change, author, entrant, number)
        })
    }

    /// For a version that the entrant has already.
    pub(crate) fn note_import(
        &self,
        author: &Author,
        entrant: EntrantId,
        version: u32,
    ) -> Result<()> {
        self.change(|change| note_import(change, author, entrant, version))
    }

    pub(crate) fn imported_authors(&self) -> Result<Vec<ImportedAuthor>> {
        self.select(
            "SELECT exporter, id, name, entrant, version FROM imported_authors",
            [],
            |row| {
                let (exporter, id, name, entrant, version) = row.try_into()?;
                Ok(ImportedAuthor { exporter, id, name, entrant, version })
            },
        )
    }

    pub(crate) fn store_verdict(
        &self,
        entrant: EntrantId,
        version: u32,
        verdict: &Verdict,
    ) -> Result<()> {
        self.database().execute(
            "UPDATE versions SET is_tried = TRUE, problem = ? WHERE entrant = ? AND number = ?",
            params![verdict.problem(), entrant, version],
        )?;
        Ok(())
    }

    /// Oldest first.
    pub fn versions(&self, entrant: EntrantId) -> Result<Vec<Version>> {
        let query = "SELECT number, language, bytes, added_at, iif(is_tried, problem IS NULL, NULL)
                     FROM versions WHERE entrant = ? ORDER BY number";
        self.select(query, [entrant], |row| {
            let (number, language, bytes, added_at, can_play) = row.try_into()?;
            Ok(Version { number, language, bytes, added_at, can_play })
        })
    }

    /// The newest version that is not known to be unable to play.
    pub fn playing_version(&self, entrant: EntrantId) -> Result<Option<u32>> {
        let query = "SELECT max(number) FROM versions WHERE entrant = ? AND problem IS NULL";
        Ok(self.select(query, [entrant], |row| row.get(0))?.pop().flatten())
    }

    /// Why a version cannot play. Only its owner may see it.
    pub fn problem_of(&self, entrant: EntrantId, version: u32) -> Result<Option<String>> {
        let query = "SELECT problem FROM versions WHERE entrant = ? AND number = ?";
        Ok(self.select(query, params![entrant, version], |row| row.get(0))?.pop().flatten())
    }

    /// A version's files. `None` if there is no such version.
    pub fn source(&self, entrant: EntrantId, version: u32) -> Result<Option<Entry>> {
        let key = params![entrant, version];
        let query = "SELECT house_bot FROM versions WHERE entrant = ? AND number = ?";
        match self.select(query, key, |row| row.get::<_, Option<String>>(0))?.pop() {
            None => Ok(None),
            Some(Some(house_bot)) => Ok(Some(Entry::house(self.rules.setup.game, &house_bot)?)),
            Some(None) => {
                let query = "SELECT name, content FROM files WHERE entrant = ? AND version = ?";
                Ok(Some(Entry::from_files(self.select(query, key, |row| row.try_into())?)?))
            }
        }
    }

    /// Each entrant that would play in a new cup, with its [playing version](Self::playing_version).
    pub(crate) fn line_up(&self) -> Result<Vec<(EntrantId, String, u32)>> {
        let query = "SELECT id, name, max(number) FROM entrants JOIN versions ON entrant = id
                     WHERE NOT is_retired AND problem IS NULL GROUP BY id";
        self.select(query, [], |row| row.try_into())
    }
}

fn insert_version(
    change: &Transaction,
    entrant: EntrantId,
    entry: &Entry,
    verdict: &Verdict,
) -> Result<Version> {
    let (older, stored_bytes): (u32, usize) = change.query_row(
        "SELECT count(*), coalesce(sum(bytes), 0) FROM versions WHERE entrant = ?",
        [entrant],
        |row| row.try_into(),
    )?;
    let (number, language, bytes) = (older + 1, entry.language(), entry.bytes());
    if number > MAX_VERSIONS || stored_bytes + bytes > MAX_STORED_BYTES {
        let limit_mb = MAX_STORED_BYTES >> 20;
        return refuse(format!(
            "an entrant may store {MAX_VERSIONS} versions, of {limit_mb} MB in all"
        ));
    }
    let (added_at, house_bot, problem) = (now(), entry.house_bot(), verdict.problem());
    let is_tried = *verdict != Verdict::Untried || house_bot.is_some();
    change.execute(
        "INSERT INTO versions VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        params![entrant, number, language, house_bot, bytes, added_at, is_tried, problem],
    )?;
    for (file, content) in entry.files() {
        let values = params![entrant, number, file, content];
        change.execute("INSERT INTO files VALUES (?, ?, ?, ?)", values)?;
    }
    let can_play = is_tried.then_some(problem.is_none());
    Ok(Version { number, language: language.to_owned(), bytes, added_at, can_play })
}

fn note_import(
    change: &Transaction,
    author: &Author,
    entrant: EntrantId,
    version: u32,
) -> Result<()> {
    change.execute(
        "INSERT OR REPLACE INTO imported_authors VALUES (?, ?, ?, ?, ?)",
        params![author.exporter.name(), author.id, author.name, entrant, version],
    )?;
    Ok(())
}
