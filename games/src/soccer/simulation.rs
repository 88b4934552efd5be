//! What the simulator needs of Soccer.

use botliga_engine::settings::Settings;

use super::rules::Rules;
use super::{Action, CmdVel, Observation, Soccer};

/// The variant and the settings that an observation shows. It does not show `stall_turns`.
pub(super) fn rules_seen(seen: &Observation) -> Option<(String, Settings)> {
    let variant = match seen.team_size {
        1 => "1v1",
        2 => "2v2",
        3 => "adult-3v3",
        _ => "kid-4v4",
    };
    let usual = Rules::new(variant, &Settings::default()).ok()?;
    let rules = Rules { caps: seen.caps, half_turns: i64::from(seen.max_turns / 2), ..usual };
    let mut settings = rules.into_settings().with_rules_version(seen.rules);
    seen.laws.add_to(&mut settings);
    Some((variant.to_owned(), settings))
}

impl Soccer {
    /// The walk that keeps a robot's velocity and heading.
    pub(super) fn coasting_action(&self, seat: usize) -> Action {
        let robot = &self.robots[seat];
        let walk = robot.velocity.rotated(-robot.heading_mrad);
        Action { cmd_vel: Some(CmdVel { vx: walk.x, vy: walk.y, wz: 0 }), ..Action::default() }
    }
}
