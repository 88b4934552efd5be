//! Whoever is nearest the ball walks at it and shoots. Everyone else holds a spot goal-side.

use botliga_engine::Rng;
use botliga_engine::geometry::Vec2;

use super::skills::{get_behind_ball, kick_toward, walk_to};
use crate::soccer::{Action, Mode, Observation, RobotView};

const SHORT_POWER: i64 = 550;

pub(super) fn act(seen: &Observation) -> Action {
    if seen.me().mode == Mode::Fallen {
        return Action { get_up: true, ..Action::default() };
    }
    if is_nearest_to_ball(seen) {
        attack(seen)
    } else {
        Action {
            cmd_vel: Some(walk_to(seen, holding_spot(seen), seen.ball_after(0))),
            ..Action::default()
        }
    }
}

fn is_nearest_to_ball(seen: &Observation) -> bool {
    let ball = seen.ball_after(0);
    let can_play = |robot: &&RobotView| {
        robot.team == seen.team && matches!(robot.mode, Mode::Walking | Mode::Kicking)
    };
    let players = seen.robots.iter().filter(can_play);
    let nearest = players.min_by_key(|robot| (robot.position() - ball).length_squared());
    nearest.is_some_and(|robot| robot.seat == seen.you)
}

fn attack(seen: &Observation) -> Action {
    // The aim varies, or one blocked shot would be repeated all match.
    let mut rng = Rng::new(seen.nonce.into());
    let spread_mm = (seen.goal_hi - seen.goal_lo) * 2 / 5;
    let aim = seen.their_goal() + Vec2::new(0, rng.within(spread_mm) * seen.attack_sign());
    let loft = if rng.below(3) == 0 { 800 } else { 0 };
    let kick = match seen.may_score {
        true => kick_toward(seen, aim, 1000, loft),
        false => kick_toward(seen, beside_the_way(seen, &mut rng), SHORT_POWER, 0),
    };
    Action {
        cmd_vel: Some(get_behind_ball(seen, seen.ball_after(2), seen.their_goal())),
        shoot: kick,
        ..Action::default()
    }
}

/// Where it passes while a goal would not count: past whoever stands before the goal, and on the
/// side that has more room.
fn beside_the_way(seen: &Observation, rng: &mut Rng) -> Vec2 {
    const TURN_MRAD: i64 = 600;
    let ball = seen.ball_after(0);
    let to_goal = seen.their_goal() - ball;
    let is_room_on_left = to_goal.y * seen.attack_sign() + rng.within(seen.height / 6) > 0;
    ball + to_goal.rotated(if is_room_on_left { TURN_MRAD } else { -TURN_MRAD })
}

/// Between the ball and the goal: the keeper nearest the line, the others fanned out ahead.
fn holding_spot(seen: &Observation) -> Vec2 {
    let to_ball = seen.ball_after(0) - seen.own_goal();
    let rank = seen.team_index as i64;
    if rank == 0 {
        return seen.own_goal() + to_ball.limited_to(3 * seen.caps.robot_r);
    }
    let flank = if rank % 2 == 0 { -1 } else { 1 };
    let wide = Vec2::new(0, flank * seen.attack_sign() * seen.height / 6);
    seen.own_goal() + to_ball.scaled(rank + 2, seen.team_size as i64 + 3) + wide
}
