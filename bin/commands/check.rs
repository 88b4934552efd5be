//! `botliga check`.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use botliga_bots::{Bot, Entry};
use botliga_games::GameKind;
use botliga_games::text::plain_name;
use botliga_league::{Job, Limits, LocalExecutor, Outcome, Rules, Side, Verdict};
use botliga_protocol::FIRST_ANSWER_TIMEOUT;
use botliga_runner::Checkup;
use indicatif::ProgressBar;

use super::bot_argument::read_entry;
use super::local::MatchFlags;
use crate::sandbox::SandboxFlag;

/// A whole match of Soccer or Rumble.
const DEFAULT_TURNS: u32 = 2000;
const MAX_WARNINGS: usize = 20;

/// Play a match, and explain what is wrong with a bot
#[derive(clap::Args)]
#[command(after_help = "Example: botliga check soccer ada")]
#[command(mut_arg("no_sandbox", |flag| flag.requires("league")))]
pub struct Arguments {
    /// The game to play
    game: GameKind,
    /// A bot's folder or zip, a source file, or a command line in quotes
    bot: String,
    /// Play a copy of the bot as a cup does, in the sandbox and under a league's limits
    #[arg(long, conflicts_with = "no_timeout")]
    league: bool,
    #[command(flatten)]
    sandbox: SandboxFlag,
    #[command(flatten)]
    flags: MatchFlags,
}

struct Report {
    name: String,
    lines: Vec<String>,
    problems: Vec<String>,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let report = if self.league { self.in_a_cup()? } else { self.here()? };
        let Report { name, mut lines, problems } = report;
        lines.extend(problems.iter().map(|problem| format!("- {problem}")));
        writeln!(io::stdout(), "{}", lines.join("\n"))?;
        anyhow::ensure!(problems.is_empty(), "{name} did not pass the check");
        Ok(())
    }

    fn here(mut self) -> anyhow::Result<Report> {
        self.flags.turns.get_or_insert(DEFAULT_TURNS);
        let plan = self.flags.plan(self.game, 2)?;
        let mut words = vec![self.game.default_opponent(); plan.teams];
        words[0] = &self.bot;
        let config = plan.config(&words, &ProgressBar::hidden())?;
        let name = config.bots[0].name().to_owned();
        let mut lines = match &config.bots[0] {
            Bot::Program(program) => program.findings.notes(),
            _ => Vec::new(),
        };
        let checkup = Checkup::run(config, self.flags.first_seed()?)?;
        lines.extend(timings(&checkup));
        lines.push(String::new());
        if checkup.problems.is_empty() {
            let turns = checkup.result.turns;
            lines.push(match self.refusal_by_a_league() {
                None => format!("Nothing is wrong with {name} in {turns} turns."),
                Some(why) => {
                    format!("{name} plays {turns} turns here, but a league would refuse it: {why}")
                }
            });
        }
        Ok(Report { name, lines, problems: checkup.problems })
    }

    fn refusal_by_a_league(&self) -> Option<String> {
        let is_files = Path::new(&self.bot).exists();
        is_files.then(|| Entry::read(&self.bot, self.game).err())?.map(|why| why.to_string())
    }

    fn in_a_cup(self) -> anyhow::Result<Report> {
        let (plan, settings) = self.flags.plan_with_settings(self.game, 2, &Limits::SPECS)?;
        let rules = Rules { setup: plan.setup, limits: Limits::from_settings(&settings) };
        let entry = Arc::new(read_entry(&self.bot, self.game)?);
        let whole_path = Path::new(&self.bot).canonicalize().unwrap_or(self.bot.clone().into());
        let name = plain_name(&whole_path.file_stem().unwrap_or_default().to_string_lossy(), "bot");
        let mut sides = vec![Side::house(self.game, self.game.default_opponent())?; plan.teams];
        sides[0] = Side { name: name.clone(), entry };
        let Limits { time_bank_ms, turn_ms, memory_mb, processes } = rules.limits;
        let job =
            Job { rules, seed: self.flags.first_seed()?, sides, turn_limit: self.flags.turns };
        let executor = LocalExecutor::new(self.sandbox.sandbox()?);
        let outcome = executor.stopped_by(super::league::stop_flag()?).trial(job)?;

        let mut lines: Vec<String> =
            outcome.result.iter().map(|it| format!("match         {it}")).collect();
        lines.push(format!(
            "limits        {time_bank_ms} ms in hand and {turn_ms} ms a turn, {memory_mb} MB, \
             {processes} processes and threads\n"
        ));
        let problems = problems_in(&outcome);
        if problems.is_empty() {
            lines.push(format!("Nothing is wrong with {name} in a cup's match."));
        }
        Ok(Report { name, lines, problems })
    }
}

/// Each different warning about side 0, and why it cannot play.
fn problems_in(outcome: &Outcome) -> Vec<String> {
    let mut problems: Vec<String> =
        outcome.warnings(0).take(MAX_WARNINGS).map(String::from).collect();
    problems.extend(Verdict::of(outcome).problem().map(String::from));
    problems
}

fn timings(checkup: &Checkup) -> Vec<String> {
    let mut lines = vec![format!("match         {}", checkup.result)];
    if let Some(time) = checkup.first_answer {
        lines.push(format!("first answer  {}, of {FIRST_ANSWER_TIMEOUT:?} allowed", in_ms(time)));
    }
    if let Some(&slowest) = checkup.thinking.last() {
        let median = in_ms(checkup.thinking[checkup.thinking.len() / 2]);
        let (slowest, tick) = (in_ms(slowest), checkup.tick);
        lines.push(format!("thinking      median {median}, slowest {slowest}; a tick is {tick:?}"));
    }
    lines
}

fn in_ms(time: Duration) -> String {
    format!("{:.1}ms", time.as_secs_f64() * 1000.0)
}
