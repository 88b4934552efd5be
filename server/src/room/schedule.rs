//! What a room does as time passes.

use std::time::{Duration, Instant};

use botliga_games::MatchResult;
use botliga_protocol::wire::{Notice, code};

use super::ending::LastResult;
use super::member::PERSON_SILENCE;
use super::play::{Play, Stepping};
use super::{Member, MemberKind, Room, RoomContext};
use crate::config::{Pace, ServerConfig};

/// Rosters go out, and idle members are dropped, this often.
pub(super) const UPKEEP_GAP: Duration = Duration::from_secs(1);

impl Room {
    /// When this room next needs [`Room::handle_timeout`]. An empty room never does.
    pub fn deadline(&self, context: &RoomContext) -> Option<Instant> {
        let deadlines = [
            self.play.as_ref().and_then(Play::deadline),
            self.start_time(context),
            self.exhibition_time(context),
            self.last_result.as_ref().and_then(LastResult::next_send_at),
            self.upkeep_at,
        ];
        deadlines.into_iter().flatten().min()
    }

    pub fn handle_timeout(&mut self, context: &mut RoomContext) {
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
        if self.upkeep_at.is_some_and(|upkeep| upkeep <= now) {
            self.drop_idle_members(context);
            self.send_roster(context);
            self.upkeep_at = (!self.members.is_empty()).then(|| now + UPKEEP_GAP);
        }
    }

    /// A room with a person or an adapter's client in it keeps real time at either pace.
    pub(super) fn is_on_the_clock(&self, config: &ServerConfig) -> bool {
        config.pace == Pace::Realtime
            || self.is_exhibiting()
            || self.members().any(|member| member.is_person() || member.is_adapted())
    }

    pub(super) fn play_turn_if_due(&mut self, context: &mut RoomContext) {
        let config = context.config;
        let is_on_the_clock = self.is_on_the_clock(config);
        let Some(play) = self.play.as_mut().filter(|play| play.is_turn_due(context.now)) else {
            return;
        };
        let stepping = if is_on_the_clock {
            let tick = Duration::from_millis(self.tick_ms.into());
            Stepping::OnTheClock(tick.div_f64(config.speed * play.speed))
        } else {
            Stepping::WhenAnswered(config.turn_timeout_ms.duration())
        };
        // With no players and no house bots, nothing more can happen.
        let is_given_up = self.fill.is_none()
            && self.emptied_at.is_some_and(|at| context.now >= at + config.idle.duration());
        for Member { kind, seats, heard_at, .. } in self.members.values_mut() {
            if let (MemberKind::Person(controller), Some(&seat)) = (kind, seats.first())
                && context.now < *heard_at + PERSON_SILENCE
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

    fn drop_idle_members(&mut self, context: &mut RoomContext) {
        // An adapter's clients speak only in answer to frames. So a pause does not count against
        // them, and slow play gives them longer.
        if self.is_paused() {
            let adapted = self.members.values_mut().filter(|member| member.is_adapted());
            adapted.for_each(|member| member.heard_at = context.now);
        }
        let idle = context.config.idle.duration();
        let idle_if_adapted = idle.div_f64(self.speed(context.config).min(1.0));
        let is_idle = |member: &&Member| {
            let allowed = if member.is_adapted() { idle_if_adapted } else { idle };
            context.now >= member.heard_at + allowed
        };
        for token in self.members().filter(is_idle).map(|member| member.token).collect::<Vec<_>>() {
            let message = format!("nothing came from you for {idle:?}; send `ping` to stay");
            self.remove(token, Some(Notice::new(code::IDLE, message)), context);
        }
    }
}
