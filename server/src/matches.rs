//! The matches of all rooms: their ids and seeds, and what they leave for the disk and stdout.

use std::collections::VecDeque;

use botliga_games::{MAX_SEED, MatchResult};
use botliga_protocol::notes::Note;
use botliga_protocol::recording::{Header, Last, Turn};

use crate::config::ServerConfig;
use crate::secrets::RandomBytes;

/// Counts the matches that a server has started, from 0.
pub type MatchId = u64;

/// News of a match. A server that does not record reports only the ends of matches.
#[derive(Debug)]
pub enum Report {
    /// The match has begun.
    Started(MatchId, Box<Header>),
    /// A turn has been played.
    Played(MatchId, Box<Turn>),
    /// A bot's log line or drawing, and the hash of the private key that may read it.
    Noted(MatchId, Box<Note>, String),
    /// The match is over.
    Ended(MatchId, Box<Last>),
    /// The match is over, but there is no last line for its recording, as when its game panics.
    Failed(MatchId, Option<Box<MatchResult>>),
}

impl Report {
    pub(crate) fn match_id(&self) -> MatchId {
        let (Self::Started(id, _)
        | Self::Played(id, _)
        | Self::Noted(id, ..)
        | Self::Ended(id, _)
        | Self::Failed(id, _)) = self;
        *id
    }

    pub(crate) fn is_last(&self) -> bool {
        matches!(self, Self::Ended(..) | Self::Failed(..))
    }

    /// The result, if this report ends a match that has one.
    pub fn result(&self) -> Option<&MatchResult> {
        match self {
            Self::Ended(_, last) => Some(&last.result),
            Self::Failed(_, result) => result.as_deref(),
            Self::Started(..) | Self::Played(..) | Self::Noted(..) => None,
        }
    }
}

/// Counts matches, gives them seeds, and queues their reports.
pub(crate) struct Matches {
    first_seed: Option<u64>,
    limit: Option<u64>,
    random: RandomBytes,
    started: u64,
    ended: u64,
    is_closing: bool,
    reports: VecDeque<Report>,
}

impl Matches {
    pub fn new(config: &ServerConfig, random: RandomBytes) -> Self {
        Self {
            first_seed: config.seed,
            limit: config.matches,
            random,
            started: 0,
            ended: 0,
            is_closing: false,
            reports: VecDeque::new(),
        }
    }

    pub fn may_start(&self) -> bool {
        !self.is_closing && self.limit != Some(self.started)
    }

    /// The seed for the match that starts next.
    pub fn next_seed(&mut self) -> u64 {
        match self.first_seed {
            Some(first) => (first + self.started) & MAX_SEED,
            None => self.random_seed(),
        }
    }

    pub fn random_seed(&mut self) -> u64 {
        u64::from_le_bytes(self.random.next()) & MAX_SEED
    }

    /// Counts a match that starts now. Its last report counts it as ended.
    pub fn start(&mut self) -> MatchId {
        self.started += 1;
        self.started - 1
    }

    pub fn report(&mut self, report: Report) {
        self.ended += u64::from(report.is_last());
        self.reports.push_back(report);
    }

    pub fn next_report(&mut self) -> Option<Report> {
        self.reports.pop_front()
    }

    pub fn have_all_ended(&self) -> bool {
        self.limit == Some(self.ended)
    }

    /// No match or exhibition starts after this.
    pub fn close(&mut self) {
        self.is_closing = true;
    }

    pub fn is_closing(&self) -> bool {
        self.is_closing
    }
}
