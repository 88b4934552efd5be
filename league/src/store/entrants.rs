//! Who takes part, and their tokens.

use std::io;

use botliga_games::text::{quoted, suggestion};
use rusqlite::{Connection, OptionalExtension, Params, Transaction, params};
use serde::Serialize;

use super::League;
use crate::LeagueError;
use crate::error::{Result, refuse};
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
        let name = &canonical(name);
        if let Some(entrant) = self.entrants_where("name = ?", [name])?.pop() {
            return Ok(entrant);
        }
        let entrants = self.entrants()?;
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
        let holder = holder_of(&self.database(), token)?;
        holder.map_or(Ok(None), |id| self.entrant(id))
    }

    /// Returns a new token. Any older one stops working, and so do those of its team-mates.
    pub fn invite(&self, name: &str) -> Result<String> {
        self.change(|change| give_token(change, enrol(change, name)?))
    }

    /// As [`Self::invite`], but it undoes nothing, so that a list may be given twice.
    pub fn invite_once(&self, name: &str) -> Result<String> {
        self.change(|change| {
            let query =
                "SELECT token_hash NOT NULL, is_retired, is_revoked FROM entrants WHERE name = ?";
            match change.query_row(query, [canonical(name)], |row| row.try_into()).optional()? {
                Some((true, _, _)) => refuse("has a link already, which still works"),
                Some((_, true, _)) => refuse("is retired; New link brings them back"),
                Some((_, _, true)) => refuse("has had their link revoked; New link gives another"),
                _ => give_token(change, enrol(change, name)?),
            }
        })
    }

    /// Makes an entrant's token stop working, and those of its team-mates.
    pub fn revoke(&self, name: &str) -> Result<()> {
        let id = self.entrant_named(name)?.id;
        self.change(|change| take_tokens(change, id))
    }

    /// Takes an entrant out of later cups. Its results stay, and `add` or `invite` brings it back.
    pub fn retire(&self, name: &str) -> Result<()> {
        let id = self.entrant_named(name)?.id;
        self.change(|change| {
            change.execute("UPDATE entrants SET is_retired = TRUE WHERE id = ?", [id])?;
            take_tokens(change, id)
        })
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

/// The entrant for which `token` may act.
pub(super) fn holder_of(database: &Connection, token: &str) -> Result<Option<EntrantId>> {
    let query = "SELECT id FROM entrants WHERE token_hash = ?1
                 UNION ALL SELECT entrant FROM team_mates WHERE token_hash = ?1";
    Ok(database.query_row(query, [token_hash(token)], |row| row.get(0)).optional()?)
}

/// Only the token's hash is kept.
pub(super) fn give_token(change: &Transaction, entrant: EntrantId) -> Result<String> {
    take_tokens(change, entrant)?;
    let token = new_secret()?;
    let update = "UPDATE entrants SET token_hash = ?, is_revoked = FALSE WHERE id = ?";
    change.execute(update, params![token_hash(&token), entrant])?;
    Ok(token)
}

fn take_tokens(change: &Transaction, entrant: EntrantId) -> Result<()> {
    let update =
        "UPDATE entrants SET token_hash = NULL, team_code = NULL, is_revoked = TRUE WHERE id = ?";
    change.execute(update, [entrant])?;
    change.execute("DELETE FROM team_mates WHERE entrant = ?", [entrant])?;
    Ok(())
}

pub(super) fn new_secret() -> Result<String> {
    let mut secret = [0; 16];
    getrandom::fill(&mut secret).map_err(|cause| io::Error::other(cause.to_string()))?;
    Ok(hex::encode(secret))
}

/// A token is 128 random bits, so a fast hash without salt is enough.
pub(super) fn token_hash(token: &str) -> [u8; blake3::OUT_LEN] {
    blake3::hash(token.trim().to_ascii_lowercase().as_bytes()).into()
}
