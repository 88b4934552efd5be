//! `botliga league options`.

use std::io::{self, Write};
use std::str::FromStr;

use botliga_league::{CupSystem, DayPart, Options, read_time_and_date, time_and_date};

use super::columns::aligned;
use super::{Format, Place};
use crate::exit::tell;

/// Print how the league is run, or change it; a running server follows at once
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    place: Place,
    /// Whether a server plays and shows the ladder
    #[arg(long)]
    ladder: Option<Switch>,
    /// When entries freeze: 2027-03-05, "2027-03-05 18:00", "2027-03-05 18:00 UTC" or none
    #[arg(long, value_name = "WHEN", value_parser = read_deadline)]
    deadline: Option<OrNone<i64>>,
    /// The join link admits nobody once the league has this many entrants
    #[arg(long, value_name = "N")]
    max_entrants: Option<u32>,
    /// How many people may share an entry
    #[arg(long, value_name = "N")]
    team_size: Option<u32>,
    /// The disk space for all recordings, or none; beyond it the oldest are deleted
    #[arg(long, value_name = "MB", value_parser = read_number::<u64>)]
    recordings_mb: Option<OrNone<u64>>,
    /// How a cup pairs its entries before the knockout
    #[arg(long, value_name = "FORMAT")]
    cup_format: Option<Format>,
    /// A cup takes only the ladder's best N, or with none everybody
    #[arg(long, value_name = "N", value_parser = read_number::<u32>)]
    cup_top: Option<OrNone<u32>>,
    /// Print them as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Switch {
    On,
    Off,
}

/// A value, or the word `none`.
#[derive(Clone, Copy)]
struct OrNone<T>(Option<T>);

fn read_or_none<T>(
    text: &str,
    read: impl Fn(&str) -> Result<T, String>,
) -> Result<OrNone<T>, String> {
    let text = Some(text.trim()).filter(|text| !text.eq_ignore_ascii_case("none"));
    text.map(read).transpose().map(OrNone)
}

fn read_deadline(text: &str) -> Result<OrNone<i64>, String> {
    read_or_none(text, |text| read_time_and_date(text, DayPart::End))
}

fn read_number<T: FromStr>(text: &str) -> Result<OrNone<T>, String> {
    read_or_none(text, |text| text.parse().map_err(|_| "write a whole number, or none".to_owned()))
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let league = self.place.open()?;
        let options = league.change_options(|options| *options = self.applied_to(options))?;
        if self.recordings_mb.is_some() {
            league.trim_recordings()?;
        }
        if let Err(frozen) = league.check_deadline() {
            tell(frozen);
        }
        let text = match self.json {
            true => serde_json::to_string(&options)?,
            false => as_text(&options, league.recording_bytes()?),
        };
        Ok(writeln!(io::stdout(), "{text}")?)
    }

    fn applied_to(&self, old: &Options) -> Options {
        Options {
            has_ladder: self.ladder.map_or(old.has_ladder, |switch| switch == Switch::On),
            deadline: self.deadline.map_or(old.deadline, |given| given.0),
            max_entrants: self.max_entrants.unwrap_or(old.max_entrants),
            team_size: self.team_size.unwrap_or(old.team_size),
            recordings_mb: self.recordings_mb.map_or(old.recordings_mb, |given| given.0),
            cup_system: self.cup_format.map_or(old.cup_system, Into::into),
            cup_top: self.cup_top.map_or(old.cup_top, |given| given.0),
        }
    }
}

fn as_text(options: &Options, recording_bytes: u64) -> String {
    let or_none = |value: Option<String>| value.unwrap_or("none".to_owned());
    let budget = or_none(options.recordings_mb.map(|it| it.to_string()));
    let format = match options.cup_system {
        CupSystem::RoundRobin => "round-robin",
        CupSystem::Swiss => "swiss",
    };
    let rows = [
        ("--ladder", if options.has_ladder { "on" } else { "off" }.to_owned()),
        ("--deadline", or_none(options.deadline.map(time_and_date))),
        ("--max-entrants", options.max_entrants.to_string()),
        ("--team-size", options.team_size.to_string()),
        ("--recordings-mb", format!("{budget} (they take {} MB now)", recording_bytes >> 20)),
        ("--cup-format", format.to_owned()),
        ("--cup-top", or_none(options.cup_top.map(|it| it.to_string()))),
    ];
    aligned(["option", "value"], rows.map(|(flag, value)| [flag.to_owned(), value]))
}
