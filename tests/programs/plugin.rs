//! The example game, a crate outside the workspace, in every command that plays.

use std::sync::LazyLock;

use botliga_test_support::{Finished, Folder, Running, built_program, project_file};

/// The example's `botliga`. `cargo test` builds it, and so does `cargo build --examples`.
pub static CYCLES: LazyLock<String> = LazyLock::new(|| built_program("examples/cycles"));

fn folder_with_a_bot() -> Folder {
    let folder = Folder::new();
    folder.write("rider.py", std::fs::read(project_file("examples/light-cycles/bot.py")).unwrap());
    folder
}

fn run(folder: &Folder, arguments: &str) -> Finished {
    Running::new(&mut folder.command(&CYCLES, arguments)).finish()
}

/// Starts the example's server, and returns its address too.
pub fn serve(folder: &Folder, arguments: &str) -> (Running, String) {
    let arguments = format!("--bind 127.0.0.1 --port 0 --game cycles {arguments}");
    let server =
        Running::new(&mut folder.command(&built_program("examples/cycles-server"), &arguments));
    let address = server.address();
    (server, address)
}

#[test]
fn a_report_counts_its_points_even_in_a_program_without_the_game() {
    let folder = folder_with_a_bot();
    let flags = "--seed 3 --set cycles.rounds=2 --no-timeout --record game --json";
    let result = run(&folder, &format!("match cycles rider.py idle {flags}")).result();
    let (with_game, without) =
        (run(&folder, "report game --json"), folder.run("report game --json"));
    for report in [with_game.result(), without.result()] {
        assert_eq!(report["teams"][0]["tables"]["stats"]["points"], result["score"][0]);
    }
    assert!(with_game.result()["teams"][1]["setbacks"].as_u64() > Some(0));
    assert_eq!(without.result()["warnings"][0]["kind"], "other_rules");
}

#[test]
fn a_match_is_recorded_and_only_a_program_with_the_game_verifies_it() {
    let folder = folder_with_a_bot();
    let flags = "--seed 3 --set cycles.rounds=2 --no-timeout --record game --json";
    let result = run(&folder, &format!("match cycles rider.py idle {flags}")).result();
    assert!(result["game"] == "cycles" && result["score"][0] == 2, "{result}");
    run(&folder, "verify game").assert_exit(0, &["rider v idle"]);
    folder.run("verify game").assert_exit(1, &["there is no game `cycles`"]);
    assert_eq!(folder.recording("game")[1]["state"]["scene"]["caption"], "Round 1 of 2");
}

#[test]
fn a_bot_is_checked_and_compared() {
    let folder = folder_with_a_bot();
    run(&folder, "check cycles rider.py --set cycles.rounds=1").assert_exit(0, &["rookie"]);
    run(&folder, "compare cycles rookie idle --set cycles.rounds=1 --seed 1")
        .assert_exit(0, &["rookie is better"]);
}

#[test]
fn a_bot_plays_on_the_server_through_a_botliga_without_the_game() {
    let folder = folder_with_a_bot();
    let settings = "--set pace=fast --set turn_timeout_ms=60000 --set fill=idle --set lobby_wait=0";
    let (_server, address) = serve(&folder, &format!("{settings} --set cycles.rounds=2"));
    folder.run(&format!("rooms --server {address}")).assert_exit(0, &["cycles duel"]);
    let result =
        folder.run(&format!("bot rider.py --server {address} --matches 1 --json")).result();
    assert!(result["score"][0] == 2 && result["seats"][0]["invalid"] == 0, "{result}");
}

#[test]
fn a_league_plays_a_cup() {
    let folder = folder_with_a_bot();
    run(&folder, "league init class --game cycles --set cycles.rounds=1")
        .assert_exit(0, &["cycles"]);
    run(&folder, "league add class ada rider.py").assert_exit(0, &["version"]);
    run(&folder, "league add class still idle").assert_exit(0, &["version"]);
    run(&folder, "league cup class --no-sandbox").assert_exit(0, &["ada wins cup"]);
    folder.run("league cup class --no-sandbox").assert_exit(2, &["there is no game `cycles`"]);
}

#[test]
fn it_has_no_starter_but_a_lone_function_plays() {
    use std::io::{Read, Write};

    let folder = Folder::new();
    run(&folder, "new cycles python ada").assert_exit(2, &["cycles has no starter", "bl_act"]);
    let (_server, address) = serve(&folder, "");
    let mut stream = std::net::TcpStream::connect(&address).unwrap();
    let headers = format!("Host: {address}\r\nConnection: close");
    write!(stream, "GET /starters/cycles-python.zip HTTP/1.1\r\n{headers}\r\n\r\n").unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    assert!(answer.contains(" 404 ") && answer.contains("cycles has no starter"), "{answer}");

    folder.write("ada.py", "def act(seen): return {'go': 'up'}");
    let source = r#"void act(const bl_json *seen, bl_json *out) { bl_set_text(out, "go", "up"); }"#;
    folder.write("bo.c", format!("#include \"botliga.h\"\n{source}"));
    let result = run(&folder, "match cycles ada.py bo.c --turns 5 --no-timeout --json").result();
    let seats = result["seats"].as_array().unwrap();
    assert!(seats.iter().all(|seat| seat["missed"] == 0 && seat["invalid"] == 0), "{result}");
}
