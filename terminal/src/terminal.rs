//! Takes over the terminal, and always gives it back.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crossterm::event::{self, DisableMouseCapture, EnableMouseCapture};
use crossterm::{cursor, execute};
use ratatui::DefaultTerminal;
use tokio::sync::mpsc;
use tokio::time::{Interval, MissedTickBehavior, interval};

use super::input::Input;

/// A fast room sends thousands of frames a second, and only the newest is drawn.
const REDRAW_GAP: Duration = Duration::from_millis(33);

/// A panic on any thread gives the terminal back, and nothing may be drawn after that.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// The whole terminal, with its keys and mouse. A program opens it once.
pub struct Screen {
    terminal: DefaultTerminal,
    inputs: mpsc::Receiver<Input>,
}

impl Screen {
    /// Takes over the terminal, until the screen is dropped.
    pub fn open() -> io::Result<Self> {
        Self::check()?;
        let print_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            print_panic(panic);
        }));
        IS_TAKEN.store(true, Ordering::SeqCst);
        let terminal = ratatui::try_init().inspect_err(|_| give_back())?;
        let (sender, inputs) = mpsc::channel(64);
        let screen = Self { terminal, inputs };
        execute!(io::stdout(), EnableMouseCapture)?;
        std::thread::spawn(move || {
            let events = std::iter::from_fn(|| event::read().ok());
            events.filter_map(Input::from_event).try_for_each(|input| sender.blocking_send(input))
        });
        Ok(screen)
    }

    /// Fails where [`Screen::open`] would for want of a terminal.
    pub fn check() -> io::Result<()> {
        if io::stdout().is_terminal() {
            return Ok(());
        }
        Err(io::Error::other("this needs a terminal, and standard output is not one"))
    }

    /// `None` at Ctrl-C, or when the terminal is gone.
    pub(super) async fn next_input(&mut self) -> Option<Input> {
        self.inputs.recv().await.filter(|input| *input != Input::Interrupt)
    }

    pub(super) fn draw(&mut self, paint: impl FnOnce(&mut ratatui::Frame)) -> io::Result<()> {
        if !IS_TAKEN.load(Ordering::SeqCst) {
            return Err(io::Error::other("a part of the program has crashed"));
        }
        self.terminal.draw(paint).map(drop)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        give_back();
    }
}

fn give_back() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        let _ = execute!(io::stdout(), DisableMouseCapture, cursor::Show);
        let _ = ratatui::try_restore();
    }
}

pub(super) fn redraw_clock() -> Interval {
    let mut redraws = interval(REDRAW_GAP);
    redraws.set_missed_tick_behavior(MissedTickBehavior::Skip);
    redraws
}
