//! A real robot obeys late, and ignores a command that is too small.

use std::collections::VecDeque;

use botliga_engine::settings::Settings;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::knobs::Knobs;
use super::{Action, CmdVel, PerRobot};

/// How imperfectly a robot obeys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct MotorCaps {
    /// A `vx` or a `vy` that is smaller than this counts as 0.
    pub min_speed: i64,
    /// A `wz` that is smaller than this counts as 0.
    pub min_yaw: i64,
    /// How many turns a command waits before the robot obeys it.
    pub delay_turns: i64,
}

/// A robot's motors, in an observation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct MotorView {
    /// How imperfectly they obey.
    pub caps: MotorCaps,
    /// Your commands that are still waiting, one for each turn. The first is obeyed on this turn.
    pub pending: Vec<Action>,
}

pub(super) const KNOBS: Knobs<MotorCaps> = Knobs(&[
    ("soccer.min_speed", 0, 1000, |caps| &mut caps.min_speed),
    ("soccer.min_yaw", 0, 2000, |caps| &mut caps.min_yaw),
    ("soccer.delay_turns", 0, 5, |caps| &mut caps.delay_turns),
]);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Motors {
    caps: MotorCaps,
    /// Each robot's commands. There are always `delay_turns` of them.
    pending: PerRobot<VecDeque<Action>>,
}

impl MotorCaps {
    /// `None` for perfect motors.
    pub(super) fn new(settings: &Settings) -> Option<Self> {
        Some(KNOBS.read(Self::default(), settings)).filter(|caps| *caps != Self::default())
    }

    fn outside_dead_band(&self, walk: CmdVel) -> CmdVel {
        let kept = |speed: i64, least: i64| if speed.abs() < least { 0 } else { speed };
        CmdVel {
            vx: kept(walk.vx, self.min_speed),
            vy: kept(walk.vy, self.min_speed),
            wz: kept(walk.wz, self.min_yaw),
        }
    }
}

impl Motors {
    pub fn new(caps: MotorCaps, robots: usize) -> Self {
        let no_commands = VecDeque::from(vec![Action::default(); caps.delay_turns as usize]);
        Self { caps, pending: std::iter::repeat_n(no_commands, robots).collect() }
    }

    /// Takes this turn's command, and returns the one that the robot obeys now.
    pub fn pass_on(&mut self, seat: usize, action: Action) -> Action {
        let cmd_vel = action.cmd_vel.map(|walk| self.caps.outside_dead_band(walk));
        self.pending[seat].push_back(Action { cmd_vel, ..action });
        self.pending[seat].pop_front().unwrap_or_default()
    }

    /// A robot's waiting commands, with the oldest first.
    pub fn pending_mut(&mut self, seat: usize) -> &mut [Action] {
        self.pending[seat].make_contiguous()
    }

    pub fn forget_commands(&mut self) {
        *self = Self::new(self.caps, self.pending.len());
    }

    pub fn view(&self, seat: usize) -> MotorView {
        MotorView { caps: self.caps, pending: self.pending[seat].iter().copied().collect() }
    }
}
