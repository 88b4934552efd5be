//! The keeper's dive.

use botliga_games::soccer::{Event, Mode};
use serde_json::json;

use crate::trial::{Trial, shoot};

const SAVE: Event = Event::Save { seat: 1 };

/// Seat 0 shoots straight along y = 3000, from `from_x`. Seat 1 stands still at `keeper`.
fn shot(from_x: i64, loft: i64, [x, y]: [i64; 2]) -> Trial {
    let robots = json!([{"seat": 0, "x": from_x - 300, "y": 3000}, {"seat": 1, "x": x, "y": y}]);
    let mut trial = Trial::new(json!({"ball": {"x": from_x, "y": 3000}, "robots": robots}));
    trial.step(&[shoot(0, 1000, loft)]).wait(18);
    trial
}

#[test]
fn a_keeper_pushes_a_long_shot_away_and_must_then_get_up() {
    let trial = shot(5500, 0, [8700, 3800]);
    assert!(trial.events.contains(&SAVE), "{:?}", trial.events);
    let seen = trial.seen();
    assert_eq!((seen.score, seen.last_toucher, seen.robots[1].mode), ([0, 0], 1, Mode::GettingUp));
    assert!(seen.ball.x < 8700);
}

#[test]
fn a_shot_scores_if_it_is_wide_of_the_dive_or_too_near_or_too_high() {
    for (why, trial) in [
        ("wide", shot(5500, 0, [8700, 3900])),
        ("near", shot(7000, 0, [8700, 3800])),
        ("high", shot(6200, 1000, [8800, 3800])),
    ] {
        assert_eq!(trial.seen().score, [1, 0], "{why}: {:?}", trial.events);
    }
}

#[test]
fn nobody_dives_outside_the_goal_area_or_at_a_ball_that_misses() {
    assert!(!shot(3000, 0, [5900, 3500]).events.contains(&SAVE));

    let robots = json!([{"seat": 0, "x": 5200, "y": 4500}, {"seat": 1, "x": 8700, "y": 4000}]);
    let mut trial = Trial::new(json!({"ball": {"x": 5500, "y": 4500}, "robots": robots}));
    assert!(!trial.step(&[shoot(0, 1000, 0)]).wait(18).events.contains(&SAVE));
}
