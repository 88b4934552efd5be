//! From a datagram to whatever answers it.

use std::time::Instant;

use botliga_protocol::tos;
use botliga_protocol::wire::{self, ClientMessage, Dialect, Notice, RoomList, ServerMessage};
use botliga_protocol::wire::{Token, WireError, code};

use super::{Arena, RoomId, admin};
use crate::context::ServerContext;
use crate::metrics::Dropped;
use crate::outbox::{Link, Peer};

/// This many room summaries always fit in a binary datagram.
const ROOMS_A_PAGE: usize = 5;

impl Arena {
    pub fn handle_datagram(&mut self, now: Instant, from: Peer, datagram: &[u8]) {
        self.context.now = now;
        self.context.metrics.received.inc();
        let (is_json, is_text) = (datagram.starts_with(b"{"), tos::is_text(datagram));
        if matches!(from, Peer::Stream(_)) && !is_json {
            return self.count_drop(Dropped::Malformed);
        }
        if (is_json || is_text)
            && !self.limits.may_parse(now, from, datagram.len(), &self.context.config)
        {
            return self.count_drop(Dropped::OverQuota);
        }
        if is_text {
            return self.handle_text(from, datagram).unwrap_or_else(|why| self.count_drop(why));
        }
        let (dialect, answer) = match wire::decode_client(datagram) {
            Ok((message, dialect)) => {
                (dialect, self.handle_message(Link { address: from, dialect }, message))
            }
            Err(error) => {
                self.count_drop(Dropped::Malformed);
                (Dialect::Json, complaint_about(&error))
            }
        };
        if let Some(answer) = answer {
            let link = Link { address: from, dialect };
            self.context.outbox.answer_stranger(link, answer, datagram.len());
        }
    }

    fn count_drop(&self, reason: Dropped) {
        self.context.metrics.dropped(reason).inc();
    }

    /// Returns the answer for a sender whose address is not proven.
    fn handle_message(&mut self, link: Link, message: ClientMessage) -> Option<ServerMessage> {
        let ServerContext { secrets, now, .. } = &self.context;
        match message {
            ClientMessage::Join(wire::Join { cookie, .. })
            | ClientMessage::Rooms(wire::RoomsQuery { cookie, .. })
                if !secrets.accepts(cookie.as_deref(), link.address, *now) =>
            {
                return Some(ServerMessage::Challenge {
                    cookie: secrets.cookie(link.address, *now),
                });
            }
            // Unanswered, a client tries again a moment later.
            ClientMessage::Join(_) if !self.limits.may_try_to_join(*now, link.address) => {
                self.count_drop(Dropped::OverQuota);
            }
            ClientMessage::Join(join) => {
                if let Err(refusal) = self.join(link, &join) {
                    self.context.metrics.refusals.inc();
                    self.context.outbox.send(link, &ServerMessage::Error(refusal));
                }
            }
            ClientMessage::Rooms(query) => {
                let page = ServerMessage::Rooms(self.room_list(query.from));
                self.context.outbox.send(link, &page);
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

    fn route(&mut self, token: Token, from: Peer, message: ClientMessage) -> Option<ServerMessage> {
        let is_bye = matches!(message, ClientMessage::Bye { .. });
        let handled = self.room_of(token).and_then(|id| {
            self.with_room(id, |room, context| room.handle_message(token, from, message, context))
        });
        if handled == Some(true) || is_bye {
            return None;
        }
        self.count_drop(Dropped::NoSession);
        Some(ServerMessage::Error(if self.recently_kicked.contains(&token) {
            admin::kicked_notice()
        } else {
            Notice::new(code::UNKNOWN_SESSION, "join again")
        }))
    }

    fn introduction(&self) -> wire::Found {
        let ServerContext { secrets, config, .. } = &self.context;
        wire::Found {
            id: secrets.server_id(),
            games: config.offered.iter().map(|setup| setup.game).collect(),
            clients: self.identities.len(),
            password: config.password.is_some(),
        }
    }

    pub(super) fn room_list(&self, from: RoomId) -> RoomList {
        let mut rooms = self.rooms.range(from..);
        RoomList {
            rooms: rooms.by_ref().take(ROOMS_A_PAGE).map(|(_, room)| room.summary()).collect(),
            next: rooms.next().map(|(id, _)| *id),
        }
    }
}

fn complaint_about(error: &WireError) -> Option<ServerMessage> {
    let code = match error {
        WireError::Version => code::BAD_VERSION,
        WireError::Malformed(_) => code::BAD_MESSAGE,
        WireError::StrayError => return None,
    };
    Some(ServerMessage::Error(Notice::new(code, error.to_string())))
}
