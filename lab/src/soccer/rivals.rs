//! Serious bots of other styles, such as a contest's entrants write. `master` must beat them.

use botliga_games::geometry::{FULL_TURN_MRAD, Vec2};
use botliga_games::soccer::{Action, Event, Observation, Shoot};
use botliga_games::{self as games, GameKind, State};

use super::pitch::{
    Bot, ball, chase, events_of, from_own_goal, kick_at, my_place, observe, place,
    rank_by_nearness, walk_to,
};
use crate::search::Rng;
use crate::series::Entrant;

/// Each rival, with its style.
pub const ALL: [(&str, &dyn Entrant); 4] = [
    ("searches kicks with its own ball model", &Bot(search_with_own_model)),
    ("searches shots with the game's engine", &EngineSearch),
    ("chips long to a forward who waits at the goal", &Bot(long_ball)),
    ("presses with two robots, and shoots on sight", &Bot(press)),
];

/// The nearest robot runs for the ball. The others keep goal, cover and wait in front.
fn in_formation(seen: &Observation, choose_kick: impl FnOnce() -> Shoot) -> Action {
    if rank_by_nearness(seen) == 0 {
        return chase(seen, choose_kick);
    }
    let goal = from_own_goal(seen, 0, 0);
    let to_ball = ball(seen) - goal;
    walk_to(
        seen,
        match seen.team_index {
            0 => goal + to_ball.limited_to(3 * seen.caps.robot_r),
            1 => goal + to_ball * 2 / 3,
            index => {
                from_own_goal(seen, seen.width * 2 / 3, seen.height / 6 * (2 * index as i64 - 5))
            }
        },
    )
}

/// Any kick at all, or one between the posts.
fn random_kick(seen: &Observation, rng: &mut Rng, is_shot: bool) -> Shoot {
    let loft = if rng.below(3) == 0 { 0 } else { rng.below(1001) as i64 };
    if is_shot {
        let target = from_own_goal(seen, seen.width, rng.within((seen.goal_hi - seen.goal_lo) / 2));
        return kick_at(seen, target, 1000 - 100 * rng.below(3) as i64, loft);
    }
    let way = ball(seen) - my_place(seen);
    let target =
        ball(seen) + Vec2::polar(seen.width, way.angle_mrad() + rng.within(FULL_TURN_MRAD / 3));
    kick_at(seen, target, 300 + rng.below(701) as i64, loft)
}

fn search_with_own_model(seen: &Observation) -> Action {
    in_formation(seen, || best_by_own_model(seen))
}

fn best_by_own_model(seen: &Observation) -> Shoot {
    const KICKS: usize = 400;
    let mut rng = Rng::new(seen.nonce.into());
    let kicks = (0..KICKS).map(|index| random_kick(seen, &mut rng, index % 2 == 0));
    kicks.max_by_key(|kick| worth_by_own_model(seen, kick)).unwrap_or_default()
}

