//! `botliga league init`.

use std::io::{self, Write};

use botliga_games::GameKind;
use botliga_league::{League, LeagueError, Limits, Rules};

use super::Place;
use crate::exit::tell;
use crate::settings::{SettingsFlags, located};

/// Make a league in a folder, and freeze its game and settings
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    place: Place,
    /// The game that it plays
    #[arg(long, value_name = "G")]
    game: GameKind,
    /// The game's variant, which must have two sides
    #[arg(long, value_name = "V")]
    variant: Option<String>,
    #[command(flatten)]
    settings: SettingsFlags,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let loaded = self.settings.load_to_freeze(&Limits::SPECS)?;
        if loaded.settings.whole("turn_timeout_ms").is_some() {
            tell("warning: a league has `league.time_bank_ms` in place of `turn_timeout_ms`");
        }
        let rules = match Rules::new(self.game, self.variant.as_deref(), &loaded.settings) {
            Err(LeagueError::Setup(error)) => return Err(located(error, &loaded)),
            rules => rules?,
        };
        League::init(&self.place.folder, &rules)?;

        let version = rules.setup.rules_version();
        let (folder, game, variant) = (self.place.folder.display(), self.game, rules.setup.variant);
        let Limits { time_bank_ms, turn_ms, memory_mb, processes } = rules.limits;
        Ok(writeln!(
            io::stdout(),
            "{folder} is a league of {game} {variant}, under rules {version}.\n\
             A seat has {time_bank_ms} ms in hand and {turn_ms} ms a turn, {memory_mb} MB, \
             and {processes} processes and threads.\n\
             Enter bots with `botliga league add`."
        )?)
    }
}
