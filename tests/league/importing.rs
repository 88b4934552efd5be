//! `botliga league import`, and which version of an entrant plays.

use serde_json::{Value, json};

use crate::untidy::{self, Files};
use crate::{LeagueFolder, sandbox_flag};

const WALKS: &str = "def bl_act(seen):\n    return {'cmd_vel': {'vx': 500}}\n";
const RUNS: &str = "def bl_act(seen):\n    return {'cmd_vel': {'vx': 900}}\n";

fn files(given: &[(&str, &str)]) -> Files {
    given.iter().fold(Files::default(), |files, (path, text)| files.with(path, *text))
}

fn import(folder: &LeagueFolder, export: &str) -> Vec<Value> {
    let call = format!("league import class {export} --json {}", sandbox_flag());
    // With no deadline, since a busy machine takes minutes to compile a class.
    let output = folder.command(&botliga_test_support::BOTLIGA, &call).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn import_zip(folder: &LeagueFolder, export: &Files) -> Vec<Value> {
    folder.write("export.zip", export.zip());
    import(folder, "export.zip")
}

/// Such as `ada entered 1`, with the version that plays.
fn outcomes(rows: &[Value]) -> Vec<String> {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let line =
        |row: &Value| format!("{} {} {}", text(&row["name"]), text(&row["status"]), row["version"]);
    rows.iter().map(line).collect()
}

#[test]
fn an_untidy_class_is_entered_whole_and_only_once() {
    // Compilers are slow, so the rest of the class is left to `cargo bench --bench import`.
    let chosen = ["python", "javascript", "java, a renamed", "c, src", "rust, a module"];
    let mut class = untidy::class();
    class.retain(|(name, _)| chosen.iter().any(|start| name.starts_with(start)));
    let folder = LeagueFolder::with_league(60, "");
    folder.write("export.zip", untidy::moodle_export(&class));
    for wanted in ["entered", "unchanged"] {
        let rows = import(&folder, "export.zip");
        assert_eq!(rows.len(), class.len());
        rows.iter().for_each(|row| {
            assert_eq!((&row["status"], &row["version"]), (&json!(wanted), &json!(1)), "{row}")
        });
    }
}

#[test]
fn moodle_keeps_namesakes_apart_and_a_broken_hand_in_leaves_the_last_version_playing() {
    let folder = LeagueFolder::with_league(5, "");
    let (first, second) =
        ("Ana López_11_assignsubmission_file", "Ana López_12_assignsubmission_file");
    let export = files(&[
        (&format!("{first}/bot.py"), WALKS),
        (&format!("{second}/bot.py"), WALKS),
        ("Bo_13_assignsubmission_file_my bot.py", WALKS),
        ("Cy_14_assignsubmission_onlinetext/onlinetext.html", ""),
    ]);
    let rows = import_zip(&folder, &export);
    let wanted =
        ["Ana López (11) entered 1", "Ana López (12) entered 1", "Bo entered 1", "Cy refused null"];
    assert_eq!(outcomes(&rows), wanted);
    assert!(rows[3]["why"].as_str().unwrap().contains("hand in the source files"));

    // Bo has entered a newer version since, which his old hand-in must not replace.
    folder.run("league add class Bo idle").assert_exit(0, &["version 2"]);
    let export = export.with(&format!("{first}/bot.py"), RUNS);
    let export = export.with(&format!("{second}/bot.py"), format!("import numpyy\n{RUNS}"));
    let rows = import_zip(&folder, &export);
    let wanted = [
        "Ana López (11) entered 2",
        "Ana López (12) refused 1",
        "Bo unchanged 2",
        "Cy refused null",
    ];
    assert_eq!(outcomes(&rows), wanted);

    let report = folder.run(&format!("league import class export.zip {}", sandbox_flag()));
    report
        .assert_exit(0, &["version 1 still plays", "numpyy", "2 unchanged, 0 entered, 2 refused"]);
    let league = folder.league();
    assert_eq!(
        league.versions(league.entrant_named("Ana López (12)").unwrap().id).unwrap().len(),
        2
    );
    folder.run("league entrants class").assert_exit(0, &["cannot play, so version 1 plays"]);
}

#[test]
fn canvas_joins_a_pupils_files_and_gives_resent_ones_their_names_back() {
    let folder = LeagueFolder::with_league(5, "");
    let export = files(&[
        ("kingada_LATE_7_901_bot-1.py", "from tactics import bl_act"),
        ("kingada_LATE_7_902_tactics-2.py", WALKS),
        ("kingada_LATE_7_903_report.pdf", ""),
        ("kingada_8_904_bot.py", RUNS),
    ]);
    let export = export.and(files(&[("bot.py", WALKS)]).zipped("leebo_9_905_work.zip"));
    let wanted = ["kingada (7) entered 1", "kingada (8) entered 1", "leebo entered 1"];
    assert_eq!(outcomes(&import_zip(&folder, &export)), wanted);
}

#[test]
fn github_classroom_names_pupils_by_their_accounts_and_a_removed_one_stays_out() {
    let folder = LeagueFolder::with_league(5, "");
    let export = files(&[
        ("week-1-ada-k/bot.py", WALKS),
        ("week-1-ada-k/.git/HEAD", ""),
        ("week-1-bo/a.py", WALKS),
        ("week-1-bo/b.py", RUNS),
        ("week-1-bo/.git/HEAD", ""),
    ]);
    export.write_to(&folder.path("week-1-submissions"));
    let rows = import(&folder, "week-1-submissions");
    assert_eq!(outcomes(&rows), ["ada-k entered 1", "bo refused null"]);
    assert!(rows[1]["why"].as_str().unwrap().contains("`a.py` and `b.py`"));

    assert_eq!(outcomes(&import_zip(&folder, &export))[0], "ada-k unchanged 1");
    folder.run("league remove class ada-k").assert_exit(0, &[]);
    assert_eq!(outcomes(&import_zip(&folder, &export))[0], "ada-k refused null");
    assert!(folder.league().entrant_named("ada-k").unwrap().is_retired);
}

#[test]
fn a_bad_zip_costs_only_its_pupil_and_a_bad_export_enters_nobody() {
    let folder = LeagueFolder::with_league(5, "");
    let bot = files(&[("bot.py", WALKS)]);
    let export = files(&[("ada.py", WALKS), ("cut.zip", "PK\x03\x04")])
        .and(bot.zipped("1.zip").zipped("2.zip").zipped("3.zip").zipped("deep.zip"))
        .and(bot.clone().with("weights.bin", vec![0; 9 << 20]).zipped("huge.zip"))
        .and(bot.clone().with("../../escaped.py", "").zipped("sly.zip"));
    let rows = import_zip(&folder, &export);
    assert_eq!(outcomes(&rows)[0], "ada entered 1");
    for (row, why) in
        rows[1..].iter().zip(["damaged", "too deep", "`weights.bin`", "stays in its folder"])
    {
        assert!(row["why"].as_str().unwrap().contains(why), "{row}");
    }
    assert_eq!(rows.len(), 5);

    let refused = |export: Vec<u8>, why| {
        folder.write("bad.zip", export);
        folder
            .run(&format!("league import class bad.zip {}", sandbox_flag()))
            .assert_exit(2, &[why]);
    };
    refused(Files::starter("python").zip(), "league add");
    refused(Files::default().zip(), "no hand-ins");
    refused(b"a,b".to_vec(), "not a zip");
    assert_eq!(folder.league().entrants().unwrap().len(), 1);
}

#[test]
fn a_version_that_cannot_play_is_stored_and_the_last_that_can_still_plays() {
    let folder = LeagueFolder::with_league(5, "");
    let add = |source: &str, flag: &str| {
        folder.write("bot.py", source);
        folder.run(&format!("league add class ada bot.py {flag}"))
    };
    add(WALKS, sandbox_flag()).assert_exit(0, &["version 1"]);
    let invalid = "def bl_act(seen): return {'cmd_vel': 'fast'}";
    for (source, why) in
        [("", "crashed"), ("def bl_act(seen): return sen", "NameError"), (invalid, "cmd_vel")]
    {
        add(source, sandbox_flag()).assert_exit(0, &["so version 1 still plays", why]);
    }
    // Nobody has tried these two, so the cup does.
    add("import numpyy", "--no-trial").assert_exit(0, &["version 5"]);
    add("(", "--no-trial").assert_exit(0, &["version 6"]);
    folder.enter("idle");
    folder.play_cup("");
    folder.assert_always("ada", "");
    assert!(folder.table().as_array().unwrap().iter().all(|row| row["version"] == 1));
}
