//! Slows down the guessing of passwords.

use std::net::IpAddr;
use std::time::{Duration, Instant};

use super::{Host, Quota};
use crate::secrets::is_same_secret;

const WRONG_GUESSES_A_WINDOW: usize = 10;
const WINDOW: Duration = Duration::from_secs(10);

/// Wrong guesses by each host.
pub struct Guesses(Quota<Host>);

impl Default for Guesses {
    fn default() -> Self {
        Self(Quota::new(WRONG_GUESSES_A_WINDOW, WINDOW))
    }
}

impl Guesses {
    /// Whether `offered` is one of `secrets`. The error says why not.
    pub fn check<'a>(
        &mut self,
        now: Instant,
        host: IpAddr,
        offered: &str,
        secrets: impl IntoIterator<Item = &'a str>,
    ) -> Result<(), &'static str> {
        if !self.0.can_afford(now, host.into(), 1) {
            return Err("there have been too many wrong guesses; wait ten seconds");
        }
        if secrets.into_iter().any(|secret| is_same_secret(offered, secret)) {
            return Ok(());
        }
        self.0.spend(now, host.into(), 1);
        Err("the password is wrong")
    }
}
