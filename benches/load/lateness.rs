//! How long after their time ticks reach a player.

use std::fmt;
use std::time::Instant;

use crate::crowd::TICK;

const ON_TIME_MS: f64 = 10.0;
/// Drift compares the first and the last of this many parts of a spell.
const PARTS: usize = 5;

pub struct Lateness {
    sorted_ms: Vec<f64>,
    drift_ms: f64,
}

impl Lateness {
    /// A room's beat is the one on which none of its ticks came early.
    pub fn of(rooms: &[Vec<(u64, Instant)>]) -> Self {
        let (mut all_ms, mut first_ms, mut last_ms) = (Vec::new(), Vec::new(), Vec::new());
        for arrivals in rooms {
            let (first_tick, first_at) = arrivals[0];
            let offset_ms = |&(tick, at): &(u64, Instant)| {
                let ticks = (tick - first_tick) as f64;
                ((at - first_at).as_secs_f64() - ticks * TICK.as_secs_f64()) * 1000.0
            };
            let earliest_ms = arrivals.iter().map(offset_ms).fold(0.0, f64::min);
            let late_ms: Vec<f64> = arrivals.iter().map(|it| offset_ms(it) - earliest_ms).collect();
            let part = late_ms.len().div_ceil(PARTS);
            first_ms.extend(&late_ms[..part]);
            last_ms.extend(&late_ms[late_ms.len() - part..]);
            all_ms.extend(late_ms);
        }
        let drift_ms = percentile(&sorted(last_ms), 50) - percentile(&sorted(first_ms), 50);
        Self { sorted_ms: sorted(all_ms), drift_ms }
    }
}

impl fmt::Display for Lateness {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let on_time = self.sorted_ms.partition_point(|late_ms| *late_ms <= ON_TIME_MS);
        let percent = 100.0 * on_time as f64 / self.sorted_ms.len() as f64;
        let [median, worst] = [50, 99].map(|rank| percentile(&self.sorted_ms, rank));
        write!(out, "{percent:.2}% of ticks within {ON_TIME_MS} ms (median {median:.2}, ")?;
        write!(out, "99th percentile {worst:.2}); drift {:+.2} ms", self.drift_ms)
    }
}

fn sorted(mut values: Vec<f64>) -> Vec<f64> {
    values.sort_by(f64::total_cmp);
    values
}

fn percentile(sorted: &[f64], rank: usize) -> f64 {
    sorted[sorted.len() * rank / 100]
}
