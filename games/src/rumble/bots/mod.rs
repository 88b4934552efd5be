//! The house bots. Each drives whatever robot its seat has, since it may take over a player's.

mod designs;
mod evaluation;
mod forecast;
mod long_view;
mod lure;
mod manoeuvres;
mod plans;
mod rules_1_driver;
mod rules_1_pro;
mod search;
pub(super) mod skills;

pub use designs::{DESIGNS, MASTER_BUILD};

use botliga_engine::BotFn;
use botliga_engine::Rng;

use super::action::FULL_THROTTLE;
use super::{Action, Build, Drive, Observation, Phase, Rumble};
use search::Skill;
use skills::Matchup;

/// The tracks, or `None` to keep them, and the trigger.
type Controls = (Option<Drive>, bool);

pub(super) const ALL: &[(&str, BotFn<Rumble>)] = &[
    ("random", |seen| play(seen, Build::STOCK, wander)),
    ("rookie", |seen| play(seen, designs::ROOKIE, chase_now_and_then)),
    ("greedy", |seen| play(seen, designs::GREEDY, chase)),
    ("club", |seen| play_by_search(seen, designs::CLUB, Skill::CLUB)),
    ("pro", |seen| match seen.rules {
        1 => play(seen, rules_1_pro::BUILD, |matchup| rules_1_pro::fight(seen, matchup)),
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

const fn design<const INDEX: usize>() -> (&'static str, BotFn<Rumble>) {
    (DESIGNS[INDEX].0, |seen| match seen.rules {
        1 => play(seen, designs::FIRST_DESIGNS[INDEX], rules_1_driver::fight),
        _ => play_by_search(seen, DESIGNS[INDEX].1, Skill::CLUB),
    })
}

/// Declares `build`, and then lets `driver` work the tracks and the trigger.
fn play(seen: &Observation, build: Build, driver: impl Fn(&Matchup) -> Controls) -> Action {
    if seen.phase == Phase::Declare {
        return Action { build: Some(build), ..Action::default() };
    }
    Matchup::new(seen).map_or_else(Action::default, |matchup| action(&matchup, driver(&matchup)))
}

fn play_by_search(seen: &Observation, build: Build, skill: Skill) -> Action {
    play(seen, build, |matchup| search::fight(seen, matchup, skill))
}

fn action(matchup: &Matchup, (drive, trigger): Controls) -> Action {
    Action { build: None, drive, weapon: Some(trigger), srimech: matchup.me.is_stranded() }
}

/// Picks new tracks about once a second, mostly forward, and fires when an enemy is close.
fn wander(matchup: &Matchup) -> Controls {
    const CLOSE_MM: i64 = 2000;
    let mut rng = Rng::new(matchup.nonce.into());
    let is_time = rng.below(10) == 0;
    let mut track = || FULL_THROTTLE / 4 + rng.within(FULL_THROTTLE * 3 / 4);
    let drive = is_time.then(|| Drive { left: track(), right: track() });
    (drive, matchup.distance_mm() < CLOSE_MM)
}

/// Straight at the nearest enemy, with the trigger down.
fn chase(matchup: &Matchup) -> Controls {
    (Some(matchup.drive_to(matchup.foe.position())), true)
}

/// Like [`chase`], but it corrects its course on only some turns.
fn chase_now_and_then(matchup: &Matchup) -> Controls {
    const ALERT_PERCENT: u32 = 25;
    let (drive, trigger) = chase(matchup);
    (drive.filter(|_| matchup.nonce % 100 < ALERT_PERCENT), trigger)
}
