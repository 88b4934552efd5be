//! *Unstable.* Versions of the rules. A match names its version in the setting `rules`.

use crate::settings::{Allowed, Setting, SettingSpec, Settings};

/// The version that a new match gets unless its settings name another.
pub const NEWEST_RULES: u32 = 2;

/// The setting that names the version. Every game has it.
pub const RULES_SETTING: SettingSpec =
    SettingSpec { key: "rules", allowed: Allowed::Whole(1, NEWEST_RULES as i64) };

impl Settings {
    /// The version that the settings of a match name. Those stored without the key are version 1.
    pub fn rules_version(&self) -> u32 {
        self.whole(RULES_SETTING.key).map_or(1, |version| version as u32)
    }

    /// These settings, under another version.
    pub fn with_rules_version(mut self, version: u32) -> Self {
        self.set(RULES_SETTING.key, Setting::Whole(version.into()));
        self
    }
}

/// The version of an observation or a frame that was written without one.
pub fn first() -> u32 {
    1
}
