use std::net::UdpSocket;

use botliga_client::{Options, Seats};
use botliga_games::{GameKind, HouseBot};
use botliga_test_support::{Folder, PYTHON, Running, SERVER, project_file};
use serde_json::json;

/// One fast match that a busy machine cannot make anybody miss a turn of.
const ONE_FAST_MATCH: &str = "--pace fast --matches 1 --seed 7 --set turn_timeout_ms=60000";

#[test]
fn a_bot_program_on_a_server_gives_the_hash_of_the_local_match_and_a_recording() {
    let folder = Folder::new();
    folder.write("saved0", "precious");
    let (server, address) = folder.serve(&format!("{ONE_FAST_MATCH} -lo --set lobby_wait=0"));
    let bot =
        folder.run(&format!("bot my_bot.py --seats all --server {address} --json --no-timeout"));
    let local = folder.run("match soccer my_bot.py greedy --seed 7 --json --no-timeout").result();
    assert_eq!(bot.result(), local);
    assert_eq!(server.finish().result(), local);
    folder.run("verify saved1").assert_exit(0, &["ok"]);
    assert_eq!(std::fs::read(folder.path("saved0")).unwrap(), b"precious");
}

#[test]
fn a_house_bot_that_searches_on_a_worker_gives_the_hash_of_the_local_match() {
    let folder = Folder::new();
    let short = "--set soccer.half_turns=30";
    let room = "--game soccer --set lobby_wait=0 --set fill=master";
    let (server, address) = folder.serve(&format!("{ONE_FAST_MATCH} {short} {room}"));
    let served = folder.run(&format!("bot greedy --server {address} --json")).result();
    let local = folder.run(&format!("match soccer greedy master --seed 7 {short} --json")).result();
    assert_eq!(served, local);
    assert_eq!(server.finish().result(), local);
}

