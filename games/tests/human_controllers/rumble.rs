use botliga_games::rumble::{Build, DESIGNS};

use super::*;

const ME: &str = "/robots/0";

fn design(name: &str) -> Build {
    DESIGNS.iter().find(|(known, _)| *known == name).unwrap().1
}

/// After the turn on which builds are declared.
fn driving(name: &str) -> Cockpit {
    let mut cockpit = Cockpit::new(GameKind::Rumble, "duel", None);
    cockpit.intend(Intent::Build { build: design(name) });
    cockpit
}

fn tracks(cockpit: &Cockpit) -> [i64; 2] {
    ["left", "right"].map(|side| cockpit.action["drive"][side].as_i64().unwrap().signum())
}

#[test]
fn build_is_declared() {
    assert_eq!(driving("hammer").see("/robots/0/spec/weapon/kind"), "hammer");
}

#[test]
fn with_no_build_the_stock_box_is_declared() {
    let mut cockpit = Cockpit::new(GameKind::Rumble, "duel", None);
    assert_eq!(cockpit.wait(1).action["build"], json!(Build::STOCK));
}

#[test]
fn go_to_drives_there_and_stops() {
    let mut cockpit = driving("wedge");
    cockpit.click("Click", (5000, 9000)).wait(100).assert_near(ME, (5000, 9000), 900);
    assert_eq!(tracks(&cockpit), [0, 0]);
}

#[test]
fn chase_charges_at_the_enemy() {
    let mut cockpit = driving("vertical");
    cockpit.press(" ").press("Enter").until("hit");
    assert!(cockpit.events.iter().any(|event| event["cause"] == "weapon" && event["by"] == 0));
}

#[test]
fn held_keys_drive_and_turn_until_they_are_released() {
    for (control, expected) in [
        (Control::Forward, [1, 1]),
        (Control::Back, [-1, -1]),
        (Control::Left, [-1, 1]),
        (Control::Right, [1, -1]),
    ] {
        let mut cockpit = driving("wedge");
        assert_eq!(tracks(cockpit.touch(control, Touch::Down).wait(5)), expected);
        assert_eq!(tracks(cockpit.touch(control, Touch::Up)), [0, 0]);
    }
}

#[test]
fn a_tap_to_the_side_turns_little_enough_to_aim() {
    let mut cockpit = driving("wedge");
    let before_mrad = cockpit.number("/robots/0/heading");
    let turned_mrad = cockpit.press("ArrowLeft").wait(20).number("/robots/0/heading") - before_mrad;
    assert!((100..=600).contains(&turned_mrad), "{turned_mrad}");
}

#[test]
fn a_tap_switches_a_spinner_on_and_another_off() {
    let mut cockpit = driving("horizontal");
    assert!(cockpit.press(" ").wait(30).number("/robots/0/weapon_energy") > 0);
    assert_eq!(cockpit.action["weapon"], true);
    assert_eq!(cockpit.press(" ").action["weapon"], false);
}

#[test]
fn each_tap_swings_a_hammer_once() {
    assert_eq!(driving("hammer").press(" ").wait(80).press(" ").wait(80).count("fire"), 2);
}

#[test]
fn a_tap_arms_a_flipper_until_an_enemy_is_in_reach() {
    let mut cockpit = driving("flipper");
    assert_eq!(cockpit.press(" ").wait(20).count("fire"), 0);
    assert_eq!(cockpit.press("Enter").until("launch").count("fire"), 1);
}

#[test]
fn a_press_that_is_over_before_the_turn_still_fires() {
    let mut cockpit = driving("hammer");
    cockpit.pilot.take(Intent::Hold { control: Control::Weapon, touch: Touch::Down });
    assert_eq!(cockpit.touch(Control::Weapon, Touch::Up).wait(80).count("fire"), 1);
}

#[test]
fn get_up_rights_a_robot_on_its_back() {
    let robots = json!([{"spec": design("vertical"), "inverted": true}, {"spec": Build::STOCK}]);
    let mut cockpit = Cockpit::new(GameKind::Rumble, "duel", Some(json!({"robots": robots})));
    assert_eq!(cockpit.wait(5).see("/robots/0/inverted"), true);
    assert_eq!(cockpit.press("r").until("righted").see("/robots/0/inverted"), false);
}

#[test]
fn a_held_key_does_not_stall_the_robot_on_a_guard() {
    let robots =
        json!([{"x": 6000, "y": 7300, "heading": 0}, {"x": 7000, "y": 7300, "heading": 3142}]);
    let scenario = json!({"phase": {"kind": "fight"}, "robots": robots});
    let mut cockpit = Cockpit::new(GameKind::Rumble, "duel", Some(scenario));
    cockpit.touch(Control::Forward, Touch::Down).wait(15);
    assert_eq!(tracks(&cockpit), [1, 1]);
    assert_eq!(
        ["/robots/0/strain", "/robots/0/break_ticks"].map(|path| cockpit.number(path)),
        [0, 0]
    );
}
