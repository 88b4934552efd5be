//! Cookies, tokens and other secrets, all derived from one random key.

use std::time::Instant;

use botliga_protocol::wire::Token;

use crate::outbox::Peer;

/// A cookie is good for the rest of its period and for the next one.
const COOKIE_PERIOD_S: u64 = 15;
const COOKIE_DIGITS: usize = 24;
/// The length of the admin token and of a private key. They are written in hex.
const KEY_BYTES: usize = 16;

pub(crate) struct Secrets {
    key: [u8; 32],
    opened_at: Instant,
    random: RandomBytes,
    sessions_made: u64,
}

/// What identifies a new session.
pub(crate) struct SessionKeys {
    /// Counts sessions from 1.
    pub number: u64,
    pub token: Token,
    /// Shows the session's log lines and drawings to its holder, and gives no other power.
    pub private_key: String,
}

/// An endless row of bytes that nobody can predict without the key.
pub(crate) struct RandomBytes(blake3::OutputReader);

impl RandomBytes {
    /// Each `purpose` gives other bytes.
    pub fn new(key: &[u8; 32], purpose: &str) -> Self {
        Self(blake3::Hasher::new_keyed(key).update(purpose.as_bytes()).finalize_xof())
    }

    pub fn next<const BYTES: usize>(&mut self) -> [u8; BYTES] {
        let mut bytes = [0; BYTES];
        self.0.fill(&mut bytes);
        bytes
    }
}

impl Secrets {
    pub fn new(key: [u8; 32], now: Instant) -> Self {
        Self { key, opened_at: now, random: RandomBytes::new(&key, "tokens"), sessions_made: 0 }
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

    pub fn new_admin_token(&mut self) -> String {
        self.new_key()
    }

    pub fn new_session_keys(&mut self) -> SessionKeys {
        self.sessions_made += 1;
        let token = Token(self.random.next());
        SessionKeys { number: self.sessions_made, token, private_key: self.new_key() }
    }

    /// The same for every session with this `id`, so that a private link outlives a restart.
    pub fn private_key_of(&self, id_hash: [u8; 32]) -> String {
        let purpose = format!("private key {}", hex::encode(id_hash));
        hex::encode(RandomBytes::new(&self.key, &purpose).next::<KEY_BYTES>())
    }

    /// A public number that tells this server from others.
    pub fn server_id(&self) -> u32 {
        u32::from_le_bytes(RandomBytes::new(&self.key, "id").next())
    }

    fn new_key(&mut self) -> String {
        hex::encode(self.random.next::<KEY_BYTES>())
    }

    fn period(&self, now: Instant) -> u64 {
        (now - self.opened_at).as_secs() / COOKIE_PERIOD_S
    }

    fn cookie_of_period(&self, address: Peer, period: u64) -> String {
        let message = format!("cookie {period} {address:?}");
        blake3::keyed_hash(&self.key, message.as_bytes()).to_hex()[..COOKIE_DIGITS].to_owned()
    }
}

/// Whether `text` has the form of an admin token or a private key.
pub(crate) fn looks_like_key(text: &str) -> bool {
    text.len() == 2 * KEY_BYTES && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Takes the same time wherever the two differ.
pub(crate) fn is_same_secret(offered: &str, expected: &str) -> bool {
    blake3::hash(offered.as_bytes()) == blake3::hash(expected.as_bytes())
}
