//! One client's session in a room.

use std::time::{Duration, Instant};

use botliga_games::text::{chat_line, seat_list};
use botliga_games::{HumanController, Intervention};
use botliga_protocol::wire::{Chat, Notice, ServerMessage, Token, code};

use crate::outbox::{Link, Outbox, Peer};
use crate::secrets::SessionKeys;

/// A person whose client has been silent for this long has gone, and the controller stops.
pub(super) const PERSON_SILENCE: Duration = Duration::from_secs(3);
const CHAT_GAP: Duration = Duration::from_millis(500);
/// The same words within this time are one message, repeated in case it was lost.
const CHAT_REPEAT_WINDOW: Duration = Duration::from_secs(5);
const MAX_DISTINCT_WARNINGS: usize = 32;

/// What lets a client take its session back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Identity {
    /// The hash of a join's `id`.
    Secret([u8; 32]),
    /// The address of a client that gave no `id`.
    Address(Peer),
    /// The address of an adapter's client. No cookie has proved it, so it may be forged.
    UnprovedAddress(Peer),
}

/// How a member's seats get their actions.
pub(crate) enum MemberKind {
    /// It is sent observations, and answers them. A viewer is this too, with no seats.
    Program,
    /// It sends intents, which its controller turns into actions.
    Person(Box<HumanController>),
    /// It speaks another protocol, through an adapter. It knows no lobby, and is not waited for.
    Adapted {
        /// What the game is told about its seat before each turn.
        role: Option<Intervention>,
    },
}

/// Whose log lines and drawings a viewer is shown.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum LogAccess {
    Nobody,
    /// Those of the player with this private key.
    Owner(String),
    Everybody,
}

pub(crate) struct Member {
    /// Counts sessions from 1, for the console.
    pub number: u64,
    pub token: Token,
    /// Whoever has it may read this member's log lines and drawings.
    pub private_key: String,
    pub identity: Identity,
    pub link: Link,
    pub name: String,
    /// A viewer has none.
    pub seats: Vec<usize>,
    pub kind: MemberKind,
    pub log_access: LogAccess,
    /// A person who has asked the room to start only when its people are ready.
    pub asks_to_wait: bool,
    pub heard_at: Instant,
    /// When its stream closed, until it comes back.
    pub(super) disconnected_at: Option<Instant>,
    pub(super) is_ready: bool,
    /// The `seq` of its newest intent or coaching, so that a repeat does nothing.
    pub(super) last_seq: u32,
    last_chat: Option<(Instant, String)>,
    warnings_sent: Vec<String>,
}

impl Member {
    /// A program that reads nobody's log.
    pub fn new(
        keys: SessionKeys,
        identity: Identity,
        link: Link,
        name: String,
        seats: Vec<usize>,
        now: Instant,
    ) -> Self {
        Self {
            number: keys.number,
            token: keys.token,
            private_key: keys.private_key,
            identity,
            link,
            name,
            seats,
            kind: MemberKind::Program,
            log_access: LogAccess::Nobody,
            asks_to_wait: false,
            heard_at: now,
            disconnected_at: None,
            is_ready: false,
            last_seq: 0,
            last_chat: None,
            warnings_sent: Vec::new(),
        }
    }

    pub fn is_viewer(&self) -> bool {
        self.seats.is_empty()
    }

    pub fn is_person(&self) -> bool {
        matches!(self.kind, MemberKind::Person(_))
    }

    pub fn is_adapted(&self) -> bool {
        matches!(self.kind, MemberKind::Adapted { .. })
    }

    /// Whether it is a person whose page has closed, or whose client is silent.
    pub(super) fn is_absent(&self, now: Instant) -> bool {
        self.is_person()
            && (self.disconnected_at.is_some() || now >= self.heard_at + PERSON_SILENCE)
    }

    pub fn sees_frames(&self) -> bool {
        self.is_viewer() || self.is_person()
    }

    /// Such as `in seats 0, 1` or `as a viewer`.
    pub fn place(&self) -> String {
        if self.is_viewer() {
            "as a viewer".to_owned()
        } else {
            format!("in {}", seat_list(&self.seats))
        }
    }

    /// Notes `seq`, and returns whether its message is new.
    pub(super) fn advance_to(&mut self, seq: u32) -> bool {
        let is_new = seq > self.last_seq;
        self.last_seq = self.last_seq.max(seq);
        is_new
    }

    /// Sends a warning, unless this member has had it. Returns whether it was sent.
    pub(super) fn warn(&mut self, code: &str, message: &str, outbox: &mut Outbox) -> bool {
        let sent = &mut self.warnings_sent;
        let is_new = sent.len() < MAX_DISTINCT_WARNINGS && sent.iter().all(|old| old != message);
        if is_new {
            outbox.send(self.link, &ServerMessage::Warning(Notice::new(code, message)));
            sent.push(message.to_owned());
        }
        is_new
    }

    /// The chat line for a `say`, unless it is empty, a repeat or too soon.
    pub(super) fn speak(&mut self, text: &str, now: Instant, outbox: &mut Outbox) -> Option<Chat> {
        let text = chat_line(text.trim());
        if text.is_empty() {
            return None;
        }
        if let Some((said_at, last_text)) = &self.last_chat {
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
        self.last_chat = Some((now, text.clone()));
        Some(Chat::new(&self.name, self.seats.first().copied(), text))
    }
}
