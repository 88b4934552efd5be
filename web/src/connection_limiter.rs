//! Bounds the connections of a kind, in all and for each host.

use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use botliga_server::{Host, Tally};

use crate::Site;

/// A host may always have this many, however few seats it may hold, since a page opens several.
const MIN_PER_HOST: usize = 32;

pub(crate) struct ConnectionLimiter {
    max_total: usize,
    max_per_host: usize,
    taken: Mutex<Tally<Host>>,
}

/// Permission for one connection. Dropping it gives it back.
pub(crate) struct ConnectionPermit(Arc<ConnectionLimiter>, Host);

impl ConnectionLimiter {
    pub fn new(max_total: usize, site: &Site) -> Arc<Self> {
        let host_seats = site.config.as_ref().map_or(max_total, |config| config.max_host_seats);
        Arc::new(Self {
            max_total,
            max_per_host: host_seats.max(MIN_PER_HOST),
            taken: Mutex::default(),
        })
    }

    pub fn take(self: &Arc<Self>, address: IpAddr) -> Option<ConnectionPermit> {
        self.take_within(self.max_per_host, address)
    }

    /// A proxy connects for many hosts, so only the total limits it.
    pub fn take_for_proxy(self: &Arc<Self>, address: IpAddr) -> Option<ConnectionPermit> {
        self.take_within(self.max_total, address)
    }

    fn take_within(
        self: &Arc<Self>,
        max_of_host: usize,
        address: IpAddr,
    ) -> Option<ConnectionPermit> {
        let (host, mut taken) = (Host::from(address), self.taken());
        (taken.total() < self.max_total && taken.of(host) < max_of_host).then(|| {
            taken.add(host, 1);
            ConnectionPermit(self.clone(), host)
        })
    }

    fn taken(&self) -> MutexGuard<'_, Tally<Host>> {
        self.taken.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for ConnectionPermit {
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
            Arc::new(ConnectionLimiter { max_total: 3, max_per_host: 2, taken: Mutex::default() });
        let [greedy, other] = [1, 2].map(|number| IpAddr::from([127, 0, 0, number]));
        let mut held: Vec<ConnectionPermit> =
            std::iter::from_fn(|| connection_limiter.take(greedy)).collect();
        assert_eq!(held.len(), 2);
        held.extend(std::iter::from_fn(|| connection_limiter.take(other)));
        assert_eq!(held.len(), 3);
        held.remove(0);
        assert!(connection_limiter.take(other).is_some());
    }
}
