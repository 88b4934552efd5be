//! The house bots.

mod formation;
mod greedy;
pub(super) mod outlook;
mod pro;

use super::{Action, Classic, Observation, Push};
use crate::chance::Chance;
use crate::game::Brain;

pub(super) const ALL: &[(&str, Brain<Classic>)] = &[
    ("idle", |_| Action::default()),
    ("random", random),
    ("greedy", greedy::act),
    ("pro", pro::act),
];

/// Runs on, veering at random, and kicks a ball that comes its way anywhere.
fn random(seen: &Observation) -> Action {
    let mut chance = Chance::new(seen.nonce.into());
    let has_ball = seen.ball.controller == seen.you as i64;
    Action {
        drive: Some(Push {
            dir: seen.players[seen.you].dir + chance.within(25),
            force: seen.caps.maxdash,
        }),
        kick: has_ball.then(|| Push { dir: chance.within(180), force: seen.caps.maxkick }),
        ..Action::default()
    }
}
