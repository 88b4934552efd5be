//! What the games' encodings share.

use std::sync::LazyLock;

use botliga_games::geometry::{FULL_TURN_MRAD, UNIT, Vec2};

/// No number of an observation is farther from 0.
pub const BOUND: f32 = 10.0;
/// A lead of this many goals is encoded as 1.
const GOALS: f64 = 5.0;

/// A direction is cut to this many steps, so that its product with a length is exact in an `f32`.
const DIRECTION_STEPS: i64 = 512;

/// The part of an array that is still to be written.
pub struct Row<'a>(&'a mut [f32]);

impl<'a> Row<'a> {
    pub fn new(numbers: &'a mut [f32]) -> Self {
        Self(numbers)
    }

    pub fn room(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn put<const N: usize>(&mut self, values: [f64; N]) {
        for (number, value) in self.next(N).iter_mut().zip(&values) {
            *number = (*value as f32).clamp(-BOUND, BOUND);
        }
    }

    /// The next numbers, which the caller keeps within [`BOUND`].
    #[inline]
    pub fn next(&mut self, count: usize) -> &mut [f32] {
        let (place, rest) = std::mem::take(&mut self.0).split_at_mut(count);
        self.0 = rest;
        place
    }
}

/// The first numbers of an action, each from -1 to 1.
#[inline]
pub fn controls<const N: usize>(numbers: &[f32]) -> [f64; N] {
    let numbers = &numbers[..N];
    std::array::from_fn(|index| f64::from(numbers[index].clamp(-1.0, 1.0)))
}

/// The control of a switch that is off.
pub const OFF: f32 = -1.0;

pub fn switch(is_on: bool) -> f32 {
    if is_on { 1.0 } else { OFF }
}

/// The control that gives `amount`, where 1 gives `full`.
pub fn share(amount: i64, full: f64) -> f32 {
    (amount as f64 / full).clamp(-1.0, 1.0) as f32
}

pub type Pair = [f64; 2];

pub fn pair(x: i64, y: i64) -> Pair {
    [x as f64, y as f64]
}

pub fn minus(to: Pair, from: Pair) -> Pair {
    [to[0] - from[0], to[1] - from[1]]
}

pub fn times([x, y]: Pair, factor: f64) -> Pair {
    [x * factor, y * factor]
}

pub fn length([x, y]: Pair) -> f64 {
    (x * x + y * y).sqrt()
}

/// Of length 1, or less for a vector shorter than that.
pub fn bearing(vector: Pair) -> Pair {
    times(vector, length(vector).max(1.0).recip())
}

/// From the games' own table, in which opposite headings are exactly opposite.
#[inline]
pub fn direction(heading_mrad: i64) -> Pair {
    static STEPS: LazyLock<[[i16; 2]; FULL_TURN_MRAD as usize]> = LazyLock::new(|| {
        std::array::from_fn(|angle_mrad| {
            let steps = Vec2::direction(angle_mrad as i64) / (UNIT / DIRECTION_STEPS);
            [steps.x as i16, steps.y as i16]
        })
    });
    let [x, y] = STEPS[heading_mrad.rem_euclid(FULL_TURN_MRAD) as usize];
    times([x.into(), y.into()], (DIRECTION_STEPS as f64).recip())
}

/// How far a vector reaches ahead, and to the left, of one who looks along `facing`.
pub fn seen_along(facing: Pair, [x, y]: Pair) -> Pair {
    [x * facing[0] + y * facing[1], y * facing[0] - x * facing[1]]
}

pub fn flag(is_set: bool) -> f64 {
    f64::from(u8::from(is_set))
}

/// 1 for team 0 and -1 for team 1, whose view is turned so that it too attacks toward +x.
pub fn mirror(team: usize) -> f64 {
    if team == 0 { 1.0 } else { -1.0 }
}

/// 1 for a seat of `team`, -1 for an opponent's, and 0 for -1, which is nobody.
pub fn side_of(seat: i64, team: usize, team_size: usize) -> f64 {
    let is_in_team_1 = seat >= team_size as i64;
    if seat < 0 { 0.0 } else { mirror(usize::from(is_in_team_1)) * mirror(team) }
}

pub fn time_left(turn: u32, max_turns: u32) -> f64 {
    (f64::from(max_turns) - f64::from(turn)) / f64::from(max_turns.max(1))
}

pub fn goal_lead(score: [i64; 2], team: usize) -> f64 {
    (score[team] - score[1 - team]) as f64 / GOALS
}

/// Team-mates and then opponents, each in seat order, where two teams have `team_size` each.
pub fn others(seat: usize, team_size: usize) -> impl Iterator<Item = usize> {
    let first = if seat < team_size { 0 } else { team_size };
    let seats = 2 * team_size;
    (first..first + seats - 1).map(move |place| {
        let other = place + usize::from(place >= seat);
        if other < seats { other } else { other - seats }
    })
}

/// A cost that falls as a team nears the ball, and as the ball nears the goal that it attacks.
pub fn way_to_goal(players: impl Iterator<Item = Pair>, ball: Pair, goal: Pair) -> f64 {
    let to_ball = players.map(|player| length(minus(ball, player))).fold(f64::MAX, f64::min);
    to_ball + length(minus(goal, ball))
}
