//! Takes over the terminal, and always gives it back.

use std::io::{self, IsTerminal};

use crossterm::event::{self, Event};
use ratatui::DefaultTerminal;
use tokio::sync::mpsc;

pub(super) struct Screen {
    pub terminal: DefaultTerminal,
    /// Keys and resizes. It closes when the terminal is gone.
    pub input: mpsc::Receiver<Event>,
}

impl Screen {
    pub fn open() -> io::Result<Self> {
        if !io::stdout().is_terminal() {
            return Err(io::Error::other("this needs a terminal, and standard output is not one"));
        }
        // This also has a panic restore the terminal before its message is printed.
        let terminal = ratatui::try_init()?;
        let (sender, input) = mpsc::channel(64);
        std::thread::spawn(move || {
            while event::read().is_ok_and(|event| sender.blocking_send(event).is_ok()) {}
        });
        Ok(Self { terminal, input })
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        let _ = ratatui::try_restore();
    }
}
