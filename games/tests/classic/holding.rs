//! The law against holding the ball.

use botliga_games::classic::{Event, Mode};
use botliga_games::{GameKind, HouseBot, Match, Setup};
use serde_json::{Value, json};

use crate::trial::{Trial, at, drive, kick, setup};

/// Seat 0 has the ball at `x`. His nearest opponent stands `gap_cm` away.
fn holder(settings: Value, x: i64, gap_cm: i64) -> Trial {
    let players = [at(0, x, 500), at(3, x + gap_cm, 500)];
    let ball = json!({"x": x, "y": 500, "controller": 0});
    Trial::with_settings(settings, json!({"players": players, "ball": ball}))
}

#[test]
fn holding_the_ball_for_six_seconds_under_challenge_gives_away_a_free_kick() {
    let mut trial = holder(json!({}), -1000, 500);
    let seen = trial.repeat(59, &[drive(180, 0)]).seen();
    assert_eq!((seen.mode, seen.hold_ticks, seen.caps.max_hold_ticks), (Mode::Play, [59, 0], 60));
    let seen = trial.step(&[drive(180, 0)]).seen();
    assert_eq!(trial.events, [Event::Restart { mode: Mode::FreeKick, team: 1 }]);
    assert_eq!((seen.ball.x, seen.ball.y, seen.hold_ticks), (-1092, 500, [0, 0]));
    assert!(trial.metres_from_ball(0) >= 9.0);
}

#[test]
fn holding_is_free_with_no_opponent_within_nine_metres_and_under_rules_1() {
    for (settings, gap_cm) in [(json!({}), 950), (json!({"rules": 1}), 500)] {
        assert!(holder(settings, -1000, gap_cm).repeat(200, &[drive(180, 0)]).events.is_empty());
    }
}

#[test]
fn a_roll_of_six_metres_clears_the_count_and_a_shorter_one_does_not() {
    let count_after_kick = |force| {
        let mut trial = holder(json!({}), -1000, 500);
        trial.repeat(30, &[drive(180, 0)]).step(&[kick(180, force)]).wait(19).seen().hold_ticks[0]
    };
    assert_eq!((count_after_kick(10), count_after_kick(100)), (50, 0));
}

#[test]
fn a_free_kick_for_holding_in_ones_own_penalty_area_is_from_the_corner_of_that_area() {
    let seen = holder(json!({}), -4500, 500).wait(60).seen();
    assert_eq!((seen.mode, seen.ball.x, seen.ball.y), (Mode::FreeKick, -3400, 2000));
}

#[test]
fn a_goalkeeper_may_hold_a_catch_for_all_of_max_grabbed_time() {
    let mut trial = holder(json!({"max_grabbed_time": 10}), -4500, 500);
    assert!(trial.repeat(100, &[json!({"catch": true})]).ball().held);
}

/// Seven of the left team stand round the ball at their throw-in, and `greedy` plays the right.
fn turns_until_the_ball_leaves_a_ring(rules: u32) -> Option<u32> {
    let ring = (0..7).map(|seat| {
        let (sine, cosine) = (f64::from(seat) * std::f64::consts::TAU / 7.0).sin_cos();
        at(seat as usize, (170.0 * cosine) as i64, 3250 + (170.0 * sine) as i64)
    });
    let scenario = json!({
        "mode": "throw_in", "restart_team": 0, "ball": {"x": 0, "y": 3250},
        "players": ring.collect::<Vec<_>>(),
    });
    let setup = setup("11v11", json!({"rules": rules})).unwrap().without_waits();
    let mut trial = Trial::of(Setup { scenario: Some(scenario), ..setup });
    let greedy = HouseBot::named(GameKind::Classic, "greedy").unwrap();
    (0..1000).find(|_| {
        let action = |seat| match seat {
            0..11 => json!({}),
            _ => json!(trial.game.state().house_action(greedy, seat)),
        };
        let actions: Vec<Value> = (0..22).map(action).collect();
        let ball = trial.step(&actions).ball();
        ball.x.abs() > 500 || ball.y < 2750
    })
}

#[test]
fn a_ring_round_a_restart_does_not_stop_play_as_it_does_under_rules_1() {
    assert!(turns_until_the_ball_leaves_a_ring(2).is_some_and(|turns| turns < 300));
    assert_eq!(turns_until_the_ball_leaves_a_ring(1), None);
}

#[test]
fn a_pasted_observation_keeps_the_count_and_gives_no_warning() {
    let seen = holder(json!({}), -1000, 500).wait(30).seen();
    let setup = setup("3v3", json!({"start": 0})).unwrap();
    let pasted = Match::new(Setup { scenario: Some(json!(seen)), ..setup }).unwrap();
    assert!(pasted.scenario_warnings().is_empty(), "{:?}", pasted.scenario_warnings());
    assert_eq!(json!(pasted.state().observe(0))["hold_ticks"], json!([30, 0]));
}
