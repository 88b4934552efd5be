//! The time that a program has in hand, as on a chess clock.

use std::time::Duration;

/// It starts full, and never holds more than its size.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TimeBank {
    size: Duration,
    spent: Duration,
    /// Earned since the last charge. It is set against the next, which covers the same turns.
    earned: Duration,
}

impl TimeBank {
    pub fn new(size: Duration) -> Self {
        Self { size, spent: Duration::ZERO, earned: Duration::ZERO }
    }

    pub fn size(&self) -> Duration {
        self.size
    }

    /// How much is missing from a full bank.
    pub fn spent(&self) -> Duration {
        self.spent.saturating_sub(self.earned)
    }

    pub fn earn(&mut self, time: Duration) {
        self.earned += time;
    }

    pub fn charge(&mut self, time: Duration) {
        self.spent = (self.spent + time).saturating_sub(self.earned);
        self.earned = Duration::ZERO;
    }

    pub fn is_overdrawn(&self) -> bool {
        self.spent > self.size
    }
}
