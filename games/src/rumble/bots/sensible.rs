//! The driver of the seven designs under rules 1.
//!
//! It knows its own weapon, and takes no note of the enemy's.

use super::skills::Bout;

use crate::rumble::{Drive, WeaponKind};

/// A spinner attacks from this share of its energy, in percent.
const ATTACK_CHARGE: i64 = 60;

/// A reloading weapon attacks again when it is this near to ready.
const RUN_UP_TICKS: i64 = 8;

pub(super) fn fight(bout: &Bout) -> (Option<Drive>, bool) {
    (Some(tracks(bout)), trigger(bout))
}

fn tracks(bout: &Bout) -> Drive {
    if bout.has_foe() && !bout.me.has_working_spinner() {
        bout.herd_to_rail()
    } else if bout.is_caught() {
        bout.struggle()
    } else if is_ready(bout) {
        bout.charge()
    } else {
        bout.bide()
    }
}

pub(super) fn trigger(bout: &Bout) -> bool {
    let (me, foe) = (bout.me, bout.foe);
    let is_pushbot = me.spec.chassis.is_wedge() && me.spec.weapon.tier == 1;
    match me.spec.weapon.kind {
        WeaponKind::HorizontalSpinner | WeaponKind::VerticalSpinner => true,
        WeaponKind::Hammer => bout.will_reach(bout.caps.hammer_windup_ticks),
        // Gas is wasted on a robot that is already being counted out.
        WeaponKind::Flipper => !foe.is_stranded() || foe.view.righting_ticks > 0,
        // A wedge shoves faster than the smallest lifter hauls, so that is kept for the finish.
        WeaponKind::Lifter if is_pushbot && !foe.is_near_a_rail() => false,
        // Jaws cannot tell an ally from an enemy.
        WeaponKind::Grabber | WeaponKind::Lifter => !bout.is_holding_another(),
    }
}

/// A robot with nothing left to wait for is ready to ram.
pub(super) fn is_ready(bout: &Bout) -> bool {
    let me = bout.me;
    match me.spec.weapon.kind {
        _ if me.view.weapon_hp == 0 => true,
        WeaponKind::HorizontalSpinner | WeaponKind::VerticalSpinner => me.charge() >= ATTACK_CHARGE,
        _ if me.spec.chassis.is_wedge() => true,
        _ => me.view.reload_ticks <= RUN_UP_TICKS,
    }
}
