//! `botliga league init`.

use std::io::{self, Write};

use botliga_games::GameKind;
use botliga_games::settings::Settings;
use botliga_league::{League, LeagueError, Limits, Rules};

use super::Place;
use crate::exit::tell;
use crate::settings::{SettingsFlags, located};

/// Make a league in a folder, with its game and the settings of its first season
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    place: Place,
    /// The game that it plays
    #[arg(long, value_name = "G")]
    game: GameKind,
    /// The game's variant
    #[arg(long, value_name = "V")]
    variant: Option<String>,
    #[command(flatten)]
    settings: SettingsFlags,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let make = |given: &Settings| Rules::new(self.game, self.variant.as_deref(), given);
        let rules = read_rules(&self.settings, make)?;
        League::init(&self.place.folder, &rules)?;
        let (folder, plays) = (self.place.folder.display(), rules_in_words(&rules));
        let next = "Enter bots with `botliga league add`.";
        Ok(writeln!(io::stdout(), "{folder} is a league of {plays}\n{next}")?)
    }
}

/// Gives `make` the settings of the flags.
pub fn read_rules(
    flags: &SettingsFlags,
    make: impl FnOnce(&Settings) -> Result<Rules, LeagueError>,
) -> anyhow::Result<Rules> {
    let loaded = flags.load_to_freeze(&Limits::SPECS)?;
    if loaded.settings.whole("turn_timeout_ms").is_some() {
        tell("warning: a league has `league.time_bank_ms` in place of `turn_timeout_ms`");
    }
    match make(&loaded.settings) {
        Err(LeagueError::Setup(error)) => Err(located(error, &loaded)),
        rules => Ok(rules?),
    }
}

pub fn rules_in_words(Rules { setup, limits }: &Rules) -> String {
    let Limits { time_bank_ms, turn_ms, memory_mb, processes } = limits;
    format!(
        "{} {}, under rules {}.\n\
         A seat has {time_bank_ms} ms in hand and {turn_ms} ms a turn, {memory_mb} MB, \
         and {processes} processes and threads.",
        setup.game,
        setup.variant,
        setup.rules_version()
    )
}
