//! Rules 1 and their house bots play as they did when they were released.

use botliga_games::rumble::{Frame, Observation};
use botliga_games::settings::Settings;
use botliga_games::{Answer, GameKind, HouseBot, Match, Setup};
use serde_json::json;

/// A variant, the bot of each side, and the hash that the release gave with seed 7.
const RELEASED_MATCHES: &[(&str, &str, &str)] = &[
    ("duel", "pro greedy", "ccd2052aa91622b5602736b69daace35"),
    ("duel", "random idle", "517effc26e84d7fa79261b01a7b1de1e"),
    ("duel", "horizontal vertical", "0523c18936e972886785082ceba20c10"),
    ("duel", "flipper hammer", "0f9e1a45298efcf39e122384ca446714"),
    ("duel", "grabber lifter", "9f867ebdf4ac48aa2dbcc3934392e012"),
    ("duel", "wedge pro", "d8fe23aee8643c3a4b99243601c2f302"),
    ("ffa", "pro greedy grabber flipper", "7e47eedf903d3f3bdf7810aeafddde2e"),
    ("ffa", "grabber lifter grabber flipper", "4c2eb9399e4801bd34d39553f2678c31"),
    ("rumble", "pro greedy", "b3492a47ab00a1d1a9c7e084ac2ca491"),
    ("rumble", "grabber lifter", "bbe9b4fec0dbf60e4d89576a34027752"),
    ("1v3", "pro greedy", "c095316861c6c3b50f0a63734199af17"),
    ("1v3", "grabber lifter", "d585426764de0c1edab6b747f5193ef6"),
];

pub fn first_rules_match(variant: &str) -> Match {
    let settings = Settings::default().with_rules_version(1);
    let setup = Setup::new(GameKind::Rumble, Some(variant), &settings).unwrap();
    Match::new(setup.with_seed(7)).unwrap()
}

fn play(variant: &str, names: &str) -> Match {
    let bots: Vec<HouseBot> =
        names.split(' ').map(|name| HouseBot::named(GameKind::Rumble, name).unwrap()).collect();
    let mut game = first_rules_match(variant);
    let lineup = game.state().lineup();
    while !game.is_over() {
        let answer = |(seat, team): (usize, &usize)| {
            Answer::OnTime(game.state().house_action(bots[*team], seat))
        };
        let answers: Vec<Answer> = lineup.iter().enumerate().map(answer).collect();
        game.step(&answers);
    }
    game
}

#[test]
fn released_matches_keep_their_hashes() {
    for (variant, names, hash) in RELEASED_MATCHES {
        assert_eq!(play(variant, names).result("").hash, *hash, "{variant}: {names}");
    }
}

#[test]
fn the_newer_house_bots_can_play_them() {
    for name in ["rookie", "club", "master"] {
        assert_eq!(play("duel", &format!("{name} idle")).result("").winner, Some(0), "{name}");
    }
}

#[test]
fn json_without_the_newer_fields_is_read_as_rules_1() {
    let today = json!(first_rules_match("duel").state().observe(0));
    let mut released = today.clone();
    released.as_object_mut().unwrap().remove("rules").unwrap();
    let caps = released["caps"].as_object_mut().unwrap();
    let last_released = caps.keys().position(|name| name == "judges_points").unwrap();
    *caps = caps.clone().into_iter().take(last_released + 1).collect();
    for robot in released["robots"].as_array_mut().unwrap() {
        robot.as_object_mut().unwrap().retain(|name, _| name != "strain" && name != "hold_ticks");
    }

    let seen: Observation = serde_json::from_value(released.clone()).unwrap();
    assert_eq!(json!(seen), today);
    let frame: Frame = serde_json::from_value(released).unwrap();
    assert_eq!((frame.rules, frame.caps), (1, seen.caps));
}
