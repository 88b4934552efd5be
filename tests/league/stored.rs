//! A database of each schema version, which every later release must open whole.

use std::fs;

use botliga_league::{Check, CupFormat, Fault, Limits};
use botliga_test_support::project_file;
use serde_json::{Value, json};

use crate::LeagueFolder;

const TOKEN: &str = "40f20a9db319f06ddb4c5bdc5ca531e9";
/// Where SQLite keeps `user_version`.
const SCHEMA_VERSION_AT: usize = 63;

fn stored_league(schema: u32) -> LeagueFolder {
    let folder = LeagueFolder::new();
    fs::create_dir(folder.path("class")).unwrap();
    let fixture = project_file(&format!("tests/league/fixtures/schema-{schema}.db"));
    fs::copy(fixture, folder.path("class/league.db")).unwrap();
    folder
}

#[test]
fn schema_1_opens_whole_and_takes_another_cup() {
    let folder = stored_league(1);
    let table = fs::read(project_file("tests/league/fixtures/schema-1-table.json")).unwrap();
    assert_eq!(folder.table(), serde_json::from_slice::<Value>(&table).unwrap());

    let league = folder.league();
    assert_eq!(league.rules().limits, Limits { turn_ms: 30, ..Limits::default() });
    assert_eq!(json!(league.rules().setup.settings)["soccer.half_turns"], 200);
    assert_eq!(league.rules().setup.rules_version(), 1);
    let ada = league.entrant_with_token(TOKEN).unwrap().unwrap();
    assert_eq!(league.source(ada.id, 1).unwrap().unwrap().files()["crash.py"], b"1/0\n");
    assert_eq!(league.source(ada.id, 2).unwrap().unwrap().house_bot(), Some("pro"));
    let history = league.careers().unwrap().history(ada.id).to_vec();
    assert_eq!(history.iter().map(|point| point.version).collect::<Vec<_>>(), [1, 2]);

    let (bracket, bo) = (league.bracket(1).unwrap().unwrap(), league.entrant_named("bo").unwrap());
    let barred = bracket.entries.iter().find(|entry| entry.entrant == bo.id).unwrap().barred;
    assert_eq!((barred, bo.is_retired, bracket.rounds.len()), (Some(Fault::Build), true, 2));
    assert_eq!(bracket.rounds[1].ties[0].winner, bracket.cup.champion);
    let knockout = bracket.rounds.iter().flat_map(|round| &round.ties);
    assert!(knockout.flat_map(|tie| tie.sides).any(|seeded| seeded == bo.id));
    assert!(league.barring_report(1, bo.id).unwrap().unwrap().contains("bad.c"));
    assert!(!league.options().unwrap().has_ladder);
    let adas = folder.search("--entrant ada --version 1 --result forfeited");
    assert!(!adas.is_empty() && adas.iter().all(|played| played["cup"] == 1), "{adas:?}");
    folder.play_cup("").assert_exit(0, &["wins cup 3"]);
    assert_eq!(league.bracket(3).unwrap().unwrap().cup.rules_version, 1);
    let formats: Vec<_> = league.cups().unwrap().iter().map(|cup| cup.format).collect();
    assert_eq!(formats, [CupFormat::First, CupFormat::First, CupFormat::Second]);
    folder.run("league table class").assert_exit(0, &["plays under rules 1"]);
}

#[test]
fn schema_2_keeps_its_verdicts_and_its_pupils_ids() {
    let folder = stored_league(2);
    let league = folder.league();
    let di = league.entrant_named("Di").unwrap().id;
    assert_eq!(league.playing_version(di).unwrap(), Some(1));
    assert!(league.problem_of(di, 2).unwrap().unwrap().contains("ZeroDivisionError"));
    assert_eq!(league.cup(1).unwrap().unwrap().champion, Some(di));

    assert_eq!(league.team(di).unwrap().mates[0].name, "Ed");
    assert_eq!(league.drafts(di).unwrap()[0].code, "# a draft\n");
    assert_eq!(league.lesson_progress(di).unwrap()[0].check, Some(Check::Passed));
    let first_season = folder.run("league table class --ladder --season 1 --json").result();
    assert!(first_season[0]["played"].as_u64() > Some(0) && league.season().number == 2);

    let hand_in = folder.path("export/Ada King_101_assignsubmission_file");
    fs::create_dir_all(&hand_in).unwrap();
    for (name, content) in league.source(1, 1).unwrap().unwrap().files() {
        fs::write(hand_in.join(name), content).unwrap();
    }
    let call = format!("league import class export {}", crate::sandbox_flag());
    folder.run(&call).assert_exit(0, &["unchanged  Ada  version 1"]);
}

#[test]
fn a_newer_or_damaged_database_is_named_and_left_alone() {
    let folder = stored_league(1);
    let mut newer = fs::read(folder.path("class/league.db")).unwrap();
    newer[SCHEMA_VERSION_AT] = 99;
    for (content, words) in [(newer, "schema 99"), (vec![7; 5000], "not a database")] {
        folder.write("class/league.db", &content);
        folder.run("league add class cy idle").assert_exit(1, &[words]);
        assert_ne!(folder.run("league init class --game soccer").code, Some(0));
        assert_eq!(fs::read(folder.path("class/league.db")).unwrap(), content);
    }
}
