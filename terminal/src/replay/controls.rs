//! A replay's controls, and its layout on the screen.

use std::time::Duration;

use botliga_games::text::plain;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget};

use super::ReplayBuffer;
use super::seek_bar::SeekBar;
use crate::coach::speed_after;
use crate::hints::{self, Hint};
use crate::input::Input;
use crate::panel;
use crate::scene::{MAX_LINE_BYTES, Scene};

const WIND_S: f64 = 5.0;
const LONG_WIND_S: f64 = 60.0;
/// A jump to a highlight lands this long before it, so that it can be seen coming.
const RUN_UP_S: f64 = 3.0;
const HINTS: [Hint; 9] = [
    ("Space", "play, pause"),
    (", .", "step"),
    ("←→", "wind (Shift: more)"),
    ("R", "reverse"),
    ("+ -", "speed"),
    ("F", "fast-forward"),
    ("[ ]", "◆ goal or knock-out"),
    ("Home End", "ends"),
    ("Click", "seek"),
];

pub(super) struct ReplayControls {
    pub replay_buffer: ReplayBuffer,
    /// An index of the buffer, with the part of a turn that has passed.
    position: f64,
    /// A turn to go to once it has been read.
    wanted_turn: Option<u64>,
    is_paused: bool,
    is_reversed: bool,
    speed: f64,
    seek_bar: SeekBar,
    is_scrubbing: bool,
}

impl ReplayControls {
    /// With a turn it starts there, paused.
    pub fn new(replay_buffer: ReplayBuffer, wanted_turn: Option<u64>) -> Self {
        Self {
            replay_buffer,
            position: 0.0,
            wanted_turn,
            is_paused: wanted_turn.is_some(),
            is_reversed: false,
            speed: 1.0,
            seek_bar: SeekBar::default(),
            is_scrubbing: false,
        }
    }

    /// Whether the screen changes without any input.
    pub fn is_moving(&self) -> bool {
        !self.is_paused || self.replay_buffer.is_loading() || self.wanted_turn.is_some()
    }

    pub fn advance(&mut self, elapsed: Duration) {
        if let Some(turn) = self.wanted_turn {
            self.seek(self.replay_buffer.index_of(turn) as f64);
            let is_unread =
                self.replay_buffer.is_loading() && self.replay_buffer.turn_at(self.index()) < turn;
            self.wanted_turn = is_unread.then_some(turn);
        } else if !self.is_paused && !self.is_scrubbing {
            let direction = if self.is_reversed { -1.0 } else { 1.0 };
            self.seek(
                self.position + self.turns_in(elapsed.as_secs_f64() * self.speed * direction),
            );
            self.is_paused = if self.is_reversed { self.position == 0.0 } else { self.is_at_end() };
        }
    }

    pub fn handle_input(&mut self, input: &Input) {
        match *input {
            Input::Press("Click", cell) if self.seek_bar.area.contains(cell) => {
                self.is_scrubbing = true;
                self.seek(match self.seek_bar.highlight_at(cell.x, &self.replay_buffer) {
                    Some(highlight) => self.run_up_to(highlight),
                    None => self.seek_bar.index_at(cell.x, &self.replay_buffer) as f64,
                });
            }
            Input::Drag(cell) if self.is_scrubbing => {
                self.seek(self.seek_bar.index_at(cell.x, &self.replay_buffer) as f64);
            }
            Input::Release => self.is_scrubbing = false,
            _ => self.handle_key(&input.command().unwrap_or_default()),
        }
    }

