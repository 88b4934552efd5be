//! What pairs of matches say about two bots' strength, in a way that may be read after every pair.
//!
//! A usual 95% interval is wrong far more than one time in twenty if you stop as soon as you like
//! it. This one is a confidence sequence, by the method that is known as testing by betting.
//! To test that the true mean score is `m`, start with a wealth of 1, and bet on each pair scoring
//! above `m`, at odds that are fair if `m` is true. The chance that fair bets ever multiply the
//! wealth by `k` is at most `1 / k` (Ville's inequality). So a wealth that large shows that `m` is
//! too low. A second series of bets tests whether it is too high.

/// The most that the chance can be of an interval missing the truth, at any time in a comparison.
pub const ERROR_RATE: f64 = 0.05;
/// Shares of the wealth to bet on each pair. Large ones find a large gap soon, and only small ones
/// find a small gap, so the wealth is split evenly among them.
const STAKES: [f64; 8] = [0.95, 0.7, 0.45, 0.28, 0.16, 0.09, 0.05, 0.025];
const BISECTIONS: u32 = 30;

/// How many pairs gave the new bot 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Evidence(pub [u64; 5]);

/// How the new bot compares with the old one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Conclusion {
    /// The new bot is stronger.
    Better,
    /// The new bot is weaker.
    Worse,
    /// Any difference is smaller than the margin.
    Even,
}

impl Evidence {
    /// How many pairs have been played.
    pub fn pairs(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The new bot's lead. If it won or lost every match, one more match counts as a draw, so
    /// that the lead is finite.
    pub fn elo(&self) -> f64 {
        let pairs = self.pairs() as f64;
        let total: f64 = self.scores().map(|(score, pairs)| score * pairs).sum();
        let drawn_pairs = if total == 0.0 || total == pairs { 0.5 } else { 0.0 };
        elo_of((total + drawn_pairs / 2.0) / (pairs + drawn_pairs))
    }

    /// Whether one bot has won every match.
    pub fn is_sweep(&self) -> bool {
        self.pairs() > 0 && [self.0[0], self.0[4]].contains(&self.pairs())
    }

    /// The least and the greatest lead that the pairs have not ruled out.
    pub fn elo_interval(&self) -> [f64; 2] {
        [elo_of(self.least_score()), -elo_of(self.mirrored().least_score())]
    }

    /// What the pairs prove, if anything. A lead of less than `margin_elo` counts as none.
    pub fn conclusion(&self, margin_elo: f64) -> Option<Conclusion> {
        let mirrored = self.mirrored();
        let lagging_score = score_of(-margin_elo);
        if self.proves_above(0.5) {
            Some(Conclusion::Better)
        } else if mirrored.proves_above(0.5) {
            Some(Conclusion::Worse)
        } else if self.proves_above(lagging_score) && mirrored.proves_above(lagging_score) {
            Some(Conclusion::Even)
        } else {
            None
        }
    }

    /// From the old bot's side.
    fn mirrored(mut self) -> Self {
        self.0.reverse();
        self
    }

    /// Each score from 0 to 1, with the number of pairs that had it.
    fn scores(&self) -> impl Iterator<Item = (f64, f64)> {
        self.0.into_iter().zip(0..).map(|(pairs, index)| (f64::from(index) / 4.0, pairs as f64))
    }

    fn proves_above(&self, mean_score: f64) -> bool {
        let wealth_at = |stake: f64| {
            let log_gain = |score: f64| (stake * (score / mean_score - 1.0)).ln_1p();
            self.scores().map(|(score, pairs)| pairs * log_gain(score)).sum::<f64>().exp()
        };
        let wealth = STAKES.map(wealth_at).iter().sum::<f64>() / STAKES.len() as f64;
        // Each of the two series of bets may be wrong half as often as the interval.
        wealth >= 2.0 / ERROR_RATE
    }

    fn least_score(&self) -> f64 {
        let (mut too_low, mut possible) = (0.0, 1.0);
        for _ in 0..BISECTIONS {
            let middle = f64::midpoint(too_low, possible);
            *(if self.proves_above(middle) { &mut too_low } else { &mut possible }) = middle;
        }
        too_low
    }
}

fn elo_of(mean_score: f64) -> f64 {
    400.0 * (mean_score / (1.0 - mean_score)).log10()
}

fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

#[cfg(test)]
mod tests {
    use rand_core::{RngCore, SeedableRng};
    use rand_pcg::Pcg64;

