//! The house bots. Each drives whatever robot its seat has, since it may take over a player's.

mod designs;
mod evaluation;
mod first_pro;
mod forecast;
mod long_view;
mod lure;
mod manoeuvres;
mod plans;
mod search;
mod sensible;
pub(super) mod skills;

pub use designs::{DESIGNS, MASTER_BUILD};

use super::action::FULL_THROTTLE;
use super::{Action, Build, Drive, Observation, Phase, Rumble};
use crate::chance::Chance;
use crate::game::Brain;
use search::Skill;
use skills::Bout;

/// The tracks, or `None` to keep them, and the trigger.
type Controls = (Option<Drive>, bool);

pub(super) const ALL: &[(&str, Brain<Rumble>)] = &[
    ("idle", |_| Action::default()),
    ("random", |seen| play(seen, Build::STOCK, wander)),
    ("rookie", |seen| play(seen, designs::ROOKIE, chase_now_and_then)),
    ("greedy", |seen| play(seen, designs::GREEDY, chase)),
    ("club", |seen| play_by_search(seen, designs::CLUB, Skill::CLUB)),
    ("pro", |seen| match seen.rules {
        1 => play(seen, first_pro::BUILD, |bout| first_pro::fight(seen, bout)),
        _ => play_by_search(seen, designs::PRO, Skill::PRO),
    }),
    ("master", |seen| play_by_search(seen, MASTER_BUILD, Skill::MASTER)),
    design::<0>(),
    design::<1>(),
    design::<2>(),
    design::<3>(),
    design::<4>(),
    design::<5>(),
    design::<6>(),
];

const fn design<const INDEX: usize>() -> (&'static str, Brain<Rumble>) {
    (DESIGNS[INDEX].0, |seen| match seen.rules {
        1 => play(seen, designs::FIRST_DESIGNS[INDEX], sensible::fight),
        _ => play_by_search(seen, DESIGNS[INDEX].1, Skill::CLUB),
    })
}

/// Declares `build`, and then lets `driver` work the tracks and the trigger.
fn play(seen: &Observation, build: Build, driver: impl Fn(&Bout) -> Controls) -> Action {
    if seen.phase == Phase::Declare {
        return Action { build: Some(build), ..Action::default() };
    }
    Bout::new(seen).map_or_else(Action::default, |bout| action(&bout, driver(&bout)))
}

fn play_by_search(seen: &Observation, build: Build, skill: Skill) -> Action {
    play(seen, build, |bout| search::fight(seen, bout, skill))
}

fn action(bout: &Bout, (drive, trigger): Controls) -> Action {
    Action { build: None, drive, weapon: Some(trigger), srimech: bout.me.is_stranded() }
}

/// Picks new tracks about once a second, mostly forward, and fires when an enemy is close.
fn wander(bout: &Bout) -> Controls {
    const CLOSE_MM: i64 = 2000;
    let mut chance = Chance::new(bout.nonce.into());
    let is_time = chance.below(10) == 0;
    let mut track = || FULL_THROTTLE / 4 + chance.within(FULL_THROTTLE * 3 / 4);
    let drive = is_time.then(|| Drive { left: track(), right: track() });
    (drive, bout.distance_mm() < CLOSE_MM)
}

/// Straight at the nearest enemy, with the trigger down.
fn chase(bout: &Bout) -> Controls {
    (Some(bout.drive_to(bout.foe.position())), true)
}

/// Like [`chase`], but it corrects its course on only some turns.
fn chase_now_and_then(bout: &Bout) -> Controls {
    const ALERT_PERCENT: u32 = 25;
    let (drive, trigger) = chase(bout);
    (drive.filter(|_| bout.nonce % 100 < ALERT_PERCENT), trigger)
}
