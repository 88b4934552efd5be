//! What only the server's owner can do.

use std::fmt::Write;
use std::time::Instant;

use botliga_games::MatchResult;
use botliga_games::text::{plain_name, quoted};
use botliga_protocol::wire::{Coaching, Notice, RoomState, ServerMessage, code};

use super::{Arena, RoomId};
use crate::room::{Member, Room};

const REMEMBERED_KICKS: usize = 64;
/// Nothing acknowledges the farewell, so it goes out this many times.
const FAREWELL_SENDS: usize = 3;

pub(super) fn kicked_notice() -> Notice {
    Notice::new(code::KICKED, "the server's owner removed you")
}

impl Arena {
    /// Each room, and under it each session with the number that [`Arena::kick`] takes.
    pub fn status(&self) -> String {
        let mut text = String::new();
        for room in self.rooms.values() {
            let _ = writeln!(text, "{}", room.summary());
            let mut members: Vec<&Member> = room.members().collect();
            members.sort_by_key(|member| member.number);
            for member in members {
                let Member { number, name, link, .. } = member;
                let host = link.address.host();
                let _ = writeln!(text, "  #{number} {name} {}, from {host}", member.place());
            }
        }
        text + &format!("{} datagrams dropped", self.context.metrics.dropped_in_all())
    }

    /// Removes the session with a number from [`Arena::status`], or the only one with a name.
    pub fn kick(&mut self, now: Instant, who: &str) -> Result<String, String> {
        self.context.now = now;
        let number = who.trim_start_matches('#').parse::<u64>().ok();
        let everyone =
            self.rooms.iter().flat_map(|(id, room)| room.members().map(move |m| (*id, m)));
        let is_meant = |member: &Member| match number {
            Some(number) => member.number == number,
            None => member.name == who,
        };
        let found: Vec<(RoomId, &Member)> =
            everyone.filter(|(_, member)| is_meant(member)).collect();
        let (id, token, name) = match found[..] {
            [(id, member)] => (id, member.token, member.name.clone()),
            [] => {
                return Err(format!("nobody is {}; `status` lists everyone", quoted(who)));
            }
            _ => {
                return Err(format!("several are {}; give a number from `status`", quoted(who)));
            }
        };
        self.with_room(id, |room, context| room.remove(token, Some(kicked_notice()), context));
        self.recently_kicked.push_front(token);
        self.recently_kicked.truncate(REMEMBERED_KICKS);
        Ok(format!("kicked {name}"))
    }

    /// What gives a coach's powers to a client.
    pub fn admin_token(&self) -> &str {
        &self.context.admin_token
    }

    /// Coaches the match in the named room, or else the only match that is on.
    pub fn coach(
        &mut self,
        now: Instant,
        room_name: Option<&str>,
        coaching: Coaching,
    ) -> Result<(), &'static str> {
        self.context.now = now;
        let is_meant = |room: &Room| match room_name {
            Some(name) => room.name.eq_ignore_ascii_case(name),
            None => room.summary().state == RoomState::Playing,
        };
        let meant: Vec<RoomId> =
            self.rooms.iter().filter(|(_, room)| is_meant(room)).map(|(id, _)| *id).collect();
        match (&meant[..], room_name) {
            (&[id], _) => self
                .with_room(id, |room, context| room.coach(None, coaching, context))
                .unwrap_or(Ok(())),
            ([], None) => Err("no match is on"),
            ([], Some(_)) => Err("there is no such room; `status` lists them"),
            _ => Err("several matches are on; put the room's name last"),
        }
    }

    /// Names the left team, 0, or the right, 1. Returns the name as it will be shown.
    pub fn name_team(&mut self, team: usize, name: &str) -> &str {
        self.context.config.team_names[team].insert(plain_name(name, "team"))
    }

    /// Ends every match. Once the results have gone out, it tells the clients and is closed.
    pub fn shut_down(&mut self, now: Instant) {
        self.close(now, Notice::new(code::SHUTDOWN, "the server is shutting down"));
        self.finish_closing();
    }

    pub(super) fn close(&mut self, now: Instant, farewell: Notice) {
        if self.context.is_closing {
            return;
        }
        self.context.now = now;
        self.context.is_closing = true;
        self.farewell = Some(farewell);
        for id in self.rooms.keys().copied().collect::<Vec<_>>() {
            self.with_room(id, |room, context| room.end_match(MatchResult::STOPPED, context));
        }
    }

    pub(super) fn finish_closing(&mut self) {
        if let Some(farewell) = &self.farewell
            && !self.is_closed
            && !self.rooms.values().any(Room::is_repeating_end)
        {
            let message = ServerMessage::Error(farewell.clone());
            for _ in 0..FAREWELL_SENDS {
                self.context.outbox.broadcast(self.rooms.values().flat_map(Room::links), &message);
            }
            let links = self.rooms.values().flat_map(Room::links);
            self.context.outbox.broadcast_text(links, botliga_protocol::tos::write_farewell);
            self.is_closed = true;
        }
    }
}
