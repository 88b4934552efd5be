//! A class behind one address: its rooms, its passwords and its private links.

use serde_json::{Value, json};

use crate::world::{PORTS_A_HOST, Port, World};

const CLASS: Port = 30;
const OLD_ADMIN_TOKEN: &str = "0123456789abcdef0123456789abcdef";

/// What the editor's Try sends: a bot that takes a whole side of a new room.
fn try_in_new_room(room: Port) -> Value {
    json!({"room": room.to_string(), "game": "classic", "seats": "all", "fill": "idle"})
}

fn person_in_new_room(room: &str) -> Value {
    json!({"room": room, "game": "soccer", "person": true, "id": room})
}

fn close_tab(world: &mut World, port: Port) {
    world.arena.handle_disconnect(world.now, World::peer(port));
    world.run_ms(0);
}

fn watch_with(world: &mut World, port: Port, password: &str) -> Value {
    world.join(port, json!({"role": "viewer", "password": password}))
}

/// Whether the server takes `secret` from a new viewer at `port` as the admin's.
fn coaches_with(world: &mut World, port: Port, secret: &str) -> bool {
    let token = world.join(port, json!({"role": "viewer"}))["token"].clone();
    let command = json!({"kind": "resume"});
    world.send(
        port,
        json!({"type": "coach", "token": token, "seq": 1, "secret": secret, "command": command}),
    );
    world.take(port, "warning").iter().all(|warning| warning["code"] != "bad_password")
}

#[test]
fn a_class_that_tries_again_and_again_is_never_refused() {
    let mut world = World::new(json!({}));
    for lesson_round in 0..4 {
        let ports = (1..=CLASS).map(|pupil| lesson_round * CLASS + pupil);
        let tries: Vec<_> =
            ports.map(|port| (port, world.join(port, try_in_new_room(port)))).collect();
        for (port, welcome) in tries {
            assert_eq!(welcome["type"], "welcome", "{welcome}");
            world.tell(port, &welcome, "ready");
            world.tell(port, &welcome, "bye");
        }
        assert_eq!(world.metric("botliga_rooms"), 3);
    }
    assert_eq!(world.results.len(), 4 * usize::from(CLASS));
    assert!(world.results.iter().all(|result| result.reason == "stopped"));
    assert_eq!(world.arena.deadline(), None);
}

#[test]
fn the_rooms_of_closed_tabs_make_way_for_new_ones() {
    // The first reaches the limit on seats, and the second the limit on rooms.
    for settings in [json!({}), json!({"max_host_seats": 10_000})] {
        let mut world = World::new(settings);
        for port in 1..=3 * CLASS {
            let welcome = world.join(port, try_in_new_room(port));
            assert_eq!(welcome["type"], "welcome", "{welcome}");
            close_tab(&mut world, port);
        }
    }
}

#[test]
fn a_person_who_reloads_keeps_the_match_even_at_the_hosts_limit() {
    let mut world = World::new(json!({"max_host_rooms": 1, "lobby_wait": 0}));
    let welcome = world.join(1, person_in_new_room("mine"));
    world.run_ms(1000);
    close_tab(&mut world, 1);
    world.run_ms(3000);
    assert_eq!(world.join(2, person_in_new_room("other"))["code"], "server_full");
    assert_eq!(world.join(3, person_in_new_room("mine")), welcome);
    assert_eq!(world.take(3, "frame")[0]["tick"], 41);

    world.run_ms(20_000);
    assert_eq!(world.join(2, person_in_new_room("other"))["code"], "server_full");
    close_tab(&mut world, 3);
    world.run_ms(20_000);
    assert!(world.results.is_empty());
    assert_eq!(world.join(2, person_in_new_room("other"))["type"], "welcome");
}

#[test]
fn a_made_room_plays_on_for_a_viewer_and_a_permanent_room_for_nobody() {
    let mut world = World::new(json!({"lobby_wait": 0}));
    let permanent = world.join(1, json!({"room": "soccer"}));
    let made = world.join(2, json!({"room": "made", "game": "soccer"}));
    world.join(3, json!({"room": "made", "role": "viewer"}));
    world.tell(1, &permanent, "bye");
    world.tell(2, &made, "bye");
    world.run_ms(1000);
    assert!(world.results.is_empty());
    close_tab(&mut world, 3);
    assert_eq!((world.results.len(), world.metric("botliga_rooms")), (1, 3));
}

#[test]
fn private_keys_and_old_admin_tokens_are_not_guesses() {
    let mut world = World::new(json!({"admin_password": "sesame"}));
    for pupil in 1..=CLASS {
        // A private link whose bot has left since.
        let bot = world.join(pupil, json!({}));
        world.tell(pupil, &bot, "bye");
        world.join(100 + pupil, json!({"role": "viewer", "key": bot["key"]}));
        assert!(!coaches_with(&mut world, 200 + pupil, OLD_ADMIN_TOKEN));
    }
    assert!(coaches_with(&mut world, 300, "sesame"));
}

#[test]
fn a_private_link_works_in_a_tab_that_was_watching_already() {
    let mut world = World::duel(json!({}));
    let bot = world.join(1, json!({}));
    world.join(2, json!({"role": "viewer", "id": "tab"}));
    world.join(3, json!({"role": "viewer", "id": "tab", "key": bot["key"]}));
    world.send(
        1,
        json!({"type": "notes", "token": bot["token"], "tick": 0, "seat": 0, "log": "hi"}),
    );
    assert_eq!(world.take(3, "note").len(), 1);
}

#[test]
fn the_admin_token_works_while_the_admin_password_is_locked() {
    let mut world = World::new(json!({"admin_password": "sesame"}));
    for port in 1..=10 {
        assert!(!coaches_with(&mut world, port, &format!("guess {port}")));
    }
    assert!(!coaches_with(&mut world, 11, "sesame"));
    let token = world.arena.admin_token().to_owned();
    assert!(coaches_with(&mut world, 12, &token));
}

#[test]
fn the_same_wrong_password_counts_once() {
    let mut world = World::new(json!({"password": "sesame"}));
    for port in 1..=CLASS {
        assert_eq!(watch_with(&mut world, port, "Sesame")["message"], "the password is wrong");
    }
    assert_eq!(watch_with(&mut world, 100, "sesame")["type"], "welcome");
}

#[test]
fn a_class_that_mistypes_its_password_is_let_in_and_a_stranger_who_guesses_is_slowed() {
    let mut world = World::new(json!({"password": "sesame"}));
    assert_eq!(watch_with(&mut world, 1, "sesame")["type"], "welcome");
    for first_port in [2, PORTS_A_HOST] {
        for port in first_port..first_port + 2 * CLASS {
            assert_eq!(watch_with(&mut world, port, &port.to_string())["code"], "bad_password");
        }
    }
    assert_eq!(watch_with(&mut world, 100, "sesame")["type"], "welcome");
    assert_eq!(watch_with(&mut world, PORTS_A_HOST, "sesame")["code"], "bad_password");
    world.run_ms(10_000);
    assert_eq!(watch_with(&mut world, PORTS_A_HOST, "sesame")["type"], "welcome");
}

#[test]
fn the_admin_token_opens_a_room_in_place_of_the_password() {
    let mut world = World::new(json!({"password": "sesame"}));
    let token = world.arena.admin_token().to_owned();
    assert_eq!(world.join(1, json!({"role": "viewer", "key": token}))["type"], "welcome");
    let old = json!({"role": "viewer", "key": OLD_ADMIN_TOKEN});
    assert_eq!(world.join(2, old)["code"], "bad_password");
}
