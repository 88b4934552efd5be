//! How good a position is for a searching bot. Every value is in hit points of armor.

use botliga_engine::geometry::wrap_mrad;

use crate::rumble::caps::{Caps, HALF_BOX_MM, HALF_RAIL_MM};
use crate::rumble::robot::Robot;
use crate::rumble::{Chassis, Rumble};

const COST_OF_BEING_OUT: i64 = 5000;

/// What one tick of each of the judges' marks is worth to a bot.
#[derive(Clone, Copy)]
pub(super) struct MarkValues {
    pub aggression: i64,
    pub control: i64,
}

pub(super) fn nearest_enemy(fight: &Rumble, seat: usize) -> Option<usize> {
    let robots = &fight.robots;
    let is_target = |other: &usize| fight.are_enemies(seat, *other) && robots[*other].is_fighting();
    let distance =
        |other: &usize| (robots[*other].position - robots[seat].position).length_squared();
    (0..robots.len()).filter(is_target).min_by_key(distance)
}

/// What the side of `seat` has, less what its enemies have.
pub(super) fn value(fight: &Rumble, seat: usize, mark_values: MarkValues) -> i64 {
    lead(fight, seat, |other| {
        let robot = &fight.robots[other];
        let marks = mark_values.aggression * robot.marks.aggression
            + mark_values.control * robot.marks.control;
        let prospects = if robot.is_fighting() { weapon_readiness(robot) + marks } else { 0 };
        condition(fight, other) + prospects
    })
}

/// The `worth` of each seat on the side of `seat`, less that of each enemy.
pub(super) fn lead(fight: &Rumble, seat: usize, worth: impl Fn(usize) -> i64) -> i64 {
    let signed_worth =
        |other: usize| if fight.are_enemies(seat, other) { -worth(other) } else { worth(other) };
    (0..fight.robots.len()).map(signed_worth).sum()
}

/// A robot's hit points, less the dangers that it is in.
pub(super) fn condition(fight: &Rumble, seat: usize) -> i64 {
    let robot = &fight.robots[seat];
    if !robot.is_fighting() {
        return -COST_OF_BEING_OUT;
    }
    let risks = bad_aim(fight, seat)
        + lost_control(fight, seat)
        + being_stranded(robot, fight.caps())
        + rail_danger(robot);
    hit_points(robot) - risks
}

/// The parts behind the armor count one and a half times.
fn hit_points(robot: &Robot) -> i64 {
    let health = &robot.health;
    let parts = health.weapon + health.left_drive + health.right_drive;
    health.armor.to_array().iter().sum::<i64>() + 3 * parts / 2
}

fn weapon_readiness(robot: &Robot) -> i64 {
    const PER_KJ: i64 = 4;
    const PER_SHOT: i64 = 20;
    robot.energy_j * PER_KJ / 1000 + robot.gas * PER_SHOT - robot.reload_ticks
}

/// The cost of having its guard and weapon turned away from the nearest enemy.
fn bad_aim(fight: &Rumble, seat: usize) -> i64 {
    const PER_RADIAN: i64 = 80;
    const WORST_MRAD: i64 = 2000;
    let robot = &fight.robots[seat];
    nearest_enemy(fight, seat).map_or(0, |enemy| {
        let bearing_mrad = (fight.robots[enemy].position - robot.position).angle_mrad();
        wrap_mrad(bearing_mrad - robot.heading_mrad).abs().min(WORST_MRAD) * PER_RADIAN / 1000
    })
}

/// The cost of being held, stalled or near to a stall.
fn lost_control(fight: &Rumble, seat: usize) -> i64 {
    const HELD: i64 = 60;
    const PER_STALLED_TICK: i64 = 10;
    const FULL_STRAIN: i64 = 100;
    i64::from(fight.holder_of(seat).is_some()) * HELD
        + fight.robots[seat].break_ticks * PER_STALLED_TICK
        + fight.additions.strain[seat] * FULL_STRAIN / fight.caps().stall_strain
}

/// The cost of lying on its back, or of flying high enough to land so.
fn being_stranded(robot: &Robot, caps: &Caps) -> i64 {
    const FOR_GOOD: i64 = 3000;
    const FOR_NOW: i64 = 200;
    const PER_TICK: i64 = 10;
    let will_land_inverted = robot.flight.is_some_and(|flight| {
        let ticks_to_the_top = flight.ticks + flight.climb_mm_per_s / caps.gravity;
        2 * ticks_to_the_top + 1 >= caps.flip_air_ticks
    });
    if robot.spec.chassis == Chassis::LowWedge || !(robot.inverted || will_land_inverted) {
        return 0;
    }
    if !robot.spec.can_self_right() {
        return FOR_GOOD;
    }
    let ticks_to_get_up =
        if robot.righting_ticks > 0 { robot.righting_ticks } else { caps.self_right_ticks };
    FOR_NOW + PER_TICK * (ticks_to_get_up + robot.immobile_ticks)
}

fn rail_danger(robot: &Robot) -> i64 {
    const SAFE_MM: i64 = 4000;
    const PER_METRE: i64 = 40;
    const PER_HALF_TICK_OF_LEVER: i64 = 10;
    let to_wall_mm = HALF_BOX_MM - robot.position.x.abs();
    let past_rails_end_mm = (robot.position.y.abs() - HALF_RAIL_MM).max(0);
    let too_near_mm = (SAFE_MM - to_wall_mm - past_rails_end_mm).max(0);
    too_near_mm * PER_METRE / 1000 + robot.lever_half_ticks * PER_HALF_TICK_OF_LEVER
}
