//! Keys and clicks, under the names that the games' bindings use.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Input {
    /// A typed character, or a name such as `Enter` or `Shift+ArrowUp`.
    Key(String),
    /// `Click`, `RightClick` or `Shift+RightClick`.
    Press(&'static str, Position),
    Drag(Position),
    Release,
    Resize,
    Interrupt,
}

impl Input {
    pub fn from_event(event: Event) -> Option<Self> {
        match event {
            Event::Key(key) if !key.is_release() => Self::from_key(key),
            Event::Mouse(mouse) => Self::from_mouse(mouse),
            Event::Resize(..) => Some(Self::Resize),
            _ => None,
        }
    }

    /// A key's name, with a letter in lower case so that Caps Lock changes nothing.
    pub fn command(&self) -> Option<String> {
        match self {
            Self::Key(letter) if letter.len() == 1 => Some(letter.to_ascii_lowercase()),
            Self::Key(name) => Some(name.clone()),
            _ => None,
        }
    }

    fn from_key(key: KeyEvent) -> Option<Self> {
        // Windows reports AltGr, with which some keyboards type brackets, as Ctrl and Alt.
        let has_control = key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL;
        let name = match key.code {
            KeyCode::Char('c') if has_control => return Some(Self::Interrupt),
            KeyCode::Char('h') if has_control => "Backspace",
            KeyCode::Char(_) if has_control => return None,
            KeyCode::Char(character) => return Some(Self::Key(character.into())),
            KeyCode::Up => "ArrowUp",
            KeyCode::Down => "ArrowDown",
            KeyCode::Left => "ArrowLeft",
            KeyCode::Right => "ArrowRight",
            KeyCode::Enter => "Enter",
            KeyCode::Esc => "Escape",
            KeyCode::Backspace => "Backspace",
            KeyCode::Home => "Home",
            KeyCode::End => "End",
            _ => return None,
        };
        let is_shifted = name.starts_with("Arrow") && key.modifiers.contains(KeyModifiers::SHIFT);
        Some(Self::Key(if is_shifted { format!("Shift+{name}") } else { name.to_owned() }))
    }

    fn from_mouse(mouse: MouseEvent) -> Option<Self> {
        let cell = Position::new(mouse.column, mouse.row);
        Some(match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => Self::Press("Click", cell),
            // Most terminals keep Shift and a click for themselves, so Ctrl and Alt count as Shift.
            MouseEventKind::Down(MouseButton::Right) if !mouse.modifiers.is_empty() => {
                Self::Press("Shift+RightClick", cell)
            }
            MouseEventKind::Down(MouseButton::Right) => Self::Press("RightClick", cell),
            MouseEventKind::Drag(MouseButton::Left) => Self::Drag(cell),
            MouseEventKind::Up(MouseButton::Left) => Self::Release,
            _ => return None,
        })
    }
}
