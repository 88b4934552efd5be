//! People who ask a room to wait, as the page does.

use botliga_client::Options;
use botliga_games::GameKind;
use botliga_games::rumble::DESIGNS;
use botliga_protocol::wire::Dialect;
use serde_json::{Value, json};

use crate::world::{Port, World};

/// A browser's tab that has joined.
struct Tab {
    port: Port,
    welcome: Value,
}

impl Tab {
    /// In the Soccer `1v1` room `ours`, unless `fields` say otherwise.
    fn open(world: &mut World, port: Port, id: &str, fields: Value) -> Self {
        let mut join = json!({"person": true, "wait": true, "id": id, "name": "guest"});
        (join["room"], join["game"], join["variant"]) =
            ("ours".into(), "soccer".into(), "1v1".into());
        join.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        world.streams.push(port);
        Self { port, welcome: world.join(port, join) }
    }

    fn tell(&self, world: &mut World, kind: &str) {
        world.tell(self.port, &self.welcome, kind);
    }

    fn close(&self, world: &mut World) {
        world.arena.handle_disconnect(world.now, world.sender(self.port));
    }

    fn newest(&self, world: &mut World, kind: &str) -> Value {
        world.take(self.port, kind).pop().unwrap_or_default()
    }
}

fn stay(world: &mut World, tabs: &[&Tab], seconds: u32) {
    for _ in 0..seconds {
        tabs.iter().for_each(|tab| tab.tell(world, "ping"));
        world.run_ms(1000);
    }
}

fn in_rumble_with(design: usize) -> Value {
    let intent = json!({"kind": "build", "build": DESIGNS[design].1});
    json!({"game": "rumble", "variant": "duel", "intent": intent})
}

#[test]
fn a_made_room_waits_until_its_people_are_ready_even_when_it_is_full() {
    for game in ["soccer", "classic"] {
        let mut world = World::new(json!({"lobby_wait": 0}));
        let ada = Tab::open(&mut world, 1, "ada", json!({"game": game}));
        stay(&mut world, &[&ada], 60);
        let bob = Tab::open(&mut world, 2, "bob", json!({"game": game}));
        ada.tell(&mut world, "ready");
        let lobby = bob.newest(&mut world, "lobby");
        assert_eq!([0, 1].map(|seat| lobby["seats"][seat]["ready"].clone()), [true, false]);
        assert_eq!([0, 1].map(|seat| lobby["seats"][seat]["name"].clone()), ["guest", "guest 2"]);
        stay(&mut world, &[&ada, &bob], 60);
        assert_eq!(bob.newest(&mut world, "frame"), Value::Null, "{game}");
        bob.tell(&mut world, "ready");
        let first = bob.newest(&mut world, "frame");
        assert!(first["match"] == 1 && first["state"]["period"] != "before_game", "{game}");
    }
}

#[test]
fn a_rematch_waits_for_its_people_too() {
    let mut world = World::new(json!({"soccer.half_turns": 10}));
    let ada = Tab::open(&mut world, 1, "ada", json!({}));
    ada.tell(&mut world, "ready");
    stay(&mut world, &[&ada], 60);
    assert_eq!(world.results.len(), 1);
    ada.tell(&mut world, "ready");
    assert_eq!(ada.newest(&mut world, "frame")["match"], 2);
}

#[test]
fn a_person_whose_tab_has_closed_is_waited_for_half_a_minute() {
    let mut world = World::new(json!({}));
    let [ada, bob] = [1, 2].map(|port| Tab::open(&mut world, port, &port.to_string(), json!({})));
    bob.close(&mut world);
    ada.tell(&mut world, "ready");
    stay(&mut world, &[&ada], 29);
    let lobby = ada.newest(&mut world, "lobby");
    assert_eq!((&lobby["countdown"], &lobby["seats"][1]["away"]), (&json!(1), &json!(true)));
    stay(&mut world, &[&ada], 1);
    assert_eq!(ada.newest(&mut world, "frame")["match"], 1);
}

#[test]
fn a_permanent_room_counts_down_whoever_is_not_ready() {
    let mut world = World::new(json!({"variant": "1v1"}));
    let in_the_room = json!({"room": "soccer"});
    let [ada, bob] =
        [1, 2].map(|port| Tab::open(&mut world, port, &port.to_string(), in_the_room.clone()));
    stay(&mut world, &[&ada, &bob], 9);
    assert_eq!(ada.newest(&mut world, "frame"), Value::Null);
    stay(&mut world, &[&ada, &bob], 1);
    assert_eq!(ada.newest(&mut world, "frame")["match"], 1);
}

#[test]
fn classic_has_no_warm_up_for_a_person_or_in_a_made_room() {
    let mut world = World::new(json!({}));
    let ada =
        Tab::open(&mut world, 1, "ada", json!({"room": "classic", "game": null, "variant": null}));
    ada.tell(&mut world, "ready");
    assert_eq!(ada.newest(&mut world, "frame")["state"]["period"], "first_half");

    let bot = world.join(2, json!({"room": "try", "game": "classic", "fill": "idle"}));
    world.tell(2, &bot, "ready");
    assert_eq!(world.take(2, "obs")[0]["obs"]["period"], "first_half");
}

