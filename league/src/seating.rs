//! Turns players into jobs: who sits where, and with which files.

use std::collections::BTreeMap;

use crate::error::{Result, refuse};
use crate::{Job, League, Player, Side};

/// The seatings of one meeting, in which each rival takes each of their sides once.
/// Two rivals simply swap sides.
pub(crate) fn rotations<T: Clone>(rivals: &[T]) -> impl Iterator<Item = Vec<T>> {
    (0..rivals.len()).map(|shift| [&rivals[shift..], &rivals[..shift]].concat())
}

/// Makes jobs, and reads each version's files only once.
pub(crate) struct JobMaker<'a> {
    league: &'a League,
    teams: usize,
    sides: BTreeMap<Player, Side>,
}

impl<'a> JobMaker<'a> {
    pub fn new(league: &'a League) -> Result<Self> {
        Ok(Self { league, teams: league.rules().teams()?, sides: BTreeMap::new() })
    }

    /// The game's usual opponent takes any sides that `players` leave empty.
    pub fn filled(&self, mut players: Vec<Player>) -> Vec<Player> {
        players
            .resize(self.teams, Player::house(self.league.rules().setup.game.default_opponent()));
        players
    }

    pub fn job(&mut self, players: &[Player], seed: u64) -> Result<Job> {
        let sides = players.iter().map(|player| self.side(player)).collect::<Result<_>>()?;
        Ok(Job { rules: self.league.rules().clone(), seed, sides, turn_limit: None })
    }

    pub fn side(&mut self, player: &Player) -> Result<Side> {
        if !self.sides.contains_key(player) {
            self.sides.insert(player.clone(), self.league.side_of(player)?);
        }
        Ok(self.sides[player].clone())
    }
}

impl League {
    /// A player's name and files.
    pub fn side_of(&self, player: &Player) -> Result<Side> {
        match *player {
            Player::House { ref house_bot } => Side::house(self.rules().setup.game, house_bot),
            Player::Version { entrant, version } => {
                match self.entrant(entrant)?.zip(self.source(entrant, version)?) {
                    Some((entrant, entry)) => Ok(Side { name: entrant.name, entry: entry.into() }),
                    None => refuse(format!("entrant {entrant} has no version {version}")),
                }
            }
        }
    }
}
