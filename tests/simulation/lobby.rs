use botliga_client::{Event, Options};
use botliga_protocol::wire::Dialect;
use serde_json::{Value, json};

use crate::world::World;

fn rooms(world: &mut World) -> Vec<Value> {
    world.send(99, json!({"type": "rooms", "from": 0, "cookie": null}));
    let cookie = world.take(99, "challenge")[0]["cookie"].clone();
    let (mut rooms, mut from) = (Vec::new(), json!(0));
    while !from.is_null() {
        world.send(99, json!({"type": "rooms", "from": from, "cookie": cookie}));
        let page = world.take(99, "rooms").remove(0);
        rooms.extend(page["rooms"].as_array().unwrap().clone());
        from = page["next"].clone();
    }
    rooms
}

#[test]
fn a_match_starts_lobby_wait_after_the_first_player_and_counts_down_to_it() {
    let mut world = World::new(json!({}));
    world.run_ms(60_000);
    world.join(1, json!({"name": "ada"}));
    world.run_ms(9999);
    let lobbies = world.take(1, "lobby");
    assert_eq!(
        lobbies.iter().map(|lobby| lobby["countdown"].clone()).collect::<Vec<_>>(),
        [10, 9, 8, 7, 6, 5, 4, 3, 2, 1]
    );
    assert_eq!(
        (&lobbies[0]["seats"][0]["name"], &lobbies[0]["seats"][1]["name"]),
        (&json!("ada"), &json!("greedy"))
    );
    world.run_ms(1);
    assert_eq!(world.take(1, "obs")[0]["obs"]["turn"], 0);
}

#[test]
fn a_match_starts_at_once_when_the_room_is_full_or_its_people_are_ready() {
    let mut world = World::new(json!({}));
    assert_eq!(world.join(1, json!({"seats": "all"}))["seats"], json!([0, 1, 2, 3]));
    assert_eq!(world.join(2, json!({"seats": "all"}))["seats"], json!([4, 5, 6, 7]));
    assert_eq!(world.take(2, "obs").len(), 4);

    let people = [3, 4].map(|port| world.join(port, json!({"person": true})));
    world.tell(3, &people[0], "ready");
    assert!(world.take(3, "frame").is_empty());
    world.tell(4, &people[1], "ready");
    assert_eq!(world.take(3, "frame")[0]["tick"], 0);
}

#[test]
fn a_class_is_never_turned_away_and_unused_rooms_go() {
    let mut world = World::new(json!({"game": "soccer", "variant": "1v1"}));
    let welcomes: Vec<Value> =
        (1..=30).map(|port| world.join(port, json!({"name": "same"}))).collect();
    assert_eq!((&welcomes[29]["room"], &welcomes[29]["seat"]), (&json!("soccer-15"), &json!(1)));
    assert_eq!(rooms(&mut world).len(), 15);
    assert_eq!(world.join(31, json!({"room": "soccer"}))["code"], "room_full");

    world.run_ms(300_000);
    assert_eq!(rooms(&mut world).len(), 1);
    assert_eq!(world.arena.deadline(), None, "an empty room costs nothing");
}

#[test]
fn a_player_makes_a_room_by_naming_it_and_a_game() {
    let mut world = World::new(json!({"game": "soccer", "max_rooms": 2}));
    let mut answer = |port, fields| world.join(port, fields);
    assert_eq!(answer(1, json!({"room": "ours"}))["code"], "no_such_room");
    assert_eq!(
        answer(1, json!({"room": "ours", "game": "soccer", "role": "viewer"}))["code"],
        "no_such_room"
    );
    for wrong in [
        json!({"game": "chess"}),
        json!({"variant": "9v9"}),
        json!({"team": 2}),
        json!({"seats": 5}),
    ] {
        assert_eq!(answer(1, wrong)["code"], "bad_join");
    }
    assert_eq!(
        answer(1, json!({"room": "ours", "game": "soccer", "variant": "1v1"}))["variant"],
        "1v1"
    );
    assert_eq!(answer(2, json!({"room": "third", "game": "soccer"}))["code"], "server_full");
    assert_eq!(
        answer(3, json!({"role": "viewer"}))["room"],
        "ours",
        "a viewer goes where the players are"
    );
}

