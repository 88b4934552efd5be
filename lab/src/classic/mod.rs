//! Classic: can a team that leads freeze the ball?

pub mod stalling;
pub mod tactics;

use botliga_games::NEWEST_RULES;

use crate::search::{Effort, Rng, Space, evolve};
use stalling::measure;
use tactics::{Holder, KNOWN, Tactic};

/// The search plays with seeds from here on, so that the final measure has fresh ones.
const FIRST_SEARCH_SEED: u64 = 1_000_000;
const POPULATION: usize = 16;

/// What to measure.
#[derive(clap::Args)]
pub struct Options {
    /// The version of the rules
    #[arg(long, default_value_t = NEWEST_RULES)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(NEWEST_RULES)))]
    rules: u32,
    /// Matches for each tactic
    #[arg(long, default_value_t = 40)]
    matches: u64,
    /// Rounds of the search for a better tactic; 0 skips it
    #[arg(long, default_value_t = 6)]
    rounds: u64,
}

/// Prints how football, each known tactic and the best that a search finds keep a lead.
pub fn print(Options { rules, matches, rounds }: Options) {
    println!("football: {}", measure(None, rules, 0..matches));
    for (name, tactic) in KNOWN {
        println!("{name}: {}", measure(Some(tactic), rules, 0..matches));
    }
    if rounds > 0 {
        let effort = Effort { population: POPULATION, rounds };
        let best = evolve(&Tactics { rules }, &KNOWN.map(|(_, tactic)| tactic), effort, 1)[0];
        println!("best found, {best:?}: {}", measure(Some(best), rules, 0..matches));
    }
}

/// All tactics, under one version of the rules. The fittest concede the fewest goals.
struct Tactics {
    rules: u32,
}

impl Space for Tactics {
    type Candidate = Tactic;

    fn random(&self, rng: &mut Rng) -> Tactic {
        Tactic {
            holder: Holder::ALL[rng.below(Holder::ALL.len())],
            guards: rng.below(12),
            radius_cm: 100 + rng.below(800) as i64,
        }
    }

    fn mutated(&self, parent: &Tactic, rng: &mut Rng) -> Tactic {
        let other = self.random(rng);
        match rng.below(3) {
            0 => Tactic { holder: other.holder, ..*parent },
            1 => Tactic { guards: other.guards, ..*parent },
            _ => Tactic { radius_cm: (parent.radius_cm + rng.within(150)).max(50), ..*parent },
        }
    }

    fn fitness(&self, tactic: &Tactic, round: u64) -> f64 {
        let first_seed = FIRST_SEARCH_SEED + 4 * round;
        -measure(Some(*tactic), self.rules, first_seed..first_seed + 4).record.conceded as f64
    }
}
