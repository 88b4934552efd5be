//! Finds a client's room by its token or its identity.

use std::collections::{HashMap, VecDeque};

use botliga_protocol::wire::Token;
use dashmap::DashMap;

use super::RoomId;
use crate::room::{Identity, Member};

const REMEMBERED_KICKS: usize = 64;

#[derive(Default)]
pub(super) struct Sessions {
    rooms: DashMap<Token, RoomId>,
    tokens: HashMap<Identity, Token>,
    /// Remembered so that a client who missed the news does not simply join again.
    recently_kicked: VecDeque<Token>,
}

impl Sessions {
    pub fn add(&mut self, member: &Member, room: RoomId) {
        self.rooms.insert(member.token, room);
        self.tokens.insert(member.identity, member.token);
    }

    pub fn remove(&mut self, member: &Member) {
        self.rooms.remove(&member.token);
        // A newer session may have the same identity.
        if self.tokens.get(&member.identity) == Some(&member.token) {
            self.tokens.remove(&member.identity);
        }
    }

    pub fn count(&self) -> usize {
        self.tokens.len()
    }

    pub fn room_of(&self, token: Token) -> Option<RoomId> {
        self.rooms.get(&token).map(|room| *room)
    }

    pub fn find(&self, identity: Identity) -> Option<(Token, RoomId)> {
        let token = *self.tokens.get(&identity)?;
        Some((token, self.room_of(token)?))
    }

    pub fn remember_kick(&mut self, token: Token) {
        self.recently_kicked.push_front(token);
        self.recently_kicked.truncate(REMEMBERED_KICKS);
    }

    pub fn was_kicked(&self, token: Token) -> bool {
        self.recently_kicked.contains(&token)
    }
}
