use botliga_games::soccer::{Event, Mode};
use serde_json::{Value, json};

use crate::trial::{Trial, walk};

/// The two robots walk straight at each other at these speeds.
fn collide(first_speed: i64, second_speed: i64) -> Trial {
    let mut trial = Trial::new(json!({
        "robots": [{"seat": 0, "x": 3500, "y": 3000}, {"seat": 1, "x": 5000, "y": 3000}],
    }));
    trial.step(&[walk(first_speed, 0, 0), walk(second_speed, 0, 0)]).wait(25);
    trial
}

fn modes(trial: &Trial) -> [Mode; 2] {
    [trial.robot(0).mode, trial.robot(1).mode]
}

#[test]
fn above_800_the_slower_robot_falls() {
    assert_eq!(modes(&collide(801, 0)), [Mode::Walking, Mode::Fallen]);
    assert_eq!(modes(&collide(400, 501)), [Mode::Fallen, Mode::Walking]);
    assert_eq!(
        collide(801, 0).events,
        [Event::Fall { seat: 1 }, Event::Foul { seat: 0, victim: 1 }]
    );
}

#[test]
fn at_800_nobody_falls() {
    assert_eq!(modes(&collide(800, 0)), [Mode::Walking; 2]);
    assert_eq!(modes(&collide(400, 400)), [Mode::Walking; 2]);
}

#[test]
fn both_fall_when_their_speeds_are_within_100() {
    assert_eq!(modes(&collide(500, 600)), [Mode::Fallen; 2]);
}

#[test]
fn contact_cancels_the_closing_speed() {
    let trial = collide(400, 400);
    assert_eq!((trial.robot(0).vx, trial.robot(1).vx), (0, 0));
    assert!((400..410).contains(&(trial.robot(1).x - trial.robot(0).x)));
}

fn charge_at(victim: Value) -> Trial {
    Trial::new(json!({"robots": [{"seat": 0, "x": 4000, "y": 3000, "vx": 1000}, victim]}))
}

#[test]
fn a_fallen_robot_is_an_obstacle_that_trips_nobody_and_stays_down() {
    let mut trial = charge_at(json!({"seat": 1, "x": 4450, "y": 3000, "mode": "fallen"}));
    trial.step(&[walk(1000, 0, 0), walk(1000, 0, 1000)]).wait(50);
    assert_eq!(modes(&trial), [Mode::Walking, Mode::Fallen]);
    assert_eq!((trial.robot(1).x, trial.robot(1).heading), (4450, 3142));
    assert!(trial.robot(0).x <= 4050);
}

#[test]
fn a_kicker_who_is_knocked_down_does_not_strike() {
    let mut trial = Trial::new(json!({
        "ball": {"x": 4300, "y": 3000},
        "robots": [
            {"seat": 0, "x": 4000, "y": 3000},
            {"seat": 1, "x": 3550, "y": 3000, "heading": 0, "vx": 1000},
        ],
    }));
    trial.step(&[crate::trial::shoot(0, 1000, 0), walk(1000, 0, 0)]).wait(3);
    assert_eq!(trial.events, [Event::Fall { seat: 0 }, Event::Foul { seat: 1, victim: 0 }]);
}

#[test]
fn getting_up_takes_two_seconds() {
    let mut trial = Trial::new(json!({"robots": [{"seat": 0, "mode": "fallen"}]}));
    let robot = trial.step(&[json!({"get_up": true})]).robot(0);
    assert_eq!((robot.mode, robot.mode_ticks), (Mode::GettingUp, 19));
    assert_eq!(trial.step(&[json!({"get_up": true})]).wait(17).robot(0).mode_ticks, 1);
    assert_eq!(trial.wait(1).robot(0).mode, Mode::Walking);
}

#[test]
fn a_risen_robot_cannot_be_knocked_down_for_a_second() {
    let is_knocked_down_after = |ticks: i64| {
        let victim = json!({"seat": 1, "x": 4350 + 100 * (ticks + 1), "y": 3000, "mode": "getting_up", "mode_ticks": 1});
        let mut trial = charge_at(victim);
        trial.step(&[walk(1000, 0, 0)]).wait(ticks as u32);
        trial.robot(1).mode == Mode::Fallen
    };
    assert!(!is_knocked_down_after(10));
    assert!(is_knocked_down_after(11));
}
