//! Entrants that are put together from a build and a driver.

use botliga_games::rumble::{self, Build, DESIGNS, Observation};
use botliga_games::settings::Settings;
use botliga_games::{Action, GameKind, HouseBot, Setup, State};

use crate::series::{self, Entrant};

/// What works a robot's tracks and trigger.
#[derive(Clone, Copy)]
pub enum Driver {
    /// A house bot, which drives whatever robot it is given.
    House(HouseBot),
    /// A driver of the lab's own.
    Own(fn(&Observation) -> rumble::Action),
}

impl Driver {
    /// The house bot of this name, which must exist.
    pub fn house(name: &str) -> Self {
        Self::House(house(name))
    }

    /// The driver that only charges, with the trigger down.
    pub fn charger() -> Self {
        Self::house("greedy")
    }

    /// This driver in a robot.
    pub fn in_build(self, build: Build) -> Robot {
        Robot { build, driver: self }
    }

    /// This driver in each of these robots.
    pub fn in_each(self, builds: &[Build]) -> Vec<Robot> {
        builds.iter().map(|build| self.in_build(*build)).collect()
    }
}

/// A build and its driver.
#[derive(Clone, Copy)]
pub struct Robot {
    build: Build,
    driver: Driver,
}

impl Entrant for Robot {
    fn act(&self, state: &State, seat: usize) -> Action {
        if state.turn() == 0 {
            return rumble::Action { build: Some(self.build), ..Default::default() }.into();
        }
        match self.driver {
            Driver::House(bot) => bot.act(&state.observe(seat)),
            Driver::Own(drive) => match state.observe(seat) {
                botliga_games::Observation::Rumble(seen) => drive(&seen).into(),
                _ => unreachable!("the game is Rumble"),
            },
        }
    }
}

/// Rumble's house bot of this name, which must exist.
pub fn house(name: &str) -> HouseBot {
    series::house(GameKind::Rumble, name)
}

/// The bots of the seven designs, in the order of `DESIGNS`.
pub fn designs() -> [Robot; DESIGNS.len()] {
    DESIGNS.map(|(name, build)| Driver::house(name).in_build(build))
}

/// A duel under the newest rules.
pub fn duel() -> Setup {
    series::setup(GameKind::Rumble, "duel", &Settings::default())
}
