//! The state of a plug-in's match.

use botliga_engine::{Start, StartError};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{AnyGame, PluginKind};
use crate::{Action, Events};

/// *Unstable.* The state of a plug-in's match. It is stored as the game's name and then its bytes.
#[derive(Debug)]
pub struct PluginState {
    pub(crate) game: PluginKind,
    pub(crate) rules: Box<dyn AnyGame>,
}

impl PluginState {
    pub(crate) fn start(game: PluginKind, start: Start) -> Result<Self, StartError> {
        Ok(Self { game, rules: (game.plugin().start)(start)? })
    }

    pub(crate) fn step<'a>(&mut self, actions: impl Iterator<Item = Option<&'a Action>>) -> Events {
        let own = actions.map(|action| match action {
            Some(Action::Plugin(action)) if action.game == self.game => Some(&action.value),
            _ => None,
        });
        let own: Vec<_> = own.collect();
        Events::Plugin(self.game.with(self.rules.step(&own)))
    }
}

impl Clone for PluginState {
    fn clone(&self) -> Self {
        Self { game: self.game, rules: self.rules.boxed_clone() }
    }
}

impl PartialEq for PluginState {
    fn eq(&self, other: &Self) -> bool {
        self.game == other.game && self.rules.to_bytes() == other.rules.to_bytes()
    }
}

impl Serialize for PluginState {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.game, self.rules.to_bytes()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for PluginState {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let (game, bytes) = <(PluginKind, Vec<u8>)>::deserialize(source)?;
        let rules = (game.plugin().restore)(&bytes).ok_or_else(|| {
            D::Error::custom(format!("this program cannot read a state of {}", game.name()))
        })?;
        Ok(Self { game, rules })
    }
}
