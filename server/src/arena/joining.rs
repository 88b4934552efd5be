//! From a `join` to a session in the right room.

use botliga_games::text::{plain_name, quoted, suggestion};
use botliga_games::{GameKind, HumanController, Setup, SetupError};
use botliga_protocol::wire::{Join, Notice, Role, RoomState, code};

use super::{Arena, RoomId};
use crate::outbox::{Link, Peer};
use crate::room::{ChatLimits, Identity, LogAccess, Member, Room};
use crate::secrets::is_same_secret;

/// Where a join leads, if the limits let it in.
enum Place {
    Existing(RoomId),
    New(Box<Room>),
}

impl Arena {
    /// Handles a join whose cookie is good.
    pub(super) fn join(&mut self, link: Link, join: &Join) -> Result<(), Notice> {
        if let Some(farewell) = &self.farewell {
            return Err(farewell.clone());
        }
        self.check_password(link, join)?;
        let identity = match &join.id {
            Some(id) if !id.is_empty() => Identity::Secret(blake3::hash(id.as_bytes()).into()),
            _ => Identity::Address(link.address),
        };
        let old_token = self.identities.get(&identity).copied();
        if let Some((token, id)) = old_token.and_then(|token| Some((token, self.room_of(token)?))) {
            let room = &self.rooms[&id];
            let is_meant = room_name(join).is_none_or(|name| is_named(room, &name));
            if let Some(member) = room.member(token)
                && is_meant
                && plays(room, join)
                && room.already_has(member, join)
            {
                self.limits.note_departure(member.link.address, &member.seats);
                self.limits.note_arrival(link.address, &member.seats);
                self.with_room(id, |room, context| room.greet(token, link, context));
                return Ok(());
            }
            self.with_room(id, |room, context| room.remove(token, None, context));
        }

        let (place, seats) = self.find_place(join)?;
        self.limits.check_session(link.address, &seats, &self.context.config)?;
        let id = self.open(place, link.address)?;
        let mut member = self.new_member(identity, link, Member::name_from(join), seats);
        if join.person == Some(true) && !member.is_viewer() {
            let controller =
                member.controller.insert(HumanController::new(self.rooms[&id].setup.game));
            join.intent.iter().for_each(|intent| controller.take(intent.clone()));
        }
        if let Some(key) = &join.key {
            member.log_access = self.log_access_for(key, link, id);
        }
        self.admit(id, member);
        Ok(())
    }

    fn log_access_for(&mut self, key: &str, link: Link, id: RoomId) -> LogAccess {
        let is_key_of =
            |member: &Member| is_same_secret(key, &self.context.secrets.private_key(member.token));
        if self.rooms[&id].members().filter(|member| !member.is_viewer()).any(is_key_of) {
            LogAccess::Owner(key.to_owned())
        } else if self.context.check_admin(link.address, key).is_ok() {
            LogAccess::Everybodys
        } else {
            LogAccess::Nobodys
        }
    }

    pub(super) fn new_member(
        &mut self,
        identity: Identity,
        link: Link,
        name: String,
        seats: Vec<usize>,
    ) -> Member {
        self.sessions_made += 1;
        Member {
            number: self.sessions_made,
            token: self.context.secrets.new_token(),
            identity,
            link,
            name,
            seats,
            controller: None,
            last_seq: 0,
            is_ready: false,
            heard_at: self.context.now,
            log_access: LogAccess::Nobodys,
            chat_limits: ChatLimits::default(),
            text: None,
        }
    }

    pub(super) fn admit(&mut self, id: RoomId, member: Member) {
        self.routes.insert(member.token, id);
        self.limits.note_arrival(member.link.address, &member.seats);
        self.context.metrics.sessions.inc();
        self.identities.insert(member.identity, member.token);
        self.with_room(id, |room, context| room.admit(member, context));
    }

    fn check_password(&mut self, link: Link, join: &Join) -> Result<(), Notice> {
        let context = &mut self.context;
        let verdict = match (context.config.password.as_deref(), &join.password) {
            (None, _) => Ok(()),
            (Some(_), None) => Err("this server needs a password"),
            (expected, Some(offered)) => {
                context.join_guesses.check(context.now, link.address.host(), offered, expected)
            }
        };
        verdict.map_err(|problem| Notice::new(code::BAD_PASSWORD, problem))
    }

    fn find_place(&self, join: &Join) -> Result<(Place, Vec<usize>), Notice> {
        match (room_name(join), join.role) {
            (Some(name), _) => self.place_in_named_room(name, join),
            (None, Role::Viewer) => self.place_in_liveliest_room(join),
            (None, Role::Player) => self.place_in_any_room(join),
        }
    }

