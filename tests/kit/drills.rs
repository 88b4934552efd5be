//! `botliga drill`.

use botliga_test_support::Folder;
use serde_json::{Value, json};

fn results(folder: &Folder, arguments: &str) -> Vec<Value> {
    let finished = folder.run(&format!("drill {arguments} --json"));
    let results = finished.json_lines().pop().unwrap_or_else(|| panic!("{finished:?}"));
    let results = results.as_array().unwrap().clone();
    let are_all_cleared = results.iter().all(|result| result["cleared"] == true);
    assert_eq!(finished.code, Some(i32::from(!are_all_cleared)));
    assert!(!finished.stderr.contains("warning"), "{finished:?}");
    results
}

#[test]
fn idle_fails_every_built_in_drill_and_a_house_bot_clears_it() {
    let folder = Folder::new();
    for (game, count) in [("soccer", 12), ("rumble", 6), ("classic", 6)] {
        let failed = results(&folder, &format!("{game} idle"));
        assert_eq!(failed.len(), count);
        assert!(
            failed
                .iter()
                .all(|result| result["passed"].as_u64() <= Some(2) && result["cleared"] == false),
            "{failed:?}"
        );

        let mut left: Vec<Value> = failed;
        for bot in ["greedy", "pro", "master"] {
            let names: Vec<&str> =
                left.iter().map(|result| result["name"].as_str().unwrap()).collect();
            if !names.is_empty() {
                left = results(&folder, &format!("{game} {bot} {}", names.join(" ")));
                left.retain(|result| result["cleared"] == false);
            }
        }
        assert_eq!(left, [Value::Null; 0], "{game}");
    }
}

#[test]
fn a_program_is_told_what_to_do_next_and_its_tries_are_recorded() {
    let folder = Folder::new();
    folder.write_bot("ahead.py", r#"print('{"cmd_vel": {"vx": 1000}}', flush=True)"#);
    let finished =
        folder.run("drill soccer ahead.py walk-to-the-ball get-up --record tries --no-timeout");
    let words = [
        "walk-to-the-ball  10 of 10 passed  cleared",
        "Next is get-up",
        "Hint:",
        "seed 1 ran out of time",
        "1 of 2 drills",
    ];
    finished.assert_exit(1, &words);
    folder.run("verify tries/walk-to-the-ball-3").assert_exit(0, &["ahead v idle"]);
    let ball_of = |name| folder.recording(name)[1]["state"]["ball"]["x"].clone();
    assert_ne!(ball_of("tries/get-up-1"), ball_of("tries/get-up-2"));
}

fn own_drill() -> Value {
    json!({
        "game": "soccer",
        "variant": "1v1",
        "instruction": "Come to the middle.",
        "start": {"phase": {"kind": "play"}, "robots": [{"x": 500, "y": 500}, {"x": {"from": 7000, "to": 8000}, "y": 3000}]},
        "team": 1,
        "turns": 60,
        "success": {"all": [{"near": ["robots.1", [4500, 3000]], "within": 900}, {"not": {"field": "score.0", "above": 0}}]},
        "tries": 3,
    })
}

#[test]
fn a_teachers_own_drills_are_played_from_a_folder_as_an_editor_saves_them() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("week1")).unwrap();
    folder.write("week1/b middle.json", format!("\u{feff}// Week 1\r\n{:#}\r\n", own_drill()));
    folder.write("week1/a.json", folder.run("drill soccer --print get-up").stdout);
    folder.write("week1/notes.txt", "");
    let played = results(&folder, "soccer greedy week1");
    assert_eq!(played[0]["name"], "a");
    let expected = json!({"name": "b middle", "passed": 3, "tries": 3, "cleared": true, "needed": 3, "failed_seeds": []});
    assert_eq!(played[1], expected);
}

#[test]
fn a_mistake_in_a_drill_is_named() {
    let folder = Folder::new();
    let cases = [
        ("turns", Value::Null, "`turns` is missing"),
        ("opponents", json!("gready"), "`opponents` must be one of idle"),
        ("settings", json!({"soccer.max_fwrd": 1}), "did you mean `soccer.max_fwd`"),
        ("team", json!(2), "`team` must be from 0 to 1"),
        ("resting", json!([2]), "`resting` has seat 2"),
        ("needed", json!(4), "`needed` must be from 1 to 3"),
        ("start", json!({"ball": {"x": {"from": 1}}}), "`start.ball.x` must have two numbers"),
        ("start", json!({"ball": {"x": 99_000}}), "in `start`, `ball.x` must be from"),
        ("success", json!("goal"), "`success` must be \"time_up\""),
        ("success", json!({"any": [{}]}), "`success.any[0]` must be"),
        ("success", json!({"event": {"kind": "gaol"}}), "`gaol`, expected one of `kick`"),
        (
            "failure",
            json!({"field": "bal.x", "above": 1}),
            "in `failure`, the frame has no `bal.x`; did you mean `ball`",
        ),
        ("success", json!({"near": ["score", "ball"], "within": 1}), "has no `x` and `y`"),
        ("game", json!("classic"), "own.json: "),
    ];
    for (field, value, words) in cases {
        let mut drill = own_drill();
        drill[field] = value;
        folder.write("own.json", drill.to_string());
        folder.run("drill soccer idle own.json").assert_exit(2, &[words]);
    }
    folder.run("drill soccer idle open-gaol").assert_exit(2, &["did you mean `open-goal`"]);
    folder.run("drill soccer open-goal").assert_exit(2, &["name a bot before the drill"]);
}
