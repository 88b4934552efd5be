//! A house bot of any game.

use botliga_engine::Game;

use super::{Action, GameKind, Observation};
use crate::classic::Classic;
use crate::rumble::Rumble;
use crate::soccer::Soccer;

/// *Unstable.* One of a game's built-in players.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HouseBot {
    name: &'static str,
    /// Its place in the game's own list. `idle` is not in that list.
    index: Option<usize>,
    searches: bool,
}

impl HouseBot {
    /// The house bot that every game has. It does nothing.
    pub const IDLE: &str = "idle";

    /// `None` if the game has no house bot of this name.
    pub fn named(game: GameKind, name: &str) -> Option<Self> {
        let mut bots = game.house_bots().into_iter().enumerate();
        let (place, name) = bots.find(|(_, known)| *known == name)?;
        let searches = game.info().slow_bots.contains(&name);
        Some(Self { name, index: place.checked_sub(1), searches })
    }

    /// Its name, such as `greedy`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Whether it thinks for a millisecond or more. The others take microseconds.
    pub fn searches(self) -> bool {
        self.searches
    }

    /// What it does on seeing `observation`, which is of its own game.
    pub fn act(self, observation: &Observation) -> Action {
        match observation {
            Observation::Soccer(seen) => self.act_in::<Soccer>(seen).into(),
            Observation::Rumble(seen) => self.act_in::<Rumble>(seen).into(),
            Observation::Classic(seen) => self.act_in::<Classic>(seen).into(),
            Observation::Plugin(seen) => {
                Action::Plugin(seen.game.with((seen.game.plugin().house_action)(self, &seen.value)))
            }
        }
    }

    pub(crate) fn act_in<G: Game>(self, seen: &G::Observation) -> G::Action {
        let bot = self.index.and_then(|index| G::HOUSE_BOTS.get(index));
        bot.map_or_else(G::Action::default, |(_, act)| act(seen))
    }
}
