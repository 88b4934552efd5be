use botliga_games::Setup;
use botliga_games::classic::{Event, Mode};
use serde_json::{Value, json};

use crate::trial::{Trial, at, drive, kick, setup};

/// Seat 0 stands on the centre spot, and is shown as the ball's controller.
fn on_the_ball(settings: Value) -> Trial {
    Trial::with_settings(settings, json!({"players": [at(0, 0, 0)], "ball": {"controller": 0}}))
}

fn roll_cm(mut settings: Value, force: i64) -> i64 {
    settings["noball"] = json!(60);
    on_the_ball(settings).step(&[kick(0, force)]).wait(200).ball().x
}

#[test]
fn a_kick_follows_the_positions_measured_on_the_java_server() {
    let mut trial =
        on_the_ball(json!({"heartrate": 0.05, "maxspeed_b": 30, "friction_factor": 0.045}));
    assert_eq!(trial.step(&[kick(0, 100)]).ball().x, 0);
    let positions: Vec<i64> = (0..8).map(|_| trial.wait(1).ball().x).collect();
    assert_eq!(positions, [0, 150, 293, 430, 560, 685, 804, 918]);
}

#[test]
fn maxspeed_b_and_friction_factor_set_how_far_a_kick_rolls() {
    assert_eq!(roll_cm(json!({}), 100), 2461);
    assert_eq!(roll_cm(json!({"maxspeed_b": 20}), 100), 3076);
    assert_eq!(roll_cm(json!({"friction_factor": 0.13}), 100), 1230);
}

#[test]
fn maxkick_and_minkick_bound_the_force() {
    assert_eq!(roll_cm(json!({}), 300), 2461);
    assert_eq!(roll_cm(json!({"maxkick": 200}), 100), 1230);
    assert_eq!(roll_cm(json!({}), -30), 0);
    assert_eq!(roll_cm(json!({"minkick": 50}), 0), 1230);
}

#[test]
fn random_b_changes_the_roll_and_kick_random_the_direction() {
    assert_ne!(roll_cm(json!({"random_b": 0.5}), 100), 2461);
    let ball = on_the_ball(json!({"kick_random": 10})).step(&[kick(0, 100)]).wait(99).ball();
    let degrees = (ball.y as f64).atan2(ball.x as f64).to_degrees();
    assert!(degrees != 0.0 && degrees.abs() <= 10.0, "{degrees}");
}

#[test]
fn control_range_decides_who_has_the_ball_and_only_his_kick_counts() {
    let kicks_from = |settings, x| {
        let mut trial = Trial::with_settings(settings, json!({"players": [at(0, x, 0)]}));
        assert!(
            trial.step(&[kick(0, 100)]).events.is_empty(),
            "he was not yet shown as the controller"
        );
        trial.step(&[kick(0, 100)]).events == [Event::Kick { seat: 0 }]
    };
    assert!(kicks_from(json!({}), -149) && !kicks_from(json!({}), -150));
    assert!(kicks_from(json!({"control_range": 3}), -299));
}

#[test]
fn a_kick_fires_once_and_noball_keeps_the_kicker_off_the_ball() {
    for (settings, steps) in [(json!({}), 20), (json!({"noball": 0.3}), 3)] {
        let mut trial = on_the_ball(settings);
        assert_eq!(trial.step(&[kick(0, 1)]).wait(steps - 1).ball().controller, -1);
        assert_eq!(trial.wait(1).ball().controller, 0);
        assert_eq!(trial.wait(5).events.len(), 1);
    }
}

#[test]
fn a_controller_who_drives_carries_the_ball_at_dribble_factor() {
    for (settings, speed) in [(json!({}), 279), (json!({"dribble_factor": 0.8}), 559)] {
        let mut trial = on_the_ball(settings);
        let seen = trial.repeat(70, &[drive(0, 100)]).seen();
        assert_eq!((seen.players[0].vx, seen.ball.controller), (speed, 0));
        assert!((90..=95).contains(&(seen.ball.x - seen.players[0].x)));
    }
}

#[test]
fn a_ball_rolls_past_a_player_who_does_nothing() {
    let mut trial = Trial::new(json!({"players": [at(0, 500, 0)], "ball": {"vx": 1600}}));
    assert!(trial.wait(30).ball().x > 2000);
    assert_eq!(trial.seen().last_toucher, 0);
}

#[test]
fn players_in_range_win_the_ball_equally_often() {
    let scenario = json!({"mode": "play", "players": [at(0, -100, 0), at(3, 100, 0)]});
    let setup = Setup { scenario: Some(scenario), ..setup("3v3", json!({"start": 0})).unwrap() };
    let is_won = |seed: &u64| Trial::of(setup.with_seed(*seed)).wait(1).ball().controller == 3;
    let wins = (0..1000).filter(is_won).count();
    assert!((450..550).contains(&wins), "{wins}");
}

fn catch_by(seat: usize, x: i64, settings: Value) -> Trial {
    let scenario =
        json!({"players": [at(seat, x, 100), at(3, x + 200, 100)], "ball": {"x": x, "y": 100}});
    let mut trial = Trial::with_settings(settings, scenario);
    trial.step(&[json!({"catch": true}), json!({"catch": true})]);
    trial
}

#[test]
fn only_a_goalkeeper_catches_in_his_own_area_and_with_max_grabbed_time_set() {
    let allowed = || json!({"max_grabbed_time": 4});
    assert!(catch_by(0, -4500, allowed()).ball().held);
    assert!(!catch_by(0, -4500, json!({})).ball().held);
    assert!(!catch_by(1, -4500, allowed()).ball().held);
    assert!(!catch_by(0, -3000, allowed()).ball().held);
}

#[test]
fn a_held_ball_keeps_others_off_and_gives_a_corner_if_held_too_long() {
    let mut trial = catch_by(0, -4500, json!({"max_grabbed_time": 4}));
    assert!(trial.wait(40).ball().held && trial.metres_from_ball(3) >= 4.5);
    let seen = trial.wait(1).seen();
    assert_eq!((seen.mode, seen.restart_team, seen.ball.held), (Mode::Corner, 1, false));
}
