//! Bots that print, dawdle, crash and make mistakes.

use botliga_test_support::{BOTLIGA, Finished, Folder, PYTHON, Running};
use serde_json::{Value, json};

const WALK: &str = r#"print('{"cmd_vel": {"vx": 300}}', flush=True)"#;

fn play(body: &str, flags: &str) -> Finished {
    let folder = Folder::new();
    folder.write_bot("bot.py", body);
    let turns = if flags.contains("--turns") { "" } else { "--turns 30" };
    folder.run(&format!("match soccer bot.py idle --variant 1v1 --seed 1 --json {turns} {flags}"))
}

/// As [`play`], where a busy machine cannot make the bot miss a turn.
fn play_patiently(body: &str) -> Finished {
    play(body, "--no-timeout")
}

fn quiet_hash() -> Value {
    play_patiently(WALK).result()["hash"].clone()
}

#[test]
fn printing_does_not_change_the_match() {
    let noisy = play_patiently(&format!(
        "print('hello'); print(42); print([1, 2]); print('\\x1b[2J')\n{WALK}\nprint('after')"
    ));
    assert_eq!(noisy.result()["hash"], quiet_hash());
    assert_ne!(play_patiently("print('{}', flush=True)").result()["hash"], quiet_hash());
    assert_eq!(noisy.stderr.matches("[bot seat 0] after").count(), 30);
    assert!(!noisy.stderr.contains('\u{1b}'));
}

#[test]
fn any_platforms_text_output_is_read() {
    for encoding in ["utf-8-sig", "utf-16", "cp1252"] {
        let body = format!(
            "if seen['turn'] == 0: sys.stdout.reconfigure(encoding='{encoding}', newline='\\r\\n')\n{WALK}\nprint('K\\xf6ln')"
        );
        assert_eq!(play_patiently(&body).result()["hash"], quiet_hash(), "{encoding}");
    }
}

#[test]
fn a_flood_on_stderr_is_drained_and_the_log_is_capped() {
    for flood in ["'x' * 2**20", "('x' * 63 + '\\n') * 2**14"] {
        let finished = play_patiently(&format!("sys.stderr.write({flood})\n{WALK}"));
        assert_eq!(finished.result()["hash"], quiet_hash());
        assert!(finished.stderr.len() < 300_000);
    }
}

#[test]
fn a_bot_that_never_flushes_is_told_to_and_holds_nothing_up() {
    let finished = play("print('{}')", "");
    assert_eq!(finished.result()["seats"][0]["missed"], 30);
    assert!(finished.stderr.contains("flush"), "{finished:?}");
}

#[test]
fn a_slow_start_or_a_breakpoint_misses_no_turn() {
    let slow_start = play(&format!("time.sleep(5)\n{WALK}"), "--turns 1");
    assert_eq!(slow_start.result()["seats"][0]["missed"], 0);
    let breakpoint = format!("if seen['turn'] == 3: time.sleep(0.3)\n{WALK}");
    assert_eq!(
        play(&breakpoint, "--no-timeout --set turn_timeout_ms=10").result()["hash"],
        quiet_hash()
    );
}

#[test]
fn a_bot_that_overran_gets_no_backlog() {
    let body = format!(
        "print('turn', seen['turn'], file=sys.stderr)\nif seen['turn'] == 3: time.sleep(1)\n{WALK}"
    );
    let finished = play(&body, "--set turn_timeout_ms=200");
    assert!(finished.result()["seats"][0]["missed"].as_u64().unwrap() >= 1);
    assert!(
        finished.stderr.contains("took more than 200ms") && !finished.stderr.contains("turn 4\n"),
        "{finished:?}"
    );
}

#[test]
fn a_crash_is_shown_once_and_the_match_goes_on() {
    let finished = play(
        &format!("if seen['turn'] == 10: sys.exit('out of ideas')\n{WALK}"),
        "--no-timeout --games 2",
    );
    for result in finished.json_lines() {
        assert_eq!((&result["turns"], &result["seats"][0]["missed"]), (&json!(30), &json!(20)));
    }
    assert_eq!(finished.stderr.matches("ended early").count(), 1);
    finished.assert_exit(0, &[": 1)", "stderr:\n    out of ideas"]);
}

#[test]
fn a_bad_answer_is_invalid_and_is_explained_once() {
    for (answer, explanation) in [
        ("json.dumps({'cmd_vel': {'vx': float('nan')}})", "`cmd_vel.vx` must be a number, not NaN"),
        ("json.dumps({'shoot': {'power': str(seen['turn'])}})", "`shoot.power` must be a number"),
        ("{'get_up': True}", "json.dumps"),
        ("'{\"get_up\": ' + ' ' * seen['turn'] + 'True}'", "broken JSON at `get_up`"),
        ("'{' + ' ' * 99999 + '}'", "limit of 64 KB"),
    ] {
        let finished = play_patiently(&format!("print({answer}, flush=True)"));
        assert_eq!(finished.result()["seats"][0]["invalid"], 30);
        assert_eq!(finished.stderr.matches(explanation).count(), 1, "{finished:?}");
    }
}

#[test]
fn each_seat_of_each_match_has_a_process_of_its_own() {
    let folder = Folder::new();
    folder.write_bot(
        "bot.py",
        &format!("open(f'pid-{{os.getpid()}}', 'a').write(str(seen['you']))\n{WALK}"),
    );
    let mut command =
        folder.command(&BOTLIGA, "match soccer --games 2 --turns 3 --no-timeout idle");
    Running::new(command.arg(format!("{PYTHON} bot.py"))).finish().assert_exit(0, &["1     bot"]);
    let files = std::fs::read_dir(&folder.0).unwrap().map(|entry| entry.unwrap().path());
    let files =
        files.filter(|path| path.file_name().unwrap().to_string_lossy().starts_with("pid-"));
    let mut seats_seen: Vec<String> =
        files.map(|path| std::fs::read_to_string(path).unwrap()).collect();
    seats_seen.sort();
    assert_eq!(seats_seen, ["444", "444", "555", "555", "666", "666", "777", "777"]);
}

#[test]
fn a_source_file_is_compiled_and_its_errors_are_shown() {
    let folder = Folder::new();
    folder.write(
        "bot.rs",
        r#"fn main() { for _ in std::io::stdin().lines() { println!("{{}}"); } }"#,
    );
    assert_eq!(
        folder.run("match soccer bot.rs idle --turns 5 --json --no-timeout").result()["seats"][0]["missed"],
        0
    );
    folder.write("bot.rs", "fn main() { oops }");
    folder.run("match soccer bot.rs idle").assert_exit(1, &["bot.rs does not compile", "oops"]);
}

#[test]
fn a_line_without_end_and_deep_json_are_refused_by_name() {
    let folder = Folder::new();
    let call = "match soccer bot.py idle --variant 1v1 --turns 1 --no-timeout";
    let endless =
        "for _ in range(100_000): print('{\"say\":\"' + 'a' * 10_000, end='', flush=True)";
    folder.write_bot("bot.py", &format!("{endless}\ntime.sleep(300)"));
    folder.run(call).assert_exit(0, &["longer than the limit of 64 KB"]);

    folder.write_bot("bot.py", "print('{\"cmd_vel\":' + '[' * 50_000, flush=True)");
    folder.run(call).assert_exit(0, &["recursion limit"]);
}
