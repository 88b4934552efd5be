use botliga_games::soccer::{BallView, BodyPart, Event};
use serde_json::{Value, json};

use crate::trial::{Trial, is_touch, shoot, walk};

/// Seat 1 stands at (5000, 3000) and faces -x.
fn against_robot(mode: &str, ball: Value) -> Trial {
    Trial::new(json!({"ball": ball, "robots": [{"seat": 1, "x": 5000, "y": 3000, "mode": mode}]}))
}

/// A fast ball that arrives about level, at the height `z`.
fn meet(mode: &str, y: i64, z: i64) -> (Option<BodyPart>, BallView) {
    let vz = if z > 65 { 450 } else { 0 };
    let mut trial = against_robot(mode, json!({"x": 4700, "y": y, "z": z, "vx": 5000, "vz": vz}));
    let ball = trial.wait(2).ball();
    let part = trial.events.iter().find_map(|event| match event {
        Event::Touch { part, .. } => Some(*part),
        _ => None,
    });
    (part, ball)
}

#[test]
fn boots_send_the_ball_back_lively() {
    let (part, ball) = meet("walking", 3000, 65);
    assert_eq!(part, Some(BodyPart::Boots));
    assert!(ball.vx < -2500, "{ball:?}");
}

#[test]
fn the_chest_kills_the_ball() {
    let mut trial = against_robot("walking", json!({"x": 4600, "y": 3000, "z": 480, "vx": 5000}));
    assert_eq!(trial.until(is_touch), Some(Event::Touch { seat: 1, part: BodyPart::Chest }));
    assert!((4500..=4735).contains(&trial.wait(20).ball().x), "it drops at the robot's feet");
    assert_eq!(trial.seen().last_toucher, 1);
}

#[test]
fn the_head_glances_the_ball_on() {
    let (part, ball) = meet("walking", 3000, 725);
    assert_eq!(part, Some(BodyPart::Head));
    assert!(ball.vx > 1500 && ball.z > 900, "{ball:?}");
}

#[test]
fn a_ball_dropping_onto_the_head_bounces_up_and_never_stays_there() {
    let mut trial = against_robot("walking", json!({"x": 5000, "y": 3000, "z": 2000}));
    assert_eq!(trial.until(is_touch), Some(Event::Touch { seat: 1, part: BodyPart::Head }));
    assert!(trial.ball().vz > 1000 && trial.ball().z >= 765);
    assert_eq!(trial.wait(60).ball().z, 65);
}

#[test]
fn a_ball_slips_between_the_legs_but_not_through_one() {
    let (part, ball) = meet("walking", 3000, 260);
    assert!(part.is_none() && ball.x > 5400, "{part:?} {ball:?}");
    for y in [3155, 2845] {
        let (part, ball) = meet("walking", y, 260);
        assert!(part == Some(BodyPart::Legs) && ball.vx < 0, "{part:?} {ball:?}");
    }
}

#[test]
fn a_real_kick_can_go_through_the_legs() {
    let mut trial = Trial::new(json!({
        "ball": {"x": 4200, "y": 3000},
        "robots": [{"seat": 0, "x": 3900, "y": 3000}, {"seat": 1, "x": 5000, "y": 3000}],
    }));
    assert!(trial.step(&[shoot(0, 1000, 430)]).wait(5).ball().x > 6000);
    assert_eq!(trial.seen().last_toucher, 0);
}

#[test]
fn a_ball_sails_over_700_or_over_300_of_a_fallen_robot() {
    assert_eq!(meet("walking", 3000, 770).0, None);
    assert_eq!(meet("fallen", 3000, 370).0, None);
    assert_eq!(meet("fallen", 3000, 300).0, Some(BodyPart::Fallen));
    let (part, ball) = meet("fallen", 3000, 65);
    assert!(part == Some(BodyPart::Fallen) && (-1000..0).contains(&ball.vx), "{ball:?}");
}

#[test]
fn a_full_chip_clears_a_standing_robot() {
    let mut trial = Trial::new(json!({
        "ball": {"x": 3000, "y": 3000},
        "robots": [{"seat": 0, "x": 2700, "y": 3000}, {"seat": 1, "x": 4500, "y": 3000}],
    }));
    assert_eq!(trial.step(&[shoot(0, 1000, 1000)]).until(is_touch), None);
}

#[test]
fn a_charging_robot_punches_the_ball_harder() {
    let rebound = |speed: i64| {
        let mut trial = Trial::new(json!({
            "ball": {"x": 4500, "y": 3000, "vx": 3000},
            "robots": [{"seat": 1, "x": 5000, "y": 3000, "vx": -speed}],
        }));
        -trial.step(&[json!({}), walk(speed, 0, 0)]).ball().vx
    };
    assert!(rebound(0) > 0 && rebound(1000) > rebound(0) + 1500);
}

#[test]
fn a_full_shot_never_passes_through_a_robot() {
    for distance_mm in (270..2500).step_by(13) {
        for mode in ["walking", "fallen"] {
            let mut trial =
                against_robot(mode, json!({"x": 5000 - distance_mm, "y": 3030, "vx": 5000}));
            assert!(
                trial.until(is_touch).is_some() && trial.ball().x < 4800,
                "{distance_mm} {mode}"
            );
        }
    }
}
