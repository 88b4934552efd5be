//! `botliga league import`.

use std::io::{self, Write};
use std::path::PathBuf;

use botliga_league::{ImportRow, ImportStatus, LocalExecutor};
use unicode_width::UnicodeWidthStr;

use super::Place;
use crate::commands::local::{JobsFlag, progress_bar};
use crate::sandbox::SandboxFlag;

/// Enter a whole class, as Moodle, Canvas or GitHub Classroom exports it
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    place: Place,
    /// The export, or any zip or folder with a file, folder or zip for each pupil
    #[arg(value_name = "ZIP|FOLDER")]
    export: PathBuf,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Also say which file starts each bot, and what was left out
    #[arg(long)]
    verbose: bool,
    #[command(flatten)]
    jobs: JobsFlag,
    #[command(flatten)]
    sandbox: SandboxFlag,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let league = self.place.open()?;
        if !self.export.exists() {
            let export = self.export.display();
            return Err(crate::exit::wrong_call(format_args!(
                "there is no file or folder {export}"
            )));
        }
        let sandbox = self.sandbox.sandbox()?.hiding(league.folder()).hiding(&self.export);
        let executor = LocalExecutor::new(sandbox).with_jobs(self.jobs.count());
        let executor = executor.stopped_by(super::cup::stop_flag()?);
        let bar = progress_bar(0, "{wide_bar} {pos}/{len} hand-ins");
        let rows = league.import(&self.export, &executor, |done, size| {
            bar.set_length(size as u64);
            bar.set_position(done as u64);
        });
        bar.finish_and_clear();
        let rows = rows.map_err(|error| error.about(&self.export.to_string_lossy()))?;
        let text = match self.json {
            true => serde_json::to_string(&rows)?,
            false => report(&rows, self.verbose),
        };
        Ok(writeln!(io::stdout(), "{text}")?)
    }
}

/// Those that were refused come last, where the organiser sees them.
fn report(rows: &[ImportRow], is_verbose: bool) -> String {
    let name_width = rows.iter().map(|row| row.name.width()).max().unwrap_or_default();
    let (mut lines, mut counts) = (Vec::new(), Vec::new());
    for (status, word) in [
        (ImportStatus::Unchanged, "unchanged"),
        (ImportStatus::Entered, "entered"),
        (ImportStatus::Refused, "refused"),
    ] {
        let group: Vec<&ImportRow> = rows.iter().filter(|row| row.status == status).collect();
        counts.push(format!("{} {word}", group.len()));
        for row in group {
            let gap = " ".repeat(name_width - row.name.width());
            lines.push(format!("{word:9}  {}{gap}  {}", row.name, summary(row)));
            let notes = row.notes.iter().filter(|_| is_verbose);
            let details =
                row.why.iter().chain(&row.warnings).chain(notes).flat_map(|it| it.lines());
            lines.extend(details.map(|line| format!("{:13}{line}", "")));
        }
    }
    format!("{}\n\n{}", lines.join("\n"), counts.join(", "))
}

fn summary(row: &ImportRow) -> String {
    match (row.status, row.version) {
        (_, None) => "no version plays".to_owned(),
        (ImportStatus::Refused, Some(version)) => format!("version {version} still plays"),
        (_, Some(version)) => format!("version {version}, {}", row.language.unwrap_or_default()),
    }
}
