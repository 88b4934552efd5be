//! The driver of the seven designs under rules 1.
//!
//! It knows its own weapon, and takes no note of the enemy's.

use super::skills::Matchup;

use crate::rumble::{Drive, WeaponKind};

/// A spinner attacks from this share of its energy, in percent.
const ATTACK_CHARGE: i64 = 60;

/// A reloading weapon attacks again when it is this near to ready.
const RUN_UP_TICKS: i64 = 8;

pub(super) fn fight(matchup: &Matchup) -> (Option<Drive>, bool) {
    (Some(tracks(matchup)), trigger(matchup))
}

fn tracks(matchup: &Matchup) -> Drive {
    if matchup.has_foe() && !matchup.me.has_working_spinner() {
        matchup.herd_to_rail()
    } else if matchup.is_caught() {
        matchup.struggle()
    } else if is_ready(matchup) {
        matchup.charge()
    } else {
        matchup.bide()
    }
}

pub(super) fn trigger(matchup: &Matchup) -> bool {
    let (me, foe) = (matchup.me, matchup.foe);
    let is_pushbot = me.spec.chassis.is_wedge() && me.spec.weapon.tier == 1;
    match me.spec.weapon.kind {
        WeaponKind::HorizontalSpinner | WeaponKind::VerticalSpinner => true,
        WeaponKind::Hammer => matchup.will_reach(matchup.caps.hammer_windup_ticks),
        // Gas is wasted on a robot that is already being counted out.
        WeaponKind::Flipper => !foe.is_stranded() || foe.view.righting_ticks > 0,
        // A wedge shoves faster than the smallest lifter hauls, so that is kept for the finish.
        WeaponKind::Lifter if is_pushbot && !foe.is_near_a_rail() => false,
        // Jaws cannot tell an ally from an enemy.
        WeaponKind::Grabber | WeaponKind::Lifter => !matchup.is_holding_another(),
    }
}

/// A robot with nothing left to wait for is ready to ram.
pub(super) fn is_ready(matchup: &Matchup) -> bool {
    let me = matchup.me;
    match me.spec.weapon.kind {
        _ if me.view.weapon_hp == 0 => true,
        WeaponKind::HorizontalSpinner | WeaponKind::VerticalSpinner => me.charge() >= ATTACK_CHARGE,
        _ if me.spec.chassis.is_wedge() => true,
        _ => me.view.reload_ticks <= RUN_UP_TICKS,
    }
}
