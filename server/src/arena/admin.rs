//! What only the server's owner can do.

use std::fmt::Write;
use std::time::Instant;

use botliga_games::MatchResult;
use botliga_games::text::{plain_name, quoted};
use botliga_protocol::wire::{Coaching, Notice, ServerMessage, code};

use super::{Arena, RoomId};
use crate::room::{CoachingError, Member, Room};

pub(super) fn kicked_notice() -> Notice {
    Notice::new(code::KICKED, "the server's owner removed you")
}

impl Arena {
    /// Each room, and under it each session with the number that [`Arena::kick`] takes.
    pub fn status(&mut self) -> String {
        let mut text = String::new();
        for id in self.rooms.ids_from(0).collect::<Vec<_>>() {
            let Some((summary, room)) = self.summary_of(id).zip(self.rooms.get(id)) else {
                continue;
            };
            let _ = writeln!(text, "{summary}");
            let mut members: Vec<&Member> = room.members().collect();
            members.sort_by_key(|member| member.number);
            for member in members {
                let Member { number, name, link, .. } = member;
                let host = link.address.host();
                let _ = writeln!(text, "  #{number} {name} {}, from {host}", member.place());
            }
        }
        text + &format!("{} datagrams dropped", self.metrics.dropped_in_all())
    }

    /// Removes the session with a number from [`Arena::status`], or the only one with a name.
    pub fn kick(&mut self, now: Instant, who: &str) -> Result<String, String> {
        self.now = now;
        let number = who.trim_start_matches('#').parse::<u64>().ok();
        let everyone =
            self.rooms.iter().flat_map(|(id, room)| room.members().map(move |m| (id, m)));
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
        self.sessions.remember_kick(token);
        Ok(format!("kicked {name}"))
    }

    /// The secret that gives a client a coach's powers.
    pub fn admin_token(&self) -> &str {
        self.access.admin_token()
    }

    /// Coaches the match in the named room, or else the only match that is on.
    pub fn coach(
        &mut self,
        now: Instant,
        room_name: Option<&str>,
        coaching: Coaching,
    ) -> Result<(), CoachingError> {
        self.now = now;
        let is_meant = |room: &Room| match room_name {
            Some(name) => room.name.eq_ignore_ascii_case(name),
            None => room.is_playing(),
        };
        let meant: Vec<RoomId> =
            self.rooms.iter().filter(|(_, room)| is_meant(room)).map(|(id, _)| id).collect();
        match (&meant[..], room_name) {
            (&[id], _) => self
                .with_room(id, |room, context| room.coach(None, coaching, context))
                .unwrap_or(Err(CoachingError::NoMatch)),
            ([], None) => Err(CoachingError::NoMatch),
            ([], Some(_)) => Err(CoachingError::NoSuchRoom),
            _ => Err(CoachingError::SeveralMatches),
        }
    }

    /// Names the left team, 0, or the right, 1. Returns the name as it will be shown.
    pub fn name_team(&mut self, team: usize, name: &str) -> &str {
        let setting =
            if team == 0 { &mut self.config.left_name } else { &mut self.config.right_name };
        setting.chosen.insert(plain_name(name, "team"))
    }

    /// Ends every match. Once the results have gone out, it tells the clients and is closed.
    pub fn shut_down(&mut self, now: Instant) {
        self.close(now, Notice::new(code::SHUTDOWN, "the server is shutting down"));
        self.finish_closing();
    }

    pub(super) fn close(&mut self, now: Instant, farewell: Notice) {
        if self.matches.is_closing() {
            return;
        }
        self.now = now;
        self.matches.close();
        self.farewell = Some(farewell);
        for id in self.rooms.ids_from(0).collect::<Vec<_>>() {
            self.with_room(id, |room, context| room.end_match(MatchResult::STOPPED, context));
        }
    }

    pub(super) fn finish_closing(&mut self) {
        if let Some(farewell) = &self.farewell
            && !self.is_closed
            && !self.rooms.iter().any(|(_, room)| room.is_repeating_end())
        {
            let links = self.rooms.iter().flat_map(|(_, room)| room.links());
            self.outbox.broadcast_last(links, &ServerMessage::Error(farewell.clone()));
            self.tos.send_farewell(&mut self.outbox);
            self.is_closed = true;
        }
    }
}
