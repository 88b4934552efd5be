//! The Bradley-Terry fit: the ratings under which all the results together are most likely.
//!
//! A bot that is `lead` points better wins a share of `1 / (1 + 10^(-lead / 400))`. Some ratings are
//! fixed. Each other rating is also drawn a little toward the mean of them all, so that it stays
//! finite after nothing but wins. There is exactly one best fit, and Newton's method finds it.
//!
//! A first fit shows how widely the ratings are spread. A second one uses that spread for the draw
//! toward the mean. Otherwise matches between neighbours would stretch the scale.

use std::f64::consts::LN_10;

/// Rating points, in units in which the odds are `e` to the power of the lead.
pub(super) const PER_POINT: f64 = LN_10 / 400.0;
/// The mean rating, as long as nothing shows another.
pub(super) const MIDDLE: f64 = 1500.0;
/// How far a rating is thought to lie from the mean, before any match.
pub(super) const PRIOR_DEVIATION: f64 = 500.0;
/// In the measured spread, that guess counts as much as this many players.
const PRIOR_PLAYERS: f64 = 5.0;
/// With less, a new bot that is far ahead of an even field would be held back.
const LEAST_SPREAD: f64 = 250.0;

const MOST_NEWTON_STEPS: usize = 200;
/// A longer step may overshoot, since the curve flattens far from an even match.
const LONGEST_STEP: f64 = 150.0;
/// The fit ends when no rating moves further than this.
const SHORTEST_STEP: f64 = 0.001;
const MOST_SOLVER_STEPS: usize = 500;
/// The solver ends when its squared error has shrunk to this share.
const SOLVER_ERROR_SHARE: f64 = 1e-6;
const DEVIATION_PASSES: usize = 4;

/// All the results between two players.
#[derive(Clone, Copy, Debug)]
pub(super) struct Meeting {
    /// By their numbers.
    pub players: [u32; 2],
    /// How many matches the results are worth.
    pub matches: f64,
    /// The first player's wins, with a draw as half of one.
    pub first_wins: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Estimate {
    pub rating: f64,
    /// Its standard deviation. A fixed rating has 0.
    pub deviation: f64,
}

/// The share of matches that a bot with this lead wins.
pub(super) fn win_share(lead: f64) -> f64 {
    1.0 / (1.0 + (-lead * PER_POINT).exp())
}

/// `fixed` has a place for each player. `start` has guesses for the first of them, which only
/// make the fit quicker.
pub(super) fn fit(
    fixed: &[Option<f64>],
    meetings: &[Meeting],
    start: &[Estimate],
) -> Vec<Estimate> {
    let guess = |(player, fixed): (usize, &Option<f64>)| {
        fixed.or(start.get(player).map(|it| it.rating)).unwrap_or(MIDDLE)
    };
    let guesses = fixed.iter().enumerate().map(guess).collect();
    let first = fit_with_spread(Model { fixed, meetings, spread: PRIOR_DEVIATION }, guesses);
    let model = Model { fixed, meetings, spread: spread_of(&first) };
    fit_with_spread(model, first.iter().map(|it| it.rating).collect())
}

/// The standard deviation of the true ratings that are not fixed.
fn spread_of(estimates: &[Estimate]) -> f64 {
    let free = || estimates.iter().filter(|it| it.deviation > 0.0);
    let count = free().count() as f64;
    let mean = free().map(|it| it.rating / count).sum::<f64>();
    // Errors widen the estimates, beyond the true ratings.
    let squares: f64 = free().map(|it| (it.rating - mean).powi(2) - it.deviation.powi(2)).sum();
    ((squares.max(0.0) + PRIOR_PLAYERS * PRIOR_DEVIATION.powi(2)) / (count + PRIOR_PLAYERS))
        .sqrt()
        .max(LEAST_SPREAD)
}

fn fit_with_spread(model: Model, mut ratings: Vec<f64>) -> Vec<Estimate> {
    let mut slope = Slope::at(&ratings, model);
    for _ in 0..MOST_NEWTON_STEPS {
        let step = slope.newton_step();
        let longest = step.iter().fold(0.0, |longest, it| it.abs().max(longest));
        let share = (LONGEST_STEP / longest).min(1.0);
        add_scaled(&mut ratings, share, &step);
        if longest < SHORTEST_STEP {
            break;
        }
        slope = Slope::at(&ratings, model);
    }
    let estimate = |(rating, variance): (f64, f64)| Estimate { rating, deviation: variance.sqrt() };
    ratings.into_iter().zip(slope.variances()).map(estimate).collect()
}

#[derive(Clone, Copy)]
struct Model<'a> {
    fixed: &'a [Option<f64>],
    meetings: &'a [Meeting],
    /// How far a rating is thought to lie from the mean.
    spread: f64,
}

