//! A room's life in time: the lobby's wait, each turn, the end, and the lobby again.

use std::time::{Duration, Instant};

use botliga_games::{Events, Match, MatchResult};
use botliga_protocol::recording::Header;
use botliga_protocol::wire::{End, Notice, ServerMessage, Token, code};
use tracing::info;

use super::clock::Stepping;
use super::play::Play;
use super::{Member, Room};
use crate::config::Pace;
use crate::context::{Report, ServerContext};

pub(super) const CHORES_GAP: Duration = Duration::from_secs(1);
/// `end` may be lost, so it goes out this many times.
const END_SENDS: u32 = 8;
const END_GAP: Duration = Duration::from_millis(50);
/// Time to read the result, and for a player that is done to leave.
const INTERVAL_REALTIME: Duration = Duration::from_secs(3);
const INTERVAL_FAST: Duration = Duration::from_millis(500);
/// People get longer, unless they are all ready.
const INTERVAL_FOR_PEOPLE: Duration = Duration::from_secs(20);
/// A person whose client has been silent for this long has gone, and the controller stops.
const PERSON_SILENCE: Duration = Duration::from_secs(3);

/// The time after a match, in which its result is repeated to those who were there.
pub(super) struct Epilogue {
    end: ServerMessage,
    audience: Vec<Token>,
    sends: u32,
    ended_at: Instant,
}

impl Epilogue {
    fn next_send_at(&self) -> Option<Instant> {
        (self.sends < END_SENDS).then(|| self.ended_at + END_GAP * self.sends)
    }
}

impl Room {
    /// When this room next needs [`Room::handle_timeout`]. An empty room never does.
    pub fn deadline(&self, context: &ServerContext) -> Option<Instant> {
        let deadlines = [
            self.play.as_ref().and_then(Play::deadline),
            self.start_time(context),
            self.exhibition_time(context),
            self.epilogue.as_ref().and_then(Epilogue::next_send_at),
            self.chores_at,
        ];
        deadlines.into_iter().flatten().min()
    }

    pub fn handle_timeout(&mut self, context: &mut ServerContext) {
        let now = context.now;
        self.play_turn_if_due(context);
        if let Some(play) = self.play.as_mut().filter(|play| play.clock.resend_at <= now) {
            play.ask_again(context);
        }
        self.repeat_end(context);
        if self.start_time(context).is_some_and(|start| start <= now) {
            self.start_match(context);
        }
        if self.exhibition_time(context).is_some_and(|start| start <= now) {
            self.start_exhibition(context);
        }
        if self.chores_at.is_some_and(|chores| chores <= now) {
            self.do_chores(context);
        }
    }

    /// Whether members may still be waiting to hear a result.
    pub fn is_repeating_end(&self) -> bool {
        !self.members.is_empty()
            && self.epilogue.as_ref().and_then(Epilogue::next_send_at).is_some()
    }

    /// Ends the match, if one is on. `reason` is used if the rules have not ended it.
    pub fn end_match(&mut self, reason: &str, context: &mut ServerContext) {
        let Some((play, (id, match_number))) =
            self.take_play().and_then(|play| play.billing.map(|b| (play, b)))
        else {
            return;
        };
        context.matches_ended += 1;
        context.metrics.matches.inc();
        self.countdown_ends_at = self.countdown_ends_at.map(|_| context.now);
        for member in self.members.values_mut() {
            member.is_ready = false;
        }
        let result = play.game.result(reason);
        info!("{}: {result}", self.name);
        for (total, goals) in self.text.earlier_goals.iter_mut().zip(&result.score) {
            *total += goals;
        }
        let last = play.into_last(result.clone());
        context.reports.push_back(Report::Ended(id, Box::new(last)));
        self.epilogue = Some(Epilogue {
            end: ServerMessage::End(End { match_number, result }),
            audience: self.members.keys().copied().collect(),
            sends: 0,
            ended_at: context.now,
        });
        self.repeat_end(context);
    }

