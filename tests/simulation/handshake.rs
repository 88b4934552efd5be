use botliga_client::Options;
use botliga_protocol::wire::Dialect;
use rand_core::{RngCore, SeedableRng};
use serde_json::{Value, json};

use crate::world::World;

fn join_with(cookie: &Value) -> Value {
    json!({"type": "join", "v": 1, "role": "player", "cookie": cookie})
}

#[test]
fn a_repeated_join_gets_the_same_welcome() {
    let mut world = World::new(json!({}));
    let welcome = world.join(1, json!({"name": "ada", "room": "soccer", "team": 0}));
    let expected = json!({
        "type": "welcome", "token": welcome["token"], "room": "soccer", "game": "soccer",
        "variant": "kid-4v4", "seat": 0, "seats": [0], "team": 0, "tick_ms": 100, "key": welcome["key"],
    });
    assert_eq!(welcome, expected);
    assert_eq!(welcome["token"].as_str().unwrap().len(), 32);
    assert_eq!(world.join(1, json!({"name": "ada", "room": "soccer", "team": 0})), welcome);
}

#[test]
fn a_cookie_is_for_one_address_and_expires() {
    let mut world = World::new(json!({}));
    world.send(1, join_with(&Value::Null));
    let cookie = world.take(1, "challenge")[0]["cookie"].clone();
    world.send(2, join_with(&cookie));
    assert_eq!(world.take(2, "challenge").len(), 1);
    world.run_ms(31_000);
    world.send(1, join_with(&cookie));
    assert_eq!(world.take(1, "challenge").len(), 1);
    assert_eq!(world.arena.deadline(), None, "an unfinished join leaves nothing behind");
}

#[test]
fn a_stranger_gets_at_most_three_times_its_bytes_whatever_it_sends() {
    let mut world = World::duel(json!({}));
    world.add_bot(1, "greedy", Options::player(), Dialect::Binary);
    let mut chance = rand_pcg::Pcg32::seed_from_u64(1);
    let samples: [&[u8]; 7] = [
        br#"{"type":"find"}"#,
        br#"{"type":"join","v":1,"role":"viewer"}"#,
        br#"{"type":"rooms"}"#,
        br#"{"type":"ping","token":"00000000000000000000000000000000"}"#,
        &[1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
        &[
            1, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 253, 255, 255, 255, 255, 255,
            255, 255, 9,
        ],
        b"",
    ];
    let mut answered = 0;
    for round in 0..6000 {
        let mut datagram = samples[round % samples.len()].to_vec();
        for _ in 0..(round % 4).min(datagram.len()) {
            let position = chance.next_u32() as usize % datagram.len();
            datagram[position] = chance.next_u32() as u8;
        }
        world.send_bytes(9, &datagram);
        world.run_ms(1);
        let received: usize = world.take_bytes(9).iter().map(Vec::len).sum();
        assert!(received <= 3 * datagram.len(), "{datagram:?}");
        answered += usize::from(received > 0);
    }
    assert!(answered > 1000);
    assert!(
        world.recorded.len() >= 60
            && world.recorded.iter().all(|turn| !turn["actions"][0].is_null())
    );
}

#[test]
fn a_mistaken_message_gets_an_error_and_an_error_gets_nothing() {
    let mut world = World::new(json!({}));
    let mut code_for = |message: Value| {
        world.send(1, message);
        world.take(1, "error").first().map(|error| error["code"].as_str().unwrap().to_owned())
    };
    assert_eq!(code_for(json!({"type": "join", "v": 2, "role": "player"})).unwrap(), "bad_version");
    assert_eq!(code_for(json!({"type": "join", "v": 1, "role": "coach"})).unwrap(), "bad_message");
    assert_eq!(
        code_for(json!({"type": "ping", "token": "0".repeat(32)})).unwrap(),
        "unknown_session"
    );
    assert_eq!(
        code_for(json!({"type": "error", "code": "bad_message", "message": "x".repeat(99)})),
        None
    );
}

#[test]
fn a_token_does_nothing_from_another_address() {
    let mut world = World::new(json!({}));
    let welcome = world.join(1, json!({}));
    world.tell(2, &welcome, "bye");
    world.tell(2, &welcome, "ping");
    assert_eq!(world.take(2, "error")[0]["code"], "unknown_session");
    world.tell(1, &welcome, "ping");
    assert_eq!(world.take(1, "pong").len(), 1);
}

#[test]
fn a_password_guards_players_and_viewers() {
    let mut world = World::new(json!({"password": "sesame"}));
    for fields in [json!({}), json!({"role": "viewer"}), json!({"password": "Sesame"})] {
        assert_eq!(world.join(1, fields)["code"], "bad_password");
    }
    assert_eq!(world.join(1, json!({"password": "sesame"}))["type"], "welcome");
}
