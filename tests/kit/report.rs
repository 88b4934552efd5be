//! `botliga report`.

use std::fs;

use botliga_test_support::Folder;
use serde_json::{Value, json};

const SHORT_SOCCER: &str = "--variant 1v1 --turns 200 --seed 1";

/// Plays a match, and gives its result.
fn record(folder: &Folder, name: &str, call: &str) -> Value {
    folder.run(&format!("match {call} --record {name} --json")).result()
}

fn report(folder: &Folder, call: &str) -> Value {
    folder.run(&format!("report {call} --json")).result()
}

fn sum(table: &Value) -> f64 {
    table.as_object().unwrap().values().map(|total| total.as_f64().unwrap()).sum()
}

#[test]
fn a_bot_is_added_up_over_both_sides_and_agrees_with_the_results() {
    let folder = Folder::new();
    let home = record(&folder, "home", &format!("soccer pro idle {SHORT_SOCCER}"));
    let away = record(&folder, "away", &format!("soccer idle pro {SHORT_SOCCER}"));
    let both = report(&folder, "home away home --bot PRO --moments 0");
    let (pro, tables) = (&both["teams"][0], &both["teams"][0]["tables"]);
    assert_eq!(
        (&both["matches"], &pro["name"], &pro["won"]),
        (&json!(2), &json!("pro"), &json!(2))
    );
    let own = |path: &str| {
        home.pointer(path).unwrap()[0].as_f64().unwrap()
            + away.pointer(path).unwrap()[1].as_f64().unwrap()
    };
    assert_eq!(tables["stats"]["kicks"].as_f64(), Some(own("/stats/kicks")));
    assert_eq!(sum(&tables["goals_scored_from"]), own("/score"));
    assert_eq!(sum(&tables["goals_scored_after"]), own("/score"));

    folder.run("report home --team 2").assert_exit(2, &["teams 0 to 1"]);
    folder.run("report home --bot ada").assert_exit(2, &["idle, pro"]);
    folder.run("report hme").assert_exit(1, &["hme cannot be read"]);
}

#[test]
fn the_coach_finds_no_mistake_in_its_own_play() {
    let folder = Folder::new();
    record(&folder, "saved", &format!("soccer master master {SHORT_SOCCER}"));
    let own = report(&folder, "saved");
    assert!(own["teams"][0]["setbacks"].as_u64() > Some(0));
    assert_eq!(own["moments"], json!([]));
}

#[test]
fn a_moment_becomes_a_drill_that_its_bot_fails_and_the_coach_clears() {
    let soccer = "--set soccer.half_turns=150 --seed 1";
    for (game, flags) in [("soccer", soccer), ("rumble", "--turns 200 --seed 1")] {
        let folder = Folder::new();
        record(&folder, "saved", &format!("{game} pro idle {flags}"));
        let found = report(&folder, "saved --team 1 --moments 1 --drills drills");
        let (moment, coach) = (&found["moments"][0], found["coach"].as_str().unwrap());
        assert_eq!((&moment["recording"], &moment["team"]), (&json!("saved"), &json!(1)), "{game}");
        let drill = format!("drills/saved-team-1-turn-{}.json", moment["turn"]);
        folder.run(&format!("drill {game} idle {drill}")).assert_exit(1, &[]);
        folder.run(&format!("drill {game} {coach} {drill}")).assert_exit(0, &[]);
    }
}

#[test]
fn a_moment_whose_drill_idle_would_clear_gets_none() {
    let folder = Folder::new();
    record(&folder, "saved", "classic pro rookie --variant 3v3 --turns 800 --seed 5");
    let moment = &report(&folder, "saved --team 1 --moments 1")["moments"][0];
    assert!(moment["why"].is_string() && moment["drill"].is_null(), "{moment}");
}

#[test]
fn rumbles_damage_adds_up_by_facet_and_by_cause() {
    let folder = Folder::new();
    record(&folder, "saved", "rumble pro greedy --turns 300 --seed 1");
    let tables = &report(&folder, "saved --moments 0")["teams"][1]["tables"];
    let taken = tables["stats"]["damage_taken"].as_f64().unwrap();
    assert!(taken > 0.0);
    assert_eq!(sum(&tables["damage_taken_by_facet"]), taken);
    assert_eq!(sum(&tables["damage_taken_by_cause"]), taken);
}

#[test]
fn an_untidy_folder_gives_a_report_and_says_what_it_lacks() {
    let folder = Folder::new();
    record(&folder, "a", &format!("soccer pro idle {SHORT_SOCCER}"));
    record(&folder, "d", "rumble pro idle --turns 20");
    let mut lines = folder.recording("a");
    let text = |lines: &[Value]| lines.iter().map(|line| format!("{line}\n")).collect::<String>();
    folder.write("b", text(&lines[..50]));
    lines[30]["state"]["ball"]["x"] = json!(1);
    folder.write("c", text(&lines));
    folder.write("notes.txt", "not a recording");
    fs::copy(folder.path("a"), folder.path("a.notes")).unwrap();

    let found = report(&folder, ". --moments 0");
    let kinds: Vec<_> =
        found["warnings"].as_array().unwrap().iter().map(|one| &one["kind"]).collect();
    assert_eq!(
        json!([found["matches"], kinds]),
        json!([3, ["other_game", "cut_short", "differs"]])
    );
    folder.run("report . --game rumble").assert_exit(0, &["1 match of rumble"]);
    folder.run("report notes.txt").assert_exit(1, &["is not a Botliga recording"]);
}

#[test]
fn a_recording_from_tao_of_soccer_gives_statistics_and_no_moments() {
    let folder = Folder::new();
    record(&folder, "saved", "classic pro idle --variant 2v2 --turns 200 --seed 1");
    folder.write("old", folder.run("export saved --format tos").stdout);
    let found = report(&folder, "old");
    assert_eq!(
        (&found["warnings"][0]["kind"], &found["moments"]),
        (&json!("imported"), &json!([]))
    );
    assert!(found["teams"][0]["tables"]["stats"]["possession"].as_u64() > Some(0));
}
