//! Slows down the guessing of passwords.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use crate::gate::is_same_secret;

const WRONG_GUESSES_A_WINDOW: u32 = 10;
const WINDOW: Duration = Duration::from_secs(10);
const MAX_HOSTS: usize = 4096;

/// Wrong guesses by each host in the current window.
#[derive(Default)]
pub struct Guesses {
    window_ends_at: Option<Instant>,
    wrong: HashMap<IpAddr, u32>,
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
        if self.window_ends_at.is_none_or(|end| now >= end) {
            self.window_ends_at = Some(now + WINDOW);
            self.wrong.clear();
        }
        let wrong_so_far = self.wrong.get(&host).copied();
        if wrong_so_far
            .map_or(self.wrong.len() >= MAX_HOSTS, |count| count >= WRONG_GUESSES_A_WINDOW)
        {
            return Err("there have been too many wrong guesses; wait ten seconds");
        }
        if secrets.into_iter().any(|secret| is_same_secret(offered, secret)) {
            return Ok(());
        }
        *self.wrong.entry(host).or_default() += 1;
        Err("the password is wrong")
    }
}
