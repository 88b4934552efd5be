use std::fs;

use botliga_test_support::{BOTLIGA, Running, eventually};
use serde_json::Value;

use crate::LeagueFolder;

fn class_of_five() -> LeagueFolder {
    let folder = LeagueFolder::with_league(150, "");
    folder.enter("my_bot.py greedy pro random idle");
    folder
}

fn matches_played(folder: &LeagueFolder) -> usize {
    folder.league().matches(1).unwrap().len()
}

#[test]
fn a_cup_rates_everybody_and_leaves_recordings_that_verify() {
    let folder = class_of_five();
    folder.play_cup("--seed 3").assert_exit(0, &["Round robin", "Semi-finals", "Final"]);

    let table = folder.table();
    let rows = table.as_array().unwrap();
    let matches = folder.run("league matches class --json").json_lines();
    let total = |key: &str| rows.iter().map(|row| row[key].as_u64().unwrap()).sum::<u64>();
    let keys: Vec<&String> = rows[0].as_object().unwrap().keys().take(7).collect();
    assert_eq!(keys, ["rank", "name", "rating", "played", "won", "drawn", "lost"]);
    assert_eq!(matches.iter().filter(|played| played["knockout"] == false).count(), 20);
    assert_eq!([total("played"), total("won")], [2 * matches.len() as u64, total("lost")]);
    assert_eq!([total("cups_won"), total("forfeited")], [1, 0]);
    let rating = |name| rows.iter().find(|row| row["name"] == name).unwrap()["rating"].as_f64();
    assert!(rating("pro") > rating("idle") && rating("greedy") > rating("random"), "{table}");
    assert!(rows.is_sorted_by(|upper, lower| upper["rating"].as_f64() >= lower["rating"].as_f64()));

    let programs = |played: &&Value| played["teams"][0] == "my_bot.py";
    let played = matches.iter().find(programs).unwrap();
    let (recording, rival) = (played["recording"].as_str().unwrap(), &played["teams"][1]);
    folder.run(&format!("verify {recording}")).assert_exit(0, &["ok"]);
    let (rival, seed) = (rival.as_str().unwrap(), &played["seed"]);
    let alone = folder.run(&format!(
        "match soccer my_bot.py {rival} --variant 1v1 --set soccer.half_turns=150 \
         --seed {seed} --no-timeout --json"
    ));
    assert_eq!(
        alone.result()["hash"],
        folder.recording(recording).pop().unwrap()["result"]["hash"]
    );
}

#[test]
fn a_cup_that_is_killed_again_and_again_ends_with_the_table_of_an_unbroken_one() {
    let (whole, broken) = (class_of_five(), class_of_five());
    whole.play_cup("--seed 3 --jobs 1");
    for matches in [0, 1, 7, 19, 21] {
        let _killed_when_dropped = broken.start_cup("--seed 3 --jobs 3");
        let has_begun = || !broken.league().cups().unwrap().is_empty();
        eventually("matches", || (has_begun() && matches_played(&broken) >= matches).then_some(()));
    }
    broken.play_cup("--seed 3");
    assert_eq!(broken.table(), whole.table());

    // As after a kill that came just too late.
    broken.play_cup("--seed 3").assert_exit(0, &["with this seed already"]);
    assert_eq!(broken.table(), whole.table());
    broken.play_cup("--seed 4").assert_exit(0, &["wins cup 2"]);
}

/// Its first match waits for the file `go`.
pub(crate) fn held_cup() -> (LeagueFolder, Running) {
    let folder = LeagueFolder::with_league(5, "--set league.time_bank_ms=60000");
    let (waiting, go) = (folder.path("waiting"), folder.path("go"));
    let wait = format!("open({waiting:?}, 'w'); time.sleep(0.01)");
    let hold = format!("while seen['turn'] == 1 and not os.path.exists({go:?}): {wait}");
    folder.write_bot("held.py", &format!("{hold}\n{}", crate::ANSWER));
    folder.enter("held.py idle");
    let cup = folder.start("league cup class --seed 1 --no-sandbox");
    eventually("the bot to wait", || waiting.exists().then_some(()));
    (folder, cup)
}

