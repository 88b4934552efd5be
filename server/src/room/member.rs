//! One client's session in a room.

use std::time::{Duration, Instant};

use botliga_games::HumanController;
use botliga_games::text::plain;
use botliga_protocol::wire::{Chat, Notice, ServerMessage, Token, code};

use super::{LogAccess, TextSession};
use crate::outbox::{Link, Outbox, Peer};

const MAX_CHAT_BYTES: usize = 200;
const CHAT_GAP: Duration = Duration::from_millis(500);
/// The same words within this time are one message, repeated in case it was lost.
const CHAT_REPEAT_WINDOW: Duration = Duration::from_secs(5);
const MAX_DISTINCT_WARNINGS: usize = 32;

/// What lets a client take its session back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Identity {
    /// The hash of a join's `id`.
    Secret([u8; 32]),
    Address(Peer),
    /// Apart from the others, since no cookie has proved this address.
    TextClient(Peer),
}

pub(crate) struct Member {
    /// Counts sessions from 1, for the console.
    pub number: u64,
    pub token: Token,
    pub identity: Identity,
    pub link: Link,
    pub name: String,
    /// A viewer has none.
    pub seats: Vec<usize>,
    /// A person has one.
    pub controller: Option<HumanController>,
    /// Of its newest intent or coaching, so that a repeat does nothing.
    pub last_seq: u32,
    pub is_ready: bool,
    pub heard_at: Instant,
    pub log_access: LogAccess,
    pub chat_limits: ChatLimits,
    pub text: Option<TextSession>,
}

/// What a member has said and been told, so that neither is repeated.
#[derive(Default)]
pub(crate) struct ChatLimits {
    last_chat: Option<(Instant, String)>,
    warnings: Vec<String>,
}

impl Member {
    pub fn is_viewer(&self) -> bool {
        self.seats.is_empty()
    }

    pub fn is_person(&self) -> bool {
        self.controller.is_some()
    }

    /// Notes `seq`, and returns whether its message is new.
    pub fn advance_to(&mut self, seq: u32) -> bool {
        let is_new = seq > self.last_seq;
        self.last_seq = self.last_seq.max(seq);
        is_new
    }

    pub fn sees_frames(&self) -> bool {
        self.is_viewer() || self.is_person()
    }

    /// Sends a warning, unless this member has had it.
    pub fn warn(&mut self, code: &str, message: String, outbox: &mut Outbox) {
        let warnings = &mut self.chat_limits.warnings;
        if warnings.len() < MAX_DISTINCT_WARNINGS && !warnings.contains(&message) {
            outbox.send(self.link, &ServerMessage::Warning(Notice::new(code, &message)));
            warnings.push(message);
        }
    }

    /// The chat line for a `say`, unless it is empty, a repeat or too soon.
    pub fn speak(&mut self, text: &str, now: Instant, outbox: &mut Outbox) -> Option<Chat> {
        let text = plain(text.trim(), MAX_CHAT_BYTES);
        if text.is_empty() {
            return None;
        }
        if let Some((said_at, last_text)) = &self.chat_limits.last_chat {
            if *last_text == text && now < *said_at + CHAT_REPEAT_WINDOW {
                return None;
            }
            if now < *said_at + CHAT_GAP {
                let notice =
                    Notice::new(code::CHAT_TOO_FAST, "wait half a second between messages");
                outbox.send(self.link, &ServerMessage::Warning(notice));
                return None;
            }
        }
        self.chat_limits.last_chat = Some((now, text.clone()));
        Some(Chat::new(&self.name, self.seats.first().copied(), text))
    }
}
