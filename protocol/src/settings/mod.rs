//! Settings from a properties file, variables and flags, each remembering where it came from.

mod properties;
mod values;

use std::collections::BTreeMap;
use std::path::Path;

use botliga_games::settings::{Allowed, SettingSpec, Settings};
use botliga_games::text::{quoted, suggestion};
use config::{Config, ConfigError, Map, Source, Value};

use crate::typed_file::{self, FileError};

const VARIABLE_PREFIX: &str = "BOTLIGA_";
/// Keys of later Tao of Soccer releases, each with our key that it sets.
/// If one layer has both, the alias wins.
const ALIASES: [(&str, &str); 5] = [
    ("games_to_play", "matches"),
    ("log_on", "record"),
    ("offside_on", "offside"),
    ("port_number", "port"),
    ("sim_step_seconds", "heartrate"),
];

/// A value that cannot be used. The message says where it was written and what is allowed.
#[derive(Debug, thiserror::Error)]
#[error("{origin}: `{key}` {problem}")]
pub struct SettingError {
    origin: String,
    key: String,
    problem: String,
}

/// A key that no setting has. As a warning, it says that the key is ignored.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{origin}: {} is an unknown key and is ignored{hint}", quoted(.key))]
pub struct UnknownKey {
    origin: String,
    key: String,
    /// Names the nearest known key, if one is near.
    hint: String,
}

/// An [`UnknownKey`] in a place where it must not be ignored.
#[derive(Debug, thiserror::Error)]
#[error("{}: {} is an unknown key{}", .0.origin, quoted(&.0.key), .0.hint)]
pub struct UnknownKeyError(UnknownKey);

/// Settings from one place, in the order written.
#[derive(Clone, Debug, Default)]
pub struct Layer(Vec<Entry>);

#[derive(Clone, Debug)]
struct Entry {
    origin: String,
    key: String,
    text: String,
}

impl Layer {
    /// Reads a properties file.
    pub fn from_file(path: &Path) -> Result<Self, FileError> {
        let mut layer = Self::default();
        for property in properties::parse(&typed_file::read_text(path)?) {
            let origin = format!("{}:{}", path.display(), property.line);
            layer.push(&origin, &property.key, &property.value);
        }
        Ok(layer)
    }

    /// `BOTLIGA_SOCCER__MAX_FWD` sets `soccer.max_fwd`.
    pub fn from_variables(variables: impl IntoIterator<Item = (String, String)>) -> Self {
        let mut layer = Self::default();
        for (name, text) in variables {
            if let Some(key) = name.strip_prefix(VARIABLE_PREFIX) {
                layer.push(&name, &key.replace("__", "."), &text);
            }
        }
        layer
    }

    /// Adds one setting. `origin` says where it was written, for messages.
    pub fn push(&mut self, origin: &str, key: &str, text: &str) {
        self.0.push(Entry {
            origin: origin.to_owned(),
            key: key.trim().to_lowercase().replace('-', "_"),
            text: text.to_owned(),
        });
    }

    fn resolve_aliases(&mut self) {
        let canonical = |entry: &Entry| {
            let (_, key) = ALIASES.iter().find(|(alias, _)| *alias == entry.key)?;
            Some(Entry { key: (*key).to_owned(), ..entry.clone() })
        };
        let added: Vec<Entry> = self.0.iter().filter_map(canonical).collect();
        self.0.extend(added);
    }
}

/// Adds the aliases of `specs`. They come first, so that an error names the key that was written.
pub fn with_aliases(specs: Vec<SettingSpec>) -> Vec<SettingSpec> {
    let alias_spec = |&(key, target): &(&'static str, &str)| {
        let allowed = specs.iter().find(|spec| spec.key == target)?.allowed;
        Some(SettingSpec { key, allowed })
    };
    ALIASES.iter().filter_map(alias_spec).chain(specs.clone()).collect()
}

impl Source for Layer {
    fn clone_into_box(&self) -> Box<dyn Source + Send + Sync> {
        Box::new(self.clone())
    }

    fn collect(&self) -> Result<Map<String, Value>, ConfigError> {
        let value = |entry: &Entry| Value::new(Some(&entry.origin), entry.text.as_str());
        // config would read a dot as a path into nested tables, and our keys are flat.
        let flat_key = |entry: &Entry| entry.key.replace('.', "-");
        Ok(self.0.iter().map(|entry| (flat_key(entry), value(entry))).collect())
    }
}

/// What the layers set, checked against the known keys.
#[derive(Debug, Default)]
pub struct Loaded {
    /// The value of each known key that was given.
    pub settings: Settings,
    /// The keys that were ignored.
    pub warnings: Vec<UnknownKey>,
    origins: BTreeMap<&'static str, String>,
}

