//! Where a person picks a build, in a game that has them.

use std::io;

use botliga_games::Builds;
use ratatui::style::Stylize;
use ratatui::text::Line;
use serde_json::Value;

use super::terminal::Screen;
use super::{hints, panel};

pub(super) struct Garage {
    builds: Builds,
    choices: Vec<(&'static str, Value)>,
    selected: usize,
}

impl Garage {
    /// The game's designs, with `current` selected. It is added if it is none of them.
    pub fn new(builds: Builds, current: Option<&Value>) -> Self {
        let mut choices = (builds.designs)();
        let design = choices.iter().position(|(_, build)| Some(build) == current);
        if let (None, Some(own)) = (design, current) {
            choices.insert(0, ("your own", own.clone()));
        }
        if choices.is_empty() {
            choices.push(("stock", (builds.stock)()));
        }
        Self { builds, choices, selected: design.unwrap_or(0) }
    }

    /// Returns the build once it is chosen.
    pub fn handle_key(&mut self, key: &str) -> Option<Value> {
        let count = self.choices.len();
        match key {
            "Enter" => return Some(self.choices[self.selected].1.clone()),
            "ArrowUp" | "w" => self.selected = (self.selected + count - 1) % count,
            "ArrowDown" | "s" => self.selected = (self.selected + 1) % count,
            _ => {}
        }
        None
    }

    pub fn lines(&self) -> Vec<Line<'static>> {
        let Builds { noun, heading, summary, .. } = self.builds;
        let title = format!("Pick your {noun}").bold().into();
        let mut lines = vec![title, Line::default(), row("", heading).dim()];
        for (index, (name, build)) in self.choices.iter().enumerate() {
            let is_selected = index == self.selected;
            let name = format!("{} {name}", if is_selected { '▶' } else { ' ' });
            let line = row(&name, &summary(build));
            lines.push(if is_selected { line.reversed() } else { line });
        }
        lines.push(Line::default());
        lines.extend(hints::flow(&[("↑↓", "choose"), ("Enter", "take it")], None, u16::MAX));
        lines.push(format!("A {noun} of your own design: --build FILE").dim().into());
        lines
    }
}

fn row(name: &str, summary: &str) -> Line<'static> {
    format!("{name:14}{summary}").into()
}

/// Shows the garage alone. `None` if the person quits.
pub async fn choose_build(screen: &mut Screen, builds: Builds) -> io::Result<Option<Value>> {
    let mut garage = Garage::new(builds, None);
    loop {
        screen.draw(|frame| panel::draw(garage.lines(), frame.area(), frame.buffer_mut()))?;
        let Some(input) = screen.next_input().await else {
            return Ok(None);
        };
        let key = input.command().unwrap_or_default();
        let chosen = garage.handle_key(&key);
        if chosen.is_some() || key == "q" {
            return Ok(chosen);
        }
    }
}
