use botliga_test_support::Folder;
use serde_json::json;

#[test]
fn a_batch_gives_the_same_results_in_seed_order_on_any_number_of_cores() {
    let folder = Folder::new();
    let batch = |jobs| {
        folder.run(&format!("match soccer greedy random --seed 5 --games 6 --json --jobs {jobs}"))
    };
    let results = batch(1).json_lines();
    assert_eq!(results, batch(3).json_lines());
    assert_eq!(
        results.iter().map(|result| result["seed"].clone()).collect::<Vec<_>>(),
        [5, 6, 7, 8, 9, 10]
    );
    let seat =
        json!({"seat": 4, "team": 1, "name": "random", "missed": 0, "late": 0, "invalid": 0});
    assert_eq!((&results[0]["seats"][4], &results[0]["winner"]), (&seat, &json!(0)));
    folder
        .run("match soccer greedy idle --seed 1 --games 3")
        .assert_exit(0, &["0     greedy      3      0      0"]);
}

#[test]
fn a_recorded_scenario_that_stops_early_verifies_and_exports() {
    let folder = Folder::new();
    let scenario =
        r#"{"phase": {"kind": "play"}, "ball": {"x": 8900, "y": 2000, "vx": 3000}} // a sure goal"#;
    let as_utf16: Vec<u8> =
        format!("\u{feff}{scenario}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    folder.write("goal.json", as_utf16);
    let result = folder
        .run("match soccer idle idle --scenario goal.json --turns 5 --record goal --json")
        .result();
    assert_eq!(
        (&result["score"], &result["turns"], &result["reason"]),
        (&json!([1, 0]), &json!(5), &json!("turn_limit"))
    );

    folder.run("verify goal").assert_exit(0, &["ok", result["hash"].as_str().unwrap()]);
    let lines = folder.recording("goal");
    assert_eq!(
        (lines.len(), &lines[6]["result"], &lines[5]["state"]["max_turns"]),
        (7, &result, &json!(1200))
    );
    assert_eq!(folder.run("export goal --format csv").stdout.lines().count(), 6);
}

#[test]
fn verify_fails_for_what_it_cannot_confirm() {
    let folder = Folder::new();
    folder
        .run("match soccer greedy greedy --games 2 --seed 1 --record game.zst")
        .assert_exit(0, &[]);
    let whole = std::fs::read(folder.path("game-2.zst")).unwrap();
    folder.write("cut", &whole[..whole.len() / 2]);
    let words = [
        "game-1.zst: ok",
        "cut: is cut short",
        "my_bot.py: is not a Botliga recording",
        "gone: cannot be read",
    ];
    folder.run("verify game-1.zst cut my_bot.py gone").assert_exit(1, &words);
    folder.run("export cut").assert_exit(0, &["cut short", "\"turn\":100,"]);
}

#[test]
fn a_wrong_call_exits_with_2_and_says_what_to_do() {
    let folder = Folder::new();
    folder.write("comma.json", "{\"ball\": {\"x\": 4500,5}}");
    for (call, words) in [
        ("match chess idle idle", "the games are soccer"),
        ("match soccer gredy idle", "did you mean `greedy`?"),
        ("match soccer missing.py idle", "`missing.py` is not a house bot"),
        ("match soccer idle", "needs 2 bots"),
        ("match soccer idle idle --variant 5v5", "it has kid-4v4, 1v1, adult-3v3, 2v2"),
        ("match soccer idle idle --seed 9007199254740992", "--seed"),
        (
            "match soccer idle idle --set soccer.accel=0",
            "`soccer.accel` must be a whole number from 10",
        ),
        ("match soccer idle idle --scenario comma.json", "decimal comma"),
    ] {
        folder.run(call).assert_exit(2, &[words]);
    }
}
