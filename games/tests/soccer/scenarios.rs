use botliga_games::soccer::Phase;
use serde_json::{Value, json};

use crate::trial::{Trial, setup};

fn stage(scenario: Value) -> Result<Trial, String> {
    Trial::try_new(setup("kid-4v4", json!({})), scenario).map_err(|error| error.to_string())
}

#[test]
fn what_a_scenario_leaves_out_keeps_its_starting_value() {
    let start = stage(json!({})).unwrap().seen();
    let seen =
        stage(json!({"robots": [{"seat": 2, "y": 500}], "ball": {"x": 100}})).unwrap().seen();
    assert_eq!((seen.robots[2].x, seen.robots[2].y), (start.robots[2].x, 500));
    assert_eq!(
        (seen.ball.x, seen.ball.y, seen.robots[1], seen.phase),
        (100, 3000, start.robots[1], start.phase)
    );
}

#[test]
fn a_whole_observation_can_be_pasted() {
    let mut played = Trial::from_kickoff("kid-4v4", 0);
    for _ in 0..700 {
        played.play(&played.house_answers(["greedy", "greedy"]));
        let pasted = stage(json!(played.seen())).unwrap();
        assert_eq!(pasted.seen(), played.seen());
        assert!(pasted.game.scenario_warnings().is_empty());
    }
}

#[test]
fn letter_case_is_ignored_and_an_unknown_field_is_a_warning() {
    let trial = stage(json!({"Phase": {"KIND": "Play"}, "bal": {}})).unwrap();
    assert_eq!(trial.seen().phase, Phase::Play);
    assert!(trial.game.scenario_warnings()[0].ends_with("did you mean `ball`?"));
}

#[test]
fn a_position_that_cannot_be_is_refused_by_name() {
    for (scenario, expected) in [
        (json!({"robots": [{"seat": 8}]}), "`robots[0].seat` must be from 0 to 7, not 8"),
        (json!({"ball": {"x": 99999}}), "`ball.x` must be from -65 to 9065"),
        (json!({"ball": {"x": "4500,5"}}), "`ball.x` must be a number"),
        (json!({"robots": [{"seat": 0, "x": 4100}]}), "seats 0 and 3 overlap"),
        (json!({"half": 2, "turn": 5}), "`half` disagrees with `turn`"),
        (json!([]), "expected a JSON object"),
    ] {
        let error = stage(scenario).err().unwrap();
        assert!(error.contains(expected), "{error}");
    }
}
