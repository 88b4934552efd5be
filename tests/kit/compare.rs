//! `botliga compare`.

use botliga_test_support::Folder;
use serde_json::{Value, json};

fn compare(arguments: &str) -> Value {
    let flags = "--variant 1v1 --turns 300 --seed 1 --json";
    Folder::new().run(&format!("compare soccer {arguments} {flags}")).result()
}

#[test]
fn a_clear_gap_is_found_soon_and_on_any_number_of_cores() {
    let better = compare("greedy idle --jobs 1");
    assert_eq!(better["verdict"], "better");
    assert!(better["games"].as_u64() < Some(60) && better["interval"][0].as_f64() > Some(0.0));
    assert_eq!(compare("greedy idle --jobs 3"), better);

    let worse = compare("idle greedy --jobs 1");
    assert_eq!((&worse["verdict"], &worse["lost"]), (&json!("worse"), &better["won"]));
}

#[test]
fn a_bot_splits_every_pair_with_itself() {
    let even = compare("greedy greedy --jobs 1");
    assert_eq!((&even["verdict"], &even["elo"]), (&json!("even"), &json!(0.0)));
    assert_eq!(even["pairs"], json!([0, 0, even["games"].as_u64().unwrap() / 2, 0, 0]));
    assert!(even["won"].as_u64() > Some(0));
}

#[test]
fn it_says_when_it_cannot_tell() {
    let folder = Folder::new();
    folder.run("compare rumble pro greedy --games 4").assert_exit(0, &["undecided", "95%"]);
    folder.run("compare rumble pro greedy --variant ffa").assert_exit(2, &["two teams"]);
}

#[test]
fn a_clean_sweep_is_told_in_words() {
    for (bots, words) in [("pro idle", "won every match"), ("idle pro", "lost every match")] {
        let finished = Folder::new().run(&format!("compare soccer {bots} --variant 1v1 --seed 1"));
        finished.assert_exit(0, &[words, "Elo, with 95% confidence"]);
        assert!(!finished.stdout.contains("inf "), "{finished:?}");
    }
}

#[test]
fn a_sweep_has_a_finite_lead_in_json() {
    let (won, lost) = (compare("pro idle"), compare("idle pro"));
    assert_eq!((&won["won"], &won["interval"][1]), (&won["games"], &Value::Null));
    assert!(won["elo"].as_f64() > won["interval"][0].as_f64(), "{won}");
    assert!(lost["elo"].as_f64().unwrap() < lost["interval"][1].as_f64().unwrap(), "{lost}");
}

#[test]
fn several_opponents_each_get_the_result_that_they_would_get_alone() {
    let folder = Folder::new();
    let flags = "--variant 1v1 --turns 300 --seed 1 --games 20";
    let together = folder.run(&format!("compare soccer greedy idle random {flags} --json"));
    let alone = ["idle", "random"].map(|old| compare(&format!("greedy {old} --games 20")));
    assert_eq!(together.json_lines(), alone);

    let mistyped = folder.run(&format!("compare soccer greedy idle randon {flags}"));
    mistyped.assert_exit(2, &["did you mean `random`"]);
    assert_eq!(mistyped.stdout, "", "every bot is found before any match is played");
}

#[test]
fn a_dead_bot_is_named_after_one_pair_and_gets_no_verdict() {
    let folder = Folder::new();
    folder.write_bot("dead.py", "1 / 0");
    for bots in ["dead.py idle", "idle dead.py"] {
        let finished = folder.run(&format!("compare soccer {bots} --variant 1v1 --turns 50"));
        finished.assert_exit(1, &["ZeroDivisionError", "does not play", "of 100 answers"]);
        assert_eq!(finished.stdout, "");
    }
}
