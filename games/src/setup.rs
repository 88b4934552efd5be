//! Everything that decides a match before its first action.

use botliga_engine::StartError;
use botliga_engine::fields::FieldError;
use botliga_engine::settings::Settings;
use botliga_engine::text::quoted;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{GameKind, NEWEST_RULES, RULES_SETTING};

/// The largest seed. It fits in 53 bits, so that every JSON reader holds it exactly.
pub const MAX_SEED: u64 = (1 << 53) - 1;

/// *Unstable.* Everything that decides a match before its first action.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    /// The game.
    pub game: GameKind,
    /// Its variant.
    pub variant: String,
    /// The seed of its random numbers.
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
        let variant = variant_or_default(game, variant);
        check(game, &variant, given)?;
        let version = given.whole(RULES_SETTING.key).map_or(NEWEST_RULES, |given| given as u32);
        let given = given.clone().with_rules_version(version);
        let settings = (game.info().settings_in_force)(&variant, &given)
            .map_err(|error| SetupError::from_game(error, game, &variant))?
            .with_rules_version(version);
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
            (game.info().settings_for_teams)(&variant_or_default(game, variant), teams);
        settings.0.extend(given.0.clone());
        Self::new(game, variant, &settings)
    }

    /// Without the periods in which nothing counts, such as Classic's warm-up and interval.
    pub fn without_waits(mut self) -> Self {
        (self.game.info().skip_waits)(&mut self.settings);
        self
    }

    /// This setup, with another seed.
    pub fn with_seed(&self, seed: u64) -> Self {
        Self { seed, ..self.clone() }
    }
}

fn variant_or_default(game: GameKind, variant: Option<&str>) -> String {
    variant.or(game.variants().first().copied()).unwrap_or_default().to_lowercase()
}

/// Checks that this program has the game and the variant, and that the settings are in range.
pub(crate) fn check(game: GameKind, variant: &str, settings: &Settings) -> Result<(), SetupError> {
    if !game.has_rules() {
        return Err(SetupError::Game(game.name().to_owned()));
    }
    if !game.variants().contains(&variant) {
        return Err(SetupError::Variant { game, variant: variant.to_owned() });
    }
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

/// *Unstable.* Why a match cannot be set up.
#[derive(Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs)]
pub enum SetupError {
    #[error("there is no game {}; the games are {}", quoted(.0), GameKind::names().join(", "))]
    Game(String),
    #[error("{game} has no variant {}; it has {}", quoted(.variant), .game.variants().join(", "))]
    Variant { game: GameKind, variant: String },
    #[error("`{key}` {problem}")]
    Setting { key: &'static str, problem: String },
    #[error("in the scenario, {0}")]
    Scenario(#[from] FieldError),
    #[error("the game {game} has a mistake: {problem}")]
    BrokenGame { game: GameKind, problem: String },
}

impl SetupError {
    pub(crate) fn from_game(error: StartError, game: GameKind, variant: &str) -> Self {
        match error {
            StartError::Variant => Self::Variant { game, variant: variant.to_owned() },
            StartError::Setting { key, problem } => Self::Setting { key, problem },
        }
    }
}
