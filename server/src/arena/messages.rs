//! From a datagram to whatever answers it.

use std::time::Instant;

use botliga_protocol::tos;
use botliga_protocol::wire::{self, ClientMessage, Dialect, Notice, RoomList, RoomSummary};
use botliga_protocol::wire::{ServerMessage, Token, WireError, code};

use super::{Arena, RoomId, admin};
use crate::metrics::Dropped;
use crate::outbox::{Link, Peer};
use crate::panics::catch_panic;

/// This many room summaries always fit in a binary datagram.
const ROOMS_A_PAGE: usize = 5;

impl Arena {
    /// Handles one message from a client, in any protocol.
    pub fn handle_datagram(&mut self, now: Instant, from: Peer, datagram: &[u8]) {
        self.now = now;
        self.metrics.received.inc();
        let (is_json, is_text) = (datagram.starts_with(b"{"), tos::is_text(datagram));
        // Tao of Soccer's clients are trusted by their address, which for a stream may be a proxy's.
        if matches!(from, Peer::Stream(_)) && is_text {
            return self.count_drop(Dropped::Malformed);
        }
        if (is_json || is_text) && !self.limits.may_parse(now, from, datagram.len(), &self.config) {
            return self.count_drop(Dropped::OverQuota);
        }
        if is_text {
            return self
                .handle_tos_datagram(from, datagram)
                .unwrap_or_else(|why| self.count_drop(why));
        }
        // A game's code reads a binary action, before it is known which room the action is for.
        let Some(decoded) = catch_panic(|| wire::decode_client(datagram)) else {
            return self.count_drop(Dropped::Malformed);
        };
        let (dialect, answer) = match decoded {
            Ok((message, dialect)) => {
                (dialect, self.handle_message(Link { address: from, dialect }, message))
            }
            Err(error) => {
                self.count_drop(Dropped::Malformed);
                (Dialect::Json, error_message_for(&error))
            }
        };
        if let Some(answer) = answer {
            let link = Link { address: from, dialect };
            self.outbox.answer_stranger(link, answer, datagram.len());
        }
    }

    fn count_drop(&self, reason: Dropped) {
        self.metrics.dropped(reason).inc();
    }

    /// Returns the answer for a sender whose address is not proven.
    fn handle_message(&mut self, link: Link, message: ClientMessage) -> Option<ServerMessage> {
        let Self { secrets, now, .. } = &*self;
        match message {
            ClientMessage::Join(wire::Join { cookie, .. })
            | ClientMessage::Rooms(wire::RoomsQuery { cookie, .. })
                if !secrets.accepts(cookie.as_deref(), link.address, *now) =>
            {
                return Some(ServerMessage::Challenge {
                    cookie: secrets.cookie(link.address, *now),
                });
            }
            // A client that gets no answer tries again a moment later.
            ClientMessage::Join(_) if !self.limits.may_try_to_join(*now, link.address) => {
                self.count_drop(Dropped::OverQuota);
            }
            ClientMessage::Join(join) => {
                if let Err(refusal) = self.join(link, &join) {
                    self.metrics.refusals.inc();
                    self.outbox.send(link, &ServerMessage::Error(refusal));
                }
            }
            ClientMessage::Rooms(query) => {
                let page = ServerMessage::Rooms(self.room_list(query.from));
                self.outbox.send(link, &page);
            }
            ClientMessage::Find => return Some(ServerMessage::Found(self.introduction())),
            ClientMessage::Act(wire::Act { token, .. })
            | ClientMessage::Notes(wire::Notes { token, .. })
            | ClientMessage::Ping { token }
            | ClientMessage::Say { token, .. }
            | ClientMessage::Intent { token, .. }
            | ClientMessage::Coach { token, .. }
            | ClientMessage::Bye { token }
            | ClientMessage::Ready { token } => return self.route(token, link.address, message),
        }
        None
    }

    /// Gives a session's message to its room. Returns the answer if there is no such session.
    fn route(&mut self, token: Token, from: Peer, message: ClientMessage) -> Option<ServerMessage> {
        if let Some(id) = self.room_of_session(token, from) {
            match message {
                ClientMessage::Coach { seq, secret, command, .. } => {
                    let admin_check = self.access.check_admin(self.now, from.host(), &secret);
                    self.with_room(id, |room, context| {
                        room.handle_coaching(token, seq, admin_check.map(|()| command), context);
                    })
                }
                _ => {
                    self.with_room(id, |room, context| room.handle_message(token, message, context))
                }
            };
            return None;
        }
        if matches!(message, ClientMessage::Bye { .. }) {
            return None;
        }
        self.count_drop(Dropped::NoSession);
        Some(ServerMessage::Error(if self.sessions.was_kicked(token) {
            admin::kicked_notice()
        } else {
            Notice::new(code::UNKNOWN_SESSION, "join again")
        }))
    }

    /// A token counts only from the address that its session joined from.
    fn room_of_session(&self, token: Token, from: Peer) -> Option<RoomId> {
        let id = self.sessions.room_of(token)?;
        (self.rooms.get(id)?.member(token)?.link.address == from).then_some(id)
    }

    fn introduction(&self) -> wire::Found {
        let Self { secrets, config, .. } = self;
        wire::Found {
            id: secrets.server_id(),
            games: config.offered.iter().map(|setup| setup.game).collect(),
            clients: self.sessions.count(),
            password: config.password.is_some(),
        }
    }

    pub(super) fn room_list(&mut self, from: RoomId) -> RoomList {
        let ids: Vec<RoomId> = self.rooms.ids_from(from).take(ROOMS_A_PAGE + 1).collect();
        RoomList {
            rooms: ids.iter().take(ROOMS_A_PAGE).filter_map(|id| self.summary_of(*id)).collect(),
            next: ids.get(ROOMS_A_PAGE).copied(),
        }
    }

    pub(super) fn summary_of(&mut self, id: RoomId) -> Option<RoomSummary> {
        self.with_room(id, |room, _| room.summary())
    }
}

fn error_message_for(error: &WireError) -> Option<ServerMessage> {
    let code = match error {
        WireError::Version => code::BAD_VERSION,
        WireError::Malformed(_) => code::BAD_MESSAGE,
        WireError::StrayError => return None,
    };
    Some(ServerMessage::Error(Notice::new(code, error.to_string())))
}