/// The first and second derivatives of the results' log likelihood, at some ratings.
struct Slope<'a> {
    fixed: &'a [Option<f64>],
    meetings: &'a [Meeting],
    /// How strongly each point of distance from the mean pulls a rating back.
    prior_precision: f64,
    /// For each player, how strongly the results pull its rating up.
    pulls: Vec<f64>,
    /// For each meeting, how exactly it measures the lead: one over a variance.
    precisions: Vec<f64>,
}

impl<'a> Slope<'a> {
    fn at(ratings: &[f64], Model { fixed, meetings, spread }: Model<'a>) -> Self {
        let prior_precision = spread.powi(-2);
        let mut slope =
            Self { fixed, meetings, prior_precision, pulls: Vec::new(), precisions: Vec::new() };
        let mean = slope.mean_of(ratings, MIDDLE);
        let mut pulls: Vec<f64> = ratings.iter().map(|it| (mean - it) * prior_precision).collect();
        for meeting in meetings {
            let [first, second] = meeting.players.map(|player| player as usize);
            let share = win_share(ratings[first] - ratings[second]);
            let pull = PER_POINT * (meeting.first_wins - share * meeting.matches);
            pulls[first] += pull;
            pulls[second] -= pull;
            slope.precisions.push(PER_POINT * PER_POINT * meeting.matches * share * (1.0 - share));
        }
        slope.pulls = slope.without_fixed(pulls);
        slope
    }

    /// Over the players that are not fixed, and one more that has the value `extra`.
    fn mean_of(&self, values: &[f64], extra: f64) -> f64 {
        let free = values.iter().zip(self.fixed).filter(|(_, fixed)| fixed.is_none());
        let (sum, count) = free.fold((extra, 1.0), |(sum, count), (it, _)| (sum + it, count + 1.0));
        sum / count
    }

    fn without_fixed(&self, mut values: Vec<f64>) -> Vec<f64> {
        for (value, fixed) in values.iter_mut().zip(self.fixed) {
            if fixed.is_some() {
                *value = 0.0;
            }
        }
        values
    }

    fn each_meeting(&self, mut visit: impl FnMut(usize, usize, f64)) {
        for (meeting, precision) in self.meetings.iter().zip(&self.precisions) {
            visit(meeting.players[0] as usize, meeting.players[1] as usize, *precision);
        }
    }

    /// How much the pulls would weaken if the ratings moved by `step`.
    fn weakening(&self, step: &[f64]) -> Vec<f64> {
        let mean = self.mean_of(step, 0.0);
        let mut changes: Vec<f64> =
            step.iter().map(|it| (it - mean) * self.prior_precision).collect();
        self.each_meeting(|first, second, precision| {
            let change = precision * (step[first] - step[second]);
            changes[first] += change;
            changes[second] -= change;
        });
        self.without_fixed(changes)
    }

    /// The step after which no pull would be left, by the method of conjugate gradients.
    fn newton_step(&self) -> Vec<f64> {
        let own_precisions = self.precision_sums(|precision, _| precision);
        let scaled = |pulls: &[f64]| -> Vec<f64> {
            pulls.iter().zip(&own_precisions).map(|(pull, precision)| pull / precision).collect()
        };
        let (mut step, mut left) = (vec![0.0; self.pulls.len()], self.pulls.clone());
        let mut direction = scaled(&left);
        let mut error = dot(&left, &direction);
        let small_error = error * SOLVER_ERROR_SHARE;
        for _ in 0..MOST_SOLVER_STEPS {
            if error <= small_error {
                break;
            }
            let weakening = self.weakening(&direction);
            let length = error / dot(&direction, &weakening);
            add_scaled(&mut step, length, &direction);
            add_scaled(&mut left, -length, &weakening);
            let mut next_direction = scaled(&left);
            let next_error = dot(&left, &next_direction);
            add_scaled(&mut next_direction, next_error / error, &direction);
            (direction, error) = (next_direction, next_error);
        }
        step
    }

    /// A meeting says less about a player if its opponent's rating is unsure too.
    fn variances(&self) -> Vec<f64> {
        let mut variances = vec![0.0; self.fixed.len()];
        for _ in 0..DEVIATION_PASSES {
            let sums = self.precision_sums(|precision, opponent| {
                precision / (1.0 + precision * variances[opponent])
            });
            variances = self.without_fixed(sums.into_iter().map(f64::recip).collect());
        }
        variances
    }

    /// For each player, what `worth` makes of each meeting's precision and opponent, summed.
    fn precision_sums(&self, worth: impl Fn(f64, usize) -> f64) -> Vec<f64> {
        let mut sums = vec![self.prior_precision; self.fixed.len()];
        self.each_meeting(|first, second, precision| {
            sums[first] += worth(precision, second);
            sums[second] += worth(precision, first);
        });
        sums
    }
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

fn add_scaled(values: &mut [f64], factor: f64, others: &[f64]) {
    values.iter_mut().zip(others).for_each(|(value, other)| *value += factor * other);
}
