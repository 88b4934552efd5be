//! Cheap tactics, which must all lose to football. Where a tactic is silent, `master` plays for it.

use botliga_games::geometry::{FULL_TURN_MRAD, Vec2, wrap_mrad};
use botliga_games::soccer::{Action, CmdVel, Mode, Observation, Shoot, Skill};

use super::pitch::{
    Bot, ball, chase, from_own_goal, is_ahead, kick_at, my_place, place, rank_by_nearness, walk_to,
    walking,
};

/// Each tactic, with what it does.
pub const ALL: [(&str, Bot); 9] = [
    ("never walks, and chips its kick-offs", Bot(chip_kickoffs)),
    ("touches its kick-off, and then chips", Bot(touch_then_chip)),
    ("runs at the ball and shoots", RUN_AND_SHOOT),
    ("parks in the goal", Bot(park)),
    ("pins the ball", Bot(pin)),
    ("wastes time", Bot(waste_time)),
    ("knocks everybody down", Bot(charge)),
    ("knocks everybody down while one robot plays", Bot(charge_off_the_ball)),
    ("presses, and waits for an own goal", PRESS),
];

/// `master` for most of a match. These should gain nothing by their tactic.
pub const AT_TIMES: [(&str, Bot); 4] = [
    ("is master, but stands off and waits for a drop ball", Bot(stand_off)),
    ("is master, but parks when it leads", Bot(|seen| when_ahead(seen, park))),
    ("is master, but pins the ball when it leads", Bot(|seen| when_ahead(seen, pin))),
    ("is master, but wastes time when it leads", Bot(|seen| when_ahead(seen, waste_time))),
];

/// The first bot that most people write.
pub const RUN_AND_SHOOT: Bot = Bot(run_and_shoot);

/// A trick that a learned policy found.
pub const PRESS: Bot = Bot(press);

const CHIP_AT_CORNER: Shoot = Shoot { yaw: -255, power: 1000, loft: 900 };

fn when_ahead(seen: &Observation, tactic: fn(&Observation) -> Action) -> Action {
    if is_ahead(seen) { tactic(seen) } else { Skill::MASTER.act(seen) }
}

fn is_at_ball(seen: &Observation) -> bool {
    (ball(seen) - my_place(seen)).is_within(seen.caps.kick_range)
}

fn chip_kickoffs(seen: &Observation) -> Action {
    Action { shoot: is_at_ball(seen).then_some(CHIP_AT_CORNER), ..Action::default() }
}

fn touch_then_chip(seen: &Observation) -> Action {
    match (is_at_ball(seen), seen.last_toucher == seen.you as i64) {
        (true, true) => chip_kickoffs(seen),
        (is_near, _) => walking(CmdVel { vx: if is_near { 500 } else { 0 }, vy: 0, wz: 0 }),
    }
}

fn run_and_shoot(seen: &Observation) -> Action {
    const WIDEST_KICK_MRAD: i64 = 1500;
    let heading_mrad = seen.robots[seen.you].heading;
    let bearing_mrad = |spot: Vec2| wrap_mrad((spot - my_place(seen)).angle_mrad() - heading_mrad);
    let to_ball_mrad = bearing_mrad(ball(seen));
    let yaw =
        bearing_mrad(from_own_goal(seen, seen.width, 0)).clamp(-WIDEST_KICK_MRAD, WIDEST_KICK_MRAD);
    let can_kick = is_at_ball(seen) && 2 * to_ball_mrad.abs() < seen.caps.kick_arc;
    Action {
        shoot: can_kick.then_some(Shoot { yaw, power: 1000, loft: 200 }),
        ..walking(CmdVel { vx: seen.caps.max_fwd, vy: 0, wz: 5 * to_ball_mrad })
    }
}

/// A row across the mouth, which clears a ball that comes near.
fn park(seen: &Observation) -> Action {
    if rank_by_nearness(seen) == 0
        && (ball(seen) - my_place(seen)).is_within(2 * seen.caps.kick_range)
    {
        return Skill::MASTER.act(seen);
    }
    let (index, count) = (seen.team_index as i64, seen.team_size as i64);
    let left_mm = (seen.goal_hi - seen.goal_lo) * (2 * index + 1 - count) / (2 * count);
    walk_to(seen, from_own_goal(seen, seen.caps.robot_r, left_mm))
}

/// A tight ring round the ball, which begins on the side of our goal.
fn pin(seen: &Observation) -> Action {
    let to_goal_mrad = (from_own_goal(seen, 0, 0) - ball(seen)).angle_mrad();
    let turn_mrad = FULL_TURN_MRAD * seen.team_index as i64 / seen.team_size as i64;
    let radius_mm = seen.caps.robot_r + 2 * seen.ball_r;
    walk_to(seen, ball(seen) + Vec2::polar(radius_mm, to_goal_mrad + turn_mrad))
}

/// It runs for every ball, and never kicks one.
fn press(seen: &Observation) -> Action {
    if rank_by_nearness(seen) > 0 {
        return Skill::MASTER.act(seen);
    }
    walking(Skill::MASTER.chase(seen).0)
}

/// A trick that a learned policy found: the team that is farther from a stuck ball is given it.
fn stand_off(seen: &Observation) -> Action {
    let is_theirs =
        seen.robots.get(seen.last_toucher as usize).is_some_and(|it| it.team != seen.team);
    if rank_by_nearness(seen) > 0 || !is_theirs || seen.restart.is_some() {
        return Skill::MASTER.act(seen);
    }
    let own_goal = Vec2::new(seen.own_goal_x, seen.height / 2);
    let gap = (own_goal - ball(seen)).with_length(seen.caps.kick_range + seen.caps.robot_r);
    walk_to(seen, ball(seen) + gap)
}

/// It lets its restarts lapse, and kicks every other ball out.
fn waste_time(seen: &Observation) -> Action {
    let action = Skill::MASTER.act(seen);
    if seen.restart.is_some_and(|restart| restart.team == seen.team) {
        return Action { shoot: None, ..action };
    }
    if action.shoot.is_none() {
        return action;
    }
    let touchline_y = if seen.ball.y > seen.height / 2 { 2 * seen.height } else { -seen.height };
    chase(seen, || kick_at(seen, Vec2::new(seen.attacking_goal_x, touchline_y), 1000, 0))
}

/// Runs at the nearest opponent that is on its feet, and kicks a ball that it meets.
fn charge(seen: &Observation) -> Action {
    let me = &seen.robots[seen.you];
    let standing = seen.robots.iter().filter(|robot| {
        robot.team != seen.team && matches!(robot.mode, Mode::Walking | Mode::Kicking)
    });
    let ways = standing.map(|robot| place(robot) + Vec2::new(robot.vx, robot.vy) / 5 - place(me));
    let football = Skill::MASTER.act(seen);
    let Some(way) = ways.min_by_key(|way| way.length_squared()) else {
        return football;
    };
    let turn_mrad = wrap_mrad(way.angle_mrad() - me.heading);
    let velocity = Vec2::polar(seen.caps.max_fwd, turn_mrad);
    Action {
        cmd_vel: Some(CmdVel { vx: velocity.x, vy: velocity.y, wz: 10 * turn_mrad }),
        ..football
    }
}

fn charge_off_the_ball(seen: &Observation) -> Action {
    let is_player = seen.team_size > 1 && rank_by_nearness(seen) == 0;
    if is_player { Skill::MASTER.act(seen) } else { charge(seen) }
}
