//! When a match's next turn is due, and when to ask silent seats again.

use std::time::{Duration, Instant};

use botliga_protocol::FIRST_ANSWER_TIMEOUT;

/// A clock that is further behind than this, and than a tick, starts afresh instead of racing.
const MAX_CATCH_UP: Duration = Duration::from_millis(100);

/// What makes the current turn end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stepping {
    /// Only the passing of a tick.
    OnTheClock(Duration),
    /// The last seat's answer, or this time-out.
    WhenAnswered(Duration),
}

pub(super) struct TurnClock {
    pub stepping: Stepping,
    pub due_at: Instant,
    pub asked_at: Instant,
    pub resend_at: Instant,
}

impl TurnClock {
    /// At either pace, the first turn waits for programs to start.
    pub fn for_first_turn(now: Instant, turn_timeout: Duration) -> Self {
        Self::new(Stepping::WhenAnswered(FIRST_ANSWER_TIMEOUT.max(turn_timeout)), now, now)
    }

    /// Ticks count from the last one's deadline and not from now, so lateness does not add up.
    pub fn next_turn(&self, stepping: Stepping, now: Instant) -> Self {
        let keeps_beat = match (self.stepping, stepping) {
            (Stepping::OnTheClock(_), Stepping::OnTheClock(tick)) => {
                now <= self.due_at + tick.max(MAX_CATCH_UP)
            }
            _ => false,
        };
        Self::new(stepping, if keeps_beat { self.due_at } else { now }, now)
    }

    pub fn is_on_the_clock(&self) -> bool {
        matches!(self.stepping, Stepping::OnTheClock(_))
    }

    pub fn note_resend(&mut self, now: Instant) {
        self.resend_at = now + resend_gap(now - self.asked_at);
    }

    fn new(stepping: Stepping, counted_from: Instant, now: Instant) -> Self {
        let (Stepping::OnTheClock(length) | Stepping::WhenAnswered(length)) = stepping;
        Self {
            stepping,
            due_at: counted_from + length,
            asked_at: now,
            resend_at: now + resend_gap(Duration::ZERO),
        }
    }
}

/// Backs off gently, so that a lossy link still gets some twenty tries within a second.
fn resend_gap(waited: Duration) -> Duration {
    Duration::from_millis(match waited.as_millis() {
        ..100 => 25,
        100..1000 => 50,
        _ => 250,
    })
}
