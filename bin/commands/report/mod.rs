//! `botliga report`.

mod drill_files;
mod text;

use std::io::{self, Write};
use std::path::PathBuf;

use botliga_games::GameKind;
use botliga_runner::WorkQueue;
use botliga_runner::report::{Focus, ReportError, Request};

use super::local::progress_bar;
use crate::exit::{tell, wrong_call};

/// The most warnings that are printed. `--json` has all of them.
const MAX_WARNINGS: usize = 10;

/// Find out why a bot loses: statistics of recordings, and the turns that cost most
#[derive(clap::Args)]
#[command(after_help = "Example: botliga report saved0 saved1 --team 0")]
pub struct Arguments {
    /// Recordings, or folders that hold some
    #[arg(value_name = "RECORDING", required = true)]
    recordings: Vec<PathBuf>,
    /// Look only for the mistakes of this team; the first is 0
    #[arg(long, value_name = "N")]
    team: Option<usize>,
    /// Look only for the mistakes of the bot with this name, on whichever side it played
    #[arg(long, value_name = "NAME", conflicts_with = "team")]
    bot: Option<String>,
    /// Read only this game's recordings [default: the game that has most]
    #[arg(long, value_name = "G")]
    game: Option<GameKind>,
    /// How many costly moments to show for each team; 0 is quickest
    #[arg(long, value_name = "N", default_value_t = 5)]
    moments: usize,
    /// Save each of those moments as a drill in this folder
    #[arg(long, value_name = "FOLDER")]
    drills: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let request = Request {
            paths: self.recordings,
            game: self.game,
            focus: self.team.map(Focus::Team).or(self.bot.map(Focus::Bot)).unwrap_or_default(),
            moments: self.moments,
            queue: WorkQueue::default(),
            deadline: None,
        };
        let progress = progress_bar(1, "{wide_bar} {pos}/{len} recordings");
        let report = request.run(|done, count| {
            progress.set_length(count as u64);
            progress.set_position(done as u64);
        });
        progress.finish_and_clear();
        let report = report.map_err(|error| match error {
            ReportError::NoSuchTeam { .. } | ReportError::NoSuchBot { .. } => wrong_call(error),
            other => other.into(),
        })?;

        for warning in report.warnings.iter().take(MAX_WARNINGS) {
            tell(format_args!("warning: {warning}"));
        }
        if report.warnings.len() > MAX_WARNINGS {
            tell(format_args!("warning: `--json` lists all {} warnings", report.warnings.len()));
        }
        let shown =
            if self.json { serde_json::to_string(&report)? } else { text::describe(&report) };
        writeln!(io::stdout(), "{shown}")?;
        self.drills.map_or(Ok(()), |folder| drill_files::save(&report, &folder))
    }
}
