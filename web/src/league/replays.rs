//! A league's recordings by name: `league-CUP-MATCH`, and `league-try-ENTRANT` for a newest trial.

use std::path::PathBuf;

use botliga_league::{EntrantId, League, PlayedMatch};
use botliga_protocol::notes::{self, Note};

use super::LeagueHost;
use crate::visitor::Visitor;

pub(crate) struct Replay {
    pub path: PathBuf,
    /// `None` for a trial, which is private as a whole.
    of_a_cup: Option<Box<(League, PlayedMatch)>>,
}

impl Replay {
    /// `None` too if the visitor may not see it. It reads the database.
    pub fn named(name: &str, host: &LeagueHost, visitor: &Visitor) -> Option<Self> {
        let (cup, number) = name.strip_prefix("league-")?.split_once('-')?;
        let league = &host.league;
        if cup == "try" {
            let owner = number.parse().ok().filter(|owner| visitor.is_privy_to(*owner))?;
            let path = Some(trial_path(league, owner)).filter(|path| path.is_file())?;
            return Some(Self { path, of_a_cup: None });
        }
        let played = league.played_match(cup.parse().ok()?, number.parse().ok()?).ok()??;
        let path = league.recording_path(&played).filter(|path| path.is_file())?;
        Some(Self { path, of_a_cup: Some(Box::new((league.clone(), played))) })
    }

    /// Those of the sides that the visitor is privy to.
    pub fn notes(&self, visitor: &Visitor) -> Vec<Note> {
        let Some((league, played)) = self.of_a_cup.as_deref() else {
            return notes::read_beside(&self.path, None).collect();
        };
        let sides = (0..played.sides.len()).filter(|side| visitor.is_privy_to(played.sides[*side]));
        sides.flat_map(|side| league.notes(played, side)).collect()
    }
}

pub(super) fn trial_name(owner: EntrantId) -> String {
    format!("league-try-{owner}")
}

pub(super) fn trial_path(league: &League, owner: EntrantId) -> PathBuf {
    league.folder().join("trials").join(format!("entrant-{owner}"))
}
