//! Each version of an entrant's bot, and which of them plays.

use botliga_bots::Author;
use rusqlite::{Transaction, params};
use serde::Serialize;

use super::entrants::{enrol, holder_of};
use super::{EntrantId, League, now};
use crate::error::{Result, refuse};
use crate::{Entry, LeagueError, Player, Verdict};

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

/// An entrant, and the version that it plays.
#[derive(Clone, Debug)]
pub(crate) struct LineUpEntry {
    pub entrant: EntrantId,
    pub name: String,
    pub version: u32,
    /// When that version was added, in Unix seconds.
    pub added_at: i64,
}

impl LineUpEntry {
    pub fn player(&self) -> Player {
        Player::Version { entrant: self.entrant, version: self.version }
    }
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

    /// Stores what an entrant has sent with `token`, if that token still works.
    pub fn add_upload(&self, token: &str, entry: &Entry, verdict: &Verdict) -> Result<Version> {
        self.change(|change| {
            let entrant = holder_of(change, token)?.ok_or(LeagueError::TokenReplaced)?;
            insert_version(change, entrant, entry, verdict)
        })
    }

    /// Makes a version play, until a newer one that can play is added.
    pub fn choose_version(&self, entrant: EntrantId, version: u32) -> Result<()> {
        match self.versions(entrant)?.iter().find(|it| it.number == version) {
            None => return refuse(format!("there is no version {version}")),
            Some(Version { can_play: Some(false), .. }) => {
                return refuse(format!("version {version} cannot play"));
            }
            Some(_) => {}
        }
        let update = "UPDATE entrants SET chosen_version = ? WHERE id = ?";
        self.database().execute(update, params![version, entrant])?;
        Ok(())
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

    /// The version that its entrant has chosen, or else the newest that may be able to play.
    pub fn playing_version(&self, entrant: EntrantId) -> Result<Option<u32>> {
        let query = "SELECT version FROM playing_versions WHERE entrant = ?";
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
            Some(Some(house_bot)) => Ok(Some(Entry::house(self.rules().setup.game, &house_bot)?)),
            Some(None) => {
                let query = "SELECT name, content FROM files WHERE entrant = ? AND version = ?";
                Ok(Some(Entry::from_files(self.select(query, key, |row| row.try_into())?)?))
            }
        }
    }

    /// Each entrant that would play in a new cup, with its [playing version](Self::playing_version).
    /// For a season that has ended, those with which it ended.
    pub(crate) fn line_up(&self) -> Result<Vec<LineUpEntry>> {
        let (playing, condition) = match self.season.ended_at {
            None => ("playing_versions", "NOT is_retired".to_owned()),
            Some(_) => ("season_entries", format!("season = {}", self.season.number)),
        };
        let query = format!(
            "SELECT id, name, number, added_at FROM entrants
             JOIN {playing} AS playing ON playing.entrant = id
             JOIN versions ON versions.entrant = id AND number = playing.version
             WHERE {condition} ORDER BY id"
        );
        self.select(&query, [], |row| {
            let (entrant, name, version, added_at) = row.try_into()?;
            Ok(LineUpEntry { entrant, name, version, added_at })
        })
    }

    /// How many entries a new cup could have.
    pub fn entry_count(&self) -> Result<usize> {
        Ok(self.line_up()?.len())
    }

    /// When the second entrant first had a version that may play, in Unix seconds.
    pub(crate) fn had_two_entries_at(&self) -> Result<Option<i64>> {
        let query = "SELECT min(added_at) AS first FROM entrants JOIN versions ON entrant = id
                     WHERE NOT is_retired AND problem IS NULL
                     GROUP BY id ORDER BY first LIMIT 1 OFFSET 1";
        Ok(self.select(query, [], |row| row.get(0))?.pop())
    }

    /// The playing versions that have had no trial, and for which another could play.
    pub(crate) fn untried_versions(&self) -> Result<Vec<(EntrantId, u32)>> {
        let query = "SELECT id, number FROM entrants
                     JOIN playing_versions AS playing ON playing.entrant = id
                     JOIN versions ON versions.entrant = id AND number = playing.version
                     WHERE NOT is_retired AND NOT is_tried
                     AND (SELECT count(*) FROM versions WHERE entrant = id AND problem IS NULL) > 1";
        self.select(query, [], |row| row.try_into())
    }

    /// The newest versions that have failed their trial.
    pub(crate) fn failed_newest_versions(&self) -> Result<Vec<(EntrantId, u32)>> {
        let query = "SELECT id, number FROM entrants JOIN versions ON entrant = id
                     WHERE NOT is_retired AND problem NOT NULL
                     AND number = (SELECT max(number) FROM versions WHERE entrant = id)";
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
    if problem.is_none() {
        change.execute("UPDATE entrants SET chosen_version = NULL WHERE id = ?", [entrant])?;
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
