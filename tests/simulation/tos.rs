//! Tao of Soccer's clients, exact to the byte.

use botliga_client::{Options, Seats};
use botliga_games::GameKind;
use botliga_protocol::wire::Dialect;
use botliga_server::Peer;
use serde_json::{Value, json};

use crate::world::{Port, World};

/// A recorded Classic room without noise.
pub fn classic(mut settings: Value) -> World {
    (settings["game"], settings["randomness_on"], settings["record"]) =
        (json!("classic"), json!(false), json!(true));
    World::new(settings)
}

/// The first packet that a connect gets.
pub fn connect(world: &mut World, port: Port, packet: &str) -> String {
    world.take_bytes(port);
    world.say(port, packet);
    world.packets(port).remove(0)
}

/// What `port` is sent on the next step.
pub fn next_step(world: &mut World, port: Port) -> Vec<String> {
    world.take_bytes(port);
    world.run_ms(100);
    world.packets(port)
}

#[test]
fn three_dialects_share_one_match_and_each_gets_only_its_own() {
    let mut world = classic(json!({"left_name": "Real (B) team", "max_grabbed_time": 4}));
    world.say(1, "(c p l)");
    assert_eq!(
        world.packets(1)[..3],
        ["(i l 1)", "(r 0 0 0 Real__B__team 0 right 0)", "(s 0 l 1 -5300 -3250 0 0 0 0 f 0 )"]
    );
    world.say(2, "(c p r g 4800 0)");
    assert_eq!(world.packets(2), ["(i r 1 100 40)", "(r 1 1 0 ? Real__B__team 0 0 right 0 0 1 1)"]);
    world.say(3, "(-2 c p l k -4800 30 0 Reds)");
    assert_eq!(world.packets(3), ["(0 i l 2 k 100 0)"]);
    for (port, packet, init) in [
        (4, "(c v a)", "(i v 1)"),
        (5, "(c v a n 0 0)", "(i v 2 100 40)"),
        (6, "(0 c v a n 0 0 0 )", "(0 i v 3 n 100 0)"),
    ] {
        assert_eq!(connect(&mut world, port, packet), init);
    }

    world.take_bytes(1);
    world.run_ms(100);
    let all = "(l 1 -5300 -3250 0 ) (l 2 -5300 -2750 0 ) (r 1 5300 3250 180 ) )";
    let expected = [
        "(s 2 l 1 -5300 -3250 0 0 0 0 f 0 (l 2 -5300 -2750 0 ) (r 1 5300 3250 180 ) )",
        "(s 2 r 1 5300 3250 180 0 0 0 f 0 n (l 1 -5300 -3250 0 ) (l 2 -5300 -2750 0 ) )",
        "(0 s 2 l 2 -5300 -2750 0 false 0 0 0 f 0 n (l 1 -5300 -3250 0 false ) (r 1 5300 3250 180 false ) )",
        &format!("(v 2 0 0 f 0 {all}"),
        &format!("(v 2 0 0 f 0 {all}"),
        "(0 v 2 0 0 f 0 (l 1 -5300 -3250 0 false ) (l 2 -5300 -2750 0 false ) (r 1 5300 3250 180 false ) )",
    ];
    for (port, packet) in (1..).zip(expected) {
        let first_call = (port == 3).then_some("(0 r 2 1 0 -1 ? Real__B__team 0 0 right 0 0 1 1)");
        assert_eq!(world.packets(port), [packet].into_iter().chain(first_call).collect::<Vec<_>>());
    }
    world.assert_verifies();
}

#[test]
fn numbers_rise_a_freed_one_comes_next_and_a_23rd_player_is_told_full() {
    let mut world = classic(json!({"viewer_full": 1}));
    let inits: Vec<String> = (1..=23).map(|port| connect(&mut world, port, "(c p a)")).collect();
    assert_eq!(
        [&inits[0], &inits[1], &inits[2], &inits[21], &inits[22]],
        ["(i r 1)", "(i l 1)", "(i r 2)", "(i l 11)", "(i f 0)"]
    );
    assert_eq!(connect(&mut world, 23, "(0 c p l f 0 0 0 Late)"), "(0 i f 0 n 0 0)");
    assert_eq!(connect(&mut world, 3, "(c p a)"), "(i r 2)", "a repeat gets the same init");
    world.say(2, "(b)");
    world.say(6, "(b)");
    assert_eq!([31, 32].map(|port| connect(&mut world, port, "(c p l)")), ["(i l 3)", "(i l 1)"]);
    assert_eq!([41, 42].map(|port| connect(&mut world, port, "(c v a)")), ["(i v 1)", "(i f 0)"]);
}

