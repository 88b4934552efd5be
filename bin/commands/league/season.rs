//! `botliga league new-season` and `botliga league seasons`.

use std::io::{self, Write};

use botliga_league::{Season, time_and_date};

use super::Place;
use super::columns::aligned;
use super::init::{read_rules, rules_in_words};
use crate::settings::SettingsFlags;

/// End the season, and start one with an empty ladder and table; entrants and their bots stay
#[derive(clap::Args)]
pub struct NewSeason {
    #[command(flatten)]
    place: Place,
    /// Another variant of the league's game [default: the same]
    #[arg(long, value_name = "V")]
    variant: Option<String>,
    #[command(flatten)]
    settings: SettingsFlags,
}

impl NewSeason {
    pub fn run(self) -> anyhow::Result<()> {
        let league = self.place.open()?;
        let variant = self.variant.as_deref();
        let rules = read_rules(&self.settings, |given| league.rules().changed(variant, given))?;
        let (old, new) = (league.season().number, league.start_season(&rules)?.season().number);
        Ok(writeln!(
            io::stdout(),
            "Season {old} has ended. `botliga league table --season {old}` still shows it.\n\
             Season {new} plays {}",
            rules_in_words(&rules)
        )?)
    }
}

pub fn list(place: &Place) -> anyhow::Result<()> {
    let cells = |Season { number, rules, started_at, ended_at }| {
        let (version, ended) = (rules.setup.rules_version(), ended_at.map(time_and_date));
        [
            number.to_string(),
            rules.setup.variant,
            version.to_string(),
            time_and_date(started_at),
            ended.unwrap_or_default(),
        ]
    };
    let rows = place.open()?.seasons()?.into_iter().map(cells);
    Ok(writeln!(
        io::stdout(),
        "{}",
        aligned([">season", "variant", ">rules", "began", "ended"], rows)
    )?)
}
