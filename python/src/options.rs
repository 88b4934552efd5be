//! An environment's keyword arguments, which arrive as JSON, and the files that they name.

use std::collections::BTreeMap;
use std::path::Path;

use botliga_games::settings::SettingSpec;
use botliga_games::text::{quoted, suggestion};
use botliga_games::{Builds, GameKind};
use botliga_protocol::settings::{Layer, Loaded};
use botliga_protocol::typed_file;
use pyo3::PyResult;
use serde::Deserialize;
use serde_json::Value;

use crate::value_error;

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub variant: Option<String>,
    pub team: Option<usize>,
    pub seats: Option<Vec<usize>>,
    pub settings: Value,
    pub scenario: Value,
    pub build: Value,
    pub shaping: f64,
    pub repeat: Option<u32>,
    pub max_steps: Option<u32>,
    pub end_on_goal: bool,
    pub opponent_build: Value,
    pub drill: Value,
    pub open_play: f64,
    pub setting_ranges: Option<BTreeMap<String, [Value; 2]>>,
    pub referee: bool,
    pub events: bool,
    /// Whether a learner's switches are masked.
    pub masks: bool,
    /// Whether only the last of the seats that the other options choose is a learner's.
    pub one_seat: bool,
}

impl Options {
    pub fn parse(json: &str) -> PyResult<Self> {
        let value: Value = serde_json::from_str(json).map_err(value_error)?;
        serde_path_to_error::deserialize(value)
            .map_err(|error| value_error(format_args!("the option {error}")))
    }
}

/// `None` is nothing, and anything but a list is a list of one.
pub fn as_list(option: &Value) -> &[Value] {
    match option {
        Value::Null => &[],
        Value::Array(items) => items,
        one => std::slice::from_ref(one),
    }
}

/// A string is the path of a file that holds the JSON.
pub fn inline_or_file(option: &Value) -> PyResult<Value> {
    match option {
        Value::String(path) => typed_file::read_json(Path::new(path)).map_err(value_error),
        inline => Ok(inline.clone()),
    }
}

pub fn read_settings(game: GameKind, option: &Value) -> PyResult<Loaded> {
    read_settings_with(&[], game, option)
}

/// With keys that only one caller has.
pub fn read_settings_with(
    own_specs: &[SettingSpec],
    game: GameKind,
    option: &Value,
) -> PyResult<Loaded> {
    let mut layer = Layer::default();
    let mut specs = game.setting_specs();
    match option {
        Value::Null => {}
        Value::String(path) => {
            layer = Layer::from_file(Path::new(path)).map_err(value_error)?;
            // A server's own file may be given, with keys that mean nothing here.
            specs = botliga_server::setting_specs();
        }
        Value::Object(entries) => {
            for (key, value) in entries {
                let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
                layer.push("settings", key, &text);
            }
        }
        _ => return Err(value_error("settings must be a dict, or the path of a properties file")),
    }
    specs.extend(own_specs);
    let loaded = Loaded::new(&specs, vec![layer]).map_err(value_error)?;
    // A warning would scroll by, and a long run would then learn the wrong rules.
    if option.is_object() {
        loaded.refuse_unknown_keys().map_err(value_error)?;
    }
    Ok(loaded)
}

/// The option is a design's name, the path of a file, or the build itself.
pub fn read_build(option: &Value, builds: Builds, warnings: &mut Vec<String>) -> PyResult<Value> {
    if let Some(word) = option.as_str() {
        if let Some(build) = builds.design(word) {
            return Ok(build);
        }
        if !Path::new(word).exists() {
            let names = builds.design_names();
            return Err(value_error(format_args!(
                "the build {} is neither a file nor a house design ({}){}",
                quoted(word),
                names.join(", "),
                suggestion(word, names.iter().copied())
            )));
        }
    }
    let mut found = Vec::new();
    let build = (builds.check)(&inline_or_file(option)?, &mut found);
    warnings.extend(found.iter().map(|warning| format!("in the build, {warning}")));
    build.map_err(|faults| value_error(format_args!("the build is not legal: {faults}")))
}
