//! A surface of filled shapes. Each cell of the terminal shows two pixels, one above the other.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::surface::{Point, Projection, Surface};

pub(super) struct FilledSurface {
    /// It places the field on the screen, and draws the labels.
    surface: Surface,
    columns: usize,
    rows: usize,
    /// A pixel's width and height, in the game's units.
    pixel_size: Point,
    /// Row by row, from the bottom.
    pixels: Vec<Color>,
}

impl FilledSurface {
    /// A field from the origin to `far_corner`, as large as fits in `area`.
    pub fn new(area: Rect, far_corner: Point, floor: Color) -> Self {
        let surface = Surface::new(area, (0.0, 0.0), far_corner);
        let (columns, rows) = (surface.area().width.into(), 2 * usize::from(surface.area().height));
        let pixel_size = (far_corner.0 / columns as f64, far_corner.1 / rows as f64);
        Self { surface, columns, rows, pixel_size, pixels: vec![floor; columns * rows] }
    }

    pub fn rectangle(&mut self, centre: Point, (width, height): Point, colour: Color) {
        let reach = (width.max(self.pixel_size.0) / 2.0, height.max(self.pixel_size.1) / 2.0);
        self.fill_around([centre, centre], reach, colour, |_| true);
    }

    /// Fills all that is within `radius` of a line. A thin line still gets a pixel.
    pub fn line(&mut self, from: Point, to: Point, radius: f64, colour: Color) {
        let reach = (radius.max(self.pixel_size.0 / 2.0), radius.max(self.pixel_size.1 / 2.0));
        let radius = radius.max(self.pixel_size.0.hypot(self.pixel_size.1) / 2.0);
        self.fill_around([from, to], reach, colour, |at| distance_to_line(at, from, to) <= radius);
    }

    pub fn label(&mut self, place: Point, text: String, style: Style) {
        self.surface.label(place, text, style);
    }

    pub fn render(self, buffer: &mut Buffer) -> Projection {
        let area = self.surface.area();
        for cell in area.positions() {
            let column = usize::from(cell.x - area.x);
            let lower_row = 2 * usize::from(area.bottom() - 1 - cell.y);
            let [lower, upper] =
                [lower_row, lower_row + 1].map(|row| self.pixels[row * self.columns + column]);
            buffer[cell].set_symbol("▀").set_fg(upper).set_bg(lower);
        }
        self.surface.render_labels(buffer)
    }

    /// Colours the pixels that `covers` accepts, of those within `reach` of the box about `ends`.
    fn fill_around(
        &mut self,
        [from, to]: [Point; 2],
        reach: Point,
        colour: Color,
        covers: impl Fn(Point) -> bool,
    ) {
        let (width, height) = self.pixel_size;
        for row in pixels_between([from.1, to.1], reach.1, height, self.rows) {
            for column in pixels_between([from.0, to.0], reach.0, width, self.columns) {
                if covers(((column as f64 + 0.5) * width, (row as f64 + 0.5) * height)) {
                    self.pixels[row * self.columns + column] = colour;
                }
            }
        }
    }
}

/// Along one axis, the pixels whose middles are between `ends` or within `reach` of them.
fn pixels_between([from, to]: [f64; 2], reach: f64, pixel_size: f64, count: usize) -> Range<usize> {
    let index = |place: f64| ((place / pixel_size).round() as usize).min(count);
    index(from.min(to) - reach)..index(from.max(to) + reach)
}

fn distance_to_line(point: Point, from: Point, to: Point) -> f64 {
    let (line, offset) = ((to.0 - from.0, to.1 - from.1), (point.0 - from.0, point.1 - from.1));
    let length_squared = (line.0 * line.0 + line.1 * line.1).max(f64::MIN_POSITIVE);
    let share = ((offset.0 * line.0 + offset.1 * line.1) / length_squared).clamp(0.0, 1.0);
    (offset.0 - share * line.0).hypot(offset.1 - share * line.1)
}
