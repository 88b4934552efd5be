//! Whose a restart is, and when a goal counts after one.

use botliga_games::Intervention;
use botliga_games::soccer::{Event, NoGoal, Restart};
use serde_json::{Value, json};

use crate::trial::{Trial, is_call, length, setup, shoot, walk};

const NO_GOAL_FROM_RESTART: Event = Event::NoGoal { team: 0, why: NoGoal::FromRestart };

fn pending(trial: &Trial) -> Option<(Restart, usize)> {
    trial.seen().restart.map(|restart| (restart.kind, restart.team))
}

fn from_ball(trial: &Trial, seat: usize) -> f64 {
    length(trial.robot(seat).x - trial.ball().x, trial.robot(seat).y - trial.ball().y)
}

/// Seat 0 stands behind a ball that is 3500 from the goal.
fn drop_ball_for_team_0(opponent: Value) -> Trial {
    Trial::new(json!({
        "ball": {"x": 5500, "y": 3000},
        "restart": {"kind": "drop_ball", "team": 0},
        "robots": [{"seat": 0, "x": 5200, "y": 3000}, opponent],
    }))
}

fn far_opponent() -> Value {
    json!({"seat": 1, "x": 1000, "y": 5000})
}

#[test]
fn a_chip_straight_from_the_kick_off_is_a_goal_kick_and_was_a_goal_under_rules_1() {
    let chip = |rules: u32| {
        let setup = setup("1v1", json!({"rules": rules}));
        let mut trial = Trial::try_new(setup, json!({})).unwrap();
        trial.wait(10).step(&[shoot(-255, 1000, 900)]).until(is_call);
        trial
    };
    assert_eq!(chip(1).seen().score, [1, 0]);
    let trial = chip(2);
    assert!(trial.events.contains(&NO_GOAL_FROM_RESTART), "{:?}", trial.events);
    assert_eq!((trial.seen().score, pending(&trial)), ([0, 0], Some((Restart::GoalKick, 1))));
}

#[test]
fn a_touch_inside_the_circle_does_not_make_a_goal_count() {
    let mut trial = drop_ball_for_team_0(far_opponent());
    trial.step(&[shoot(0, 40, 0)]).wait(2);
    assert!(pending(&trial).is_none() && !trial.seen().may_score && trial.seen_by(1).may_score);
    trial.step(&[shoot(0, 1000, 0)]).until(is_call);
    assert!(trial.events.contains(&NO_GOAL_FROM_RESTART), "{:?}", trial.events);
}

#[test]
fn a_rebound_from_an_opponent_does_not_make_a_goal_count() {
    let mut trial = drop_ball_for_team_0(json!({"seat": 1, "x": 7000, "y": 3255}));
    trial.step(&[shoot(0, 1000, 0)]).until(is_call);
    assert!(trial.events.iter().any(|event| matches!(event, Event::Touch { seat: 1, .. })));
    assert!(trial.events.contains(&NO_GOAL_FROM_RESTART), "{:?}", trial.events);
}

#[test]
fn a_kick_outside_the_circle_makes_a_goal_count() {
    let mut trial = Trial::new(json!({
        "ball": {"x": 7500, "y": 3000},
        "indirect": {"team": 0, "x": 4500, "y": 3000},
        "robots": [{"seat": 0, "x": 7200, "y": 3000}],
    }));
    assert!(trial.seen().may_score);
    let call = trial.step(&[shoot(0, 1000, 0)]).until(is_call);
    assert_eq!(call, Some(Event::Goal { team: 0, seat: Some(0) }));
}

#[test]
fn a_kick_by_an_opponent_makes_a_goal_count() {
    let mut trial = Trial::new(json!({
        "ball": {"x": 4600, "y": 3000},
        "indirect": {"team": 0, "x": 4500, "y": 3000},
        "robots": [{"seat": 1, "x": 4900, "y": 3000, "heading": 3142}],
    }));
    assert!(!trial.seen().may_score);
    assert!(trial.step(&[json!({}), shoot(0, 50, 0)]).wait(1).seen().may_score);
}

#[test]
fn a_ball_that_goes_out_belongs_to_the_team_that_did_not_touch_it_last() {
    let (side, end) =
        (json!({"x": 3000, "y": 5900, "vy": 3000}), json!({"x": 8900, "y": 5000, "vx": 3000}));
    for (ball, last_toucher, restart) in [
        (&side, 0, (Restart::Touchline, 1)),
        (&side, 1, (Restart::Touchline, 0)),
        (&end, 0, (Restart::GoalKick, 1)),
        (&end, 1, (Restart::Corner, 0)),
    ] {
        let mut trial = Trial::new(json!({"ball": ball, "last_toucher": last_toucher}));
        assert_eq!(pending(trial.wait(1)), Some(restart));
    }
}

#[test]
fn the_referee_puts_the_taker_a_step_behind_the_ball() {
    let mut trial =
        Trial::new(json!({"ball": {"x": 3000, "y": 5900, "vy": 3000}, "last_toucher": 1}));
    assert!((650.0..655.0).contains(&from_ball(trial.wait(1), 0)) && trial.robot(0).x < 3000);
    trial.step(&[walk(1000, 0, 0)]).wait(3).step(&[shoot(0, 500, 0)]).wait(1);
    assert!(trial.events.contains(&Event::Kick { seat: 0 }), "{:?}", trial.events);
}

