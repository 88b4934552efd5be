//! `botliga league ladder`.

use std::io::{self, Write};

use botliga_games::MAX_SEED;
use botliga_league::{LadderOrder, LadderProgress, LeagueError, LocalExecutor};
use clap::value_parser;

use super::table::ladder_text;
use super::{Place, stop_flag};
use crate::commands::local::{JobsFlag, progress_bar};
use crate::exit::{tell, wrong_call};
use crate::sandbox::SandboxFlag;

/// Play the ladder's matches that are due, and print the ladder
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    place: Place,
    /// Stop after at most N matches [default: when every rating is sure enough]
    #[arg(long, value_name = "N")]
    matches: Option<u64>,
    /// Decides every match's seed [default: a fresh one]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=MAX_SEED))]
    seed: Option<u64>,
    #[command(flatten)]
    jobs: JobsFlag,
    #[command(flatten)]
    sandbox: SandboxFlag,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let league = self.place.open()?;
        if league.entry_count()? == 0 {
            return Err(wrong_call(
                "this league has no bot yet; enter one with `botliga league add`",
            ));
        }
        let sandbox = self.sandbox.sandbox()?.hiding(league.folder());
        let executor =
            LocalExecutor::new(sandbox).with_jobs(self.jobs.count()).stopped_by(stop_flag()?);
        if !league.options()?.has_ladder {
            tell(
                "The ladder is off, so a server does not show it. `league options --ladder on` changes that.",
            );
        }
        let matches_at_once = executor.matches_at_once();
        let order = LadderOrder { most_matches: self.matches, seed: self.seed, matches_at_once };
        let bar = progress_bar(0, "{spinner} {pos} matches in {elapsed}; {msg}");
        let outcome =
            league.run_ladder(order, &executor, |LadderProgress { played, versions_due }| {
                bar.set_position(played);
                bar.set_message(format!("{versions_due} ratings are not sure enough yet"));
            });
        bar.finish_and_clear();
        let LadderProgress { played, versions_due } = match outcome {
            Err(error @ LeagueError::Stopped) => anyhow::bail!("{error}; the same command goes on"),
            outcome => outcome?,
        };
        match versions_due {
            0 => tell(format_args!("{played} matches played, and nothing is left to learn")),
            due => tell(format_args!("{played} matches played; ratings that need more: {due}")),
        }
        let rows = league.ladder_table(&league.ladder_ratings()?)?;
        Ok(writeln!(io::stdout(), "{}", ladder_text(rows))?)
    }
}
