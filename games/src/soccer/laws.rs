//! The laws that rules 2 added, as numbers. Rules 1 has them all at 0, which turns them off.

use botliga_engine::settings::Settings;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Caps;
use super::knobs::Knobs;

/// The referee's numbers. A law whose number is 0 is not in force.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Laws {
    /// How long a restart belongs to one team.
    pub restart_turns: i64,
    /// How far the other team stays from the ball during a restart.
    pub keep_away_r: i64,
    /// How far from a restart the ball must be played before a goal counts.
    pub indirect_r: i64,
    /// The radius of the goal area. A keeper dives inside it, and a restart closes it to attackers.
    pub goal_area_r: i64,
    /// How long after a foul a team cannot score, and gives a free kick away by touching the ball.
    pub foul_turns: i64,
    /// How far from its centre a keeper's dive reaches.
    pub dive_r: i64,
    /// How long after a kick a keeper is ready to dive.
    pub dive_after_turns: i64,
}

pub(super) const KNOBS: Knobs<Laws> = Knobs(&[
    ("soccer.restart_turns", 0, 1000, |laws| &mut laws.restart_turns),
    ("soccer.keep_away_r", 0, 2000, |laws| &mut laws.keep_away_r),
    ("soccer.indirect_r", 0, 3500, |laws| &mut laws.indirect_r),
    ("soccer.goal_area_r", 0, 4400, |laws| &mut laws.goal_area_r),
    ("soccer.foul_turns", 0, 1000, |laws| &mut laws.foul_turns),
    ("soccer.dive_r", 0, 2000, |laws| &mut laws.dive_r),
    ("soccer.dive_after_turns", 0, 1000, |laws| &mut laws.dive_after_turns),
]);

impl Laws {
    /// `None` under rules 1, which ignores these settings.
    pub(super) fn new(variant: &str, caps: &Caps, settings: &Settings) -> Option<Self> {
        if settings.rules_version() == 1 {
            return None;
        }
        let (keep_away_r, indirect_r, goal_area_r) = match variant {
            "adult-3v3" => (1100, 3000, 4400),
            // A lone defender needs longer to get between the ball and the goal.
            "1v1" => (750, 2800, 2900),
            _ => (750, 1800, 2900),
        };
        let usual = Self {
            restart_turns: 5 * caps.ticks_in_a_second() / 2,
            keep_away_r,
            indirect_r,
            goal_area_r,
            foul_turns: 4 * caps.ticks_in_a_second(),
            dive_r: 800,
            dive_after_turns: caps.ticks_in_a_second() / 2,
        };
        Some(KNOBS.read(usual, settings))
    }
}
