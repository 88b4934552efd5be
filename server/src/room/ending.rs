//! The end of a match, and the end of a room whose game has panicked.

use std::time::{Duration, Instant};

use botliga_games::MatchResult;
use botliga_protocol::wire::{End, Notice, ServerMessage, Token, code};
use tracing::{error, info};

use super::play::Play;
use super::{Room, RoomContext, RoomEvent};
use crate::matches::Report;
use crate::panics::catch_panic;

/// `end` may be lost, so it goes out this many times.
const END_SENDS: u32 = 8;
const END_GAP: Duration = Duration::from_millis(50);

/// The result of a room's last match, which is repeated to those who were there.
pub(super) struct LastResult {
    pub ended_at: Instant,
    end: ServerMessage,
    audience: Vec<Token>,
    sends: u32,
}

impl LastResult {
    pub fn next_send_at(&self) -> Option<Instant> {
        (self.sends < END_SENDS).then(|| self.ended_at + END_GAP * self.sends)
    }
}

/// What a client is told when a game panics in its room, or during its join.
pub(crate) fn failure_notice() -> Notice {
    let message = "the room has closed because its game has a bug; the server's log says where";
    Notice::new(code::ROOM_FAILED, message)
}

impl Room {
    /// Ends the match, if one is on. `reason` is used if the rules have not ended it.
    pub fn end_match(&mut self, reason: &str, context: &mut RoomContext) {
        // The game's code runs first, so that after a panic `fail` still finds the match.
        let ending = self.play.as_ref().and_then(|play| {
            let identity = play.identity?;
            Some((identity, play.last_line(play.result(reason))))
        });
        self.take_play();
        let Some((identity, last)) = ending else {
            return;
        };
        self.countdown_ends_at = self.countdown_ends_at.map(|_| context.now);
        for member in self.members.values_mut() {
            member.is_ready = false;
        }
        self.events.push(RoomEvent::Ended(last.result.score.clone()));
        self.last_result = Some(LastResult {
            ended_at: context.now,
            end: ServerMessage::End(End::new(identity.number, last.result.clone())),
            audience: self.members.keys().copied().collect(),
            sends: 0,
        });
        self.report_end(Report::Ended(identity.id, Box::new(last)), context);
        self.repeat_end(context);
    }

    /// Nobody will come back to a room that was made for a client, once everybody has left it.
    pub fn end_match_if_abandoned(&mut self, context: &mut RoomContext) {
        if self.maker.is_some() && self.members.is_empty() {
            self.end_match(MatchResult::STOPPED, context);
        }
    }

    /// After a panic: ends the match, and tells and removes every member. It never panics itself.
    pub fn fail(&mut self, context: &mut RoomContext) {
        error!("{}: the room closes, because {} has a bug", self.name, self.setup.game);
        if let Some(play) = self.take_play() {
            self.end_failed_match(&play, context);
            catch_panic(|| drop(play));
        }
        context.outbox.broadcast_last(self.links(), &ServerMessage::Error(failure_notice()));
        self.departed.extend(std::mem::take(&mut self.members).into_values());
        self.holders.fill(None);
        self.own_team_names.clear();
        self.countdown_ends_at = None;
        self.last_result = None;
        self.upkeep_at = None;
        self.events = vec![RoomEvent::Failed];
    }

    /// Whether members may still be waiting to hear a result.
    pub fn is_repeating_end(&self) -> bool {
        !self.members.is_empty()
            && self.last_result.as_ref().and_then(LastResult::next_send_at).is_some()
    }

    pub(super) fn take_play(&mut self) -> Option<Play> {
        let play = self.play.take()?;
        self.paused_by = None;
        self.next_tick = play.tick() + 1;
        Some(play)
    }

    pub(super) fn repeat_end(&mut self, context: &mut RoomContext) {
        if let Some(last) = &mut self.last_result
            && last.next_send_at().is_some_and(|send| send <= context.now)
        {
            last.sends += 1;
            let audience = last.audience.iter().filter_map(|token| self.members.get(token));
            context.outbox.broadcast(audience.map(|member| member.link), &last.end);
        }
    }

    /// Reports as much of the result as the game can still give.
    fn end_failed_match(&self, play: &Play, context: &mut RoomContext) {
        let Some(identity) = play.identity else {
            return;
        };
        let result = catch_panic(|| play.result(MatchResult::ERROR));
        if let Some(result) = result.clone() {
            let end = ServerMessage::End(End::new(identity.number, result));
            context.outbox.broadcast_last(self.links(), &end);
        }
        let report = match result.clone().and_then(|result| catch_panic(|| play.last_line(result)))
        {
            Some(last) => Report::Ended(identity.id, Box::new(last)),
            None => Report::Failed(identity.id, result.map(Box::new)),
        };
        self.report_end(report, context);
    }

    fn report_end(&self, report: Report, context: &mut RoomContext) {
        if let Some(result) = report.result() {
            info!("{}: {result}", self.name);
        }
        context.metrics.matches.inc();
        context.matches.report(report);
    }
}
