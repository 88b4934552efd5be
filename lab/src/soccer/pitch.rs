//! Small helpers for the lab's own Soccer bots.

use botliga_games::geometry::{Vec2, wrap_mrad};
use botliga_games::soccer::{Action, CmdVel, Observation, RobotView, Shoot, Skill};
use botliga_games::{self as games, State};

use crate::series::Entrant;

/// A Soccer bot that is one function.
#[derive(Clone, Copy)]
pub struct Bot(pub fn(&Observation) -> Action);

impl Entrant for Bot {
    fn act(&self, state: &State, seat: usize) -> games::Action {
        self.0(&observe(state, seat)).into()
    }
}

impl Entrant for Skill {
    fn act(&self, state: &State, seat: usize) -> games::Action {
        Skill::act(self, &observe(state, seat)).into()
    }
}

/// The state must be Soccer's.
pub fn observe(state: &State, seat: usize) -> Observation {
    match state.observe(seat) {
        games::Observation::Soccer(seen) => seen,
        _ => panic!("the game is not Soccer"),
    }
}

/// The events must be Soccer's.
pub fn events_of(events: &games::Events) -> &[games::soccer::Event] {
    match events {
        games::Events::Soccer(events) => events,
        _ => panic!("the game is not Soccer"),
    }
}

pub fn place(robot: &RobotView) -> Vec2 {
    Vec2::new(robot.x, robot.y)
}

pub fn my_place(seen: &Observation) -> Vec2 {
    place(&seen.robots[seen.you])
}

pub fn ball(seen: &Observation) -> Vec2 {
    Vec2::new(seen.ball.x, seen.ball.y)
}

/// A place that is given from the middle of our goal: forward, and to the left.
pub fn from_own_goal(seen: &Observation, forward_mm: i64, left_mm: i64) -> Vec2 {
    let sign = (seen.attacking_goal_x - seen.own_goal_x).signum();
    Vec2::new(seen.own_goal_x, seen.height / 2) + Vec2::new(forward_mm, left_mm) * sign
}

pub fn is_ahead(seen: &Observation) -> bool {
    seen.score[seen.team] > seen.score[1 - seen.team]
}

/// How many team-mates are nearer to the ball than this robot.
pub fn rank_by_nearness(seen: &Observation) -> usize {
    let distance = |robot: &RobotView| (place(robot) - ball(seen)).length_squared();
    let mates = seen.robots.iter().filter(|robot| robot.team == seen.team);
    mates.filter(|mate| distance(mate) < distance(&seen.robots[seen.you])).count()
}

/// It gets up first, if it is down.
pub fn walking(walk: CmdVel) -> Action {
    Action { cmd_vel: Some(walk), get_up: true, ..Action::default() }
}

/// Walks as well as `master` does.
pub fn walk_to(seen: &Observation, spot: Vec2) -> Action {
    walking(Skill::MASTER.walk_to(seen, spot.x, spot.y))
}

/// Runs for the ball as well as `master` does, and takes the kick from `choose_kick`.
pub fn chase(seen: &Observation, choose_kick: impl FnOnce() -> Shoot) -> Action {
    let (walk, can_kick) = Skill::MASTER.chase(seen);
    Action { shoot: can_kick.then(choose_kick), ..walking(walk) }
}

pub fn kick_at(seen: &Observation, target: Vec2, power: i64, loft: i64) -> Shoot {
    let next_ball = ball(seen) + Vec2::new(seen.ball.vx, seen.ball.vy) * seen.caps.tick_ms / 1000;
    let yaw = wrap_mrad((target - next_ball).angle_mrad() - seen.robots[seen.you].heading);
    Shoot { yaw, power, loft }
}
