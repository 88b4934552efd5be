//! What the simulator needs of Soccer.

use botliga_engine::settings::Settings;

use super::rules::Rules;
use super::variant::{Numbers, VISION_SUFFIX};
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
    let vision = seen.vision.map(|vision| vision.caps);
    let motors = seen.motors.as_ref().map(|motors| motors.caps);
    let settings = Numbers { rules, laws: Some(seen.laws), vision, motors }.into_settings();
    let suffix = vision.map_or("", |_| VISION_SUFFIX);
    Some((format!("{variant}{suffix}"), settings.with_rules_version(seen.rules)))
}

impl Soccer {
    pub(crate) fn standing_action(&self, seat: usize) -> Action {
        Action { cmd_vel: Some(self.robots[seat].walk), ..Action::default() }
    }

    /// The walk that keeps a robot's velocity and heading.
    pub(super) fn coasting_action(&self, seat: usize) -> Action {
        let robot = &self.robots[seat];
        let walk = robot.velocity.rotated(-robot.heading_mrad);
        Action { cmd_vel: Some(CmdVel { vx: walk.x, vy: walk.y, wz: 0 }), ..Action::default() }
    }
}
