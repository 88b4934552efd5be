//! `botliga match`.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use botliga_bots::Bot;
use botliga_games::{GameKind, MAX_SEED, Setup};
use botliga_runner::{Batch, Opening, SourceError, Tally};
use clap::value_parser;
use indicatif::ProgressBar;

use super::local::{JobsFlag, MatchFlags, Plan, progress_bar};
use crate::commands::house_bots;
use crate::exit::{tell, wrong_call};

/// Play matches with no server, as fast as the bots answer
#[derive(clap::Args)]
#[command(after_help = "Example: botliga match soccer my_bot.py greedy --games 100")]
pub struct Arguments {
    /// The game to play
    game: GameKind,
    #[arg(help = house_bots::help(
        "One for each team: a house bot, a bot's folder, a source file, or a command line in quotes"
    ))]
    #[arg(value_name = "BOT", required = true)]
    bots: Vec<String>,
    /// How many matches to play; sides are never swapped
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..=MAX_SEED))]
    games: u64,
    #[command(flatten)]
    jobs: JobsFlag,
    #[command(flatten)]
    flags: MatchFlags,
    /// Play on from a recording, with its seed and settings
    #[arg(long, value_name = "RECORDING", requires = "turn")]
    #[arg(conflicts_with_all = ["variant", "seed", "games", "scenario", "properties", "set"])]
    from: Option<PathBuf>,
    /// The first turn of that recording that these bots play
    #[arg(long, value_name = "N", requires = "from")]
    turn: Option<u32>,
    /// Record the match; with --games, each file's name gains its seed
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Then open the match in a browser, with the bots' logs and drawings, until Ctrl-C
    #[arg(long, conflicts_with = "games")]
    watch: bool,
    /// Print each result as a line of JSON
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(mut self) -> anyhow::Result<()> {
        if !self.watch {
            return self.play_all();
        }
        let scratch = tempfile::tempdir()?;
        let recording = self.record.get_or_insert_with(|| scratch.path().join("match")).clone();
        self.play_all()?;
        let output: Box<dyn Write> =
            if self.json { Box::new(io::stderr()) } else { Box::new(io::stdout()) };
        crate::page::serve_replay(&recording, self.turn.map(u64::from), output)
    }

    fn play_all(&self) -> anyhow::Result<()> {
        if let (Some(recording), Some(turn)) = (&self.from, self.turn) {
            return self.play_from(recording, turn);
        }
        let plan = self.flags.plan(self.game, self.bots.len())?;
        if plan.teams != self.bots.len() {
            return Err(self.wrong_number_of_bots(&plan));
        }
        let progress = match self.games {
            1 => ProgressBar::hidden(),
            games => progress_bar(games, "{wide_bar} {pos}/{len} matches, {eta} left"),
        };
        let batch = Batch {
            config: plan.config(&self.bots, &progress)?,
            first_seed: self.flags.first_seed()?,
            games: self.games,
            jobs: self.jobs.count(),
            record_to: self.record.clone(),
        };
        progress.tick();
        self.play(&batch, &progress)
    }

    fn play_from(&self, recording: &Path, turn: u32) -> anyhow::Result<()> {
        let opening = Opening::read(recording, turn).map_err(|error| match error {
            SourceError::NoSuchTurn { .. } => wrong_call(error),
            SourceError::Unusable { .. } => error.into(),
        })?;
        let plan = self.flags.plan_for(opening.game())?;
        if plan.setup.game != self.game {
            let (file, recorded) = (recording.display(), plan.setup.game);
            return Err(wrong_call(format_args!("{file} is of {recorded}, not {}", self.game)));
        }
        if plan.teams != self.bots.len() {
            return Err(self.wrong_number_of_bots(&plan));
        }
        let config = plan.config(&self.bots, &ProgressBar::hidden())?;
        let result = config.play_from(&opening, self.record.as_deref())?;
        Ok(writeln!(io::stdout(), "{}", super::result_line(&result, self.json))?)
    }

    fn wrong_number_of_bots(&self, plan: &Plan) -> anyhow::Error {
        let [fewest, most] = plan.possible_teams;
        let Setup { game, variant, .. } = &plan.setup;
        let teams = if fewest == most { most.to_string() } else { format!("{fewest} to {most}") };
        let given = self.bots.len();
        let hint = if given > most { "; put a command line in quotes" } else { "" };
        wrong_call(format_args!(
            "{game} {variant} has {teams} teams, so it needs {teams} bots, not {given}{hint}"
        ))
    }

    fn play(&self, batch: &Batch, progress: &ProgressBar) -> anyhow::Result<()> {
        let started_at = Instant::now();
        let mut tallies = vec![Tally::default(); self.bots.len()];
        let mut printed = Ok(());
        let played = batch.run(|result| {
            for (team, tally) in tallies.iter_mut().enumerate() {
                tally.add(&result, team);
            }
            if self.json || self.games == 1 {
                let line = super::result_line(&result, self.json);
                printed = progress.suspend(|| writeln!(io::stdout(), "{line}"));
            }
            progress.inc(1);
            if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        progress.finish_and_clear();
        played?;
        printed?;

        let has_faults = tallies.iter().any(|tally| tally.missed + tally.invalid > 0);
        if self.games > 1 || has_faults {
            let summary = summary(batch, &tallies, started_at.elapsed());
            if self.json {
                tell(summary);
            } else {
                writeln!(io::stdout(), "{summary}")?;
            }
        }
        Ok(())
    }
}

fn summary(batch: &Batch, tallies: &[Tally], elapsed: Duration) -> String {
    let names = batch.config.bots.iter().map(Bot::name);
    let width = names.clone().map(|name| name.chars().count()).fold("bot".len(), usize::max);
    let mut lines =
        vec![format!("team  {:width$}    won  drawn   lost  mean score  missed  invalid", "bot")];
    for (team, (name, tally)) in names.zip(tallies).enumerate() {
        let Tally { won, drawn, lost, missed, invalid, .. } = tally;
        let mean = tally.mean_score();
        lines.push(format!(
            "{team:<4}  {name:width$} {won:6} {drawn:6} {lost:6} {mean:11.2} {missed:7} {invalid:8}"
        ));
    }
    if batch.games > 1 {
        let (games, seed, seconds) = (batch.games, batch.first_seed, elapsed.as_secs_f64());
        lines.push(format!("{games} matches from seed {seed} in {seconds:.1} s"));
    }
    lines.join("\n")
}
