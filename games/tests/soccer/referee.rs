use botliga_games::soccer::{Event, Mode, Phase, Restart};
use serde_json::{Value, json};

use crate::trial::{Trial, is_call, length, shoot, walk};

/// The call for a ball that leaves the pitch, and where the ball then lies.
fn call_for(ball: Value, last_toucher: i64) -> (Restart, i64, i64) {
    let mut trial = Trial::new(json!({"ball": ball, "last_toucher": last_toucher}));
    let Some(Event::Restart { restart }) = trial.until(is_call) else {
        panic!("no restart in {:?}", trial.events);
    };
    let seen = trial.seen();
    assert_eq!((seen.ball.z, seen.ball.vx, seen.ball.vy, seen.phase), (65, 0, 0, Phase::Play));
    (restart, seen.ball.x, seen.ball.y)
}

#[test]
fn a_ball_over_a_touchline_is_placed_dead_on_it() {
    assert_eq!(
        call_for(json!({"x": 3000, "y": 5800, "vy": 3000}), 0),
        (Restart::Touchline, 3000, 6000)
    );
    assert_eq!(
        call_for(json!({"x": 3000, "y": 200, "z": 900, "vy": -3000}), 1),
        (Restart::Touchline, 3000, 0)
    );
}

#[test]
fn the_whole_ball_must_cross() {
    for ball in [json!({"x": 3000, "y": 6065}), json!({"x": 9065, "y": 3000})] {
        assert_eq!(Trial::new(json!({"ball": ball})).until(is_call), None);
    }
}

#[test]
fn over_an_end_line_is_a_corner_off_a_defender_and_a_goal_kick_off_an_attacker() {
    let (right, left) =
        (json!({"x": 8800, "y": 5000, "vx": 3000}), json!({"x": 200, "y": 900, "vx": -3000}));
    assert_eq!(call_for(right.clone(), 1), (Restart::Corner, 9000, 6000));
    assert_eq!(call_for(right, 0), (Restart::GoalKick, 8000, 3000));
    assert_eq!(call_for(left.clone(), 0), (Restart::Corner, 0, 0));
    assert_eq!(call_for(left, 1), (Restart::GoalKick, 1000, 3000));
}

#[test]
fn after_a_goal_everyone_stands_in_formation_and_the_conceding_team_kicks_off() {
    let mut trial = Trial::new(json!({
        "ball": {"x": 200, "y": 3000, "vx": -3000},
        "last_toucher": 0,
        "robots": [{"seat": 1, "mode": "fallen"}],
    }));
    let seen = trial.step(&[walk(1000, 0, 0)]).seen();
    assert_eq!(trial.events, [Event::Goal { team: 1, seat: Some(0) }]);
    assert_eq!((seen.score, seen.phase), ([0, 1], Phase::Kickoff { team: 0, ticks: 10 }));
    assert_eq!((seen.ball.x, seen.robots[0].x, seen.robots[1].mode), (4500, 4200, Mode::Walking));
    assert_eq!(trial.wait(15).robot(0).x, 4200, "the old walk is cleared");
}

#[test]
fn the_world_holds_still_in_the_ready_window() {
    let mut trial = Trial::from_kickoff("1v1", 1);
    let start = trial.seen();
    trial.step(&[shoot(0, 1000, 0), walk(1000, 0, 0)]).wait(2);
    assert_eq!((trial.seen().turn, trial.seen().phase), (3, Phase::Kickoff { team: 0, ticks: 7 }));
    let seen = trial.wait(7).seen();
    assert_eq!((seen.phase, &seen.robots, seen.ball), (Phase::Play, &start.robots, start.ball));
    let seen = trial.wait(3).seen();
    assert_eq!(
        (seen.robots[1].vx, seen.ball),
        (-750, start.ball),
        "the walk stands, the shot does not"
    );
}

#[test]
fn formations_are_mirrored_and_shifted_by_the_seed() {
    let (first, second) = (Trial::from_kickoff("kid-4v4", 1), Trial::from_kickoff("kid-4v4", 2));
    let place = |trial: &Trial, seat| (trial.robot(seat).x, trial.robot(seat).y);
    for trial in [&first, &second] {
        assert_eq!(
            [0, 3, 4].map(|seat| place(trial, seat)),
            [(600, 3000), (4200, 3000), (8400, 3000)]
        );
        for seat in [1, 2] {
            let ((x, y), (other_x, other_y)) = (place(trial, seat), place(trial, seat + 4));
            assert!(length(x + other_x - 9000, y + other_y - 6000) <= 300.0);
        }
    }
    assert!([1, 2, 5, 6, 7].iter().all(|&seat| place(&first, seat) != place(&second, seat)));
}

#[test]
fn team_1_kicks_off_the_second_half_and_equal_goals_draw() {
    let mut trial = Trial::from_kickoff("kid-4v4", 1);
    assert_eq!(trial.wait(599).seen().half, 1);
    let seen = trial.wait(1).seen();
    assert_eq!((seen.half, seen.phase), (2, Phase::Kickoff { team: 1, ticks: 10 }));
    assert_eq!((seen.robots[7].x, seen.attacking_goal_x), (4800, 9000));
    assert!(!trial.wait(599).game.is_over());
    let result = trial.wait(1).game.result("stopped");
    assert_eq!((result.turns, result.winner, result.reason.as_str()), (1200, None, "full_time"));
}

#[test]
fn a_goal_on_the_last_turn_wins() {
    let mut trial = Trial::new(json!({"turn": 1199, "ball": {"x": 8900, "y": 3000, "vx": 3000}}));
    let result = trial.wait(1).game.result("stopped");
    assert_eq!((result.score, result.winner), (vec![1, 0], Some(0)));
}

fn pinned_ball(settings: Value, second_robot_x: i64) -> Trial {
    let robots = json!([
        {"seat": 0, "x": 100, "y": 100, "mode": "fallen"},
        {"seat": 1, "x": second_robot_x, "y": 100},
    ]);
    Trial::with_settings(settings, json!({"ball": {"x": 100, "y": 100}, "robots": robots}))
}

#[test]
fn a_contested_ball_that_goes_nowhere_is_dropped_well_inside_the_lines() {
    let mut trial = pinned_ball(json!({"soccer.goal_area_r": 0}), 600);
    assert_eq!(trial.until(is_call), Some(Event::Restart { restart: Restart::DropBall }));
    let seen = trial.seen();
    assert!((50..=51).contains(&seen.turn));
    assert!((1495.0..1505.0).contains(&length(seen.ball.x - 100, seen.ball.y - 100)));
    assert!(seen.ball.x >= 700 && seen.ball.y >= 700);
}

#[test]
fn an_uncontested_ball_is_left_and_the_rule_can_be_turned_off() {
    assert_eq!(pinned_ball(json!({}), 3000).until(is_call), None);
    let mut trial = pinned_ball(json!({"soccer.stall_turns": 0}), 600);
    assert!(trial.wait(1200).game.is_over(), "a robot lying on the ball does not stop the clock");
    assert!(!trial.events.iter().any(is_call));
}
