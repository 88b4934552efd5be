//! What a robot is told to do.

use std::ops::RangeInclusive;

use botliga_engine::GameAction;
use botliga_engine::fields::{FieldResult, Fields};
use botliga_engine::geometry::{HALF_TURN_MRAD, QUARTER_TURN_MRAD};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Far beyond any gait, whose own limits then apply.
const SPEED: RangeInclusive<i64> = -100_000..=100_000;
/// Many whole turns, since a bot need not wrap its angles.
const KICK_YAW_MRAD: RangeInclusive<i64> = -1_000_000..=1_000_000;
const STRENGTH: RangeInclusive<i64> = 0..=1000;
const HEAD_PITCH_MRAD: RangeInclusive<i64> = -QUARTER_TURN_MRAD..=QUARTER_TURN_MRAD;
const HEAD_YAW_MRAD: RangeInclusive<i64> = -HALF_TURN_MRAD..=HALF_TURN_MRAD;

botliga_engine::sparse_struct! {
    /// One turn's commands. The default does nothing new.
    #[derive(Clone, Copy, Debug, Default, PartialEq, JsonSchema)]
    #[schemars(default)]
    pub struct Action {
        /// A walk, which stands until it is replaced.
        pub cmd_vel: Option<CmdVel>,
        /// A kick, which lands on the turn after this one.
        pub shoot: Option<Shoot>,
        /// Starts a fallen robot's get-up.
        pub get_up: bool,
        /// Turns the head. In a vision variant, the robot sees where it points.
        pub head: Option<Head>,
    }
}

/// A walking velocity in the robot's own frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(default)]
pub struct CmdVel {
    /// Forward, in mm/s.
    pub vx: i64,
    /// To the left, in mm/s.
    pub vy: i64,
    /// Counter-clockwise, in mrad/s.
    pub wz: i64,
}

/// A kick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(default)]
pub struct Shoot {
    /// The direction, in mrad from the heading.
    pub yaw: i64,
    /// Ground speed, from 0 to 1000.
    pub power: i64,
    /// Upward speed, from 0 to 1000.
    pub loft: i64,
}

/// Where the head points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(default)]
pub struct Head {
    /// In mrad; positive looks down.
    pub pitch: i64,
    /// In mrad from the heading.
    pub yaw: i64,
}

impl Head {
    pub(super) fn clamped(self) -> Self {
        Self { pitch: clamp(self.pitch, HEAD_PITCH_MRAD), yaw: clamp(self.yaw, HEAD_YAW_MRAD) }
    }

    /// Reads the field `head`.
    pub(super) fn read(fields: &mut Fields) -> FieldResult<Option<Self>> {
        fields.object("head", |head| {
            Ok(Self {
                pitch: head.whole("pitch", HEAD_PITCH_MRAD)?.unwrap_or(0),
                yaw: head.whole("yaw", HEAD_YAW_MRAD)?.unwrap_or(0),
            })
        })
    }
}

impl Action {
    /// With every number in range, since a binary datagram can hold anything.
    pub(super) fn clamped(self) -> Self {
        Self {
            cmd_vel: self.cmd_vel.map(CmdVel::clamped),
            shoot: self.shoot.map(Shoot::clamped),
            get_up: self.get_up,
            head: self.head.map(Head::clamped),
        }
    }
}

impl CmdVel {
    pub(super) fn clamped(self) -> Self {
        Self { vx: clamp(self.vx, SPEED), vy: clamp(self.vy, SPEED), wz: clamp(self.wz, SPEED) }
    }
}

impl Shoot {
    pub(super) fn clamped(self) -> Self {
        Self {
            yaw: clamp(self.yaw, KICK_YAW_MRAD),
            power: clamp(self.power, STRENGTH),
            loft: clamp(self.loft, STRENGTH),
        }
    }
}

fn clamp(value: i64, range: RangeInclusive<i64>) -> i64 {
    value.clamp(*range.start(), *range.end())
}

impl GameAction for Action {
    fn read(fields: &mut Fields) -> FieldResult<Self> {
        Ok(Self {
            cmd_vel: fields.object("cmd_vel", |walk| {
                Ok(CmdVel {
                    vx: walk.whole("vx", SPEED)?.unwrap_or(0),
                    vy: walk.whole("vy", SPEED)?.unwrap_or(0),
                    wz: walk.whole("wz", SPEED)?.unwrap_or(0),
                })
            })?,
            shoot: fields.object("shoot", |kick| {
                Ok(Shoot {
                    yaw: kick.whole("yaw", KICK_YAW_MRAD)?.unwrap_or(0),
                    power: kick.whole("power", STRENGTH)?.unwrap_or(0),
                    loft: kick.whole("loft", STRENGTH)?.unwrap_or(0),
                })
            })?,
            get_up: fields.switch("get_up")?.unwrap_or(false),
            head: Head::read(fields)?,
        })
    }

    fn over(self, older: Self) -> Self {
        Self {
            cmd_vel: self.cmd_vel.or(older.cmd_vel),
            shoot: self.shoot.or(older.shoot),
            get_up: self.get_up || older.get_up,
            head: self.head.or(older.head),
        }
    }

    fn one_shots(self) -> Self {
        Self { cmd_vel: None, ..self }
    }
}
