//! A part of the screen with a game's own coordinates, and y upward.

use std::f64::consts::TAU;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Position, Rect};
use ratatui::style::{Color, Style};
use ratatui::symbols::Marker;
use ratatui::widgets::Widget;
use ratatui::widgets::canvas::{Canvas, Line};

/// A terminal's cell is about twice as high as it is wide.
const CELL_ASPECT: f64 = 2.0;

pub(super) type Point = (f64, f64);

/// A point in a frame's own integers.
pub(crate) type Place = (i64, i64);

/// Which cells show which part of a game's field.
#[derive(Clone, Copy)]
pub(crate) struct Projection {
    area: Rect,
    least: Point,
    most: Point,
}

impl Projection {
    /// The place in the middle of `cell`, if that shows the field.
    pub fn place_at(self, cell: Position) -> Option<Place> {
        let Self { area, least, most } = self;
        area.contains(cell).then(|| {
            let across = (f64::from(cell.x - area.x) + 0.5) / f64::from(area.width);
            let down = (f64::from(cell.y - area.y) + 0.5) / f64::from(area.height);
            let x = least.0 + across * (most.0 - least.0);
            let y = most.1 - down * (most.1 - least.1);
            (x as i64, y as i64)
        })
    }

    /// `None` if there is no room for the field.
    pub fn cell_of(self, (x, y): Place) -> Option<Position> {
        (!self.area.is_empty()).then(|| self.start_of((x as f64, y as f64), 1))
    }

    fn start_of(&self, place: Point, label_width: u16) -> Position {
        let Rect { x, y, width, height } = self.area;
        let across = (place.0 - self.least.0) / (self.most.0 - self.least.0) * f64::from(width);
        let down = (self.most.1 - place.1) / (self.most.1 - self.least.1) * f64::from(height);
        let column = (across - f64::from(label_width) / 2.0).round() as u16;
        Position::new(
            x + column.min(width.saturating_sub(label_width)),
            y + (down as u16).min(height - 1),
        )
    }
}

pub(super) struct Surface {
    projection: Projection,
    strokes: Vec<Line>,
    labels: Vec<(Point, String, Style)>,
}

impl Surface {
    /// The largest part of `area` that shows the rectangle from `least` to `most` undistorted.
    pub fn new(area: Rect, least: Point, most: Point) -> Self {
        let aspect = (most.0 - least.0) / (most.1 - least.1) * CELL_ASPECT;
        let width = f64::from(area.width).min(f64::from(area.height) * aspect);
        let size = [width, width / aspect].map(|cells| Constraint::Length(cells.round() as u16));
        Self {
            projection: Projection { area: area.centered(size[0], size[1]), least, most },
            strokes: Vec::new(),
            labels: Vec::new(),
        }
    }

    /// The cells that show the field.
    pub fn area(&self) -> Rect {
        self.projection.area
    }

    pub fn path(&mut self, points: &[Point], colour: Color) {
        let stroke = |ends: &[Point]| Line::new(ends[0].0, ends[0].1, ends[1].0, ends[1].1, colour);
        self.strokes.extend(points.windows(2).map(stroke));
    }

    pub fn rectangle(&mut self, (left, bottom): Point, (right, top): Point, colour: Color) {
        let corners = [(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)];
        self.path(&corners, colour);
    }

    pub fn circle(&mut self, centre: Point, radius: f64, colour: Color) {
        const SIDES: u8 = 32;
        let point = |side: u8| {
            let (sine, cosine) = (TAU * f64::from(side) / f64::from(SIDES)).sin_cos();
            (centre.0 + radius * cosine, centre.1 + radius * sine)
        };
        self.path(&(0..=SIDES).map(point).collect::<Vec<_>>(), colour);
    }

    /// Text centred on `place`, over the strokes and earlier labels.
    pub fn label(&mut self, place: Point, text: impl Into<String>, style: Style) {
        self.labels.push((place, text.into(), style));
    }

    pub fn render(self, background: Color, buffer: &mut Buffer) -> Projection {
        let Projection { area, least, most } = self.projection;
        if area.is_empty() {
            return self.projection;
        }
        Canvas::default()
            .marker(Marker::Braille)
            .background_color(background)
            .x_bounds([least.0, most.0])
            .y_bounds([least.1, most.1])
            .paint(|context| self.strokes.iter().for_each(|stroke| context.draw(stroke)))
            .render(area, buffer);
        self.render_labels(buffer)
    }

    /// Draws only the labels, over what is there.
    pub fn render_labels(self, buffer: &mut Buffer) -> Projection {
        let area = self.area();
        for (place, text, style) in self.labels.iter().filter(|_| !area.is_empty()) {
            let width = text.chars().count() as u16;
            let start = self.projection.start_of(*place, width);
            buffer.set_stringn(start.x, start.y, text, area.width.into(), *style);
        }
        self.projection
    }
}

/// A shirt number with an arrow on the side that it faces.
pub(super) fn facing(number: usize, heading_radians: f64) -> String {
    const ARROWS: [char; 8] = ['→', '↗', '↑', '↖', '←', '↙', '↓', '↘'];
    let eighth = (heading_radians / TAU * 8.0).round().rem_euclid(8.0) as usize % 8;
    if (3..=5).contains(&eighth) {
        format!("{}{number}", ARROWS[eighth])
    } else {
        format!("{number}{}", ARROWS[eighth])
    }
}
