use botliga_games::classic::{Event, Mode};
use serde_json::{Value, json};

use crate::trial::{Trial, at, drive, kick};

/// The call for a ball that leaves the field on this step: mode, team, and the ball's place.
fn call_for(ball: Value, last_toucher: i64) -> (Mode, i64, i64, i64) {
    let seen = Trial::new(json!({"ball": ball, "last_toucher": last_toucher})).wait(1).seen();
    (seen.mode, seen.restart_team, seen.ball.x, seen.ball.y)
}

#[test]
fn a_throw_in_goes_to_the_other_team_from_where_the_ball_crossed() {
    let ball = json!({"x": 1000, "y": 3200, "vx": 1000, "vy": 1000});
    assert_eq!(call_for(ball.clone(), 0), (Mode::ThrowIn, 1, 1050, 3250));
    assert_eq!(call_for(ball, 3), (Mode::ThrowIn, 0, 1050, 3250));
}

#[test]
fn over_a_goal_line_is_a_goal_kick_off_an_attacker_and_a_corner_off_a_defender() {
    let (right, left) =
        (json!({"x": 4950, "y": -900, "vx": 1000}), json!({"x": -4950, "y": 900, "vx": -1000}));
    assert_eq!(call_for(right.clone(), 0), (Mode::GoalKick, 1, 3400, -2000));
    assert_eq!(call_for(right, 3), (Mode::Corner, 0, 4950, -3200));
    assert_eq!(call_for(left.clone(), 3), (Mode::GoalKick, 0, -3400, 2000));
    assert_eq!(call_for(left, 0), (Mode::Corner, 1, -4950, 3200));
}

#[test]
fn a_goal_is_judged_where_the_ball_crosses_and_the_conceding_side_kicks_off() {
    let inside_then_wide = json!({"x": 4990, "y": 380, "vx": 1000, "vy": 1000});
    assert_eq!(call_for(inside_then_wide.clone(), 0), (Mode::BeforeKickOff, 1, 0, 0));
    assert_eq!(Trial::new(json!({"ball": inside_then_wide})).wait(1).seen().score, [1, 0]);
    let wide_then_inside = json!({"x": 4990, "y": 420, "vx": 1000, "vy": -1000});
    assert_eq!(call_for(wide_then_inside, 0).0, Mode::GoalKick);
}

#[test]
fn kick_off_time_keeps_both_teams_in_their_halves_and_off_the_ball() {
    for (settings, steps) in [(json!({}), 20), (json!({"kick_off_time": 5}), 50)] {
        let scenario = json!({"mode": "before_kick_off", "players": [at(0, 3000, 0), at(3, 0, 0)]});
        let mut trial = Trial::with_settings(settings, scenario);
        let seen = trial.repeat(steps - 1, &[drive(0, 100)]).seen();
        assert!(seen.mode == Mode::BeforeKickOff && seen.players[0].x < 0 && seen.players[3].x > 0);
        assert!(trial.metres_from_ball(0) >= 9.0 && trial.metres_from_ball(3) >= 9.0);
        assert_eq!(trial.wait(1).events, [Event::Restart { mode: Mode::KickOff, team: 0 }]);
    }
}

fn corner_for_seat_3(settings: Value) -> Trial {
    let players = [at(0, -4990, 3240), at(1, -4950, 3200), at(2, -5300, 3000), at(3, -4900, 3150)];
    let ball = json!({"x": -4950, "y": 3200});
    Trial::with_settings(
        settings,
        json!({"mode": "corner", "restart_team": 1, "ball": ball, "players": players}),
    )
}

#[test]
fn opponents_are_kept_nine_metres_off_until_the_ball_is_kicked_and_none_is_trapped() {
    let mut trial = corner_for_seat_3(json!({}));
    for _ in 0..30 {
        trial.step(&[drive(135, 100), drive(90, 100), drive(45, 100)]);
        assert!((0..3).all(|seat| trial.metres_from_ball(seat) >= 9.0), "{:?}", trial.seen());
    }
    assert_eq!((trial.seen().mode, trial.ball().controller), (Mode::Corner, 3));
    assert_eq!(
        trial.step(&[json!({}), json!({}), json!({}), kick(-45, 100)]).seen().mode,
        Mode::Play
    );
}

#[test]
fn a_restart_that_nobody_takes_becomes_open_play_after_restart_time() {
    for (settings, steps) in [(json!({}), 150), (json!({"restart_time": 1}), 10)] {
        let mut trial = corner_for_seat_3(settings);
        assert_eq!(trial.wait(steps - 1).seen().mode, Mode::Corner);
        assert_eq!(trial.wait(1).events, [Event::RestartLapsed]);
    }
}

#[test]
fn a_kick_off_can_be_taken_by_running_on_with_the_ball() {
    let mut trial = Trial::new(json!({"mode": "kick_off", "players": [at(0, -100, 0)]}));
    assert_eq!(trial.step(&[drive(0, 100)]).seen().mode, Mode::KickOff);
    assert_eq!(trial.step(&[drive(0, 100)]).seen().mode, Mode::Play);
}

/// Seat 0 has the ball at `ball_x`, seat 1 is his team-mate, and the last defenders are at 30 m and 48 m.
fn attack(settings: Value, ball_x: i64, mate_x: i64) -> Trial {
    let players =
        [at(0, ball_x, 0), at(1, mate_x, 1500), at(3, 4800, 0), at(4, 3000, -900), at(5, 0, -900)];
    Trial::with_settings(settings, json!({"ball": {"x": ball_x}, "players": players}))
}

#[test]
fn offside_needs_a_player_beyond_the_ball_and_the_second_last_opponent_in_their_half() {
    let is_called =
        |ball_x, mate_x| attack(json!({}), ball_x, mate_x).wait(1).seen().mode == Mode::FreeKick;
    assert!(is_called(1000, 3001));
    assert!(!is_called(1000, 3000), "level with the defender");
    assert!(!is_called(4000, 3900), "behind the ball");
    assert!(!is_called(-1000, 4000), "the ball is in his own half");
}

#[test]
fn offside_is_called_only_at_a_team_mates_touch_and_the_kick_is_from_the_offenders_place() {
    let mut trial = attack(json!({}), 1000, 3500);
    assert!(trial.player(1).offside && !trial.player(0).offside);
    let seen = trial.wait(1).seen();
    assert_eq!((seen.restart_team, seen.ball.x, seen.ball.y), (1, 3500, 1500));
    assert!(trial.events.contains(&Event::Offside { seat: 1 }) && trial.metres_from_ball(1) >= 9.0);

    let mut untouched = Trial::new(json!({"ball": {"x": 1000}, "players": [at(1, 5350, 0)]}));
    assert!(untouched.wait(9).player(1).offside && untouched.events.is_empty());
}

#[test]
fn offside_can_be_turned_off() {
    let mut trial = attack(json!({"offside": false}), 1000, 3500);
    assert!(!trial.wait(5).player(1).offside && trial.events.is_empty());
}