    fn handle_key(&mut self, key: &str) {
        match key {
            " " | "p" if self.is_paused => self.play(),
            " " | "p" => self.is_paused = true,
            "r" => (self.is_reversed, self.is_paused) = (!self.is_reversed, false),
            "." => self.step(1.0),
            "," => self.step(-1.0),
            "ArrowRight" => self.wind(WIND_S),
            "ArrowLeft" => self.wind(-WIND_S),
            "Shift+ArrowRight" => self.wind(LONG_WIND_S),
            "Shift+ArrowLeft" => self.wind(-LONG_WIND_S),
            "Home" => self.seek(0.0),
            "End" => self.wanted_turn = Some(u64::MAX),
            "]" => {
                let next = self.run_ups().find(|start| *start > self.position);
                self.seek(next.unwrap_or(self.position));
            }
            "[" => {
                // The last second is skipped, or a second press during play would find the same highlight.
                let before = self.position - self.turns_in(1.0);
                let previous = self.run_ups().take_while(|start| *start < before).last();
                self.seek(previous.unwrap_or(0.0));
            }
            _ => self.speed = speed_after(key, self.speed).unwrap_or(self.speed),
        }
    }

    fn play(&mut self) {
        (self.is_paused, self.is_reversed) = (false, false);
        self.seek(if self.is_at_end() { 0.0 } else { self.position });
    }

    fn step(&mut self, turns: f64) {
        self.is_paused = true;
        self.seek(self.position.floor() + turns);
    }

    fn wind(&mut self, seconds: f64) {
        self.seek(self.position + self.turns_in(seconds));
    }

    fn seek(&mut self, position: f64) {
        self.position = position.clamp(0.0, self.replay_buffer.last_index() as f64);
        self.wanted_turn = None;
    }

    fn run_ups(&self) -> impl Iterator<Item = f64> {
        self.replay_buffer.highlights.iter().map(|&(index, _)| self.run_up_to(index))
    }

    fn run_up_to(&self, index: usize) -> f64 {
        (index as f64 - self.turns_in(RUN_UP_S)).floor()
    }

    fn turns_in(&self, seconds: f64) -> f64 {
        seconds * 1000.0 / f64::from(self.replay_buffer.header.tick_ms.max(1))
    }

    fn index(&self) -> usize {
        self.position as usize
    }

    fn is_at_end(&self) -> bool {
        self.index() == self.replay_buffer.last_index() && !self.replay_buffer.is_loading()
    }

    pub fn draw(&mut self, area: Rect, buffer: &mut Buffer) {
        let keys = hints::flow(&HINTS, None, area.width);
        let (line, key_rows) = (Constraint::Length(1), Constraint::Length(keys.len() as u16));
        let [top, bar, status, bottom] =
            Layout::vertical([Constraint::Fill(1), line, line, key_rows]).areas(area);

        let mut scene = Scene::default();
        scene.frame = self.replay_buffer.frame_at(self.index());
        scene.roster = self.replay_buffer.roster_at(self.index());
        scene.ticker.extend(self.replay_buffer.ticker_at(self.index()));
        let field = scene.draw(top, buffer);
        if self.is_at_end() {
            let result = self.replay_buffer.result.iter();
            let result = result.flat_map(|result| panel::result(result, &scene.roster, None));
            let flaw =
                self.replay_buffer.flaw.iter().map(|flaw| format!("This recording {flaw}.").into());
            panel::draw(result.chain(flaw).collect(), field, buffer);
        }
        self.seek_bar = SeekBar { area: bar };
        self.seek_bar.draw(&self.replay_buffer, self.index(), buffer);
        hints::draw_status(self.status(), &[("Q", "quit")], status, buffer);
        Paragraph::new(keys).render(bottom, buffer);
    }

    fn status(&self) -> Line<'static> {
        let motion = match (self.is_paused, self.is_reversed) {
            (true, _) => "PAUSED",
            (false, true) => "REVERSE",
            (false, false) => "PLAYING",
        };
        let mut line = Line::from_iter(hints::sign(&format!("{motion} ×{}", self.speed)));
        let [turn, last] =
            [self.index(), self.replay_buffer.last_index()].map(|i| self.replay_buffer.turn_at(i));
        line.push_span(format!("turn {turn} of {last}"));
        let setup = &self.replay_buffer.header.setup;
        line.push_span(match &self.replay_buffer.flaw {
            Some(flaw) => format!(" · the file {flaw}").red(),
            None if self.replay_buffer.is_loading() => " · reading…".dim(),
            None => plain(&format!(" · {} {}", setup.game, setup.variant), MAX_LINE_BYTES).dim(),
        });
        line
    }
}
