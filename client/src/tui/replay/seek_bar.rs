//! A line that shows how far a replay has come, and where its highlights are.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::Tape;
use crate::tui::paint::team_colour;

#[derive(Clone, Copy, Default)]
pub(super) struct SeekBar {
    pub area: Rect,
}

impl SeekBar {
    pub fn draw(self, tape: &Tape, index: usize, buffer: &mut Buffer) {
        if self.area.is_empty() {
            return;
        }
        let mut put = |column, symbol, style| buffer.set_string(column, self.area.y, symbol, style);
        let playhead = self.column_of(index, tape);
        for column in self.area.left()..self.area.right() {
            match column < playhead {
                true => put(column, "━", Style::new()),
                false => put(column, "─", Style::new().dim()),
            }
        }
        for &(index, team) in &tape.highlights {
            put(self.column_of(index, tape), "◆", team_colour(team).into());
        }
        put(playhead, "█", Style::new());
    }

    pub fn index_at(self, column: u16, tape: &Tape) -> usize {
        let steps = usize::from(column.saturating_sub(self.area.x)).min(self.steps());
        (steps * tape.last_index()).div_ceil(self.steps().max(1))
    }

    /// The highlight that is drawn in `column`.
    pub fn highlight_at(self, column: u16, tape: &Tape) -> Option<usize> {
        let mut indices = tape.highlights.iter().map(|&(index, _)| index);
        indices.find(|&index| self.column_of(index, tape) == column)
    }

    fn column_of(self, index: usize, tape: &Tape) -> u16 {
        self.area.x + (index * self.steps() / tape.last_index().max(1)) as u16
    }

    fn steps(self) -> usize {
        self.area.width.saturating_sub(1).into()
    }
}
