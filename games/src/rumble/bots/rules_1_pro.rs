//! The bot `pro` under rules 1. It reads the enemy's build, and picks the way in that suits it.
//!
//! On each turn it chooses a [`Plan`] from what it sees, and then drives that plan.

use super::rules_1_driver;
use super::skills::Matchup;
use crate::rumble::action::FULL_THROTTLE;
use crate::rumble::{Armor, Build, Chassis, Drive, Observation, Weapon, WeaponKind};

/// Its build. The wedge deflects horizontal spinners, the disc flips wedges, and it drives inverted.
pub(super) const BUILD: Build = Build {
    chassis: Chassis::LowWedge,
    length: 900,
    width: 750,
    wedge_angle: Some(250),
    weapon: Weapon { kind: WeaponKind::VerticalSpinner, tier: 3 },
    armor: Armor::new([7, 4, 4, 3, 4]),
    drive: 4,
    srimech: false,
};

/// An enemy that has turned farther than this from us cannot bring its nose round in time.
const EXPOSED_MRAD: i64 = 500;
/// How far beside the enemy's centre a glancing attack aims.
const GLANCE_MM: i64 = 800;
/// From this near to the end, a lead is worth more than another attack.
const ENDGAME_TURNS: u32 = 300;
const SAFE_LEAD_POINTS: i64 = 200;

enum Plan {
    /// Take a caught enemy to a rail.
    Herd,
    /// Pull for the middle, far from the rails.
    Escape,
    /// Go straight in.
    Charge,
    /// Go in beside its nose, corner first.
    Glance,
    /// Make room, for a blow or a ram.
    BackOff,
    /// Wait in the middle, where the judges give control and no rail is near.
    Bide,
}

pub(super) fn fight(seen: &Observation, matchup: &Matchup) -> (Option<Drive>, bool) {
    let tracks = match choose_plan(seen, matchup) {
        Plan::Herd => matchup.herd_to_rail(),
        Plan::Escape => matchup.struggle(),
        Plan::Charge => matchup.charge(),
        Plan::Glance => glance(matchup),
        Plan::BackOff => matchup.face_foe(-FULL_THROTTLE),
        Plan::Bide => matchup.bide(),
    };
    (Some(tracks), rules_1_driver::trigger(matchup))
}

fn choose_plan(seen: &Observation, matchup: &Matchup) -> Plan {
    let is_shove_best = matchup.foe.is_near_a_rail() || !matchup.me.has_working_spinner();
    if matchup.is_caught() {
        Plan::Escape
    } else if matchup.has_foe() && is_shove_best {
        Plan::Herd
    } else if matchup.foe.is_stranded() {
        finish_off(matchup)
    } else if is_safely_ahead(seen, matchup) {
        Plan::Bide
    } else {
        plan_for_its_build(matchup)
    }
}

/// Only a hit stops it from righting itself, so the blow is saved for the last moment.
fn finish_off(matchup: &Matchup) -> Plan {
    const RUN_UP_MM: i64 = 2000;
    const RUN_UP_TICKS: i64 = 12;
    match matchup.foe.view.righting_ticks {
        1..=RUN_UP_TICKS => Plan::Charge,
        _ if matchup.distance_mm() < RUN_UP_MM => Plan::BackOff,
        _ => Plan::Charge,
    }
}

fn plan_for_its_build(matchup: &Matchup) -> Plan {
    let (me, foe) = (matchup.me, matchup.foe);
    let is_armed = foe.view.weapon_hp > 0;
    let is_faced = foe.bearing_mrad(me.position()).abs() < EXPOSED_MRAD;
    let are_jaws_waiting = is_armed && is_faced && foe.view.reload_ticks == 0;
    let is_better_wound = me.charge() > foe.charge() && me.charge() >= matchup.caps.bite_charge;
    let can_flip = is_armed && foe.view.gas > 0;
    match foe.spec.weapon.kind {
        // A wedge face sheds it and turns the blow back, so every touch is a gain.
        WeaponKind::HorizontalSpinner if me.spec.chassis.is_wedge() => Plan::Charge,
        // Waiting for a full charge would give it one too.
        WeaponKind::VerticalSpinner if is_better_wound => Plan::Charge,
        // Jaws beat a spinner nose to nose, but they are narrow.
        WeaponKind::Grabber if are_jaws_waiting => Plan::Glance,
        // A flip in the middle costs little, and beside a rail it costs the fight.
        WeaponKind::Flipper if can_flip && me.is_near_a_rail() => Plan::Bide,
        _ if rules_1_driver::is_ready(matchup) => Plan::Charge,
        _ => Plan::Bide,
    }
}

fn is_safely_ahead(seen: &Observation, matchup: &Matchup) -> bool {
    let points = |team: usize| seen.score.get(team).copied().unwrap_or(0);
    let lead = points(seen.team).saturating_sub(points(matchup.foe.view.team));
    seen.max_turns.saturating_sub(seen.turn) <= ENDGAME_TURNS && lead >= SAFE_LEAD_POINTS
}

/// Aims past whichever side of the enemy takes less turning.
fn glance(matchup: &Matchup) -> Drive {
    let bearing_mrad = matchup.me.bearing_mrad(matchup.foe.position_in(2));
    let offset_mrad = 1000 * GLANCE_MM / matchup.distance_mm().max(GLANCE_MM);
    let side = if bearing_mrad >= 0 { 1 } else { -1 };
    matchup.steer(bearing_mrad - side * offset_mrad, FULL_THROTTLE)
}
