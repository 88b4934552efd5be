//! Datagrams from Tao of Soccer's clients, which are known by their address alone.

use botliga_protocol::tos::{self, Connect, Request, TextDialect};
use botliga_protocol::wire::Dialect;

use super::Arena;
use crate::metrics::Dropped;
use crate::outbox::{Link, Peer};
use crate::room::{Identity, TextSession};

const REFUSAL_LOG_GAP: std::time::Duration = std::time::Duration::from_secs(60);

impl Arena {
    pub(super) fn handle_text(&mut self, from: Peer, datagram: &[u8]) -> Result<(), Dropped> {
        let request = tos::parse(datagram).ok_or(Dropped::Malformed)?;
        if self.context.is_closing {
            return Err(Dropped::NoSession);
        }
        if !self.context.config.text_access.allows(from.host()) {
            let reason =
                "`tos_allow` does not list it; with a `password` it lists nobody until it is set";
            self.log_refusal(from, reason);
            return Err(Dropped::NoSession);
        }
        let is_latin1 = str::from_utf8(datagram).is_err();
        let token = self.identities.get(&Identity::TextClient(from)).copied();
        if let Some((token, id)) = token.and_then(|token| Some((token, self.room_of(token)?))) {
            let is_new_client =
                |connect: &Connect| !self.rooms[&id].is_same_text_client(token, connect);
            if !matches!(&request, Request::Connect(connect) if is_new_client(connect)) {
                let handled = self.with_room(id, |room, context| {
                    room.handle_text(token, request, is_latin1, context)
                });
                return if handled == Some(true) { Ok(()) } else { Err(Dropped::Malformed) };
            }
            self.with_room(id, |room, context| room.remove(token, None, context));
        }
        match request {
            Request::Connect(connect) if connect.steers.is_none() => {
                if !self.limits.may_try_to_join(self.context.now, from) {
                    return Err(Dropped::OverQuota);
                }
                self.connect(from, TextDialect { release: connect.release, is_latin1 }, &connect);
                Ok(())
            }
            _ => Err(Dropped::NoSession),
        }
    }

    /// The client cannot be told why, so the owner is. A flood does not fill the log.
    fn log_refusal(&mut self, peer: Peer, reason: &str) {
        let now = self.context.now;
        if self.refusal_logged_at.is_none_or(|at| now >= at + REFUSAL_LOG_GAP) {
            self.refusal_logged_at = Some(now);
            tracing::warn!("turned away a Tao of Soccer client at {}: {reason}", peer.host());
        }
    }

    fn turn_away(&mut self, link: Link, reason: &str) {
        self.log_refusal(link.address, reason);
        self.context.metrics.refusals.inc();
        self.context.outbox.send_text(link, tos::write_full);
    }

    fn connect(&mut self, address: Peer, dialect: TextDialect, connect: &Connect) {
        let link = Link { address, dialect: Dialect::Text(dialect) };
        let config = &self.context.config;
        let mut standing_rooms = self.rooms.iter_mut().take(config.offered.len());
        let room = standing_rooms.find(|(_, room)| room.setup.game == tos::GAME);
        let Some((id, place)) =
            room.and_then(|(id, room)| Some((*id, room.find_text_place(connect, config)?)))
        else {
            return self.turn_away(link, "its side is full (`team_full`), viewers are (`viewer_full`), or no room plays Classic");
        };
        if let Err(refusal) = self.limits.check_session(address, &place.seats, config) {
            return self.turn_away(link, &refusal.message);
        }
        let may_coach = config.text_may_coach || address.host().is_loopback();
        let mut member =
            self.new_member(Identity::TextClient(address), link, place.name, place.seats);
        member.text = Some(TextSession {
            grant: place.grant,
            is_coach: connect.wants_to_coach && may_coach,
            may_steer: may_coach,
            steered_seat: None,
            awaits_first_see: false,
        });
        self.admit(id, member);
    }
}
