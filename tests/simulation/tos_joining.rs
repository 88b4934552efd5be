//! A Tao of Soccer 2.2 player dies if anything comes between its init and its first `see`.

use serde_json::json;

use crate::tos::{classic, connect};
use crate::world::World;

const NEWCOMER: u16 = 1;
const COACH: u16 = 2;
const TEAM_MATE: u16 = 3;
const CONNECT: &str = "(-1 c p l f -4800 30 0 Reds)";

/// The letter of each 2.2 packet that the newcomer has received.
fn letters(world: &mut World) -> String {
    world.take_bytes(NEWCOMER).iter().map(|packet| char::from(packet[3])).collect()
}

fn under_way() -> World {
    let mut world = classic(json!({"noword": 0}));
    connect(&mut world, TEAM_MATE, "(c p l)");
    connect(&mut world, COACH, "(0 c v b n 0 0 0 )");
    world
}

#[test]
fn the_player_who_starts_a_match_sees_before_he_hears_the_referee() {
    let mut world = classic(json!({}));
    world.say(NEWCOMER, CONNECT);
    assert_eq!(letters(&mut world), "isras");
}

#[test]
fn a_late_joiner_sees_first_and_gets_one_referee_packet_even_if_the_call_changes_then() {
    for is_new_call in [false, true] {
        let mut world = under_way();
        world.say(NEWCOMER, CONNECT);
        world.say(TEAM_MATE, "(t hello)");
        if is_new_call {
            world.arena.name_team(1, "Blues");
        }
        world.run_ms(200);
        assert_eq!(letters(&mut world), "isrhs");
    }
}

#[test]
fn a_player_who_joins_in_a_pause_hears_nothing_of_the_coach_until_he_has_seen() {
    let mut world = under_way();
    world.say(COACH, "(0 p s)");
    world.say(NEWCOMER, CONNECT);
    for packet in ["(0 p f)", "(0 z b r -1 1000 500)"] {
        world.say(COACH, packet);
    }
    world.run_ms(1000);
    assert_eq!(letters(&mut world), "i");
    world.say(COACH, "(0 p s)");
    world.say(COACH, "(0 p b)");
    assert!(letters(&mut world).starts_with("sra"));
}

#[test]
fn a_repeated_connect_is_again_followed_by_a_see() {
    let mut world = under_way();
    world.say(NEWCOMER, CONNECT);
    world.run_ms(300);
    world.take_bytes(NEWCOMER);
    world.say(NEWCOMER, CONNECT);
    world.say(COACH, "(0 p f)");
    assert_eq!(letters(&mut world), "isr");
}
