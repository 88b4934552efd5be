use serde_json::{Value, json};

use crate::pace::under_way;
use crate::world::World;

/// Each recorded input as its turn, kind and name.
fn inputs(world: &World) -> Vec<String> {
    let of_turn = |turn: &Value| -> Vec<String> {
        let describe =
            |input: &Value| format!("{} {} {}", turn["turn"], input["kind"], input["name"]);
        turn["inputs"]
            .as_array()
            .unwrap()
            .iter()
            .map(|input| describe(input).replace('"', ""))
            .collect()
    };
    world.recorded.iter().flat_map(of_turn).collect()
}

fn is_house_action(action: &Value) -> bool {
    action["cmd_vel"].is_object()
}

#[test]
fn a_late_joiner_takes_over_with_its_first_answer_and_bye_gives_the_seat_back() {
    let (mut world, _) = under_way(json!({}));
    let welcome = world.join(2, json!({"name": "bob"}));
    assert_eq!(world.take(2, "obs")[0]["seat"], 1);
    world.run_ms(200);
    world.act(2, &welcome, 3, json!({}));
    world.run_ms(100);
    world.tell(2, &welcome, "bye");
    world.run_ms(100);
    let by_house = world.recorded.iter().map(|turn| is_house_action(&turn["actions"][1]));
    assert_eq!(by_house.collect::<Vec<_>>(), [true, true, true, false, true]);
    assert_eq!(
        inputs(&world),
        ["1 join bob", "3 takeover bob", "4 leave null", "4 takeover greedy"]
    );
}

#[test]
fn after_two_silent_seconds_the_house_drives_and_the_seat_stays_reserved_until_idle() {
    let (mut world, _) = under_way(json!({"idle": 0.5}));
    world.run_ms(29_000);
    assert_eq!(inputs(&world), ["20 takeover greedy"]);
    assert!(
        world.recorded[19]["actions"][0].is_null()
            && is_house_action(&world.recorded[20]["actions"][0])
    );
    assert_eq!(world.join(2, json!({"room": "soccer", "team": 0}))["code"], "room_full");

    world.run_ms(2000);
    assert_eq!(world.take(1, "error")[0]["code"], "idle");
    assert_eq!(world.join(2, json!({"room": "soccer", "team": 0}))["seat"], 0);
}

#[test]
fn with_no_fill_an_empty_seat_does_nothing() {
    let (world, _) = under_way(json!({"fill": "none"}));
    assert_eq!(world.recorded[0]["actions"], json!([{}, null]));
}

#[test]
fn the_same_id_takes_the_seat_back_at_once_from_any_address() {
    let (mut world, welcome) = under_way(json!({}));
    world.run_ms(30_000);
    assert_eq!(world.join(2, json!({"id": "secret"})), welcome);
    assert_eq!(world.take(2, "obs")[0]["tick"], 301);
    world.take_bytes(1);
    world.run_ms(500);
    assert_eq!(world.take_bytes(1).len(), 0);
}

#[test]
fn identity_is_never_the_name_and_one_socket_can_hold_several_seats() {
    let mut world = World::new(json!({}));
    let seats = [(1, Value::Null), (2, Value::Null), (2, json!("a")), (2, json!("b"))]
        .map(|(port, id)| world.join(port, json!({"name": "ada", "id": id}))["seat"].clone());
    assert_eq!(seats, [0, 4, 1, 5]);
}

#[test]
fn nobody_acts_for_a_seat_that_is_not_theirs() {
    let (mut world, welcome) = under_way(json!({"fill": "none"}));
    let viewer = world.join(2, json!({"role": "viewer"}));
    for (port, session) in [(1, &welcome), (2, &viewer)] {
        world.send(
            port,
            json!({"type": "act", "token": session["token"], "tick": 1, "seat": 1, "action": {}}),
        );
        assert_eq!(world.take(port, "warning").len(), 1);
    }
    world.run_ms(100);
    assert_eq!(world.recorded[1]["actions"], json!([null, null]));
}