    pub(super) fn take_play(&mut self) -> Option<Play> {
        let play = self.play.take()?;
        self.paused_by = None;
        self.next_tick = play.tick() + 1;
        Some(play)
    }

    /// The countdown runs from the first player's arrival, and stops when the last one leaves.
    pub(super) fn update_countdown(&mut self, context: &ServerContext) {
        if self.holders.iter().any(Option::is_some) {
            self.countdown_ends_at.get_or_insert(context.now + context.config.lobby_wait);
        } else {
            self.countdown_ends_at = None;
        }
    }

    /// When the next match starts, as things stand in the lobby.
    pub(super) fn start_time(&self, context: &ServerContext) -> Option<Instant> {
        if self.play.is_some() || !context.may_start_match() {
            return None;
        }
        // Text clients know no lobby, and their cycle of periods has no gap.
        if self.has_text_clients() {
            return Some(context.now);
        }
        let countdown_ends_at = self.countdown_ends_at?;
        let walks_on = self.setup.game.is_walk_on() && self.is_on_the_clock(context);
        let mut people = self.members().filter(|member| member.is_person()).peekable();
        let has_people = people.peek().is_some();
        let people_are_ready = has_people && people.all(|person| person.is_ready);
        let is_full = self.holders.iter().all(Option::is_some);
        let all_are_ready = self.members().all(|member| member.is_viewer() || member.is_ready);
        let is_wanted_now = is_full || people_are_ready || all_are_ready || walks_on;
        let start = if is_wanted_now { context.now } else { countdown_ends_at };
        let interval = match context.config.pace {
            _ if has_people && !people_are_ready => INTERVAL_FOR_PEOPLE,
            Pace::Realtime if !has_people => INTERVAL_REALTIME,
            _ => INTERVAL_FAST,
        };
        Some(self.after_interval(start, interval))
    }

    fn exhibition_time(&self, context: &ServerContext) -> Option<Instant> {
        let is_due = self.play.is_none() && self.wants_exhibition(context);
        is_due.then(|| self.after_interval(context.now, INTERVAL_FOR_PEOPLE))
    }

    fn after_interval(&self, start: Instant, interval: Duration) -> Instant {
        self.epilogue.as_ref().map_or(start, |last| start.max(last.ended_at + interval))
    }

    /// A room with a person or a text client in it keeps real time at either pace.
    fn is_on_the_clock(&self, context: &ServerContext) -> bool {
        context.config.pace == Pace::Realtime
            || self.is_exhibiting()
            || self.members().any(|m| m.is_person() || m.text.is_some())
    }

    pub(super) fn play_turn_if_due(&mut self, context: &mut ServerContext) {
        let is_on_the_clock = self.is_on_the_clock(context);
        let Some(play) = self.play.as_mut().filter(|play| play.is_turn_due(context.now)) else {
            return;
        };
        let config = &context.config;
        let stepping = if is_on_the_clock {
            let tick = Duration::from_millis(self.tick_ms.into());
            Stepping::OnTheClock(tick.div_f64(config.speed * play.speed))
        } else {
            Stepping::WhenAnswered(config.turn_timeout)
        };
        // With no players and no house bots, nothing more can happen.
        let is_given_up = self.fill.is_none()
            && self.deserted_at.is_some_and(|at| context.now >= at + config.idle);
        for member in self.members.values_mut() {
            if let (Some(controller), Some(&seat)) = (&mut member.controller, member.seats.first())
                && context.now < member.heard_at + PERSON_SILENCE
                && let Some(action) = controller.act(play.game.state(), seat)
            {
                play.amend(seat, |_| action);
            }
        }
        play.play_turn(stepping, context);
        let is_over = play.game.is_over() || is_given_up;
        if !is_over {
            play.ask_all(context);
        }
        self.show_frame(context);
        if is_over {
            self.end_match(MatchResult::STOPPED, context);
        }
    }

