//! `botliga league marks`.

use std::io::{self, Write};

use botliga_league::{MarkEvidence, MarkRow, write_marks_csv};

use super::Place;
use super::columns::aligned;
use crate::exit::tell;

/// Print a row for every pupil: drills cleared, bosses beaten and rating
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    place: Place,
    /// Print a list in JSON
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print CSV that is safe to open in a spreadsheet
    #[arg(long)]
    csv: bool,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let league = self.place.open()?;
        let rows = league.marks(&league.ladder_ratings()?)?;
        if rows.iter().any(|row| row.evidence == Some(MarkEvidence::BrowsersWord)) {
            tell(
                "some marks are only the browser's word: the server had no sandbox for that code, \
                 or lacked its language",
            );
        }
        let waiting: usize = rows.iter().map(|row| row.awaiting_check).sum();
        if waiting > 0 {
            tell(format_args!(
                "cleared lessons that count once the server has run them: {waiting}"
            ));
        }
        let mut output = Vec::new();
        match (self.csv, self.json) {
            (true, _) => write_marks_csv(&rows, &mut output)?,
            (_, true) => writeln!(output, "{}", serde_json::to_string(&rows)?)?,
            _ => writeln!(output, "{}", as_text(rows))?,
        }
        Ok(io::stdout().write_all(&output)?)
    }
}

fn as_text(rows: Vec<MarkRow>) -> String {
    let headings = ["name", ">drills", ">bosses", "evidence", ">version", ">rating", "working on"];
    let or_dash = |text: Option<String>| text.unwrap_or_else(|| "-".to_owned());
    let cells = |row: MarkRow| {
        let evidence = serde_json::json!(row.evidence).as_str().map(str::to_owned);
        let working_on = row.working_on.zip(row.runs);
        [
            row.name,
            row.drills_cleared.to_string(),
            row.bosses_beaten.to_string(),
            or_dash(evidence),
            or_dash(row.version.map(|version| version.to_string())),
            or_dash(row.rating.map(|rating| format!("{rating:.0}"))),
            or_dash(working_on.map(|(lesson, runs)| format!("{lesson}, run {runs}"))),
        ]
    };
    aligned(headings, rows.into_iter().map(cells))
}
