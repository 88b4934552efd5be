//! The stored form of a state, which is also what a match hashes.
//!
//! Under rules 1 it is the game's number and then the game. That must never change. Later rules
//! raise the number by [`WITH_ADDITIONS`], and put the game's additions at the end.

use serde::Serializer;
use serde::de::{Error, SeqAccess};
use serde::ser::SerializeTuple;

use crate::game::Game;

const WITH_ADDITIONS: u32 = 64;
/// The number, the game and its additions.
pub(crate) const MOST_PARTS: usize = 3;

pub(crate) fn write<G: Game, S: Serializer>(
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

/// Returns the game's number, and whether additions follow the game.
pub(crate) fn read_number<'de, A: SeqAccess<'de>>(parts: &mut A) -> Result<(u32, bool), A::Error> {
    let number: u32 = next(parts)?;
    let of_later_rules = number.checked_sub(WITH_ADDITIONS);
    Ok((of_later_rules.unwrap_or(number), of_later_rules.is_some()))
}

pub(crate) fn read_game<'de, G: Game, A: SeqAccess<'de>>(
    parts: &mut A,
    has_additions: bool,
) -> Result<G, A::Error> {
    let mut game: G = next(parts)?;
    if has_additions {
        game.restore_additions(next(parts)?);
    }
    Ok(game)
}

fn next<'de, T: serde::Deserialize<'de>, A: SeqAccess<'de>>(parts: &mut A) -> Result<T, A::Error> {
    parts.next_element()?.ok_or_else(|| A::Error::custom("the state is cut short"))
}
