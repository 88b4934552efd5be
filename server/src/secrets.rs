//! Cookies, tokens and other secrets, all derived from one random key.

use std::time::Instant;

use botliga_protocol::wire::Token;

use crate::outbox::Peer;

/// A cookie is good for the rest of its period and for the next one.
const COOKIE_PERIOD_S: u64 = 15;
const COOKIE_DIGITS: usize = 24;

pub(crate) struct Secrets {
    key: [u8; 32],
    opened_at: Instant,
    draws: u64,
}

impl Secrets {
    pub fn new(key: [u8; 32], now: Instant) -> Self {
        Self { key, opened_at: now, draws: 0 }
    }

    /// Proof that its holder receives at `address`. Nothing is stored for it.
    pub fn cookie(&self, address: Peer, now: Instant) -> String {
        self.cookie_of_period(address, self.period(now))
    }

    pub fn accepts(&self, cookie: Option<&str>, address: Peer, now: Instant) -> bool {
        let period = self.period(now);
        let is_from = |period| {
            cookie.is_some_and(|cookie| {
                is_same_secret(cookie, &self.cookie_of_period(address, period))
            })
        };
        is_from(period) || is_from(period.saturating_sub(1))
    }

    pub fn new_token(&mut self) -> Token {
        Token(self.draw())
    }

    /// Shows a session's notes to its holder, and gives none of the token's powers.
    pub fn private_key(&self, token: Token) -> String {
        let message = [b"notes ".as_slice(), &token.0].concat();
        blake3::keyed_hash(&self.key, &message).to_hex()[..32].to_owned()
    }

    /// No secret.
    pub fn server_id(&self) -> u32 {
        u32::from_le_bytes(first_bytes(blake3::keyed_hash(&self.key, b"id")))
    }

    pub fn new_seed(&mut self) -> u64 {
        u64::from_le_bytes(self.draw())
    }

    fn period(&self, now: Instant) -> u64 {
        (now - self.opened_at).as_secs() / COOKIE_PERIOD_S
    }

    fn cookie_of_period(&self, address: Peer, period: u64) -> String {
        let message = format!("cookie {period} {address:?}");
        blake3::keyed_hash(&self.key, message.as_bytes()).to_hex()[..COOKIE_DIGITS].to_owned()
    }

    fn draw<const BYTES: usize>(&mut self) -> [u8; BYTES] {
        self.draws += 1;
        first_bytes(blake3::keyed_hash(&self.key, format!("draw {}", self.draws).as_bytes()))
    }
}

fn first_bytes<const BYTES: usize>(hash: blake3::Hash) -> [u8; BYTES] {
    std::array::from_fn(|index| hash.as_bytes()[index])
}

/// Takes the same time wherever the two differ.
pub(crate) fn is_same_secret(offered: &str, expected: &str) -> bool {
    blake3::hash(offered.as_bytes()) == blake3::hash(expected.as_bytes())
}
