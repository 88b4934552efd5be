use super::*;

const ME: &str = "/robots/0";

/// The person is at 3000, 3000 and faces the opponents' goal.
fn with_ball_at(x: i64, y: i64) -> Player {
    with_me(json!({"seat": 0, "x": 3000, "y": 3000, "heading": 0}), json!({"x": x, "y": y}))
}

fn with_me(me: Value, ball: Value) -> Player {
    let robots = [me, json!({"seat": 1, "x": 500, "y": 500})];
    let scenario = json!({"phase": {"kind": "play"}, "ball": ball, "robots": robots});
    Player::new(GameKind::Soccer, "1v1", Some(scenario))
}

#[test]
fn go_to_walks_there_and_stays() {
    with_ball_at(8000, 500).click("Click", (1500, 4500)).wait(80).assert_near(
        ME,
        (1500, 4500),
        120,
    );
}

#[test]
fn kick_to_fetches_the_ball_and_rolls_it_there() {
    let mut player = with_ball_at(4500, 2000);
    player.click("RightClick", (4500, 4500)).until("kick").wait(45);
    player.assert_near("/ball", (4500, 4500), 700);
    assert_eq!(player.count("kick"), 1);
}

#[test]
fn chip_to_lifts_the_ball_that_way() {
    let mut player = with_ball_at(4500, 2000);
    player.click("Shift+RightClick", (4500, 5000)).until("kick").wait(1);
    assert!(player.number("/ball/z") > 100);
    assert!(player.number("/ball/vy") > 3 * player.number("/ball/vx").abs());
}

#[test]
fn chase_goes_to_the_ball_and_a_second_press_kicks_it_ahead() {
    let mut player = with_ball_at(5000, 3000);
    player.press(" ").wait(35).assert_near(ME, (5000, 3000), 450);
    assert_eq!(player.count("kick"), 0);
    assert!(player.press(" ").until("kick").number("/ball/vx") > 2000);
}

#[test]
fn shoot_fetches_the_ball_and_scores() {
    assert_eq!(with_ball_at(7000, 3500).press("Enter").until("goal").see("/score"), json!([1, 0]));
}

#[test]
fn chip_lifts_the_ball_toward_the_goal() {
    let mut player = with_ball_at(5000, 3000);
    player.press("c").until("kick").wait(2);
    assert!(player.number("/ball/z") > 300 && player.number("/ball/vx") > 0);
}

#[test]
fn get_up_raises_a_fallen_player() {
    let fallen = json!({"seat": 0, "x": 3000, "y": 3000, "mode": "fallen"});
    let mut player = with_me(fallen, json!({}));
    assert_eq!(player.wait(2).see("/robots/0/mode"), "fallen");
    assert_eq!(player.press("g").see("/robots/0/mode"), "getting_up");
}

#[test]
fn a_held_key_walks_until_it_is_released() {
    let mut player = with_ball_at(8000, 500);
    assert!(player.touch(Control::Forward, Touch::Down).wait(10).number("/robots/0/vx") > 900);
    assert_eq!(player.touch(Control::Forward, Touch::Up).wait(10).number("/robots/0/vx"), 0);
}

#[test]
fn a_tap_forward_walks_until_a_tap_back() {
    let mut player = with_ball_at(8000, 500);
    assert!(player.press("ArrowUp").wait(20).number("/robots/0/vx") > 900);
    assert_eq!(player.press("ArrowDown").wait(10).number("/robots/0/vx"), 0);
    assert!(player.press("s").wait(10).number("/robots/0/vx") < 0);
}

#[test]
fn a_tap_to_the_side_turns_a_little() {
    let mut player = with_ball_at(8000, 500);
    assert!((100..=600).contains(&player.press("ArrowLeft").wait(10).number("/robots/0/heading")));
    assert_eq!(player.press("ArrowRight").wait(10).number("/robots/0/heading"), 0);
}

#[test]
fn a_key_cancels_a_click() {
    let mut player = with_ball_at(8000, 500);
    player.click("Click", (6000, 3000)).press("ArrowLeft").wait(40);
    player.assert_near(ME, (3000, 3000), 200);
}

#[test]
fn shoot_plays_a_pass_out_of_the_circle_while_a_goal_would_not_count() {
    let mut player = Player::new(GameKind::Soccer, "kid-4v4", None);
    player.wait(10).press("Enter").until("kick").wait(20);
    assert_eq!(player.count("no_goal"), 0);
    let [x, y] = [player.number("/ball/x") - 4500, player.number("/ball/y") - 3000];
    assert!(x > 0 && (1800_i64.pow(2)..3500_i64.pow(2)).contains(&(x * x + y * y)), "{x}, {y}");
}
