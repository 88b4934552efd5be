//! `botliga tune`.

mod params_file;
mod progress;
mod report;

use std::io::{self, Write};

use botliga_bots::BotCopy;
use botliga_games::GameKind;
use botliga_games::text::quoted;
use botliga_runner::{ParameterRange, SavedRun, TuneError, Tuning};
use clap::value_parser;

use self::progress::Progress;
use self::report::Report;
use super::house_bots;
use super::local::{JobsFlag, MatchFlags};
use crate::exit::{tell, wrong_call};

const MAX_GAMES: u64 = 1_000_000;
const MAX_PARAMETERS: usize = 200;
/// Fewer matches than these could show only a very large gain.
const MIN_DEFAULT_COMPARE_GAMES: u64 = 40;

/// Search for better values of a bot's parameters
#[derive(clap::Args)]
#[command(after_help = "Example: botliga tune soccer ada --param keeper_depth=300..1500")]
pub struct Arguments {
    /// The game to play
    game: GameKind,
    /// The bot to tune: a folder, a source file, or a command line in quotes
    bot: String,
    /// A name that the bot gives to `param`, and the values to try; give one for each parameter
    #[arg(long = "param", value_name = "NAME=LOW..HIGH", required = true)]
    ranges: Vec<ParameterRange>,
    #[arg(help = house_bots::help("An opponent; give one for each [default: the bot itself]"))]
    #[arg(id = "vs", long = "vs", value_name = "BOT")]
    opponents: Vec<String>,
    /// How many matches the search plays
    #[arg(long, value_name = "N", default_value_t = 600, value_parser = value_parser!(u64).range(2..=MAX_GAMES))]
    games: u64,
    /// How many matches then compare the result with the starting values [default: a quarter of
    /// --games, and at least 40]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(2..=MAX_GAMES))]
    compare_games: Option<u64>,
    /// Put the result in the bot's params.json, if it is shown to be better
    #[arg(long)]
    write: bool,
    /// Begin again, and do not use the matches that this command has played before
    #[arg(long)]
    restart: bool,
    #[command(flatten)]
    jobs: JobsFlag,
    #[command(flatten)]
    flags: MatchFlags,
    /// Print the outcome as a line of JSON
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        self.check_ranges()?;
        let compare_games =
            self.compare_games.unwrap_or((self.games / 4).max(MIN_DEFAULT_COMPARE_GAMES));
        let [trials, comparison_pairs] = [self.games / 2, compare_games / 2];
        let mut progress = Progress::new(&self.bot, trials, comparison_pairs);
        let tuning = self.tuning(trials, comparison_pairs, &progress)?;
        if self.write && tuning.bot.params_path().is_none() {
            return Err(wrong_call("--write needs a bot in a folder; unpack the zip first"));
        }
        let mut saved = self.open_saved_run(&tuning)?;
        progress.resume_from(saved.outcomes().len());

        let tuned = tuning.run(&mut saved, |event| progress.show(event));
        progress.finish();
        let tuned = tuned.map_err(|error| match error {
            TuneError::NeverRead { .. } | TuneError::NotANumber(_) => wrong_call(error),
            other => other.into(),
        })?;

        let mut report = Report::new(&tuning, &tuned, saved.seed());
        let path_to_write = tuning.bot.params_path().filter(|_| self.write && report.is_better());
        let writing = path_to_write.map(|path| params_file::update(&path, &tuned.values));
        report.is_written = matches!(writing, Some(Ok(())));
        if self.json {
            tell(report.advice());
            writeln!(io::stdout(), "{}", report.as_json())?;
        } else {
            writeln!(io::stdout(), "{}\n\n{}", report.as_text(), report.advice())?;
        }
        writing.unwrap_or(Ok(()))
    }

    fn check_ranges(&self) -> anyhow::Result<()> {
        if self.ranges.len() > MAX_PARAMETERS {
            return Err(wrong_call(format_args!(
                "at most {MAX_PARAMETERS} parameters can be tuned"
            )));
        }
        for (index, range) in self.ranges.iter().enumerate() {
            if self.ranges[..index].iter().any(|earlier| earlier.name == range.name) {
                let name = quoted(&range.name);
                return Err(wrong_call(format_args!("{name} has two ranges; give it one")));
            }
        }
        Ok(())
    }

    fn tuning(
        &self,
        trials: u64,
        comparison_pairs: u64,
        progress: &Progress,
    ) -> anyhow::Result<Tuning> {
        let words: Vec<&String> = [&self.bot].into_iter().chain(&self.opponents).collect();
        let mut config = self.flags.plan_for_two(self.game)?.config(&words, progress.bar())?;
        config.notes = progress.notes();
        let copies = words.iter().zip(config.bots.drain(..)).map(|(it, bot)| BotCopy::new(it, bot));
        let mut opponents = copies.collect::<Result<Vec<_>, _>>()?;
        let bot = opponents.remove(0);
        if !bot.is_program() {
            return Err(wrong_call(format_args!(
                "{} is a house bot, and has no parameters. Name your own bot first, and its \
                 opponent after --vs",
                self.bot
            )));
        }
        Ok(Tuning {
            config,
            saved_values: params_file::read(&bot)?,
            bot,
            ranges: self.ranges.clone(),
            opponents,
            trials,
            comparison_pairs,
            jobs: self.jobs.count(),
        })
    }

    fn open_saved_run(&self, tuning: &Tuning) -> anyhow::Result<SavedRun> {
        let command = (std::env::current_dir()?, &self.bot, &self.opponents, self.flags.seed);
        let key = tuning.key(&format!("{command:?}"));
        let new_seed = self.flags.first_seed()?;
        let mut saved = SavedRun::open(&botliga_bots::cache_folder("tuning")?, &key, new_seed)?;
        if self.restart {
            saved.restart(new_seed)?;
        } else if saved.is_after_a_change() {
            tell("A bot's files have changed since this command last ran, so it begins again.");
        }
        Ok(saved)
    }
}
