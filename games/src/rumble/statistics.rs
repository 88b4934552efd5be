//! What a match's statistics count.

use super::{Cause, Event, Rumble};

pub(super) const NAMES: &[&str] = &["damage", "hits", "launches", "holds"];

impl Rumble {
    /// Only what is done to an enemy counts.
    pub(super) fn count_statistics(&self, events: &[Event], mut add: impl FnMut(&str, usize, i64)) {
        let mut credit = |name, by: usize, victim: usize, amount| {
            if self.are_enemies(by, victim) {
                add(name, self.robots[by].team, amount);
            }
        };
        for event in events {
            match *event {
                Event::Hit { seat, by: Some(by), cause, damage, .. } => {
                    credit("damage", by, seat, damage);
                    credit("hits", by, seat, (cause == Cause::Weapon).into());
                }
                Event::Launch { seat, by } => credit("launches", by, seat, 1),
                Event::Latch { seat, target } => credit("holds", seat, target, 1),
                _ => {}
            }
        }
    }
}
