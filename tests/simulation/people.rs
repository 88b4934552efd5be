//! People's intents, coaches and exhibitions.

use botliga_client::Options;
use botliga_games::GameKind;
use botliga_protocol::wire::{Coaching, Dialect};
use serde_json::{Value, json};

use crate::world::World;

fn intend(world: &mut World, welcome: &Value, seq: u32, intent: Value) {
    world.send(
        1,
        json!({"type": "intent", "token": welcome["token"], "seq": seq, "intent": intent}),
    );
}

fn coach(world: &mut World, welcome: &Value, seq: u32, secret: &str, command: Value) {
    let token = &welcome["token"];
    world.send(
        1,
        json!({"type": "coach", "token": token, "seq": seq, "secret": secret, "command": command}),
    );
}

#[test]
fn an_intent_becomes_an_action_on_every_tick_and_a_repeat_does_nothing() {
    let mut world = World::new(json!({"record": true}));
    let welcome =
        world.join(1, json!({"person": true, "game": "classic", "fill": "idle", "variant": "1v1"}));
    for _ in 0..3 {
        intend(&mut world, &welcome, 1, json!({"kind": "add_force", "force": 15}));
    }
    world.run_ms(500);
    assert_eq!(
        world.recorded[0]["state"]["period"], "first_half",
        "a single player skips the waits"
    );
    assert!(world.recorded[1..].iter().all(|turn| turn["actions"][0]["drive"]["force"] == 15));
    assert!(world.take(1, "obs").is_empty());
}

#[test]
fn a_build_in_the_join_is_in_time_for_turn_0() {
    let mut world = World::new(json!({"lobby_wait": 0}));
    let (_, build) = botliga_games::rumble::DESIGNS[3];
    world.join(
        1,
        json!({"person": true, "game": "rumble", "intent": {"kind": "build", "build": build}}),
    );
    let frames = world.take(1, "frame");
    assert_eq!(frames[0]["state"]["robots"][0]["spec"], Value::Null);
    assert_eq!(frames[1]["state"]["robots"][0]["spec"]["weapon"], json!(build.weapon));
}

#[test]
fn the_house_drives_for_a_person_whose_client_has_gone() {
    let mut world = World::duel(json!({}));
    world.join(1, json!({"person": true}));
    world.run_ms(6000);
    let inputs = world.recorded.iter().flat_map(|turn| turn["inputs"].as_array().unwrap());
    assert_eq!(inputs.map(|input| input["house"].clone()).collect::<Vec<_>>(), [true]);
}

#[test]
fn an_exhibition_keeps_real_time_leaves_no_trace_and_gives_way_to_the_first_player() {
    let mut world =
        World::duel(json!({"pace": "fast", "matches": 1, "seed": 7, "soccer.half_turns": 10}));
    world.join(1, json!({"role": "viewer"}));
    world.run_ms(5000);
    let frames = world.take(1, "frame");
    assert!((50..60).contains(&frames.len()) && frames.iter().all(|frame| frame["match"] == 0));
    assert!(world.recorded.is_empty() && world.results.is_empty());

    world.add_bot(2, "greedy", Options::player(), Dialect::Binary);
    assert_eq!(world.run_to_result().seed, 7);
    let first = world.take(1, "frame").into_iter().find(|frame| frame["match"] == 1).unwrap();
    assert!(first["tick"].as_u64() > frames.last().unwrap()["tick"].as_u64());
}

#[test]
fn an_exhibition_stops_with_its_last_viewer() {
    let mut world = World::new(json!({}));
    let welcome = world.join(1, json!({"role": "viewer"}));
    world.tell(1, &welcome, "bye");
    world.run_ms(1000);
    assert_eq!(world.arena.deadline(), None);
}

#[test]
fn the_admin_token_or_password_coaches_and_guessing_is_slowed() {
    let mut world = World::duel(json!({"admin_password": "sesame"}));
    world.add_bot(2, "greedy", Options::player(), Dialect::Binary);
    world.run_ms(0);
    let welcome = world.join(1, json!({"role": "viewer"}));
    let token = world.arena.admin_token().to_owned();
    let turns_in_a_second = |world: &mut World| {
        let before = world.recorded.len();
        world.run_ms(1000);
        world.recorded.len() - before
    };
    for seq in 1..=10 {
        coach(&mut world, &welcome, seq, &format!("guess {seq}"), json!({"kind": "pause"}));
    }
    coach(&mut world, &welcome, 11, "sesame", json!({"kind": "pause"}));
    assert_eq!(turns_in_a_second(&mut world), 10);
    assert!(world.take(1, "warning")[10]["message"].as_str().unwrap().contains("too many"));

    world.run_ms(10_000);
    coach(&mut world, &welcome, 12, "sesame", json!({"kind": "pause"}));
    assert_eq!(turns_in_a_second(&mut world), 0);
    coach(&mut world, &welcome, 13, &token, json!({"kind": "speed", "times": 4}));
    coach(&mut world, &welcome, 14, &token, json!({"kind": "resume"}));
    assert_eq!(turns_in_a_second(&mut world), 37, "one ordinary tick, and then fourfold");
}

#[test]
fn a_coached_match_of_any_game_verifies() {
    for &game in GameKind::all() {
        let mut world = World::new(json!({"record": true, "lobby_wait": 0, "fill": "greedy"}));
        world.add_bot(1, "greedy", Options::player().game(game), Dialect::Binary);
        world.run_ms(2000);
        let mut obeyed = 0;
        for (x, y) in [(4500, 3000), (4510, 3000), (i64::MAX, i64::MIN), (0, 0)] {
            for seat in [None, Some(0), Some(0), Some(1), Some(99)] {
                obeyed += usize::from(
                    world.arena.coach(world.now, None, Coaching::Place { seat, x, y }).is_ok(),
                );
            }
            world.run_ms(300);
        }
        assert!((8..=16).contains(&obeyed), "{game}: {obeyed}");
        world.arena.coach(world.now, None, Coaching::NextPeriod).unwrap();
        world.run_ms(1000);
        world.assert_verifies();
    }
}
