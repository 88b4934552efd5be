//! The terminal UI in a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Child;
use std::sync::{Arc, Mutex};

use nix::pty::{Winsize, openpty};

use crate::harness::{BOTLIGA, Folder, eventually};

pub struct Terminal {
    child: Child,
    keyboard: File,
    screen: Arc<Mutex<vt100::Parser>>,
}

impl Terminal {
    /// Runs `botliga` at 80 × 24.
    pub fn run(folder: &Folder, arguments: &str) -> Self {
        let size = Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 };
        let pty = openpty(&size, None).unwrap();
        // In a session of its own it cannot find the terminal that runs the tests.
        let mut command = folder.command(crate::harness::PYTHON, "-c");
        command.arg("import os, sys; os.setsid(); os.execv(sys.argv[1], sys.argv[1:])");
        command.arg(BOTLIGA).args(arguments.split_whitespace());
        let stream = || pty.slave.try_clone().unwrap();
        let child = command.stdin(stream()).stdout(stream()).stderr(stream()).spawn().unwrap();

        let keyboard = File::from(pty.master);
        let screen = Arc::new(Mutex::new(vt100::Parser::new(24, 80, 0)));
        let (mut output, shared) = (keyboard.try_clone().unwrap(), screen.clone());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = output.read(&mut bytes) {
                shared.lock().unwrap().process(&bytes[..length]);
            }
        });
        Self { child, keyboard, screen }
    }

    pub fn text(&self) -> String {
        self.screen.lock().unwrap().screen().contents()
    }

    pub fn await_text(&self, text: &str) {
        eventually(text, || self.text().contains(text).then_some(()));
    }

    pub fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    /// Presses `keys`, and checks that the program ends well and gives the terminal back.
    pub fn quit_with(mut self, keys: &str) {
        self.press(keys);
        assert!(eventually("the exit", || self.child.try_wait().unwrap()).success());
        let is_restored =
            |screen: &vt100::Screen| !screen.alternate_screen() && !screen.hide_cursor();
        eventually("a restored terminal", || {
            is_restored(self.screen.lock().unwrap().screen()).then_some(())
        });
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn watch_shows_the_lobby_the_match_and_the_result() {
    let folder = Folder::new();
    let (mut server, address) = folder.serve("--matches 1 --set lobby_wait=0 --set left_name=Ajax");
    let terminal = Terminal::run(&folder, &format!("watch --server {address}"));
    terminal.await_text("Ajax (greedy)");
    let _bot = folder.start(&format!("bot idle --name ada --server {address}"));
    for text in ["Ajax (ada) 0", "right (greedy)", "1st half", "●"] {
        terminal.await_text(text);
    }
    server.type_line("quit");
    terminal.await_text("shutting down");
    terminal.quit_with("q");
    folder.run(&format!("watch --server {address}")).assert_exit(1, &["needs a terminal"]);
}
