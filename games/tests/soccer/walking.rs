use serde_json::json;

use crate::trial::{Trial, length, walk};

fn in_the_open(heading: i64) -> Trial {
    Trial::new(json!({"robots": [{"seat": 0, "x": 4500, "y": 3000, "heading": heading}]}))
}

fn top_velocity(vx: i64, vy: i64) -> (i64, i64) {
    let robot = in_the_open(0).step(&[walk(vx, vy, 0)]).wait(8).robot(0);
    (robot.vx, robot.vy)
}

#[test]
fn top_speed_depends_on_direction() {
    assert_eq!(top_velocity(9999, 0), (1000, 0));
    assert_eq!(top_velocity(-9999, 0), (-500, 0));
    assert_eq!(top_velocity(0, 9999), (0, 600));
    assert_eq!(top_velocity(0, -9999), (0, -600));
    assert_eq!(top_velocity(300, 200), (300, 200));
}

#[test]
fn a_diagonal_is_no_faster() {
    assert_eq!(top_velocity(1000, 600), (707, 424));
}

#[test]
fn velocity_changes_by_250_a_tick() {
    let mut trial = in_the_open(0);
    let speeding_up: Vec<i64> =
        (0..5).map(|_| trial.step(&[walk(1000, 0, 0)]).robot(0).vx).collect();
    assert_eq!(speeding_up, [250, 500, 750, 1000, 1000]);
    assert_eq!(trial.robot(0).x, 4500 + 25 + 50 + 75 + 100 + 100);

    let robot = trial.step(&[walk(0, 600, 0)]).robot(0);
    assert!((248.0..=250.0).contains(&length(robot.vx - 1000, robot.vy)));
}

#[test]
fn commands_are_in_the_body_frame_and_velocities_in_the_worlds() {
    let robot = in_the_open(1571).step(&[walk(400, 100, 0)]).wait(3).robot(0);
    assert_eq!((robot.vx, robot.vy), (-100, 400));
}

#[test]
fn yaw_is_counter_clockwise_limited_and_wraps() {
    assert_eq!(in_the_open(0).step(&[walk(0, 0, 9999)]).robot(0).heading, 250);
    assert_eq!(in_the_open(0).step(&[walk(0, 0, -500)]).robot(0).heading, -50);
    assert_eq!(in_the_open(3100).step(&[walk(0, 0, 1000)]).robot(0).heading, -3084);
}

#[test]
fn a_walk_stands_until_replaced_and_a_field_left_out_is_zero() {
    let mut trial = in_the_open(0);
    assert_eq!(trial.step(&[walk(200, 0, 0)]).wait(10).robot(0).vx, 200);
    let robot = trial.step(&[json!({"cmd_vel": {"vy": 100}})]).robot(0);
    assert_eq!((robot.vx, robot.vy), (0, 100));
}

#[test]
fn robots_stay_within_700_of_the_lines() {
    assert_eq!(in_the_open(0).step(&[walk(1000, 0, 0)]).wait(80).robot(0).x, 9700);
    assert_eq!(in_the_open(-1571).step(&[walk(1000, 0, 0)]).wait(80).robot(0).y, -700);
}

#[test]
fn a_cap_can_be_set() {
    let scenario = json!({"robots": [{"seat": 0, "x": 1000, "y": 3000}]});
    let mut trial = Trial::with_settings(json!({"soccer.max_fwd": 1500}), scenario);
    assert_eq!(trial.step(&[walk(9999, 0, 0)]).wait(9).robot(0).vx, 1500);
    assert_eq!(trial.seen().caps.max_fwd, 1500);
}

#[test]
fn the_head_is_in_frames_only() {
    let mut trial = in_the_open(0);
    let unturned = in_the_open(0).wait(2).seen();
    trial.step(&[json!({"head": {"yaw": -785}})]).wait(1);
    assert_eq!(json!(trial.game.state().frame())["robots"][0]["head"]["yaw"], -785);
    assert_eq!(trial.seen(), unturned);
}
