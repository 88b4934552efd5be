//! The subcommands of `botliga-lab rumble`.

use std::time::Instant;

use botliga_games::rumble::{Build, DESIGNS, WeaponKind};
use clap::{Args, Subcommand};
use serde_json::json;

use super::builds::{CHARGING_LOW_WEDGE, against_each};
use super::entrants::{Driver, designs, duel, house};
use super::matrix::Matrix;
use super::measurements::{best_against_designs, best_of_each_weapon, with_equal_builds};
use super::rivals::{GENTLE_PRESSER, RIVALS};
use super::table::{print_header, print_row};
use super::tricks::TRICKS;
use crate::search::Effort;
use crate::series::{Entrant, play, series};

/// What to measure. Every figure is a percentage of decided duels.
#[derive(Subcommand)]
pub enum Command {
    /// Play each design against each other
    Matrix(Sample),
    /// Play `master`'s driver against a charger and the lab's rivals, with equal builds
    Driving(Sample),
    /// Play the designs' driver against cheap tricks, with equal builds
    Tricks(Sample),
    /// Search for the best build for a driver that only charges
    Charger(Search),
    /// Search for the best build for a driver that presses gently
    Presser(Search),
    /// Search for the best build with each weapon for a good driver, and play them off
    Weapons(Search),
    /// Time whole duels between house bots, on one core
    Speed(Sample),
}

/// The size of a measurement.
#[derive(Args)]
pub struct Sample {
    /// Duels for each figure
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..))]
    duels: u64,
}

/// The size of a search, and of the measurement of its result on fresh seeds.
#[derive(Args)]
pub struct Search {
    #[command(flatten)]
    sample: Sample,
    /// Builds that are tried in each round
    #[arg(long, default_value_t = 24, value_parser = clap::value_parser!(u16).range(1..))]
    population: u16,
    /// Rounds of evolution
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..))]
    rounds: u64,
    /// The seed of the search
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Search {
    fn effort(&self) -> Effort {
        Effort { population: self.population.into(), rounds: self.rounds }
    }
}

impl Command {
    /// Measures, and prints the result.
    pub fn run(self) {
        match self {
            Self::Matrix(Sample { duels }) => {
                Matrix::play(&designs(), 0..duels).print(&design_names())
            }
            Self::Driving(Sample { duels }) => {
                let charger = [("only charges", Driver::charger())];
                print_against_drivers("master", &[&charger[..], &RIVALS].concat(), duels);
            }
            Self::Tricks(Sample { duels }) => print_against_drivers("club", &TRICKS, duels),
            Self::Charger(search) => {
                print_best_build(Driver::charger(), &[("low wedge", CHARGING_LOW_WEDGE)], &search)
            }
            Self::Presser(search) => print_best_build(GENTLE_PRESSER, &[], &search),
            Self::Weapons(search) => print_best_weapons(&search),
            Self::Speed(Sample { duels }) => print_speed(duels),
        }
    }
}

fn design_names() -> [&'static str; DESIGNS.len()] {
    DESIGNS.map(|(name, _)| name)
}

fn print_against_drivers(bot: &str, drivers: &[(&str, Driver)], duels: u64) {
    println!("Duels won by the driver of `{bot}`, with both robots of the column's design:\n");
    print_header(&design_names());
    for (name, driver) in drivers {
        print_row(name, &with_equal_builds(Driver::house(bot), *driver, duels));
    }
}

/// Measures the best build that is found for a driver, and some `known` builds beside it.
fn print_best_build(driver: Driver, known: &[(&str, Build)], search: &Search) {
    let best = best_against_designs(driver, search.effort(), search.seed);
    println!("{}\n", json!(best));
    let seeds = 0..search.sample.duels;
    let builds = [&[("best found", best)], known].concat();
    let robots: Vec<_> =
        builds.iter().map(|(name, build)| (name, driver.in_build(*build))).collect();
    print_header(&design_names());
    for (name, robot) in &robots {
        print_row(name, &against_each(robot, &designs(), seeds.clone()));
    }
    println!();
    for (name, robot) in &robots {
        println!("{name} v master: {}", series(&duel(), robot, &house("master"), seeds.clone()));
    }
}

fn print_best_weapons(search: &Search) {
    let driver = Driver::house("club");
    let builds = best_of_each_weapon(driver, search.effort(), search.seed);
    for build in &builds {
        println!("{}", json!(build));
    }
    let names: Vec<&str> = WeaponKind::NAMED.iter().map(|(name, _)| *name).collect();
    println!();
    Matrix::play(&driver.in_each(&builds), 0..search.sample.duels).print(&names);
}

fn print_speed(duels: u64) {
    for name in ["random", "greedy", "club", "pro", "master"] {
        let bot: &dyn Entrant = &house(name);
        let started_at = Instant::now();
        let turns_of = |seed| play(duel().with_seed(seed), &[bot, bot], |_, _| {}).turn();
        let turns: u32 = (0..duels).map(turns_of).sum();
        let turn_us = started_at.elapsed().as_secs_f64() * 1e6 / f64::from(turns);
        println!("{name} v {name}: {turn_us:.1} µs a turn, for the game and both bots");
    }
}
