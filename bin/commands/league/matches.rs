//! `botliga league matches`.

use std::collections::BTreeMap;
use std::io::{self, Write};

use botliga_games::text::score_line;
use botliga_league::{EntrantId, League, PlayedMatch};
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

type Names = BTreeMap<EntrantId, String>;

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let league = self.place.open()?;
        let mut matches = league.matches(self.cup.bracket(&league)?.cup.number)?;
        if let Some(name) = &self.name {
            let entrant = league.entrant_named(name)?.id;
            matches.retain(|played| played.sides.contains(&entrant));
        }
        let names: Names = league.entrants()?.into_iter().map(|it| (it.id, it.name)).collect();

        let mut output = io::stdout().lock();
        if self.json {
            for played in &matches {
                writeln!(output, "{}", as_json(&league, played, &names))?;
            }
            return Ok(());
        }
        let rows = matches.iter().map(|played| as_cells(&league, played, &names));
        let headings = [">round", "team 0", "team 1", "score", "outcome", "recording"];
        Ok(writeln!(output, "{}", aligned(headings, rows))?)
    }
}

fn recording_of(league: &League, played: &PlayedMatch) -> Option<String> {
    let (path, here) =
        (league.recording_path(played)?, std::env::current_dir().unwrap_or_default());
    Some(path.strip_prefix(here).unwrap_or(&path).display().to_string())
}

fn as_json(league: &League, played: &PlayedMatch, names: &Names) -> Value {
    json!({
        "cup": played.cup,
        "match": played.number,
        "round": played.round,
        "knockout": played.is_knockout,
        "seed": played.seed,
        "teams": played.sides.map(|entrant| &names[&entrant]),
        "score": played.score,
        "winner": played.winner,
        "faults": played.faults,
        "recording": recording_of(league, played),
    })
}

fn as_cells(league: &League, played: &PlayedMatch, names: &Names) -> [String; 6] {
    let teams = played.sides.map(|entrant| names[&entrant].clone());
    let faults = teams.iter().zip(played.faults);
    let faults = faults.filter_map(|(name, fault)| Some(format!("{name} {}", fault?)));
    let outcome = match played.winner {
        _ if played.is_forfeit() => faults.collect::<Vec<_>>().join(", "),
        Some(side) => format!("{} wins", teams[side]),
        None => "draw".to_owned(),
    };
    let ([first, second], recording) = (teams, recording_of(league, played).unwrap_or_default());
    [played.round.to_string(), first, second, score_line(&played.score), outcome, recording]
}
