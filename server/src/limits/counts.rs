//! Counts by sender, in bounded memory.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::Hash;
use std::time::{Duration, Instant};

/// Once this many have spent something, the others wait for the next window.
const MAX_SPENDERS: usize = 1 << 17;

/// An amount for each holder. A holder with nothing takes no memory.
pub struct Tally<K> {
    held: HashMap<K, usize>,
    total: usize,
}

impl<K> Default for Tally<K> {
    fn default() -> Self {
        Self { held: HashMap::new(), total: 0 }
    }
}

impl<K: Eq + Hash> Tally<K> {
    /// What `holder` holds.
    pub fn of(&self, holder: K) -> usize {
        self.held.get(&holder).copied().unwrap_or(0)
    }

    /// What all hold together.
    pub fn total(&self) -> usize {
        self.total
    }

    /// Gives `holder` this much more.
    pub fn add(&mut self, holder: K, amount: usize) {
        *self.held.entry(holder).or_default() += amount;
        self.total += amount;
    }

    /// Takes this much from `holder`, or all that it has.
    pub fn subtract(&mut self, holder: K, amount: usize) {
        if let Entry::Occupied(mut entry) = self.held.entry(holder) {
            let taken = amount.min(*entry.get());
            self.total -= taken;
            *entry.get_mut() -= taken;
            if *entry.get() == 0 {
                entry.remove();
            }
        }
    }
}

/// An amount that each spender may use in each window of time.
pub(crate) struct Quota<K> {
    allowance: usize,
    window: Duration,
    window_ends_at: Option<Instant>,
    spent: HashMap<K, usize>,
}

impl<K: Copy + Eq + Hash> Quota<K> {
    pub fn new(allowance: usize, window: Duration) -> Self {
        Self { allowance, window, window_ends_at: None, spent: HashMap::new() }
    }

    pub fn can_afford(&mut self, now: Instant, spender: K, amount: usize) -> bool {
        if self.window_ends_at.is_none_or(|end| now >= end) {
            self.window_ends_at = Some(now + self.window);
            self.spent.clear();
        }
        match self.spent.get(&spender) {
            Some(spent) => spent + amount <= self.allowance,
            None => amount <= self.allowance && self.spent.len() < MAX_SPENDERS,
        }
    }

    /// Returns whether `spender` could afford it.
    pub fn spend(&mut self, now: Instant, spender: K, amount: usize) -> bool {
        let can_afford = self.can_afford(now, spender, amount);
        if can_afford {
            *self.spent.entry(spender).or_default() += amount;
        }
        can_afford
    }
}
