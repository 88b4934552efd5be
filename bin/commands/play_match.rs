//! `botliga match`.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use botliga_client::host::Bot;
use botliga_games::{GameKind, MAX_SEED, Match, Setup};
use botliga_league::{Batch, Fixture, Tally};
use botliga_protocol::settings::{Layer, Loaded};
use botliga_protocol::{DEFAULT_TURN_TIMEOUT_MS, typed_file};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};

use crate::bot_notes;
use crate::exit::{tell, wrong_call};
use crate::settings::{SettingsFlags, located};

/// Play matches with no server, as fast as the bots answer
#[derive(clap::Args)]
#[command(after_help = "Example: botliga match soccer my_bot.py greedy --games 100")]
pub struct Arguments {
    /// The game to play
    game: GameKind,
    /// One for each team: a house bot's name, a source file, or a command line in quotes
    #[arg(value_name = "BOT", required = true)]
    bots: Vec<String>,
    /// The game's variant
    #[arg(long, value_name = "V")]
    variant: Option<String>,
    /// The first match's seed; the next gets N+1 [default: a fresh one]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=MAX_SEED))]
    seed: Option<u64>,
    /// How many matches to play; sides are never swapped
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..=MAX_SEED))]
    games: u64,
    /// How many matches run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Stop each match after this many turns
    #[arg(long, value_name = "N")]
    turns: Option<u32>,
    /// Start from a position given as JSON in the shape of an observation
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
    /// Record the match; with --games, each file's name gains its seed
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    settings: SettingsFlags,
    /// Wait for every answer, as at a breakpoint
    #[arg(long)]
    no_timeout: bool,
    /// Print each result as a line of JSON
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let loaded = self.settings.load(Layer::default(), Layer::default())?;
        let setup = self.setup(&loaded)?;
        let bots = self.bots.iter().map(|word| super::resolve_bot(word, &[self.game]));
        let bots = bots.collect::<anyhow::Result<Vec<Bot>>>()?;
        let timeout_ms =
            loaded.settings.whole("turn_timeout_ms").unwrap_or(DEFAULT_TURN_TIMEOUT_MS);
        let progress = progress_bar(self.games);
        let bar_for_notes = progress.clone();
        let batch = Batch {
            fixture: Fixture {
                setup,
                bots,
                turn_limit: self.turns,
                turn_timeout: (!self.no_timeout).then(|| Duration::from_millis(timeout_ms as u64)),
                notes: bot_notes::shown_with(move |line| bar_for_notes.suspend(|| tell(line))),
            },
            first_seed: self.seed.map_or_else(fresh_seed, Ok)?,
            games: self.games,
            jobs: self.jobs.map_or(0, usize::from),
            record_to: self.record.clone(),
        };
        self.play(&batch, &progress)
    }

    /// Checks all that could stop a match from starting, before any does.
    fn setup(&self, loaded: &Loaded) -> anyhow::Result<Setup> {
        let setup =
            Setup::for_teams(self.game, self.variant.as_deref(), &loaded.settings, self.bots.len());
        let mut setup = setup.map_err(|error| located(error, loaded))?.without_waits();
        let scenario = self.scenario.as_deref().map(typed_file::read_json);
        setup.scenario = scenario.transpose().map_err(wrong_call)?;
        let file = self.scenario.clone().unwrap_or_default();
        let sample = Match::new(setup.clone());
        let sample =
            sample.map_err(|error| wrong_call(format_args!("{}: {error}", file.display())))?;
        for warning in sample.scenario_warnings() {
            tell(format_args!("warning: {}: {warning}", file.display()));
        }
        let (teams, given) = (sample.score().len(), self.bots.len());
        if given != teams {
            let Setup { game, variant, .. } = &setup;
            return Err(wrong_call(format_args!(
                "{game} {variant} has {teams} teams, so it needs {teams} bots, not {given}; \
                 put a command line in quotes"
            )));
        }
        Ok(setup)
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

fn fresh_seed() -> anyhow::Result<u64> {
    let random = getrandom::u64().map_err(|cause| anyhow::anyhow!("no random numbers: {cause}"))?;
    Ok(random & MAX_SEED)
}

/// It shows only in a terminal.
fn progress_bar(games: u64) -> ProgressBar {
    if games == 1 {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} matches, {eta} left");
    let bar = ProgressBar::new(games).with_style(style.expect("the template is valid"));
    bar.tick();
    bar
}

fn summary(batch: &Batch, tallies: &[Tally], elapsed: Duration) -> String {
    let names = batch.fixture.bots.iter().map(Bot::name);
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
