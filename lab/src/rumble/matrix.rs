//! Every entrant of a list against every other.

use std::collections::BTreeMap;
use std::ops::Range;

use botliga_games::Events;
use botliga_games::rumble::{Event, Exit};
use rayon::prelude::*;

use super::entrants::{Robot, duel};
use super::table::{print_header, print_row};
use crate::series::{Entrant, Record, play, team_of_first};

/// The results of a round robin of duels.
pub struct Matrix {
    /// The record of each entrant against each other. It has played no duel against itself.
    pub rows: Vec<Vec<Record>>,
    /// How many duels ended in each way.
    pub endings: BTreeMap<&'static str, u32>,
    /// The turns of all duels together.
    pub turns: u32,
}

impl Matrix {
    /// Each pair plays a duel for each seed.
    pub fn play(entrants: &[Robot], seeds: Range<u64>) -> Self {
        let count = entrants.len();
        let mut matrix = Self {
            rows: vec![vec![Record::default(); count]; count],
            endings: BTreeMap::new(),
            turns: 0,
        };
        for row in 0..count {
            for column in row + 1..count {
                let play_seed = |seed| play_duel(&entrants[row], &entrants[column], seed);
                let duels: Vec<Duel> = seeds.clone().into_par_iter().map(play_seed).collect();
                let record: Record = duels.iter().map(|duel| duel.record).sum();
                matrix.rows[row][column] = record;
                matrix.rows[column][row] = record.reversed();
                for duel in duels {
                    *matrix.endings.entry(duel.ending).or_default() += 1;
                    matrix.turns += duel.turns;
                }
            }
        }
        matrix
    }

    /// How many duels were played.
    pub fn duels(&self) -> u32 {
        self.endings.values().sum()
    }

    /// Prints a Markdown table of the percentages that each row won, and how the duels ended.
    pub fn print(&self, names: &[&str]) {
        print_header(names);
        for (name, row) in names.iter().zip(&self.rows) {
            print_row(name, row);
        }
        let duels = self.duels().max(1);
        let share = |(ending, count): (_, &u32)| {
            format!("{ending} {:.0}%", 100.0 * f64::from(*count) / f64::from(duels))
        };
        let endings: Vec<String> = self.endings.iter().map(share).collect();
        println!(
            "\n{duels} duels of {} turns on average: {}",
            self.turns / duels,
            endings.join(", ")
        );
    }
}

struct Duel {
    record: Record,
    ending: &'static str,
    turns: u32,
}

fn play_duel(first: &dyn Entrant, second: &dyn Entrant, seed: u64) -> Duel {
    let mut teams = [first, second];
    teams.swap(0, team_of_first(seed));
    let mut ending = "judges";
    let end = play(duel().with_seed(seed), &teams, |_, events| {
        if let Events::Rumble(events) = events {
            ending = events.iter().find_map(ending_of).unwrap_or(ending);
        }
    });
    Duel { record: Record::of_match(&end, team_of_first(seed)), ending, turns: end.turn() }
}

fn ending_of(event: &Event) -> Option<&'static str> {
    match event {
        Event::Out { how: Exit::CountedOut, .. } => Some("count-out"),
        Event::Out { how: Exit::Levered, .. } => Some("rail lever"),
        Event::Out { .. } => Some("throw"),
        _ => None,
    }
}
