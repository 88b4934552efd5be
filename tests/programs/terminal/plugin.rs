//! The example game in the terminal.

use botliga_test_support::{Folder, eventually};

use super::Terminal;
use crate::plugin::{CYCLES, serve};

#[test]
fn a_person_steers_and_a_botliga_without_the_game_watches() {
    const UP: &str = "\x1b[A";
    let folder = Folder::new();
    let (_server, address) = serve(
        &folder,
        "--set fill=idle --set speed=4 --set lobby_wait=9999 --set cycles.rounds=99",
    );
    let arguments = format!("play cycles --name ada --server {address}");
    let mut player = Terminal::run_program(&folder, CYCLES.as_ref(), &arguments);
    player.await_text("ada (you)");
    player.press("\r");
    player.await_text("Arrows turn");
    // The first seat starts in the lower half, and rides to the right unless it is steered.
    eventually("a ride to the top", || {
        player.press(UP);
        (player.find("▼").1 <= 3).then_some(())
    });

    let viewer = Terminal::run(&folder, &format!("watch --server {address}"));
    viewer.await_text("of 99");
    viewer.await_text("wins the round");
    viewer.quit_with("q");
    player.quit_with("qq");
}
