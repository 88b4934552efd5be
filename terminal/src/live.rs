//! The loop that joins a [`RoomScreen`] to a server and the terminal.

use botliga_protocol::wire::code;
use tokio::sync::mpsc;

use super::room_screen::{Request, RoomScreen};
use super::terminal::{Screen, redraw_clock};
use botliga_client::{Client, Error, Event};

/// Plays or watches until the person quits. Each of `notes` is shown in the ticker.
pub async fn attend(
    screen: &mut Screen,
    mut client: Client,
    mut room_screen: RoomScreen,
    mut notes: Option<mpsc::Receiver<String>>,
) -> Result<(), Error> {
    let mut redraws = redraw_clock();
    let (mut is_stale, mut is_connected) = (true, true);
    loop {
        for request in room_screen.take_requests() {
            match request {
                Request::Quit => return Ok(()),
                Request::Say(text) => client.say(&text),
                Request::Ready => client.send_with(|connection| connection.ready()),
                Request::Intend(intent) => {
                    client.send_with(|connection| connection.intend(&intent))
                }
                Request::Coach(secret, command) => {
                    client.send_with(|connection| connection.coach(&secret, command))
                }
            }
        }
        tokio::select! {
            input = screen.next_input() => match input {
                Some(input) => room_screen.handle_input(&input),
                None => return Ok(()),
            },
            event = client.next_event(), if is_connected => match event {
                Ok(Event::NoAnswer) => room_screen.report_trouble(client.no_answer().to_string()),
                Ok(event) => room_screen.handle_event(event),
                // The last result stays on the screen.
                Err(Error::Refused(notice)) if notice.code == code::FINISHED => {
                    room_screen.finish(notice);
                    is_connected = false;
                }
                Err(error) => return Err(error),
            },
            Some(note) = async { notes.as_mut()?.recv().await } => room_screen.note(&note),
            _ = redraws.tick(), if is_stale => {
                screen.draw(|frame| room_screen.draw(frame.area(), frame.buffer_mut()))?;
                is_stale = false;
                continue;
            }
        }
        is_stale = true;
    }
}
