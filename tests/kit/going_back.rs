//! `botliga debug`, `botliga match --from`, and the scenarios.

use std::fs;

use botliga_test_support::{Folder, project_file};
use serde_json::{Value, json};

/// Its action depends on every byte that it has ever been sent.
const DIGESTING_BOT: &str = "import zlib
digest = zlib.crc32(line.encode(), globals().get('digest', 0))
print(json.dumps({'cmd_vel': {'vx': digest % 1000, 'wz': CHANGE}}), flush=True)";

fn recorded_with_a_program() -> Folder {
    let folder = Folder::new();
    folder.write_bot("ada.py", &DIGESTING_BOT.replace("CHANGE", "0"));
    let arguments =
        "match soccer greedy ada.py --variant 1v1 --turns 60 --no-timeout --record game";
    folder.run(arguments).assert_exit(0, &[]);
    folder
}

#[test]
fn debug_feeds_exactly_what_the_seat_saw_and_names_the_first_difference() {
    let folder = recorded_with_a_program();
    folder.run("debug game --seat 1 ada.py").assert_exit(0, &["repeats all 60 actions"]);
    folder.run("debug game --seat 0 greedy --turn 50").assert_exit(0, &["repeats all 10 actions"]);

    folder.write_bot("new.py", &DIGESTING_BOT.replace("CHANGE", "77 * (seen['turn'] >= 41)"));
    folder.run("debug game --seat 1 new.py").assert_exit(1, &["on turn 41", "\"wz\":77"]);
    folder.write_bot("crash.py", &DIGESTING_BOT.replace("CHANGE", "0 / (seen['turn'] - 9)"));
    folder.run("debug game --seat 1 crash.py").assert_exit(1, &["ZeroDivision", "on turn 9"]);
}

#[test]
fn playing_on_with_the_same_bots_gives_the_same_match() {
    for game in ["soccer", "rumble", "classic"] {
        let folder = Folder::new();
        let bots = format!("match {game} greedy random --json");
        let whole = folder.run(&format!("{bots} --seed 4 --turns 200 --record game")).result();
        let turns = whole["turns"].as_u64().unwrap();
        for turn in [0, turns / 2, turns - 1] {
            let rest = format!("{bots} --from game --turn {turn} --turns {}", turns - turn);
            assert_eq!(folder.run(&rest).result(), whole, "{game} from turn {turn}");
        }
    }
}

#[test]
fn a_match_played_on_by_other_bots_has_its_past_and_verifies() {
    let folder = recorded_with_a_program();
    let arguments =
        "match soccer idle greedy --from game --turn 30 --turns 50 --record fork --json";
    let result = folder.run(arguments).result();
    assert_eq!((&result["turns"], &result["seats"][0]["name"]), (&json!(80), &json!("idle")));
    folder.run("verify fork").assert_exit(0, &["ok"]);

    let (game, fork) = (folder.recording("game"), folder.recording("fork"));
    assert_eq!(game[1..=30], fork[1..=30]);
    assert_eq!(game[31]["state"], fork[31]["state"]);
    assert_eq!(fork[31]["actions"][0], json!({}));
    let takeover = json!({"kind": "takeover", "seat": 0, "name": "idle", "house": true});
    assert_eq!(fork[31]["inputs"][0], takeover);
}

#[test]
fn a_wrong_call_is_explained_and_loses_no_recording() {
    let folder = recorded_with_a_program();
    let from = |rest: &str| folder.run(&format!("match {rest} --from game"));
    from("soccer idle idle --turn 60").assert_exit(2, &["its turns are 0 to 59"]);
    from("rumble idle idle --turn 5").assert_exit(2, &["is of soccer"]);
    from("soccer idle --turn 5").assert_exit(2, &["needs 2 bots"]);
    from("soccer idle idle --turn 5 --seed 1").assert_exit(2, &["--seed"]);
    from("soccer idle idle --turn 5 --record ./game").assert_exit(1, &["choose another name"]);
    folder.run("debug game --seat 2 idle").assert_exit(2, &["seats 0 to 1"]);
    folder.run("debug ada.py --seat 0 idle").assert_exit(1, &["ada.py is not a Botliga recording"]);
    folder.run("verify game").assert_exit(0, &["ok"]);
    folder.run("match rumble idle idle --variant ffa").assert_exit(2, &["3 to 4 bots, not 2"]);
}

/// The goals of ten short matches from a shipped scenario.
fn goals_from(scenario: &str, bots: &str, turns: u32) -> [u64; 2] {
    let folder = Folder::new();
    let text = fs::read(project_file(&format!("examples/scenarios/{scenario}.json"))).unwrap();
    folder.write("drill.json", text);
    let flags = format!("--scenario drill.json --turns {turns} --seed 1 --games 10 --json");
    let finished = folder.run(&format!("match soccer {bots} {flags}"));
    assert!(finished.code == Some(0) && !finished.stderr.contains("warning"), "{finished:?}");
    let goals = |result: &Value, team: usize| result["score"][team].as_u64().unwrap();
    [0, 1].map(|team| finished.json_lines().iter().map(|result| goals(result, team)).sum())
}

#[test]
fn each_scenario_is_the_drill_that_its_name_says() {
    assert!(goals_from("penalty", "greedy idle", 30)[0] > 0);
    assert!(goals_from("corner", "greedy idle", 150)[0] > 0);
    assert_eq!(goals_from("keeper", "idle idle", 30), [0, 10]);
}
