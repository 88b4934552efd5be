//! The house bots.

mod greedy;
mod planner;
mod rules_1_pro;
mod senses;
pub(super) mod skills;

pub use planner::Skill;
pub use senses::BallReport;

use botliga_engine::BotFn;
use botliga_engine::Rng;

use super::{Action, CmdVel, Observation, PerRobot, Shoot, Soccer};
use planner::Level;

pub(super) const ALL: &[(&str, BotFn<Soccer>)] = &[
    ("random", |seen| random(seen).into()),
    ("rookie", |seen| senses::play(seen, rookie)),
    ("greedy", |seen| senses::play(seen, greedy::act)),
    ("club", |seen| senses::play(seen, |seen| Level::CLUB.skill(seen).act(seen))),
    ("pro", |seen| senses::play(seen, pro)),
    ("master", |seen| senses::play(seen, |seen| Level::MASTER.skill(seen).act(seen))),
];

impl Soccer {
    /// What the house bot of this name does in some seats of one team, from one plan for them all.
    /// It is `None` unless the bot is the planner, and the seats all know the same.
    pub(crate) fn planned_actions(&self, name: &str, seats: &[usize]) -> Option<PerRobot<Action>> {
        let level = match name {
            "club" => Level::CLUB,
            "pro" if self.rules_version() > 1 => Level::PRO,
            "master" => Level::MASTER,
            _ => return None,
        };
        let seen = self.observation(*seats.first()?);
        let nonce_of = |seat: usize| self.rng.nonce(seat, self.turn);
        senses::are_perfect(&seen).then(|| level.skill(&seen).act_in(&seen, seats, nonce_of))
    }
}

fn pro(seen: &Observation) -> Action {
    if seen.rules == 1 { rules_1_pro::act(seen) } else { Level::PRO.skill(seen).act(seen) }
}

/// `greedy`, with slower legs. Pace counts for most where a robot has no team-mates.
fn rookie(seen: &Observation) -> Action {
    let pace_percent = match seen.team_size {
        1 => 90,
        2 | 3 => 65,
        _ => 50,
    };
    let slowed = |walk: CmdVel| CmdVel {
        vx: walk.vx * pace_percent / 100,
        vy: walk.vy * pace_percent / 100,
        ..walk
    };
    let action = greedy::act(seen);
    Action { cmd_vel: action.cmd_vel.map(slowed), ..action }
}

/// Picks a new walk about once a second, and kicks at nothing now and then.
fn random(seen: &Observation) -> Action {
    let mut rng = Rng::new(seen.nonce.into());
    let caps = &seen.caps;
    Action {
        cmd_vel: (rng.below(10) == 0).then(|| CmdVel {
            vx: rng.within(caps.max_fwd),
            vy: rng.within(caps.max_strafe),
            wz: rng.within(caps.max_yaw),
        }),
        shoot: (rng.below(20) == 0).then(|| Shoot {
            yaw: rng.within(caps.kick_arc),
            power: rng.below(1001) as i64,
            loft: rng.below(1001) as i64,
        }),
        get_up: true,
        head: None,
    }
}
