//! `pro` as it plays under rules 1. It must not change, since stored leagues play against it.
//!
//! A team of clones that never talk. All of them see the same pitch and reason alike, so they agree
//! on who does what: the first to reach the ball plays it, and the rest fill in from the back.

mod forecast;
mod kicks;

use botliga_engine::geometry::{Vec2, wrap_mrad};

use self::forecast::{Flight, Meeting, first_meeting};
use super::skills::{get_behind_ball, walk_to};
use crate::soccer::{Action, CmdVel, Mode, Observation, RobotView};

/// A kick can go this far to the side of the way in which the ball was approached.
const WIDEST_APPROACH_MRAD: i64 = 1700;

pub(super) fn act(seen: &Observation) -> Action {
    if seen.me().mode == Mode::Fallen {
        return Action { get_up: true, ..Action::default() };
    }
    Action { cmd_vel: Some(walk(seen)), shoot: kicks::best_kick(seen), ..Action::default() }
}

fn walk(seen: &Observation) -> CmdVel {
    let is_on_its_feet = |robot: &&RobotView| matches!(robot.mode, Mode::Walking | Mode::Kicking);
    let players = seen.robots.iter().filter(|robot| robot.team == seen.team).filter(is_on_its_feet);
    let Some(meeting) = first_meeting(seen, players.clone()) else {
        return CmdVel::default();
    };
    if meeting.seat == seen.you {
        return go_for_ball(seen, &meeting);
    }
    let depth = |robot: &RobotView| (robot.position() - seen.own_goal()).length_squared();
    let others = players.filter(|robot| robot.seat != meeting.seat);
    let spot = match others.filter(|robot| depth(robot) < depth(seen.me())).count() {
        0 => keeping_spot(seen),
        1 => covering_spot(seen, meeting.spot),
        _ => receiving_spot(seen, meeting.spot),
    };
    walk_to(seen, spot, seen.ball_after(0))
}

/// Straight at it where that allows a kick toward the goal, and otherwise around it.
fn go_for_ball(seen: &Observation, meeting: &Meeting) -> CmdVel {
    let approach = meeting.spot - seen.me().position();
    let to_goal = seen.their_goal() - meeting.spot;
    if wrap_mrad(to_goal.angle_mrad() - approach.angle_mrad()).abs() > WIDEST_APPROACH_MRAD {
        return get_behind_ball(seen, meeting.spot, seen.their_goal());
    }
    walk_to(seen, meeting.spot, seen.ball_after(1))
}

/// In the path of a shot, or else between the ball and the middle of the goal.
fn keeping_spot(seen: &Observation) -> Vec2 {
    let off_line_mm = 2 * seen.caps.robot_r;
    let is_at_goal = |ball: &Vec2| {
        (ball.x - seen.own_goal_x) * seen.attack_sign() < off_line_mm
            && (seen.goal_lo..=seen.goal_hi).contains(&ball.y)
    };
    let shot = Flight::of_ball(seen).map(|ball| ball.flat()).find(is_at_goal);
    let to_ball = seen.ball_after(0) - seen.own_goal();
    match shot {
        Some(ball) => Vec2::new(seen.own_goal_x + off_line_mm * seen.attack_sign(), ball.y),
        None => seen.own_goal() + to_ball.limited_to(2 * off_line_mm),
    }
}

/// Behind the ball, for when the first robot loses it.
fn covering_spot(seen: &Observation, ball: Vec2) -> Vec2 {
    let spot = seen.own_goal() + (ball - seen.own_goal()).scaled(2, 3);
    spot - Vec2::new(0, open_side(seen, ball) * seen.caps.robot_r)
}

/// Ahead of the ball and across from it, for a pass or a rebound.
fn receiving_spot(seen: &Observation, ball: Vec2) -> Vec2 {
    let advance_mm = (ball.x - seen.own_goal_x) * seen.attack_sign() + seen.width / 4;
    let x = seen.own_goal_x + advance_mm.min(seen.width * 4 / 5) * seen.attack_sign();
    Vec2::new(x, seen.height / 2 + open_side(seen, ball) * seen.height / 8)
}

/// The sign of the way from the ball to the pitch's long axis. A tie falls alike for both teams.
fn open_side(seen: &Observation, ball: Vec2) -> i64 {
    match (seen.height / 2 - ball.y).signum() {
        0 => seen.attack_sign(),
        side => side,
    }
}
