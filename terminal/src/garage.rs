//! Where a person picks a Rumble robot.

use std::io;

use botliga_games::rumble::{Build, DESIGNS};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::terminal::Screen;
use super::{hints, panel};

pub(super) struct Garage {
    choices: Vec<(&'static str, Build)>,
    selected: usize,
}

impl Garage {
    /// The house designs, with `current` selected. It is added if it is none of them.
    pub fn new(current: Option<Build>) -> Self {
        let mut choices = DESIGNS.to_vec();
        let design = choices.iter().position(|(_, build)| Some(*build) == current);
        if let (None, Some(own)) = (design, current) {
            choices.insert(0, ("your own", own));
        }
        Self { choices, selected: design.unwrap_or(0) }
    }

    /// Returns the build once it is chosen.
    pub fn handle_key(&mut self, key: &str) -> Option<Build> {
        let count = self.choices.len();
        match key {
            "Enter" => return Some(self.choices[self.selected].1),
            "ArrowUp" | "w" => self.selected = (self.selected + count - 1) % count,
            "ArrowDown" | "s" => self.selected = (self.selected + 1) % count,
            _ => {}
        }
        None
    }

    pub fn lines(&self) -> Vec<Line<'static>> {
        let heading = row(["", "chassis", "weapon", "drive", "armor F L R B T"]);
        let mut lines = vec!["Pick your robot".bold().into(), Line::default(), heading.dim()];
        for (index, (name, build)) in self.choices.iter().enumerate() {
            let weapon = format!("{} {}", build.weapon.kind.name(), build.weapon.tier);
            let armor = build.armor.to_array().map(|plates| plates.to_string()).join(" ");
            let is_selected = index == self.selected;
            let name = format!("{} {name}", if is_selected { '▶' } else { ' ' });
            let line =
                row([&name, build.chassis.name(), &weapon, &build.drive.to_string(), &armor]);
            lines.push(if is_selected { line.reversed() } else { line });
        }
        lines.push(Line::default());
        lines.extend(hints::flow(&[("↑↓", "choose"), ("Enter", "take it")], None, u16::MAX));
        lines.push("A robot of your own design: --build FILE".dim().into());
        lines
    }
}

fn row([name, chassis, weapon, drive, armor]: [&str; 5]) -> Line<'static> {
    format!("{name:14}{chassis:11}{weapon:22}{drive:>5} {armor:>16}").into()
}

/// Shows the garage alone. `None` if the person quits.
pub async fn choose_build(screen: &mut Screen) -> io::Result<Option<Build>> {
    let mut garage = Garage::new(None);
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