#[test]
fn an_attacker_who_waits_on_the_goal_kick_spot_is_sent_out_of_the_goal_area() {
    let robots = json!([
        {"seat": 2, "x": 7200, "y": 500, "heading": 0},
        {"seat": 3, "x": 7650, "y": 3000, "heading": 0},
        {"seat": 5, "x": 6000, "y": 1000},
        {"seat": 6, "x": 6000, "y": 4500},
    ]);
    let scenario =
        json!({"phase": {"kind": "play"}, "ball": {"x": 7500, "y": 500}, "robots": robots});
    let mut trial = Trial::try_new(setup("kid-4v4", json!({})), scenario).unwrap();
    trial.step(&[json!({}), json!({}), shoot(0, 1000, 0)]).until(is_call);
    assert_eq!(pending(&trial), Some((Restart::GoalKick, 1)));
    for _ in 0..20 {
        let attacker = trial.step(&vec![walk(1000, 0, 0); 4]).robot(3);
        assert!(length(attacker.x - 9000, attacker.y - 3000) >= 2900.0, "{attacker:?}");
    }
}

#[test]
fn the_other_team_keeps_its_distance_until_the_restart_lapses() {
    let mut trial = drop_ball_for_team_0(json!({"seat": 1, "x": 5800, "y": 3000, "heading": 3142}));
    for turn in 0..25 {
        assert_eq!(trial.seen().restart.map(|restart| restart.ticks), Some(25 - turn));
        assert!((750.0..755.0).contains(&from_ball(&trial, 1)), "on turn {turn}");
        trial.step(&[json!({}), walk(1000, 0, 0)]);
    }
    assert_eq!(pending(&trial), None);
    assert!(from_ball(trial.wait(4), 1) < 600.0);
    assert!(!trial.seen().may_score, "waiting does not make a goal count");
}

#[test]
fn attackers_wait_outside_the_goal_area_for_their_own_corner() {
    let mut trial = Trial::new(json!({
        "ball": {"x": 9000, "y": 0},
        "restart": {"kind": "corner", "team": 0},
        "robots": [{"seat": 0, "x": 8000, "y": 3000}, {"seat": 1, "x": 8600, "y": 3000}],
    }));
    trial.step(&[walk(1000, 0, 0)]).wait(10);
    assert!((6095..=6100).contains(&trial.robot(0).x), "{:?}", trial.robot(0));
    assert_eq!(trial.robot(1).x, 8600);
}

#[test]
fn a_stuck_ball_goes_to_the_team_that_was_kept_from_it() {
    let robots = json!([{"seat": 0, "x": 4200, "y": 3000}, {"seat": 1, "x": 6000, "y": 3000}]);
    let mut trial = Trial::new(json!({"ball": {"x": 4500, "y": 3000}, "robots": robots}));
    trial.until(is_call);
    assert_eq!(pending(&trial), Some((Restart::DropBall, 1)));
}

#[test]
fn a_stuck_ball_is_never_dropped_in_a_goal_area() {
    let robots = json!([{"seat": 0, "x": 300, "y": 3000}, {"seat": 1, "x": 1200, "y": 3000}]);
    let mut trial = Trial::new(json!({"ball": {"x": 600, "y": 3000}, "robots": robots}));
    assert_eq!(trial.until(is_call), Some(Event::Restart { restart: Restart::DropBall }));
    assert!(length(trial.ball().x, trial.ball().y - 3000) > 4340.0);
}

#[test]
fn a_lone_robot_that_was_cornered_is_put_between_the_dropped_ball_and_its_goal() {
    let robots = json!([{"seat": 0, "x": 7900, "y": 5900}, {"seat": 1, "x": 8900, "y": 5700}]);
    let mut trial = Trial::new(json!({"ball": {"x": 8650, "y": 5880}, "robots": robots}));
    assert_eq!(trial.until(is_call), Some(Event::Restart { restart: Restart::DropBall }));
    let (ball, defender) = (trial.ball(), trial.robot(1));
    assert!(ball.x < 5500 && defender.x > ball.x + 500, "{ball:?} {defender:?}");
    assert!(length(defender.x - ball.x, defender.y - ball.y) < 800.0);
}

#[test]
fn a_ball_that_a_coach_moves_is_anybodys() {
    let mut trial = Trial::from_kickoff("1v1", 1);
    assert_eq!(pending(&trial), Some((Restart::Kickoff, 0)));
    trial.game.intervene(Intervention::Place { seat: None, x: 7000, y: 3000 });
    assert!(pending(&trial).is_none() && trial.seen().may_score);
}

#[test]
fn a_team_shares_a_nonce_that_the_other_does_not_see_until_the_next_restart() {
    let mut trial = Trial::from_kickoff("kid-4v4", 1);
    let nonces = |trial: &Trial| [0, 3, 4].map(|seat| trial.seen_by(seat).team_nonce);
    let [first, mate, opponent] = nonces(&trial);
    assert!(first == mate && first != opponent);
    assert_eq!(nonces(trial.wait(60))[0], first);
    trial.until(is_call);
    assert_ne!(nonces(&trial)[0], first);
}

#[test]
fn a_scenario_names_what_is_wrong_with_its_restart() {
    let error =
        |scenario| Trial::try_new(setup("1v1", json!({})), scenario).err().unwrap().to_string();
    assert!(error(json!({"restart": {"kind": "corner"}})).ends_with("`restart.team` is missing"));
    let rolling = json!({"ball": {"vx": 100}, "restart": {"kind": "corner", "team": 0}});
    assert!(error(rolling).ends_with("a `restart` needs a ball that lies still"));
}
