//! The time between matches, and the start of the next one.

use std::time::{Duration, Instant};

use botliga_games::Match;
use botliga_protocol::recording::Header;
use tracing::info;

use super::play::{MatchIdentity, Play};
use super::{Room, RoomContext, RoomEvent};
use crate::config::Pace;
use crate::matches::Report;

/// The break after a match: time to read the result, and for a player that is done to leave.
const BREAK_REALTIME: Duration = Duration::from_secs(3);
const BREAK_FAST: Duration = Duration::from_millis(500);
/// People get longer, unless they are all ready.
pub(super) const BREAK_FOR_PEOPLE: Duration = Duration::from_secs(20);

impl Room {
    /// The countdown runs from the first player's arrival, and stops when the last one leaves.
    pub(super) fn update_countdown(&mut self, context: &RoomContext) {
        if self.has_players() {
            let wait = context.config.lobby_wait.duration();
            self.countdown_ends_at.get_or_insert(context.now + wait);
        } else {
            self.countdown_ends_at = None;
        }
    }

    /// When the next match starts, as things stand in the lobby.
    pub(super) fn start_time(&self, context: &RoomContext) -> Option<Instant> {
        if self.play.is_some() || !context.matches.may_start() {
            return None;
        }
        if self.has_adapted_members() {
            return Some(context.now);
        }
        let countdown_ends_at = self.countdown_ends_at?;
        if self.waits_for_people() {
            return self.start_time_for_people(countdown_ends_at, context.now);
        }
        let mut people = self.members().filter(|member| member.is_person()).peekable();
        let has_people = people.peek().is_some();
        let people_are_ready = has_people && people.all(|person| person.is_ready);
        let walks_on = self.setup.game.is_walk_on()
            && self.is_on_the_clock(context.config)
            && !self.has_no_warm_up();
        let all_are_ready = self.members().all(|member| member.is_viewer() || member.is_ready);
        let is_wanted_now = !self.has_free_seat() || people_are_ready || all_are_ready || walks_on;
        let start = if is_wanted_now { context.now } else { countdown_ends_at };
        let break_length = match context.config.pace {
            _ if has_people && !people_are_ready => BREAK_FOR_PEOPLE,
            Pace::Realtime if !has_people => BREAK_REALTIME,
            _ => BREAK_FAST,
        };
        Some(self.after_break(start, break_length))
    }

    /// Only a permanent room also counts down, so that one person cannot hold up everybody's room.
    fn start_time_for_people(&self, countdown_ends_at: Instant, now: Instant) -> Option<Instant> {
        let when_ready = self.people_ready_at(now).map(|at| self.after_break(at, BREAK_FAST));
        let at_the_latest =
            self.maker.is_none().then(|| self.after_break(countdown_ends_at, BREAK_FOR_PEOPLE));
        when_ready.into_iter().chain(at_the_latest).min()
    }

    /// Whether players gather in the lobby, even in a game where they could walk on in a warm-up.
    fn has_no_warm_up(&self) -> bool {
        let is_made_for_programs =
            self.maker.is_some() && !self.members().any(|member| member.is_person());
        (self.waits_for_people() || is_made_for_programs) && !self.has_adapted_members()
    }

    /// `start`, or the end of the break after the last match if that is later.
    pub(super) fn after_break(&self, start: Instant, length: Duration) -> Instant {
        self.last_result.as_ref().map_or(start, |last| start.max(last.ended_at + length))
    }

    pub(super) fn start_match(&mut self, context: &mut RoomContext) {
        let mut setup = self.setup.with_seed(context.matches.next_seed());
        // Nobody needs time to arrive at the fast pace, or when a person plays against house bots.
        let is_single_player =
            self.fill.is_some() && self.members().any(|member| member.is_person());
        if is_single_player || self.has_no_warm_up() || !self.is_on_the_clock(context.config) {
            setup = setup.without_waits();
        }
        let game = Match::new(setup).expect("the room was made from this setup");
        let teams = self.team_names(context.config);
        let house_bots = vec![self.fill; self.lineup.len()];
        let play = self.play.insert(Play::new(game, self.next_tick, house_bots, context));

        self.matches_played += 1;
        let id = context.matches.start();
        play.identity = Some(MatchIdentity { id, number: self.matches_played });
        for member in self.members.values() {
            play.seat_at_start(member);
        }
        play.update_presence();
        info!("{}: match {} starts", self.name, play.number());
        if context.config.record {
            context.matches.report(Report::Started(id, Box::new(Header::new(&play.game, teams))));
        }
        self.announce_start(context);
    }

    /// Sends the first observations, the roster and the first frame.
    pub(super) fn announce_start(&mut self, context: &mut RoomContext) {
        if let Some(play) = &mut self.play {
            play.ask_all(context);
        }
        self.events.push(RoomEvent::Started);
        self.send_roster(context);
        self.show_frame(context);
    }
}
