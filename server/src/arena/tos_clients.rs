//! Passes the datagrams of Tao of Soccer's clients to their adapter. An address is all their identity.

use std::time::Duration;

use botliga_protocol::tos::{self, Connect, Request, TextDialect};

use super::Arena;
use crate::limits::Usage;
use crate::metrics::Dropped;
use crate::outbox::Peer;
use crate::room::Identity;

/// Refusals are logged at most this often, so that a flood does not fill the log.
const REFUSAL_LOG_GAP: Duration = Duration::from_secs(60);

impl Arena {
    pub(super) fn handle_tos_datagram(
        &mut self,
        from: Peer,
        datagram: &[u8],
    ) -> Result<(), Dropped> {
        let request = tos::parse(datagram).ok_or(Dropped::Malformed)?;
        if self.matches.is_closing() {
            return Err(Dropped::NoSession);
        }
        if !self.config.tos_allow.allows(from.host()) {
            let reason =
                "`tos_allow` does not list it; with a `password` it lists nobody until it is set";
            self.log_tos_refusal(from, reason);
            return Err(Dropped::NoSession);
        }
        let is_latin1 = str::from_utf8(datagram).is_err();
        if let Some((token, id)) = self.sessions.find(Identity::UnprovedAddress(from)) {
            let is_new_client = matches!(&request, Request::Connect(connect) if !self.tos.is_repeat(token, connect));
            if !is_new_client {
                let handled = self.with_room_and_adapter(id, |room, adapter, context| {
                    adapter.handle_request(token, request, is_latin1, room, context)
                });
                return if handled == Some(true) { Ok(()) } else { Err(Dropped::Malformed) };
            }
            self.with_room(id, |room, context| room.remove(token, None, context));
        }
        match request {
            Request::Connect(connect) if connect.steers.is_none() => {
                if !self.limits.may_try_to_join(self.now, from) {
                    return Err(Dropped::OverQuota);
                }
                let dialect = TextDialect { release: connect.release, is_latin1 };
                if let Err(reason) = self.connect_tos_client(from, dialect, &connect) {
                    self.log_tos_refusal(from, &reason);
                    self.metrics.refusals.inc();
                    self.outbox.write_to(from, |out| tos::write_full(dialect, out));
                }
                Ok(())
            }
            _ => Err(Dropped::NoSession),
        }
    }

    /// The error is for the server's log.
    fn connect_tos_client(
        &mut self,
        address: Peer,
        dialect: TextDialect,
        connect: &Connect,
    ) -> Result<(), String> {
        let place = self.tos_room.and_then(|id| {
            let room = self.rooms.get(id)?;
            Some((id, self.tos.find_place(room, (address, dialect), connect, &self.config)?))
        });
        let (id, client) = place.ok_or(
            "its side is full (`team_full`), viewers are (`viewer_full`), or no room plays Classic",
        )?;
        let wanted = Usage::of_session(address, client.seats());
        let has_time = self.limits.check_workload(&self.config);
        let allowed = has_time.and_then(|()| self.make_space(wanted, None, &[]));
        allowed.map_err(|limit| limit.to_string())?;
        let member = client.to_member(self.secrets.new_session_keys(), self.now);
        self.register(&member, id);
        self.with_room_and_adapter(id, |room, adapter, context| {
            adapter.admit(client, member, connect, room, context);
        });
        Ok(())
    }

    /// The protocol cannot tell a client why it was refused, so the log tells the server's owner.
    fn log_tos_refusal(&mut self, peer: Peer, reason: &str) {
        if self.tos_refusal_logged_at.is_none_or(|at| self.now >= at + REFUSAL_LOG_GAP) {
            self.tos_refusal_logged_at = Some(self.now);
            tracing::warn!("turned away a Tao of Soccer client at {}: {reason}", peer.host());
        }
    }
}
