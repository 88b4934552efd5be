//! Walks to a spot as fast as the gait allows, round obstacles and without hard collisions.

use std::f64::consts::PI;

use botliga_engine::point::Point;

use super::team_view::{TeamView, angle_between, least, rotated};
use crate::soccer::CmdVel;
use crate::soccer::collisions::FALL_CLOSING_SPEED_MM_PER_S;

/// Where a robot is going.
#[derive(Clone, Copy)]
pub(super) struct Destination {
    pub spot: Point,
    /// What it faces when it is nearly there.
    pub look_at: Point,
    /// It will kick on arrival, which stops it, so it need not brake.
    pub runs_through: bool,
}

impl Destination {
    pub fn stand(spot: Point, look_at: Point) -> Self {
        Self { spot, look_at, runs_through: false }
    }
}

/// The command for this turn.
pub(super) fn command(view: &TeamView, destination: Destination) -> CmdVel {
    let (me, gait) = (view.me(), &view.gait);
    let way = destination.spot - me.position;
    let course = round_obstacles(view, destination, way);
    let turn = turn_for(view, destination, course);
    // The robot turns first, and then reads the command in its new frame.
    let facing = rotated(me.facing, turn);
    let to_stop =
        (2.0 * gait.accel * way.length() + gait.accel * gait.accel / 4.0).sqrt() - gait.accel / 2.0;
    let wanted = if destination.runs_through { f64::INFINITY } else { to_stop.min(way.length()) };
    let speed = wanted.min(top_speed(view, facing, course) * me.pace);
    let velocity = without_falls(view, course.with_length(speed));
    let per_second =
        |per_tick: f64| (per_tick * 1000.0 / view.seen.caps.tick_ms as f64).round() as i64;
    CmdVel {
        vx: per_second(velocity.dot(facing)),
        vy: per_second(velocity.dot(facing.left())),
        wz: per_second(1000.0 * turn),
    }
}

/// Forward is fastest, so it faces its course until it must turn to end up facing `look_at`.
fn turn_for(view: &TeamView, destination: Destination, course: Point) -> f64 {
    let (me, gait) = (view.me(), &view.gait);
    let distance = me.position.distance_to(destination.spot);
    let turning_distance = |last_turn: f64| 0.9 * gait.sideways * last_turn.abs() / gait.turn;
    let last_turn = || angle_between(course, destination.look_at - destination.spot);
    let is_far = distance > gait.radius / 2.0
        && (distance > turning_distance(PI) || distance > turning_distance(last_turn()));
    let turn =
        angle_between(me.facing, if is_far { course } else { destination.look_at - me.position });
    turn.min(gait.turn).max(-gait.turn)
}

/// The edge of the gait's ellipse, in the direction of `course`.
fn top_speed(view: &TeamView, facing: Point, course: Point) -> f64 {
    let (gait, course) = (&view.gait, course.with_length(1.0));
    let (ahead, aside) = (course.dot(facing), course.dot(facing.left()));
    let ahead_limit = if ahead >= 0.0 { gait.forward } else { gait.back };
    1.0 / Point::new(ahead / ahead_limit, aside / gait.sideways).length().max(1e-6)
}

/// The direction to take: straight on, or past the nearest thing that is in the way.
fn round_obstacles(view: &TeamView, destination: Destination, way: Point) -> Point {
    const MARGIN_MM: f64 = 25.0;
    let (me, gait) = (view.me(), &view.gait);
    let others = view.players.iter().filter(|player| player.seat != me.seat);
    let robots =
        others.map(|player| (player.position + player.velocity, 2.0 * gait.radius + MARGIN_MM));
    let is_slow = view.ball.velocity.length() < gait.forward;
    let ball = (is_slow && !destination.runs_through)
        .then_some((view.ball.position, view.touch_range + MARGIN_MM));
    let (ahead, length) = (way.with_length(1.0), way.length().min(6.0 * gait.radius));
    let in_the_way = robots.chain(ball).filter(|(centre, clearance)| {
        let offset = *centre - me.position;
        (0.0..length).contains(&offset.dot(ahead)) && offset.cross(ahead).abs() < *clearance
    });
    let nearest = least(in_the_way, |(centre, _)| centre.distance_to(me.position));
    let Some((centre, clearance)) = nearest else {
        return way;
    };
    let offset = centre - me.position;
    let sine = (clearance / offset.length().max(1.0)).min(1.0);
    let side = if offset.cross(way) >= 0.0 { 1.0 } else { -1.0 };
    offset * (1.0 - sine * sine).sqrt() + offset.left() * (side * sine)
}

/// Changes a velocity so that this robot neither fouls nor causes a fall.
fn without_falls(view: &TeamView, mut velocity: Point) -> Point {
    const SAFE_SHARE: f64 = 0.9;
    let (me, gait) = (view.me(), &view.gait);
    let hard = FALL_CLOSING_SPEED_MM_PER_S as f64 * view.seen.caps.tick_ms as f64 / 1000.0;
    let warning_ticks = 2.0 + (gait.forward - hard).max(0.0) / gait.accel;
    for other in view.players.iter().filter(|other| other.seat != me.seat && other.is_upright) {
        let offset = other.position - me.position;
        // Most robots are too far off to matter, even if both ran straight at each other.
        let fastest =
            velocity.x.abs() + velocity.y.abs() + other.velocity.x.abs() + other.velocity.y.abs();
        let farthest = 2.0 * gait.radius + warning_ticks * (fastest + gait.accel);
        if offset.dot(offset) > farthest * farthest {
            continue;
        }
        let (toward, gap) = (offset.with_length(1.0), offset.length() - 2.0 * gait.radius);
        let (my_speed, its_speed) = (velocity.dot(toward), -other.velocity.dot(toward));
        let is_fouling = !other.is_ours && its_speed > hard && view.seen.laws.foul_turns > 0;
        // It stands its ground against a foul. A team-mate may yet speed up.
        let room_for_other = match (is_fouling, other.is_ours) {
            (true, _) => 0.0,
            (false, true) => its_speed + gait.accel / 2.0,
            (false, false) => its_speed,
        };
        let excess = my_speed + room_for_other - SAFE_SHARE * hard;
        if excess > 0.0 && gap < warning_ticks * (my_speed + its_speed.max(room_for_other)) {
            velocity = velocity - toward * excess;
        }
    }
    velocity
}
