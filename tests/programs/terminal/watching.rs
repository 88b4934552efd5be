//! `botliga watch`, as a viewer and as a coach.

use nix::sys::signal::Signal;

use super::Terminal;
use botliga_test_support::{Folder, eventually};

#[test]
fn watch_shows_the_lobby_the_match_and_the_result() {
    let folder = Folder::new();
    let (mut server, address) = folder.serve("--matches 1 --set lobby_wait=0 --set left_name=Ajax");
    let terminal = Terminal::run(&folder, &format!("watch --server {address}"));
    terminal.await_text("EXHIBITION");
    terminal.await_text("Ajax (");
    let _bot = folder.start(&format!("bot idle --name ada --server {address}"));
    for text in ["Ajax (ada) 0", "right (greedy)", "1st half", "●"] {
        terminal.await_text(text);
    }
    server.type_line("quit");
    terminal.await_text("shutting down");
    terminal.quit_with("q");
    folder.run(&format!("watch --server {address}")).assert_exit(1, &["needs a terminal"]);
}

#[test]
fn a_coach_steps_a_paused_match_drags_the_ball_and_ends_the_halves() {
    let folder = Folder::new();
    let (server, address) = folder.serve(
        "--game soccer --variant 1v1 --set lobby_wait=0 --set fill=idle --set admin_password=pw",
    );
    let _bot = folder.start(&format!("bot idle --name ada --server {address}"));
    server.await_stderr("match 1 starts");
    let mut terminal = Terminal::run(&folder, &format!("watch --admin pw --server {address}"));
    terminal.await_text("1st half");
    terminal.press("p");
    let turn = terminal.number_after("PAUSED at turn ");
    for steps in 1..=3 {
        terminal.press(".");
        terminal.await_text(&format!("PAUSED at turn {} ", turn + steps));
    }

    let (ball, elsewhere) = (terminal.find("●"), (25, 5));
    terminal.drag(ball, elsewhere);
    eventually("the ball's move", || (terminal.find("●") == elsewhere).then_some(()));
    assert_eq!(terminal.number_after("PAUSED at turn "), turn + 3);

    for (key, shown) in [("f", "×8"), ("n", "2nd half"), ("n", "A draw"), ("", "possession")] {
        terminal.press(key);
        terminal.await_text(shown);
    }
    terminal.quit_with("q");
}

#[test]
fn a_viewer_chats_and_a_wrong_token_coaches_nothing() {
    let folder = Folder::new();
    let (_server, address) = folder.serve("--game soccer");
    let arguments = format!("watch --name eve --admin guess --server {address}");
    let mut terminal = Terminal::run(&folder, &arguments);
    terminal.await_text("1st half");
    // The server handles the two in order, so the chat shows that the pause has had its answer.
    terminal.press("ptquite good\r");
    terminal.await_text("eve: quite good");
    assert!(!terminal.text().contains("PAUSED"));
    terminal.quit_with("\x03");
}

#[test]
fn the_screen_follows_a_resize_and_is_given_back_at_a_signal() {
    let folder = Folder::new();
    let (_server, address) = folder.serve("--game rumble");
    let mut terminal = Terminal::run(&folder, &format!("watch --server {address}"));
    assert_eq!(terminal.find("Q"), (74, 23));
    terminal.resize(120, 40);
    eventually("a larger screen", || (terminal.find("Q") == (114, 39)).then_some(()));
    terminal.signal(Signal::SIGTERM);
    terminal.assert_restored_at_exit(0);
}

#[test]
fn a_refusal_is_printed_on_a_restored_terminal() {
    let folder = Folder::new();
    let (_server, address) = folder.serve("--set password=secret");
    let mut terminal = Terminal::run(&folder, &format!("watch --server {address}"));
    terminal.assert_restored_at_exit(1);
    terminal.await_text("needs a password");
}
