//! Checks the server's password and the admin's secrets, and slows down those who guess.

use std::net::IpAddr;
use std::time::{Duration, Instant};

use crate::config::ServerConfig;
use crate::limits::{Host, Quota};
use crate::secrets::is_same_secret;

const WRONG_GUESSES_A_WINDOW: usize = 10;
const WINDOW: Duration = Duration::from_secs(10);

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
}

impl Access {
    /// Takes the two passwords from `config`.
    pub fn new(config: &ServerConfig, admin_token: String) -> Self {
        Self {
            password: config.password.clone(),
            admin_password: config.admin_password.clone(),
            admin_token,
            password_guesses: Guesses::new(),
            admin_guesses: Guesses::new(),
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
        self.password_guesses.check(now, host.into(), offered, [password])
    }

    /// Whether `offered` is the admin token or the admin's password.
    pub fn check_admin(
        &mut self,
        now: Instant,
        host: IpAddr,
        offered: &str,
    ) -> Result<(), AccessError> {
        let secrets = [Some(self.admin_token.as_str()), self.admin_password.as_deref()];
        self.admin_guesses.check(now, host.into(), offered, secrets.into_iter().flatten())
    }
}

/// Wrong guesses by each host.
struct Guesses(Quota<Host>);

impl Guesses {
    fn new() -> Self {
        Self(Quota::new(WRONG_GUESSES_A_WINDOW, WINDOW))
    }

    fn check<'a>(
        &mut self,
        now: Instant,
        host: Host,
        offered: &str,
        secrets: impl IntoIterator<Item = &'a str>,
    ) -> Result<(), AccessError> {
        if !self.0.can_afford(now, host, 1) {
            return Err(AccessError::TooManyGuesses);
        }
        if secrets.into_iter().any(|secret| is_same_secret(offered, secret)) {
            return Ok(());
        }
        self.0.spend(now, host, 1);
        Err(AccessError::Wrong)
    }
}