#[test]
fn a_kicked_player_is_told_even_if_the_news_is_lost() {
    let (mut world, welcome) = under_way(json!({}));
    world.join(2, json!({"name": "ada", "role": "viewer"}));
    assert!(world.arena.kick(world.now, "ada").unwrap_err().contains("several"));
    assert!(world.arena.status().contains("#1 ada in seat 0, from 127.0.0.1"));
    assert_eq!(world.arena.kick(world.now, "1").unwrap(), "kicked ada");
    world.run_ms(0);
    world.take_bytes(1);
    world.tell(1, &welcome, "ping");
    assert_eq!(world.take(1, "error")[0]["code"], "kicked");
}

#[test]
fn a_bots_notes_reach_only_its_owner_and_the_admin() {
    let (mut world, welcome) = under_way(json!({}));
    let rival = world.join(2, json!({}));
    let keys = [
        welcome["key"].clone(),
        json!(world.arena.admin_token()),
        rival["key"].clone(),
        welcome["token"].clone(),
        Value::Null,
    ];
    for (port, key) in (3..).zip(keys) {
        world.join(port, json!({"role": "viewer", "key": key}));
    }
    world.act(1, &welcome, 1, json!({"debug": [{"at": [1, 2], "text": "secret plan"}]}));
    for seat in [0, 1] {
        world.send(1, json!({"type": "notes", "token": welcome["token"], "tick": 0, "seat": seat, "log": "secret thought"}));
    }
    world.run_ms(100);
    let notes = [2, 3, 4, 5, 6, 7].map(|port| world.take(port, "note"));
    assert_eq!(notes.each_ref().map(Vec::len), [0, 2, 2, 0, 0, 0]);
    assert_eq!(
        (&notes[1][0]["turn"], &notes[1][0]["debug"][0]["text"]),
        (&json!(1), &json!("secret plan"))
    );
    assert_eq!((&notes[1][1]["turn"], &notes[1][1]["log"]), (&json!(0), &json!("secret thought")));
    assert!(!json!(world.recorded).to_string().contains("secret"));
}

#[test]
fn a_refused_join_leaves_the_client_in_its_seat() {
    let limits = json!({"max_rooms": 3, "max_host_seats": 2, "viewer_full": 0});
    let (mut world, welcome) = under_way(limits);
    world.join(2, json!({"room": "soccer"}));
    for (mut wish, code) in [
        (json!({"team": 1}), "room_full"),
        (json!({"team": 7}), "bad_join"),
        (json!({"game": "chess"}), "bad_join"),
        (json!({"room": "nowhere"}), "no_such_room"),
        (json!({"role": "viewer"}), "viewer_full"),
        (json!({"room": "new", "game": "soccer"}), "server_full"),
        (json!({"room": "classic", "seats": 2}), "server_full"),
    ] {
        wish["id"] = json!("secret");
        if wish["team"] == 1 {
            wish["room"] = json!("soccer");
        }
        assert_eq!(world.join(1, wish.clone())["code"], code, "{wish}");
        world.tell(1, &welcome, "ping");
        assert_eq!(world.take(1, "pong").len(), 1, "{wish}");
    }
}

#[test]
fn what_a_client_gives_up_counts_towards_what_it_asks_for() {
    let limits =
        json!({"max_clients": 1, "max_host_seats": 4, "max_host_rooms": 1, "max_rooms": 4});
    let mut world = World::new(limits);
    let mut join = |room, variant, seats| {
        let wish =
            json!({"room": room, "game": "soccer", "variant": variant, "seats": seats, "team": 0});
        let answer = world.join(1, wish);
        assert_eq!(answer["type"], "welcome", "{answer}");
        answer["seats"].clone()
    };
    assert_eq!(join("first", Value::Null, 1), json!([0]));
    assert_eq!(join("first", Value::Null, 4), json!([0, 1, 2, 3]));
    assert_eq!(join("second", Value::Null, 4), json!([0, 1, 2, 3]));
    assert_eq!(join("second", json!("1v1"), 1), json!([0]));
    assert_eq!([world.metric("botliga_sessions"), world.metric("botliga_rooms")], [1, 4]);
}

#[test]
fn changing_sides_does_not_end_the_match_in_a_room_of_ones_own() {
    let mut world = World::duel(json!({}));
    for team in [0, 1] {
        let welcome = world.join(1, json!({"room": "mine", "game": "soccer", "team": team}));
        assert_eq!(welcome["seat"], team);
    }
    assert!(world.results.is_empty());
    assert_eq!(world.take(1, "obs")[0]["match"], 1);
}
