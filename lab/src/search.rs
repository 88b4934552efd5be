//! A seeded search by evolution: keep the fittest candidates, and try mutations of them.

use rand_core::RngCore;
use rand_pcg::Pcg32;
use rayon::prelude::*;

/// The random numbers of one search.
pub struct Rng(Pcg32);

impl Rng {
    /// The same seed gives the same numbers.
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 1))
    }

    /// A number from 0 to `count - 1`.
    pub fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    /// A number from `-limit` to `limit`.
    pub fn within(&mut self, limit: i64) -> i64 {
        self.below(2 * limit as usize + 1) as i64 - limit
    }
}

/// What is searched for, such as a build or a set play.
pub trait Space: Sync {
    /// One point of the space.
    type Candidate: Clone + PartialEq + Send + Sync;

    /// Any candidate.
    fn random(&self, rng: &mut Rng) -> Self::Candidate;

    /// A candidate that differs a little from `parent`.
    fn mutated(&self, parent: &Self::Candidate, rng: &mut Rng) -> Self::Candidate;

    /// Higher is better. Each `round` must use other seeds, so that luck does not last.
    fn fitness(&self, candidate: &Self::Candidate, round: u64) -> f64;
}

/// How long a search is.
#[derive(Clone, Copy)]
pub struct Effort {
    /// Candidates that are tried in each round. The best quarter go on to the next.
    pub population: usize,
    /// How often the population is tried and renewed.
    pub rounds: u64,
}

struct Tried<C> {
    candidate: C,
    total_fitness: f64,
    trials: u32,
}

impl<C> Tried<C> {
    fn new(candidate: C) -> Self {
        Self { candidate, total_fitness: 0.0, trials: 0 }
    }

    fn mean_fitness(&self) -> f64 {
        self.total_fitness / f64::from(self.trials)
    }
}

/// The survivors of the last round, best first. The search begins with `known` and random ones.
///
/// Their fitness flatters them, so measure them again with fresh seeds.
pub fn evolve<S: Space>(
    space: &S,
    known: &[S::Candidate],
    effort: Effort,
    seed: u64,
) -> Vec<S::Candidate> {
    let mut rng = Rng::new(seed);
    let mut population: Vec<_> = known.iter().cloned().map(Tried::new).collect();
    for round in 0..effort.rounds {
        let parents = population.len();
        while population.len() < effort.population {
            population.push(Tried::new(match round {
                0 => space.random(&mut rng),
                _ => space.mutated(&population[rng.below(parents)].candidate, &mut rng),
            }));
        }
        population.par_iter_mut().for_each(|tried| {
            tried.total_fitness += space.fitness(&tried.candidate, round);
            tried.trials += 1;
        });
        population.sort_by(|left, right| right.mean_fitness().total_cmp(&left.mean_fitness()));
        population.dedup_by(|later, earlier| later.candidate == earlier.candidate);
        population.truncate(effort.population.div_ceil(4));
    }
    population.into_iter().map(|tried| tried.candidate).collect()
}
