//! Saved states: a line of JSON that says what they are, each world's bytes, and a checksum.

use botliga_games::{Setup, codec};
use pyo3::{PyErr, PyResult};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::value_error;
use crate::world::{Episode, Progress, World};

/// Format 1 has only an [`Episode`] for each world. Format 2 follows each with its [`Progress`].
const FORMAT_VERSION: u32 = 2;

/// A state fits only an environment with the same header.
fn header(setup: &Setup, worlds: usize) -> Value {
    json!({
        "format": FORMAT_VERSION,
        "game": setup.game,
        "rules_version": setup.rules_version(),
        "variant": setup.variant,
        "settings": setup.settings,
        "num_envs": worlds,
    })
}

pub fn save(setup: &Setup, worlds: &[World]) -> Vec<u8> {
    let mut bytes = format!("{}\n", header(setup, worlds.len())).into_bytes();
    for world in worlds {
        put_part(&world.episode, &mut bytes);
        put_part(&world.progress, &mut bytes);
    }
    let checksum = blake3::hash(&bytes);
    bytes.extend(checksum.as_bytes());
    bytes
}

/// A saved state whose checksum is right.
pub struct Saved<'a> {
    header: Value,
    worlds: &'a [u8],
}

impl<'a> Saved<'a> {
    pub fn open(bytes: &'a [u8]) -> PyResult<Self> {
        let (header, worlds) = split_header(bytes).ok_or_else(damaged)?;
        Ok(Self { header, worlds })
    }

    pub fn rules_version(&self) -> PyResult<u32> {
        u32::deserialize(&self.header["rules_version"]).map_err(|_| damaged())
    }

    /// It refuses a state that does not fit an environment with this setup and these many worlds.
    pub fn into_worlds(
        mut self,
        setup: &Setup,
        worlds: usize,
    ) -> PyResult<Vec<(Episode, Progress)>> {
        let mut expected = header(setup, worlds);
        let is_format_1 = self.header["format"] == 1;
        if is_format_1 {
            expected["format"] = json!(1);
        }
        // A state cannot name the settings that were added after it was saved.
        if let Some(settings) = expected["settings"].as_object_mut() {
            settings.retain(|key, _| self.header["settings"].get(key).is_some());
        }
        for (key, ours) in expected.as_object().into_iter().flatten() {
            if let Some((key, theirs, ours)) = difference(key, &self.header[key], ours) {
                return Err(value_error(format!(
                    "the state was saved with {key} {theirs}, and this environment has {ours}"
                )));
            }
        }
        let mut take_world = || {
            let episode = take_part(&mut self.worlds)?;
            let progress =
                if is_format_1 { Progress::default() } else { take_part(&mut self.worlds)? };
            Some((episode, progress))
        };
        (0..worlds).map(|_| take_world().ok_or_else(damaged)).collect()
    }
}

fn damaged() -> PyErr {
    value_error("the state is damaged, or is not from get_state()")
}

fn split_header(bytes: &[u8]) -> Option<(Value, &[u8])> {
    let (body, checksum) = bytes.split_last_chunk::<{ blake3::OUT_LEN }>()?;
    let line_end = body.iter().position(|byte| *byte == b'\n')?;
    let header = serde_json::from_slice(&body[..line_end]).ok()?;
    (blake3::hash(body) == *checksum).then(|| (header, &body[line_end + 1..]))
}

/// Names the one setting that differs, and not the whole table.
fn difference<'a>(
    key: &'a str,
    theirs: &'a Value,
    ours: &'a Value,
) -> Option<(&'a str, &'a Value, &'a Value)> {
    let mut entries = ours.as_object().into_iter().flatten();
    let inner = entries.find_map(|(key, ours)| difference(key, &theirs[key], ours));
    inner.or((theirs != ours).then_some((key, theirs, ours)))
}

fn put_part(part: &impl Serialize, bytes: &mut Vec<u8>) {
    let mut encoded = Vec::new();
    codec::encode(part, &mut encoded);
    bytes.extend((encoded.len() as u32).to_le_bytes());
    bytes.extend(encoded);
}

fn take_part<T: DeserializeOwned>(rest: &mut &[u8]) -> Option<T> {
    let (length, after) = rest.split_first_chunk()?;
    let (part, after) = after.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    *rest = after;
    codec::decode(part).ok()
}
