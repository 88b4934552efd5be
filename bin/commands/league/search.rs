//! `botliga league search`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use botliga_league::{DayPart, League, MatchFilter, MatchId, MatchKind, MatchRecord};
use botliga_league::{MatchResultFilter, read_time_and_date, time_and_date};
use clap::value_parser;
use serde_json::json;

use super::Place;
use super::columns::aligned;
use super::matches::Listing;
use crate::exit::tell;

/// Find matches of the ladder, cups and challenges, newest first
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    place: Place,
    /// Only this entrant's
    #[arg(long, value_name = "NAME")]
    entrant: Option<String>,
    /// Only those of this version of the entrant's bot
    #[arg(long, value_name = "N", requires = "entrant")]
    version: Option<u32>,
    /// Only against this entrant or house bot
    #[arg(long, value_name = "NAME")]
    opponent: Option<String>,
    /// How it ended for the entrant: won, drawn, lost or forfeited
    #[arg(long, value_parser = |word: &str| serde_json::from_value::<MatchResultFilter>(json!(word)))]
    result: Option<MatchResultFilter>,
    /// ladder, cup or challenge
    #[arg(long, value_parser = |word: &str| serde_json::from_value::<MatchKind>(json!(word)))]
    kind: Option<MatchKind>,
    /// Only those of this season
    #[arg(long, value_name = "N")]
    season: Option<u32>,
    /// From this day or time on, as in 2027-03-05 or "2027-03-05 18:00"
    #[arg(long, value_name = "WHEN", value_parser = |text: &str| read_time_and_date(text, DayPart::Start))]
    since: Option<i64>,
    /// Up to the end of this day, or up to this time
    #[arg(long, value_name = "WHEN", value_parser = |text: &str| read_time_and_date(text, DayPart::End))]
    until: Option<i64>,
    /// Only those older than the match with this id, which gives the next page
    #[arg(long, value_name = "ID")]
    before: Option<MatchId>,
    /// How many to list
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = value_parser!(u32).range(1..=100_000))]
    limit: u32,
    /// Copy their recordings into this folder, without any bot's log
    #[arg(long, value_name = "FOLDER")]
    copy_to: Option<PathBuf>,
    /// Print each match as a line of JSON
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let league = self.place.open()?;
        let Self { entrant, version, opponent, result, kind, season, since, until, before, .. } =
            self;
        let filter = MatchFilter {
            entrant,
            version,
            opponent,
            result,
            kind,
            cup: None,
            season,
            since,
            until,
            before,
        };
        let (matches, older) = league.search_page(&filter, self.limit as usize)?;
        let listing = Listing::new(&league)?;
        if self.json {
            listing.print_json(&matches)?;
        } else {
            let cells = |played: &MatchRecord| {
                let [teams, score, outcome, recording] = listing.cells(played);
                let (id, time) = (played.id.to_string(), time_and_date(played.played_at));
                [id, time, played.kind.name().to_owned(), teams, score, outcome, recording]
            };
            let headings = [">id", "time", "kind", "teams", "score", "outcome", "recording"];
            writeln!(io::stdout(), "{}", aligned(headings, matches.iter().map(cells)))?;
        }
        if let Some(folder) = &self.copy_to {
            copy_recordings(&league, &matches, folder)?;
        }
        if let Some(id) = older {
            tell(format_args!("There are older ones. Add --before {id} to list them."));
        }
        Ok(())
    }
}

fn copy_recordings(league: &League, matches: &[MatchRecord], folder: &Path) -> anyhow::Result<()> {
    let cannot_write = || format!("cannot write to {}", folder.display());
    fs::create_dir_all(folder).with_context(cannot_write)?;
    let mut copied = 0;
    for played in matches {
        if let Some(path) = league.recording_path(played).filter(|path| path.is_file()) {
            fs::copy(path, folder.join(format!("match-{}", played.id)))
                .with_context(cannot_write)?;
            copied += 1;
        }
    }
    let missing = matches.len() - copied;
    tell(format_args!(
        "{} has {copied} recordings; matches without one: {missing}",
        folder.display()
    ));
    Ok(())
}
