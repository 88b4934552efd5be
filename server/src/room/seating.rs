//! Who sits where: joining, coming back and leaving.

use std::time::Instant;

use botliga_protocol::wire::{Coaching, Join, Notice, Role, Seats};
use botliga_protocol::wire::{ServerMessage, Token, Welcome, code};
use tracing::info;

use super::schedule::UPKEEP_GAP;
use super::{Member, Room, RoomContext, RoomEvent};
use crate::config::ServerConfig;
use crate::outbox::{Link, Peer};

impl Room {
    /// The seats that `join` would get. A viewer gets none. The seats of `leaver` count as free.
    pub fn find_seats(
        &self,
        join: &Join,
        leaver: Option<Token>,
        config: &ServerConfig,
    ) -> Result<Vec<usize>, Notice> {
        if join.role == Role::Viewer {
            if self.viewer_count() >= config.viewer_full {
                let message =
                    format!("room {} takes at most {} viewers", self.name, config.viewer_full);
                return Err(Notice::new(code::VIEWER_FULL, message));
            }
            return Ok(Vec::new());
        }
        let teams = self.teams_that_could_seat(join)?;
        let offers = teams.into_iter().filter_map(|team| {
            let is_free = |seat: &usize| [None, leaver].contains(&self.holders[*seat]);
            let free: Vec<usize> = self.seats_of(team).filter(is_free).collect();
            let wanted = self.seats_wanted(join, team);
            (wanted <= free.len()).then_some((free, wanted))
        });
        // The emptiest team, and the first of those.
        let (mut seats, wanted) =
            offers.rev().max_by_key(|(free, _)| free.len()).ok_or_else(|| {
                let message = format!(
                    "room {} has too few free seats; ask for fewer, another team or another room",
                    self.name
                );
                Notice::new(code::ROOM_FULL, message)
            })?;
        // A game puts its special roles first, and those are no way for a person to begin.
        if join.person == Some(true) {
            seats.reverse();
        }
        seats.truncate(wanted);
        Ok(seats)
    }

    /// Whether `member` has what `join` asks for, so far as it says.
    pub fn already_has(&self, member: &Member, join: &Join) -> bool {
        let Some(team) = self.team_of(member) else {
            return join.role == Role::Viewer;
        };
        join.role == Role::Player
            && join.team.is_none_or(|wanted| wanted == team)
            && (join.seats.is_none() || self.seats_wanted(join, team) == member.seats.len())
    }

    /// Lets in a member with the seats that [`Room::find_seats`] gave.
    pub fn admit(&mut self, member: Member, context: &mut RoomContext) {
        let (token, link) = (member.token, member.link);
        for &seat in &member.seats {
            self.holders[seat] = Some(token);
        }
        info!("{}: {} joined {}", self.name, member.name, member.place());
        self.members.insert(token, member);
        self.emptied_at = None;
        self.stop_unwanted_exhibition(context);
        self.update_countdown(context);
        self.upkeep_at.get_or_insert(context.now + UPKEEP_GAP);
        self.welcome(token, link, context);
    }

    /// Welcomes a member at `link`, for the first time or again, and brings it up to date.
    pub fn welcome(&mut self, token: Token, link: Link, context: &mut RoomContext) {
        let Some(member) = self.members.get_mut(&token) else {
            return;
        };
        // A client at a new address has started again, and counts from 1.
        if std::mem::replace(&mut member.link, link) != link {
            member.last_seq = 0;
        }
        member.heard_at = context.now;
        member.disconnected_at = None;
        let member = &self.members[&token];
        let mut welcome = Welcome::new(token, &self.summary(), self.tick_ms);
        welcome.seat = member.seats.first().copied();
        welcome.seats.clone_from(&member.seats);
        welcome.key = (!member.is_viewer()).then(|| member.private_key.clone());
        welcome.team = self.team_of(member);
        context.outbox.send(link, &ServerMessage::Welcome(welcome));

        if self.play.is_none() || member.sees_frames() {
            context.outbox.send(link, &self.roster_message(context));
        }
        if let Some(play) = &mut self.play {
            play.seat_now(member, context.outbox);
            if member.sees_frames() {
                let (frame, events) = (play.game.state().frame(), self.setup.game.no_events());
                context.outbox.send(link, &play.frame_message(frame, events));
            }
        }
    }