impl Loaded {
    /// Merges `layers`, of which the later win.
    pub fn new(specs: &[SettingSpec], layers: Vec<Layer>) -> Result<Self, SettingError> {
        let mut loaded = Self::default();
        let mut builder = Config::builder();
        for mut layer in layers {
            layer.resolve_aliases();
            layer.0.retain(|entry| loaded.check_key(entry, specs));
            builder = builder.add_source(layer);
        }
        let merged = builder.build().and_then(|config| config.collect());
        let merged = merged.expect("our layers hold only known keys and cannot fail");
        for spec in specs {
            if let Some(value) = merged.get(&spec.key.replace('.', "-")) {
                loaded.origins.insert(spec.key, value.origin().unwrap_or_default().to_owned());
                let setting = values::parse(&value.to_string(), spec.allowed);
                let setting = setting.map_err(|problem| loaded.error(spec.key, &problem))?;
                loaded.settings.set(spec.key, setting);
            }
        }
        Ok(loaded)
    }

    /// An error that points at the place where `key` was set.
    pub fn error(&self, key: &str, problem: &str) -> SettingError {
        SettingError {
            origin: self.origins.get(key).map_or("the defaults", String::as_str).to_owned(),
            key: key.to_owned(),
            problem: problem.to_owned(),
        }
    }

    /// For a caller that cannot go on after a mistyped key.
    pub fn refuse_unknown_keys(&self) -> Result<(), UnknownKeyError> {
        self.warnings.first().map_or(Ok(()), |first| Err(UnknownKeyError(first.clone())))
    }

    /// Whether the entry's key is known. If not, it adds a warning.
    fn check_key(&mut self, entry: &Entry, specs: &[SettingSpec]) -> bool {
        let is_known = specs.iter().any(|spec| spec.key == entry.key);
        if !is_known {
            let hint = suggestion(&entry.key, specs.iter().map(|spec| spec.key));
            let (origin, key) = (entry.origin.clone(), entry.key.clone());
            self.warnings.push(UnknownKey { origin, key, hint });
        }
        is_known
    }
}

/// The settings as a properties file, sorted. A secret shows only that it is set.
pub fn to_properties(settings: &Settings, specs: &[SettingSpec]) -> String {
    let is_secret =
        |key: &str| specs.iter().any(|spec| spec.key == key && spec.allowed == Allowed::Secret);
    let line = |(key, value): (&String, &botliga_games::settings::Setting)| {
        if is_secret(key) {
            format!("# {key} is set, and is not shown\n")
        } else {
            format!("{key} = {}\n", properties::escape(&value.to_string()))
        }
    };
    settings.0.iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const SPECS: &[SettingSpec] = &[
        SettingSpec { key: "port", allowed: Allowed::Whole(0, 65535) },
        SettingSpec { key: "soccer.max_fwd", allowed: Allowed::Whole(1, 5000) },
        SettingSpec { key: "password", allowed: Allowed::Secret },
    ];

    fn layer(origin: &str, key: &str, text: &str) -> Layer {
        let mut layer = Layer::default();
        layer.push(origin, key, text);
        layer
    }

    #[test]
    fn a_later_layer_wins() {
        let variables = [("BOTLIGA_SOCCER__MAX_FWD".to_owned(), "900".to_owned())];
        let layers = vec![
            layer("file:1", "Soccer.Max_Fwd", "800"),
            layer("file:2", "PORT", "1"),
            Layer::from_variables(variables),
        ];
        let settings = Loaded::new(SPECS, layers).unwrap().settings;
        assert_eq!(to_properties(&settings, SPECS), "port = 1\nsoccer.max_fwd = 900\n");
    }

    #[test]
    fn a_bad_value_names_its_place_key_and_range() {
        let error = Loaded::new(SPECS, vec![layer("file:7", "port", "99999")]).unwrap_err();
        let expected = "file:7: `port` must be a whole number from 0 to 65535, not `99999`";
        assert_eq!(error.to_string(), expected);
    }

    #[test]
    fn an_unknown_key_is_a_warning_with_the_nearest_known_one() {
        let loaded = Loaded::new(SPECS, vec![layer("file:3", "prot", "1")]).unwrap();
        let expected = "file:3: `prot` is an unknown key and is ignored; did you mean `port`?";
        assert_eq!(loaded.warnings.iter().map(ToString::to_string).collect::<Vec<_>>(), [expected]);
        let expected = "file:3: `prot` is an unknown key; did you mean `port`?";
        assert_eq!(loaded.refuse_unknown_keys().unwrap_err().to_string(), expected);
    }

    #[test]
    fn a_secret_is_not_printed() {
        let loaded = Loaded::new(SPECS, vec![layer("file:1", "password", "hunter2")]).unwrap();
        assert_eq!(loaded.settings.text("password"), Some("hunter2"));
        assert!(!to_properties(&loaded.settings, SPECS).contains("hunter2"));
    }
}
