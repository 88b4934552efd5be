//! Spreads the rooms' ticks over time, so that none waits behind a crowd.

use std::time::{Duration, Instant};

/// One for each millisecond of the usual tick.
const SLOTS: usize = 100;
/// This many turns take well under a slot's time, so a small server delays nobody.
const ROOMS_THAT_ALWAYS_FIT: usize = 8;

#[derive(Clone, Copy, Default)]
struct Slot {
    due_ms: u64,
    turns: usize,
}

/// How many turns fall due in each of the coming milliseconds.
pub(crate) struct TickSpreader {
    opened_at: Instant,
    slots: [Slot; SLOTS],
}

impl TickSpreader {
    pub fn new(now: Instant) -> Self {
        Self { opened_at: now, slots: [Slot::default(); SLOTS] }
    }

    pub fn book(&mut self, due_at: Instant) {
        let due_ms = self.ms_of(due_at);
        let slot = &mut self.slots[index_of(due_ms)];
        let others = if slot.due_ms == due_ms { slot.turns } else { 0 };
        *slot = Slot { due_ms, turns: others + 1 };
    }

    /// The first moment from `now` at which a room's beat can begin and not join a crowd.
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
