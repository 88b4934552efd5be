//! What the commands that play with no server share.

use std::path::PathBuf;
use std::time::Duration;

use botliga_bots::Bot;
use botliga_games::settings::{SettingSpec, Settings};
use botliga_games::{GameKind, MAX_SEATS, MAX_SEED, Match, Setup};
use botliga_protocol::settings::Loaded;
use botliga_protocol::{DEFAULT_TURN_TIMEOUT_MS, typed_file};
use botliga_runner::MatchConfig;
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};

use crate::bot_notes;
use crate::exit::{tell, wrong_call};
use crate::settings::{SettingsFlags, located};

#[derive(clap::Args)]
pub struct MatchFlags {
    /// The game's variant
    #[arg(long, value_name = "V")]
    variant: Option<String>,
    /// The first seed; the next is N+1 [default: a fresh one]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=MAX_SEED))]
    pub seed: Option<u64>,
    /// Stop each match after this many turns
    #[arg(long, value_name = "N")]
    pub turns: Option<u32>,
    /// Start from a position given as JSON in the shape of an observation
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    settings: SettingsFlags,
    /// Wait for every answer, as at a breakpoint
    #[arg(long)]
    no_timeout: bool,
}

#[derive(clap::Args)]
pub struct JobsFlag {
    /// How many matches run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl JobsFlag {
    /// 0 is one for each core.
    pub fn count(&self) -> usize {
        self.jobs.map_or(0, usize::from)
    }
}

/// A match that is known to start, before its bots are found.
pub struct Plan {
    pub setup: Setup,
    pub teams: usize,
    /// The fewest and the most teams, since a variant may leave their number open.
    pub possible_teams: [usize; 2],
    turn_limit: Option<u32>,
    turn_timeout: Option<Duration>,
}

impl MatchFlags {
    pub fn first_seed(&self) -> anyhow::Result<u64> {
        let seed = self.seed.map_or_else(getrandom::u64, Ok);
        Ok(seed.map_err(|cause| anyhow::anyhow!("no random numbers: {cause}"))? & MAX_SEED)
    }

    /// Checks all that could stop a match from starting. It has `teams` teams if it can.
    pub fn plan(&self, game: GameKind, teams: usize) -> anyhow::Result<Plan> {
        Ok(self.plan_with_settings(game, teams, &[])?.0)
    }

    /// As [`Self::plan`], for a command that has settings of its own.
    pub fn plan_with_settings(
        &self,
        game: GameKind,
        teams: usize,
        own_specs: &[SettingSpec],
    ) -> anyhow::Result<(Plan, Settings)> {
        let loaded = self.settings.load(own_specs)?;
        let for_teams =
            |teams| Setup::for_teams(game, self.variant.as_deref(), &loaded.settings, teams);
        let mut setup = for_teams(teams).map_err(|error| located(error, &loaded))?.without_waits();
        let scenario = self.scenario.as_deref().map(typed_file::read_json);
        setup.scenario = scenario.transpose().map_err(wrong_call)?;
        let file = self.scenario.clone().unwrap_or_default();
        let sample = Match::new(setup)
            .map_err(|error| wrong_call(format_args!("{}: {error}", file.display())))?;
        for warning in sample.scenario_warnings() {
            tell(format_args!("warning: {}: {warning}", file.display()));
        }
        let plan = self.plan_with(&sample, &loaded);
        let possible_teams = [1, MAX_SEATS].map(|teams| {
            for_teams(teams).and_then(Match::new).map_or(plan.teams, |game| game.score().len())
        });
        Ok((Plan { possible_teams, ..plan }, loaded.settings))
    }

    /// For a comparison, which needs exactly two teams.
    pub fn plan_for_two(&self, game: GameKind) -> anyhow::Result<Plan> {
        let plan = self.plan(game, 2)?;
        if plan.teams != 2 {
            let Setup { game, variant, .. } = &plan.setup;
            return Err(wrong_call(format_args!(
                "a comparison needs a variant with two teams, and {game} {variant} has more"
            )));
        }
        Ok(plan)
    }

    /// For a match that has already begun.
    pub fn plan_for(&self, game: &Match) -> anyhow::Result<Plan> {
        Ok(self.plan_with(game, &self.settings.load(&[])?))
    }

    fn plan_with(&self, game: &Match, loaded: &Loaded) -> Plan {
        let timeout_ms =
            loaded.settings.whole("turn_timeout_ms").unwrap_or(DEFAULT_TURN_TIMEOUT_MS);
        let teams = game.score().len();
        Plan {
            setup: game.setup().clone(),
            teams,
            possible_teams: [teams; 2],
            turn_limit: self.turns,
            turn_timeout: (!self.no_timeout).then(|| Duration::from_millis(timeout_ms as u64)),
        }
    }
}

impl Plan {
    /// Finds and builds a bot for each team. What they print is shown above `progress`.
    pub fn config(
        self,
        words: &[impl AsRef<str>],
        progress: &ProgressBar,
    ) -> anyhow::Result<MatchConfig> {
        let bots = words.iter().map(|word| super::resolve_bot(word.as_ref(), &[self.setup.game]));
        let progress = progress.clone();
        Ok(MatchConfig {
            bots: bots.collect::<anyhow::Result<Vec<Bot>>>()?,
            setup: self.setup,
            turn_limit: self.turn_limit,
            turn_timeout: self.turn_timeout,
            notes: bot_notes::shown_with(move |line| progress.suspend(|| tell(line))),
        })
    }
}

/// A progress bar that appears only in a terminal, once it is first updated.
pub fn progress_bar(length: u64, template: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(length).with_style(style)
}
