//! The keys on the screen, and the status line above them.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

const GAP: &str = "  ";

/// Keys as they are shown, and their meaning.
pub(super) type Hint = (&'static str, &'static str);

/// As many hints on each line as fit. The one whose keys are `lit` stands out.
pub(super) fn flow(
    hints: &[(&'static str, &str)],
    lit: Option<&str>,
    width: u16,
) -> Vec<Line<'static>> {
    let mut lines: Vec<Line> = Vec::new();
    for &(keys, meaning) in hints {
        let mut spans = [keys.bold(), format!(" {meaning}").dim()];
        if lit == Some(keys) {
            spans = spans.map(|span| span.not_dim().reversed());
        }
        let needed = GAP.len() + spans.iter().map(Span::width).sum::<usize>();
        match lines.last_mut().filter(|line| line.width() + needed <= usize::from(width)) {
            Some(line) => line.extend([GAP.into()].into_iter().chain(spans)),
            None => lines.push(Line::from_iter(spans)),
        }
    }
    lines
}

/// One hint on each line.
pub(super) fn table(hints: &[Hint]) -> Vec<Line<'static>> {
    let row =
        |&(keys, meaning): &Hint| Line::from(vec![format!("{keys:13}").bold(), meaning.into()]);
    hints.iter().map(row).collect()
}

/// A word such as `PAUSED`, for the status line.
pub(super) fn sign(text: &str) -> [Span<'static>; 2] {
    [format!(" {text} ").fg(Color::Black).bg(Color::White).bold(), " ".into()]
}

/// `status` at the left, cut where `hints` begin at the right.
pub(super) fn draw_status(status: Line, hints: &[Hint], area: Rect, buffer: &mut Buffer) {
    let keys = flow(hints, None, u16::MAX).pop().unwrap_or_default();
    let width = area.width.saturating_sub(keys.width() as u16 + 1);
    status.render(Rect { width, ..area }, buffer);
    keys.right_aligned().render(area, buffer);
}
