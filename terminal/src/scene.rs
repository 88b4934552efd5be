//! A moment of a match on the screen: the scoreboard, the field and the ticker.

use std::collections::VecDeque;

use botliga_games::text::{self, plain_name};
use botliga_games::{Events, Frame};
use botliga_protocol::wire::{Chat, Roster};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget};

use super::paint::{self, Place, Projection};
use super::scoreboard;

pub(super) const TICKER_LINES: usize = 2;
pub(super) const MAX_LINE_BYTES: usize = 300;

#[derive(Default)]
pub(super) struct Scene {
    pub roster: Roster,
    pub frame: Option<Frame>,
    pub own_seat: Option<usize>,
    /// Where the person last clicked.
    pub target: Option<Place>,
    /// The referee's calls and the chat, oldest first.
    pub ticker: VecDeque<Line<'static>>,
    /// Where the field was last drawn.
    projection: Option<Projection>,
}

impl Scene {
    pub fn tell(&mut self, line: Line<'static>) {
        if self.ticker.len() == TICKER_LINES {
            self.ticker.pop_front();
        }
        self.ticker.push_back(line);
    }

    /// The place on the field that `cell` shows.
    pub fn place_at(&self, cell: Position) -> Option<Place> {
        self.projection?.place_at(cell)
    }

    /// The cell of each seat's player, and with no seat the ball's.
    pub fn pieces_on_screen(&self) -> Vec<(Option<usize>, Position)> {
        let (Some(frame), Some(projection)) = (&self.frame, self.projection) else {
            return Vec::new();
        };
        let pieces = paint::painter(frame).pieces().into_iter();
        pieces.filter_map(|(seat, place)| Some((seat, projection.cell_of(place)?))).collect()
    }

    /// Returns the field's part of `area`.
    pub fn draw(&mut self, area: Rect, buffer: &mut Buffer) -> Rect {
        let rows =
            [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(TICKER_LINES as u16)];
        let [header, field, ticker] = Layout::vertical(rows).areas(area);
        Paragraph::new(Vec::from(self.ticker.clone())).render(ticker, buffer);
        self.projection = self.frame.as_ref().map(paint::painter).map(|painter| {
            scoreboard::line(&self.roster, &painter.score(), &painter.clock(), header.width)
                .render(header, buffer);
            painter.draw(self.own_seat, field, buffer)
        });
        self.draw_markers(field, buffer);
        field
    }

    fn draw_markers(&self, field: Rect, buffer: &mut Buffer) {
        let pieces = self.pieces_on_screen();
        let mut mark = |cell: Position, symbol| {
            let is_free = pieces.iter().all(|(_, taken)| *taken != cell);
            if is_free && field.contains(cell) {
                buffer[cell].set_symbol(symbol).set_fg(Color::White);
            }
        };
        if let Some(cell) = self.target.and_then(|place| self.projection?.cell_of(place)) {
            mark(cell, "✕");
        }
        for (_, cell) in pieces.iter().filter(|(seat, _)| seat.is_some() && *seat == self.own_seat)
        {
            mark(Position::new(cell.x, cell.y.saturating_sub(1)), "▼");
        }
    }
}

/// The ticker's lines for the events that led to `frame`.
pub(super) fn call_lines(frame: &Frame, events: &Events, roster: &Roster) -> Vec<Line<'static>> {
    let clock = || format!("{}  ", paint::painter(frame).clock());
    let line = |call: String| Line::from(vec![clock().dim(), call.into()]);
    paint::calls(events, roster).into_iter().map(line).collect()
}

pub(super) fn chat_line(chat: &Chat) -> Line<'static> {
    let speaker = format!("{}: ", plain_name(&chat.name, "player"));
    Line::from(vec![speaker.bold(), text::chat_line(&chat.text).into()])
}
