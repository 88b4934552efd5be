//! Counts for how long each player and house bot drives for a team.

use botliga_games::Driver;

/// The most names that are counted in one match. Later ones are left out.
const MAX_DRIVERS: usize = 64;

pub(super) struct DriverTally {
    entries: Vec<Entry>,
    /// Each seat's entry, while somebody drives it.
    current: Vec<Option<usize>>,
}

struct Entry {
    /// Its `turns` are those before `driving_since`.
    driver: Driver,
    /// The turn since which it has driven at least one seat.
    driving_since: Option<u32>,
}

impl DriverTally {
    pub fn new(seats: usize) -> Self {
        Self { entries: Vec::new(), current: vec![None; seats] }
    }

    /// From `turn` on, `name` drives `seat` for `team`. With no name, nobody does.
    pub fn hand_over(&mut self, seat: usize, team: usize, name: Option<&str>, turn: u32) {
        let next = name.and_then(|name| self.entry_of(team, name));
        let last = std::mem::replace(&mut self.current[seat], next);
        if let Some(index) = next {
            self.entries[index].driving_since.get_or_insert(turn);
        }
        if let Some(index) = last.filter(|_| !self.current.contains(&last)) {
            let entry = &mut self.entries[index];
            entry.driver.turns = entry.turns_until(turn);
            entry.driving_since = None;
        }
    }

    /// The longest first. It is empty if everybody drove for all the `turns`.
    pub fn drivers(&self, turns: u32) -> Vec<Driver> {
        let total = |entry: &Entry| {
            Driver::new(entry.driver.team, &entry.driver.name, entry.turns_until(turns))
        };
        let mut drivers: Vec<Driver> =
            self.entries.iter().map(total).filter(|driver| driver.turns > 0).collect();
        if drivers.iter().all(|driver| driver.turns == turns) {
            return Vec::new();
        }
        drivers.sort_by_key(|driver| std::cmp::Reverse(driver.turns));
        drivers
    }

    fn entry_of(&mut self, team: usize, name: &str) -> Option<usize> {
        let is_same = |entry: &Entry| entry.driver.team == team && entry.driver.name == name;
        let index = self.entries.iter().position(is_same).unwrap_or(self.entries.len());
        if index == self.entries.len() && index < MAX_DRIVERS {
            self.entries.push(Entry { driver: Driver::new(team, name, 0), driving_since: None });
        }
        (index < MAX_DRIVERS).then_some(index)
    }
}

impl Entry {
    fn turns_until(&self, turn: u32) -> u32 {
        self.driver.turns + self.driving_since.map_or(0, |since| turn - since)
    }
}