/// Follows the ball until somebody can reach it. A goal is best, and then ground gained.
fn worth_by_own_model(seen: &Observation, kick: &Shoot) -> i64 {
    let (caps, their_goal) = (&seen.caps, from_own_goal(seen, seen.width, 0));
    let (mut spot, mut z) = (ball(seen), seen.ball.z);
    let mut velocity =
        Vec2::polar(kick.power * caps.kick_v, seen.robots[seen.you].heading + kick.yaw);
    let mut vz = kick.loft * caps.kick_loft;
    for half_tick in 1..80 {
        (spot, z) = (spot + velocity / 20, z + (vz - 245) / 20);
        let kept = if z > seen.ball_r { 967 } else { 985 };
        (velocity, vz) = (velocity.scaled(kept, 1000), vz * kept / 1000 - 490);
        if z <= seen.ball_r {
            let is_bounce = vz < -750;
            let loss = if is_bounce { -vz / 30 } else { 82 };
            velocity = velocity.with_length((velocity.length() - loss).max(0));
            (z, vz) = (seen.ball_r, if is_bounce { -vz / 2 } else { 0 });
        }
        let ground = -(their_goal - spot).length();
        if !(0..=seen.width).contains(&spot.x) || !(0..=seen.height).contains(&spot.y) {
            let is_on_target =
                (spot - their_goal).is_within((seen.goal_hi - seen.goal_lo) * 9 / 20);
            let is_goal = is_on_target && z < seen.goal_height - seen.ball_r && seen.may_score;
            return if is_goal { seen.width - half_tick } else { ground - seen.width / 3 };
        }
        let reach_mm = caps.robot_r + seen.ball_r + caps.max_strafe * (half_tick - 4).max(0) / 20;
        let mut others =
            seen.robots.iter().filter(|robot| robot.seat != seen.you || half_tick > 10);
        let first = others.find(|robot| (place(robot) - spot).is_within(reach_mm));
        if let Some(robot) = first.filter(|_| z < caps.robot_h + seen.ball_r) {
            return ground + if robot.team == seen.team { seen.width / 6 } else { -seen.width / 6 };
        }
    }
    -seen.width
}

/// Tries shots in a copy of the match, so it finds the gap between a defender's legs.
struct EngineSearch;

impl Entrant for EngineSearch {
    fn act(&self, state: &State, seat: usize) -> games::Action {
        const SHOTS: usize = 80;
        let seen = observe(state, seat);
        let choose_kick = || {
            let mut rng = Rng::new(seen.nonce.into());
            let is_in_range =
                (from_own_goal(&seen, seen.width, 0) - ball(&seen)).is_within(seen.width / 2);
            let shots =
                (0..SHOTS).filter(|_| is_in_range).map(|_| random_kick(&seen, &mut rng, true));
            let goals = shots.filter_map(|shot| Some((turns_to_score(state, &seen, shot)?, shot)));
            let quickest = goals.min_by_key(|(turns, _)| *turns);
            quickest.map_or_else(|| best_by_own_model(&seen), |(_, shot)| shot)
        };
        in_formation(&seen, choose_kick).into()
    }
}

fn turns_to_score(state: &State, seen: &Observation, shot: Shoot) -> Option<u32> {
    const MOST_TURNS: u32 = 11;
    let (mut state, mut events) = (state.clone(), GameKind::Soccer.no_events());
    let action = Action { shoot: Some(shot), ..Action::default() }.into();
    (0..MOST_TURNS).find(|turn| {
        let actions =
            (0..seen.robots.len()).map(|seat| (seat == seen.you && *turn == 0).then_some(&action));
        state.step(actions, &mut events);
        let is_ours =
            |event: &Event| matches!(event, Event::Goal { team, .. } if *team == seen.team);
        events_of(&events).iter().any(is_ours)
    })
}

/// A chip at one of the corners of their goal, or a short pass while a goal would not count.
fn shot_on_sight(seen: &Observation) -> Shoot {
    let side = if seen.nonce.is_multiple_of(2) { 1 } else { -1 };
    let corner = from_own_goal(seen, seen.width, side * (seen.goal_hi - seen.goal_lo) * 2 / 5);
    kick_at(seen, corner, if seen.may_score { 1000 } else { 500 }, 900)
}

fn long_ball(seen: &Observation) -> Action {
    let is_forward = seen.team_size > 1 && seen.team_index + 1 == seen.team_size;
    if is_forward && rank_by_nearness(seen) > 0 {
        return walk_to(seen, from_own_goal(seen, seen.width * 7 / 8, 0));
    }
    in_formation(seen, || shot_on_sight(seen))
}

fn press(seen: &Observation) -> Action {
    if rank_by_nearness(seen) == 1 {
        let goal_side = (from_own_goal(seen, 0, 0) - ball(seen)).with_length(3 * seen.caps.robot_r);
        return walk_to(seen, ball(seen) + goal_side);
    }
    in_formation(seen, || shot_on_sight(seen))
}
