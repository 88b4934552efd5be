//! What counts as a bot on its author's computer, and what the author is told.

use std::fs;

use botliga_test_support::{BOTLIGA, Finished, Folder};

use crate::assert_faultless;

const WALKS: &str = "def bl_act(seen):\n    return {'cmd_vel': {'vx': 500}}\n";
const FLAGS: &str = "--variant 1v1 --turns 3 --no-timeout";

fn folder_with(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    for (path, text) in files {
        fs::create_dir_all(folder.path(path).parent().unwrap()).unwrap();
        folder.write(path, text);
    }
    folder
}

fn play(folder: &Folder, bot: &str) -> Finished {
    folder.run(&format!("match soccer {bot} idle {FLAGS} --json"))
}

#[test]
fn a_folder_runs_in_itself_and_a_lone_file_in_the_callers_folder() {
    let bot = format!("print('read', open('tuning').read())\n{WALKS}");
    let folder = folder_with(&[("tuning", "outer"), ("ada/tuning", "inner"), ("ada/my.py", &bot)]);
    play(&folder, "ada").assert_exit(0, &["[ada seat 0] read inner"]);
    play(&folder, "ada/my.py").assert_exit(0, &["[my seat 0] read outer"]);
}

#[test]
fn a_traceback_points_at_the_authors_own_file() {
    let folder = folder_with(&[("ada/src/bot-1.py", "def bl_act(seen):\n    return sen")]);
    let place = format!("{}\", line 2", folder.path("ada").join("src").join("bot-1.py").display());
    let finished = play(&folder, "ada");
    finished.assert_exit(0, &[&place, "NameError"]);
    assert!(!finished.stderr.contains("<string>"));
}

#[test]
fn a_start_script_and_a_lone_javascript_function_play() {
    let answers = "while read -r line; do echo '{}'; done";
    let script = "export const bl_act = () => ({});";
    let folder = folder_with(&[("ada/run.sh", answers), ("ada/notes", ""), ("bot.js", script)]);
    assert_faultless(&play(&folder, "ada").result());
    assert_faultless(&play(&folder, "bot.js").result());
}

#[test]
fn a_doubt_names_the_candidates_and_a_manifest_settles_it() {
    let other = format!("print('the wild one')\n{WALKS}");
    let folder = folder_with(&[("ada/careful.py", WALKS), ("ada/wild.py", &other)]);
    play(&folder, "ada").assert_exit(2, &["`wild.py`", "`careful.py`", "botliga.json"]);
    folder.write("ada/botliga.json", r#"{"main": "wlid.py"}"#);
    play(&folder, "ada").assert_exit(2, &["did you mean `wild.py`"]);
    folder.write("ada/botliga.json", r#"{"main": "wild.py", "gmae": 1, "Game": "Rumble"}"#);
    play(&folder, "ada")
        .assert_exit(0, &["the wild one", "made for rumble", "did you mean `game`"]);
}

#[test]
fn a_starter_of_the_first_release_still_knows_its_game() {
    let folder =
        folder_with(&[("rob/bot.py", WALKS), ("rob/README.md", "# A Botliga bot for rumble\n")]);
    play(&folder, "rob").assert_exit(0, &["rob was made for rumble"]);
}

#[test]
fn a_changed_bot_leaves_no_old_build_behind() {
    let folder = Folder::new();
    for speed in 1..4 {
        folder.write(
            "bot.js",
            format!("export const act = () => ({{ cmd_vel: {{ vx: {speed} }} }});"),
        );
        assert_faultless(&play(&folder, "bot.js").result());
    }
    // Only Linux takes its cache folder from the test's environment.
    if cfg!(target_os = "linux") {
        let builds = fs::read_dir(folder.path("cache/botliga/builds")).unwrap().flatten();
        assert_eq!(builds.filter(|build| build.path().is_dir()).count(), 1);
    }
}

#[test]
fn a_forgotten_return_is_named_once() {
    let folder = folder_with(&[("a.py", "def bl_act(seen): {}"), ("a.js", "function bl_act() {}")]);
    for bot in ["a.py", "a.js"] {
        assert_eq!(play(&folder, bot).stderr.matches("is a `return` missing?").count(), 1, "{bot}");
    }
}

#[test]
fn a_breakpoint_and_a_hung_bot_are_named_while_they_are_waited_for() {
    let stops = "def bl_act(seen):\n    breakpoint()\n    return {}";
    let hangs = "import time\ndef bl_act(seen): time.sleep(60)";
    let folder = folder_with(&[("stops.py", stops), ("hangs.py", hangs)]);
    folder.start(&format!("match soccer stops.py idle {FLAGS}")).await_stderr("`breakpoint()`");
    folder.run(&format!("match soccer idle idle {FLAGS} --record game")).assert_exit(0, &[]);
    folder.start("debug game --seat 0 hangs.py").await_stderr("endless loop");
}

#[cfg(unix)]
#[test]
fn a_quoted_command_is_named_after_its_program() {
    let folder = folder_with(&[("my bots/b", "#!/bin/sh\nwhile read -r line; do echo '{}'; done")]);
    let program = folder.path("my bots/b");
    fs::set_permissions(&program, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    let mut command = folder.command(&BOTLIGA, &format!("match soccer {FLAGS} --json idle"));
    let finished =
        botliga_test_support::Running::new(command.arg(format!("{program:?} --x"))).finish();
    assert_eq!(finished.result()["seats"][1]["name"], "b");
}

#[test]
fn check_says_what_a_league_would_take_and_refuse() {
    let bot = format!("import tactics\nNAME = 'tuning.json'\n{WALKS}");
    let folder =
        folder_with(&[("ada/a.py", &bot), ("ada/tactics.py", ""), ("ada/tuning.json", "")]);
    let check = |bot| folder.run(&format!("check soccer {bot} {FLAGS}"));
    check("ada/a.py").assert_exit(0, &["also took `tactics.py`", "left out `tuning.json`"]);
    folder.write("ada/weights.bin", vec![0; 9 << 20]);
    check("ada").assert_exit(0, &["a league would refuse it", "8 MB", "`weights.bin`"]);
}

#[test]
fn a_bot_that_makes_a_room_is_told_to_name_its_game() {
    let folder = Folder::new();
    let (_server, address) = folder.serve("");
    folder.run(&format!("bot my_bot.py --room new --server {address}")).assert_exit(1, &["--game"]);
}

#[test]
fn a_chatty_bot_plays_on_when_nobody_reads_its_log() {
    use std::process::Stdio;
    let bot = WALKS.replace("    return", "    print('x' * 1900)\n    return");
    let folder = folder_with(&[("chatty.py", &bot)]);
    let settings = "--game soccer --variant 1v1 --pace fast --set soccer.half_turns=50";
    let (_server, address) = folder.serve(&format!("{settings} --set turn_timeout_ms=30000"));
    let _rival = folder.start(&format!("bot idle --matches 1 --server {address}"));
    let call = format!("bot chatty.py --matches 1 --json --no-timeout --server {address}");
    let mut command = folder.command(&BOTLIGA, &call);
    let mut chatty = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    botliga_test_support::eventually("the bot's exit", || chatty.try_wait().unwrap());
    assert_faultless(&serde_json::from_slice(&chatty.wait_with_output().unwrap().stdout).unwrap());
}
