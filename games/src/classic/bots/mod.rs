//! The house bots, weakest first. From `rookie` up they are one player with different skills.

mod forecast;
mod formation;
mod off_the_ball;
mod planned_kick;
mod player;
mod simple_kick;
mod skill;
pub(super) mod team_view;

use botliga_engine::BotFn;
use botliga_engine::Rng;

use super::{Action, Classic, Observation, Push};
use skill::Skill;

pub(super) const ALL: &[(&str, BotFn<Classic>)] = &[
    ("random", random),
    ("rookie", |seen| player::act(seen, Skill::rookie(seen.rules))),
    ("greedy", |seen| player::act(seen, Skill::greedy(seen.rules))),
    ("club", |seen| player::act(seen, Skill::CLUB)),
    ("pro", |seen| player::act(seen, Skill::PRO)),
];

/// Runs on, veering at random, and kicks a ball that comes its way anywhere.
fn random(seen: &Observation) -> Action {
    let mut rng = Rng::new(seen.nonce.into());
    let has_ball = seen.ball.controller == seen.you as i64;
    Action {
        drive: Some(Push {
            dir: seen.players[seen.you].dir + rng.within(25),
            force: seen.caps.maxdash,
        }),
        kick: has_ball.then(|| Push { dir: rng.within(180), force: seen.caps.maxkick }),
        ..Action::default()
    }
}
