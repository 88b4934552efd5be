//! Who takes part, and their tokens.

use std::io;

use botliga_games::text::{quoted, suggestion};
use rusqlite::{Params, Transaction, params};
use serde::Serialize;

use super::League;
use crate::LeagueError;
use crate::error::Result;
use crate::names::{self, appearance, canonical};

/// An entrant's number in its league.
pub type EntrantId = i64;

/// A person or a team in a league.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Entrant {
    /// Its number.
    pub id: EntrantId,
    /// Its name.
    pub name: String,
    /// Whether it has a token that lets it upload.
    pub has_token: bool,
    /// Left out of the table and of later cups.
    pub is_retired: bool,
}

impl League {
    /// Everybody, in the order of their ids.
    pub fn entrants(&self) -> Result<Vec<Entrant>> {
        self.entrants_where("TRUE", [])
    }

    /// `None` if nobody has that id.
    pub fn entrant(&self, id: EntrantId) -> Result<Option<Entrant>> {
        Ok(self.entrants_where("id = ?", [id])?.pop())
    }

    /// Fails if nobody has that name.
    pub fn entrant_named(&self, name: &str) -> Result<Entrant> {
        let (entrants, name) = (self.entrants()?, &canonical(name));
        let found = entrants.iter().find(|entrant| entrant.name == *name);
        if let Some(entrant) = found {
            return Ok(entrant.clone());
        }
        let hint = match self.lookalike_of(name)? {
            Some(other) => format!("; did you mean {}, which looks the same?", quoted(&other.name)),
            None => suggestion(name, entrants.iter().map(|entrant| entrant.name.as_str())),
        };
        Err(LeagueError::NoEntrant { name: name.to_owned(), hint })
    }

    /// Another entrant whose name differs only in capitals, spaces or invisible characters.
    pub fn lookalike_of(&self, name: &str) -> Result<Option<Entrant>> {
        let (name, looks) = (canonical(name), appearance(name));
        Ok(self.entrants()?.into_iter().find(|it| it.name != name && appearance(&it.name) == looks))
    }

    /// Whose token it is, if it is valid.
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

    /// Makes an entrant's token stop working.
    pub fn revoke(&self, name: &str) -> Result<()> {
        let id = self.entrant_named(name)?.id;
        self.database().execute("UPDATE entrants SET token_hash = NULL WHERE id = ?", [id])?;
        Ok(())
    }

    /// Takes an entrant out of later cups. Its results stay, and `add` or `invite` brings it back.
    pub fn retire(&self, name: &str) -> Result<()> {
        let id = self.entrant_named(name)?.id;
        let update = "UPDATE entrants SET token_hash = NULL, is_retired = TRUE WHERE id = ?";
        self.database().execute(update, [id])?;
        Ok(())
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

/// The entrant of that name, who is made or brought back if need be.
pub(super) fn enrol(change: &Transaction, name: &str) -> Result<EntrantId> {
    let name = &*canonical(name);
    let mut known = change.prepare("SELECT 1 FROM entrants WHERE name = ?")?;
    if !known.exists([name])? {
        names::check(name)?;
    }
    let insert = "INSERT INTO entrants (name) VALUES (?)
                  ON CONFLICT (name) DO UPDATE SET is_retired = FALSE RETURNING id";
    Ok(change.query_row(insert, [name], |row| row.get(0))?)
}

/// A token is 128 random bits, so a fast hash without salt is enough.
fn token_hash(token: &str) -> [u8; blake3::OUT_LEN] {
    blake3::hash(token.trim().to_ascii_lowercase().as_bytes()).into()
}