#[test]
fn a_second_goalkeeper_is_a_field_player_and_a_2_2_team_names_its_side() {
    let mut world = classic(json!({}));
    assert_eq!(connect(&mut world, 1, "(1 c p r g 0 0 0 Blues)"), "(0 i r 1 g 100 0)");
    world.say(2, "(2 c p r g 0 0 0 Greens)");
    assert_eq!(world.packets(2), ["(0 i r 2 f 100 0)"]);
    assert_eq!(next_step(&mut world, 2)[1], "(0 r 2 1 0 -1 ? left 0 0 Blues 0 0 1 1)");
    world.arena.name_team(1, "Ours");
    assert_eq!(next_step(&mut world, 2)[0], "(0 r 3 1 0 -1 ? left 0 0 Ours 0 0 1 1)");
}

#[test]
fn the_last_command_of_a_step_wins_and_its_numbers_are_clamped() {
    let mut world = classic(json!({}));
    world.say(1, "(c p l)");
    world.say(2, "(c p l n 0 0)");
    let mut facing_after = |port, packets: &[&str]| {
        packets.iter().for_each(|packet| world.say(port, packet));
        next_step(&mut world, port)[0].split(' ').nth(6).unwrap().to_owned()
    };
    assert_eq!(facing_after(1, &["(d 10 100)", "(k 15 100)", "(d 20 100)\n"]), "20");
    assert_eq!(facing_after(1, &["(d -12.9 5.5e1)"]), "-12");
    assert_eq!(facing_after(1, &["(d 270 -500)"]), "180");
    assert_eq!(facing_after(2, &["(d 270 300)"]), "-90", "from 1.5 a drive's direction wraps");
}

#[test]
fn talk_reaches_everyone_after_the_see_in_the_charset_that_they_use() {
    let mut world = classic(json!({"noword": 0}));
    world.say(1, "(c p l)");
    world.say(2, "(0 c v a n 0 0 0 )");
    for (step, (said, heard)) in
        (2..).zip([("(t two  spaces)", "two  spaces"), ("(t a(b)c)", "a(b"), ("(t )", "")])
    {
        world.say(1, said);
        world.take_bytes(2);
        assert_eq!(next_step(&mut world, 1)[1], format!("(h {step} l 1 {heard})"));
        assert_eq!(world.packets(2)[1], format!("(0 h {step} l 1 {heard})"));
    }
    world.send_bytes(1, b"(t K\xf6ln)");
    world.run_ms(100);
    assert_eq!(world.take_bytes(1)[1], b"(h 5 l 1 K\xf6ln)");
    assert_eq!(world.packets(2)[1], "(0 h 5 l 1 Köln)");
}

#[test]
fn the_cycle_repeats_and_a_1_3_clock_never_goes_back() {
    let periods =
        json!({"start": 0.05, "half_time": 0.1, "second_start": 0.15, "end": 0.2, "pace": "fast"});
    let mut world = classic(periods);
    world.say(1, "(c p l)");
    world.say(2, "(c v a n 0 0)");
    world.run_ms(12_000);
    let packets = world.packets(1);
    let calls = packets
        .iter()
        .filter_map(|packet| packet.strip_prefix("(r ")?.strip_suffix(" left 0 right 0)"));
    assert_eq!(
        calls.collect::<Vec<_>>(),
        ["0 0 0", "30 1 0", "50 1 1", "60 2 0", "90 3 0", "110 3 2", "120 0 0", "121 0 0"]
    );
    let times = packets
        .iter()
        .filter_map(|packet| packet.strip_prefix("(s ")?.split(' ').next()?.parse::<u32>().ok());
    assert!(times.clone().count() > 121 && times.is_sorted_by(|earlier, later| earlier < later));
    assert!(world.packets(2).contains(&"(r 0 1 0 ? left 0 0 right 0 0 2 2)".to_owned()));
}

