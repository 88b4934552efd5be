//! Many rooms, many viewers, and senders who want more than their share.

use std::collections::HashSet;
use std::time::Duration;

use botliga_client::Options;
use botliga_protocol::wire::Dialect;
use botliga_server::{Host, Peer};
use serde_json::{Value, json};

use crate::pace::under_way;
use crate::world::{PORTS_A_HOST, World};

const ANOTHER_HOST: u16 = PORTS_A_HOST;

fn assert_refused_for(answer: &Value, cause: &str) {
    assert_eq!(answer["code"], "server_full", "{answer}");
    assert!(answer["message"].as_str().unwrap().contains(cause), "{answer}");
}

fn new_room(name: u16) -> Value {
    json!({"room": name.to_string(), "game": "soccer", "variant": "1v1"})
}

/// The most turns that fall in any one millisecond of the next tick.
fn biggest_crowd(world: &mut World) -> u64 {
    let mut turns_by_ms = Vec::new();
    for _ in 0..100 {
        let before = world.metric("botliga_turns_total");
        world.run_ms(1);
        turns_by_ms.push(world.metric("botliga_turns_total") - before);
    }
    assert_eq!(turns_by_ms.iter().sum::<u64>(), 60, "each room ticks once");
    turns_by_ms.into_iter().max().unwrap()
}

#[test]
fn rooms_that_start_together_or_wake_together_spread_their_ticks() {
    let mut world = World::new(json!({"lobby_wait": 0}));
    for port in 1..=60 {
        let welcome = world.join(port, new_room(port));
        world.act(port, &welcome, 0, json!({}));
    }
    world.run_ms(200);
    assert_eq!(biggest_crowd(&mut world), 8);

    world.now += Duration::from_secs(30);
    world.run_ms(200);
    assert_eq!(biggest_crowd(&mut world), 8);
}

