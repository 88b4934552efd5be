//! Soccer. `botliga/portable/soccer.py` names each number.

use arrayvec::ArrayVec;
use botliga_games::geometry::HALF_TURN_MRAD;
use botliga_games::soccer::{Action, CmdVel, Mode, Observation, Phase, RobotView, Shoot};

use super::PerTeam;
use super::vectors::{
    Pair, Row, bearing, direction, flag, goal_lead, length, minus, mirror, others, pair,
    seen_along, side_of, time_left, times, way_to_goal,
};

pub const ACTION_SIZE: usize = 7;
const MAX_ROBOTS: usize = 8;
const FULL_STRENGTH: f64 = 1000.0;

/// A robot in the form that all the seats need, worked out once.
struct Body {
    place: Pair,
    facing: Pair,
    /// As a share of the top speed.
    pace: Pair,
    kicking_and_down: Pair,
}

/// What a length or a speed is multiplied by.
struct Scales {
    pitch: f64,
    reach: f64,
    ball_speed: f64,
}

pub fn write_observations(seen: &Observation, seats: &[usize], row: &mut Row) {
    let per_top_speed = (seen.caps.max_fwd as f64).recip();
    let body = |robot: &RobotView| Body {
        place: place(seen, robot.x, robot.y),
        facing: direction(robot.heading),
        pace: times(pair(robot.vx, robot.vy), per_top_speed),
        kicking_and_down: [
            flag(robot.mode == Mode::Kicking),
            flag(matches!(robot.mode, Mode::Fallen | Mode::GettingUp)),
        ],
    };
    let bodies: ArrayVec<Body, MAX_ROBOTS> = seen.robots.iter().map(body).collect();
    let scales = Scales {
        pitch: 2.0 / seen.width as f64,
        reach: (seen.caps.kick_range as f64).recip(),
        ball_speed: (seen.caps.kick_v as f64 * FULL_STRENGTH).recip(),
    };
    for &seat in seats {
        let (robot, me) = (&seen.robots[seat], &bodies[seat]);
        write_self(seen, robot, me, &scales, row);
        write_ball(seen, robot.team, me, &scales, row);
        write_match(seen, robot.team, me, &scales, row);
        for other in others(seat, seen.team_size) {
            let other = &bodies[other];
            let [ahead, left] =
                times(seen_along(me.facing, minus(other.place, me.place)), scales.pitch);
            let [v_ahead, v_left] = seen_along(me.facing, other.pace);
            let [cos, sin] = seen_along(me.facing, other.facing);
            let [kicking, down] = other.kicking_and_down;
            row.put([ahead, left, v_ahead, v_left, cos, sin, kicking, down]);
        }
    }
}

fn write_self(seen: &Observation, robot: &RobotView, me: &Body, scales: &Scales, row: &mut Row) {
    let mirror = mirror(robot.team);
    row.put(times(me.place, mirror * scales.pitch));
    row.put(times(me.facing, mirror));
    row.put(seen_along(me.facing, me.pace));
    row.put(me.kicking_and_down);
    row.put([
        robot.mode_ticks as f64 / seen.caps.getup_ticks as f64,
        (robot.number - 1) as f64 / seen.team_size as f64,
    ]);
}

fn write_ball(seen: &Observation, team: usize, me: &Body, scales: &Scales, row: &mut Row) {
    let ball = &seen.ball;
    let spot = place(seen, ball.x, ball.y);
    let offset = seen_along(me.facing, minus(spot, me.place));
    row.put(times(spot, mirror(team) * scales.pitch));
    row.put(times(offset, scales.pitch));
    row.put(bearing(offset));
    row.put(times(seen_along(me.facing, pair(ball.vx, ball.vy)), scales.ball_speed));
    row.put([
        ball.z as f64 / seen.goal_height as f64,
        ball.vz as f64 * scales.ball_speed,
        (2.0 - length(offset) * scales.reach).clamp(-1.0, 2.0),
    ]);
}

fn write_match(seen: &Observation, team: usize, me: &Body, scales: &Scales, row: &mut Row) {
    for team in [team, 1 - team] {
        let offset = seen_along(me.facing, minus(goal_attacked_by(seen, team), me.place));
        row.put(times(offset, scales.pitch));
    }
    row.put([
        goal_lead(seen.score, team),
        time_left(seen.turn, seen.max_turns),
        flag(seen.phase != Phase::Play),
        side_of(seen.last_toucher, team, seen.team_size),
    ]);
}

#[inline]
pub fn action(seen: &Observation, _seat: usize, controls: [f64; ACTION_SIZE]) -> Action {
    let [ahead, left, turn, kick, yaw, power, loft] = controls;
    let caps = &seen.caps;
    let top_speed = if ahead >= 0.0 { caps.max_fwd } else { caps.max_back };
    Action {
        cmd_vel: Some(CmdVel {
            vx: (ahead * top_speed as f64) as i64,
            vy: (left * caps.max_strafe as f64) as i64,
            wz: (turn * caps.max_yaw as f64) as i64,
        }),
        shoot: (kick > 0.0).then_some(Shoot {
            yaw: (yaw * HALF_TURN_MRAD as f64) as i64,
            power: ((power + 1.0) / 2.0 * FULL_STRENGTH) as i64,
            loft: (loft.max(0.0) * FULL_STRENGTH) as i64,
        }),
        get_up: true,
        head: None,
    }
}

pub fn score(seen: &Observation) -> &[i64] {
    &seen.score
}

pub fn potentials(seen: &Observation) -> PerTeam<f64> {
    let ball = place(seen, seen.ball.x, seen.ball.y);
    let potential = |(team, robots): (usize, &[RobotView])| {
        let places = robots.iter().map(|robot| place(seen, robot.x, robot.y));
        -way_to_goal(places, ball, goal_attacked_by(seen, team)) / seen.width as f64
    };
    seen.robots.chunks(seen.team_size).enumerate().map(potential).collect()
}

/// From the centre spot.
fn place(seen: &Observation, x: i64, y: i64) -> Pair {
    pair(x - seen.width / 2, y - seen.height / 2)
}

fn goal_attacked_by(seen: &Observation, team: usize) -> Pair {
    times(pair(seen.width / 2, 0), mirror(team))
}
