use botliga_games::soccer::{BodyPart, Event, Mode};
use serde_json::{Value, json};

use crate::trial::{Trial, shoot, walk};

/// Seat 0 stands at (1000, 3000) and faces +x.
pub fn facing_ball(ball: Value) -> Trial {
    Trial::new(json!({"ball": ball, "robots": [{"seat": 0, "x": 1000, "y": 3000}]}))
}

pub fn at_the_ball() -> Trial {
    facing_ball(json!({"x": 1300, "y": 3000}))
}

fn strikes(ball: Value) -> bool {
    let mut trial = facing_ball(ball);
    trial.step(&[shoot(0, 500, 0)]).wait(1);
    let struck = trial.events.contains(&Event::Kick { seat: 0 });
    assert_ne!(struck, trial.events.contains(&Event::Whiff { seat: 0 }));
    struck
}

#[test]
fn a_kick_is_a_windup_a_contact_and_a_follow_through() {
    let mut trial = at_the_ball();
    let mut after = |action: Value| {
        let seen = trial.step(&[action]).seen();
        (seen.robots[0].mode, seen.robots[0].mode_ticks, seen.ball.vx > 0, seen.last_toucher)
    };
    assert_eq!(after(shoot(0, 600, 0)), (Mode::Kicking, 2, false, -1));
    assert_eq!(after(json!({})), (Mode::Kicking, 1, true, 0));
    assert_eq!(after(json!({})), (Mode::Walking, 0, true, 0));
}

#[test]
fn a_kicker_is_planted_and_then_walks_on() {
    let mut trial = facing_ball(json!({"x": 8000, "y": 1000}));
    let start_x = trial.step(&[walk(1000, 0, 0)]).wait(4).robot(0).x;
    let robot = trial.step(&[shoot(0, 600, 0)]).wait(2).robot(0);
    assert_eq!((robot.x, robot.vx), (start_x, 0));
    assert_eq!(trial.wait(1).robot(0).vx, 250);
}

#[test]
fn power_yaw_and_loft_set_the_balls_velocity() {
    let ball = at_the_ball().step(&[shoot(0, 600, 0)]).wait(1).ball();
    assert_eq!((ball.vx, ball.vy, ball.vz), (3000, 0, 0));
    let ball = at_the_ball().step(&[shoot(1571, 5000, 0)]).wait(1).ball();
    assert_eq!((ball.vx, ball.vy), (0, 5000));
    let ball = at_the_ball().step(&[shoot(0, 0, 1000)]).wait(1).ball();
    assert_eq!(ball.vz, 5000 - 981, "a tick of gravity has acted");
}

#[test]
fn the_ball_must_be_in_range_in_the_cone_and_low() {
    assert!(strikes(json!({"x": 1450, "y": 3000})));
    assert!(!strikes(json!({"x": 1451, "y": 3000})));
    // 440 and 460 mrad off the heading.
    assert!(strikes(json!({"x": 1362, "y": 3170})) && strikes(json!({"x": 1362, "y": 2830})));
    assert!(!strikes(json!({"x": 1358, "y": 3178})) && !strikes(json!({"x": 1358, "y": 2822})));
    assert!(strikes(json!({"x": 1400, "y": 3000, "z": 530})));
    assert!(!strikes(json!({"x": 1400, "y": 3000, "z": 570})));
}

#[test]
fn a_ball_that_rolls_out_of_reach_is_whiffed() {
    assert!(!strikes(json!({"x": 1400, "y": 3000, "vx": 1500})));
    assert!(strikes(json!({"x": 1500, "y": 3000, "vx": -1500})));
}

#[test]
fn only_a_walking_robot_shoots() {
    let mut trial = at_the_ball();
    trial.step(&[shoot(0, 100, 0)]).step(&[shoot(0, 1000, 0)]);
    assert_eq!(trial.ball().vx, 500);
    assert_eq!(trial.step(&[shoot(0, 1000, 0)]).robot(0).mode, Mode::Walking);

    let mut fallen = Trial::new(json!({"robots": [{"seat": 0, "mode": "fallen"}]}));
    assert_eq!(fallen.step(&[shoot(0, 1000, 0)]).robot(0).mode, Mode::Fallen);
}

#[test]
fn a_ball_struck_backward_rebounds_from_the_kicker() {
    let mut trial = at_the_ball();
    trial.step(&[shoot(3142, 1000, 0)]).wait(1);
    assert!(trial.events.contains(&Event::Touch { seat: 0, part: BodyPart::Boots }));
    assert!(trial.ball().vx > 0);
}

#[test]
fn two_kicks_on_one_tick_are_averaged() {
    let mut trial = Trial::new(json!({
        "ball": {"x": 4500, "y": 3000},
        "robots": [{"seat": 0, "x": 4200, "y": 3000}, {"seat": 1, "x": 4850, "y": 3000}],
    }));
    let seen = trial.step(&[shoot(1571, 1000, 0), shoot(1571, 200, 0)]).wait(1).seen();
    assert_eq!((seen.ball.vx, seen.ball.vy), (0, 2000));
    assert_eq!(seen.last_toucher, 0, "the nearer robot");
}
