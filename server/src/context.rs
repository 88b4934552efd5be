//! What all rooms share: the time, the settings and the ways out.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use botliga_games::MAX_SEED;
use botliga_protocol::notes::Note;
use botliga_protocol::recording::{Header, Last, Turn};

use crate::config::ServerConfig;
use crate::limits::{Guesses, Quota};
use crate::metrics::Metrics;
use crate::outbox::{Outbox, Peer};
use crate::room::Member;
use crate::secrets::Secrets;
use crate::tick_spreader::TickSpreader;

/// Unbounded, repeats would turn a moment of congestion into more of it, and for good.
const REPEATS_A_WINDOW: usize = 50;
const REPEAT_WINDOW: Duration = Duration::from_millis(5);

/// A match's place among all that this server has started.
pub type MatchId = u64;

/// What a match leaves for the disk and for stdout. Only `Ended` comes when nothing is recorded.
#[derive(Debug)]
pub enum Report {
    Started(MatchId, Box<Header>),
    Played(MatchId, Box<Turn>),
    /// With its owner.
    Noted(MatchId, Box<Note>, String),
    Ended(MatchId, Box<Last>),
}

pub(crate) struct ServerContext {
    pub now: Instant,
    pub config: ServerConfig,
    pub secrets: Secrets,
    pub admin_token: String,
    admin_guesses: Guesses,
    pub join_guesses: Guesses,
    pub tick_spreader: TickSpreader,
    /// Of unanswered observations, in all rooms together.
    pub repeats: Quota<()>,
    pub metrics: Metrics,
    pub outbox: Outbox,
    pub reports: VecDeque<Report>,
    /// Members who have left their rooms, and whose routes are still to be forgotten.
    pub departed: Vec<Member>,
    pub matches_started: u64,
    pub matches_ended: u64,
    pub is_closing: bool,
}

impl ServerContext {
    pub fn new(config: ServerConfig, key: [u8; 32], now: Instant) -> Self {
        let mut secrets = Secrets::new(key, now);
        Self {
            now,
            config,
            admin_token: hex::encode(secrets.new_token().0),
            admin_guesses: Guesses::default(),
            join_guesses: Guesses::default(),
            secrets,
            tick_spreader: TickSpreader::new(now),
            repeats: Quota::new(REPEATS_A_WINDOW, REPEAT_WINDOW),
            metrics: Metrics::new(now),
            outbox: Outbox::default(),
            reports: VecDeque::new(),
            departed: Vec::new(),
            matches_started: 0,
            matches_ended: 0,
            is_closing: false,
        }
    }

    pub fn may_start_match(&self) -> bool {
        !self.is_closing && self.config.match_limit != Some(self.matches_started)
    }

    /// The id and the seed of a match that starts now.
    pub fn open_match(&mut self) -> (MatchId, u64) {
        let id = self.matches_started;
        self.matches_started += 1;
        let counted = self.config.first_seed.map(|first| (first + id) & MAX_SEED);
        (id, counted.unwrap_or_else(|| self.fresh_seed()))
    }

    pub fn fresh_seed(&mut self) -> u64 {
        self.secrets.new_seed() & MAX_SEED
    }

    /// Whether `secret` gives a coach's powers. The error says why not.
    pub fn check_admin(&mut self, peer: Peer, secret: &str) -> Result<(), &'static str> {
        let secrets = [Some(self.admin_token.as_str()), self.config.admin_password.as_deref()];
        self.admin_guesses.check(self.now, peer.host(), secret, secrets.into_iter().flatten())
    }

    pub fn records(&self) -> bool {
        self.config.record_dir.is_some()
    }
}
