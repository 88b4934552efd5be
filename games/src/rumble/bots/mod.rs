//! The house bots. Each drives whatever robot its seat has, since it may take over a player's.

mod designs;
mod pro;
mod sensible;
pub(super) mod skills;

pub use designs::DESIGNS;

use super::action::FULL_THROTTLE;
use super::{Action, Build, Drive, Observation, Phase, Rumble};
use crate::chance::Chance;
use crate::game::Brain;
use skills::Bout;

pub(super) const ALL: &[(&str, Brain<Rumble>)] = &[
    ("idle", |_| Action::default()),
    ("random", |seen| play(seen, Build::STOCK, wander)),
    ("greedy", |seen| play(seen, designs::GREEDY, chase)),
    ("pro", |seen| play(seen, pro::BUILD, pro::fight)),
    design::<0>(),
    design::<1>(),
    design::<2>(),
    design::<3>(),
    design::<4>(),
    design::<5>(),
    design::<6>(),
];

const fn design<const INDEX: usize>() -> (&'static str, Brain<Rumble>) {
    (DESIGNS[INDEX].0, |seen| play(seen, DESIGNS[INDEX].1, sensible::fight))
}

/// Declares `build`, and then lets `driver` work the tracks and the trigger.
fn play(seen: &Observation, build: Build, driver: fn(&Bout) -> (Option<Drive>, bool)) -> Action {
    if seen.phase == Phase::Declare {
        return Action { build: Some(build), ..Action::default() };
    }
    let Some(bout) = Bout::new(seen) else {
        return Action::default();
    };
    let (drive, trigger) = driver(&bout);
    Action { build: None, drive, weapon: Some(trigger), srimech: bout.me.is_stranded() }
}

/// Picks new tracks about once a second, mostly forward, and fires when an enemy is close.
fn wander(bout: &Bout) -> (Option<Drive>, bool) {
    const CLOSE_MM: i64 = 2000;
    let mut chance = Chance::new(bout.seen.nonce.into());
    let is_time = chance.below(10) == 0;
    let mut track = || FULL_THROTTLE / 4 + chance.within(FULL_THROTTLE * 3 / 4);
    let drive = is_time.then(|| Drive { left: track(), right: track() });
    (drive, bout.distance_mm() < CLOSE_MM)
}

/// Straight at the nearest enemy, with the trigger down.
fn chase(bout: &Bout) -> (Option<Drive>, bool) {
    (Some(bout.drive_to(bout.foe.position())), true)
}
