//! `botliga league table`.

use std::io::{self, Write};

use botliga_games::NEWEST_RULES;
use botliga_league::{Row, write_csv};

use super::Place;
use super::columns::aligned;
use crate::exit::tell;

/// Print the entrants by rating, best first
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
        let rows = league.table()?;
        if let Some(cup) = league.unfinished_cup()? {
            tell(format_args!("cup {} is unfinished; its matches so far count", cup.number));
        }
        let version = league.rules().setup.rules_version();
        if version != NEWEST_RULES {
            tell(format_args!(
                "this league plays under rules {version}: try bots with --set rules={version}"
            ));
        }
        if self.csv {
            return Ok(write_csv(&rows, io::stdout())?);
        }
        let text = if self.json { serde_json::to_string(&rows)? } else { as_text(rows) };
        Ok(writeln!(io::stdout(), "{text}")?)
    }
}

fn as_text(rows: Vec<Row>) -> String {
    let headings = [
        ">rank",
        "name",
        ">rating",
        ">±",
        ">played",
        ">won",
        ">drawn",
        ">lost",
        ">forfeits",
        ">cups",
    ];
    let cells = |row: Row| {
        [
            row.rank.to_string(),
            row.name,
            format!("{:.0}", row.rating),
            format!("{:.0}", 2.0 * row.deviation),
            row.played.to_string(),
            row.won.to_string(),
            row.drawn.to_string(),
            row.lost.to_string(),
            row.forfeited.to_string(),
            row.cups_won.to_string(),
        ]
    };
    aligned(headings, rows.into_iter().map(cells))
}
