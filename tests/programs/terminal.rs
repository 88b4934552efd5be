//! The terminal UI in a pseudo-terminal.

mod playing;
mod plugin;
mod replaying;
mod watching;

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::OwnedFd;
use std::path::Path;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex};

use botliga_test_support::{BOTLIGA, Folder, eventually};
use nix::pty::{Winsize, openpty};
use nix::sys::signal::{Signal, kill};
use nix::sys::termios::{LocalFlags, tcgetattr};
use nix::unistd::Pid;
use vt100::MouseProtocolMode;

/// As a terminal numbers them in its reports.
const LEFT_BUTTON: u8 = 0;
const DRAGGING: u8 = 32;

/// A column and a row, from 0.
type Cell = (u16, u16);

struct Terminal {
    child: Child,
    keyboard: File,
    device: OwnedFd,
    screen: Arc<Mutex<vt100::Parser>>,
}

impl Terminal {
    /// Runs `botliga` at 80 × 24.
    fn run(folder: &Folder, arguments: &str) -> Self {
        Self::run_program(folder, BOTLIGA.as_ref(), arguments)
    }

    fn run_program(folder: &Folder, program: &Path, arguments: &str) -> Self {
        let size = Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 };
        let pty = openpty(&size, None).unwrap();
        // In a session of its own it cannot find the terminal that runs the tests.
        let mut command = folder.command(botliga_test_support::PYTHON, "-c");
        command.arg("import os, sys; os.setsid(); os.execv(sys.argv[1], sys.argv[1:])");
        command.arg(program).args(arguments.split_whitespace());
        // A backtrace would push a message off the screen.
        command.env("RUST_BACKTRACE", "0");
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
        Self { child, keyboard, device: pty.slave, screen }
    }

    fn text(&self) -> String {
        self.screen.lock().unwrap().screen().contents()
    }

    fn await_text(&self, text: &str) {
        eventually(text, || self.text().contains(text).then_some(()));
    }

    /// Waits for `words` with a number after them.
    fn number_after(&self, words: &str) -> u32 {
        eventually(words, || self.text().split_once(words)?.1.split(' ').next()?.parse().ok())
    }

    /// Waits for `symbol`, and returns its first cell.
    fn find(&self, symbol: &str) -> Cell {
        eventually(symbol, || {
            let parser = self.screen.lock().unwrap();
            let (rows, columns) = parser.screen().size();
            let mut cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)));
            cells.find(|&(x, y)| parser.screen().cell(y, x).unwrap().contents() == symbol)
        })
    }

    fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    fn press_until(&mut self, keys: &str, text: &str) {
        eventually(text, || {
            self.press(keys);
            self.text().contains(text).then_some(())
        });
    }

    fn click(&mut self, cell: Cell) {
        self.drag(cell, cell);
    }

    fn drag(&mut self, from: Cell, to: Cell) {
        let report = |button, (x, y): Cell, end| format!("\x1b[<{button};{};{}{end}", x + 1, y + 1);
        self.press(&report(LEFT_BUTTON, from, 'M'));
        if from != to {
            self.press(&report(LEFT_BUTTON + DRAGGING, to, 'M'));
        }
        self.press(&report(LEFT_BUTTON, to, 'm'));
    }

    fn resize(&self, columns: u16, rows: u16) {
        self.screen.lock().unwrap().screen_mut().set_size(rows, columns);
        let mut stty = Command::new("stty");
        stty.args(["cols", &columns.to_string(), "rows", &rows.to_string()]);
        assert!(stty.stdin(self.device.try_clone().unwrap()).status().unwrap().success());
        self.signal(Signal::SIGWINCH);
    }

    fn signal(&self, signal: Signal) {
        send_signal(&self.child, signal);
    }

    /// Presses `keys`, and checks that the program ends well and gives the terminal back.
    fn quit_with(mut self, keys: &str) {
        self.press(keys);
        self.assert_restored_at_exit(0);
    }

    fn assert_restored_at_exit(&mut self, code: i32) {
        let status = eventually("the exit", || self.child.try_wait().unwrap());
        assert_eq!(status.code(), Some(code), "{}", self.text());
        eventually("a restored terminal", || {
            let parser = self.screen.lock().unwrap();
            let screen = parser.screen();
            let has_mouse = screen.mouse_protocol_mode() != MouseProtocolMode::None;
            (!screen.alternate_screen() && !screen.hide_cursor() && !has_mouse).then_some(())
        });
        let modes = tcgetattr(&self.device).unwrap().local_flags;
        assert!(modes.contains(LocalFlags::ECHO | LocalFlags::ICANON));
    }
}

fn send_signal(child: &Child, signal: Signal) {
    kill(Pid::from_raw(child.id() as i32), signal).unwrap();
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", self.text());
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The test runs itself in the terminal, and there it panics.
#[test]
fn a_panic_is_printed_on_a_restored_terminal() {
    const MARKER: &str = "panic-in-this-folder";
    if Path::new(MARKER).exists() {
        let _screen = botliga_terminal::Screen::open().unwrap();
        panic!("on purpose");
    }
    let folder = Folder::new();
    folder.write(MARKER, "");
    let arguments = "--nocapture --quiet a_panic_is_printed_on_a_restored_terminal";
    let mut terminal = Terminal::run_program(&folder, &std::env::current_exe().unwrap(), arguments);
    terminal.assert_restored_at_exit(101);
    terminal.await_text("on purpose");
}
