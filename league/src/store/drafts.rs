//! The code that entrants have in the page's editor, so that they can go on at another computer.

use botliga_bots::Language;
use rusqlite::params;
use serde::{Deserialize, Serialize};

use super::{EntrantId, League, now};
use crate::error::{Result, refuse};

const MAX_CODE_BYTES: usize = 256 * 1024;

/// An entrant's code in one language.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    /// As `botliga new` names it.
    pub language: String,
    /// The text of the bot's file.
    pub code: String,
    /// How many times it has been saved.
    pub revision: u32,
    /// The entrant's version that it goes on from, or 0.
    pub base_version: u32,
    /// In Unix seconds.
    #[serde(default)]
    pub saved_at: i64,
}

impl League {
    /// An entrant's drafts, the newest first.
    pub fn drafts(&self, entrant: EntrantId) -> Result<Vec<Draft>> {
        let query = "SELECT language, code, revision, base_version, saved_at FROM drafts
                     WHERE entrant = ? AND game = ? ORDER BY saved_at DESC";
        self.select(query, params![entrant, self.game_name()], |row| {
            let (language, code, revision, base_version, saved_at) = row.try_into()?;
            Ok(Draft { language, code, revision, base_version, saved_at })
        })
    }

    /// Stores `draft` in place of the one with its `revision`. If the stored one has another
    /// revision, it was saved from somewhere else, and stays. Returns the one that is then stored.
    pub fn save_draft(&self, entrant: EntrantId, draft: &Draft) -> Result<Draft> {
        let language = check_code(&draft.language, &draft.code)?.name();
        let upsert = "INSERT INTO drafts VALUES (?1, ?7, ?2, ?3, 1, ?4, ?5)
                      ON CONFLICT DO UPDATE
                      SET code = ?3, revision = revision + 1, base_version = ?4, saved_at = ?5
                      WHERE revision = ?6";
        let Draft { code, base_version, revision, .. } = draft;
        let values =
            params![entrant, language, code, base_version, now(), revision, self.game_name()];
        self.database().execute(upsert, values)?;
        let stored = self.drafts(entrant)?.into_iter().find(|it| it.language == language);
        Ok(stored.ok_or(rusqlite::Error::QueryReturnedNoRows)?)
    }

    /// Drafts and lessons are kept by game, since another season may play another.
    pub(super) fn game_name(&self) -> &'static str {
        self.rules().setup.game.name()
    }
}

/// Refuses an unknown language, and code that is too long to keep.
pub(super) fn check_code(language: &str, code: &str) -> Result<Language> {
    if code.len() > MAX_CODE_BYTES {
        return refuse(format!("the server keeps at most {} KB of code", MAX_CODE_BYTES / 1024));
    }
    language.parse().or_else(refuse::<Language>)
}
