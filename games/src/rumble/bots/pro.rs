//! The strongest house bot. It reads the enemy's build, and picks the way in that suits it.
//!
//! On each turn it chooses a [`Plan`] from what it sees, and then drives that plan.

use super::sensible;
use super::skills::Bout;
use crate::geometry::{HALF_TURN_MRAD, QUARTER_TURN_MRAD, Vec2};
use crate::rumble::action::FULL_THROTTLE;
use crate::rumble::{Armor, Build, Chassis, Drive, Weapon, WeaponKind};

/// Quick enough to choose where the robots meet, and with jaws for the spinners.
pub(super) const BUILD: Build = Build {
    chassis: Chassis::LowWedge,
    length: 750,
    width: 750,
    wedge_angle: Some(250),
    weapon: Weapon { kind: WeaponKind::Grabber, tier: 3 },
    armor: Armor::new([7, 5, 5, 3, 4]),
    drive: 5,
    srimech: false,
};

/// An enemy that has turned farther than this from us cannot bring its nose round in time.
const EXPOSED_MRAD: i64 = 700;
/// How far from the enemy a flanking robot circles.
const ORBIT_MM: i64 = 1700;
/// From this near to the end, a lead is worth more than another attack.
const ENDGAME_TURNS: u32 = 300;
const SAFE_LEAD_POINTS: i64 = 200;

enum Plan {
    /// The enemy is caught: take it to a rail.
    Herd,
    /// We are caught: pull for the middle, far from the rails.
    Escape,
    /// Its nose is harmless, or turned away.
    Charge,
    /// Its nose would beat ours: circle until a side shows.
    Flank,
    /// It is righting itself, and only a hit will stop that: make room for a ram.
    RunUp,
    /// Let it come to us, where the judges give control and no rail is near.
    HoldTheMiddle,
}

pub(super) fn fight(bout: &Bout) -> (Option<Drive>, bool) {
    let tracks = match choose_plan(bout) {
        Plan::Herd => bout.herd_to_rail(),
        Plan::Escape => bout.struggle(),
        Plan::Charge => bout.charge(),
        Plan::Flank => flank(bout),
        Plan::RunUp => bout.face_foe(-FULL_THROTTLE),
        Plan::HoldTheMiddle => hold_the_middle(bout),
    };
    (Some(tracks), trigger(bout))
}

fn choose_plan(bout: &Bout) -> Plan {
    if bout.has_foe() {
        Plan::Herd
    } else if bout.is_caught() {
        Plan::Escape
    } else if needs_run_up(bout) {
        Plan::RunUp
    } else if is_safely_ahead(bout) {
        Plan::HoldTheMiddle
    } else if is_nose_dangerous(bout) && is_faced(bout) {
        Plan::Flank
    } else {
        Plan::Charge
    }
}

/// What the enemy's build does to ours, nose to nose.
fn is_nose_dangerous(bout: &Bout) -> bool {
    let (me, foe, caps) = (bout.me, bout.foe, &bout.seen.caps);
    if foe.is_stranded() {
        return false;
    }
    let is_wedge_better = match (foe.spec.wedge_angle, me.spec.wedge_angle) {
        (Some(theirs), Some(ours)) => theirs < ours,
        (theirs, _) => theirs.is_some(),
    };
    let is_loaded = foe.view.weapon_hp > 0 && foe.view.reload_ticks == 0;
    let is_weapon_dangerous = match foe.spec.weapon.kind {
        WeaponKind::HorizontalSpinner => {
            !me.spec.chassis.is_wedge() && foe.charge() >= caps.bite_charge
        }
        WeaponKind::VerticalSpinner => foe.charge() >= caps.bite_charge,
        WeaponKind::Flipper => is_loaded && foe.view.gas > 0 && is_rail_behind(bout),
        // Held by the nose, a hammer goes on hitting its holder.
        WeaponKind::Hammer => foe.view.weapon_hp > 0,
        WeaponKind::Grabber | WeaponKind::Lifter => is_loaded,
    };
    is_wedge_better || is_weapon_dangerous
}

fn is_faced(bout: &Bout) -> bool {
    bout.foe.bearing_mrad(bout.me.position()).abs() < EXPOSED_MRAD
}

/// Whether a throw from the enemy's side would carry us towards a rail that is near.
fn is_rail_behind(bout: &Bout) -> bool {
    let (me, foe) = (bout.me.position(), bout.foe.position());
    me.x.abs() > bout.seen.caps.centre_radius && me.x.abs() > foe.x.abs()
}

fn needs_run_up(bout: &Bout) -> bool {
    const RUN_UP_MM: i64 = 2000;
    const RUN_UP_TICKS: i64 = 12;
    bout.foe.view.righting_ticks > RUN_UP_TICKS && bout.distance_mm < RUN_UP_MM
}

fn is_safely_ahead(bout: &Bout) -> bool {
    let seen = bout.seen;
    let points = |team: usize| seen.score.get(team).copied().unwrap_or(0);
    let lead = points(seen.team) - points(bout.foe.view.team);
    seen.turn + ENDGAME_TURNS >= seen.max_turns && lead >= SAFE_LEAD_POINTS
}

/// Circles the enemy, whichever way it is already going, and spirals in.
fn flank(bout: &Bout) -> Drive {
    let bearing_mrad = bout.me.bearing_mrad(bout.foe.position_in(2));
    let offset_mrad =
        (QUARTER_TURN_MRAD * ORBIT_MM / bout.distance_mm.max(1)).min(HALF_TURN_MRAD * 2 / 3);
    let side = if bearing_mrad >= 0 { 1 } else { -1 };
    bout.steer(bearing_mrad - side * offset_mrad, FULL_THROTTLE)
}

fn hold_the_middle(bout: &Bout) -> Drive {
    if bout.me.position().is_within(bout.seen.caps.centre_radius / 2) {
        bout.face_foe(0)
    } else {
        bout.drive_to(Vec2::ZERO)
    }
}

/// A wedge alone shoves faster than jaws can haul, so jaws are for what would get away or hit back.
fn trigger(bout: &Bout) -> bool {
    let (me, foe) = (bout.me, bout.foe);
    let is_far_from_rails = foe.position().x.abs() < bout.seen.caps.centre_radius;
    let is_shove_better = me.spec.weapon.kind.is_holder()
        && me.spec.chassis.is_wedge()
        && is_far_from_rails
        && !foe.has_working_spinner();
    !is_shove_better && sensible::trigger(bout)
}
