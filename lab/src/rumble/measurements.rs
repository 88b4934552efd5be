//! The measurements that the command prints and the tests check.

use botliga_games::rumble::{Build, DESIGNS, MASTER_BUILD, WeaponKind};

use super::builds::{BuildSearch, CHARGING_LOW_WEDGE};
use super::entrants::{Driver, Robot, designs, duel};
use crate::search::Effort;
use crate::series::{Record, series};

/// One driver against another, with both in the same design. There is a record for each design.
pub fn with_equal_builds(first: Driver, second: Driver, duels: u64) -> [Record; DESIGNS.len()] {
    let setup = duel();
    DESIGNS
        .map(|(_, build)| series(&setup, &first.in_build(build), &second.in_build(build), 0..duels))
}

/// The builds with which a search begins.
fn known_builds() -> Vec<Build> {
    DESIGNS.iter().map(|(_, build)| *build).chain([CHARGING_LOW_WEDGE, MASTER_BUILD]).collect()
}

/// The best build that is found for a driver against the seven designs.
pub fn best_against_designs(driver: Driver, effort: Effort, seed: u64) -> Build {
    let search = BuildSearch { driver, opponents: &designs(), duels: 2, weapon: None };
    search.best(&known_builds(), effort, seed)
}

/// The best build that is found for a driver with each kind of weapon.
///
/// A first search plays the seven designs. A second plays the winners of the first.
pub fn best_of_each_weapon(driver: Driver, effort: Effort, seed: u64) -> Vec<Build> {
    let search_each = |opponents: &[Robot], known: &[Build]| -> Vec<Build> {
        let best = |&(_, kind): &(&str, WeaponKind)| {
            BuildSearch { driver, opponents, duels: 1, weapon: Some(kind) }
                .best(known, effort, seed)
        };
        WeaponKind::NAMED.iter().map(best).collect()
    };
    let first_winners = search_each(&designs(), &known_builds());
    search_each(&driver.in_each(&first_winners), &[first_winners, known_builds()].concat())
}
