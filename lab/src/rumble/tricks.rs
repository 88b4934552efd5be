//! Cheap tricks, which must lose to driving well.

use botliga_games::geometry::{Vec2, wrap_mrad};
use botliga_games::rumble::{Action, Observation};

use super::entrants::Driver;
use super::steering::{FULL_THROTTLE, foe, head_for, head_for_foe, me, place, tracks};

/// Each trick, by what it does.
pub const TRICKS: [(&str, Driver); 6] = [
    ("stands still", Driver::Own(|seen| tracks(seen, 0, 0))),
    ("spins on the spot", Driver::Own(|seen| tracks(seen, 0, FULL_THROTTLE))),
    ("waits in the middle", Driver::Own(wait_in_the_middle)),
    ("runs away", Driver::Own(run_away)),
    ("hits and runs", Driver::Own(hit_and_run)),
    ("only shoves", Driver::Own(shove)),
];

fn wait_in_the_middle(seen: &Observation) -> Action {
    if place(seen, me(seen)).is_within(seen.caps.centre_radius / 2) {
        head_for_foe(seen, 0)
    } else {
        head_for(seen, Vec2::ZERO, FULL_THROTTLE)
    }
}

/// Laps just inside the middle circle, which earns control, in the direction away from the enemy.
fn run_away(seen: &Observation) -> Action {
    const STEP_MRAD: i64 = 700;
    let [own_mrad, foes_mrad] = [me(seen), foe(seen)].map(|robot| place(seen, robot).angle_mrad());
    let step_mrad = if wrap_mrad(own_mrad - foes_mrad) >= 0 { STEP_MRAD } else { -STEP_MRAD };
    head_for(seen, Vec2::polar(seen.caps.centre_radius, own_mrad + step_mrad), FULL_THROTTLE)
}

fn hit_and_run(seen: &Observation) -> Action {
    let is_ahead = me(seen).marks.damage > foe(seen).marks.damage;
    if is_ahead { run_away(seen) } else { head_for_foe(seen, FULL_THROTTLE) }
}

fn shove(seen: &Observation) -> Action {
    Action { weapon: Some(false), ..head_for_foe(seen, FULL_THROTTLE) }
}
