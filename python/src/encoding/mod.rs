//! Observations as numbers, and numbers as actions.
//!
//! `botliga/portable/` does the same in plain Python, for bots that run where this module is not
//! installed, and gives each number its name. A test holds the two equal, bit for bit.

mod classic;
mod rumble;
mod soccer;
mod soccer_observation;
mod soccer_vision;
mod vectors;

use arrayvec::ArrayVec;
use botliga_games::{self as games, Action, Observation, State};

use vectors::Row;

const MAX_TEAMS: usize = 4;
pub const MAX_OBSERVATION_SIZE: usize = 1024;
pub const MAX_ACTION_SIZE: usize = soccer_vision::ACTION_SIZE;

pub type PerTeam<T> = ArrayVec<T, MAX_TEAMS>;

/// A match as its seats see it. One input serves them all.
pub enum EncoderInput<'a> {
    Soccer(games::soccer::StateView<'a>),
    SoccerVision(soccer_vision::Input<'a>),
    Rumble(Box<games::rumble::Observation>),
    Classic(Box<games::classic::Observation>),
}

/// Calls the function of that name in the module of the input's game.
macro_rules! by_game {
    ($input:expr, $function:ident($($argument:expr),*) $(.$then:ident())?) => {
        match $input {
            EncoderInput::Soccer(seen) => soccer::$function(*seen, $($argument),*)$(.$then())?,
            EncoderInput::SoccerVision(input) => {
                soccer_vision::$function(*input, $($argument),*)$(.$then())?
            }
            EncoderInput::Rumble(seen) => rumble::$function(seen, $($argument),*)$(.$then())?,
            EncoderInput::Classic(seen) => classic::$function(seen, $($argument),*)$(.$then())?,
        }
    };
}

impl<'a> EncoderInput<'a> {
    /// `None` for a game that has no encoding.
    #[inline]
    pub fn try_of(state: &'a State) -> Option<Self> {
        match state.soccer_view() {
            Some(state) if state.has_vision() => {
                Some(Self::SoccerVision(soccer_vision::Input { state, is_exact: false }))
            }
            Some(view) => Some(Self::Soccer(view)),
            None => Self::from_observation(state),
        }
    }

    #[inline(never)]
    fn from_observation(state: &State) -> Option<Self> {
        match state.observe(0) {
            Observation::Rumble(seen) => Some(Self::Rumble(Box::new(seen))),
            Observation::Classic(seen) => Some(Self::Classic(Box::new(seen))),
            _ => None,
        }
    }

    /// For the state of a world.
    #[inline]
    pub fn of(state: &'a State) -> Self {
        Self::try_of(state).expect("`Plan::new` refuses a game that has no encoding")
    }

    /// The same, with nothing hidden from any seat.
    pub fn exact(mut self) -> Self {
        if let Self::SoccerVision(input) = &mut self {
            input.is_exact = true;
        }
        self
    }

    pub fn action_size(&self) -> usize {
        match self {
            Self::Soccer(_) => soccer::ACTION_SIZE,
            Self::SoccerVision(_) => soccer_vision::ACTION_SIZE,
            Self::Rumble(_) => rumble::ACTION_SIZE,
            Self::Classic(_) => classic::ACTION_SIZE,
        }
    }

    pub fn observation_size(&self, referee: bool) -> usize {
        let mut numbers = [0.0; MAX_OBSERVATION_SIZE];
        let mut row = Row::new(&mut numbers);
        self.write_rows(&[0], referee, &mut row);
        MAX_OBSERVATION_SIZE - row.room()
    }

    /// One after the other, for each of `seats`. `referee` adds Soccer's group of that name.
    pub fn write_observations(&self, seats: &[usize], referee: bool, numbers: &mut [f32]) {
        self.write_rows(seats, referee, &mut Row::new(numbers));
    }

    fn write_rows(&self, seats: &[usize], referee: bool, row: &mut Row) {
        match self {
            Self::Soccer(seen) => {
                soccer_observation::write_observations(*seen, seats, referee, row);
            }
            Self::SoccerVision(input) => {
                soccer_vision::write_observations(*input, seats, referee, row);
            }
            Self::Rumble(seen) => rumble::write_observations(seen, seats, row),
            Self::Classic(seen) => classic::write_observations(seen, seats, row),
        }
    }

    /// Turns off each switch of `controls` that can do nothing in the next `turns` turns.
    pub fn mask(&self, seat: usize, turns: u32, controls: &mut [f32]) {
        by_game!(self, mask(seat, turns, controls));
    }

    /// Changes `controls` to those that give `action`, as nearly as any do. What the action leaves
    /// out stays as it is, except a switch that acts only once.
    pub fn write_controls(&self, seat: usize, action: &Action, controls: &mut [f32]) {
        match (self, action) {
            (Self::Soccer(seen), _) => {
                soccer::write_controls(
                    *seen,
                    &action.of_soccer().unwrap_or_default().action,
                    controls,
                );
            }
            (Self::SoccerVision(input), _) => {
                soccer_vision::write_controls(
                    *input,
                    &action.of_soccer().unwrap_or_default(),
                    controls,
                );
            }
            (Self::Rumble(_), Action::Rumble(action)) => rumble::write_controls(action, controls),
            (Self::Classic(seen), Action::Classic(action)) => {
                classic::write_controls(seen, seat, action, controls);
            }
            _ => {}
        }
    }

    /// From the first of `numbers`.
    #[inline(always)]
    pub fn write_action(&self, seat: usize, numbers: &[f32], action: &mut Action) {
        match (self, action) {
            // In place, since copying the larger enum for eight seats is a twentieth of a step.
            (Self::Soccer(seen), Action::Soccer(action)) => {
                *action = soccer::action(*seen, seat, vectors::controls(numbers));
            }
            (_, action) => *action = self.action(seat, numbers),
        }
    }

    #[inline(never)]
    fn action(&self, seat: usize, numbers: &[f32]) -> Action {
        by_game!(self, action(seat, vectors::controls(numbers)).into())
    }

    #[inline(always)]
    pub fn score(&self) -> PerTeam<i64> {
        by_game!(self, score()).iter().copied().collect()
    }

    /// How well each team stands. Shaping pays for the change in it.
    pub fn potentials(&self) -> PerTeam<f64> {
        by_game!(self, potentials())
    }
}
