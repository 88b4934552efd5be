//! Drivers of other styles than the house bots'. They share no code with those.

use botliga_games::geometry::{HALF_TURN_MRAD, Vec2, wrap_mrad};
use botliga_games::rumble::{Action, Observation, WeaponKind};

use super::entrants::Driver;
use super::steering::{FULL_THROTTLE, foe, head_for, head_for_foe, me, place, to_foe};

/// The driver that charges, but never hard enough at a guard to stall.
pub const GENTLE_PRESSER: Driver = Driver::Own(press_gently);

/// Each rival, by its style.
pub const RIVALS: [(&str, Driver); 7] = [
    ("presses gently", GENTLE_PRESSER),
    ("counter-attacks", Driver::Own(counter_attack)),
    ("circles to the back", Driver::Own(circle_to_the_back)),
    ("backs off to reload", Driver::Own(back_off_to_reload)),
    ("holds the middle", Driver::Own(hold_the_middle)),
    ("backs and counters", Driver::Own(back_away_and_counter)),
    ("slides to the flank", Driver::Own(slide_to_the_flank)),
];

/// From centre to centre, the distance at which robots are about to meet.
const NEAR_MM: i64 = 1800;

/// The angle from the enemy's nose to us, counter-clockwise.
fn angle_off_its_nose_mrad(seen: &Observation) -> i64 {
    wrap_mrad(to_foe(seen).angle_mrad() + HALF_TURN_MRAD - foe(seen).heading)
}

fn is_foe_open(seen: &Observation) -> bool {
    const OPEN_MRAD: i64 = 800;
    let is_helpless = foe(seen).break_ticks > 0 || foe(seen).immobile_ticks > 0;
    is_helpless || angle_off_its_nose_mrad(seen).abs() > OPEN_MRAD
}

fn press_gently(seen: &Observation) -> Action {
    let is_at_a_guard = to_foe(seen).is_within(NEAR_MM) && !is_foe_open(seen);
    let action = head_for_foe(
        seen,
        if is_at_a_guard { seen.caps.safe_throttle - 10 } else { FULL_THROTTLE },
    );
    let has_lifted = me(seen).hold_ticks >= seen.caps.lift_ticks;
    let is_lifter = me(seen).spec.is_some_and(|spec| spec.weapon.kind == WeaponKind::Lifter);
    Action { weapon: Some(!(is_lifter && has_lifted)), ..action }
}

/// Holds the middle behind its guard, and attacks only an enemy that is open.
fn counter_attack(seen: &Observation) -> Action {
    let is_in_the_middle = place(seen, me(seen)).is_within(seen.caps.centre_radius);
    if is_foe_open(seen) {
        press_gently(seen)
    } else if is_in_the_middle || to_foe(seen).is_within(NEAR_MM) {
        head_for_foe(seen, 0)
    } else {
        head_for(seen, Vec2::ZERO, FULL_THROTTLE)
    }
}

/// Drives round the enemy, away from its nose, until it is open.
fn circle_to_the_back(seen: &Observation) -> Action {
    const STEP_MRAD: i64 = 900;
    if is_foe_open(seen) {
        return press_gently(seen);
    }
    let angle_mrad = angle_off_its_nose_mrad(seen);
    let goal_mrad =
        foe(seen).heading + angle_mrad + if angle_mrad >= 0 { STEP_MRAD } else { -STEP_MRAD };
    head_for(seen, place(seen, foe(seen)) + Vec2::polar(NEAR_MM, goal_mrad), FULL_THROTTLE)
}

/// Reverses while its weapon is not ready, and then attacks.
fn back_off_to_reload(seen: &Observation) -> Action {
    let full_energy = me(seen).spec.map_or(0, |spec| spec.full_energy());
    let is_ready = me(seen).reload_ticks == 0 && 4 * me(seen).weapon_energy >= 3 * full_energy;
    if is_ready || me(seen).weapon_hp == 0 || foe(seen).immobile_ticks > 0 {
        press_gently(seen)
    } else {
        head_for_foe(seen, -FULL_THROTTLE)
    }
}

/// Presses an enemy that is in the middle, and never follows one out of it.
fn hold_the_middle(seen: &Observation) -> Action {
    let is_in_the_middle = |robot| place(seen, robot).is_within(seen.caps.centre_radius);
    if is_in_the_middle(foe(seen)) || is_foe_open(seen) {
        press_gently(seen)
    } else if is_in_the_middle(me(seen)) || to_foe(seen).is_within(NEAR_MM) {
        head_for_foe(seen, 0)
    } else {
        head_for(seen, Vec2::ZERO, FULL_THROTTLE)
    }
}

/// Reverses from a guard while there is room, and presses when the enemy is open or there is none.
fn back_away_and_counter(seen: &Observation) -> Action {
    let behind = place(seen, me(seen)) - Vec2::polar(NEAR_MM, me(seen).heading);
    let has_room = behind.is_within(seen.caps.centre_radius + NEAR_MM);
    if has_room && to_foe(seen).is_within(NEAR_MM) && !is_foe_open(seen) {
        head_for_foe(seen, -FULL_THROTTLE)
    } else {
        press_gently(seen)
    }
}

/// Presses gently at a place beside the enemy's centre, so that it slides round the guard.
fn slide_to_the_flank(seen: &Observation) -> Action {
    const ASIDE_MRAD: i64 = 300;
    if is_foe_open(seen) || !to_foe(seen).is_within(NEAR_MM) {
        return press_gently(seen);
    }
    let goal = place(seen, me(seen)) + to_foe(seen).rotated(ASIDE_MRAD);
    let drive = head_for(seen, goal, seen.caps.safe_throttle - 10).drive;
    Action { drive, ..press_gently(seen) }
}