#[test]
fn bad_datagrams_are_dropped_and_counted_and_the_match_goes_on() {
    let mut world = classic(json!({}));
    world.say(1, "(c p l)");
    world.say(2, "(0 c v b n 0 0 0 )");
    let bad = [
        "(",
        "()",
        "(d)",
        "(d NaN 100)",
        "(k 0 Infinity)",
        "(d 0 100",
        "(x 1)",
        "(c p q)",
        "(p s)",
        "(z b r -1 0 0)",
    ];
    bad.iter().for_each(|packet| world.say(1, packet));
    world.say(9, "(d 0 100)");
    world.say(9, "(0 b t)");
    world.say(2, "(0 b t)");
    assert!(world.arena.status().ends_with("13 datagrams dropped"), "{}", world.arena.status());
    assert!(world.packets(9).is_empty() && next_step(&mut world, 2).is_empty());
    assert_eq!(next_step(&mut world, 1), ["(s 3 l 1 -5300 -3250 0 0 0 0 f 0 )"]);
}

#[test]
fn a_vanished_clients_seat_is_free_after_idle_and_a_deserted_match_ends() {
    let mut world = classic(json!({"idle": 0.1, "team_full": 1}));
    world.say(1, "(c p l)");
    world.say(2, "(c v a)");
    for _ in 0..7 {
        assert_eq!(connect(&mut world, 3, "(c p l)") == "(i f 0)", world.elapsed_ms() < 6000);
        world.say(2, "(e)");
        world.run_ms(1000);
    }
    assert!(next_step(&mut world, 1).is_empty() && !next_step(&mut world, 2).is_empty());
    world.run_ms(20_000);
    assert_eq!((world.results[0].reason.as_str(), world.arena.deadline()), ("stopped", None));
}

#[test]
fn only_allowed_addresses_may_use_text_and_a_password_shuts_it_out() {
    let is_answered = |settings: Value, host: [u8; 4]| {
        let mut world = classic(settings);
        world.arena.handle_datagram(world.now, Peer::Udp((host, 1).into()), b"(c p l)");
        world.arena.poll_transmit().is_some()
    };
    let (private, public) = ([192, 168, 0, 9], [203, 0, 113, 9]);
    assert!(is_answered(json!({}), private) && !is_answered(json!({}), public));
    assert!(is_answered(json!({"tos_allow": "203.0.113.0/24"}), public));
    assert!(!is_answered(json!({"password": "x"}), private));
    assert!(is_answered(json!({"password": "x", "tos_allow": "private"}), private));
}

#[test]
fn text_clients_other_clients_and_house_bots_share_a_match() {
    let mut world = classic(json!({"fill": "greedy", "start": 0, "team_full": 3}));
    world.say(1, "(c p l)");
    world.add_bot(
        2,
        "greedy",
        Options::player().game(GameKind::Classic).seats(Seats::All),
        Dialect::Json,
    );
    for _ in 0..300 {
        world.say(1, "(d 0 100)");
        world.run_ms(100);
    }
    assert!(
        world
            .packets(1)
            .iter()
            .any(|packet| packet.starts_with("(r ") && packet.contains(" 1 11 "))
    );
    world.assert_verifies();
    let names: Vec<&str> = world.results[0].seats.iter().map(|seat| seat.name.as_str()).collect();
    assert_eq!(names, ["left", "greedy", "greedy", "player", "player", "player"]);
}

#[test]
fn idle_is_longer_for_a_text_viewer_when_play_is_slow() {
    let mut world = classic(json!({"idle": 0.05, "speed": 0.25}));
    assert_eq!(connect(&mut world, 1, "(c v a) (ignored)"), "(i v 1)");
    world.run_ms(60_000);
    assert_eq!(world.packets(1).len(), 30);
}
