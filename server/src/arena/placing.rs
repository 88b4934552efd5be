//! Chooses the room and the seats for a `join`. It changes nothing.

use botliga_games::text::{plain_name, quoted, suggestion};
use botliga_games::{GameKind, Setup, SetupError};
use botliga_protocol::wire::{Join, Notice, Role, Token, code};

use super::{Arena, RoomId};
use crate::room::Room;

/// The room that a join leads to, if the limits let it in.
pub(super) enum Place {
    Existing(RoomId),
    New(Box<Room>),
}

/// The session that a joining client has already, and gives up if the join is accepted.
#[derive(Clone, Copy)]
pub(super) struct OldSession {
    pub token: Token,
    pub room: RoomId,
}

type Placed = Result<(Place, Vec<usize>), Notice>;

/// Whether `room` has the name, game and variant that `join` asks for, as far as it asks.
pub(super) fn suits(room: &Room, join: &Join) -> bool {
    room_name(join).is_none_or(|name| is_named(room, &name)) && plays(room, join)
}

impl Arena {
    /// The room and the seats for `join`. What the `old` session holds counts as free.
    pub(super) fn find_place(&self, join: &Join, old: Option<OldSession>) -> Placed {
        match (room_name(join), join.role) {
            (Some(name), _) => self.place_in_named_room(name, join, old),
            (None, Role::Viewer) => self.place_in_busiest_room(join),
            (None, Role::Player) => self.place_in_any_room(join, old),
        }
    }

    fn place_in_named_room(&self, name: String, join: &Join, old: Option<OldSession>) -> Placed {
        // Whoever is alone in a made room may make it again, with another game or variant.
        let is_replaced = |id: RoomId, room: &Room| {
            old.is_some_and(|old| old.room == id)
                && room.is_kept_by_one_member()
                && !plays(room, join)
        };
        match self.rooms.named(&name).filter(|(id, room)| !is_replaced(*id, room)) {
            Some((id, room)) if plays(room, join) => {
                let leaver = old.map(|old| old.token);
                Ok((Place::Existing(id), room.find_seats(join, leaver, &self.config)?))
            }
            Some((_, Room { setup, .. })) => {
                let message = format!("room {name} plays {} {}", setup.game, setup.variant);
                Err(Notice::new(code::BAD_JOIN, message))
            }
            None if join.role == Role::Player && join.game.is_some() => {
                self.place_in_new_room(name, self.setup_for(join)?, join)
            }
            None => {
                let hint = suggestion(&name, self.rooms.iter().map(|(_, room)| room.name.as_str()));
                let message = format!(
                    "there is no room {}, which a player can make by also naming a game{hint}",
                    quoted(&name)
                );
                Err(Notice::new(code::NO_SUCH_ROOM, message))
            }
        }
    }

    fn place_in_busiest_room(&self, join: &Join) -> Placed {
        self.setup_for(join)?;
        let rooms = self.rooms.iter().filter(|(_, room)| plays(room, join));
        let busiest = rooms.rev().max_by_key(|(_, room)| (room.has_players(), room.is_playing()));
        let (id, room) =
            busiest.ok_or_else(|| Notice::new(code::NO_SUCH_ROOM, "no room plays that variant"))?;
        Ok((Place::Existing(id), room.find_seats(join, None, &self.config)?))
    }

    fn place_in_any_room(&self, join: &Join, old: Option<OldSession>) -> Placed {
        let setup = self.setup_for(join)?;
        // Somebody who chooses the house bots wants a room of their own.
        for (id, room) in self.rooms.iter().filter(|_| join.fill.is_none()) {
            if (room.has_free_seat() || old.is_some_and(|old| old.room == id))
                && room.setup.game == setup.game
                && room.setup.variant == setup.variant
                && let Ok(seats) = room.find_seats(join, old.map(|old| old.token), &self.config)
            {
                return Ok((Place::Existing(id), seats));
            }
        }
        let mut names = (2..).map(|number| format!("{}-{number}", setup.game));
        let name = names.find(|name| self.rooms.named(name).is_none()).unwrap_or_default();
        self.place_in_new_room(name, setup, join)
    }

    fn place_in_new_room(&self, name: String, setup: Setup, join: &Join) -> Placed {
        let config = &self.config;
        let room = Room::new(name, setup, config, join.fill.as_deref()).map_err(bad_join)?;
        let seats = room.find_seats(join, None, config)?;
        Ok((Place::New(Box::new(room)), seats))
    }

    /// The game and variant that `join` asks for, with the server's own for what it leaves out.
    fn setup_for(&self, join: &Join) -> Result<Setup, Notice> {
        let config = &self.config;
        let game: Option<GameKind> =
            join.game.as_deref().map(str::parse).transpose().map_err(bad_join)?;
        let mut offered = config.offered.iter();
        let Some(standing) = offered.find(|setup| game.is_none_or(|game| game == setup.game))
        else {
            let names: Vec<&str> = config.offered.iter().map(|setup| setup.game.name()).collect();
            let message = format!("this server offers only {}", names.join(", "));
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
