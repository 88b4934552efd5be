//! Series of duels between builds and drivers. The tests share this file.

use std::collections::BTreeMap;
use std::ops::Range;

use botliga_games::rumble::{
    Action, Armor, Build, Chassis, DESIGNS, Event, Exit, Observation, Weapon, WeaponKind,
};
use botliga_games::settings::Settings;
use botliga_games::{Answer, Events, GameKind, HouseBot, Match, Setup};
use rand_core::RngCore;

#[derive(Clone, Copy)]
pub enum Driver {
    House(HouseBot),
    Own(fn(&Observation) -> Action),
}

#[derive(Clone, Copy)]
pub struct Entrant {
    /// `None` lets the driver declare its own.
    pub build: Option<Build>,
    pub driver: Driver,
}

impl Entrant {
    pub fn house(name: &str) -> Self {
        let bot = HouseBot::named(GameKind::Rumble, name).expect("the name of a house bot");
        Self { build: None, driver: Driver::House(bot) }
    }

    pub fn with(self, build: Build) -> Self {
        Self { build: Some(build), ..self }
    }

    fn answer(&self, game: &Match, seat: usize) -> Answer {
        let state = game.state();
        Answer::OnTime(match (self.driver, self.build) {
            (_, build @ Some(_)) if state.turn() == 0 => {
                Action { build, ..Action::default() }.into()
            }
            (Driver::House(bot), _) => state.house_action(bot, seat),
            (Driver::Own(act), _) => match state.observe(seat) {
                botliga_games::Observation::Rumble(seen) => act(&seen).into(),
                _ => unreachable!("the game is Rumble"),
            },
        })
    }
}

/// Plays a match to its end, with an entrant for each seat.
pub fn play(variant: &str, entrants: &[Entrant], seed: u64) -> Match {
    let setup = Setup::new(GameKind::Rumble, Some(variant), &Settings::default());
    let mut game = Match::new(setup.expect("a variant").with_seed(seed)).expect("a sound setup");
    let mut answers = Vec::new();
    while !game.is_over() {
        answers.clear();
        answers
            .extend(entrants.iter().enumerate().map(|(seat, entrant)| entrant.answer(&game, seat)));
        game.step(&answers);
    }
    game
}

/// How a series went for its first entrant.
#[derive(Clone, Default)]
pub struct Record {
    pub won: u32,
    pub lost: u32,
    pub drawn: u32,
    pub turns: u32,
    pub endings: BTreeMap<&'static str, u32>,
}

impl Record {
    /// The percentage of decided fights that it won.
    pub fn win_rate(&self) -> f64 {
        100.0 * f64::from(self.won) / f64::from((self.won + self.lost).max(1))
    }

    pub fn add(&mut self, other: &Self) {
        self.won += other.won;
        self.lost += other.lost;
        self.drawn += other.drawn;
        self.turns += other.turns;
        for (ending, count) in &other.endings {
            *self.endings.entry(ending).or_default() += count;
        }
    }

    fn reversed(&self) -> Self {
        Self { won: self.lost, lost: self.won, ..self.clone() }
    }
}

/// A duel for each seed. `first` has seat 0 on even seeds and seat 1 on odd ones.
pub fn series(first: Entrant, second: Entrant, seeds: Range<u64>) -> Record {
    let mut record = Record::default();
    for seed in seeds {
        let seat = (seed % 2) as usize;
        let mut entrants = [first, second];
        entrants.swap(0, seat);
        let game = play("duel", &entrants, seed);
        match game.result("").winner {
            Some(team) if team == seat => record.won += 1,
            Some(_) => record.lost += 1,
            None => record.drawn += 1,
        }
        record.turns += game.turns_played();
        *record.endings.entry(ending(&game)).or_default() += 1;
    }
    record
}

fn ending(game: &Match) -> &'static str {
    let Events::Rumble(events) = game.events() else { unreachable!("the game is Rumble") };
    let exit = events.iter().find_map(|event| match event {
        Event::Out { how: Exit::CountedOut, .. } => Some("count-out"),
        Event::Out { how: Exit::Levered, .. } => Some("rail lever"),
        Event::Out { .. } => Some("throw"),
        _ => None,
    });
    exit.unwrap_or("judges")
}

/// The record of each design against each other, in the order of `DESIGNS`.
pub fn matrix(duels: u64) -> Vec<Vec<Record>> {
    let designs = DESIGNS.map(|(name, _)| Entrant::house(name));
    let mut rows = vec![vec![Record::default(); designs.len()]; designs.len()];
    for row in 0..designs.len() {
        for column in row + 1..designs.len() {
            rows[row][column] = series(designs[row], designs[column], 0..duels);
            rows[column][row] = rows[row][column].reversed();
        }
    }
    rows
}

pub fn total<'a>(records: impl IntoIterator<Item = &'a Record>) -> Record {
    let mut total = Record::default();
    records.into_iter().for_each(|record| total.add(record));
    total
}

/// A legal build of at least `least_kg`.
pub fn random_build(generator: &mut impl RngCore, least_kg: i64) -> Build {
    let mut below = |count: usize| generator.next_u32() as usize % count;
    loop {
        let build = Build {
            chassis: Chassis::NAMED[below(Chassis::NAMED.len())].1,
            length: 600 + 50 * below(17) as i64,
            width: 600 + 50 * below(17) as i64,
            wedge_angle: Some(250 + below(651) as i64),
            weapon: Weapon {
                kind: WeaponKind::NAMED[below(WeaponKind::NAMED.len())].1,
                tier: 1 + below(4) as i64,
            },
            armor: Armor::new([(); 5].map(|()| below(10) as i64)),
            drive: 1 + below(5) as i64,
            srimech: below(2) == 0,
        };
        let inspection = build.inspect();
        if let Some(build) = inspection.build.filter(|_| inspection.parts.total_kg() >= least_kg) {
            return build;
        }
    }
}
