//! A line of chat while it is typed.

use botliga_games::text::chat_line;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

const PROMPT: &str = "say: ";

#[derive(Default)]
pub(super) struct Draft {
    pub text: String,
}

impl Draft {
    /// Takes a character or `Backspace`, and ignores other keys.
    pub fn edit(&mut self, key: &str) {
        if key == "Backspace" {
            self.text.pop();
        } else if key.chars().count() == 1 {
            self.text = chat_line(&format!("{}{key}", self.text));
        }
    }

    /// The prompt, as much of the text's end as fits, and a cursor.
    pub fn line(&self, width: u16) -> Line<'_> {
        let room = usize::from(width).saturating_sub(PROMPT.len() + 1);
        let mut endings = self.text.char_indices().map(|(start, _)| Span::raw(&self.text[start..]));
        let shown = endings.find(|ending| ending.width() <= room).unwrap_or_default();
        Line::from(vec![PROMPT.bold(), shown, " ".reversed()])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_draft_is_bounded_and_shows_its_end() {
        let mut draft = Draft::default();
        (0..500).for_each(|_| draft.edit("é"));
        ["Backspace", "ArrowUp", "!"].into_iter().for_each(|key| draft.edit(key));
        assert_eq!(draft.text.chars().count(), 200);
        assert_eq!(draft.line(10).to_string(), "say: ééé! ");
    }
}
