//! `botliga tune`, on a free shot that scores only with enough power.

use std::fs;

use botliga_test_support::{Folder, eventually};
use serde_json::json;

const SHOT: &str = r#"{"phase": {"kind": "play"}, "ball": {"x": 7500, "y": 3000}, "robots": [
    {"seat": 0, "x": 7300, "y": 3000, "heading": 0}, {"seat": 1, "x": 500, "y": 500}]}"#;
const MATCH: &str = "--variant 1v1 --scenario shot.json --turns 15 --no-timeout";
const SHOOT: &str = "print(json.dumps({'shoot': {'yaw': 0, 'power': power}}), flush=True)";
const WEAK_SHOT: &str = "{\"title\": \"mine\", \"power\": 100, \"other\": 1.5}";
/// It writes a file in its folder, and crashes if its power is too great.
const COMPILED_BOT: &str = r#"#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static char line[65536];
int main(void) {
    fopen("notes.txt", "w");
    if (!fread(line, 1, 1000, fopen("params.json", "r"))) return 1;
    int power = atoi(strchr(strstr(line, "power"), ':') + 1);
    while (power < 900 && fgets(line, sizeof line, stdin)) {
        printf("{\"shoot\": {\"yaw\": 0, \"power\": %d}}\n", power);
        fflush(stdout);
    }
}
"#;

/// `ada/` holds a whole program that opens its `params.json`, and then runs `body`.
fn folder_with(body: &str) -> Folder {
    let folder = Folder::new();
    folder.write("shot.json", SHOT);
    fs::create_dir(folder.path("ada")).unwrap();
    let read = "power = json.load(open('params.json'))['power']";
    folder.write_bot("ada/main.py", &format!("{read}\n{body}"));
    folder.write("ada/params.json", WEAK_SHOT);
    folder
}

fn tune(arguments: &str) -> String {
    format!("tune soccer {arguments} {MATCH}")
}

fn params_of_ada(folder: &Folder) -> String {
    fs::read_to_string(folder.path("ada/params.json")).unwrap()
}

#[test]
fn a_gain_is_found_short_of_values_that_crash_and_is_written_only_when_asked() {
    let folder = folder_with(SHOOT);
    fs::remove_file(folder.path("ada/main.py")).unwrap();
    folder.write("ada/main.c", COMPILED_BOT);
    let command = tune("ada --param power=0..1000 --games 80 --seed 1");
    let finished = folder.run(&format!("{command} --json"));
    finished.assert_exit(0, &["--write"]);
    let found = finished.result();
    assert_eq!((&found["verdict"], &found["start"]), (&json!("better"), &json!({"power": 100})));
    assert!(found["elo"].as_f64() > found["interval"][0].as_f64(), "{found}");
    assert!(found["interval"][0].as_f64() > Some(0.0), "{found}");
    assert_eq!(params_of_ada(&folder), WEAK_SHOT);
    assert_eq!(fs::read_dir(folder.path("ada")).unwrap().count(), 2);

    folder.run(&format!("{command} --write")).assert_exit(0, &["before", "are now in ada"]);
    let expected = json!({"title": "mine", "power": found["params"]["power"], "other": 1.5});
    assert_eq!(params_of_ada(&folder), format!("{expected:#}\n"));
    let played = folder.run(&format!("match soccer ada idle {MATCH} --seed 1 --json")).result();
    assert_eq!(played["winner"], 0);
}

#[test]
#[cfg_attr(windows, ignore = "it reads a locked file, which only Unix allows")]
fn a_killed_run_goes_on_to_the_result_of_a_whole_run_on_other_cores() {
    // The sixth process waits until the file `go` exists.
    let body = "home = os.environ['XDG_CACHE_HOME'] + '/..'\n\
        open(f'{home}/started/{os.getpid()}', 'w')\n\
        while len(os.listdir(f'{home}/started')) > 5 and not os.path.exists(f'{home}/go'):\n    \
            time.sleep(0.05)\n";
    let folder = folder_with(&format!("{body}{SHOOT}"));
    fs::create_dir(folder.path("started")).unwrap();
    let started = || fs::read_dir(folder.path("started")).unwrap().count();
    let command =
        tune("ada --param power=0..1000 --vs idle --vs random --games 16 --compare-games 2 --json");

    let running = folder.start(&format!("{command} --jobs 1"));
    let saved_lines = || {
        let runs = fs::read_dir(folder.path("cache/botliga/tuning")).ok()?.flatten();
        let saved = runs.filter_map(|run| fs::read_to_string(run.path().join("outcomes")).ok());
        saved.map(|text| text.lines().count()).max()
    };
    eventually("four saved matches", || (started() == 6 && saved_lines()? == 5).then_some(()));
    folder.run(&command).assert_exit(1, &["running already"]);
    drop(running);
    folder.write("go", "");

    let resumed = folder.run(&format!("{command} --jobs 2"));
    resumed.assert_exit(0, &["Going on after 4 of 18 matches"]);
    assert_eq!(started(), 6 + 1 + 12 + 2 * 2, "one match to read the values, and the rest");
    let seed = &resumed.result()["seed"];
    assert_eq!(folder.run(&format!("{command} --jobs 3 --seed {seed}")).result(), resumed.result());
}

