//! The keys and clicks of Tao of Soccer's manual.

use super::*;

const ME: &str = "/players/0";

fn with_ball(ball: Value) -> Player {
    let players = [
        json!({"seat": 0, "x": 3000, "y": 1000, "dir": 0}),
        json!({"seat": 1, "x": -3000, "y": -1000, "dir": 180}),
    ];
    let scenario = json!({"mode": "play", "players": players, "ball": ball});
    Player::new(GameKind::Classic, "1v1", Some(scenario))
}

fn off_the_ball() -> Player {
    with_ball(json!({"x": 0, "y": -1000}))
}

fn on_the_ball() -> Player {
    with_ball(json!({"controller": 0, "x": 3050, "y": 1000}))
}

#[test]
fn there_are_exactly_the_keys_and_clicks_of_the_manual() {
    let bindings = GameKind::Classic.bindings();
    let keys: Vec<&str> = bindings.iter().flat_map(|it| &it.keys).map(|(key, _)| *key).collect();
    let expected = "Click,RightClick, ,Enter,1,2,3,4,5,6,7,8,9,ArrowUp,Shift+ArrowUp,ArrowDown,\
        Shift+ArrowDown,ArrowLeft,Shift+ArrowLeft,ArrowRight,Shift+ArrowRight";
    assert_eq!(keys.join(","), expected);
}

#[test]
fn digits_set_the_force() {
    let mut player = off_the_ball();
    for (digit, force) in (1..=9).zip([0, 15, 30, 45, 60, 70, 80, 90, 100]) {
        assert_eq!(player.press(&digit.to_string()).wait(1).action["drive"]["force"], force);
    }
}

#[test]
fn up_and_down_add_force_up_to_the_limit() {
    let mut player = off_the_ball();
    for (key, force) in [
        ("ArrowUp", 15),
        ("Shift+ArrowUp", 45),
        ("ArrowDown", 30),
        ("Shift+ArrowDown", 0),
        ("9", 100),
        ("ArrowUp", 100),
    ] {
        assert_eq!(player.press(key).action["drive"]["force"], force, "{key}");
    }
}

#[test]
fn left_and_right_turn() {
    let mut player = off_the_ball();
    for (key, degrees) in
        [("ArrowLeft", 10), ("Shift+ArrowLeft", 50), ("ArrowRight", 40), ("Shift+ArrowRight", 0)]
    {
        assert_eq!(player.press(key).wait(3).number("/players/0/dir"), degrees, "{key}");
    }
}

#[test]
fn space_chases_the_ball_and_keeps_it() {
    let mut player = off_the_ball();
    assert_eq!(player.press(" ").wait(300).number("/ball/controller"), 0);
    assert_eq!(player.count("kick"), 0);
}

#[test]
fn space_kicks_the_ball_ahead_with_full_force() {
    let mut player = on_the_ball();
    player.press("Shift+ArrowLeft").press(" ");
    assert_eq!(player.action["kick"], json!({"dir": 40, "force": 100}));
}

#[test]
fn enter_shoots_at_the_goal_from_either_side() {
    assert_eq!(on_the_ball().press("Enter").until("goal").see("/score"), json!([1, 0]));
    let mut right =
        Player { seat: 1, ..with_ball(json!({"controller": 1, "x": -3050, "y": -1000})) };
    assert_eq!(right.press("Enter").until("goal").see("/score"), json!([0, 1]));
}

#[test]
fn enter_and_a_right_click_do_nothing_without_the_ball() {
    let (mut pressed, mut untouched) = (off_the_ball(), off_the_ball());
    pressed.press("5").press("Enter").click("RightClick", (0, 0));
    untouched.press("5").wait(2);
    assert_eq!(pressed.game.state(), untouched.game.state());
}

#[test]
fn a_click_runs_there_and_stops() {
    off_the_ball().click("Click", (1000, 2500)).wait(300).assert_near(ME, (1000, 2500), 100);
}

#[test]
fn a_right_click_kicks_the_ball_there() {
    on_the_ball().click("RightClick", (1500, 0)).wait(150).assert_near("/ball", (1500, 0), 300);
}

#[test]
fn say_is_heard_once_and_cut_to_30_characters() {
    let mut player = off_the_ball();
    player.intend(Intent::Say { text: "a".repeat(30) + "b" }).wait(5);
    assert_eq!(player.count("say"), 1);
    let said = player.events.iter().find_map(|event| event["text"].as_str()).unwrap();
    assert!(said.starts_with("aaaa") && said.len() <= 30, "{said}");
}