    use super::*;

    /// Runs comparisons whose pairs have each score with these weights. Like the real ones, they
    /// look after every pair.
    fn simulate(weights: [u64; 5], runs: usize, margin_elo: f64) -> Vec<(Conclusion, Evidence)> {
        let faces: Vec<usize> =
            (0..5).flat_map(|face| vec![face; weights[face] as usize]).collect();
        let mut dice = Pcg64::seed_from_u64(1);
        let mut run = || {
            let mut evidence = Evidence::default();
            loop {
                evidence.0[faces[dice.next_u32() as usize % faces.len()]] += 1;
                if let Some(conclusion) = evidence.conclusion(margin_elo) {
                    return (conclusion, evidence);
                }
            }
        };
        (0..runs).map(|_| run()).collect()
    }

    fn share(runs: &[(Conclusion, Evidence)], of: impl Fn(Conclusion, &Evidence) -> bool) -> f64 {
        runs.iter().filter(|run| of(run.0, &run.1)).count() as f64 / runs.len() as f64
    }

    #[test]
    fn equal_bots_are_called_different_no_more_often_than_the_stated_rate() {
        // No draws, many draws, both matches of a pair alike, and lopsided with an even mean.
        for weights in [[1, 0, 2, 0, 1], [1, 4, 10, 4, 1], [1, 0, 0, 0, 1], [1, 0, 0, 2, 0]] {
            let runs = simulate(weights, 300, 40.0);
            let rate = share(&runs, |conclusion, _| conclusion != Conclusion::Even);
            println!("{weights:?}: {rate}");
            assert!(rate <= ERROR_RATE, "{weights:?}: {rate}");
        }
    }

    #[test]
    fn a_real_lead_is_found_and_lies_in_the_interval() {
        let weights = [16, 0, 48, 0, 36];
        let true_elo = Evidence(weights).elo();
        assert!((true_elo - 70.4).abs() < 0.1, "a score of 60% is {true_elo}");

        let runs = simulate(weights, 300, 20.0);
        assert!(share(&runs, |conclusion, _| conclusion == Conclusion::Better) > 0.98);
        let misses = |_, evidence: &Evidence| {
            let [least, most] = evidence.elo_interval();
            !(least..=most).contains(&true_elo)
        };
        assert!(share(&runs, misses) <= ERROR_RATE);
    }

    #[test]
    fn a_sweep_has_a_finite_lead_inside_its_interval_and_above_that_of_any_other_result() {
        for pairs in [1, 9, 100, 100_000] {
            let sweep = Evidence([0, 0, 0, 0, pairs]);
            let one_draw = Evidence([0, 0, 0, 1, pairs - 1]);
            assert!(sweep.is_sweep() && sweep.mirrored().is_sweep() && !one_draw.is_sweep());
            assert!(sweep.elo().is_finite() && sweep.elo() > one_draw.elo());
            assert!(sweep.elo() > sweep.elo_interval()[0]);
            assert!((sweep.elo() + sweep.mirrored().elo()).abs() < 1e-6);
        }
        assert_eq!(Evidence::default().elo(), 0.0);
    }

    #[test]
    fn a_sweep_has_one_bound_and_no_pairs_have_none() {
        let sweep = Evidence([0, 0, 0, 0, 12]);
        let [least, most] = sweep.elo_interval();
        assert!(least > 0.0 && least.is_finite() && most == f64::INFINITY);
        assert_eq!(sweep.mirrored().conclusion(20.0), Some(Conclusion::Worse));
        assert_eq!(Evidence::default().elo_interval(), [f64::NEG_INFINITY, f64::INFINITY]);
        assert_eq!(Evidence::default().conclusion(20.0), None);
    }
}