    /// Frees a member's seats, and tells it why if it did not ask to go.
    pub fn remove(&mut self, token: Token, reason: Option<Notice>, context: &mut RoomContext) {
        let Some(member) = self.members.remove(&token) else {
            return;
        };
        for &seat in &member.seats {
            self.holders[seat] = None;
        }
        self.events.push(RoomEvent::Left { token, seats: member.seats.clone() });
        if self.paused_by == Some(token) {
            let _ = self.coach(None, Coaching::Resume, context);
        }
        if self.members.is_empty() {
            self.emptied_at = Some(context.now);
            self.own_team_names.clear();
        }
        if let Some(play) = &mut self.play {
            play.unseat(&member);
        }
        let cause = reason.as_ref().map_or("bye", |notice| &notice.code);
        info!("{}: {} left ({cause})", self.name, member.name);
        if let Some(notice) = reason {
            context.outbox.send(member.link, &ServerMessage::Error(notice));
        }
        self.stop_unwanted_exhibition(context);
        self.update_countdown(context);
        self.departed.push(member);
    }

    /// A stream has closed. Its viewers leave, and its players keep their seats.
    pub fn handle_disconnect(&mut self, peer: Peer, context: &mut RoomContext) {
        let mut viewers = Vec::new();
        for member in self.members.values_mut().filter(|member| member.link.address == peer) {
            member.disconnected_at = Some(context.now);
            viewers.extend(member.is_viewer().then_some(member.token));
        }
        for token in viewers {
            self.remove(token, None, context);
        }
    }

    /// When the last of its members' streams closed. `None` while any member may still be there.
    pub fn disconnected_since(&self) -> Option<Instant> {
        let times: Option<Vec<Instant>> =
            self.members().map(|member| member.disconnected_at).collect();
        times?.into_iter().max()
    }

    pub fn remove_everybody(&mut self, context: &mut RoomContext) {
        while let Some(&token) = self.members.keys().next() {
            self.remove(token, None, context);
        }
    }

    /// Whether this room would close if one member left it.
    pub fn is_kept_by_one_member(&self) -> bool {
        self.maker.is_some() && self.members.len() == 1
    }

    fn teams_that_could_seat(&self, join: &Join) -> Result<Vec<usize>, Notice> {
        let Self { setup, .. } = self;
        if let Some(team) = join.team.filter(|team| *team >= self.team_count()) {
            let last = self.team_count() - 1;
            let message =
                format!("there is no team {team}; {} has teams 0 to {last}", setup.variant);
            return Err(Notice::new(code::BAD_JOIN, message));
        }
        let is_allowed = |team: &usize| join.team.is_none_or(|wanted| wanted == *team);
        let is_big_enough = |team: &usize| {
            (1..=self.seats_of(*team).count()).contains(&self.seats_wanted(join, *team))
        };
        let teams: Vec<usize> =
            (0..self.team_count()).filter(is_allowed).filter(is_big_enough).collect();
        if teams.is_empty() {
            let message = format!("a team of {} does not have that many seats", setup.variant);
            return Err(Notice::new(code::BAD_JOIN, message));
        }
        Ok(teams)
    }

    pub fn free_seats_of(&self, team: usize) -> Vec<usize> {
        self.seats_of(team).filter(|&seat| self.holders[seat].is_none()).collect()
    }

    pub fn seats_of(&self, team: usize) -> impl Iterator<Item = usize> {
        (0..self.lineup.len()).filter(move |&seat| self.lineup[seat] == team)
    }

    fn seats_wanted(&self, join: &Join, team: usize) -> usize {
        match join.seats {
            _ if join.person == Some(true) => 1,
            None => 1,
            Some(Seats::Count(count)) => count,
            Some(Seats::All) => self.seats_of(team).count(),
        }
    }

    fn team_of(&self, member: &Member) -> Option<usize> {
        member.seats.first().map(|&seat| self.lineup[seat])
    }
}
