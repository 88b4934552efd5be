//! Keeps one value that is worked out from many results, since a whole class may be watching it.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use botliga_league::LeagueError;

use super::lock;

const LEAST_FRESH_TIME: Duration = Duration::from_secs(2);
/// A value also stays fresh this many times as long as it took to work out.
const FRESH_TIME_FACTOR: u32 = 5;

/// The value, and until when it is fresh.
pub(super) struct Cache<T>(Mutex<Option<(Arc<T>, Instant)>>);

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(Mutex::new(None))
    }
}

impl<T> Cache<T> {
    /// Returns the kept value if `is_usable` accepts it, which is told whether it is fresh.
    pub fn get(
        &self,
        is_usable: impl FnOnce(&T, bool) -> bool,
        compute: impl FnOnce() -> Result<T, LeagueError>,
    ) -> Result<Arc<T>, LeagueError> {
        let mut kept = lock(&self.0);
        let started_at = Instant::now();
        if let Some((value, fresh_until)) = &*kept
            && is_usable(value, started_at < *fresh_until)
        {
            return Ok(value.clone());
        }
        // The old value may be large, so it goes first.
        *kept = None;
        let value = Arc::new(compute()?);
        let fresh_time = LEAST_FRESH_TIME.max(started_at.elapsed() * FRESH_TIME_FACTOR);
        *kept = Some((value.clone(), Instant::now() + fresh_time));
        Ok(value)
    }
}
