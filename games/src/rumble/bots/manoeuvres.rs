//! The ways of driving that a searching bot chooses between.

use botliga_engine::geometry::{QUARTER_TURN_MRAD, Vec2, wrap_mrad};

use super::skills::Matchup;
use super::{lure, rules_1_driver};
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
    pub fn tracks(self, matchup: &Matchup) -> Drive {
        match self {
            Self::Attack => attack(matchup),
            Self::Rush if matchup.has_foe() || matchup.may_touch_next_tick() => attack(matchup),
            Self::Rush => matchup.face_foe(FULL_THROTTLE),
            Self::Face(throttle) => matchup.face_foe(throttle),
            Self::Slant(throttle, aside_mrad) => slant(matchup, throttle, aside_mrad),
            Self::Flank(side) => flank(matchup, side),
            Self::Escape => matchup.struggle(),
            Self::Lure => lure::tracks(matchup),
        }
    }
}

fn attack(matchup: &Matchup) -> Drive {
    let is_herding = matchup.has_foe() && !matchup.me.has_working_spinner();
    matchup.eased(if is_herding { matchup.herd_to_rail() } else { matchup.face_foe(FULL_THROTTLE) })
}

fn slant(matchup: &Matchup, throttle: i64, aside_mrad: i64) -> Drive {
    let bearing_mrad = matchup.me.bearing_mrad(matchup.foe.position_in(1));
    matchup.eased(matchup.steer(wrap_mrad(bearing_mrad + aside_mrad), throttle))
}

fn flank(matchup: &Matchup, side: i64) -> Drive {
    const BESIDE_MM: i64 = 1200;
    if !matchup.is_foe_guarding() && matchup.foe.view.break_ticks == 0 {
        return attack(matchup);
    }
    let beside = Vec2::polar(BESIDE_MM, matchup.foe.view.heading - side * QUARTER_TURN_MRAD);
    matchup.drive_to(matchup.foe.position() + beside)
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

pub(super) fn trigger(matchup: &Matchup, timing: Timing) -> bool {
    let is_waiting = || timing == Timing::Patient && matchup.is_foe_guarding();
    match matchup.me.spec.weapon.kind {
        _ if timing == Timing::Always => true,
        WeaponKind::Flipper if matchup.caps.guarded_launch < 100 && is_waiting() => false,
        WeaponKind::Lifter if can_toss(matchup) && !is_waiting() => false,
        WeaponKind::Lifter if timing == Timing::Eager => !matchup.is_holding_another(),
        _ => rules_1_driver::trigger(matchup),
    }
}

/// It never tosses an enemy that it is levering over a rail.
fn can_toss(matchup: &Matchup) -> bool {
    let me = matchup.me;
    me.view.holding.is_some()
        && me.spec.by_weapon_tier(matchup.caps.lifter_launch) > 0
        && me.view.hold_ticks >= matchup.caps.lift_ticks
        && matchup.foe.view.lever_ticks == 0
}
