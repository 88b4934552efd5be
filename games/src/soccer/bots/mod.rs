//! The house bots.

mod greedy;
mod planner;
mod rules_1_pro;
pub(super) mod skills;

pub use planner::Skill;

use botliga_engine::BotFn;
use botliga_engine::Rng;

use super::{Action, CmdVel, Observation, Shoot, Soccer};
use planner::Level;

pub(super) const ALL: &[(&str, BotFn<Soccer>)] = &[
    ("random", random),
    ("rookie", rookie),
    ("greedy", greedy::act),
    ("club", |seen| Level::CLUB.act(seen)),
    ("pro", pro),
    ("master", |seen| Skill::MASTER.act(seen)),
];

fn pro(seen: &Observation) -> Action {
    if seen.rules == 1 { rules_1_pro::act(seen) } else { Level::PRO.act(seen) }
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
