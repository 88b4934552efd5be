//! The flags that give settings, which several commands share.

use std::path::PathBuf;

use botliga_games::SetupError;
use botliga_games::settings::SettingSpec;
use botliga_protocol::settings::{Layer, Loaded};

use crate::exit::{tell, wrong_call};

#[derive(clap::Args)]
pub struct SettingsFlags {
    /// Read settings from a properties file
    #[arg(long, value_name = "FILE")]
    pub properties: Option<PathBuf>,
    /// Change one setting, as in --set soccer.half_turns=300
    #[arg(long, value_name = "KEY=VALUE", value_parser = split_setting)]
    set: Vec<(String, String)>,
}

impl SettingsFlags {
    /// The file, then `--set`, with any keys that only one command has. It prints the warnings.
    pub fn load(&self, own_specs: &[SettingSpec]) -> anyhow::Result<Loaded> {
        self.load_with(own_specs, Layer::default(), Layer::default()).inspect(print_warnings)
    }

    /// As [`Self::load`], for settings that cannot be changed later: `--set` must name known keys.
    pub fn load_to_freeze(&self, own_specs: &[SettingSpec]) -> anyhow::Result<Loaded> {
        let typed = Self { properties: None, set: self.set.clone() };
        let loaded = typed.load_with(own_specs, Layer::default(), Layer::default())?;
        loaded.refuse_unknown_keys().map_err(wrong_call)?;
        self.load(own_specs)
    }

    /// The file, then `variables`, then `--set`, then `flags`.
    pub fn load_with(
        &self,
        own_specs: &[SettingSpec],
        variables: Layer,
        flags: Layer,
    ) -> anyhow::Result<Loaded> {
        let file = self.properties.as_deref().map(Layer::from_file).transpose();
        let mut set = Layer::default();
        for (key, value) in &self.set {
            set.push("--set", key, value);
        }
        let layers = vec![file.map_err(wrong_call)?.unwrap_or_default(), variables, set, flags];
        let specs = [&botliga_server::setting_specs(), own_specs].concat();
        Loaded::new(&specs, layers).map_err(wrong_call)
    }
}

pub fn print_warnings(loaded: &Loaded) {
    for warning in &loaded.warnings {
        tell(format_args!("warning: {warning}"));
    }
}

/// A setup's error, with the place where the setting at fault was written.
pub fn located(error: SetupError, loaded: &Loaded) -> anyhow::Error {
    match error {
        SetupError::Setting { key, problem } => wrong_call(loaded.error(key, &problem)),
        other => wrong_call(other),
    }
}

fn split_setting(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write KEY=VALUE")?;
    Ok((key.to_owned(), value.trim().to_owned()))
}