    fn start_match(&mut self, context: &mut ServerContext) {
        let (id, seed) = context.open_match();
        let mut setup = self.setup.with_seed(seed);
        // Nobody needs time to arrive when programs race, or a person plays against the house.
        let is_single_player =
            self.fill.is_some() && self.members().any(|member| member.is_person());
        if is_single_player || !self.is_on_the_clock(context) {
            setup = setup.without_waits();
        }
        let game = Match::new(setup).expect("the room was made from this setup");
        self.matches_played += 1;
        let house_bots = vec![self.fill; self.lineup.len()];
        let mut play =
            Play::new(Some((id, self.matches_played)), game, self.next_tick, house_bots, context);
        for member in self.members() {
            play.seat_at_start(member);
        }
        play.update_presence();
        info!("{}: match {} starts", self.name, play.number());
        if context.records() {
            let header = Header::new(&play.game, self.team_names(&context.config));
            context.reports.push_back(Report::Started(id, Box::new(header)));
        }
        self.open(play, context);
    }

    pub(super) fn open(&mut self, mut play: Play, context: &mut ServerContext) {
        play.ask_all(context);
        self.play = Some(play);
        self.text.last_call.clear();
        self.send_roster(context);
        self.show_frame(context);
    }

    fn show_frame(&mut self, context: &mut ServerContext) {
        if let Some(play) = self.play.as_ref().filter(|_| self.is_watched()) {
            self.show(play.game.events().clone(), context);
        }
    }

    /// After a coach's move, when the events have been told already.
    pub(super) fn show_frame_again(&mut self, context: &mut ServerContext) {
        self.show(self.setup.game.no_events(), context);
    }

    fn is_watched(&self) -> bool {
        self.members().any(|member| member.sees_frames() || member.text.is_some())
    }

    fn show(&mut self, events: Events, context: &mut ServerContext) {
        let Some(play) = &self.play else {
            return;
        };
        let (frame, tick) = (play.game.state().frame(), play.tick());
        if self.has_text_clients() {
            self.narrate(&frame, &events, tick, context);
        }
        if let Some(play) = &self.play {
            context.outbox.broadcast(self.audience(), &play.frame_message(frame, events));
        }
    }

    pub(super) fn send_roster(&self, context: &mut ServerContext) {
        let told = self.members().filter(|member| self.play.is_none() || member.sees_frames());
        let mut links = told.map(|member| member.link).peekable();
        if links.peek().is_some() {
            let message = self.roster_message(context);
            context.outbox.broadcast(links, &message);
        }
    }

    fn repeat_end(&mut self, context: &mut ServerContext) {
        if let Some(epilogue) = &mut self.epilogue
            && epilogue.next_send_at().is_some_and(|send| send <= context.now)
        {
            epilogue.sends += 1;
            let audience = epilogue.audience.iter().filter_map(|token| self.members.get(token));
            context.outbox.broadcast(audience.map(|member| member.link), &epilogue.end);
        }
    }

    fn do_chores(&mut self, context: &mut ServerContext) {
        // Text clients only answer, so they are silent for as long as a pause lasts.
        if self.play.as_ref().is_some_and(|play| play.clock.is_paused()) {
            let text_clients = self.members.values_mut().filter(|member| member.text.is_some());
            text_clients.for_each(|member| member.heard_at = context.now);
        }
        let idle = context.config.idle;
        // They count packets and not seconds, so slow play gives them longer.
        let speed = context.config.speed * self.play.as_ref().map_or(1.0, |play| play.speed);
        let allowance = |member: &Member| {
            if member.text.is_some() { idle.div_f64(speed.min(1.0)) } else { idle }
        };
        let idlers =
            self.members().filter(|member| context.now >= member.heard_at + allowance(member));
        for token in idlers.map(|member| member.token).collect::<Vec<_>>() {
            let message = format!("nothing came from you for {idle:?}; send `ping` to stay");
            self.remove(token, Some(Notice::new(code::IDLE, message)), context);
        }
        self.send_roster(context);
        self.chores_at = (!self.members.is_empty()).then(|| context.now + CHORES_GAP);
    }
}
