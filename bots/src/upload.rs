//! The JSON in which an entry is uploaded, or shown to its owner.

use std::collections::BTreeMap;
use std::fmt;

use base64::prelude::{BASE64_STANDARD, Engine};
use botliga_games::text::{plain, quoted};
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::json;

use crate::{Entry, Findings, HandIn, HandInError};

/// In each of an upload's two lists. Some may be left out, so it is more than an entry may have.
const MAX_UPLOADED_FILES: usize = 1000;

/// Contents by their paths.
type Files = BTreeMap<String, String>;

/// An entry as JSON.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Upload {
    #[serde(deserialize_with = "limited_files")]
    files: Files,
    #[serde(deserialize_with = "limited_files")]
    base64_files: Files,
    house_bot: Option<String>,
    /// The house bot that a trial plays.
    #[serde(skip_serializing)]
    pub opponent: Option<String>,
}

/// Why an upload is not an entry.
#[derive(Debug, thiserror::Error)]
pub enum UploadError {
    /// It is not JSON of the right shape, or has too many files.
    #[error("this is no upload: {}", plain(&.0.to_string(), 200))]
    Json(#[from] serde_json::Error),
    /// It names a house bot.
    #[error("only the organiser can enter a house bot; send a bot of your own")]
    HouseBot,
    /// The file of this name cannot be decoded.
    #[error("{} is not in base64", quoted(.0))]
    Base64(String),
    /// Its files are no bot.
    #[error(transparent)]
    HandIn(#[from] HandInError),
}

impl Upload {
    /// The upload that gives this entry again.
    pub fn of(entry: &Entry) -> Self {
        let mut upload = Self { house_bot: entry.house_bot().map(String::from), ..Self::default() };
        for (name, content) in entry.files() {
            match str::from_utf8(content).ok().filter(|text| is_short_in_json(text)) {
                Some(text) => upload.files.insert(name.clone(), text.to_owned()),
                None => upload.base64_files.insert(name.clone(), BASE64_STANDARD.encode(content)),
            };
        }
        upload
    }

    /// Whether it has no bot in it.
    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && self.base64_files.is_empty() && self.house_bot.is_none()
    }

    /// Reads a request's body.
    pub fn parse(body: &[u8]) -> Result<Self, UploadError> {
        Ok(serde_json::from_slice(body)?)
    }

    /// Finds the bot in its files, as in any other hand-in.
    pub fn into_entry(self) -> Result<(Entry, Findings), UploadError> {
        if self.house_bot.is_some() {
            return Err(UploadError::HouseBot);
        }
        let mut files: Vec<_> =
            self.files.into_iter().map(|(name, text)| (name, text.into())).collect();
        for (name, encoded) in self.base64_files {
            match BASE64_STANDARD.decode(encoded) {
                Ok(content) => files.push((name, content)),
                Err(_) => return Err(UploadError::Base64(name)),
            }
        }
        Ok(HandIn::of_files(files)?.into_entry()?)
    }
}

/// Whether its escapes leave it no longer than base64, so that any entry fits in an upload.
fn is_short_in_json(text: &str) -> bool {
    json!(text).to_string().len() <= text.len() / 3 * 4 + 100
}

/// Stops at the first file too many, before the rest takes any memory.
fn limited_files<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Files, D::Error> {
    struct LimitedFiles;

    impl<'de> Visitor<'de> for LimitedFiles {
        type Value = Files;

        fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
            out.write_str("an object of files by their names")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut given: A) -> Result<Files, A::Error> {
            let mut files = Files::new();
            while let Some((name, content)) = given.next_entry()? {
                files.insert(name, content);
                if files.len() > MAX_UPLOADED_FILES {
                    return Err(A::Error::custom(format!(
                        "it has over {MAX_UPLOADED_FILES} files"
                    )));
                }
            }
            Ok(files)
        }
    }

    deserializer.deserialize_map(LimitedFiles)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn too_many_files_are_refused_before_the_rest_is_read() {
        let files: String = (0..=MAX_UPLOADED_FILES).map(|it| format!("\"{it}\":\"\",")).collect();
        let refusal = Upload::parse(format!("{{\"files\":{{{files} not JSON").as_bytes()).err();
        assert!(refusal.unwrap().to_string().contains("over 1000 files"));
    }
}
