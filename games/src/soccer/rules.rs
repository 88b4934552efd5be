//! The variants, and the numbers that settings may change.

use botliga_engine::StartError;
use botliga_engine::geometry::Vec2;
use botliga_engine::settings::Settings;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::knobs::Knobs;

/// How far beyond the lines a robot's centre may go.
const RUN_OFF_MM: i64 = 700;

/// The limits of a robot's gait and kick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Caps {
    /// Simulated time in one turn.
    pub tick_ms: i64,
    /// A robot's radius.
    pub robot_r: i64,
    /// A standing robot's height.
    pub robot_h: i64,
    /// Top speed forward.
    pub max_fwd: i64,
    /// Top speed backward.
    pub max_back: i64,
    /// Top speed sideways.
    pub max_strafe: i64,
    /// Top turning speed, in mrad/s.
    pub max_yaw: i64,
    /// The most that velocity changes in a tick.
    pub accel: i64,
    /// How far from the robot's centre a kick reaches.
    pub kick_range: i64,
    /// The whole opening of the cone that a kick reaches.
    pub kick_arc: i64,
    /// Ground speed for each point of `power`.
    pub kick_v: i64,
    /// Upward speed for each point of `loft`.
    pub kick_loft: i64,
    /// The ball's centre must be below this to be kicked.
    pub kickable_z: i64,
    /// How long getting up takes.
    pub getup_ticks: i64,
}

/// The pitch, whose origin is a corner, and the ball's size.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pitch {
    /// From goal to goal, along x.
    pub width: i64,
    /// From touchline to touchline, along y.
    pub height: i64,
    /// The lower y of each goal mouth.
    pub goal_lo: i64,
    /// The upper y of each goal mouth.
    pub goal_hi: i64,
    /// The height of the bar's underside.
    pub goal_height: i64,
    /// The ball's radius.
    pub ball_r: i64,
}

const KID_CAPS: Caps = Caps {
    tick_ms: 100,
    robot_r: 200,
    robot_h: 700,
    max_fwd: 1000,
    max_back: 500,
    max_strafe: 600,
    max_yaw: 2500,
    accel: 250,
    kick_range: 450,
    kick_arc: 900,
    kick_v: 5,
    kick_loft: 5,
    kickable_z: 500,
    getup_ticks: 20,
};

const ADULT_CAPS: Caps = Caps {
    robot_r: 300,
    robot_h: 1300,
    max_fwd: 1500,
    max_back: 750,
    max_strafe: 900,
    max_yaw: 2200,
    accel: 300,
    kick_range: 700,
    kick_v: 7,
    kick_loft: 6,
    kickable_z: 750,
    ..KID_CAPS
};

const KID_PITCH: Pitch = Pitch {
    width: 9000,
    height: 6000,
    goal_lo: 1700,
    goal_hi: 4300,
    goal_height: 1200,
    ball_r: 65,
};

const ADULT_PITCH: Pitch = Pitch {
    width: 14000,
    height: 9000,
    goal_lo: 3200,
    goal_hi: 5800,
    goal_height: 1800,
    ball_r: 110,
};

impl Caps {
    pub(super) fn ticks_in_a_second(&self) -> i64 {
        1000 / self.tick_ms
    }
}

impl Pitch {
    /// The centre spot, which is also the offset from it to a corner.
    pub(super) fn centre(&self) -> Vec2 {
        Vec2::new(self.width / 2, self.height / 2)
    }

    pub(super) fn half_mouth_mm(&self) -> i64 {
        (self.goal_hi - self.goal_lo) / 2
    }

    /// The farthest that a ball in play may be from the centre spot, on each axis.
    pub(super) fn ball_bounds(&self) -> Vec2 {
        self.centre() + Vec2::new(self.ball_r, self.ball_r)
    }

    /// The farthest that a robot may be from the centre spot, on each axis.
    pub(super) fn robot_bounds(&self) -> Vec2 {
        self.centre() + Vec2::new(RUN_OFF_MM, RUN_OFF_MM)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Rules {
    pub team_size: usize,
    pub pitch: Pitch,
    pub caps: Caps,
    pub half_turns: i64,
    /// 0 lets a ball stay stuck.
    pub stall_turns: i64,
}

#[rustfmt::skip]
pub(super) const KNOBS: Knobs<Rules> = Knobs(&[
    ("soccer.half_turns", 1, 100_000, |rules| &mut rules.half_turns),
    ("soccer.stall_turns", 0, 100_000, |rules| &mut rules.stall_turns),
    ("soccer.tick_ms", 10, 200, |rules| &mut rules.caps.tick_ms),
    ("soccer.robot_r", 100, 400, |rules| &mut rules.caps.robot_r),
    ("soccer.robot_h", 400, 2500, |rules| &mut rules.caps.robot_h),
    ("soccer.max_fwd", 1, 5000, |rules| &mut rules.caps.max_fwd),
    ("soccer.max_back", 1, 5000, |rules| &mut rules.caps.max_back),
    ("soccer.max_strafe", 1, 5000, |rules| &mut rules.caps.max_strafe),
    ("soccer.max_yaw", 1, 15_000, |rules| &mut rules.caps.max_yaw),
    ("soccer.accel", 10, 10_000, |rules| &mut rules.caps.accel),
    ("soccer.kick_range", 100, 2000, |rules| &mut rules.caps.kick_range),
    ("soccer.kick_arc", 1, 6284, |rules| &mut rules.caps.kick_arc),
    ("soccer.kick_v", 1, 20, |rules| &mut rules.caps.kick_v),
    ("soccer.kick_loft", 0, 20, |rules| &mut rules.caps.kick_loft),
    ("soccer.kickable_z", 120, 2500, |rules| &mut rules.caps.kickable_z),
    ("soccer.getup_ticks", 1, 1000, |rules| &mut rules.caps.getup_ticks),
]);

impl Rules {
    pub fn new(variant: &str, settings: &Settings) -> Result<Self, StartError> {
        let (team_size, pitch, caps) = match variant {
            "kid-4v4" => (4, KID_PITCH, KID_CAPS),
            "1v1" => (1, KID_PITCH, KID_CAPS),
            "2v2" => (2, KID_PITCH, KID_CAPS),
            "adult-3v3" => (3, ADULT_PITCH, ADULT_CAPS),
            _ => return Err(StartError::Variant),
        };
        Ok(KNOBS.read(Self { team_size, pitch, caps, half_turns: 600, stall_turns: 50 }, settings))
    }

    pub fn max_turns(&self) -> u32 {
        2 * self.half_turns as u32
    }
}
