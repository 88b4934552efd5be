//! Observations as numbers, and numbers as actions.
//!
//! `botliga/portable/` does the same in plain Python, for bots that run where this module is not
//! installed, and gives each number its name. A test holds the two equal, bit for bit.

mod classic;
mod rumble;
mod soccer;
mod vectors;

use arrayvec::ArrayVec;
use botliga_games::{Action, GameKind, Observation};

use vectors::Row;

const MAX_TEAMS: usize = 4;
const MAX_OBSERVATION_SIZE: usize = 1024;

pub type PerTeam<T> = ArrayVec<T, MAX_TEAMS>;

/// Calls the function of that name in the module of the observation's game.
macro_rules! by_game {
    ($seen:expr, $function:ident($($argument:expr),*) $(.$then:ident())?) => {
        match $seen {
            Observation::Soccer(seen) => soccer::$function(seen, $($argument),*)$(.$then())?,
            Observation::Rumble(seen) => rumble::$function(seen, $($argument),*)$(.$then())?,
            Observation::Classic(seen) => classic::$function(seen, $($argument),*)$(.$then())?,
            other => unimplemented!("{} has no encoding", other.game()),
        }
    };
}

pub fn observation_size(seen: &Observation) -> usize {
    let mut numbers = [0.0; MAX_OBSERVATION_SIZE];
    let mut row = Row::new(&mut numbers);
    by_game!(seen, write_observations(&[0], &mut row));
    MAX_OBSERVATION_SIZE - row.room()
}

pub fn action_size(game: GameKind) -> usize {
    match game {
        GameKind::Soccer => soccer::ACTION_SIZE,
        GameKind::Rumble => rumble::ACTION_SIZE,
        GameKind::Classic => classic::ACTION_SIZE,
        other => unimplemented!("{other} has no encoding"),
    }
}

/// One after the other, for each of `seats`. It does not matter whose observation `seen` is.
pub fn write_observations(seen: &Observation, seats: &[usize], numbers: &mut [f32]) {
    by_game!(seen, write_observations(seats, &mut Row::new(numbers)));
    vectors::keep_in_bounds(numbers);
}

/// From the first of `numbers`.
#[inline]
pub fn action(seen: &Observation, seat: usize, numbers: &[f32]) -> Action {
    by_game!(seen, action(seat, vectors::controls(numbers)).into())
}

pub fn score(seen: &Observation) -> PerTeam<i64> {
    by_game!(seen, score()).iter().copied().collect()
}

/// How well each team stands. Shaping pays for the change in it.
pub fn potentials(seen: &Observation) -> PerTeam<f64> {
    by_game!(seen, potentials())
}
