//! What the lab's own drivers share. They drive only in duels.

use botliga_games::geometry::{Vec2, wrap_mrad};
use botliga_games::rumble::{Action, Drive, Observation, RobotView};

pub const FULL_THROTTLE: i64 = 1000;

pub fn me(seen: &Observation) -> &RobotView {
    &seen.robots[seen.you]
}

pub fn foe(seen: &Observation) -> &RobotView {
    &seen.robots[1 - seen.you]
}

/// A robot's place, from the middle of the box.
pub fn place(seen: &Observation, robot: &RobotView) -> Vec2 {
    Vec2::new(robot.x - seen.arena.width / 2, robot.y - seen.arena.height / 2)
}

/// From our centre to the enemy's.
pub fn to_foe(seen: &Observation) -> Vec2 {
    place(seen, foe(seen)) - place(seen, me(seen))
}

/// The trigger is down, and the srimech is asked for when the robot cannot drive.
pub fn tracks(seen: &Observation, forward: i64, turn: i64) -> Action {
    let drive = Drive { left: forward - turn, right: forward + turn };
    let srimech = me(seen).immobile_ticks > 0;
    Action { build: None, drive: Some(drive), weapon: Some(true), srimech }
}

/// Turns to a place, and gives the more `throttle` the less there is to turn.
pub fn head_for(seen: &Observation, goal: Vec2, throttle: i64) -> Action {
    const SPOT_TURN_MRAD: i64 = 1200;
    let bearing_mrad = (goal - place(seen, me(seen))).angle_mrad();
    let error_mrad = wrap_mrad(bearing_mrad - me(seen).heading);
    let forward = throttle * (SPOT_TURN_MRAD - error_mrad.abs()).max(0) / SPOT_TURN_MRAD;
    tracks(seen, forward, (2 * error_mrad).clamp(-FULL_THROTTLE, FULL_THROTTLE))
}

pub fn head_for_foe(seen: &Observation, throttle: i64) -> Action {
    head_for(seen, place(seen, foe(seen)), throttle)
}
