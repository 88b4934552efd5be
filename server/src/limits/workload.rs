//! How much of its time the server spends at work.

use std::time::{Duration, Instant};

const WINDOW: Duration = Duration::from_secs(1);
/// Beyond this share, ticks begin to queue behind each other.
const TOO_HEAVY: f64 = 0.85;

pub(crate) struct Workload {
    window_began_at: Instant,
    worked: Duration,
    last_share: f64,
}

impl Workload {
    pub fn new(now: Instant) -> Self {
        Self { window_began_at: now, worked: Duration::ZERO, last_share: 0.0 }
    }

    /// Counts work that took `duration`, and has ended `now`.
    pub fn add(&mut self, now: Instant, duration: Duration) {
        // A longer time means that the process was suspended, and is no sign of load.
        if duration < WINDOW / 4 {
            self.worked += duration;
        }
        let elapsed = now - self.window_began_at;
        if elapsed >= WINDOW {
            *self = Self { last_share: self.worked.div_duration_f64(elapsed), ..Self::new(now) };
        }
    }

    pub fn is_too_heavy(&self) -> bool {
        self.last_share > TOO_HEAVY
    }
}
