use botliga_games::soccer::{Event, Restart};
use serde_json::json;

use crate::kicking::at_the_ball;
use crate::trial::{Trial, is_call, shoot};

fn carry_mm(loft: i64) -> i64 {
    let ball = at_the_ball().step(&[shoot(0, 1000, loft)]).wait(80).ball();
    assert_eq!((ball.z, ball.vx, ball.vz), (65, 0, 0), "the ball comes to rest");
    ball.x - 1300
}

#[test]
fn a_full_ground_shot_rolls_about_five_metres() {
    assert!((4700..=5300).contains(&carry_mm(0)), "{}", carry_mm(0));
}

#[test]
fn a_full_chip_goes_about_six_metres() {
    assert!((5600..=6400).contains(&carry_mm(1000)), "{}", carry_mm(1000));
}

#[test]
fn a_bounce_halves_the_rise_and_scrubs_pace() {
    let bounced = |rules: u32| {
        let ball = json!({"x": 2000, "y": 3000, "z": 66, "vx": 3000, "vz": -4000});
        Trial::with_settings(json!({"rules": rules}), json!({"ball": ball})).wait(1).ball()
    };
    let ball = bounced(2);
    assert!((880..=900).contains(&ball.vz), "half of 3740, less a tick of gravity: {ball:?}");
    assert_eq!(ball.vx, 2693, "2805 less 3% of the landing");
    let ball = bounced(1);
    assert!((900..=1150).contains(&ball.vz), "half of 3880, less a tick of gravity: {ball:?}");
    assert!((1750..=1900).contains(&ball.vx), "2910 less 27% of the landing: {ball:?}");
}

#[test]
fn a_gentle_landing_does_not_bounce() {
    let ball = Trial::new(json!({"ball": {"x": 2000, "y": 3000, "z": 70}})).wait(1).ball();
    assert_eq!((ball.z, ball.vz), (65, 0));
}

/// A full-power ball along +x, which reaches the line at about the height `z`.
fn shot(distance_mm: i64, y: i64, z: i64) -> Trial {
    let seconds = distance_mm as f64 / 4700.0;
    let vz = if z > 65 { (4905.0 * seconds) as i64 } else { 0 };
    Trial::new(json!({"ball": {"x": 9000 - distance_mm, "y": y, "z": z, "vx": 5000, "vz": vz}}))
}

#[test]
fn only_a_ball_through_the_mouth_scores_and_nothing_tunnels() {
    let goal = Some(Event::Goal { team: 0, seat: None });
    let goal_kick = Some(Event::Restart { restart: Restart::GoalKick });
    for distance_mm in (150..1500).step_by(17) {
        for (y, z) in [(3000, 65), (1766, 65), (4234, 65), (3000, 1050)] {
            assert_eq!(shot(distance_mm, y, z).until(is_call), goal, "{distance_mm} {y} {z}");
        }
        for (y, z) in [(1534, 65), (4466, 65), (3000, 1500)] {
            assert_eq!(shot(distance_mm, y, z).until(is_call), goal_kick, "{distance_mm} {y} {z}");
        }
        for (y, z, hit) in
            [(1650, 65, Event::Post), (4350, 65, Event::Post), (3000, 1250, Event::Bar)]
        {
            let mut trial = shot(distance_mm, y, z);
            assert_eq!(
                trial.until(|event| *event == hit || is_call(event)),
                Some(hit),
                "{distance_mm}"
            );
            assert!(trial.ball().vx < 0, "{distance_mm} {y} {z}");
        }
    }
}

#[test]
fn a_ball_that_cuts_in_behind_the_post_is_no_goal() {
    for x in (8950..9065).step_by(3) {
        let mut trial = Trial::new(json!({"ball": {"x": x, "y": 1200, "vx": 300, "vy": 5000}}));
        trial.wait(3);
        assert_eq!(trial.seen().score, [0, 0], "from x = {x}");
    }
}
