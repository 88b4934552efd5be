//! What the simulator needs of Rumble.

use botliga_engine::geometry::Vec2;
use botliga_engine::settings::Settings;

use super::action::FULL_THROTTLE;
use super::rules::{self, Rules};
use super::{Action, Drive, Observation, Rumble};

/// The variant and the settings that an observation shows.
pub(super) fn rules_seen(seen: &Observation) -> Option<(String, Settings)> {
    let teams: Vec<usize> = seen.robots.iter().map(|robot| robot.team).collect();
    let rules = Rules {
        match_turns: i64::from(seen.max_turns) - 1,
        count_out_ticks: seen.caps.count_out_ticks,
        pin_ticks: seen.caps.pin_ticks,
        lever_ticks: seen.caps.lever_ticks,
        self_right_ticks: seen.caps.self_right_ticks,
        ..Rules::new(&rules::settings_for_teams(teams.len()))
    };
    let mut variants = <Rumble as botliga_engine::Game>::VARIANTS.iter();
    let variant = variants.find(|variant| rules.lineup(variant).is_ok_and(|own| own == teams))?;
    Some(((*variant).to_owned(), rules.into_settings().with_rules_version(seen.rules)))
}

impl Rumble {
    pub(crate) fn standing_action(&self, seat: usize) -> Action {
        let robot = &self.robots[seat];
        Action { drive: Some(robot.tracks), weapon: Some(robot.trigger), ..Action::default() }
    }

    /// The tracks that keep a robot's speed and turn. A spinner that turns, or a hold, stays on.
    pub(super) fn coasting_action(&self, seat: usize) -> Action {
        let (robot, caps) = (&self.robots[seat], self.caps());
        let speed = robot.velocity.along(Vec2::direction(robot.heading_mrad));
        let ahead = speed * FULL_THROTTLE / robot.spec.by_drive_tier(caps.top_speed);
        let turn = robot.yaw_mrad_per_s * FULL_THROTTLE / robot.spec.by_drive_tier(caps.top_yaw);
        Action {
            drive: Some(Drive { left: ahead - turn, right: ahead + turn }.clamped()),
            weapon: Some(robot.energy_j > 0 || robot.hold.is_some()),
            ..Action::default()
        }
    }
}
