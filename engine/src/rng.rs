//! Seeded randomness that is the same in every release and on every platform.

use std::hash::Hasher;

use rand_core::RngCore;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use siphasher::sip::SipHasher13;

/// A game's random number generator.
///
/// It uses only the raw output of PCG, because libraries change how they sample between releases.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rng {
    generator: Pcg32,
    seed: u64,
}

impl Rng {
    /// A generator that always gives the same numbers for this seed.
    #[inline]
    pub fn new(seed: u64) -> Self {
        // Hashed, so that watching the draws does not give the seed away.
        let state = keyed_hash(seed, b"state");
        let stream = keyed_hash(seed, b"stream");
        Self { generator: Pcg32::new(state, stream), seed }
    }

    /// A number from 0 to `count - 1`.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.generator.next_u32()) * count as u64) >> 32) as usize
    }

    /// A number from `-limit` to `limit`.
    #[inline]
    pub fn within(&mut self, limit: i64) -> i64 {
        self.below(2 * limit as usize + 1) as i64 - limit
    }

    /// A number from `-limit` up to `limit`, exactly computed from 32 bits.
    #[inline]
    pub fn spread(&mut self, limit: f64) -> f64 {
        let share = f64::from(self.generator.next_u32()) / f64::from(1_u32 << 31);
        (share - 1.0) * limit
    }

    /// One of `candidates`. A single candidate costs no draw.
    #[inline]
    pub fn pick<T: Copy>(&mut self, candidates: &[T]) -> Option<T> {
        match candidates {
            [] => None,
            [only] => Some(*only),
            several => Some(several[self.below(several.len())]),
        }
    }

    /// The 31 random bits that a seat is shown on a turn.
    #[inline]
    pub fn nonce(&self, seat: usize, turn: u32) -> u32 {
        let place = (seat as u64) << 32 | u64::from(turn);
        (keyed_hash(self.seed, &place.to_le_bytes()) >> 33) as u32
    }
}

#[inline]
fn keyed_hash(seed: u64, message: &[u8]) -> u64 {
    let mut hasher = SipHasher13::new_with_keys(seed, 0);
    hasher.write(message);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn draws_cover_their_range_and_no_more() {
        let mut rng = Rng::new(1);
        let mut seen: Vec<i64> = (0..200).map(|_| rng.within(2)).collect();
        seen.sort_unstable();
        seen.dedup();
        assert_eq!(seen, [-2, -1, 0, 1, 2]);
    }

    #[test]
    fn a_nonce_depends_only_on_seed_seat_and_turn() {
        let mut rng = Rng::new(7);
        let before = rng.nonce(1, 5);
        rng.below(10);
        assert_eq!(rng.nonce(1, 5), before);
        assert_ne!(rng.nonce(2, 5), before);
        assert_ne!(rng.nonce(1, 6), before);
        assert_ne!(Rng::new(8).nonce(1, 5), before);
        assert!((0..1000).all(|turn| rng.nonce(0, turn) < 1 << 31));
    }
}
