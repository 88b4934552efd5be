//! A plug-in's scene in the terminal.

use botliga_games::SceneFrame;
use botliga_games::scene::{self, Announcement, Colour, Form, Shape};
use botliga_games::text::plain;
use botliga_protocol::wire::Roster;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::filled::FilledSurface;
use super::surface::{Place, Point, Projection};
use super::{OWN_SHIRT, Painter, minutes_and_seconds, team_colour, team_name};
use crate::scene::MAX_LINE_BYTES;

const FLOOR: Color = Color::Indexed(235);
const MAX_CAPTION_BYTES: usize = 40;

impl Painter for SceneFrame {
    fn score(&self) -> Vec<i64> {
        self.score.clone()
    }

    fn clock(&self) -> String {
        let time = minutes_and_seconds(self.turn, self.tick_ms.into());
        format!("{time} {}", plain(&self.scene.caption, MAX_CAPTION_BYTES))
    }

    fn turn(&self) -> u32 {
        self.turn
    }

    fn pieces(&self) -> Vec<(Option<usize>, Place)> {
        let piece = |shape: &Shape| Some((Some(shape.seat?), shape.middle()?.into()));
        self.scene.shapes.iter().filter_map(piece).collect()
    }

    fn draw(&self, own_seat: Option<usize>, area: Rect, buffer: &mut Buffer) -> Projection {
        let far_corner = point([self.scene.width.max(1), self.scene.height.max(1)]);
        let mut surface = FilledSurface::new(area, far_corner, FLOOR);
        for shape in &self.scene.shapes {
            let colour = colour_of(shape.colour);
            fill(&mut surface, &shape.form, colour);
            if let Some(middle) = shape.middle().filter(|_| !shape.label.is_empty()) {
                let is_own = own_seat.is_some() && shape.seat == own_seat;
                let style =
                    if is_own { OWN_SHIRT } else { Style::new().fg(Color::Black).bg(colour) };
                surface.label(point(middle), plain(&shape.label, MAX_CAPTION_BYTES), style);
            }
        }
        surface.render(buffer)
    }
}

fn fill(surface: &mut FilledSurface, form: &Form, colour: Color) {
    match form {
        Form::Disc { centre, radius } => {
            surface.line(point(*centre), point(*centre), *radius as f64, colour);
        }
        Form::Rectangle { centre, width, height } => {
            surface.rectangle(point(*centre), point([*width, *height]), colour);
        }
        Form::Path { points, thickness } => {
            for ends in points.windows(2) {
                surface.line(point(ends[0]), point(ends[1]), *thickness as f64 / 2.0, colour);
            }
        }
    }
}

fn point([x, y]: scene::Place) -> Point {
    (x as f64, y as f64)
}

fn colour_of(colour: Colour) -> Color {
    match colour {
        Colour::Team(team) => team_colour(team),
        Colour::White => Color::Indexed(231),
        Colour::Grey => Color::Indexed(244),
        Colour::Red => Color::Indexed(203),
        Colour::Green => Color::Indexed(77),
        Colour::Blue => Color::Indexed(69),
    }
}

pub(super) fn highlighted_team(event: &Announcement) -> Option<usize> {
    event.highlight.then_some(event.team.unwrap_or(0))
}

pub(super) fn call(event: &Announcement, roster: &Roster) -> Option<String> {
    let team = event.team.map(|team| team_name(roster, team)).unwrap_or_default();
    let text = plain(&event.text, MAX_LINE_BYTES).replace("{team}", &team);
    (!text.is_empty()).then_some(text)
}
