//! Shows a room live: `botliga watch`.

use std::pin::pin;
use std::time::Duration;

use botliga_protocol::wire::code;
use crossterm::event::{Event as Input, KeyCode, KeyModifiers};
use tokio::time::{MissedTickBehavior, interval};

use super::scene::Scene;
use super::terminal::Screen;
use crate::{Client, Error, Event};

/// A fast room sends thousands of frames a second, and only the newest is drawn.
const REDRAW_GAP: Duration = Duration::from_millis(33);

/// Runs until the user quits or `stop` comes.
pub async fn watch(mut client: Client, stop: impl Future<Output = ()>) -> Result<(), Error> {
    let mut screen = Screen::open()?;
    let mut scene = Scene::default();
    let mut redraws = interval(REDRAW_GAP);
    redraws.set_missed_tick_behavior(MissedTickBehavior::Skip);
    let (mut stop, mut is_stale, mut is_connected) = (pin!(stop), true, true);
    loop {
        tokio::select! {
            () = &mut stop => return Ok(()),
            input = screen.input.recv() => {
                if input.is_none_or(|input| is_quit(&input)) {
                    return Ok(());
                }
            }
            event = client.next_event(), if is_connected => match event {
                Ok(Event::NoAnswer) => scene.trouble = Some(client.no_answer().to_string()),
                Ok(event) => scene.absorb(event),
                // The last result stays on the screen.
                Err(Error::Refused(notice)) if notice.code == code::FINISHED => {
                    scene.absorb(Event::Warning(notice));
                    is_connected = false;
                }
                Err(error) => return Err(error),
            },
            _ = redraws.tick(), if is_stale => {
                screen.terminal.draw(|frame| scene.draw(frame))?;
                is_stale = false;
                continue;
            }
        }
        is_stale = true;
    }
}

fn is_quit(input: &Input) -> bool {
    input.as_key_press_event().is_some_and(|key| match key.code {
        KeyCode::Char('q') | KeyCode::Esc => true,
        KeyCode::Char('c') => key.modifiers.contains(KeyModifiers::CONTROL),
        _ => false,
    })
}
