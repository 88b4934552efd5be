//! A line that shows how far a replay has come, and where its highlights are.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::ReplayBuffer;
use crate::paint::team_colour;

#[derive(Clone, Copy, Default)]
pub(super) struct SeekBar {
    pub area: Rect,
}

impl SeekBar {
    pub fn draw(self, replay_buffer: &ReplayBuffer, index: usize, buffer: &mut Buffer) {
        if self.area.is_empty() {
            return;
        }
        let mut put = |column, symbol, style| buffer.set_string(column, self.area.y, symbol, style);
        let playhead = self.column_of(index, replay_buffer);
        for column in self.area.left()..self.area.right() {
            match column < playhead {
                true => put(column, "━", Style::new()),
                false => put(column, "─", Style::new().dim()),
            }
        }
        for &(index, team) in &replay_buffer.highlights {
            put(self.column_of(index, replay_buffer), "◆", team_colour(team).into());
        }
        put(playhead, "█", Style::new());
    }

    pub fn index_at(self, column: u16, replay_buffer: &ReplayBuffer) -> usize {
        let steps = usize::from(column.saturating_sub(self.area.x)).min(self.steps());
        (steps * replay_buffer.last_index()).div_ceil(self.steps().max(1))
    }

    /// The highlight that is drawn in `column`.
    pub fn highlight_at(self, column: u16, replay_buffer: &ReplayBuffer) -> Option<usize> {
        let mut indices = replay_buffer.highlights.iter().map(|&(index, _)| index);
        indices.find(|&index| self.column_of(index, replay_buffer) == column)
    }

    fn column_of(self, index: usize, replay_buffer: &ReplayBuffer) -> u16 {
        self.area.x + (index * self.steps() / replay_buffer.last_index().max(1)) as u16
    }

    fn steps(self) -> usize {
        self.area.width.saturating_sub(1).into()
    }
}
