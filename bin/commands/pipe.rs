//! `botliga pipe`.

use std::io;

use botliga_games::{GameKind, Match, Setup};
use botliga_runner::Pipe;

use crate::bot_notes;
use crate::commands::house_bots;
use crate::exit::{tell, wrong_call};
use crate::settings::{SettingsFlags, located};

/// Give a Soccer bot observations from standard input, and print its actions
#[derive(clap::Args)]
#[command(after_help = "Example: botliga pipe ada --variant 1v1 < observations.jsonl")]
pub struct Arguments {
    #[arg(help = house_bots::help(
        "A bot's folder or zip, a source file, a house bot's name, or a command line in quotes"
    ))]
    bot: String,
    /// The bot's seat
    #[arg(long, value_name = "N", default_value_t = 0)]
    seat: usize,
    /// The game's variant
    #[arg(long, value_name = "V")]
    variant: Option<String>,
    #[command(flatten)]
    settings: SettingsFlags,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let loaded = self.settings.load(&[])?;
        let setup = Setup::new(GameKind::Soccer, self.variant.as_deref(), &loaded.settings);
        let game = setup.and_then(Match::new).map_err(|error| located(error, &loaded))?;
        let (variant, last) = (&game.setup().variant, game.seats().len() - 1);
        let pipe = Pipe::new(&game, self.seat).ok_or_else(|| {
            wrong_call(format_args!("{variant} has seats 0 to {last}, and no {}", self.seat))
        })?;
        let bot = super::resolve_bot(&self.bot, &[GameKind::Soccer])?;
        let notes = bot_notes::shown_with(tell);
        let is_whole = pipe.run(&bot, notes, io::stdin().lock(), io::stdout().lock())?;
        anyhow::ensure!(is_whole, "{} has ended", bot.name());
        Ok(())
    }
}
