//! `botliga league matches`, and how any match is listed.

use std::collections::BTreeMap;
use std::io::{self, Write};

use botliga_games::text::score_line;
use botliga_league::{EntrantId, League, LeagueError, MatchRecord, Player};
use serde_json::{Value, json};

use super::columns::aligned;
use super::{CupFlag, Place};

/// List a cup's matches, with the recording of each
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    place: Place,
    /// Only this entrant's
    name: Option<String>,
    #[command(flatten)]
    cup: CupFlag,
    /// Print each match as a line of JSON
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let league = self.place.open()?;
        let mut matches = league.cup_matches(self.cup.bracket(&league)?.cup.number)?;
        if let Some(name) = &self.name {
            let entrant = Some(league.entrant_named(name)?.id);
            matches.retain(|played| played.sides.iter().any(|it| it.player.entrant() == entrant));
        }
        let listing = Listing::new(&league)?;
        if self.json {
            return listing.print_json(&matches);
        }
        let cells = |played: &MatchRecord| {
            let round = played.in_cup.map(|place| place.round.to_string()).unwrap_or_default();
            let [teams, score, outcome, recording] = listing.cells(played);
            [round, teams, score, outcome, recording]
        };
        let headings = [">round", "teams", "score", "outcome", "recording"];
        Ok(writeln!(io::stdout(), "{}", aligned(headings, matches.iter().map(cells)))?)
    }
}

/// Turns a league's matches into text.
pub struct Listing<'a> {
    league: &'a League,
    names: BTreeMap<EntrantId, String>,
}

impl<'a> Listing<'a> {
    pub fn new(league: &'a League) -> Result<Self, LeagueError> {
        Ok(Self {
            league,
            names: league.entrants()?.into_iter().map(|it| (it.id, it.name)).collect(),
        })
    }

    pub fn print_json(&self, matches: &[MatchRecord]) -> anyhow::Result<()> {
        let mut output = io::stdout().lock();
        Ok(matches.iter().try_for_each(|played| writeln!(output, "{}", self.as_json(played)))?)
    }

    /// Its teams, score, outcome and recording.
    pub fn cells(&self, played: &MatchRecord) -> [String; 4] {
        let teams = self.teams(played);
        let faults = teams.iter().zip(&played.sides);
        let faults = faults.filter_map(|(name, side)| Some(format!("{name} {}", side.fault?)));
        let outcome = match played.winner {
            _ if played.is_forfeit() => faults.collect::<Vec<_>>().join(", "),
            Some(side) => format!("{} wins", teams[side]),
            None => "draw".to_owned(),
        };
        let score: Vec<i64> = played.sides.iter().map(|side| side.score).collect();
        [teams.join(" v "), score_line(&score), outcome, self.recording(played).unwrap_or_default()]
    }

    fn as_json(&self, played: &MatchRecord) -> Value {
        let each_side = |part: fn(&botliga_league::MatchSide) -> Value| {
            played.sides.iter().map(part).collect::<Value>()
        };
        json!({
            "cup": played.in_cup.map(|place| place.cup),
            "match": played.in_cup.map(|place| place.number),
            "round": played.in_cup.map(|place| place.round),
            "knockout": played.in_cup.is_some_and(|place| place.is_knockout),
            "seed": played.seed,
            "teams": self.teams(played),
            "score": each_side(|side| json!(side.score)),
            "winner": played.winner,
            "faults": each_side(|side| json!(side.fault)),
            "recording": self.recording(played),
            "id": played.id,
            "kind": played.kind,
            "season": played.season,
            "played_at": played.played_at,
            "versions": each_side(|side| json!(side.player)["version"].take()),
        })
    }

    fn teams<'b>(&'b self, played: &'b MatchRecord) -> Vec<&'b str> {
        let name = |player: &'b Player| match player {
            Player::Version { entrant, .. } => self.names.get(entrant).map_or("", String::as_str),
            Player::House { house_bot } => house_bot,
        };
        played.sides.iter().map(|side| name(&side.player)).collect()
    }

    fn recording(&self, played: &MatchRecord) -> Option<String> {
        let (path, here) =
            (self.league.recording_path(played)?, std::env::current_dir().unwrap_or_default());
        Some(path.strip_prefix(here).unwrap_or(&path).display().to_string())
    }
}
