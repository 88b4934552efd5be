//! What can be asked of a game without knowing its types.

use botliga_engine::controls::{Binding, HumanControl};
use botliga_engine::settings::{SettingSpec, Settings};
use botliga_engine::{Builds, Game, Reward, StartError};
use schemars::{Schema, schema_for};

/// The items of [`Game`] that need no state, as plain data.
#[derive(Clone, Copy)]
pub(crate) struct GameInfo {
    pub name: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    pub variants: &'static [&'static str],
    /// Without `idle`.
    pub house_bots: fn() -> Vec<&'static str>,
    pub default_opponent: &'static str,
    pub slow_bots: &'static [&'static str],
    pub statistics: &'static [&'static str],
    pub is_walk_on: bool,
    pub takes_chat: bool,
    pub builds: Option<Builds>,
    pub reward: Reward,
    pub setting_specs: fn() -> Vec<SettingSpec>,
    pub settings_in_force: fn(&str, &Settings) -> Result<Settings, StartError>,
    pub settings_for_teams: fn(&str, usize) -> Settings,
    pub remark_on: fn(&Settings) -> Option<String>,
    pub skip_waits: fn(&mut Settings),
    pub bindings: fn() -> Vec<Binding>,
    /// Of the observation and of the action.
    pub schemas: fn() -> [Schema; 2],
}

impl GameInfo {
    pub const fn of<G: Game>() -> Self {
        Self {
            name: G::NAME,
            title: G::TITLE,
            about: G::ABOUT,
            variants: G::VARIANTS,
            house_bots: || G::HOUSE_BOTS.iter().map(|(name, _)| *name).collect(),
            default_opponent: G::DEFAULT_OPPONENT,
            slow_bots: G::SLOW_BOTS,
            statistics: G::STATISTICS,
            is_walk_on: G::IS_WALK_ON,
            takes_chat: G::TAKES_CHAT,
            builds: G::BUILDS,
            reward: G::REWARD,
            setting_specs: G::setting_specs,
            settings_in_force: G::settings_in_force,
            settings_for_teams: G::settings_for_teams,
            remark_on: G::remark_on,
            skip_waits: G::skip_waits,
            bindings: G::HumanController::bindings,
            schemas: || [schema_for!(G::Observation), schema_for!(G::Action)],
        }
    }

    /// Of a game whose rules this program does not have.
    pub const fn name_only(name: &'static str) -> Self {
        Self {
            name,
            title: name,
            about: "",
            variants: &[],
            house_bots: Vec::new,
            default_opponent: super::HouseBot::IDLE,
            slow_bots: &[],
            statistics: &[],
            is_walk_on: false,
            takes_chat: false,
            builds: None,
            reward: Reward::Points,
            setting_specs: Vec::new,
            settings_in_force: |_, _| Err(StartError::Variant),
            settings_for_teams: |_, _| Settings::default(),
            remark_on: |_| None,
            skip_waits: |_| {},
            bindings: Vec::new,
            schemas: Default::default,
        }
    }
}
