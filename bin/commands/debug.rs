//! `botliga debug`.

use std::io::{self, Write};
use std::path::PathBuf;

use botliga_games::text::plain_name;
use botliga_protocol::recording::Ending;
use botliga_runner::{Departure, Finding, Rerun};
use serde_json::json;

use crate::bot_notes;
use crate::commands::house_bots;
use crate::exit::{tell, wrong_call};

/// Feed a bot what a seat saw in a recording, and find where it acts differently
#[derive(clap::Args)]
#[command(after_help = "Example: botliga debug saved0 --seat 3 ada")]
pub struct Arguments {
    /// The recording to read
    recording: PathBuf,
    #[arg(help = house_bots::help(
        "A bot's folder or zip, a source file, a house bot's name, or a command line in quotes"
    ))]
    bot: String,
    /// The seat whose observations the bot gets
    #[arg(long, value_name = "N")]
    seat: usize,
    /// Begin at this turn [default: the first]
    #[arg(long, value_name = "N")]
    turn: Option<u32>,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let rerun = Rerun::open(&self.recording)?;
        let (file, seat) = (self.recording.display(), self.seat);
        if seat >= rerun.seats() {
            let last = rerun.seats() - 1;
            return Err(wrong_call(format_args!("{file} has seats 0 to {last}, and no {seat}")));
        }
        let bot = super::resolve_bot(&self.bot, &[rerun.game()])?;
        let name = bot.name();
        match rerun.run(seat, &bot, self.turn, bot_notes::shown_with(tell))? {
            Finding::Same { compared: 0, .. } => {
                anyhow::bail!("{file} has no action of seat {seat} to compare with")
            }
            Finding::Same { compared, ending } => {
                if ending == Ending::CutShort {
                    tell(format_args!("warning: {file} is cut short"));
                }
                Ok(writeln!(io::stdout(), "{name} repeats all {compared} actions of seat {seat}")?)
            }
            Finding::Ended { turn } => anyhow::bail!("{name} ended on turn {turn}"),
            Finding::Differs(departure) => {
                writeln!(io::stdout(), "{}", describe(name, &departure))?;
                anyhow::bail!("{name} does not repeat seat {seat} of {file}")
            }
        }
    }
}

fn describe(name: &str, Departure { turn, seen, player, recorded, given }: &Departure) -> String {
    let given = given.as_ref().map_or("an invalid answer".into(), |given| json!(given).to_string());
    format!(
        "{name} first acts differently on turn {turn}, when {} had the seat\n\
         recorded  {}\nnow       {given}\nit saw    {}",
        plain_name(player, "nobody"),
        json!(recorded),
        json!(seen)
    )
}
