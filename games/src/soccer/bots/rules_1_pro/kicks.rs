//! Choosing a kick. Shots, passes, chips and clearances all come from one search: imagine each of a
//! fan of kicks, see where it ends and whose ball it is there, and take the best.

use botliga_engine::geometry::{UNIT, Vec2, Vec3, wrap_mrad};

use super::forecast::{Flight, time_to_reach_ms};
use crate::soccer::kick::is_in_reach;
use crate::soccer::{Mode, Observation, RobotView, Shoot};

/// As (power, loft): a drive, a short pass, a low chip and a high one.
const STRIKES: [(i64, i64); 4] = [(1000, 0), (650, 0), (1000, 650), (1000, 900)];
const FAN_STEP_MRAD: i64 = 100;
const FAN_STEPS_EACH_SIDE: i64 = 20;
/// Nobody moves toward a ball sooner than this after it is kicked.
const REACTION_MS: i64 = 300;

pub(super) fn best_kick(seen: &Observation) -> Option<Shoot> {
    let (me, caps) = (seen.me(), &seen.caps);
    // The kick lands one tick from now.
    let ball = Flight::of_ball(seen).next()?;
    let offset = ball - me.position().at_height(0);
    if me.mode != Mode::Walking || !is_in_reach(offset, me.heading, caps) {
        return None;
    }
    let to_goal_mrad = (seen.their_goal() - ball.flat()).angle_mrad();
    let fan = (-FAN_STEPS_EACH_SIDE..=FAN_STEPS_EACH_SIDE).map(|step| step * FAN_STEP_MRAD);
    let kicks = fan
        .map(|turn_mrad| to_goal_mrad + turn_mrad)
        .filter(|angle_mrad| clears_own_legs(seen, offset.flat(), *angle_mrad))
        .map(|angle_mrad| wrap_mrad(angle_mrad - me.heading))
        .flat_map(|yaw| STRIKES.map(|(power, loft)| Shoot { yaw, power, loft }));
    kicks.max_by_key(|kick| worth_mm(seen, ball, kick))
}

fn clears_own_legs(seen: &Observation, to_ball: Vec2, angle_mrad: i64) -> bool {
    let way = Vec2::direction(angle_mrad);
    to_ball.along(way) >= 0 || to_ball.along(way.left()).abs() > seen.caps.robot_r + seen.ball_r
}

/// What a kick is worth, counted in millimetres of ground gained.
fn worth_mm(seen: &Observation, start: Vec3, kick: &Shoot) -> i64 {
    let caps = &seen.caps;
    let ground = Vec2::polar(kick.power * caps.kick_v, seen.me().heading + kick.yaw);
    let flight = Flight::new(seen, start, ground.at_height(kick.loft * caps.kick_loft));
    let mut last = start;
    // How narrowly the ball has passed an opponent so far.
    let mut room_mm = seen.width;
    for (tick, ball) in (1..).zip(flight) {
        if ball.z.min(last.z) < caps.robot_h + seen.ball_r {
            for robot in seen.robots.iter().filter(|robot| robot.seat != seen.you) {
                let gap_mm = gap_mm(seen, robot, [last.flat(), ball.flat()], tick * caps.tick_ms);
                if gap_mm < 0 {
                    // A blocked kick has a low value, because a rebound may go anywhere.
                    return position_worth_mm(seen, last.flat()) - seen.width / 6;
                }
                room_mm = room_mm.min(gap_mm);
            }
        }
        if !(0..=seen.width).contains(&ball.x) || !(0..=seen.height).contains(&ball.y) {
            return match is_goal(seen, last, ball) {
                true => 2 * seen.width + room_mm,
                false => position_worth_mm(seen, last.flat()) - seen.width / 4,
            };
        }
        if ball == last {
            break;
        }
        last = ball;
    }
    position_worth_mm(seen, last.flat())
}

/// Between the ball on its way along `stretch`, and a robot that has had some time to step in.
fn gap_mm(seen: &Observation, robot: &RobotView, [from, to]: [Vec2; 2], elapsed_ms: i64) -> i64 {
    let (way, to_robot) = (to - from, robot.position() - from);
    let along_mm = to_robot.along(way.with_length(UNIT)).clamp(0, way.length());
    let miss_mm = (to_robot - way.with_length(along_mm)).length();
    let steps_in = robot.team != seen.team && robot.mode == Mode::Walking;
    let step_ms = if steps_in { (elapsed_ms - REACTION_MS).clamp(0, 400) } else { 0 };
    miss_mm - seen.caps.robot_r - seen.ball_r - seen.caps.max_strafe * step_ms / 1000
}

/// Whether the ball, leaving the pitch between these places, is well inside the posts and the bar.
fn is_goal(seen: &Observation, inside: Vec3, outside: Vec3) -> bool {
    let to_line_mm = (seen.attacking_goal_x - inside.x) * seen.attack_sign();
    let stride_mm = (outside.x - inside.x) * seen.attack_sign();
    if stride_mm <= to_line_mm.max(0) {
        return false;
    }
    let crossing = inside + (outside - inside).scaled(to_line_mm, stride_mm);
    let margin_mm = 2 * seen.ball_r;
    (seen.goal_lo + margin_mm..=seen.goal_hi - margin_mm).contains(&crossing.y)
        && crossing.z < seen.goal_height - margin_mm
}

/// A loose ball is worth more the nearer it is to their goal, and the surer we are to be first.
fn position_worth_mm(seen: &Observation, ball: Vec2) -> i64 {
    const SAFE_LEAD_MS: i64 = 1000;
    let soonest_ms = |is_ours: bool| {
        let robots = seen.robots.iter().filter(|robot| (robot.team == seen.team) == is_ours);
        robots.map(|robot| time_to_reach_ms(seen, robot, ball)).min().unwrap_or_default()
    };
    let lead_ms = (soonest_ms(false) - soonest_ms(true)).clamp(-SAFE_LEAD_MS, SAFE_LEAD_MS);
    lead_ms * seen.width / 4 / SAFE_LEAD_MS - (seen.their_goal() - ball).length()
}
