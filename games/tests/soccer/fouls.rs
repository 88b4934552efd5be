//! Charges, and the goals that they cancel.

use botliga_games::soccer::{Event, NoGoal, Restart};
use serde_json::{Value, json};

use crate::trial::{Trial, is_call, walk};

const FOUL: Event = Event::Foul { seat: 0, victim: 1 };

/// Seat 0 runs seat 1 over.
fn charge(ball: Value) -> Trial {
    let robots =
        json!([{"seat": 0, "x": 3000, "y": 1000, "vx": 1000}, {"seat": 1, "x": 3450, "y": 1000}]);
    let mut trial = Trial::new(json!({"ball": ball, "robots": robots}));
    trial.step(&[walk(1000, 0, 0)]);
    assert_eq!(trial.events[0], Event::Fall { seat: 1 });
    trial
}

#[test]
fn a_goal_just_after_a_foul_does_not_count() {
    let mut trial = charge(json!({"x": 7000, "y": 3000, "vx": 4000}));
    assert!(trial.events.contains(&FOUL) && !trial.seen().may_score);
    trial.until(is_call);
    assert!(trial.events.contains(&Event::NoGoal { team: 0, why: NoGoal::AfterFoul }));
    assert_eq!(trial.seen().score, [0, 0]);
}

#[test]
fn the_team_that_was_fouled_can_still_score() {
    let call = charge(json!({"x": 2000, "y": 3000, "vx": -4000})).until(is_call);
    assert_eq!(call, Some(Event::Goal { team: 1, seat: None }));
}

#[test]
fn a_foul_is_forgotten_after_four_seconds() {
    let mut trial = charge(json!({"x": 7000, "y": 3000}));
    assert_eq!(trial.wait(39).seen().foul_ticks, [1, 0]);
    assert!(trial.wait(1).seen().may_score);
}

#[test]
fn a_team_that_touches_the_ball_after_its_foul_gives_a_free_kick_away() {
    let mut trial = charge(json!({"x": 3050, "y": 2500, "vy": -3000}));
    assert_eq!(trial.until(is_call), Some(Event::Restart { restart: Restart::FreeKick }));
    let seen = trial.seen();
    assert_eq!((seen.restart.unwrap().team, seen.foul_ticks), (1, [0, 0]));
    assert!(seen.ball.x > 3900, "it is moved away from the goal: {:?}", seen.ball);
}

#[test]
fn a_restart_ends_a_foul() {
    let mut trial = charge(json!({"x": 5000, "y": 5000, "vy": 3000}));
    assert_eq!(trial.until(is_call), Some(Event::Restart { restart: Restart::Touchline }));
    assert_eq!(trial.seen().foul_ticks, [0, 0]);
}

#[test]
fn a_slow_robot_that_is_run_into_has_not_fouled() {
    let robots = json!([
        {"seat": 0, "x": 3000, "y": 1000, "vx": 700},
        {"seat": 1, "x": 3450, "y": 1000, "vx": -400, "heading": 3142},
    ]);
    let mut trial = Trial::new(json!({"robots": robots}));
    assert_eq!(trial.step(&[walk(700, 0, 0), walk(400, 0, 0)]).events, [Event::Fall { seat: 1 }]);
}
