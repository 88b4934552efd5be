//! `botliga replay`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Stdio;

use super::Terminal;
use botliga_test_support::{BOTLIGA, Folder, eventually};

/// A folder with 400 turns of Soccer in `game`, and the turn of its first goal.
fn recorded_match() -> (Folder, u32) {
    let folder = Folder::new();
    folder.run("match soccer greedy idle --variant 1v1 --seed 1 --turns 400 --record game");
    let lines = folder.recording("game");
    let goal = lines.iter().find(|line| line["events"].to_string().contains(r#""goal""#));
    (folder, goal.unwrap()["turn"].as_u64().unwrap() as u32)
}

#[test]
fn a_person_steps_winds_and_seeks() {
    let (folder, goal_turn) = recorded_match();
    let mut terminal = Terminal::run(&folder, "replay game --turn 100");
    terminal.await_text("turn 100 of 400 ");
    let run_up = goal_turn - 30;
    for (keys, turn) in [("..", 102), (",", 101), ("\x1b[C", 151), ("\x1b[D", 101), ("\x1b[H", 0)] {
        terminal.press(keys);
        terminal.await_text(&format!("turn {turn} of"));
    }
    terminal.press("]");
    terminal.await_text(&format!("turn {run_up} of"));
    terminal.press(&".".repeat(30));
    terminal.await_text("GOAL for");

    let (_, bar_row) = terminal.find("█");
    terminal.click((79, bar_row));
    for text in ["turn 400 of", "greedy wins", "possession"] {
        terminal.await_text(text);
    }
    terminal.click(terminal.find("◆"));
    terminal.await_text(&format!("turn {run_up} of"));
    terminal.press("fr");
    terminal.await_text("PAUSED ×8  turn 0 of");
    terminal.press("++ ");
    terminal.await_text("PAUSED ×32  turn 400 of");
    terminal.quit_with("q");
}

#[test]
fn a_cut_recording_plays_and_says_that_it_is_cut() {
    let (folder, _) = recorded_match();
    let lines = folder.run("export game --format jsonl").stdout;
    folder.write("cut", lines[..lines.len() / 2].trim_end());
    let terminal = Terminal::run(&folder, "replay cut --turn 9999");
    terminal.await_text("This recording is cut short.");
    assert!((150..250).contains(&terminal.number_after(" of ")));
    terminal.quit_with("q");
}

#[test]
fn a_tao_of_soccer_recording_plays() {
    let folder = Folder::new();
    folder.run("match classic greedy greedy --variant 1v1 --turns 50 --record game");
    folder.write("saved0", folder.run("export game --format tos").stdout);
    let terminal = Terminal::run(&folder, "replay saved0 --turn 20");
    for text in ["turn 20 of", "classic", "●"] {
        terminal.await_text(text);
    }
    terminal.quit_with("q");
}

#[test]
fn what_is_no_recording_is_refused() {
    let folder = Folder::new();
    folder.run("replay my_bot.py --web").assert_exit(1, &["my_bot.py is not a Botliga recording"]);
    folder.run("replay nothing").assert_exit(1, &["nothing cannot be read"]);
}

#[test]
fn the_web_replay_serves_the_file_until_it_is_stopped() {
    let (folder, _) = recorded_match();
    let mut command = folder.command(&BOTLIGA, "replay game --web --turn 7");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let page = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let (address, fragment) = page.trim_start_matches("http://").split_once('/').unwrap();
    let mut answer = Vec::new();
    let mut stream = TcpStream::connect(address).unwrap();
    write!(stream, "GET /api/recordings/match HTTP/1.0\r\nHost: {address}\r\n\r\n").unwrap();
    stream.read_to_end(&mut answer).unwrap();
    super::send_signal(&child, nix::sys::signal::Signal::SIGINT);

    assert!(eventually("the exit", || child.try_wait().unwrap()).success());
    assert!(address.starts_with("127.0.0.1:") && fragment == "#replay=match&turn=7", "{page}");
    assert!(answer.starts_with(b"HTTP/1.0 200"), "{}", String::from_utf8_lossy(&answer));
}
