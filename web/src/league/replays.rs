//! A league's recordings by name: `league-CUP-NUMBER` in a cup, `league-match-ID` for any match,
//! and `league-try-ENTRANT` for a newest trial.

use std::path::PathBuf;

use botliga_league::{EntrantId, League, MatchRecord};
use botliga_protocol::notes::{self, Note};

use super::LeagueHost;
use crate::visitor::Visitor;

const TRIAL_PREFIX: &str = "league-try-";

pub(crate) struct Replay {
    pub path: PathBuf,
    /// `None` for a trial, which is private as a whole.
    stored: Option<Box<(League, MatchRecord)>>,
}

impl Replay {
    /// `None` too if the visitor may not see it. It reads the database.
    pub fn named(name: &str, host: &LeagueHost, visitor: &Visitor) -> Option<Self> {
        let league = &host.opened;
        if let Some(owner) = name.strip_prefix(TRIAL_PREFIX) {
            let owner = owner.parse().ok().filter(|owner| visitor.is_privy_to(*owner))?;
            let path = Some(trial_path(league, owner)).filter(|path| path.is_file())?;
            return Some(Self { path, stored: None });
        }
        let played = match_named(name, league)?;
        let path = league.recording_path(&played).filter(|path| path.is_file())?;
        Some(Self { path, stored: Some(Box::new((league.clone(), played))) })
    }

    /// Those of the sides that the visitor is privy to.
    pub fn notes(&self, visitor: &Visitor) -> Vec<Note> {
        let Some((league, played)) = self.stored.as_deref() else {
            return notes::read_beside(&self.path, None).collect();
        };
        let is_privy = |side: &usize| {
            played.sides[*side].player.entrant().is_some_and(|owner| visitor.is_privy_to(owner))
        };
        (0..played.sides.len())
            .filter(is_privy)
            .flat_map(|side| league.notes(played, side))
            .collect()
    }
}

pub(super) fn match_named(name: &str, league: &League) -> Option<MatchRecord> {
    match name.strip_prefix("league-")?.split_once('-')? {
        ("match", id) => league.match_with_id(id.parse().ok()?).ok()?,
        (cup, number) => league.cup_match(cup.parse().ok()?, number.parse().ok()?).ok()?,
    }
}

pub(super) fn replay_name(played: &MatchRecord) -> String {
    match played.in_cup {
        Some(place) => cup_replay_name(place.cup, place.number),
        None => format!("league-match-{}", played.id),
    }
}

pub(super) fn cup_replay_name(cup: u32, number: u32) -> String {
    format!("league-{cup}-{number}")
}

pub(super) fn trial_name(owner: EntrantId) -> String {
    format!("{TRIAL_PREFIX}{owner}")
}

pub(super) fn trial_path(league: &League, owner: EntrantId) -> PathBuf {
    league.folder().join("trials").join(format!("entrant-{owner}"))
}
