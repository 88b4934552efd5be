//! The adapter for Tao of Soccer's clients, which play Classic through that program's packets.
//!
//! It turns their requests into calls on Classic's permanent room, and that room's events into
//! their packets. Rooms know nothing of it.

mod joining;
mod packets;
mod requests;

use std::collections::BTreeMap;

use botliga_protocol::tos::{Grant, TextDialect};
use botliga_protocol::wire::Token;

use crate::outbox::Peer;

/// The clients, and what Tao of Soccer's protocol needs remembered about their room.
#[derive(Default)]
pub(crate) struct TosAdapter {
    clients: BTreeMap<Token, TosClient>,
    /// In the order of their freeing. The seat that was freed last is handed out first.
    freed_seats: Vec<usize>,
    /// Each side's goals in the room's earlier matches.
    earlier_goals: [i64; 2],
    /// What the referee's last packet said.
    last_call: Vec<u8>,
}

/// One player or viewer.
pub(crate) struct TosClient {
    address: Peer,
    dialect: TextDialect,
    /// A viewer has none.
    seat: Option<usize>,
    grant: Grant,
    is_coach: bool,
    may_steer: bool,
    /// The player that a 2.2 viewer has taken over.
    steered_seat: Option<usize>,
    /// A 2.2 player crashes on a referee packet before its first `see`, so it is sent nothing else.
    awaits_first_see: bool,
}

impl TosClient {
    fn is_goalkeeper(&self) -> bool {
        matches!(self.grant, Grant::Player { role: 'g', .. })
    }

    fn recipient(&self) -> (Peer, TextDialect) {
        (self.address, self.dialect)
    }
}

impl TosAdapter {
    /// The viewer who steers `seat`.
    fn steerer_of(&self, seat: usize) -> Option<(Token, &TosClient)> {
        let mut clients = self.clients.iter().map(|(token, client)| (*token, client));
        clients.find(|(_, client)| client.steered_seat == Some(seat))
    }

    /// Any member has left the room, of this protocol or not.
    fn forget(&mut self, token: Token, seats: &[usize]) {
        self.clients.remove(&token);
        self.freed_seats.retain(|freed| !seats.contains(freed));
        self.freed_seats.extend(seats);
        for client in self.clients.values_mut() {
            client.steered_seat.take_if(|seat| seats.contains(seat));
        }
    }
}
