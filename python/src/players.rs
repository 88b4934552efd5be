//! Who plays the seats that are not a learner's: house bots and exported policies.

use std::sync::Arc;

use botliga_games::text::{quoted, suggestion};
use botliga_games::{GameKind, HouseBot, Rng};
use pyo3::prelude::*;

use crate::policy::{Policy, SharedPolicy};
use crate::starts::random_share;
use crate::value_error;

/// Keeps the choice of an opponent apart from the other things that a seed decides.
const SEED_SALT: u64 = 0x6f70_706f_6e65_6e74;

/// A player as Python names it.
#[derive(FromPyObject)]
pub enum Wanted {
    House(String),
    Policy(Py<SharedPolicy>),
}

/// The options `opponent`, with each one's weight, and `teammate`.
#[derive(FromPyObject)]
pub struct WantedPlayers(pub Vec<(Wanted, f64)>, pub Option<Wanted>);

#[derive(Clone)]
pub enum Player {
    House(HouseBot),
    Policy(Arc<Policy>),
}

/// The opponents of which each episode gets one.
#[derive(Clone)]
pub struct Mix {
    /// Never empty. Each has a weight.
    players: Vec<(Player, f64)>,
}

impl Player {
    pub fn new(game: GameKind, wanted: &Wanted) -> PyResult<Self> {
        match wanted {
            Wanted::House(name) => house_bot(game, name).map(Self::House),
            Wanted::Policy(shared) => Ok(Self::Policy(Arc::clone(&shared.get().0))),
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::House(bot) => bot.name(),
            Self::Policy(policy) => &policy.name,
        }
    }
}

impl Mix {
    /// With none `wanted`, it holds only the house bot `usual`.
    pub fn new(game: GameKind, wanted: &[(Wanted, f64)], usual: &str) -> PyResult<Self> {
        if wanted.is_empty() {
            return Ok(Self { players: vec![(Player::House(house_bot(game, usual)?), 1.0)] });
        }
        let weights = || wanted.iter().map(|(_, weight)| *weight);
        if !weights().all(|weight| weight >= 0.0) || !weights().sum::<f64>().is_normal() {
            return Err(value_error("the opponents' weights must be 0 or more, and not all 0"));
        }
        let players = wanted.iter().map(|(one, weight)| Ok((Player::new(game, one)?, *weight)));
        Ok(Self { players: players.collect::<PyResult<_>>()? })
    }

    pub fn players(&self) -> impl Iterator<Item = &Player> {
        self.players.iter().map(|(player, _)| player)
    }

    /// The opponent of this seed's episode, and its place in the mix.
    pub fn pick(&self, seed: u64) -> (usize, Player) {
        let total: f64 = self.players.iter().map(|(_, weight)| weight).sum();
        let mut rest = total * random_share(&mut Rng::new(seed ^ SEED_SALT));
        let is_reached = |(_, weight): &(Player, f64)| {
            rest -= weight;
            rest < 0.0
        };
        let index = self.players.iter().position(is_reached).unwrap_or(self.players.len() - 1);
        (index, self.players[index].0.clone())
    }
}

pub fn house_bot(game: GameKind, name: &str) -> PyResult<HouseBot> {
    HouseBot::named(game, name).ok_or_else(|| {
        let known = game.house_bots();
        let (list, hint) = (known.join(", "), suggestion(name, known));
        value_error(format!("{game} has no house bot {}; it has {list}{hint}", quoted(name)))
    })
}
