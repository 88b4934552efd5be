//! Who sits where: joining, coming back and leaving.

use botliga_games::text::{plain_name, seat_list};
use botliga_protocol::wire::{Coaching, Join, Notice, Occupant, Role, Roster, RosterSeat, Seats};
use botliga_protocol::wire::{ServerMessage, Token, Welcome, code};
use tracing::info;

use super::{Member, Room};
use crate::config::ServerConfig;
use crate::context::ServerContext;
use crate::outbox::Link;

impl Room {
    /// The seats that `join` would get. A viewer gets none.
    pub fn find_seats(&self, join: &Join, config: &ServerConfig) -> Result<Vec<usize>, Notice> {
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
            let free = self.free_seats_of(team);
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
        // A team's first seat is its goalkeeper, which is no way to begin.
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
    pub fn admit(&mut self, member: Member, context: &mut ServerContext) {
        let (token, link) = (member.token, member.link);
        for &seat in &member.seats {
            self.holders[seat] = Some(token);
        }
        info!("{}: {} joined {}", self.name, member.name, member.place());
        self.members.insert(token, member);
        self.deserted_at = None;
        self.stop_unwanted_exhibition(context);
        self.update_countdown(context);
        self.chores_at.get_or_insert(context.now + super::schedule::CHORES_GAP);
        self.greet(token, link, context);
    }

    /// Welcomes a member at `link`, for the first time or again, and brings it up to date.
    pub fn greet(&mut self, token: Token, link: Link, context: &mut ServerContext) {
        let Some(member) = self.members.get_mut(&token) else {
            return;
        };
        // A client at a new address has started again, and counts from 1.
        if std::mem::replace(&mut member.link, link) != link {
            member.last_seq = 0;
        }
        member.heard_at = context.now;
        if member.text.is_some() {
            return self.greet_text(token, context);
        }
        let member = &self.members[&token];
        let mut welcome = Welcome::new(token, &self.summary(), self.tick_ms);
        welcome.seat = member.seats.first().copied();
        welcome.seats.clone_from(&member.seats);
        welcome.key = (!member.is_viewer()).then(|| context.secrets.private_key(token));
        welcome.team = self.team_of(member);
        context.outbox.send(link, &ServerMessage::Welcome(welcome));

        if self.play.is_none() || member.sees_frames() {
            context.outbox.send(link, &self.roster_message(context));
        }
        if let Some(play) = &mut self.play {
            play.seat_now(member, &mut context.outbox);
            if member.sees_frames() {
                let (frame, events) = (play.game.state().frame(), self.setup.game.no_events());
                context.outbox.send(link, &play.frame_message(frame, events));
            }
        }
    }

    /// Frees a member's seats, and tells it why if it did not ask to go.
    pub fn remove(&mut self, token: Token, reason: Option<Notice>, context: &mut ServerContext) {
        let Some(member) = self.members.remove(&token) else {
            return;
        };
        for &seat in &member.seats {
            self.holders[seat] = None;
            self.note_freed_seat(seat);
        }
        if self.paused_by == Some(token) {
            let _ = self.coach(None, Coaching::Resume, context);
        }
        if self.members.is_empty() {
            self.deserted_at = Some(context.now);
            self.text.team_names = [None, None];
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
        context.departed.push(member);
    }

    /// `lobby` between matches, and `roster` during one.
    pub(super) fn roster_message(&self, context: &ServerContext) -> ServerMessage {
        let seconds_until = |start| {
            let wait = std::time::Instant::saturating_duration_since(&start, context.now);
            wait.as_millis().div_ceil(1000) as u32
        };
        let roster = Roster {
            room: self.name.clone(),
            teams: self.team_names(&context.config),
            seats: (0..self.holders.len()).map(|seat| self.roster_seat(seat)).collect(),
            countdown: self.start_time(context).map(seconds_until),
            exhibition: self.is_exhibiting(),
            paused: self.play.as_ref().is_some_and(|play| play.clock.is_paused()),
            speed: context.config.speed * self.play.as_ref().map_or(1.0, |play| play.speed),
        };
        match self.play {
            Some(_) => ServerMessage::Roster(roster),
            None => ServerMessage::Lobby(roster),
        }
    }

    pub(super) fn team_names(&self, config: &ServerConfig) -> Vec<String> {
        let own_choice = |team| self.text.team_names.get(team).and_then(Option::as_deref);
        (0..self.team_count()).map(|team| config.team_name(team, own_choice(team))).collect()
    }

    fn roster_seat(&self, seat: usize) -> RosterSeat {
        let holder = self.holder_of(seat);
        let (name, occupant) =
            match (holder, self.play.as_ref().map_or(self.fill, |play| play.house_bots[seat])) {
                (Some(member), _) if member.is_person() => (member.name.as_str(), Occupant::Person),
                (Some(member), _) => (member.name.as_str(), Occupant::Program),
                (None, Some(bot)) => (bot.name(), Occupant::House),
                (None, None) => ("", Occupant::Nobody),
            };
        RosterSeat {
            seat,
            team: self.lineup[seat],
            name: name.to_owned(),
            occupant,
            ready: holder.is_none_or(|member| member.is_ready || !member.is_person()),
        }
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

    pub(super) fn free_seats_of(&self, team: usize) -> Vec<usize> {
        self.seats_of(team).filter(|&seat| self.holders[seat].is_none()).collect()
    }

    pub(super) fn seats_of(&self, team: usize) -> impl Iterator<Item = usize> {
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

impl Member {
    /// Such as `in seats 0, 1` or `as a viewer`.
    pub fn place(&self) -> String {
        if self.is_viewer() {
            "as a viewer".to_owned()
        } else {
            format!("in {}", seat_list(&self.seats))
        }
    }

    pub fn name_from(join: &Join) -> String {
        let fallback = if join.role == Role::Viewer { "viewer" } else { "player" };
        plain_name(join.name.as_deref().unwrap_or_default(), fallback)
    }
}
