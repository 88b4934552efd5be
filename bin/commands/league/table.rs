//! `botliga league table`.

use std::io::{self, Write};

use botliga_games::NEWEST_RULES;
use botliga_league::{LadderRow, League, Row, write_csv, write_ladder_csv};

use super::Place;
use super::columns::aligned;
use crate::exit::tell;

/// Print the entrants by rating, best first
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    place: Place,
    /// Print the ladder, and not the table of the cups
    #[arg(long)]
    ladder: bool,
    /// Which season [default: the current one]
    #[arg(long, value_name = "N")]
    season: Option<u32>,
    /// Print a list in JSON
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print CSV that is safe to open in a spreadsheet
    #[arg(long)]
    csv: bool,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let league = self.place.open()?.in_season(self.season)?;
        if self.ladder {
            return self.print_ladder(&league);
        }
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

    fn print_ladder(&self, league: &League) -> anyhow::Result<()> {
        let rows = league.ladder_table(&league.ladder_ratings()?)?;
        if league.season().ended_at.is_none() && rows.iter().all(|row| row.played == 0) {
            tell("the ladder has had no match yet; `botliga league ladder` plays it");
        }
        if self.csv {
            return Ok(write_ladder_csv(&rows, io::stdout())?);
        }
        let text = if self.json { serde_json::to_string(&rows)? } else { ladder_text(rows) };
        Ok(writeln!(io::stdout(), "{text}")?)
    }
}

pub fn ladder_text(rows: Vec<LadderRow>) -> String {
    let headings = [
        ">rank",
        "name",
        ">version",
        ">rating",
        ">±",
        ">played",
        ">won",
        ">drawn",
        ">lost",
        ">forfeits",
    ];
    let cells = |LadderRow { rank, name, version, rating, interval, played, record, .. }| {
        let if_rated =
            |points: f64| if played == 0 { String::new() } else { format!("{points:.0}") };
        [
            rank.to_string(),
            name,
            version.to_string(),
            if_rated(rating),
            if_rated(interval[1] - rating),
            played.to_string(),
            record.won.to_string(),
            record.drawn.to_string(),
            record.lost.to_string(),
            record.forfeited.to_string(),
        ]
    };
    aligned(headings, rows.into_iter().map(cells))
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
