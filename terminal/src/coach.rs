//! A coach's keys, and dragging with the mouse.

use botliga_protocol::wire::Coaching;
use ratatui::layout::Position;

use super::hints::Hint;
use super::input::Input;
use super::scene::Scene;

const SLOWEST: f64 = 0.125;
const FASTEST: f64 = 32.0;
const FAST_FORWARD: f64 = 8.0;
/// A press takes hold of what is at most this many columns away.
const REACH_COLUMNS: u32 = 3;

pub(super) const HINTS: [Hint; 6] = [
    ("P", "pause or resume"),
    (".", "step"),
    ("F", "fast-forward"),
    ("+ -", "speed"),
    ("N", "next period"),
    ("Drag", "move the ball or a player"),
];

pub(super) struct Coach {
    pub secret: String,
    /// As a multiple of the server's own speed, which a roster does not tell apart.
    times: f64,
    held: Option<Held>,
}

struct Held {
    /// `None` is the ball.
    seat: Option<usize>,
}

impl Coach {
    pub fn new(secret: String) -> Self {
        Self { secret, times: 1.0, held: None }
    }

    /// Every match starts at the server's own speed.
    pub fn forget_match(&mut self) {
        (self.times, self.held) = (1.0, None);
    }

    pub fn handle_key(&mut self, key: &str, is_paused: bool) -> Option<Coaching> {
        Some(match key {
            "p" | " " if is_paused => Coaching::Resume,
            "p" | " " => Coaching::Pause,
            "." => Coaching::Step,
            "n" => Coaching::NextPeriod,
            _ => {
                self.times = speed_after(key, self.times)?;
                Coaching::Speed { times: self.times }
            }
        })
    }

    /// Whether there was anything to take hold of at `cell`.
    pub fn grab(&mut self, cell: Position, scene: &Scene) -> bool {
        let columns_to = |other: Position| {
            u32::from(cell.x.abs_diff(other.x)) + 2 * u32::from(cell.y.abs_diff(other.y))
        };
        let pieces = scene.pieces_on_screen().into_iter();
        let nearest = pieces.map(|(seat, cell)| (columns_to(cell), seat)).min();
        let within_reach = nearest.filter(|(columns, _)| *columns <= REACH_COLUMNS);
        self.held = within_reach.map(|(_, seat)| Held { seat });
        self.held.is_some()
    }

    pub fn handle_drag(&mut self, input: &Input, scene: &Scene) -> Option<Coaching> {
        let Input::Drag(cell) = *input else {
            self.held.take_if(|_| *input == Input::Release);
            return None;
        };
        let (x, y) = scene.place_at(cell)?;
        Some(Coaching::Place { seat: self.held.as_ref()?.seat, x, y })
    }
}

/// The speed that `key` asks for, if it is one of the speed keys. A replay has them too.
pub(super) fn speed_after(key: &str, speed: f64) -> Option<f64> {
    match key {
        "f" if speed > 1.0 => Some(1.0),
        "f" => Some(FAST_FORWARD),
        "+" | "=" => Some((speed * 2.0).min(FASTEST)),
        "-" => Some((speed / 2.0).max(SLOWEST)),
        _ => None,
    }
}
