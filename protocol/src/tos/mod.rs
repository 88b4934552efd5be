//! Tao of Soccer's text packets, in the dialects of three of its releases.
//!
//! Its readers skip separators by position, so what we write is exact to the byte. What we read
//! is taken as leniently as is safe.

mod board;
mod codes;
#[cfg(feature = "recordings")]
mod import;
#[cfg(feature = "recordings")]
mod line_up;
mod request;
mod words;

pub use board::{Board, Grant, Scoresheet, write_farewell, write_full, write_paused};
#[cfg(feature = "recordings")]
pub(crate) use import::Import;
pub use request::{Command, Connect, Control, Request, parse};

use botliga_games::GameKind;

/// The game that text clients play.
pub const GAME: GameKind = GameKind::Classic;

/// A release of Tao of Soccer. Each has packets of its own.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Release {
    /// Releases 1.3 and 1.4, which get the same packets.
    V1_3,
    V1_5,
    V2_2,
}

/// How one client writes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextDialect {
    pub release: Release,
    /// It has sent text that is not UTF-8, so it gets Latin-1 back.
    pub is_latin1: bool,
}

impl TextDialect {
    /// The dialect of this release, in UTF-8.
    pub fn new(release: Release) -> Self {
        Self { release, is_latin1: false }
    }
}

/// Whether a datagram or a file is in this protocol.
pub fn is_text(bytes: &[u8]) -> bool {
    bytes.starts_with(b"(")
}

/// Decodes a packet as UTF-8, or else as Latin-1. No packet names its charset.
fn decode_text(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(_) => encoding_rs::mem::decode_latin1(bytes),
    }
}
