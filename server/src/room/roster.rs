//! Describes who is in a room: the roster for its members, and the summary for lists of rooms.

use std::time::Instant;

use botliga_games::Match;
use botliga_protocol::wire::{Occupant, RoomState, RoomSummary, Roster, RosterSeat, ServerMessage};

use super::{Room, RoomContext};
use crate::config::ServerConfig;

const NAMES_IN_A_SUMMARY: usize = 4;

impl Room {
    /// It asks the game for the turn and the score.
    pub fn summary(&self) -> RoomSummary {
        let players = self.holders.iter().flatten().count();
        let game = self.play.as_ref().filter(|_| self.is_playing()).map(|play| &play.game);
        RoomSummary {
            name: self.name.clone(),
            game: self.setup.game,
            variant: self.setup.variant.clone(),
            state: match (game, players) {
                (Some(_), _) => RoomState::Playing,
                (None, 0) => RoomState::Empty,
                (None, _) => RoomState::Lobby,
            },
            seats: self.holders.len(),
            players,
            viewers: self.viewer_count(),
            names: self.first_names(),
            turn: game.map(|game| game.state().turn()),
            score: game.map(Match::score),
        }
    }

    pub fn team_names(&self, config: &ServerConfig) -> Vec<String> {
        let own_choice = |team| self.own_team_names.get(&team).map(String::as_str);
        (0..self.team_count()).map(|team| config.team_name(team, own_choice(team))).collect()
    }

    /// The first name that a team gives itself holds until the room is empty.
    pub fn suggest_team_name(&mut self, team: usize, name: String) {
        self.own_team_names.entry(team).or_insert(name);
    }

    /// During a match, programs that play are not sent it.
    pub(super) fn send_roster(&self, context: &mut RoomContext) {
        let told = self.members().filter(|member| self.play.is_none() || member.sees_frames());
        let mut links = told.map(|member| member.link).peekable();
        if links.peek().is_some() {
            let message = self.roster_message(context);
            context.outbox.broadcast(links, &message);
        }
    }

    /// So that those who wait see a change at once, and not with the next second's roster.
    pub(super) fn send_roster_to_people(&self, context: &mut RoomContext) {
        if self.waits_for_people() {
            let message = self.roster_message(context);
            let people = self.members().filter(|member| member.asks_to_wait);
            context.outbox.broadcast(people.map(|member| member.link), &message);
        }
    }

    /// `lobby` between matches, and `roster` during one.
    pub(super) fn roster_message(&self, context: &RoomContext) -> ServerMessage {
        let seconds_until = |start: Instant| {
            start.saturating_duration_since(context.now).as_millis().div_ceil(1000) as u32
        };
        let roster = Roster {
            room: self.name.clone(),
            teams: self.team_names(context.config),
            seats: (0..self.holders.len())
                .map(|seat| self.roster_seat(seat, context.now))
                .collect(),
            countdown: self.start_time(context).map(seconds_until),
            exhibition: self.is_exhibiting(),
            paused: self.is_paused(),
            speed: self.speed(context.config),
        };
        match self.play {
            Some(_) => ServerMessage::Roster(roster),
            None => ServerMessage::Lobby(roster),
        }
    }

    fn roster_seat(&self, seat: usize, now: Instant) -> RosterSeat {
        let holder = self.holder_of(seat);
        let house_bot = self.play.as_ref().map_or(self.fill, |play| play.house_bots[seat]);
        let (name, occupant) = match (holder, house_bot) {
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
            away: holder.is_some_and(|member| match &self.play {
                Some(play) => !play.is_driven_by_player(seat),
                None => member.is_absent(now),
            }),
        }
    }

    fn first_names(&self) -> Vec<String> {
        let mut names: Vec<String> = Vec::new();
        for holder in (0..self.holders.len()).filter_map(|seat| self.holder_of(seat)) {
            if names.len() < NAMES_IN_A_SUMMARY && !names.contains(&holder.name) {
                names.push(holder.name.clone());
            }
        }
        names
    }
}