    fn place_in_named_room(
        &self,
        name: String,
        join: &Join,
    ) -> Result<(Place, Vec<usize>), Notice> {
        match self.rooms.iter().find(|(_, room)| is_named(room, &name)) {
            Some((id, room)) if plays(room, join) => {
                Ok((Place::Existing(*id), room.find_seats(join, &self.context.config)?))
            }
            Some((_, Room { setup, .. })) => {
                let message = format!("room {name} plays {} {}", setup.game, setup.variant);
                Err(Notice::new(code::BAD_JOIN, message))
            }
            None if join.role == Role::Player && join.game.is_some() => {
                self.place_in_new_room(name, self.setup_for(join)?, join)
            }
            None => {
                let hint = suggestion(&name, self.rooms.values().map(|room| room.name.as_str()));
                let message = format!(
                    "there is no room {}, which a player can make by also naming a game{hint}",
                    quoted(&name)
                );
                Err(Notice::new(code::NO_SUCH_ROOM, message))
            }
        }
    }

    fn place_in_liveliest_room(&self, join: &Join) -> Result<(Place, Vec<usize>), Notice> {
        self.setup_for(join)?;
        let rooms = self.rooms.iter().filter(|(_, room)| plays(room, join));
        let liveliest = rooms.rev().max_by_key(|(_, room)| {
            let summary = room.summary();
            (summary.players > 0, summary.state == RoomState::Playing)
        });
        let (id, room) = liveliest
            .ok_or_else(|| Notice::new(code::NO_SUCH_ROOM, "no room plays that variant"))?;
        Ok((Place::Existing(*id), room.find_seats(join, &self.context.config)?))
    }

    fn place_in_any_room(&self, join: &Join) -> Result<(Place, Vec<usize>), Notice> {
        let setup = self.setup_for(join)?;
        // Somebody who chooses the house bots wants a room of their own.
        for (id, room) in self.rooms.iter().filter(|_| join.fill.is_none()) {
            if room.has_free_seat()
                && room.setup.game == setup.game
                && room.setup.variant == setup.variant
                && let Ok(seats) = room.find_seats(join, &self.context.config)
            {
                return Ok((Place::Existing(*id), seats));
            }
        }
        let taken: std::collections::HashSet<String> =
            self.rooms.values().map(|room| room.name.to_ascii_lowercase()).collect();
        let mut names = (2..).map(|number| format!("{}-{number}", setup.game));
        let name = names.find(|name| !taken.contains(name)).unwrap_or_default();
        self.place_in_new_room(name, setup, join)
    }

    fn place_in_new_room(
        &self,
        name: String,
        setup: Setup,
        join: &Join,
    ) -> Result<(Place, Vec<usize>), Notice> {
        let config = &self.context.config;
        let room = Room::new(name, setup, config, join.fill.as_deref()).map_err(bad_join)?;
        let seats = room.find_seats(join, config)?;
        Ok((Place::New(Box::new(room)), seats))
    }

    fn open(&mut self, place: Place, asker: Peer) -> Result<RoomId, Notice> {
        match place {
            Place::Existing(id) => Ok(id),
            Place::New(mut room) => {
                let maker = *room.maker.insert(asker.host().into());
                self.limits.check_room(maker, self.rooms.len(), &self.context.config)?;
                Ok(self.add_room(*room))
            }
        }
    }

    /// The game and variant that `join` asks for, with the server's own for what it leaves out.
    fn setup_for(&self, join: &Join) -> Result<Setup, Notice> {
        let config = &self.context.config;
        let game: Option<GameKind> =
            join.game.as_deref().map(str::parse).transpose().map_err(bad_join)?;
        let mut offered = config.offered.iter();
        let Some(standing) = offered.find(|setup| game.is_none_or(|game| game == setup.game))
        else {
            let message = format!("this server offers only {}", config.offered[0].game);
            return Err(Notice::new(code::BAD_JOIN, message));
        };
        match &join.variant {
            Some(variant) => {
                Setup::new(standing.game, Some(variant), &config.given).map_err(bad_join)
            }
            None => Ok(standing.clone()),
        }
    }
}

fn room_name(join: &Join) -> Option<String> {
    let name = plain_name(join.room.as_deref()?, "");
    (!name.is_empty()).then_some(name)
}

fn is_named(room: &Room, name: &str) -> bool {
    name.eq_ignore_ascii_case(&room.name)
}

/// Whether the room plays the game and variant that `join` names, if it names any.
fn plays(room: &Room, join: &Join) -> bool {
    let allows = |wanted: &Option<String>, actual: &str| {
        wanted.as_ref().is_none_or(|wanted| wanted.eq_ignore_ascii_case(actual))
    };
    allows(&join.game, room.setup.game.name()) && allows(&join.variant, &room.setup.variant)
}

fn bad_join(error: SetupError) -> Notice {
    Notice::new(code::BAD_JOIN, error.to_string())
}
