//! The search for the best build for a driver.

use std::ops::Range;

use botliga_games::rumble::{Armor, Build, Chassis, Weapon, WeaponKind};

use super::entrants::{Driver, Robot, duel};
use crate::search::{Effort, Rng, Space, evolve};
use crate::series::{Entrant, Record, series};

/// A search uses seeds from here on, so that smaller ones are fresh for measuring its result.
const FIRST_SEARCH_SEED: u64 = 1_000_000;
const PLAY_OFF_ROUNDS: u64 = 3;

/// The build that beat nearly everything under rules 1, with a driver that only charged.
pub const CHARGING_LOW_WEDGE: Build = Build {
    chassis: Chassis::LowWedge,
    length: 800,
    width: 800,
    wedge_angle: Some(250),
    weapon: Weapon { kind: WeaponKind::VerticalSpinner, tier: 4 },
    armor: Armor::new([5, 2, 2, 1, 4]),
    drive: 4,
    srimech: false,
};

/// The legal builds, rated by how a driver does in them.
pub struct BuildSearch<'a> {
    /// Drives every candidate.
    pub driver: Driver,
    /// A candidate plays each of these in each round.
    pub opponents: &'a [Robot],
    /// Duels against each opponent in each round.
    pub duels: u64,
    /// `None` allows every kind.
    pub weapon: Option<WeaponKind>,
}

impl BuildSearch<'_> {
    /// The best build that evolution finds. It starts from `known` builds and random ones.
    ///
    /// In a search for one weapon, each known build is first given that weapon.
    pub fn best(&self, known: &[Build], effort: Effort, seed: u64) -> Build {
        let mut rng = Rng::new(seed);
        let known: Vec<Build> =
            known.iter().filter_map(|build| self.fitted(*build, &mut rng)).collect();
        let survivors = evolve(self, &known, effort, seed);
        // A newcomer may lead by one lucky round, so the survivors play off over more rounds.
        let play_off = |build: &Build| {
            (0..PLAY_OFF_ROUNDS)
                .map(|round| self.fitness(build, effort.rounds + round))
                .sum::<f64>()
        };
        let rated = survivors.into_iter().map(|build| (play_off(&build), build));
        rated.max_by(|left, right| left.0.total_cmp(&right.0)).expect("a survivor").1
    }

    /// The nearest legal build with a weapon that is allowed, if less armor can make one.
    fn fitted(&self, mut build: Build, rng: &mut Rng) -> Option<Build> {
        build.weapon.kind = self.weapon.unwrap_or(build.weapon.kind);
        while build.inspect().build.is_none() {
            let mut points = build.armor.to_array();
            *points.iter_mut().max().filter(|thickest| **thickest > 0)? -= 1;
            build.armor = Armor::new(points);
        }
        Some(with_more_armor(build.inspect().build?, rng))
    }

    /// A legal build that is up to `most_changes` away from `parent`.
    fn varied(&self, parent: Build, most_changes: usize, rng: &mut Rng) -> Build {
        loop {
            let proposal =
                (0..=rng.below(most_changes)).fold(parent, |build, _| changed(build, rng));
            if let Some(build) = self.fitted(proposal, rng) {
                return build;
            }
        }
    }
}

impl Space for BuildSearch<'_> {
    type Candidate = Build;

    fn random(&self, rng: &mut Rng) -> Build {
        self.varied(Build::STOCK, 60, rng)
    }

    fn mutated(&self, parent: &Build, rng: &mut Rng) -> Build {
        self.varied(*parent, 3, rng)
    }

    fn fitness(&self, build: &Build, round: u64) -> f64 {
        let first_seed = FIRST_SEARCH_SEED + round * self.duels;
        let robot = self.driver.in_build(*build);
        let records = against_each(&robot, self.opponents, first_seed..first_seed + self.duels);
        let record: Record = records.into_iter().sum();
        // The share of the judges' points ranks builds that win equally often, or never.
        let points_share = record.scored as f64 / (record.scored + record.conceded).max(1) as f64;
        record.win_rate() + 30.0 * points_share
    }
}

/// The record against each opponent, over a duel for each seed.
pub fn against_each(entrant: &dyn Entrant, opponents: &[Robot], seeds: Range<u64>) -> Vec<Record> {
    let setup = duel();
    opponents.iter().map(|opponent| series(&setup, entrant, opponent, seeds.clone())).collect()
}

/// The build with one thing changed. It need not be legal.
fn changed(mut build: Build, rng: &mut Rng) -> Build {
    match rng.below(10) {
        0 => build.chassis = Chassis::NAMED[rng.below(Chassis::NAMED.len())].1,
        1 => build.length += 50 * rng.within(4),
        2 => build.width += 50 * rng.within(4),
        3 => build.wedge_angle = Some(250 + 50 * rng.below(14) as i64),
        4 => build.weapon.kind = WeaponKind::NAMED[rng.below(WeaponKind::NAMED.len())].1,
        5 => build.weapon.tier = 1 + rng.below(4) as i64,
        6 => build.drive = 1 + rng.below(5) as i64,
        7 => build.srimech = !build.srimech,
        _ => {
            build.armor =
                Armor::new(build.armor.to_array().map(|points| (points + rng.within(2)).max(0)))
        }
    }
    if build.chassis.is_wedge() {
        build.wedge_angle.get_or_insert(300);
    }
    build
}

/// Adds points to random facets while the build stays legal, but leaves one build in eight light.
fn with_more_armor(mut build: Build, rng: &mut Rng) -> Build {
    let tries = if rng.below(8) == 0 { 0 } else { 30 };
    for _ in 0..tries {
        let mut points = build.armor.to_array();
        points[rng.below(points.len())] += 1;
        build = Build { armor: Armor::new(points), ..build }.inspect().build.unwrap_or(build);
    }
    build
}
