//! From a `join` to a session in a room.

use botliga_games::text::plain_name;
use botliga_games::{GameKind, HumanController};
use botliga_protocol::wire::{Join, Notice, Role, code};

use super::placing::{OldSession, Place, suits};
use super::{Arena, RoomId};
use crate::limits::Usage;
use crate::outbox::Link;
use crate::panics::catch_panic;
use crate::room::{Identity, LogAccess, Member, MemberKind, failure_notice};
use crate::secrets::looks_like_key;

impl Arena {
    /// Handles a join whose cookie is good.
    pub(super) fn join(&mut self, link: Link, join: &Join) -> Result<(), Notice> {
        if let Some(farewell) = &self.farewell {
            return Err(farewell.clone());
        }
        let host = link.address.host();
        if let Err(error) = self.access.check_password(self.now, host, join.password.as_deref())
            && !join.key.as_ref().is_some_and(|key| self.is_admin(key, link))
        {
            return Err(Notice::new(code::BAD_PASSWORD, error.to_string()));
        }

        let identity = match &join.id {
            Some(id) if !id.is_empty() => Identity::Secret(blake3::hash(id.as_bytes()).into()),
            _ => Identity::Address(link.address),
        };
        let old = self.sessions.find(identity).map(|(token, room)| OldSession { token, room });
        if old.is_some_and(|old| self.resume_session(old, link, join)) {
            return Ok(());
        }

        // This comes first, or clients who keep trying would make a busy server busier.
        self.limits.check_workload(&self.config)?;
        // Everything that can refuse the join comes before the old session is given up.
        let (place, seats, kind) =
            catch_panic(|| self.plan(join, old)).ok_or_else(failure_notice)??;
        let id = self.enter(place, Usage::of_session(link.address, &seats), old)?;

        let mut keys = self.secrets.new_session_keys();
        if let Identity::Secret(id_hash) = identity {
            keys.private_key = self.secrets.private_key_of(id_hash);
        }
        let mut member = Member::new(keys, identity, link, name_in(join), seats, self.now);
        member.kind = kind;
        member.asks_to_wait = member.is_person() && join.wait == Some(true);
        if let Some(room) = self.rooms.get(id).filter(|_| member.asks_to_wait) {
            member.name = room.unused_name(&member.name, old.map(|old| old.token));
        }
        if let Some(key) = &join.key {
            member.log_access = self.log_access_for(key, link);
        }
        if let Some(old) = old.filter(|old| old.room != id) {
            self.with_room(old.room, |room, context| {
                room.tell_replaced(old.token, link, context);
                room.remove(old.token, None, context);
            });
        }
        self.register(&member, id);
        self.with_room(id, |room, context| {
            // In one call with the admission, so that a made room does not close between the two.
            if let Some(old) = old {
                room.tell_replaced(old.token, link, context);
                room.remove(old.token, None, context);
            }
            room.admit(member, context);
        });
        Ok(())
    }

    /// Checks the limits, and returns the room. A new one is added to the server.
    fn enter(
        &mut self,
        place: Place,
        mut wanted: Usage,
        old: Option<OldSession>,
    ) -> Result<RoomId, Notice> {
        let given_up = old.and_then(|old| self.usage_of(old));
        let old_room = old.map(|old| old.room);
        match place {
            Place::Existing(id) => {
                self.make_space(wanted, given_up, &[old_room, Some(id)])?;
                Ok(id)
            }
            Place::New(mut room) => {
                room.maker = Some(wanted.host);
                wanted.room_maker = room.maker;
                self.make_space(wanted, given_up, &[old_room])?;
                Ok(self.add_room(*room))
            }
        }
    }

    fn usage_of(&self, session: OldSession) -> Option<Usage> {
        let room = self.rooms.get(session.room)?;
        let member = room.member(session.token)?;
        let mut usage = Usage::of_session(member.link.address, &member.seats);
        usage.room_maker = room.maker.filter(|_| room.is_kept_by_one_member());
        Some(usage)
    }

    /// Moves a session to `link` if it has what `join` asks for, and returns whether it has.
    fn resume_session(&mut self, session: OldSession, link: Link, join: &Join) -> bool {
        let OldSession { token, room: id } = session;
        let room = self.rooms.get(id).filter(|room| suits(room, join));
        let member = room.and_then(|room| room.member(token).filter(|m| room.already_has(m, join)));
        let Some(member) = member else {
            return false;
        };
        self.limits.remove_session(member.link.address, &member.seats);
        self.limits.add_session(link.address, &member.seats);
        // A tab that follows a private link into the room that it was watching has a new key.
        let log_access = join.key.as_ref().map(|key| self.log_access_for(key, link));
        self.with_room(id, |room, context| {
            if let Some(access) = log_access {
                room.widen_log_access(token, access);
            }
            room.tell_replaced(token, link, context);
            room.update_person(token, link, join, &name_in(join));
            room.welcome(token, link, context);
        });
        true
    }

    /// Does the part of a join that runs a game's code. It changes nothing.
    fn plan(
        &self,
        join: &Join,
        old: Option<OldSession>,
    ) -> Result<(Place, Vec<usize>, MemberKind), Notice> {
        let (place, seats) = self.find_place(join, old)?;
        let room = match &place {
            Place::Existing(id) => self.rooms.get(*id),
            Place::New(room) => Some(&**room),
        };
        let kind = match room {
            Some(room) if join.person == Some(true) && !seats.is_empty() => {
                new_person(room.setup.game, join)
            }
            _ => MemberKind::Program,
        };
        Ok((place, seats, kind))
    }

    fn is_admin(&mut self, key: &str, link: Link) -> bool {
        self.access.check_admin(self.now, link.address.host(), key).is_ok()
    }

    /// A private key is kept even if its bot is not here, since the bot may come back.
    fn log_access_for(&mut self, key: &str, link: Link) -> LogAccess {
        if self.is_admin(key, link) {
            LogAccess::Everybody
        } else if looks_like_key(key) {
            LogAccess::Owner(key.to_owned())
        } else {
            LogAccess::Nobody
        }
    }
}

fn new_person(game: GameKind, join: &Join) -> MemberKind {
    let mut controller = HumanController::new(game);
    if let Some(intent) = &join.intent {
        controller.take(intent.clone());
    }
    MemberKind::Person(Box::new(controller))
}

fn name_in(join: &Join) -> String {
    let fallback = if join.role == Role::Viewer { "viewer" } else { "player" };
    plain_name(join.name.as_deref().unwrap_or_default(), fallback)
}
