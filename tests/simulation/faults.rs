use std::collections::HashSet;

use botliga_bots::Bot;
use botliga_client::{Event, Options, Seats};
use botliga_games::settings::Settings;
use botliga_games::{GameKind, Setup};
use botliga_protocol::wire::Dialect;
use botliga_runner::MatchConfig;
use serde_json::json;

use crate::world::{Faults, World, new_arena};

const A_FIFTH_OF_EACH: Faults =
    Faults { loss_percent: 20, repeat_percent: 20, reorder_percent: 20, delay_ms: 1 };

pub fn hash_without_a_network(game: GameKind, settings: Settings, seed: u64) -> String {
    let config = MatchConfig {
        setup: Setup::new(game, None, &settings).unwrap().without_waits(),
        bots: vec![Bot::House("greedy"), Bot::House("random")],
        turn_limit: None,
        turn_timeout: None,
        notes: std::sync::Arc::new(|_| {}),
    };
    config.play(seed, None).unwrap().hash
}

#[test]
fn one_seed_gives_one_hash_with_no_network_a_clean_one_and_a_bad_one() {
    for (seed, faults) in [(1, Faults::default()), (2, A_FIFTH_OF_EACH), (3, A_FIFTH_OF_EACH)] {
        let settings = json!({"pace": "fast", "seed": seed, "matches": 1});
        let mut world = World::new(settings).with_faults(faults, seed);
        let side = |team| Options::player().team(team).seats(Seats::All);
        world.add_bot(1, "greedy", side(0), Dialect::Binary);
        world.add_bot(
            2,
            "random",
            side(1),
            if seed == 3 { Dialect::Json } else { Dialect::Binary },
        );

        let result = world.run_to_result();
        assert_eq!(
            result.hash,
            hash_without_a_network(GameKind::Soccer, Settings::default(), seed),
            "seed {seed}"
        );
        assert!(result.seats.iter().all(|seat| seat.missed + seat.late + seat.invalid == 0));
        world.run_ms(1000);
        for bot in world.bots.values() {
            let distinct: HashSet<_> = bot.ticks_seen.iter().collect();
            assert_eq!(
                (bot.ticks_seen.len(), distinct.len()),
                (4800, 4800),
                "each turn is seen once"
            );
            assert_eq!(bot.count(|event| matches!(event, Event::Ended(_))), 1);
        }
    }
}

#[test]
fn every_game_keeps_its_hash_over_a_bad_network() {
    for &game in GameKind::all() {
        let settings = json!({
            "pace": "fast", "seed": 4, "matches": 1, "soccer.half_turns": 100, "rumble.match_turns": 200,
            "start": 1, "half_time": 1.2, "second_start": 2, "end": 2.2,
        });
        let mut world = World::new(settings.clone()).with_faults(A_FIFTH_OF_EACH, 4);
        for (team, brain) in ["greedy", "random"].into_iter().enumerate() {
            let options = Options::player().game(game).team(team).seats(Seats::All);
            world.add_bot(team as u16 + 1, brain, options, Dialect::Binary);
        }
        let expected = hash_without_a_network(game, serde_json::from_value(settings).unwrap(), 4);
        assert_eq!(world.run_to_result().hash, expected, "{game}");
    }
}

#[test]
fn a_client_waits_for_its_server_and_joins_again_after_a_restart() {
    let mut world = World::duel(json!({}));
    world.faults.loss_percent = 100;
    world.add_bot(1, "greedy", Options::player(), Dialect::Binary);
    world.run_ms(5000);
    assert_eq!(world.bots[&1].count(|event| matches!(event, Event::NoAnswer)), 1);

    world.faults.loss_percent = 0;
    world.run_ms(5000);
    world.arena = new_arena(json!({"variant": "1v1", "lobby_wait": 0}), 2, world.now);
    let result = world.run_to_result();
    assert_eq!((result.turns, result.seats[0].missed), (1200, 0));
    assert_eq!(world.bots[&1].count(|event| matches!(event, Event::Joined(_))), 2);
}

#[test]
fn a_client_keeps_its_seat_through_a_partition_and_a_change_of_address() {
    let mut world = World::duel(json!({}));
    world.add_bot(1, "greedy", Options::player().team(1).id("secret"), Dialect::Binary);
    world.run_ms(1000);
    world.faults.loss_percent = 100;
    world.run_ms(10_000);
    world.faults.loss_percent = 0;
    world.run_ms(1000);
    let moved = world.bots.remove(&1).unwrap();
    world.bots.insert(2, moved);
    world.run_ms(1000);

    let takeovers = world.recorded.iter().flat_map(|turn| turn["inputs"].as_array().unwrap());
    assert_eq!(takeovers.map(|input| input["house"].clone()).collect::<Vec<_>>(), [true, false]);
    let (seat, last_tick) = *world.bots[&2].ticks_seen.last().unwrap();
    assert_eq!((seat, last_tick), (1, world.recorded.len() as u64));
}

#[test]
fn our_client_falls_back_to_json_when_its_binary_version_is_unknown() {
    let mut world = World::new(json!({}));
    let mut connection =
        botliga_client::Connection::new(Options::viewer(), Dialect::Binary, world.now);
    connection.handle_timeout(world.now);
    let mut from_the_future = connection.poll_transmit().unwrap();
    from_the_future[0] += 1;
    world.send_bytes(1, &from_the_future);
    connection.handle_datagram(world.now, &world.take_bytes(1)[0]);

    connection.handle_timeout(connection.deadline());
    world.send_bytes(1, &connection.poll_transmit().unwrap());
    assert_eq!(world.take(1, "challenge").len(), 1);
}
