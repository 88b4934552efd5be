//! Shows a recording: `botliga replay`.

mod controls;
mod replay_buffer;
mod seek_bar;

use std::io;
use std::time::{Duration, Instant};

use controls::ReplayControls;
pub use replay_buffer::ReplayBuffer;

use super::terminal::{Screen, redraw_clock};

/// The file is read for this long between two looks at the keyboard.
const READING_SPELL: Duration = Duration::from_millis(25);

/// Runs until the person quits.
pub async fn replay(
    screen: &mut Screen,
    replay_buffer: ReplayBuffer,
    first_turn: Option<u64>,
) -> io::Result<()> {
    let mut controls = ReplayControls::new(replay_buffer, first_turn);
    let mut redraws = redraw_clock();
    let (mut is_stale, mut advanced_at) = (true, Instant::now());
    loop {
        tokio::select! {
            biased;
            input = screen.next_input() => {
                let Some(input) = input.filter(|input| input.command().as_deref() != Some("q")) else {
                    return Ok(());
                };
                if !controls.is_moving() {
                    advanced_at = Instant::now();
                }
                controls.handle_input(&input);
                is_stale = true;
            }
            _ = redraws.tick(), if is_stale || controls.is_moving() => {
                let started_at = Instant::now();
                while controls.replay_buffer.is_loading() && started_at.elapsed() < READING_SPELL {
                    controls.replay_buffer.load_line();
                }
                controls.advance(started_at - advanced_at);
                screen.draw(|frame| controls.draw(frame.area(), frame.buffer_mut()))?;
                (is_stale, advanced_at) = (false, started_at);
                // A tick that is already due would keep signals from being heard.
                tokio::task::yield_now().await;
            }
        }
    }
}
