use botliga_games::{GameKind, json};
use serde_json::{Value, json};

use crate::trial::Trial;

/// The action as it is understood, or the error; and the warnings.
fn read(text: &str) -> (Result<Value, String>, Vec<String>) {
    let mut warnings = Vec::new();
    let action = GameKind::Soccer.read_action(&json::parse(text).unwrap(), &mut warnings);
    (action.map(|action| json!(action)).map_err(|error| error.to_string()), warnings)
}

fn read_vx(number: &str) -> (Result<i64, String>, Vec<String>) {
    let (action, warnings) = read(&format!(r#"{{"cmd_vel": {{"vx": {number}}}}}"#));
    (action.map(|action| action["cmd_vel"]["vx"].as_i64().unwrap()), warnings)
}

#[test]
fn a_fraction_is_rounded_and_null_is_left_out() {
    assert_eq!(read_vx("799.6"), (Ok(800), vec![]));
    assert_eq!(read_vx("null"), (Ok(0), vec![]));
    assert_eq!(read(r#"{"shoot": null, "debug": [1]}"#), (Ok(json!({})), vec![]));
}

#[test]
fn a_number_out_of_range_is_clamped_and_named() {
    let warning = "`cmd_vel.vx` is outside -100000 to 100000 and is clamped".to_owned();
    for number in ["1e999", "9223372036854775808"] {
        assert_eq!(read_vx(number), (Ok(100_000), vec![warning.clone()]));
    }
}

#[test]
fn anything_else_is_refused_by_name() {
    assert_eq!(read_vx("NaN").0.unwrap_err(), "`cmd_vel.vx` must be a number, not NaN");
    assert_eq!(read_vx("\"800\"").0.unwrap_err(), "`cmd_vel.vx` must be a number, not a string");
    assert_eq!(
        read(r#"{"get_up": 1}"#).0.unwrap_err(),
        "`get_up` must be true or false, not a number"
    );
}

#[test]
fn an_unknown_field_is_ignored_with_the_nearest_name() {
    let warning = "`cmdvel` is an unknown field and is ignored; did you mean `cmd_vel`?";
    assert_eq!(
        read(r#"{"cmdvel": {}, "get_up": true}"#),
        (Ok(json!({"get_up": true})), vec![warning.into()])
    );
}

#[test]
fn the_observation_has_exactly_its_documented_shape() {
    let mut seen = json!(Trial::from_kickoff("kid-4v4", 1).wait(3).seen());
    seen["robots"].as_array_mut().unwrap().truncate(1);
    let expected = json!({
        "you": 0, "team": 0, "team_index": 0, "team_size": 4, "attacking_goal_x": 9000, "own_goal_x": 0,
        "width": 9000, "height": 6000, "goal_lo": 1700, "goal_hi": 4300, "goal_height": 1200, "ball_r": 65,
        "caps": {
            "tick_ms": 100, "robot_r": 200, "robot_h": 700, "max_fwd": 1000, "max_back": 500,
            "max_strafe": 600, "max_yaw": 2500, "accel": 250, "kick_range": 450, "kick_arc": 900,
            "kick_v": 5, "kick_loft": 5, "kickable_z": 500, "getup_ticks": 20,
        },
        "robots": [{
            "seat": 0, "x": 600, "y": 3000, "heading": 0, "vx": 0, "vy": 0,
            "mode": "walking", "mode_ticks": 0, "team": 0, "number": 1, "age": 0,
        }],
        "ball": {"x": 4500, "y": 3000, "z": 65, "vx": 0, "vy": 0, "vz": 0, "age": 0},
        "score": [0, 0], "half": 1, "phase": {"kind": "kickoff", "team": 0, "ticks": 7},
        "last_toucher": -1, "turn": 3, "max_turns": 1200, "nonce": seen["nonce"],
        "rules": 2,
        "laws": {
            "restart_turns": 25, "keep_away_r": 750, "indirect_r": 1800, "goal_area_r": 2900,
            "foul_turns": 40, "dive_r": 800, "dive_after_turns": 5,
        },
        "restart": {"kind": "kickoff", "team": 0, "ticks": 25},
        "indirect": {"team": 0, "x": 4500, "y": 3000},
        "foul_ticks": [0, 0], "kick_age": null, "may_score": false, "team_nonce": seen["team_nonce"],
        "heard": [], "vision": null, "motors": null,
    });
    assert_eq!(seen, expected);
}

#[test]
fn each_variant_has_its_seats_and_pitch() {
    let last_seat_of = |variant, seat| {
        let seen = Trial::from_kickoff(variant, 1).seen_by(seat);
        assert_eq!((seen.robots.len(), seen.team, seen.own_goal_x), (seat + 1, 1, seen.width));
        (
            seen.team_index,
            seen.width,
            seen.height,
            seen.goal_hi - seen.goal_lo,
            seen.goal_height,
            seen.ball_r,
        )
    };
    assert_eq!(last_seat_of("1v1", 1), (0, 9000, 6000, 2600, 1200, 65));
    assert_eq!(last_seat_of("adult-3v3", 5), (2, 14000, 9000, 2600, 1800, 110));
}
