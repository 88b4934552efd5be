//! `botliga check`.

use std::io::{self, Write};
use std::time::Duration;

use botliga_games::GameKind;
use botliga_protocol::FIRST_ANSWER_TIMEOUT;
use botliga_runner::Checkup;
use indicatif::ProgressBar;

use super::local::MatchFlags;

/// A whole match of Soccer or Rumble.
const DEFAULT_TURNS: u32 = 2000;

/// Play a match, and explain what is wrong with a bot
#[derive(clap::Args)]
#[command(after_help = "Example: botliga check soccer ada")]
pub struct Arguments {
    /// The game to play
    game: GameKind,
    /// A bot's folder, a source file, or a command line in quotes
    bot: String,
    #[command(flatten)]
    flags: MatchFlags,
}

impl Arguments {
    pub fn run(mut self) -> anyhow::Result<()> {
        self.flags.turns.get_or_insert(DEFAULT_TURNS);
        let plan = self.flags.plan(self.game, 2)?;
        let mut words = vec![self.game.default_opponent(); plan.teams];
        words[0] = &self.bot;
        let config = plan.config(&words, &ProgressBar::hidden())?;
        let name = config.bots[0].name().to_owned();
        let checkup = Checkup::run(config, self.flags.first_seed()?)?;
        writeln!(io::stdout(), "{}", report(&name, &checkup))?;
        anyhow::ensure!(checkup.problems.is_empty(), "{name} did not pass the check");
        Ok(())
    }
}

fn report(name: &str, checkup: &Checkup) -> String {
    let mut lines = vec![format!("match         {}", checkup.result)];
    if let Some(time) = checkup.first_answer {
        lines.push(format!("first answer  {}, of {FIRST_ANSWER_TIMEOUT:?} allowed", in_ms(time)));
    }
    if let Some(&slowest) = checkup.thinking.last() {
        let median = in_ms(checkup.thinking[checkup.thinking.len() / 2]);
        let (slowest, tick) = (in_ms(slowest), checkup.tick);
        lines.push(format!("thinking      median {median}, slowest {slowest}; a tick is {tick:?}"));
    }
    lines.push(String::new());
    if checkup.problems.is_empty() {
        lines.push(format!("Nothing is wrong with {name} in {} turns.", checkup.result.turns));
    }
    lines.extend(checkup.problems.iter().map(|problem| format!("- {problem}")));
    lines.join("\n")
}

fn in_ms(time: Duration) -> String {
    format!("{:.1}ms", time.as_secs_f64() * 1000.0)
}
