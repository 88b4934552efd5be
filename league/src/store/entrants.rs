//! Who takes part, their tokens, and each version of their bots.

use std::io;

use botliga_games::text::{MAX_NAME_BYTES, plain, quoted, suggestion};
use rusqlite::{Params, Transaction, params};
use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

use super::{League, now};
use crate::error::{Result, refuse};
use crate::{Entry, LeagueError};

/// Of all of one entrant's versions together.
const MAX_STORED_BYTES: usize = 256 << 20;
const MAX_VERSIONS: u32 = 10_000;

pub type EntrantId = i64;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Entrant {
    pub id: EntrantId,
    pub name: String,
    pub has_token: bool,
    /// Left out of the table and of later cups.
    pub is_retired: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Version {
    pub number: u32,
    pub language: String,
    pub bytes: usize,
    pub added_at: i64,
}

impl League {
    pub fn entrants(&self) -> Result<Vec<Entrant>> {
        self.entrants_where("TRUE", [])
    }

    pub fn entrant(&self, id: EntrantId) -> Result<Option<Entrant>> {
        Ok(self.entrants_where("id = ?", [id])?.pop())
    }

    pub fn entrant_named(&self, name: &str) -> Result<Entrant> {
        let (entrants, name) = (self.entrants()?, &canonical(name));
        let found = entrants.iter().find(|entrant| entrant.name == *name);
        found.cloned().ok_or_else(|| LeagueError::NoEntrant {
            name: name.to_owned(),
            hint: suggestion(name, entrants.iter().map(|entrant| entrant.name.as_str())),
        })
    }

    pub fn entrant_with_token(&self, token: &str) -> Result<Option<Entrant>> {
        Ok(self.entrants_where("token_hash = ?", [token_hash(token)])?.pop())
    }

    /// Returns a new token, which takes the place of any older one. Only its hash is kept.
    pub fn invite(&self, name: &str) -> Result<String> {
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|cause| io::Error::other(cause.to_string()))?;
        let token = hex::encode(secret);
        self.change(|change| {
            let values = params![token_hash(&token), enrol(change, name)?];
            Ok(change.execute("UPDATE entrants SET token_hash = ? WHERE id = ?", values)?)
        })?;
        Ok(token)
    }

    pub fn revoke(&self, name: &str) -> Result<()> {
        let id = self.entrant_named(name)?.id;
        self.database().execute("UPDATE entrants SET token_hash = NULL WHERE id = ?", [id])?;
        Ok(())
    }

    /// Its versions and results stay. Adding or inviting it again brings it back.
    pub fn retire(&self, name: &str) -> Result<()> {
        let id = self.entrant_named(name)?.id;
        let update = "UPDATE entrants SET token_hash = NULL, is_retired = TRUE WHERE id = ?";
        self.database().execute(update, [id])?;
        Ok(())
    }

    /// Stores `entry` as the newest version of the entrant of that name, who may be new.
    pub fn add(&self, name: &str, entry: &Entry) -> Result<Version> {
        entry.check_tools()?;
        self.change(|change| {
            let id = enrol(change, name)?;
            let (older, stored_bytes): (u32, usize) = change.query_row(
                "SELECT count(*), coalesce(sum(bytes), 0) FROM versions WHERE entrant = ?",
                [id],
                |row| row.try_into(),
            )?;
            let (number, language, bytes) = (older + 1, entry.language(), entry.bytes());
            if number > MAX_VERSIONS || stored_bytes + bytes > MAX_STORED_BYTES {
                let limit_mb = MAX_STORED_BYTES >> 20;
                return refuse(format!(
                    "an entrant may store {MAX_VERSIONS} versions, of {limit_mb} MB in all"
                ));
            }
            let added_at = now();
            change.execute(
                "INSERT INTO versions VALUES (?, ?, ?, ?, ?, ?)",
                params![id, number, language, entry.house_bot(), bytes, added_at],
            )?;
            for (file, content) in entry.files() {
                let values = params![id, number, file, content];
                change.execute("INSERT INTO files VALUES (?, ?, ?, ?)", values)?;
            }
            Ok(Version { number, language: language.to_owned(), bytes, added_at })
        })
    }

    /// Oldest first.
    pub fn versions(&self, entrant: EntrantId) -> Result<Vec<Version>> {
        let query = "SELECT number, language, bytes, added_at FROM versions
                     WHERE entrant = ? ORDER BY number";
        self.select(query, [entrant], |row| {
            let (number, language, bytes, added_at) = row.try_into()?;
            Ok(Version { number, language, bytes, added_at })
        })
    }

    pub fn source(&self, entrant: EntrantId, version: u32) -> Result<Option<Entry>> {
        let key = params![entrant, version];
        let query = "SELECT house_bot FROM versions WHERE entrant = ? AND number = ?";
        match self.select(query, key, |row| row.get::<_, Option<String>>(0))?.pop() {
            None => Ok(None),
            Some(Some(house_bot)) => Entry::house(self.rules.setup.game, &house_bot).map(Some),
            Some(None) => {
                let query = "SELECT name, content FROM files WHERE entrant = ? AND version = ?";
                Entry::from_files(self.select(query, key, |row| row.try_into())?).map(Some)
            }
        }
    }

    /// Each entrant that would play in a new cup, with its newest version.
    pub(crate) fn line_up(&self) -> Result<Vec<(EntrantId, String, u32)>> {
        let query = "SELECT id, name, max(number) FROM entrants JOIN versions ON entrant = id
                     WHERE NOT is_retired GROUP BY id";
        self.select(query, [], |row| row.try_into())
    }

    fn entrants_where(&self, condition: &str, parameters: impl Params) -> Result<Vec<Entrant>> {
        let query = format!(
            "SELECT id, name, token_hash NOT NULL, is_retired FROM entrants
             WHERE {condition} ORDER BY id"
        );
        self.select(&query, parameters, |row| {
            let (id, name, has_token, is_retired) = row.try_into()?;
            Ok(Entrant { id, name, has_token, is_retired })
        })
    }
}

/// In NFC, since macOS gives a file's `é` as two characters and a keyboard gives it as one.
fn canonical(name: &str) -> String {
    name.trim().nfc().collect()
}

/// A name is refused rather than cleaned, since two names could be cleaned into one.
fn enrol(change: &Transaction, name: &str) -> Result<EntrantId> {
    let name = &*canonical(name);
    if name.is_empty() || plain(name, MAX_NAME_BYTES) != name {
        return refuse(format!(
            "{} cannot be a name, which is 1 to {MAX_NAME_BYTES} bytes of plain text on one line",
            quoted(name)
        ));
    }
    let insert = "INSERT INTO entrants (name) VALUES (?)
                  ON CONFLICT (name) DO UPDATE SET is_retired = FALSE RETURNING id";
    Ok(change.query_row(insert, [name], |row| row.get(0))?)
}

/// A token is 128 random bits, so a fast hash without salt is enough.
fn token_hash(token: &str) -> [u8; blake3::OUT_LEN] {
    blake3::hash(token.trim().to_ascii_lowercase().as_bytes()).into()
}