#[test]
fn luck_is_no_gain_and_is_not_written() {
    let folder = folder_with(&format!("power = 1000\n{SHOOT}"));
    let command = tune("ada --param power=200..900 --games 4 --compare-games 6 --write --json");
    let finished = folder.run(&command);
    finished.assert_exit(0, &["no difference", "outside 200..900", "Nothing was written"]);
    let found = finished.result();
    assert_eq!((&found["verdict"], &found["elo"]), (&json!("undecided"), &json!(0.0)));
    assert_eq!(params_of_ada(&folder), WEAK_SHOT);
}

#[test]
fn values_that_crash_are_named_and_lose() {
    let folder = folder_with(&format!("assert power < 200\n{SHOOT}"));
    let finished =
        folder.run(&tune("ada --param power=500..501 --games 2 --compare-games 2 --json"));
    finished.assert_exit(0, &["AssertionError", "failed with power=500", "in 4 of 4 matches"]);
    assert_eq!(finished.result()["lost"], 2);
}

#[test]
fn a_lone_program_needs_no_params_file_and_may_read_it_beside_itself() {
    let folder = folder_with(SHOOT);
    folder.write("ada/data.txt", "");
    fs::remove_file(folder.path("ada/params.json")).unwrap();
    let read = "open('data.txt')\nhere = os.path.dirname(os.path.abspath(__file__))\n\
        power = json.load(open(os.path.join(here, 'params.json')))['power']";
    folder.write_bot("ada/main.py", &format!("{read}\n{SHOOT}"));
    let command = tune("ada/main.py --param power=0..1000 --games 2 --compare-games 2 --json");
    let finished = folder.run(&command);
    assert_eq!(finished.result()["start"], json!({"power": 500}));
    assert!(!finished.stderr.contains("no difference"), "{finished:?}");
}

#[test]
fn a_starter_tells_its_defaults_and_its_names() {
    let folder = folder_with(SHOOT);
    folder.run("new soccer python bob").assert_exit(0, &[]);
    let code = "from botliga_main import param\n\
        def bl_act(seen):\n    \
            range(param('depth', 2))\n    \
            return {'shoot': {'yaw': param('yaw', 0.5), 'power': param('power', 1000)}}\n";
    folder.write("bob/bot.py", code);
    folder.write("bob/params.json", "{\"power\": 900, \"stale\": 1}");
    let ranges = "--param power=0..1000 --param yaw=0..1 --param depth=1..3";
    let finished = folder.run(&tune(&format!("bob {ranges} --games 2 --compare-games 2 --json")));
    assert_eq!(finished.result()["start"], json!({"power": 900, "yaw": 0.5, "depth": 2}));
    assert!(!finished.stderr.contains("warning"), "{finished:?}");

    let unread = folder.run(&tune("bob --param stale=0..9"));
    unread.assert_exit(2, &["never reads", "`stale`", "`depth`, `power`, `yaw`"]);
}

#[test]
fn a_wrong_call_is_refused_with_its_cause() {
    let folder = folder_with(SHOOT);
    folder.write_bot("dead.py", "1 / 0");
    for (arguments, code, cause) in [
        ("ada --param power=9..1", 2, "write power=1..9"),
        ("ada --param power=1..9 --param power=2..3", 2, "two ranges"),
        ("greedy --param power=1..9", 2, "house bot"),
        ("ada --param powre=1..9", 2, "did you mean `power`"),
        ("ada --param title=1..9", 2, "not a number"),
        ("dead.py --param power=1..9", 1, "dead does not play"),
        ("ada --param power=1..9 --vs dead.py", 1, "dead does not play"),
    ] {
        let finished = folder.run(&tune(arguments));
        finished.assert_exit(code, &[cause]);
        assert_eq!(finished.stdout, "");
    }
    for (content, cause) in [("[1]", "one object"), ("{\"power\": 0,5}", "decimal comma")] {
        folder.write("ada/params.json", content);
        folder.run(&tune("ada --param power=1..9")).assert_exit(2, &["params.json", cause]);
    }
}
