//! A database of each schema version, which every later release must open whole.

use std::fs;

use botliga_league::{Fault, Limits};
use botliga_test_support::project_file;
use serde_json::{Value, json};

use crate::LeagueFolder;

const TOKEN: &str = "40f20a9db319f06ddb4c5bdc5ca531e9";
/// Where SQLite keeps `user_version`.
const SCHEMA_VERSION_AT: usize = 63;

fn stored_league() -> LeagueFolder {
    let folder = LeagueFolder::new();
    fs::create_dir(folder.path("class")).unwrap();
    let fixture = project_file("tests/league/fixtures/schema-1.db");
    fs::copy(fixture, folder.path("class/league.db")).unwrap();
    folder
}

#[test]
fn schema_1_opens_whole_and_takes_another_cup() {
    let folder = stored_league();
    let table = fs::read(project_file("tests/league/fixtures/schema-1-table.json")).unwrap();
    assert_eq!(folder.table(), serde_json::from_slice::<Value>(&table).unwrap());

    let league = folder.league();
    assert_eq!(league.rules().limits, Limits { turn_ms: 30, ..Limits::default() });
    assert_eq!(json!(league.rules().setup.settings)["soccer.half_turns"], 200);
    assert_eq!(league.rules().setup.rules_version(), 1);
    let ada = league.entrant_with_token(TOKEN).unwrap().unwrap();
    assert_eq!(league.source(ada.id, 1).unwrap().unwrap().files()["crash.py"], b"1/0\n");
    assert_eq!(league.source(ada.id, 2).unwrap().unwrap().house_bot(), Some("pro"));
    let history = &league.history().unwrap()[&ada.id];
    assert_eq!(history.iter().map(|point| point.version).collect::<Vec<_>>(), [1, 2]);

    let (bracket, bo) = (league.bracket(1).unwrap().unwrap(), league.entrant_named("bo").unwrap());
    let barred = bracket.entries.iter().find(|entry| entry.entrant == bo.id).unwrap().barred;
    assert_eq!((barred, bo.is_retired, bracket.rounds.len()), (Some(Fault::Build), true, 2));
    assert_eq!(bracket.rounds[1][0].winner, bracket.cup.champion);
    assert!(league.barring_report(1, bo.id).unwrap().unwrap().contains("bad.c"));
    folder.play_cup("").assert_exit(0, &["wins cup 3"]);
    assert_eq!(league.bracket(3).unwrap().unwrap().cup.rules_version, 1);
    folder.run("league table class").assert_exit(0, &["plays under rules 1"]);
}

#[test]
fn a_newer_or_damaged_database_is_named_and_left_alone() {
    let folder = stored_league();
    let mut newer = fs::read(folder.path("class/league.db")).unwrap();
    newer[SCHEMA_VERSION_AT] = 99;
    for (content, words) in [(newer, "schema 99"), (vec![7; 5000], "not a database")] {
        folder.write("class/league.db", &content);
        folder.run("league add class cy idle").assert_exit(1, &[words]);
        assert_ne!(folder.run("league init class --game soccer").code, Some(0));
        assert_eq!(fs::read(folder.path("class/league.db")).unwrap(), content);
    }
}
