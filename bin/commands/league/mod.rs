//! `botliga league`.

mod backup;
mod bracket;
pub(super) mod columns;
mod cup;
mod entrants;
mod import;
mod init;
mod ladder;
mod marks;
mod matches;
mod options;
mod search;
mod season;
mod sign_up;
mod table;

use std::path::PathBuf;

use botliga_league::{Bracket, CupSystem, League, LeagueError};

use crate::exit::wrong_call;
pub use cup::stop_flag;

/// Keep a league of bots, play its ladder and its cups, and rate them
#[derive(clap::Args)]
#[command(after_help = "\
Example: botliga league init class --game soccer --variant 1v1
         botliga league add class ada ada/
         botliga league add class house greedy
         botliga league cup class
         botliga league table class")]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    #[command(after_help = "Example: botliga league init class --game soccer --variant 1v1")]
    Init(init::Arguments),
    #[command(after_help = "Example: botliga league add class ada ada/")]
    Add(entrants::Add),
    #[command(after_help = "Example: botliga league import class submissions.zip")]
    Import(import::Arguments),
    #[command(after_help = "Example: botliga league ladder class --matches 1000")]
    Ladder(ladder::Arguments),
    #[command(after_help = "Example: botliga league cup class --format swiss")]
    Cup(cup::Arguments),
    #[command(after_help = "Example: botliga league table class --csv > marks.csv")]
    Table(table::Arguments),
    #[command(after_help = "Example: botliga league marks class --csv > marks.csv")]
    Marks(marks::Arguments),
    #[command(after_help = "Example: botliga league bracket class")]
    Bracket(bracket::Arguments),
    #[command(after_help = "Example: botliga league matches class ada")]
    Matches(matches::Arguments),
    #[command(after_help = "Example: botliga league search class --entrant ada --result lost")]
    Search(search::Arguments),
    #[command(after_help = "Example: botliga league choose class ada 3")]
    Choose(entrants::Choose),
    #[command(after_help = "Example: botliga league options class --deadline \"2027-03-05 18:00\"")]
    Options(options::Arguments),
    #[command(after_help = "Example: botliga league sign-up class --open")]
    SignUp(sign_up::Arguments),
    #[command(after_help = "Example: botliga league new-season class --variant kid-4v4")]
    NewSeason(season::NewSeason),
    /// List the seasons, with what each played
    #[command(after_help = "Example: botliga league seasons class")]
    Seasons(Place),
    #[command(after_help = "Example: botliga league backup class class-monday")]
    Backup(backup::Arguments),
    /// List the entrants, with their newest versions and whether they hold a token
    #[command(after_help = "Example: botliga league entrants class")]
    Entrants(Place),
    #[command(after_help = "Example: botliga league source class ada ada-copy")]
    Source(entrants::Source),
    /// Print a new token with which NAME can upload bots; an older one stops working
    #[command(after_help = "Example: botliga league invite class ada")]
    Invite(entrants::Named),
    /// Make NAME's token stop working
    #[command(after_help = "Example: botliga league revoke class ada")]
    Revoke(entrants::Named),
    /// Leave NAME out of the table and of later cups; its results stay
    #[command(after_help = "Example: botliga league remove class ada")]
    Remove(entrants::Named),
    /// Drop an unfinished cup with its matches
    #[command(after_help = "Example: botliga league discard class")]
    Discard(Place),
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let outcome = match self.command {
            Command::Init(arguments) => arguments.run(),
            Command::Add(arguments) => arguments.run(),
            Command::Import(arguments) => arguments.run(),
            Command::Cup(arguments) => arguments.run(),
            Command::Table(arguments) => arguments.run(),
            Command::Marks(arguments) => arguments.run(),
            Command::Bracket(arguments) => arguments.run(),
            Command::Matches(arguments) => arguments.run(),
            Command::Ladder(arguments) => arguments.run(),
            Command::Search(arguments) => arguments.run(),
            Command::Choose(arguments) => arguments.run(),
            Command::Options(arguments) => arguments.run(),
            Command::SignUp(arguments) => arguments.run(),
            Command::NewSeason(arguments) => arguments.run(),
            Command::Seasons(place) => season::list(&place),
            Command::Backup(arguments) => arguments.run(),
            Command::Entrants(place) => entrants::list(&place),
            Command::Source(arguments) => arguments.run(),
            Command::Invite(named) => named.invite(),
            Command::Revoke(named) => named.revoke(),
            Command::Remove(named) => named.remove(),
            Command::Discard(place) => cup::discard(&place),
        };
        outcome.map_err(|error| match error.downcast_ref::<LeagueError>() {
            Some(known) if known.is_callers_fault() => wrong_call(known),
            _ => error,
        })
    }
}

#[derive(clap::Args)]
struct Place {
    /// The league's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Place {
    fn open(&self) -> Result<League, LeagueError> {
        League::open(&self.folder)
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Everybody meets everybody
    RoundRobin,
    /// A few rounds, between entries that have done about as well
    Swiss,
}

impl From<Format> for CupSystem {
    fn from(format: Format) -> Self {
        match format {
            Format::RoundRobin => Self::RoundRobin,
            Format::Swiss => Self::Swiss,
        }
    }
}

#[derive(clap::Args)]
struct CupFlag {
    /// Which cup [default: the last]
    #[arg(long, value_name = "N")]
    cup: Option<u32>,
}

impl CupFlag {
    fn bracket(&self, league: &League) -> anyhow::Result<Bracket> {
        let Some(last) = league.last_cup()? else {
            return Err(wrong_call(
                "this league has had no cup yet; play one with `botliga league cup`",
            ));
        };
        let number = self.cup.unwrap_or(last.number);
        let bracket = league.bracket(number)?;
        bracket.ok_or_else(|| wrong_call(format_args!("this league has had no cup {number}")))
    }
}
