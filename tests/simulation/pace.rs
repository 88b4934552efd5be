use std::time::Duration;

use botliga_client::Options;
use botliga_protocol::wire::Dialect;
use serde_json::{Value, json};

use crate::world::World;

/// A match on turn 1, with a hand-driven player in seat 0 at port 1.
pub fn under_way(settings: Value) -> (World, Value) {
    let mut world = World::duel(settings);
    let welcome = world.join(1, json!({"name": "ada", "id": "secret"}));
    world.act(1, &welcome, 0, json!({}));
    world.take_bytes(1);
    (world, welcome)
}

fn walk(vx: i64) -> Value {
    json!({"cmd_vel": {"vx": vx, "vy": 0, "wz": 0}})
}

fn counts(world: &mut World) -> [u32; 3] {
    world.arena.shut_down(world.now);
    world.run_ms(0);
    let seat = &world.results[0].seats[0];
    [seat.missed, seat.late, seat.invalid]
}

#[test]
fn real_time_does_not_drift_when_every_wake_up_is_late() {
    let (mut world, _) = under_way(json!({"idle": 10}));
    let start = world.now;
    while world.recorded.len() < 1001 {
        world.now = world.arena.deadline().unwrap() + Duration::from_millis(2);
        world.run_ms(0);
    }
    assert_eq!(world.now - start, Duration::from_millis(100_002));
}

#[test]
fn speed_divides_the_tick() {
    let (mut world, _) = under_way(json!({"speed": 4}));
    world.run_ms(1000);
    assert_eq!(world.recorded.len(), 1 + 40);
}

#[test]
fn a_suspended_server_resumes_without_a_burst() {
    let (mut world, _) = under_way(json!({}));
    world.now += Duration::from_secs(30);
    world.run_ms(250);
    assert_eq!(world.recorded.len(), 1 + 3);
}

#[test]
fn the_first_turn_waits_ten_seconds_for_a_program_at_either_pace() {
    for pace in ["realtime", "fast"] {
        let mut world = World::duel(json!({"pace": pace}));
        world.join(1, json!({}));
        world.run_ms(9999);
        assert_eq!(world.recorded.len(), 0);
        world.run_ms(1);
        assert_eq!(world.recorded[0]["actions"][0], Value::Null);
    }
}

#[test]
fn an_unanswered_observation_is_sent_again_and_an_answered_one_is_not() {
    let (mut world, _) = under_way(json!({"pace": "fast"}));
    let mut resent_at_ms = Vec::new();
    while world.elapsed_ms() < 210 {
        world.run_ms(1);
        resent_at_ms.extend(world.take(1, "obs").iter().map(|_| world.elapsed_ms()));
    }
    assert_eq!(resent_at_ms, [25, 50, 75, 100, 150, 200]);

    let (mut world, welcome) = under_way(json!({}));
    world.act(1, &welcome, 1, json!({}));
    world.run_ms(99);
    assert_eq!(world.take(1, "obs").len(), 0);
}

#[test]
fn a_late_action_is_applied_once_and_a_later_one_is_dropped() {
    let (mut world, welcome) = under_way(json!({}));
    world.run_ms(400);
    world.act(1, &welcome, 1, walk(111));
    assert!(world.take(1, "warning")[0]["message"].as_str().unwrap().contains("late"));
    for _ in 0..2 {
        world.act(1, &welcome, 2, json!({"get_up": true}));
        world.run_ms(100);
    }
    assert_eq!(
        [5, 6].map(|turn| world.recorded[turn]["actions"][0].clone()),
        [json!({"get_up": true}), Value::Null]
    );
    assert_eq!(counts(&mut world), [5, 1, 0]);
}

#[test]
fn the_newest_action_wins_and_keeps_an_older_ones_one_shots() {
    let mut older = walk(111);
    older["get_up"] = json!(true);
    let (mut world, welcome) = under_way(json!({}));
    world.run_ms(200);
    world.act(1, &welcome, 3, walk(333));
    world.act(1, &welcome, 2, older.clone());
    world.run_ms(100);
    world.act(1, &welcome, 1, older);
    world.run_ms(100);
    let together = json!({"cmd_vel": walk(333)["cmd_vel"], "get_up": true});
    assert_eq!(world.recorded[3]["actions"][0], together);
    assert_eq!(
        world.recorded[4]["actions"][0],
        json!({"get_up": true}),
        "an overtaken walk is dropped"
    );
}

#[test]
fn the_fast_pace_takes_only_the_current_tick_and_times_out() {
    let (mut world, welcome) = under_way(json!({"pace": "fast", "turn_timeout_ms": 300}));
    world.run_ms(299);
    assert_eq!(world.recorded.len(), 1);
    world.run_ms(1);
    world.act(1, &welcome, 1, walk(111));
    assert_eq!(world.recorded.len(), 2);
    world.act(1, &welcome, 2, Value::Null);
    world.act(1, &welcome, 3, json!({}));
    assert_eq!((world.recorded.len(), counts(&mut world)), (4, [2, 0, 0]));
}

#[test]
fn input_may_lie_unread_only_in_real_time() {
    assert!(World::new(json!({})).arena.input_can_wait());
    assert!(!World::new(json!({"pace": "fast"})).arena.input_can_wait());
}

#[test]
fn a_room_with_a_person_steps_on_the_clock() {
    let mut world = World::duel(json!({"pace": "fast"}));
    world.join(1, json!({"person": true}));
    world.add_bot(2, "greedy", Options::player(), Dialect::Binary);
    world.run_ms(1000);
    assert_eq!(world.recorded.len(), 11);
}

#[test]
fn a_bad_action_is_invalid_and_its_warning_names_the_field_once() {
    let (mut world, welcome) = under_way(json!({"pace": "fast"}));
    for tick in 1..=3 {
        let token = &welcome["token"];
        let act = format!(
            r#"{{"type":"act","token":{token},"tick":{tick},"action":{{"cmd_vel":{{"vx":NaN}}}}}}"#
        );
        world.send_bytes(1, act.as_bytes());
    }
    let warnings = world.take(1, "warning");
    assert_eq!(warnings.len(), 1);
    assert_eq!(warnings[0]["message"], "invalid action: `cmd_vel.vx` must be a number, not NaN");
    assert_eq!(counts(&mut world), [0, 0, 3]);
}

#[test]
fn a_mistake_in_the_act_around_an_action_is_named() {
    let (mut world, welcome) = under_way(json!({"pace": "fast"}));
    world.send(1, json!({"type": "act", "token": welcome["token"], "tick": 1.5, "action": {}}));
    assert!(world.take(1, "error")[0]["message"].as_str().unwrap().starts_with("`tick`"));
    world.send(1, json!({"type": "act", "token": welcome["token"], "tick": 1, "get_up": true}));
    assert!(world.take(1, "warning")[0]["message"].as_str().unwrap().contains("needs an `action`"));
    assert_eq!(counts(&mut world), [0, 0, 1]);
}