#[test]
fn the_example_udp_client_plays_a_match_against_the_rust_library() {
    let folder = Folder::new();
    let (server, address) =
        folder.serve(&format!("{ONE_FAST_MATCH} -lo --variant 1v1 --set lobby_wait=600"));
    let mut command = folder.command(PYTHON, "");
    let example =
        Running::new(command.arg(project_file("examples/udp_client.py")).args(address.split(':')));
    let idle = HouseBot::named(GameKind::Soccer, "idle").unwrap();
    let options = Options::player().name("rusty").seats(Seats::All);
    let result = botliga_client::play(&address, options, |seen| idle.act(seen)).unwrap();

    assert_eq!(example.finish().result(), json!(result));
    assert_eq!(
        (result.turns, result.seats.iter().map(|seat| seat.missed + seat.invalid).sum()),
        (1200, 0)
    );
    server.finish();
    let recording = json!(folder.recording("saved0")).to_string();
    assert!(recording.contains(r#""kind":"kick""#), "the example reaches the ball");
}

#[test]
fn localhost_and_both_loopback_addresses_work() {
    let folder = Folder::new();
    let server = Running::new(&mut folder.command(&SERVER, "-po 0"));
    let address = server.address();
    let port = address.rsplit(':').next().unwrap();
    let has_ipv6 = UdpSocket::bind("[::1]:0").is_ok();
    for host in ["localhost", "127.0.0.1"].into_iter().chain(has_ipv6.then_some("[::1]")) {
        let rooms = folder.run(&format!("rooms --json --server {host}:{port}")).result();
        assert_eq!((&rooms[0]["name"], &rooms[0]["seats"]), (&json!("soccer"), &json!(8)));
    }
}

#[test]
fn a_taken_port_and_a_silent_address_are_named_with_the_remedy() {
    let (folder, squatter) = (Folder::new(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let address = squatter.local_addr().unwrap();
    let taken = folder.run_server(&format!("--bind 127.0.0.1 --port {}", address.port()));
    taken.assert_exit(1, &[&address.to_string(), "--port"]);
    folder
        .run(&format!("rooms --server {address}"))
        .assert_exit(1, &[&address.to_string(), "botliga-server"]);
}

#[test]
fn a_bot_waits_for_its_server_and_rejoins_a_new_one() {
    // On Linux all of 127/8 is loopback, so no other test can take this address in between.
    let host = if cfg!(target_os = "linux") { "127.0.0.77" } else { "127.0.0.1" };
    let port = UdpSocket::bind("0.0.0.0:0").unwrap().local_addr().unwrap().port();
    let folder = Folder::new();
    let bot = folder.start(&format!("bot greedy --server {host}:{port} --json"));
    bot.await_stderr("waiting: no server answers at");

    let serve = |flags: &str| {
        Running::new(&mut folder.command(&SERVER, &format!("--bind {host} -po {port} {flags}")))
    };
    let first = serve("--set lobby_wait=600");
    bot.await_stderr("joined room soccer");
    drop(first);
    let second = serve(&format!("{ONE_FAST_MATCH} --set lobby_wait=0"));
    assert_eq!(bot.finish().result(), second.finish().result());
}

#[test]
fn a_killed_bot_gets_its_seats_back_and_a_second_copy_gets_others() {
    let folder = Folder::new();
    let (_server, address) = folder.serve("-lo --set lobby_wait=0");
    let start = || folder.start(&format!("bot greedy --server {address}"));
    let first = start();
    folder.await_turns("saved0", 3);
    drop(first);
    let restarted = start();
    restarted.await_stderr("room soccer (soccer kid-4v4) in team 0, seats 0, 1, 2, 3");
    start().await_stderr("room soccer (soccer kid-4v4) in team 1, seats 4, 5, 6, 7");
}

#[test]
fn the_console_names_teams_lists_kicks_and_quits() {
    let folder = Folder::new();
    let (mut server, address) = folder.serve("-lo --set lobby_wait=0 --set password=sesame");
    for (line, reply) in [
        ("help", "right_name NAME"),
        ("left_name Real Robots", "the left team is Real Robots"),
        ("RIGHT_NAME Ajax", "the right team is Ajax"),
        ("stats", "did you mean `status`?"),
    ] {
        server.type_line(line);
        server.await_stdout(reply);
    }
    folder.run(&format!("bot idle --server {address}")).assert_exit(1, &["needs a password"]);
    let bot = folder.start(&format!("bot idle --server {address} --name ada --password sesame"));
    folder.await_turns("saved0", 1);
    server.type_line("status");
    server.await_stdout("ada in seats 0, 1, 2, 3");
    server.type_line("kick ada");
    bot.finish().assert_exit(1, &["removed you"]);

    server.type_line("quit");
    let finished = server.finish();
    assert_eq!(finished.result()["reason"], "stopped");
    folder.run("verify saved0").assert_exit(0, &["ok"]);
    let recording = json!(folder.recording("saved0"));
    assert_eq!(recording[0]["teams"], json!(["Real Robots", "Ajax"]));
    assert!(!format!("{finished:?}{recording}").contains("sesame"));
}

#[test]
fn a_closed_stdin_does_not_stop_the_server() {
    let folder = Folder::new();
    let (mut server, address) = folder.serve(&format!("{ONE_FAST_MATCH} --set lobby_wait=1"));
    drop(server.child.stdin.take());
    folder.run(&format!("bot greedy --server {address}")).assert_exit(0, &["full_time"]);
}

#[test]
fn a_slow_rust_bot_is_given_the_newest_observation() {
    use botliga_client::{Client, Event, Options};

    let folder = Folder::new();
    let (_server, address) = folder.serve("--variant 1v1 --record --set lobby_wait=0");
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let mut client = runtime.block_on(Client::connect(&address, Options::player())).unwrap();
    let next_turn = |client: &mut Client| loop {
        if let Event::Turn(turn) = runtime.block_on(client.next_event()).unwrap() {
            return turn;
        }
    };
    let first = next_turn(&mut client);
    client.act(&first, botliga_games::soccer::Action::default());
    folder.await_turns("saved0", 5);
    assert!(next_turn(&mut client).tick >= 4);
}
