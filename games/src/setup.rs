//! Everything that decides a match before its first action.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::fields::FieldError;
use crate::settings::Settings;
use crate::text::quoted;
use crate::{GameKind, NEWEST_RULES, RULES_SETTING};

/// A seed fits in 53 bits, so that every JSON reader holds it exactly.
pub const MAX_SEED: u64 = (1 << 53) - 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub game: GameKind,
    pub variant: String,
    pub seed: u64,
    /// Every setting of the game, so that a change of defaults does not change a recording.
    pub settings: Settings,
    /// Changes to the starting position, in the shape of an observation.
    pub scenario: Option<Value>,
}

impl Setup {
    /// A setup with seed 0. It takes the game's keys from `given`, and defaults for the rest.
    pub fn new(
        game: GameKind,
        variant: Option<&str>,
        given: &Settings,
    ) -> Result<Self, SetupError> {
        let variant = variant.unwrap_or(game.variants()[0]).to_lowercase();
        check_settings(game, given)?;
        let version = given.whole(RULES_SETTING.key).map_or(NEWEST_RULES, |given| given as u32);
        let given = given.clone().with_rules_version(version);
        let settings = game.settings_in_force(&variant, &given)?.with_rules_version(version);
        Ok(Self { game, settings, variant, seed: 0, scenario: None })
    }

    /// The version of the game's rules that the match is played under.
    pub fn rules_version(&self) -> u32 {
        self.settings.rules_version()
    }

    /// As [`Setup::new`], with this many teams if the variant and `given` leave the number open.
    pub fn for_teams(
        game: GameKind,
        variant: Option<&str>,
        given: &Settings,
        teams: usize,
    ) -> Result<Self, SetupError> {
        let mut settings =
            game.settings_for_teams(&variant.unwrap_or(game.variants()[0]).to_lowercase(), teams);
        settings.0.extend(given.0.clone());
        Self::new(game, variant, &settings)
    }

    /// Without the periods in which nothing counts, such as Classic's warm-up and interval.
    pub fn without_waits(mut self) -> Self {
        self.game.skip_waits(&mut self.settings);
        self
    }

    pub fn with_seed(&self, seed: u64) -> Self {
        Self { seed, ..self.clone() }
    }
}

pub(crate) fn check_settings(game: GameKind, settings: &Settings) -> Result<(), SetupError> {
    for spec in game.setting_specs() {
        if let Some(value) = settings.0.get(spec.key)
            && !spec.allowed.admits(value)
        {
            let problem = format!("must be {}, not {}", spec.allowed, quoted(&value.to_string()));
            return Err(SetupError::Setting { key: spec.key, problem });
        }
    }
    Ok(())
}

/// Why a match cannot be set up.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum SetupError {
    #[error("there is no game {}; the games are {}", quoted(.0), GameKind::names().join(", "))]
    Game(String),
    #[error("{game} has no variant {}; it has {}", quoted(.variant), .game.variants().join(", "))]
    Variant { game: GameKind, variant: String },
    #[error("`{key}` {problem}")]
    Setting { key: &'static str, problem: String },
    #[error("in the scenario, {0}")]
    Scenario(#[from] FieldError),
}
