//! How often each entrant may make the host work.

use std::collections::{HashMap, VecDeque};
use std::time::{Duration, Instant};

use botliga_league::EntrantId;

/// At most `times` within any `window`, for each entrant.
pub(super) struct Allowance {
    /// What it counts, in the plural.
    pub what: &'static str,
    times: usize,
    window: Duration,
    spent: HashMap<EntrantId, VecDeque<Instant>>,
}

impl Allowance {
    pub fn new(what: &'static str, times: usize, window: Duration) -> Self {
        Self { what, times, window, spent: HashMap::new() }
    }

    /// Uses one of the entrant's times, or returns how long they must wait.
    pub fn spend(&mut self, entrant: EntrantId, now: Instant) -> Result<(), Duration> {
        let spent = self.spent.entry(entrant).or_default();
        spent.retain(|then| now < *then + self.window);
        if let Some(oldest) = spent.front().filter(|_| spent.len() >= self.times) {
            return Err(*oldest + self.window - now);
        }
        spent.push_back(now);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_costs_nothing_says_how_long_to_wait_and_spares_the_others() {
        let (start, seconds) = (Instant::now(), Duration::from_secs);
        let (ada, bob) = (1, 2);
        let mut allowance = Allowance::new("uploads", 2, seconds(60));
        assert_eq!(allowance.spend(ada, start), Ok(()));
        assert_eq!(allowance.spend(ada, start + seconds(20)), Ok(()));
        assert_eq!(allowance.spend(ada, start + seconds(45)), Err(seconds(15)));
        assert_eq!(allowance.spend(bob, start + seconds(45)), Ok(()));
        assert_eq!(allowance.spend(ada, start + seconds(60)), Ok(()));
        assert_eq!(allowance.spend(ada, start + seconds(61)), Err(seconds(19)));
    }
}
