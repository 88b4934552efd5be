//! The ways of driving that a searching bot chooses between.

use super::skills::Bout;
use super::{lure, sensible};
use crate::geometry::{QUARTER_TURN_MRAD, Vec2, wrap_mrad};
use crate::rumble::action::FULL_THROTTLE;
use crate::rumble::{Drive, WeaponKind};

#[derive(Clone, Copy)]
pub(super) enum Manoeuvre {
    /// Go at the enemy, but never hard at its guard. Take a caught one to a rail.
    Attack,
    /// Attack, but ease off only just before meeting the guard, which gains ground.
    Rush,
    /// Keep the nose on the enemy, at this throttle.
    Face(i64),
    /// Drive at this throttle, but never hard at a guard, and aim this many mrad to its left.
    Slant(i64, i64),
    /// Drive past the enemy and turn in to its flank. 1 passes on our left, and -1 on our right.
    Flank(i64),
    /// Pull for the middle, nose first or tail first.
    Escape,
    /// Lead the enemy just out of the middle, and keep it there.
    Lure,
}

impl Manoeuvre {
    pub fn tracks(self, bout: &Bout) -> Drive {
        match self {
            Self::Attack => attack(bout),
            Self::Rush if bout.has_foe() || bout.may_touch_next_tick() => attack(bout),
            Self::Rush => bout.face_foe(FULL_THROTTLE),
            Self::Face(throttle) => bout.face_foe(throttle),
            Self::Slant(throttle, aside_mrad) => slant(bout, throttle, aside_mrad),
            Self::Flank(side) => flank(bout, side),
            Self::Escape => bout.struggle(),
            Self::Lure => lure::tracks(bout),
        }
    }
}

fn attack(bout: &Bout) -> Drive {
    let is_herding = bout.has_foe() && !bout.me.has_working_spinner();
    bout.eased(if is_herding { bout.herd_to_rail() } else { bout.face_foe(FULL_THROTTLE) })
}

fn slant(bout: &Bout, throttle: i64, aside_mrad: i64) -> Drive {
    let bearing_mrad = bout.me.bearing_mrad(bout.foe.position_in(1));
    bout.eased(bout.steer(wrap_mrad(bearing_mrad + aside_mrad), throttle))
}

fn flank(bout: &Bout, side: i64) -> Drive {
    const BESIDE_MM: i64 = 1200;
    if !bout.is_foe_guarding() && bout.foe.view.break_ticks == 0 {
        return attack(bout);
    }
    let beside = Vec2::polar(BESIDE_MM, bout.foe.view.heading - side * QUARTER_TURN_MRAD);
    bout.drive_to(bout.foe.position() + beside)
}

/// When a driver pulls the trigger.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Timing {
    /// It saves a flip or a toss for a target with no guard.
    Patient,
    /// It takes every chance.
    Eager,
    /// It never lets go of the trigger.
    Always,
}

pub(super) fn trigger(bout: &Bout, timing: Timing) -> bool {
    let is_waiting = || timing == Timing::Patient && bout.is_foe_guarding();
    match bout.me.spec.weapon.kind {
        _ if timing == Timing::Always => true,
        WeaponKind::Flipper if bout.caps.guarded_launch < 100 && is_waiting() => false,
        WeaponKind::Lifter if can_toss(bout) && !is_waiting() => false,
        WeaponKind::Lifter if timing == Timing::Eager => !bout.is_holding_another(),
        _ => sensible::trigger(bout),
    }
}

/// It never tosses an enemy that it is levering over a rail.
fn can_toss(bout: &Bout) -> bool {
    let me = bout.me;
    me.view.holding.is_some()
        && me.spec.by_weapon_tier(bout.caps.lifter_launch) > 0
        && me.view.hold_ticks >= bout.caps.lift_ticks
        && bout.foe.view.lever_ticks == 0
}
