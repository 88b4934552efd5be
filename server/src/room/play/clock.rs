//! When a match's next turn is due, and when to ask silent seats again.

use std::time::{Duration, Instant};

use botliga_protocol::FIRST_ANSWER_TIMEOUT;

use crate::pacing::Pacing;

/// A clock that is further behind than this, and than a tick, starts again from now and does not catch up.
const MAX_CATCH_UP: Duration = Duration::from_millis(100);

/// A coach's step waits this long for programs that are still thinking.
const STEP_TIMEOUT: Duration = Duration::from_millis(200);
const MAX_STEPS_OWED: u32 = 20;

/// What makes the current turn end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::room) enum Stepping {
    /// Only the passing of a tick.
    OnTheClock(Duration),
    /// The last seat's answer, or this time-out.
    WhenAnswered(Duration),
}

pub(in crate::room) struct TurnClock {
    stepping: Stepping,
    due_at: Instant,
    asked_at: Instant,
    pub resend_at: Instant,
    /// While a coach has paused the match, the turns that are still to be stepped.
    steps_owed: Option<u32>,
}

impl TurnClock {
    /// At either pace, the first turn waits for programs to start.
    pub fn for_first_turn(now: Instant, turn_timeout: Duration) -> Self {
        Self::new(Stepping::WhenAnswered(FIRST_ANSWER_TIMEOUT.max(turn_timeout)), now, now)
    }

    /// Ticks count from the last one's deadline and not from now, so lateness does not add up.
    pub fn next_turn(&self, stepping: Stepping, now: Instant, pacing: &mut Pacing) -> Self {
        let counted_from = match stepping {
            Stepping::OnTheClock(tick) => {
                let is_on_schedule =
                    self.is_on_the_clock() && now <= self.due_at + tick.max(MAX_CATCH_UP);
                let start =
                    if is_on_schedule { self.due_at } else { pacing.quiet_start(now, tick) };
                pacing.count_turn(start + tick);
                start
            }
            Stepping::WhenAnswered(_) => now,
        };
        Self {
            steps_owed: self.steps_owed.map(|steps| steps.saturating_sub(1)),
            ..Self::new(stepping, counted_from, now)
        }
    }

    /// How late a turn is that is played `now`, if it had a time to keep.
    pub fn lateness(&self, now: Instant) -> Option<Duration> {
        (self.is_on_the_clock() && !self.is_paused()).then(|| now - self.due_at)
    }

    /// When the turn is to be played, as things stand. A paused match has no such time.
    pub fn turn_at(&self, awaits_answers: bool) -> Option<Instant> {
        match self.steps_owed {
            Some(0) => None,
            Some(_) if awaits_answers => Some(self.asked_at + STEP_TIMEOUT),
            None if awaits_answers || self.is_on_the_clock() => Some(self.due_at),
            _ => Some(self.asked_at),
        }
    }

    pub fn pause(&mut self, then_step: bool) {
        let owed = self.steps_owed.unwrap_or(0) + u32::from(then_step);
        self.steps_owed = Some(owed.min(MAX_STEPS_OWED));
    }

    pub fn resume(&mut self, now: Instant) {
        if self.is_paused() {
            *self = Self::new(self.stepping, now, now);
        }
    }

    pub fn is_paused(&self) -> bool {
        self.steps_owed.is_some()
    }

    pub fn is_on_the_clock(&self) -> bool {
        matches!(self.stepping, Stepping::OnTheClock(_))
    }

    pub fn schedule_resend(&mut self, now: Instant) {
        self.resend_at = now + resend_gap(now - self.asked_at);
    }

    fn new(stepping: Stepping, counted_from: Instant, now: Instant) -> Self {
        let (Stepping::OnTheClock(length) | Stepping::WhenAnswered(length)) = stepping;
        Self {
            stepping,
            due_at: counted_from + length,
            asked_at: now,
            resend_at: now + resend_gap(Duration::ZERO),
            steps_owed: None,
        }
    }
}

/// The gap grows slowly, so that a lossy link still gets about twenty tries within a second.
fn resend_gap(waited: Duration) -> Duration {
    Duration::from_millis(match waited.as_millis() {
        ..100 => 25,
        100..1000 => 50,
        _ => 250,
    })
}
