//! The stored form of a state, which is also what a match hashes.
//!
//! Under rules 1 it is the game's number and then the game. That must never change. Later rules
//! raise the number by [`WITH_ADDITIONS`], and put the game's additions at the end.

use std::fmt;

use botliga_engine::Game;
use serde::de::{DeserializeOwned, Error, SeqAccess, Visitor};
use serde::ser::SerializeTuple;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::State;

const SOCCER: u32 = 0;
const RUMBLE: u32 = 1;
const CLASSIC: u32 = 2;
/// The plug-in's name follows this number.
const PLUGIN: u32 = 63;
const WITH_ADDITIONS: u32 = 64;
/// The number, the game and its additions.
const MOST_PARTS: usize = 3;

/// A built-in game, whose state has grown since rules 1.
pub(crate) trait WithAdditions: Game {
    /// The fields that rules 2 added. The game's own serde form must skip them.
    type Additions: Serialize + DeserializeOwned;

    /// `None` under rules 1.
    fn additions(&self) -> Option<&Self::Additions>;

    fn restore_additions(&mut self, additions: Self::Additions);
}

impl Serialize for State {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Soccer(game) => write(SOCCER, game, serializer),
            Self::Rumble(game) => write(RUMBLE, game, serializer),
            Self::Classic(game) => write(CLASSIC, &**game, serializer),
            Self::Plugin(state) => (PLUGIN, state).serialize(serializer),
        }
    }
}

fn write<G: WithAdditions, S: Serializer>(
    game_number: u32,
    game: &G,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let additions = game.additions();
    let mut parts = serializer.serialize_tuple(MOST_PARTS - usize::from(additions.is_none()))?;
    parts.serialize_element(&(game_number + additions.map_or(0, |_| WITH_ADDITIONS)))?;
    parts.serialize_element(game)?;
    if let Some(additions) = additions {
        parts.serialize_element(additions)?;
    }
    parts.end()
}

impl<'de> Deserialize<'de> for State {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_tuple(MOST_PARTS, StateReader)
    }
}

struct StateReader;

impl<'de> Visitor<'de> for StateReader {
    type Value = State;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("the state of a game")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<State, A::Error> {
        let number: u32 = next(&mut parts)?;
        let of_later_rules = number.checked_sub(WITH_ADDITIONS);
        let has_additions = of_later_rules.is_some();
        match of_later_rules.unwrap_or(number) {
            SOCCER => read_game(&mut parts, has_additions).map(State::Soccer),
            RUMBLE => read_game(&mut parts, has_additions).map(State::Rumble),
            CLASSIC => read_game(&mut parts, has_additions).map(Box::new).map(State::Classic),
            PLUGIN => next(&mut parts).map(State::Plugin),
            _ => Err(A::Error::custom("the state is of an unknown game")),
        }
    }
}

fn read_game<'de, G: WithAdditions, A: SeqAccess<'de>>(
    parts: &mut A,
    has_additions: bool,
) -> Result<G, A::Error> {
    let mut game: G = next(parts)?;
    if has_additions {
        game.restore_additions(next(parts)?);
    }
    Ok(game)
}

fn next<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(parts: &mut A) -> Result<T, A::Error> {
    parts.next_element()?.ok_or_else(|| A::Error::custom("the state is cut short"))
}
