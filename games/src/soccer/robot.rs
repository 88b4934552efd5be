//! One robot's state machine and gait.

use std::hint::select_unpredictable;

use botliga_engine::geometry::{UNIT, Vec2, div_round, wrap_mrad};
use serde::{Deserialize, Serialize};

use super::{Action, Caps, CmdVel, Head, Mode, Shoot};

/// Wind-up, contact and follow-through.
pub(super) const KICK_TICKS: i64 = 3;
const TICKS_LEFT_AT_CONTACT: i64 = 2;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Robot {
    pub position: Vec2,
    pub velocity: Vec2,
    pub heading_mrad: i64,
    pub mode: Mode,
    pub mode_ticks: i64,
    pub immune_ticks: i64,
    pub head: Head,
    pub walk: CmdVel,
    kick: Option<Shoot>,
}

impl Robot {
    pub fn standing_at(position: Vec2, heading_mrad: i64) -> Self {
        Self { position, heading_mrad, ..Self::default() }
    }

    pub fn is_upright(&self) -> bool {
        matches!(self.mode, Mode::Walking | Mode::Kicking)
    }

    /// A planted or fallen robot cannot be pushed.
    pub fn is_movable(&self) -> bool {
        self.mode == Mode::Walking
    }

    #[inline]
    pub fn obey(&mut self, action: &Action, in_play: bool, caps: &Caps) {
        if let Some(walk) = action.cmd_vel {
            self.walk = walk.clamped();
        }
        if let Some(head) = action.head {
            self.head = head.clamped();
        }
        if !in_play {
            return;
        }
        if self.mode == Mode::Walking && action.shoot.is_some() {
            self.enter(Mode::Kicking, KICK_TICKS);
            self.kick = action.shoot.map(Shoot::clamped);
        } else if self.mode == Mode::Fallen && action.get_up {
            self.enter(Mode::GettingUp, caps.getup_ticks);
        }
    }

    /// Turns, and brings the velocity as near to the standing command as the gait allows.
    #[inline(always)]
    pub fn steer(&mut self, caps: &Caps) {
        if self.mode != Mode::Walking {
            return;
        }
        let yaw_mrad_per_s = self.walk.wz.clamp(-caps.max_yaw, caps.max_yaw);
        let turn_mrad = div_round(yaw_mrad_per_s * caps.tick_ms, 1000);
        self.heading_mrad = wrap_mrad(self.heading_mrad + turn_mrad);
        let wanted = within_gait(self.walk, caps).rotated(self.heading_mrad);
        self.velocity += (wanted - self.velocity).limited_to(caps.accel);
    }

    /// The kick whose boot meets the ball on this tick.
    pub fn take_strike(&mut self) -> Option<Shoot> {
        self.kick.take_if(|_| self.mode_ticks == TICKS_LEFT_AT_CONTACT)
    }

    /// Sets the kick of a robot that was seen in its wind-up. An observation does not show it.
    pub fn resume_kick(&mut self, kick: Option<Shoot>) {
        if self.mode == Mode::Kicking && self.mode_ticks == TICKS_LEFT_AT_CONTACT {
            self.kick = kick;
        }
    }

    pub fn fall(&mut self) {
        self.enter(Mode::Fallen, 0);
    }

    pub fn count_down(&mut self, caps: &Caps) {
        self.immune_ticks = (self.immune_ticks - 1).max(0);
        if self.mode == Mode::GettingUp && self.mode_ticks == 1 {
            self.immune_ticks = caps.ticks_in_a_second();
        }
        // With no branch, since no processor could predict when a kick ends.
        let is_timed = matches!(self.mode, Mode::Kicking | Mode::GettingUp);
        self.mode_ticks -= i64::from(is_timed);
        self.mode =
            select_unpredictable(is_timed & (self.mode_ticks == 0), Mode::Walking, self.mode);
    }

    /// Stops the robot in a mode other than walking.
    pub fn enter(&mut self, mode: Mode, ticks: i64) {
        self.mode = mode;
        self.mode_ticks = ticks;
        self.velocity = Vec2::ZERO;
        self.kick = None;
    }
}

/// The command, shortened onto the ellipse of the forward, backward and sideways limits.
#[inline]
fn within_gait(walk: CmdVel, caps: &Caps) -> Vec2 {
    let ahead_limit = if walk.vx >= 0 { caps.max_fwd } else { caps.max_back };
    let wanted = Vec2::new(walk.vx, walk.vy).limited_to(2 * ahead_limit.max(caps.max_strafe));
    let share_of_limits =
        Vec2::new(wanted.x * UNIT / ahead_limit, wanted.y * UNIT / caps.max_strafe);
    if share_of_limits.is_within(UNIT) {
        wanted
    } else {
        wanted.scaled(UNIT, share_of_limits.length())
    }
}
