//! Each house bot against the one below it.

use botliga_games::{HouseBot, Setup};

use crate::series::{Record, series};

/// The house bots that a newcomer climbs, weakest first. A game may stop before the end.
const RUNGS: [&str; 6] = ["random", "rookie", "greedy", "club", "pro", "master"];

/// One house bot's series against the next weaker one.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Step {
    pub stronger: &'static str,
    pub weaker: &'static str,
    pub record: Record,
}

/// Every step of the game's ladder, from the bottom.
pub fn measure(setup: &Setup, matches: u64) -> Vec<Step> {
    let bots: Vec<HouseBot> =
        RUNGS.iter().filter_map(|name| HouseBot::named(setup.game, name)).collect();
    let step = |pair: &[HouseBot]| Step {
        stronger: pair[1].name(),
        weaker: pair[0].name(),
        record: series(setup, &pair[1], &pair[0], 0..matches),
    };
    bots.windows(2).map(step).collect()
}

/// Prints each step as won, drawn and lost.
pub fn print(setup: &Setup, matches: u64) {
    for Step { stronger, weaker, record } in measure(setup, matches) {
        println!("{} {}: {stronger} v {weaker}: {record}", setup.game, setup.variant);
    }
}