#[test]
fn a_second_run_is_turned_away_and_a_new_upload_waits_for_the_next_cup() {
    let (folder, cup) = held_cup();
    folder.start_cup("").finish().assert_exit(1, &["already running"]);
    folder.run("league discard class").assert_exit(1, &["already running"]);
    folder.write("held.py", "1 / 0");
    folder.enter("held.py greedy");
    folder.run("league table class").assert_exit(0, &["unfinished", "greedy"]);
    folder.write("go", "");

    cup.finish().assert_exit(0, &["wins cup 1"]);
    folder.assert_always("held.py", "");
    assert_eq!(folder.faults_of("greedy"), [""; 0]);
}

#[test]
fn an_unfinished_cup_must_be_resumed_or_discarded() {
    let (folder, cup) = held_cup();
    drop(cup);
    folder.write("go", "");
    folder.run("league bracket class").assert_exit(0, &["Unfinished"]);
    folder.start_cup("--seed 2").finish().assert_exit(2, &["cup 1 is unfinished and has seed 1"]);
    folder.run("league discard class").assert_exit(0, &["cup 1"]);
    folder.run("league cup class --seed 2 --no-sandbox").assert_exit(0, &["cup 1 (seed 2)"]);
    folder.run("league discard class").assert_exit(2, &["no unfinished cup"]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_a_cup_at_once_and_costs_nobody_a_match() {
    let (folder, cup) = held_cup();
    let process = nix::unistd::Pid::from_raw(cup.child.id() as i32);
    nix::sys::signal::kill(process, nix::sys::signal::Signal::SIGINT).unwrap();
    cup.finish().assert_exit(1, &["the same command resumes it"]);
    folder.write("go", "");
    folder.run("league cup class --no-sandbox").assert_exit(0, &["cup 1 (seed 1)"]);
    folder.assert_always("held.py", "");
}

#[test]
fn a_missing_language_or_a_refusing_disk_stops_the_cup_and_is_nobodys_loss() {
    let folder = LeagueFolder::with_league(5, "");
    folder.enter("my_bot.py idle");
    let mut without_python = folder.command(&BOTLIGA, "league cup class --no-sandbox");
    let finished = Running::new(without_python.env("PATH", folder.path("nothing"))).finish();
    finished.assert_exit(1, &["is not installed here", "No result is lost"]);

    folder.write("class/recordings", "in the way");
    folder.start_cup("").finish().assert_exit(1, &["recordings", "No result is lost"]);
    assert_eq!(matches_played(&folder), 0);

    fs::remove_file(folder.path("class/recordings")).unwrap();
    folder.play_cup("");
    folder.assert_always("my_bot.py", "");
}

#[test]
fn without_a_sandbox_a_cup_needs_the_flag() {
    let folder = LeagueFolder::with_league(5, "");
    folder.enter("greedy idle");
    let without_bubblewrap = |arguments| {
        Running::new(folder.command(&BOTLIGA, arguments).env("PATH", folder.path("none"))).finish()
    };
    without_bubblewrap("doctor").assert_exit(1, &["Sandbox: none"]);
    without_bubblewrap("league cup class").assert_exit(1, &["no sandbox", "--no-sandbox"]);
    assert!(folder.league().cups().unwrap().is_empty());
    without_bubblewrap("league cup class --no-sandbox").assert_exit(0, &["warning", "wins cup"]);
}

#[test]
fn each_game_with_two_sides_has_cups() {
    for game in [
        "rumble --variant rumble --set rumble.match_turns=30",
        "classic --variant 2v2 --set start=0 --set half_time=0.02 --set second_start=0.02 --set end=0.04",
    ] {
        let folder = LeagueFolder::new();
        folder.run(&format!("league init class --game {game}")).assert_exit(0, &[]);
        folder.write_bot("still.py", crate::ANSWER);
        folder.enter("still.py");
        folder.start_cup("").finish().assert_exit(2, &["at least two entries"]);
        folder.enter("greedy");
        folder.play_cup("");
        folder.assert_always("still.py", "");
    }
}
