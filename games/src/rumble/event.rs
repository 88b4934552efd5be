//! What happens in a fight, for bots, viewers and recordings.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Facet, WeaponKind};

/// *Unstable.* The most events in a turn, so that an observation and a frame each fit in a datagram.
pub const MAX_EVENTS: usize = 20;

botliga_engine::tagged_enum! {
    tag = "kind";
    /// Something that happened to, or was done by, the robot in `seat`.
    #[derive(Clone, Copy, Debug, PartialEq, JsonSchema)]
    #[schemars(tag = "kind", rename_all = "snake_case")]
    #[non_exhaustive]
    #[allow(missing_docs)]
    pub enum Event {
        /// Its build was bad or missing, so it is the stock box.
        StockBuild { seat: usize },
        /// It took `damage` at the place `x`, `y`. `by` is the robot that caused it.
        Hit { seat: usize, by: Option<usize>, cause: Cause, facet: Facet, damage: i64, x: i64, y: i64 },
        /// Its flipper fired, or its hammer began a windup.
        Fire { seat: usize, weapon: WeaponKind },
        /// Its hammer struck the floor.
        Miss { seat: usize },
        /// It was thrown into the air.
        Launch { seat: usize, by: usize },
        /// It came down.
        Land { seat: usize, inverted: bool },
        /// Its grabber or lifter latched onto `target`.
        Latch { seat: usize, target: usize },
        /// Its grabber or lifter let go of `target`, or lost it.
        Release { seat: usize, target: usize },
        /// The referee freed it from a pin.
        Break { seat: usize },
        /// A hit cancelled its self-righting.
        RightingCancelled { seat: usize },
        /// It is upright again.
        Righted { seat: usize },
        /// One of its parts has no hit points left.
        Destroyed { seat: usize, part: Part },
        /// It is out of the fight.
        Out { seat: usize, how: Exit },
    }
}

/// What did the damage of a hit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// The weapon of the robot `by`.
    Weapon,
    /// Its own horizontal spinner, turned back by a wedge face.
    Rebound,
    /// Another hull.
    Ram,
    /// A wall.
    Wall,
    /// The floor.
    Landing,
}

/// What lies behind the armor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Part {
    Weapon,
    LeftDrive,
    RightDrive,
}

/// How a robot went out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Exit {
    /// It was immobilized for too long. Its wreck stays in the box.
    CountedOut,
    /// It flew over a rail.
    Thrown,
    /// It was pushed over a rail.
    Levered,
}

/// Drops the latest events of a crowded turn, but never a robot's exit.
pub(super) fn trim(events: &mut Vec<Event>) {
    let is_minor = |event: &Event| !matches!(event, Event::Out { .. });
    while events.len() > MAX_EVENTS
        && let Some(latest) = events.iter().rposition(is_minor)
    {
        events.remove(latest);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowded_turn_keeps_its_exits() {
        let out = Event::Out { seat: 1, how: Exit::Thrown };
        let mut events = vec![Event::Miss { seat: 0 }; 2 * MAX_EVENTS];
        events.push(out);
        trim(&mut events);
        assert_eq!((events.len(), events.last()), (MAX_EVENTS, Some(&out)));
    }
}
