//! Shows a recording: `botliga replay`.

mod deck;
mod seek_bar;
mod tape;

use std::io;
use std::time::{Duration, Instant};

use deck::Deck;
pub use tape::Tape;

use super::terminal::{Screen, redraw_clock};

/// The file is read for this long between two looks at the keyboard.
const READING_SPELL: Duration = Duration::from_millis(25);

/// Runs until the person quits.
pub async fn replay(screen: &mut Screen, tape: Tape, first_turn: Option<u64>) -> io::Result<()> {
    let mut deck = Deck::new(tape, first_turn);
    let mut redraws = redraw_clock();
    let (mut is_stale, mut advanced_at) = (true, Instant::now());
    loop {
        tokio::select! {
            biased;
            input = screen.next_input() => {
                let Some(input) = input.filter(|input| input.command().as_deref() != Some("q")) else {
                    return Ok(());
                };
                if !deck.is_moving() {
                    advanced_at = Instant::now();
                }
                deck.handle_input(&input);
                is_stale = true;
            }
            _ = redraws.tick(), if is_stale || deck.is_moving() => {
                let started_at = Instant::now();
                while deck.tape.is_loading() && started_at.elapsed() < READING_SPELL {
                    deck.tape.load_line();
                }
                deck.advance(started_at - advanced_at);
                screen.draw(|frame| deck.draw(frame.area(), frame.buffer_mut()))?;
                (is_stale, advanced_at) = (false, started_at);
                // A tick that is already due would keep signals from being heard.
                tokio::task::yield_now().await;
            }
        }
    }
}
