//! Checks the server's password and the admin's secrets, and slows down those who guess.

use std::collections::{HashMap, HashSet};
use std::net::IpAddr;
use std::time::{Duration, Instant};

use crate::config::ServerConfig;
use crate::limits::Host;
use crate::secrets::{is_same_secret, looks_like_key};

/// Different wrong guesses that a host may make in one window.
const MAX_GUESSES: usize = 10;
/// The same, at the server's password, for a host that has given the right one. It may be a class.
const MAX_GUESSES_OF_KNOWN_HOST: usize = 300;
const WINDOW: Duration = Duration::from_secs(10);
/// The most hosts that are remembered as known, and the most that may guess in one window.
const MAX_HOSTS: usize = 1 << 16;

/// Why a secret was not accepted.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum AccessError {
    /// The server has a password, and none was given.
    #[error("this server needs a password")]
    Missing,
    /// It is not the right one.
    #[error("the password is wrong")]
    Wrong,
    /// It was not looked at.
    #[error("there have been too many wrong guesses; wait ten seconds")]
    TooManyGuesses,
}

/// A server's secrets, and each host's wrong guesses at them.
pub struct Access {
    password: Option<String>,
    admin_password: Option<String>,
    admin_token: String,
    password_guesses: Guesses,
    admin_guesses: Guesses,
    /// The hosts from which the right password has come.
    known_hosts: HashSet<Host>,
}

impl Access {
    /// Takes the two passwords from `config`.
    pub fn new(config: &ServerConfig, admin_token: String) -> Self {
        Self {
            password: config.password.clone(),
            admin_password: config.admin_password.clone(),
            admin_token,
            password_guesses: Guesses::default(),
            admin_guesses: Guesses::default(),
            known_hosts: HashSet::new(),
        }
    }

    pub(crate) fn admin_token(&self) -> &str {
        &self.admin_token
    }

    /// Whether somebody who offers this password may play and watch.
    pub fn check_password(
        &mut self,
        now: Instant,
        host: IpAddr,
        offered: Option<&str>,
    ) -> Result<(), AccessError> {
        let Some(password) = self.password.as_deref() else {
            return Ok(());
        };
        let offered = offered.ok_or(AccessError::Missing)?;
        let host = Host::from(host);
        let is_known = self.known_hosts.contains(&host);
        let max_guesses = if is_known { MAX_GUESSES_OF_KNOWN_HOST } else { MAX_GUESSES };
        self.password_guesses.check(now, host, offered, password, max_guesses)?;
        if self.known_hosts.len() < MAX_HOSTS {
            self.known_hosts.insert(host);
        }
        Ok(())
    }

    /// Whether `offered` is the admin token or the admin's password.
    pub fn check_admin(
        &mut self,
        now: Instant,
        host: IpAddr,
        offered: &str,
    ) -> Result<(), AccessError> {
        if is_same_secret(offered, &self.admin_token) {
            return Ok(());
        }
        let password = self.admin_password.as_deref().ok_or(AccessError::Wrong)?;
        self.admin_guesses.check(now, host.into(), offered, password, MAX_GUESSES)
    }
}

/// The wrong guesses at one password in the current window.
#[derive(Default)]
struct Guesses {
    window_ends_at: Option<Instant>,
    /// Each counts once, however often a page sends it again.
    wrong: HashMap<Host, HashSet<blake3::Hash>>,
}

impl Guesses {
    fn check(
        &mut self,
        now: Instant,
        host: Host,
        offered: &str,
        password: &str,
        max_guesses: usize,
    ) -> Result<(), AccessError> {
        let outcome =
            if is_same_secret(offered, password) { Ok(()) } else { Err(AccessError::Wrong) };
        // It is a private key or an old admin token. A password of this form is too long to guess.
        if looks_like_key(offered) {
            return outcome;
        }
        if self.window_ends_at.is_none_or(|end| now >= end) {
            self.window_ends_at = Some(now + WINDOW);
            self.wrong.clear();
        }
        // The right password is refused too, or a guesser could simply go on until it was accepted.
        let has_guessed_enough = match self.wrong.get(&host) {
            Some(wrong) => wrong.len() >= max_guesses,
            None => self.wrong.len() >= MAX_HOSTS,
        };
        if has_guessed_enough {
            return Err(AccessError::TooManyGuesses);
        }
        if outcome.is_err() {
            self.wrong.entry(host).or_default().insert(blake3::hash(offered.as_bytes()));
        }
        outcome
    }
}