#[test]
fn matches_follow_each_other_with_rising_seeds_and_ticks_until_the_limit() {
    let mut world = World::duel(json!({"seed": 7, "matches": 2, "soccer.half_turns": 10}));
    world.add_bot(1, "greedy", Options::player(), Dialect::Binary);
    world.run_ms(20_000);
    assert_eq!(world.results.iter().map(|result| result.seed).collect::<Vec<_>>(), [7, 8]);
    let bot = &world.bots[&1];
    assert!(bot.ticks_seen.len() == 40 && bot.ticks_seen.is_sorted());
    assert_eq!(bot.count(|event| matches!(event, Event::Ended(_))), 2);
    assert!(
        matches!(bot.news.iter().find(|event| matches!(event, Event::Warning(_))), Some(Event::Warning(n)) if n.code == "finished")
    );
    assert!(world.arena.is_closed());
}

#[test]
fn viewers_get_every_frame_up_to_viewer_full_and_never_the_seed() {
    let mut world =
        World::duel(json!({"viewer_full": 1, "seed": 123_456_789, "soccer.half_turns": 10}));
    assert_eq!(world.join(1, json!({"role": "viewer"}))["seat"], Value::Null);
    assert_eq!(world.join(2, json!({"role": "viewer"}))["code"], "viewer_full");
    world.add_bot(3, "greedy", Options::player(), Dialect::Binary);
    world.run_to_result();
    let messages: Vec<Value> =
        world.take_bytes(1).iter().map(|m| serde_json::from_slice(m).unwrap()).collect();
    let frames =
        messages.iter().filter(|message| message["type"] == "frame" && message["match"] == 1);
    assert_eq!(
        frames.map(|frame| frame["state"]["turn"].as_u64().unwrap()).collect::<Vec<_>>(),
        Vec::from_iter(0..=20)
    );
    assert!(messages.iter().all(|m| m.to_string().contains("123456789") == (m["type"] == "end")));
}

#[test]
fn chat_is_plain_said_once_limited_and_recorded() {
    let mut world = World::duel(json!({}));
    world.join(2, json!({"role": "viewer"}));
    let welcome = world.join(1, json!({"name": "a\nb\u{1b}[2J"}));
    for text in ["hi\u{7}there", "hi\u{7}there", "too soon"] {
        world.send(1, json!({"type": "say", "token": welcome["token"], "text": text}));
    }
    let said = json!({"type": "chat", "name": "a b [2J", "seat": 0, "text": "hi there"});
    assert_eq!(world.take(2, "chat"), [said]);
    assert_eq!(world.take(1, "warning")[0]["code"], "chat_too_fast");
    world.run_ms(10_000);
    assert_eq!(world.recorded[0]["chat"][0]["text"], "hi there");
}

#[test]
fn shutting_down_ends_the_match_and_tells_everyone() {
    let mut world = World::duel(json!({}));
    world.join(1, json!({}));
    world.arena.shut_down(world.now);
    world.run_ms(1000);
    let kinds: Vec<Value> =
        world.take_bytes(1).iter().map(|m| serde_json::from_slice(m).unwrap()).collect();
    assert!(kinds.iter().filter(|message| message["result"]["reason"] == "stopped").count() > 3);
    assert_eq!(kinds.last().unwrap()["code"], "shutdown");
    assert!(world.arena.is_closed());
}

#[test]
fn programs_start_a_match_early_once_all_of_them_are_ready() {
    let mut world = World::new(json!({}));
    let welcomes = [1, 2].map(|port| world.join(port, json!({})));
    world.join(3, json!({"role": "viewer"}));
    world.tell(1, &welcomes[0], "ready");
    assert!(world.take(1, "obs").is_empty());
    world.tell(2, &welcomes[1], "ready");
    assert_eq!(world.take(1, "obs").len(), 1);
}

#[test]
fn a_game_that_lacks_the_servers_house_bot_takes_its_next_weaker_one() {
    let mut world = World::new(json!({"fill": "master", "pace": "fast"}));
    let fills = [(1, "soccer"), (2, "classic")].map(|(port, game)| {
        world.join(port, json!({"game": game}));
        world.take(port, "lobby")[0]["seats"][1]["name"].clone()
    });
    assert_eq!(fills, ["master", "pro"]);
    assert_eq!(world.join(3, json!({"game": "classic", "fill": "master"}))["code"], "bad_join");
}
