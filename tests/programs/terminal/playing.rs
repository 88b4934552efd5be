//! `botliga play`.

use super::Terminal;
use botliga_test_support::{Folder, Running, eventually};

/// Joins a fast server of `game` in which the opponent stands still.
fn join(folder: &Folder, game: &str, settings: &str) -> (Running, Terminal) {
    let common = "--seed 1 --set fill=idle --set speed=10 --set lobby_wait=9999";
    let (server, address) = folder.serve(&format!("--game {game} {common} {settings}"));
    (server, Terminal::run(folder, &format!("play {game} --name ada --server {address}")))
}

/// Clicks on the field, and waits until the marker over the person's player has come there.
fn walk_up_the_field(terminal: &mut Terminal) {
    const COLUMN: u16 = 30;
    const ROW: u16 = 4;
    assert!(terminal.find("▼").1 > ROW + 1);
    eventually("the player's arrival", || {
        terminal.click((COLUMN, ROW));
        let (column, row) = terminal.find("▼");
        (column.abs_diff(COLUMN) <= 1 && row <= ROW).then_some(())
    });
}

#[test]
fn a_person_joins_moves_and_scores_in_soccer() {
    let folder = Folder::new();
    let (_server, mut terminal) =
        join(&folder, "soccer", "--variant 1v1 --set soccer.half_turns=9000");
    terminal.await_text("ada (you)");
    terminal.press("\r");
    terminal.await_text("1st half");
    walk_up_the_field(&mut terminal);
    terminal.press_until("\r", "GOAL for left");
    terminal.quit_with("qq");
}

#[test]
fn a_person_joins_moves_speaks_and_scores_in_classic() {
    let folder = Folder::new();
    let (_server, mut terminal) = join(&folder, "classic", "--variant 1v1");
    terminal.await_text("1st half");
    walk_up_the_field(&mut terminal);
    terminal.press("t/field pass!\r");
    terminal.await_text("ada (seat 0): pass!");
    terminal.press_until(" \r", "GOAL for left");
    terminal.quit_with("qq");
}

#[test]
fn a_person_picks_a_build_and_lands_a_hit_in_rumble() {
    let folder = Folder::new();
    let (_server, mut terminal) = join(&folder, "rumble", "");
    terminal.await_text("Pick your robot");
    terminal.press("\x1b[B\x1b[B\x1b[B");
    terminal.await_text("▶ hammer");
    terminal.press("\r");
    terminal.await_text("0 low_wedge, hammer");
    terminal.press_until("\r ", "ada (0) hits");
    terminal.quit_with("qq");
}

#[test]
fn alone_a_person_meets_a_program_coaches_and_plays_again() {
    let folder = Folder::new();
    folder.write_bot("rival.py", "print('thinking', file=sys.stderr)\nprint('{}', flush=True)");
    let mut terminal = Terminal::run(&folder, "play --vs rival.py");
    terminal.await_text("rival ×4");
    terminal.await_text("greedy ×3  player (you)");
    terminal.press("\r");
    terminal.await_text("] thinking");
    for (key, shown) in
        [("", "1st half"), ("n", "2nd half"), ("n", "possession"), ("y", "1st half")]
    {
        terminal.press(key);
        terminal.await_text(shown);
    }
    terminal.quit_with("qq");
}

#[test]
fn a_build_comes_from_a_file() {
    let folder = Folder::new();
    let flipper = botliga_test_support::project_file("examples/builds/flipper.json");
    folder.write("mine.json", std::fs::read(flipper).unwrap());
    let terminal = Terminal::run(&folder, "play --build mine.json --vs idle");
    terminal.await_text("0 wedge, flipper");
    terminal.quit_with("\x03");
}

#[test]
fn wrong_calls_are_explained() {
    let folder = Folder::new();
    folder.write("empty.json", "{}");
    for (arguments, words) in [
        ("play rumble --build tank", "horizontal, vertical"),
        ("play rumble --build empty.json", "not a legal build"),
        ("play soccer --build hammer", "only for rumble"),
        ("play --variant 9v9", "kid-4v4"),
        ("play --vs gredy", "did you mean `greedy`"),
        ("play --admin token", "--server"),
    ] {
        folder.run(arguments).assert_exit(2, &[words]);
    }
    folder.run("play").assert_exit(1, &["needs a terminal"]);
}
