//! Tao of Soccer's coach packets.

use botliga_server::Peer;
use serde_json::json;

use crate::tos::{classic, connect, next_step};
use crate::world::World;

const PLAYER: u16 = 1;
const COACH: u16 = 2;

fn coached(settings: serde_json::Value) -> World {
    let mut world = classic(settings);
    connect(&mut world, PLAYER, "(c p l)");
    connect(&mut world, COACH, "(0 c v b n 0 0 0 )");
    world
}

#[test]
fn a_step_pauses_and_plays_one_and_only_later_dialects_hear_of_it() {
    let mut world = coached(json!({"idle": 0.05}));
    world.say(COACH, "(0 p s)");
    world.run_ms(10_000);
    assert_eq!(
        world.packets(COACH),
        ["(0 a 20 0 0 0 )", "(0 v 2 0 0 f 0 (l 1 -5300 -3250 0 false ) )"]
    );
    assert_eq!(world.packets(PLAYER), ["(s 2 l 1 -5300 -3250 0 0 0 0 f 0 )"]);

    world.say(COACH, "(0 p b)");
    world.run_ms(300);
    assert_eq!(
        (world.packets(COACH)[0].as_str(), world.packets(PLAYER).len()),
        ("(0 a 30 0 0 0 )", 3)
    );
}

#[test]
fn next_period_and_teleports_show_at_once_in_a_pause_and_the_match_still_verifies() {
    let mut world = coached(json!({}));
    world.say(COACH, "(0 p f)");
    assert_eq!(
        world.packets(COACH)[..2],
        ["(0 a 20 0 0 0 )", "(0 r 1 2 0 -1 l left 0 0 right 0 0 1 1)"]
    );
    for packet in ["(0 z b r -1 1 1)", "(0 z b r -1 1000 500)", "(0 z l l 1 -2000.7 100)"] {
        world.say(COACH, packet);
    }
    assert_eq!(world.packets(PLAYER).last().unwrap(), "(s 1 l 1 -2000 100 0 0 1000 500 f 0 )");
    world.say(COACH, "(0 b d)");
    assert_eq!(next_step(&mut world, PLAYER).len(), 1, "the pause ends when its coach leaves");
    world.say(3, "(c v b)");
    world.say(3, "(z b r -1 7 7)");
    world.assert_verifies();
}

#[test]
fn offside_and_a_goal_are_told_as_each_dialect_tells_them() {
    let mut world = coached(json!({"start": 0, "kick_off_time": 0, "restart_time": 0.1}));
    connect(&mut world, 3, "(c p l)");
    world.run_ms(300);
    for packet in ["(0 z l l 2 3000 0)", "(0 z b r -1 1000 0)"] {
        world.say(COACH, packet);
    }
    let offside_flag = |see: &str| see.split(' ').nth(7).unwrap().to_owned();
    assert_eq!(offside_flag(&next_step(&mut world, PLAYER)[0]), "2");
    assert_eq!(offside_flag(world.packets(3).last().unwrap()), "1");

    world.say(COACH, "(0 z l l 1 950 0)");
    world.take_bytes(COACH);
    assert_eq!(next_step(&mut world, PLAYER)[0], "(r 6 1 9 left 0 right 0)");
    assert_eq!(world.packets(COACH)[0], "(0 r 6 2 9 2 r left 0 0 right 0 0 1 1)");

    world.run_ms(100);
    world.say(COACH, "(0 z b r -1 5100 0)");
    assert_eq!(next_step(&mut world, PLAYER)[0], "(r 8 1 0 left 1 right 0)");
}

#[test]
fn a_coach_must_be_on_loopback_unless_tos_coach_is_set() {
    for (settings, is_obeyed) in [(json!({}), false), (json!({"tos_coach": true}), true)] {
        let mut world = classic(settings);
        for packet in ["(c v b)", "(p s)"] {
            world.arena.handle_datagram(
                world.now,
                Peer::Udp(([10, 0, 0, 9], COACH).into()),
                packet.as_bytes(),
            );
            world.run_ms(0);
        }
        world.run_ms(1000);
        assert_eq!(world.recorded.len() == 2, is_obeyed);
    }
}

#[test]
fn a_2_2_viewer_can_steer_a_player_and_let_go() {
    let mut world = coached(json!({}));
    connect(&mut world, 3, "(0 c v a n 0 0 0 )");
    assert_eq!(connect(&mut world, COACH, "(0 c v l u 0 0 1 )"), "(0 i u 1 l 100 0)");
    assert_eq!(connect(&mut world, 3, "(0 c v l u 0 0 1 )"), "(0 i d 1 n 100 0)");
    let player_after_both_drive = |world: &mut World| {
        world.say(COACH, "(0 d 45 0 false)");
        world.say(PLAYER, "(d 90 0)");
        next_step(world, 3).remove(0)
    };
    assert!(player_after_both_drive(&mut world).ends_with("-3250 45 true ) )"));
    world.say(COACH, "(0 b r)");
    assert!(player_after_both_drive(&mut world).ends_with("-3250 90 false ) )"));
}

#[test]
fn a_declared_goalkeeper_catches() {
    let mut world = coached(
        json!({"start": 0, "kick_off_time": 0, "restart_time": 0.1, "max_grabbed_time": 4}),
    );
    assert_eq!(connect(&mut world, 3, "(c p l g -4800 0)"), "(i l 2 100 40)");
    world.run_ms(300);
    for (port, packet) in
        [(COACH, "(0 z l l 2 -4500 0)"), (COACH, "(0 z b r -1 -4400 0)"), (3, "(z g l 2 -4400 0)")]
    {
        world.say(port, packet);
    }
    assert!(next_step(&mut world, 3)[0].contains(" l 2 g "));
}
