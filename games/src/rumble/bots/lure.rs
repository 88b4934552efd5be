//! The way to beat an enemy that only presses: lead it out of the middle, and stay in.
//!
//! Two equal robots that push nose to nose cannot move each other. But if one is just inside the
//! middle and the other just outside, only the first earns the judges' marks for control.

use botliga_engine::geometry::wrap_mrad;

use super::manoeuvres::Manoeuvre;
use super::skills::Matchup;
use crate::rumble::action::FULL_THROTTLE;
use crate::rumble::{Drive, WeaponKind};

/// Whether the enemy presses straight at us, and has no weapon that can wear us down meanwhile.
pub(super) fn is_worth_trying(matchup: &Matchup, turn: u32) -> bool {
    const STRAIGHT_MRAD: i64 = 200;
    let foe = matchup.foe;
    let is_harmless = foe.view.weapon_hp == 0 || foe.spec.weapon.kind == WeaponKind::Flipper;
    let has_pressed = foe.view.marks.aggression > i64::from(turn / 2);
    is_harmless && has_pressed && foe.bearing_mrad(matchup.me.position()).abs() < STRAIGHT_MRAD
}

/// Backs to the edge of the middle, and there slides round the enemy until that is on the outside.
pub(super) fn tracks(matchup: &Matchup) -> Drive {
    const NEAR_MM: i64 = 2000;
    const LINED_UP_MRAD: i64 = 700;
    /// From this far inside the edge, the place between the robots can have one on each side.
    const EDGE_MM: i64 = 330;
    /// Sliding round loses ground, so the more there is to turn, the farther out it must begin.
    const MRAD_PER_MM_LOST: i64 = 8;
    if matchup.distance_mm() > NEAR_MM || !matchup.is_foe_guarding() {
        return Manoeuvre::Attack.tracks(matchup);
    }
    let (own, foes) = (matchup.me.position_in(2), matchup.foe.position_in(2));
    let between = (own + foes) / 2;
    let radius_mm = matchup.caps.centre_radius;
    let to_outward_mrad = wrap_mrad(between.angle_mrad() - (foes - own).angle_mrad());
    let must_back_away = if to_outward_mrad.abs() < LINED_UP_MRAD {
        !own.is_within(radius_mm) || foes.is_within(radius_mm)
    } else {
        between.is_within(radius_mm - EDGE_MM + to_outward_mrad.abs() / MRAD_PER_MM_LOST)
    };
    if must_back_away {
        matchup.face_foe(-FULL_THROTTLE / 4)
    } else {
        slide(matchup, to_outward_mrad)
    }
}

/// Pushes at a slant, so that the two robots swing `swing_mrad` to the left about each other.
fn slide(matchup: &Matchup, swing_mrad: i64) -> Drive {
    /// A swing is slow to stop, so the present one counts as going on for this long.
    const RUN_ON_MS: i64 = 700;
    const SWING_PER_SLANT: i64 = 16;
    const MOST_SLANT_MRAD: i64 = 160;
    let overshoot_mrad = matchup.me.view.wz * RUN_ON_MS / 1000 - swing_mrad;
    let slant_mrad = (overshoot_mrad / SWING_PER_SLANT).clamp(-MOST_SLANT_MRAD, MOST_SLANT_MRAD);
    // The enemy's own slant swings the pair too, so most of it is cancelled.
    let foes_slant_mrad = matchup.foe.bearing_mrad(matchup.me.position());
    Manoeuvre::Slant(FULL_THROTTLE, slant_mrad + foes_slant_mrad * 7 / 10).tracks(matchup)
}
