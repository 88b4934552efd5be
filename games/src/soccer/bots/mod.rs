//! The house bots.

mod greedy;
mod pro;
pub(super) mod skills;

use super::{Action, CmdVel, Observation, Shoot, Soccer};
use crate::chance::Chance;
use crate::game::Brain;

pub(super) const ALL: &[(&str, Brain<Soccer>)] = &[
    ("idle", |_| Action::default()),
    ("random", random),
    ("greedy", greedy::act),
    ("pro", pro::act),
];

/// Picks a new walk about once a second, and kicks at nothing now and then.
fn random(seen: &Observation) -> Action {
    let mut chance = Chance::new(seen.nonce.into());
    let caps = &seen.caps;
    Action {
        cmd_vel: (chance.below(10) == 0).then(|| CmdVel {
            vx: chance.within(caps.max_fwd),
            vy: chance.within(caps.max_strafe),
            wz: chance.within(caps.max_yaw),
        }),
        shoot: (chance.below(20) == 0).then(|| Shoot {
            yaw: chance.within(caps.kick_arc),
            power: chance.below(1001) as i64,
            loft: chance.below(1001) as i64,
        }),
        get_up: true,
        head: None,
    }
}
