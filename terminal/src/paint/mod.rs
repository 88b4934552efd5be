//! A painter for each built-in game, and one for all plug-ins.

mod classic;
mod filled;
mod plugin;
mod rumble;
mod soccer;
mod surface;

use botliga_games::text::plain_name;
use botliga_games::{Events, Frame};
use botliga_protocol::wire::Roster;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
pub(super) use surface::{Place, Projection};

const GRASS: Color = Color::Indexed(22);
const CHALK: Color = Color::Indexed(151);
/// The person's own player, in a colour that no team has.
const OWN_SHIRT: Style = Style::new().fg(Color::Indexed(231)).bg(Color::Indexed(161)).bold();

/// What the screen needs from a game's frame.
pub(super) trait Painter {
    fn score(&self) -> Vec<i64>;

    /// The time and the period, in a few words.
    fn clock(&self) -> String;

    fn turn(&self) -> u32;

    /// Where each seat's player is, and with no seat the ball.
    fn pieces(&self) -> Vec<(Option<usize>, Place)>;

    fn draw(&self, own_seat: Option<usize>, area: Rect, buffer: &mut Buffer) -> Projection;
}

pub(super) fn painter(frame: &Frame) -> &dyn Painter {
    match frame {
        Frame::Soccer(frame) => frame,
        Frame::Rumble(frame) => frame,
        Frame::Classic(frame) => frame,
        Frame::Plugin(frame) => &frame.value,
        _ => unreachable!("a test draws every built-in game"),
    }
}

/// The events that are worth a line of text.
pub(super) fn calls(events: &Events, roster: &Roster) -> Vec<String> {
    match events {
        Events::Soccer(events) => events.iter().filter_map(|e| soccer::call(e, roster)).collect(),
        Events::Rumble(events) => events.iter().filter_map(|e| rumble::call(e, roster)).collect(),
        Events::Classic(events) => events.iter().filter_map(|e| classic::call(e, roster)).collect(),
        Events::Plugin(events) => {
            events.value.iter().filter_map(|e| plugin::call(e, roster)).collect()
        }
        _ => Vec::new(),
    }
}

/// The team whose colour marks this turn on a replay's bar, as after a goal.
pub(super) fn highlight(events: &Events, roster: &Roster) -> Option<usize> {
    match events {
        Events::Soccer(events) => events.iter().find_map(soccer::scorer),
        Events::Rumble(events) => {
            Some(roster.seats.get(events.iter().find_map(rumble::loser)?)?.team)
        }
        Events::Classic(events) => events.iter().find_map(classic::scorer),
        Events::Plugin(events) => events.value.iter().find_map(plugin::highlighted_team),
        _ => None,
    }
}

/// Colours that colour-blind viewers can tell apart.
pub(super) fn team_colour(team: usize) -> Color {
    const YELLOW: Color = Color::Indexed(220);
    const SKY_BLUE: Color = Color::Indexed(81);
    const PINK: Color = Color::Indexed(211);
    const WHITE: Color = Color::Indexed(253);
    [YELLOW, SKY_BLUE, PINK, WHITE][team % 4]
}

pub(super) fn team_name(roster: &Roster, team: usize) -> String {
    let name = roster.teams.get(team).map_or("", String::as_str);
    plain_name(name, &format!("team {team}"))
}

/// Such as `1:05`.
fn minutes_and_seconds(turns: u32, tick_ms: i64) -> String {
    let seconds = i64::from(turns).saturating_mul(tick_ms) / 1000;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
