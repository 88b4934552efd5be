//! Finds a place for a new client of Tao of Soccer.

use botliga_games::Intervention;
use botliga_games::text::plain_name;
use botliga_protocol::tos::{Connect, Grant, TextDialect};
use botliga_protocol::wire::{Dialect, Token};

use super::{TosAdapter, TosClient};
use crate::config::ServerConfig;
use crate::outbox::{Link, Peer};
use crate::room::{Identity, Member, MemberKind, Room, RoomContext};
use crate::secrets::SessionKeys;

impl TosAdapter {
    /// The client that `connect` would become. `None` if the room has no place for it.
    pub fn find_place(
        &self,
        room: &Room,
        (address, dialect): (Peer, TextDialect),
        connect: &Connect,
        config: &ServerConfig,
    ) -> Option<TosClient> {
        let (seat, grant) = if connect.is_viewer {
            (None, self.viewer_grant().filter(|_| room.viewer_count() < config.viewer_full)?)
        } else {
            self.player_grant(room, connect).map(|(seat, grant)| (Some(seat), grant))?
        };
        let may_coach = config.tos_coach || address.host().is_loopback();
        Some(TosClient {
            address,
            dialect,
            seat,
            grant,
            is_coach: connect.wants_to_coach && may_coach,
            may_steer: may_coach,
            steered_seat: None,
            awaits_first_see: false,
        })
    }

    /// Whether `connect` is a repeat, and not from another program that now has the same port.
    pub fn is_repeat(&self, token: Token, connect: &Connect) -> bool {
        self.clients.get(&token).is_some_and(|client| {
            client.dialect.release == connect.release && client.seat.is_none() == connect.is_viewer
        })
    }

    /// Lets `client` into the room as `member`, and sends it its first packets.
    pub fn admit(
        &mut self,
        client: TosClient,
        mut member: Member,
        connect: &Connect,
        room: &mut Room,
        context: &mut RoomContext,
    ) {
        if let Grant::Player { team, .. } = client.grant {
            if let Some(name) = &connect.team_name {
                room.suggest_team_name(team, plain_name(name, "team"));
            }
            member.name = room.team_names(context.config).swap_remove(team);
        }
        let token = member.token;
        self.clients.insert(token, client);
        room.admit(member, context);
        self.greet(token, room, context);
    }

    fn viewer_grant(&self) -> Option<Grant> {
        let is_free = |grant: &Grant| self.clients.values().all(|client| client.grant != *grant);
        (1..).map(|number| Grant::Viewer { number }).find(is_free)
    }

    fn player_grant(&self, room: &Room, connect: &Connect) -> Option<(usize, Grant)> {
        // Of two equally empty sides, this is the right one.
        let emptier_side = (0..2).max_by_key(|&team| room.free_seats_of(team).len());
        let team = connect.team.or(emptier_side)?;
        let free = room.free_seats_of(team);
        let last_freed = self.freed_seats.iter().rev().find(|seat| free.contains(seat));
        let seat = *last_freed.or(free.first())?;
        let number = room.seats_of(team).position(|other| other == seat)? + 1;

        let has_goalkeeper = self.clients.values().any(
            |client| matches!(client.grant, Grant::Player { team: of, role: 'g', .. } if of == team),
        );
        let role = if connect.role == 'g' && has_goalkeeper { 'f' } else { connect.role };
        Some((seat, Grant::Player { team, number, role }))
    }
}

impl TosClient {
    pub fn seats(&self) -> &[usize] {
        self.seat.as_slice()
    }

    /// How its room knows it. A player gets its team's name when it is admitted.
    pub fn to_member(&self, keys: SessionKeys, now: std::time::Instant) -> Member {
        let name = match self.grant {
            Grant::Viewer { number } => format!("viewer {number}"),
            _ => String::new(),
        };
        let link = Link { address: self.address, dialect: Dialect::Text(self.dialect) };
        let identity = Identity::UnprovedAddress(self.address);
        let mut member = Member::new(keys, identity, link, name, self.seats().to_vec(), now);
        let goal_seat = self.seat.filter(|_| self.is_goalkeeper());
        member.kind =
            MemberKind::Adapted { role: goal_seat.map(|seat| Intervention::Keeper { seat }) };
        member
    }
}