#[test]
fn a_person_who_is_ready_ends_a_bots_warm_up() {
    let mut world = World::new(json!({"record": true}));
    world.add_bot(2, "idle", Options::player().game(GameKind::Classic), Dialect::Binary);
    world.run_ms(500);
    let ada =
        Tab::open(&mut world, 1, "ada", json!({"room": "classic", "game": null, "variant": null}));
    assert_eq!(ada.newest(&mut world, "frame")["state"]["period"], "before_game");
    for _ in 0..2 {
        ada.tell(&mut world, "ready");
        world.run_ms(200);
        assert_eq!(ada.newest(&mut world, "frame")["state"]["period"], "first_half");
    }
    world.assert_verifies();
}

#[test]
fn a_new_tab_takes_the_seat_with_no_key_down_and_the_old_tab_is_told() {
    let mut world = World::new(json!({"record": true}));
    let first = Tab::open(&mut world, 1, "ada", json!({}));
    first.tell(&mut world, "ready");
    let intent = json!({"kind": "hold", "control": "forward", "touch": "down"});
    let token = &first.welcome["token"];
    world.send(1, json!({"type": "intent", "token": token, "seq": 1, "intent": intent}));
    let forward_speed = |world: &mut World| {
        world.run_ms(300);
        world.recorded.last().unwrap()["actions"][0]["cmd_vel"]["vx"].as_i64().unwrap()
    };
    assert!(forward_speed(&mut world) > 0);

    let second = Tab::open(&mut world, 2, "ada", json!({}));
    assert_eq!(second.welcome["token"], *token);
    assert_eq!(first.newest(&mut world, "error")["code"], "replaced");
    assert_eq!(forward_speed(&mut world), 0);

    Tab::open(&mut world, 3, "ada", json!({"team": 1}));
    assert_eq!(second.newest(&mut world, "error")["code"], "replaced");
}

#[test]
fn a_person_who_joins_again_brings_a_new_build_and_name_and_is_not_ready() {
    let mut world = World::new(json!({}));
    let bob = Tab::open(&mut world, 9, "bob", in_rumble_with(0));
    Tab::open(&mut world, 1, "ada", in_rumble_with(1)).tell(&mut world, "ready");
    let mut changed = in_rumble_with(3);
    changed["name"] = "ada".into();
    let ada = Tab::open(&mut world, 2, "ada", changed);
    bob.tell(&mut world, "ready");
    assert_eq!(ada.newest(&mut world, "lobby")["seats"][1]["name"], "ada");
    ada.tell(&mut world, "ready");
    world.run_ms(200);
    let robot = &ada.newest(&mut world, "frame")["state"]["robots"][1];
    assert_eq!(robot["spec"]["weapon"], json!(DESIGNS[3].1.weapon));
}

#[test]
fn a_person_who_comes_after_the_builds_are_declared_waits_for_the_next_fight() {
    let mut world = World::new(json!({}));
    let bob = Tab::open(&mut world, 1, "bob", in_rumble_with(0));
    bob.tell(&mut world, "ready");
    world.run_ms(500);
    let ada = Tab::open(&mut world, 2, "ada", in_rumble_with(3));
    stay(&mut world, &[&ada, &bob], 2);
    assert_eq!(ada.newest(&mut world, "roster")["seats"][1]["away"], true);
    while world.results.is_empty() {
        stay(&mut world, &[&ada, &bob], 1);
    }
    assert_eq!(world.results[0].team_name(1), "greedy");

    [&ada, &bob].iter().for_each(|tab| tab.tell(&mut world, "ready"));
    stay(&mut world, &[&ada, &bob], 1);
    let robot = &ada.newest(&mut world, "frame")["state"]["robots"][1];
    assert_eq!(robot["spec"]["weapon"], json!(DESIGNS[3].1.weapon));
}

#[test]
fn chat_is_counted_in_characters() {
    let mut world = World::new(json!({}));
    let ada = Tab::open(&mut world, 1, "ada", json!({}));
    world.add_bot(2, "idle", Options::viewer().room("ours"), Dialect::Binary);
    world.run_ms(0);
    world.send(1, json!({"type": "say", "token": ada.welcome["token"], "text": "😀".repeat(201)}));
    assert_eq!(ada.newest(&mut world, "chat")["text"], "😀".repeat(200));
}

#[test]
fn a_private_link_outlives_its_bots_restart() {
    let mut world = World::duel(json!({}));
    let first_run = world.join(1, json!({"id": "mine"}));
    world.tell(1, &first_run, "bye");
    world.join(2, json!({"role": "viewer", "key": first_run["key"]}));
    for (port, id, notes) in [(3, "mine", 1), (4, "another", 0)] {
        let bot = world.join(port, json!({"id": id}));
        let (token, seat) = (&bot["token"], &bot["seat"]);
        world.send(
            port,
            json!({"type": "notes", "token": token, "tick": 0, "seat": seat, "log": "hi"}),
        );
        assert_eq!(world.take(2, "note").len(), notes, "{id}");
    }
}
