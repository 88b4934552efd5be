use botliga_games::json::AnyJson;
use botliga_games::rumble::{Build, DESIGNS};
use serde_json::json;

use super::*;

const ME: &str = "/robots/0";

fn design(name: &str) -> Build {
    DESIGNS.iter().find(|(known, _)| *known == name).unwrap().1
}

/// After the turn on which builds are declared.
fn driving(name: &str) -> Player {
    let mut player = Player::new(GameKind::Rumble, "duel", None);
    player.intend(Intent::Build { build: AnyJson(json!(design(name))) });
    player
}

fn tracks(player: &Player) -> [i64; 2] {
    ["left", "right"].map(|side| player.action["drive"][side].as_i64().unwrap().signum())
}

#[test]
fn build_is_declared() {
    assert_eq!(driving("hammer").see("/robots/0/spec/weapon/kind"), "hammer");
}

#[test]
fn with_no_build_the_stock_box_is_declared() {
    let mut player = Player::new(GameKind::Rumble, "duel", None);
    assert_eq!(player.wait(1).action["build"], json!(Build::STOCK));
}

#[test]
fn go_to_drives_there_and_stops() {
    let mut player = driving("wedge");
    player.click("Click", (5000, 9000)).wait(100).assert_near(ME, (5000, 9000), 900);
    assert_eq!(tracks(&player), [0, 0]);
}

#[test]
fn chase_charges_at_the_enemy() {
    let mut player = driving("vertical");
    player.press(" ").press("Enter").until("hit");
    assert!(player.events.iter().any(|event| event["cause"] == "weapon" && event["by"] == 0));
}

#[test]
fn held_keys_drive_and_turn_until_they_are_released() {
    for (control, expected) in [
        (Control::Forward, [1, 1]),
        (Control::Back, [-1, -1]),
        (Control::Left, [-1, 1]),
        (Control::Right, [1, -1]),
    ] {
        let mut player = driving("wedge");
        assert_eq!(tracks(player.touch(control, Touch::Down).wait(5)), expected);
        assert_eq!(tracks(player.touch(control, Touch::Up)), [0, 0]);
    }
}

#[test]
fn a_tap_to_the_side_turns_little_enough_to_aim() {
    let mut player = driving("wedge");
    let before_mrad = player.number("/robots/0/heading");
    let turned_mrad = player.press("ArrowLeft").wait(20).number("/robots/0/heading") - before_mrad;
    assert!((100..=600).contains(&turned_mrad), "{turned_mrad}");
}

#[test]
fn a_tap_switches_a_spinner_on_and_another_off() {
    let mut player = driving("horizontal");
    assert!(player.press(" ").wait(30).number("/robots/0/weapon_energy") > 0);
    assert_eq!(player.action["weapon"], true);
    assert_eq!(player.press(" ").action["weapon"], false);
}

#[test]
fn each_tap_swings_a_hammer_once() {
    assert_eq!(driving("hammer").press(" ").wait(80).press(" ").wait(80).count("fire"), 2);
}

#[test]
fn a_tap_arms_a_flipper_until_an_enemy_is_in_reach() {
    let mut player = driving("flipper");
    assert_eq!(player.press(" ").wait(20).count("fire"), 0);
    assert_eq!(player.press("Enter").until("launch").count("fire"), 1);
}

#[test]
fn a_press_that_is_over_before_the_turn_still_fires() {
    let mut player = driving("hammer");
    player.controller.take(Intent::Hold { control: Control::Weapon, touch: Touch::Down });
    assert_eq!(player.touch(Control::Weapon, Touch::Up).wait(80).count("fire"), 1);
}

#[test]
fn get_up_rights_a_robot_on_its_back() {
    let robots = json!([{"spec": design("vertical"), "inverted": true}, {"spec": Build::STOCK}]);
    let mut player = Player::new(GameKind::Rumble, "duel", Some(json!({"robots": robots})));
    assert_eq!(player.wait(5).see("/robots/0/inverted"), true);
    assert_eq!(player.press("r").until("righted").see("/robots/0/inverted"), false);
}

#[test]
fn a_held_key_does_not_stall_the_robot_on_a_guard() {
    let robots =
        json!([{"x": 6000, "y": 7300, "heading": 0}, {"x": 7000, "y": 7300, "heading": 3142}]);
    let scenario = json!({"phase": {"kind": "fight"}, "robots": robots});
    let mut player = Player::new(GameKind::Rumble, "duel", Some(scenario));
    player.touch(Control::Forward, Touch::Down).wait(15);
    assert_eq!(tracks(&player), [1, 1]);
    assert_eq!(
        ["/robots/0/strain", "/robots/0/break_ticks"].map(|path| player.number(path)),
        [0, 0]
    );
}
