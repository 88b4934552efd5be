//! What a league plays, and what its bots may use. Both are frozen for a season.

use botliga_games::settings::{Allowed, Setting, SettingSpec, Settings};
use botliga_games::{GameKind, Match, Setup};
use botliga_sandbox::Allowance;
use serde::{Deserialize, Serialize};

use crate::error::{Result, refuse};

const TIME_BANK_MS: &str = "league.time_bank_ms";
const TURN_MS: &str = "league.turn_ms";
const MEMORY_MB: &str = "league.memory_mb";
const PROCESSES: &str = "league.processes";

/// What a league plays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    /// The game, its variant and its settings.
    pub setup: Setup,
    /// What its bots may use.
    pub limits: Limits,
}

/// What each seat may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Limits {
    /// The time that a bot has in hand after its first answer, and the most that it can have.
    pub time_bank_ms: u64,
    /// What each turn adds to it.
    pub turn_ms: u64,
    /// The memory of all its processes together.
    pub memory_mb: u64,
    /// Threads count too.
    pub processes: u64,
}

impl Rules {
    /// It takes the game's keys and those of [`Limits::SPECS`] from `given`. A match has two sides
    /// if its variant allows that.
    pub fn new(game: GameKind, variant: Option<&str>, given: &Settings) -> Result<Self> {
        let rules = Self::for_teams(game, variant, given, 2)?;
        match rules.teams()? {
            2 => Ok(rules),
            3.. => Ok(Self { setup: Setup::new(game, variant, given)?.without_waits(), ..rules }),
            _ => refuse(format!(
                "a league needs rivals, and {game} {} has one side",
                rules.setup.variant
            )),
        }
    }

    /// These rules with some settings changed, and perhaps another variant.
    pub fn changed(&self, variant: Option<&str>, given: &Settings) -> Result<Self> {
        let Limits { time_bank_ms, turn_ms, memory_mb, processes } = self.limits;
        let mut settings = self.setup.settings.clone();
        for (spec, limit) in Limits::SPECS.iter().zip([time_bank_ms, turn_ms, memory_mb, processes])
        {
            settings.set(spec.key, Setting::Whole(limit as i64));
        }
        settings.set("rules", Setting::Whole(self.setup.rules_version().into()));
        settings.0.extend(given.0.clone());
        Self::new(self.setup.game, variant.or(Some(&self.setup.variant)), &settings)
    }

    /// For matches with this many sides, if the variant leaves their number open.
    pub fn for_teams(
        game: GameKind,
        variant: Option<&str>,
        given: &Settings,
        teams: usize,
    ) -> Result<Self> {
        let setup = Setup::for_teams(game, variant, given, teams)?.without_waits();
        Ok(Self { setup, limits: Limits::from_settings(given) })
    }

    /// How many teams a match has.
    pub fn teams(&self) -> Result<usize> {
        Ok(Match::new(self.setup.clone())?.score().len())
    }
}

impl Limits {
    /// The settings that give the limits.
    pub const SPECS: [SettingSpec; 4] = [
        SettingSpec { key: TIME_BANK_MS, allowed: Allowed::Whole(100, 3_600_000) },
        SettingSpec { key: TURN_MS, allowed: Allowed::Whole(0, 60_000) },
        SettingSpec { key: MEMORY_MB, allowed: Allowed::Whole(128, 1 << 20) },
        SettingSpec { key: PROCESSES, allowed: Allowed::Whole(32, 1024) },
    ];

    /// The limits that `given` sets, and the defaults for the rest.
    pub fn from_settings(given: &Settings) -> Self {
        let (usual, whole) = (Self::default(), |key| given.whole(key).map(i64::unsigned_abs));
        Self {
            time_bank_ms: whole(TIME_BANK_MS).unwrap_or(usual.time_bank_ms),
            turn_ms: whole(TURN_MS).unwrap_or(usual.turn_ms),
            memory_mb: whole(MEMORY_MB).unwrap_or(usual.memory_mb),
            processes: whole(PROCESSES).unwrap_or(usual.processes),
        }
    }
}

impl Default for Limits {
    fn default() -> Self {
        let Allowance { memory_mb, processes, .. } = Allowance::USUAL;
        Self { time_bank_ms: 5000, turn_ms: 20, memory_mb, processes }
    }
}

impl From<Limits> for Allowance {
    fn from(Limits { memory_mb, processes, .. }: Limits) -> Self {
        Self { memory_mb, processes, ..Self::USUAL }
    }
}
