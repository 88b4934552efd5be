//! The driver of the seven designs. It knows its own weapon, and takes no note of the enemy's.

use super::skills::Bout;

use crate::rumble::{Drive, WeaponKind};

/// A spinner attacks from this share of its energy, in percent.
const ATTACK_CHARGE: i64 = 60;
/// Nearer than this, a robot that is not ready gives ground.
const WARY_MM: i64 = 3000;
/// A reloading weapon attacks again when it is this near to ready.
const RUN_UP_TICKS: i64 = 8;

pub(super) fn fight(bout: &Bout) -> (Option<Drive>, bool) {
    (Some(tracks(bout)), trigger(bout))
}

pub(super) fn tracks(bout: &Bout) -> Drive {
    if bout.has_foe() && !bout.me.has_working_spinner() {
        bout.herd_to_rail()
    } else if bout.is_caught() {
        bout.struggle()
    } else if is_ready(bout) {
        bout.charge()
    } else if bout.distance_mm < WARY_MM {
        bout.back_off()
    } else {
        bout.face_foe(0)
    }
}

pub(super) fn trigger(bout: &Bout) -> bool {
    let is_foe_nearest = |seat: usize| seat == bout.foe.view.seat;
    match bout.me.spec.weapon.kind {
        WeaponKind::HorizontalSpinner | WeaponKind::VerticalSpinner => true,
        WeaponKind::Hammer => bout.will_reach(bout.seen.caps.hammer_windup_ticks),
        // A second flip would only restart the time that it has lain there.
        WeaponKind::Flipper => !bout.foe.is_stranded() || bout.foe.view.righting_ticks > 0,
        // Lets go of an ally, which the jaws cannot tell from an enemy.
        WeaponKind::Grabber | WeaponKind::Lifter => bout.me.view.holding.is_none_or(is_foe_nearest),
    }
}

/// A robot with nothing left to wait for is ready to ram.
fn is_ready(bout: &Bout) -> bool {
    let me = bout.me;
    match me.spec.weapon.kind {
        _ if me.view.weapon_hp == 0 => true,
        WeaponKind::HorizontalSpinner | WeaponKind::VerticalSpinner => me.charge() >= ATTACK_CHARGE,
        _ if me.spec.chassis.is_wedge() => true,
        _ => me.view.reload_ticks <= RUN_UP_TICKS,
    }
}
