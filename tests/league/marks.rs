//! `botliga league marks`, and the server's check of what browsers say.

use botliga_league::{Check, Draft, League, LessonRun, LocalExecutor};
use serde_json::{Value, json};

use crate::{LeagueFolder, SANDBOX};

const WALKER: &str = "def bl_act(seen):\n    return {'cmd_vel': {'vx': 1000}}\n";

/// A browser says that this code has passed every try.
fn claim(league: &League, name: &str, lesson: &str, code: &str, has_sandbox: bool) {
    let run = LessonRun { language: "python".into(), code: code.into(), passed: 99, problem: None };
    league.record_run(league.entrant_named(name).unwrap().id, lesson, run, has_sandbox).unwrap();
}

fn class(names: &[&str]) -> LeagueFolder {
    let folder = LeagueFolder::with_league(20, "");
    names.iter().for_each(|name| drop(folder.league().invite(name).unwrap()));
    folder
}

fn marks(folder: &LeagueFolder, columns: [&str; 4]) -> Value {
    let rows = folder.run("league marks class --json").result();
    rows.as_array().unwrap().iter().map(|row| json!(columns.map(|name| &row[name]))).collect()
}

#[test]
fn only_what_the_server_has_run_counts() {
    let Some(sandbox) = SANDBOX.clone() else { return };
    let folder = class(&["ada", "liar"]);
    let league = folder.league();
    claim(&league, "ada", "walk-to-the-ball", WALKER, true);
    claim(&league, "liar", "boss-rookie", "def bl_act(seen):\n    return 1 / 0\n", true);
    claim(&league, "liar", "get-up", WALKER, true);
    claim(&league, "liar", "open-goal", "", true);
    let columns = ["drills_cleared", "bosses_beaten", "evidence", "awaiting_check"];
    assert_eq!(marks(&folder, columns), json!([[0, 0, null, 1], [0, 0, null, 3]]));

    league.check_lessons(&LocalExecutor::new(sandbox)).unwrap();
    let checked = json!([[1, 0, "server", 0], [0, 0, null, 0]]);
    assert_eq!(marks(&folder, columns), checked);
    let lies = league.lesson_progress(league.entrant_named("liar").unwrap().id).unwrap();
    assert!(lies.iter().all(|lie| lie.check == Some(Check::Failed)));
    assert!(lies[0].check_problem.as_ref().unwrap().contains("ZeroDivisionError"), "{lies:?}");
    assert!(lies[1].check_problem.as_ref().unwrap().contains("passed 0 of 10"), "{lies:?}");

    claim(&league, "ada", "walk-to-the-ball", "", true);
    assert_eq!(marks(&folder, columns), checked);
}

#[test]
fn with_no_sandbox_marks_are_the_browsers_word_and_every_pupil_has_a_row() {
    let folder = class(&["Zoë", "=absent", "gone"]);
    let league = folder.league();
    league.retire("gone").unwrap();
    claim(&league, "Zoë", "get-up", "", false);
    claim(&league, "Zoë", "boss-greedy", "", false);
    let rows = marks(&folder, ["name", "drills_cleared", "bosses_beaten", "evidence"]);
    assert_eq!(rows, json!([["=absent", 0, 0, null], ["Zoë", 1, 1, "browser's word"]]));
    folder.run("league marks class").assert_exit(0, &["Zoë", "only the browser's word"]);
    folder.run("league marks class --csv").assert_exit(0, &["2,'=absent,0,0,,0,,,,\n"]);
}

#[test]
fn a_draft_replaces_only_the_one_that_it_goes_on_from() {
    let folder = class(&["ada"]);
    let save = |code: &str, revision| {
        let (language, code) = ("python".to_owned(), code.to_owned());
        let draft = Draft { language, code, revision, base_version: 0, saved_at: 0 };
        folder.league().save_draft(1, &draft).map(|stored| (stored.code, stored.revision))
    };
    assert_eq!(save("school", 0).unwrap(), ("school".to_owned(), 1));
    assert_eq!(save("home", 1).unwrap(), ("home".to_owned(), 2));
    assert_eq!(save("an old tab", 1).unwrap(), ("home".to_owned(), 2));
    assert!(save(&"x".repeat(300_000), 2).unwrap_err().to_string().contains("256 KB"));
}