#[test]
fn a_frame_is_encoded_once_for_each_dialect_and_players_are_served_first() {
    let (mut world, _) = under_way(json!({}));
    for port in 2..42 {
        let dialect = if port % 2 == 0 { Dialect::Json } else { Dialect::Binary };
        world.add_bot(port, "idle", Options::viewer(), dialect);
    }
    world.run_ms(99);
    world.arena.handle_timeout(world.now + Duration::from_millis(1));

    let sent: Vec<_> = std::iter::from_fn(|| world.arena.poll_transmit()).collect();
    assert!(sent[0].payload.starts_with(br#"{"type":"obs""#));
    let encodings: HashSet<_> = sent[1..].iter().map(|frame| frame.payload.as_ptr()).collect();
    assert_eq!((sent.len(), encodings.len()), (1 + 40, 2));
}

#[test]
fn by_default_one_machine_seats_two_full_teams_but_cannot_take_every_room() {
    let mut world = World::new(json!({}));
    for port in 1..=22 {
        assert_eq!(world.join(port, json!({"room": "classic"}))["type"], "welcome");
    }
    for port in 100..164 {
        assert_eq!(world.join(port, new_room(port))["type"], "welcome");
    }
    assert_refused_for(&world.join(164, new_room(164)), "max_host_rooms");
    assert_eq!(world.join(ANOTHER_HOST, new_room(164))["type"], "welcome");
}

#[test]
fn a_room_counts_against_its_maker_for_as_long_as_anybody_is_in_it() {
    let mut world = World::new(json!({"max_host_rooms": 1, "lobby_wait": 0}));
    let welcome = world.join(1, new_room(1));
    let guest = world.join(ANOTHER_HOST, new_room(1));
    world.tell(1, &welcome, "bye");
    assert_refused_for(&world.join(1, new_room(2)), "max_host_rooms");
    world.tell(ANOTHER_HOST, &guest, "bye");
    assert_eq!(world.join(1, new_room(2))["type"], "welcome");
}

#[test]
fn a_hosts_seats_are_counted_as_they_come_move_and_go() {
    let mut world = World::new(json!({"max_host_seats": 5}));
    let side = json!({"seats": "all", "id": "mover"});
    world.join(1, side.clone());
    let viewer = world.join(2, json!({"role": "viewer"}));
    assert_refused_for(&world.join(3, json!({})), "max_host_seats");
    world.say(3, "(c p a)");
    assert_eq!(world.packets(3), ["(i f 0)"]);

    world.tell(2, &viewer, "bye");
    assert_eq!(world.join(3, json!({}))["type"], "welcome");
    assert_eq!(world.join(ANOTHER_HOST, side)["type"], "welcome");
    assert_eq!(world.join(4, json!({"seats": "all"}))["type"], "welcome");
    assert_refused_for(&world.join(ANOTHER_HOST + 1, json!({"seats": 2})), "max_host_seats");
}

#[test]
fn one_ipv6_network_is_one_host_and_a_mapped_address_is_its_ipv4_one() {
    let host = |address: &str| Host::from(address.parse::<std::net::IpAddr>().unwrap());
    assert_eq!(host("2001:db8::1"), host("2001:db8::ffff:2"));
    assert_ne!(host("2001:db8::1"), host("2001:db8:0:1::1"));
    assert_eq!(host("::ffff:127.0.0.2"), host("127.0.0.2"));
    assert_ne!(host("::ffff:127.0.0.2"), host("::ffff:127.0.0.3"));
}

#[test]
fn a_full_server_refuses_newcomers_makes_no_room_for_them_and_takes_back_its_own() {
    let (mut world, welcome) = under_way(json!({"max_clients": 1}));
    assert_refused_for(&world.join(ANOTHER_HOST, new_room(1)), "max_clients");
    assert_eq!(world.metric("botliga_rooms"), 3);
    assert_eq!(world.join(2, json!({"id": "secret"}))["token"], welcome["token"]);
}

#[test]
fn an_overworked_server_refuses_newcomers_until_it_has_time_again() {
    let (mut world, _) = under_way(json!({}));
    let work_for_a_second = |world: &mut World, busy_ms_in_100| {
        for _ in 0..10 {
            world.run_ms(100);
            world.arena.note_work(world.now, Duration::from_millis(busy_ms_in_100));
        }
    };
    work_for_a_second(&mut world, 95);
    assert_refused_for(&world.join(2, json!({})), "too busy");
    // It spends no time on looking for the room.
    assert_refused_for(&world.join(2, json!({"room": "nowhere"})), "too busy");
    work_for_a_second(&mut world, 50);
    assert_eq!(world.join(2, json!({}))["type"], "welcome");
}

#[test]
fn a_flood_is_mostly_left_unparsed_and_costs_no_turn_no_state_and_no_join() {
    let mut world = World::duel(json!({}));
    world.add_bot(1, "greedy", Options::player(), Dialect::Json);
    let long = format!("{{\"a\":[{}x", "1,".repeat(4000));
    let kinds = [long.as_str(), r#"{"type":"join","v":1,"role":"player"}"#, "(x", "\x01\x7f"];
    for millisecond in 0..1000 {
        for index in 0..20 {
            let from = Peer::Udp(([127, 0, 1, index], 1000 + millisecond).into());
            world.arena.handle_datagram(world.now, from, kinds[usize::from(index) % 4].as_bytes());
        }
        if millisecond == 500 {
            assert_eq!(world.join(2, json!({"role": "viewer"}))["type"], "welcome");
        }
        world.run_ms(1);
    }
    assert!(world.metric("botliga_datagrams_dropped_total{reason=\"over_quota\"}") > 4800);
    assert_eq!(world.metric("botliga_sessions"), 2);
    assert_eq!(world.metric("botliga_answers_total{outcome=\"on_time\"}"), 11);
    assert_eq!(world.metric("botliga_answers_total{outcome=\"missed\"}"), 0);
}

#[test]
fn a_player_who_floods_loses_only_its_own_datagrams() {
    let (mut world, welcome) = under_way(json!({}));
    let other = world.join(2, json!({}));
    let long_ping = json!({"type": "ping", "token": welcome["token"], "pad": "x".repeat(8000)});
    for _ in 0..100 {
        world.send(1, long_ping.clone());
    }
    world.tell(2, &other, "ping");
    assert_eq!([1, 2].map(|port| world.take(port, "pong").len()), [64, 1]);
}

#[test]
fn a_host_that_joins_without_end_is_ignored_for_the_rest_of_the_second() {
    let mut world = World::new(json!({}));
    let mut join = json!({"type": "join", "v": 1, "role": "viewer", "room": "nowhere"});
    world.send(1, join.clone());
    join["cookie"] = world.take(1, "challenge")[0]["cookie"].clone();
    for _ in 0..400 {
        world.send(1, join.clone());
    }
    assert_eq!(world.take(1, "error").len(), 300);
    assert_eq!(world.join(ANOTHER_HOST, json!({}))["type"], "welcome");
    world.run_ms(1000);
    assert_eq!(world.join(1, json!({}))["type"], "welcome");
}

#[test]
fn a_server_is_unhealthy_when_its_loop_has_not_come_round_for_five_seconds() {
    let mut world = World::new(json!({}));
    world.run_ms(5000);
    assert!(!world.arena.metrics().is_healthy(world.now));
    world.arena.note_work(world.now, Duration::ZERO);
    assert!(world.arena.metrics().is_healthy(world.now + Duration::from_secs(4)));
}

#[test]
fn repeats_of_unanswered_observations_are_bounded_for_the_whole_server() {
    let mut world = World::new(json!({"lobby_wait": 0}));
    let ports = 1..=40;
    for port in ports.clone() {
        world.join(port, json!({"room": port.to_string(), "game": "soccer", "seats": 2}));
    }
    let mut observations_after = |duration_ms| {
        world.run_ms(duration_ms);
        ports.clone().map(|port| world.take(port, "obs").len()).sum::<usize>()
    };
    assert_eq!([observations_after(0), observations_after(25)], [80, 50]);
}
