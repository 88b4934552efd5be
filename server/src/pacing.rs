//! Spreads the work of all rooms over time: their turns, and their resends.

use std::time::{Duration, Instant};

use crate::limits::Quota;

/// Resends are limited, or they would keep an overloaded server overloaded.
const RESENDS_A_WINDOW: usize = 50;
const RESEND_WINDOW: Duration = Duration::from_millis(5);
/// One for each millisecond of the usual tick.
const SLOTS: usize = 100;
/// This many turns take well under a slot's time, so a small server delays nobody.
const ROOMS_THAT_ALWAYS_FIT: usize = 8;

#[derive(Clone, Copy, Default)]
struct Slot {
    due_ms: u64,
    turns: usize,
}

pub(crate) struct Pacing {
    opened_at: Instant,
    /// How many turns fall due in each of the coming milliseconds.
    slots: [Slot; SLOTS],
    resends: Quota<()>,
}

impl Pacing {
    pub fn new(now: Instant) -> Self {
        Self {
            opened_at: now,
            slots: [Slot::default(); SLOTS],
            resends: Quota::new(RESENDS_A_WINDOW, RESEND_WINDOW),
        }
    }

    /// Whether this many unanswered observations may be sent again. If so, it counts them.
    pub fn may_resend(&mut self, now: Instant, observations: usize) -> bool {
        self.resends.spend(now, (), observations)
    }

    /// Counts a turn that some room will play at `due_at`.
    pub fn count_turn(&mut self, due_at: Instant) {
        let due_ms = self.ms_of(due_at);
        let slot = &mut self.slots[index_of(due_ms)];
        let others = if slot.due_ms == due_ms { slot.turns } else { 0 };
        *slot = Slot { due_ms, turns: others + 1 };
    }

    /// The first moment from `now` at which a room can start, so that its turns fall in a millisecond
    /// that few other rooms use.
    pub fn quiet_start(&self, now: Instant, tick: Duration) -> Instant {
        let (now_ms, first_due_ms) = (self.ms_of(now), self.ms_of(now + tick));
        let turns_in = |slot: &Slot| if slot.due_ms >= now_ms { slot.turns } else { 0 };
        let fair_share = self.slots.iter().map(turns_in).sum::<usize>() / SLOTS + 1;
        let has_room = |wait_ms: &u64| {
            turns_in(&self.slots[index_of(first_due_ms + wait_ms)])
                < fair_share.max(ROOMS_THAT_ALWAYS_FIT)
        };
        let wait_ms = (0..tick.as_millis().min(SLOTS as u128) as u64).find(has_room).unwrap_or(0);
        now + Duration::from_millis(wait_ms)
    }

    fn ms_of(&self, moment: Instant) -> u64 {
        (moment - self.opened_at).as_millis() as u64
    }
}

fn index_of(due_ms: u64) -> usize {
    (due_ms % SLOTS as u64) as usize
}
