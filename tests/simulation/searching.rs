//! House bots that search, and so think away from the task that owns the rooms.

use botliga_client::{Options, Seats};
use botliga_games::settings::Settings;
use botliga_games::{Answer, GameKind, HouseBot, Match, Setup};
use botliga_protocol::wire::Dialect;
use serde_json::{Value, json};

use crate::world::World;

const SEARCHER: &str = "master";
const HALF_TURNS: u32 = 20;

fn offline_hash() -> String {
    let settings: Settings =
        serde_json::from_value(json!({"soccer.half_turns": HALF_TURNS})).unwrap();
    let setup = Setup::new(GameKind::Soccer, Some("1v1"), &settings).unwrap();
    let mut game = Match::new(setup.with_seed(7)).unwrap();
    let bots = ["greedy", SEARCHER].map(|name| HouseBot::named(GameKind::Soccer, name).unwrap());
    while !game.is_over() {
        game.step(&[0, 1].map(|seat| Answer::OnTime(game.state().house_action(bots[seat], seat))));
    }
    game.result("stopped").hash
}

/// Makes a room whose match is on turn 0 and has its player's answer. Returns the welcome.
fn open_room(world: &mut World, port: u16, room: &str, fill: &str) -> Value {
    let welcome = world.join(port, json!({"room": room, "game": "soccer", "fill": fill}));
    world.act(port, &welcome, 0, json!({}));
    welcome
}

/// The turn that the player at `port` was last shown since this was last asked, or 0.
fn turn_of(world: &mut World, port: u16) -> u64 {
    world.take(port, "obs").last().map_or(0, |obs| obs["tick"].as_u64().unwrap())
}

/// The test itself takes and returns each search.
fn without_workers(settings: Value) -> World {
    let mut world = World::duel(settings);
    world.search_ms = None;
    world
}

#[test]
fn a_match_has_the_offline_hash_at_both_paces_however_long_a_search_takes() {
    let expected = offline_hash();
    for (pace, search_ms) in [("fast", 0), ("fast", 3000), ("realtime", 0), ("realtime", 350)] {
        let settings = json!({
            "game": "soccer", "pace": pace, "fill": SEARCHER, "seed": 7,
            "soccer.half_turns": HALF_TURNS,
        });
        let mut world = World::duel(settings);
        world.search_ms = Some(search_ms);
        world.add_bot(1, "greedy", Options::player().seats(Seats::All), Dialect::Json);
        assert_eq!(world.run_to_result().hash, expected, "{pace}, {search_ms} ms");
        assert!(world.elapsed_ms() >= search_ms * u64::from(2 * HALF_TURNS));
    }
}

#[test]
fn a_search_that_never_ends_holds_up_only_its_room_and_is_asked_for_once() {
    let mut world = without_workers(json!({}));
    open_room(&mut world, 1, "stuck", SEARCHER);
    open_room(&mut world, 2, "cheap", "greedy");
    open_room(&mut world, 3, "other", SEARCHER);
    let _never_returned = world.arena.poll_search().unwrap();
    for _ in 0..50 {
        while let Some(search) = world.arena.poll_search() {
            world.arena.handle_search(world.now, search.run());
        }
        world.run_ms(20);
    }
    let turns = [1, 2, 3].map(|port| turn_of(&mut world, port));
    assert!(turns[0] == 0 && turns[1] >= 10 && turns[2] >= 10, "{turns:?}");
}

#[test]
fn a_panic_in_a_search_ends_only_that_rooms_match() {
    let mut world = without_workers(json!({}));
    open_room(&mut world, 1, "faulty", SEARCHER);
    open_room(&mut world, 2, "other", SEARCHER);
    let [faulty, other] = [(); 2].map(|()| world.arena.poll_search().unwrap());
    world.arena.handle_search(world.now, faulty.run_with(|_, _, _| panic!("a bug in a bot")));
    world.arena.handle_search(world.now, other.run());
    world.run_ms(0);
    assert_eq!(world.results.iter().map(|result| &result.reason).collect::<Vec<_>>(), ["error"]);
    assert_eq!([1, 2].map(|port| turn_of(&mut world, port)), [0, 1]);
}

#[test]
fn a_search_of_a_position_that_a_coach_has_changed_is_made_again() {
    let mut world = without_workers(json!({"admin_password": "secret"}));
    let welcome = open_room(&mut world, 1, "coached", SEARCHER);
    let outdated = world.arena.poll_search().unwrap();
    let command = json!({"kind": "place", "seat": null, "x": 3000, "y": 1000});
    let token = &welcome["token"];
    world.send(
        1,
        json!({"type": "coach", "token": token, "seq": 1, "secret": "secret", "command": command}),
    );
    world.arena.handle_search(world.now, outdated.run());
    world.run_ms(500);
    assert_eq!(turn_of(&mut world, 1), 0);

    let fresh = world.arena.poll_search().unwrap();
    world.arena.handle_search(world.now, fresh.run());
    world.run_ms(0);
    assert_eq!(turn_of(&mut world, 1), 1);
}

#[test]
fn viewers_who_come_and_go_leave_no_searches_waiting() {
    let mut world = without_workers(json!({"game": "soccer", "fill": SEARCHER}));
    for port in 1..=20 {
        let welcome = world.join(port, json!({"role": "viewer", "room": "soccer"}));
        world.run_ms(1000);
        world.tell(port, &welcome, "bye");
    }
    assert!(world.arena.poll_search().is_none());
}

#[test]
fn a_searching_bot_takes_over_from_a_silent_player() {
    let mut world = World::duel(json!({}));
    open_room(&mut world, 1, "silent", SEARCHER);
    world.run_ms(3000);
    assert!(world.recorded[10]["actions"][0].is_null());
    assert!(world.recorded.last().unwrap()["actions"][0].is_object());
    world.assert_verifies();
}
