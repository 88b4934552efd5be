//! Bounds the connections of a kind, in all and for each host.

use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use botliga_server::{Host, Tally};

use crate::Site;

/// A page opens several at once, so a host gets these however few seats it may hold.
const FEWEST_A_HOST: usize = 32;

pub(crate) struct ConnectionLimiter {
    most: usize,
    most_a_host: usize,
    taken: Mutex<Tally<Host>>,
}

/// Free again when it is dropped.
pub(crate) struct Place(Arc<ConnectionLimiter>, Host);

impl ConnectionLimiter {
    pub fn new(most: usize, site: &Site) -> Arc<Self> {
        let host_seats = site.config.as_ref().map_or(most, |config| config.max_host_seats);
        Arc::new(Self { most, most_a_host: host_seats.max(FEWEST_A_HOST), taken: Mutex::default() })
    }

    pub fn take(self: &Arc<Self>, address: IpAddr) -> Option<Place> {
        let (host, mut taken) = (Host::from(address), self.taken());
        (taken.total() < self.most && taken.of(host) < self.most_a_host).then(|| {
            taken.add(host, 1);
            Place(self.clone(), host)
        })
    }

    fn taken(&self) -> MutexGuard<'_, Tally<Host>> {
        self.taken.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        self.0.taken().subtract(self.1, 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_host_cannot_take_every_place_and_a_place_comes_back() {
        let connection_limiter =
            Arc::new(ConnectionLimiter { most: 3, most_a_host: 2, taken: Mutex::default() });
        let [greedy, other] = [1, 2].map(|number| IpAddr::from([127, 0, 0, number]));
        let mut held: Vec<Place> = std::iter::from_fn(|| connection_limiter.take(greedy)).collect();
        assert_eq!(held.len(), 2);
        held.extend(std::iter::from_fn(|| connection_limiter.take(other)));
        assert_eq!(held.len(), 3);
        held.remove(0);
        assert!(connection_limiter.take(other).is_some());
    }
}
