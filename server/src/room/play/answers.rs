//! Asks players for their actions, and takes their answers.

use botliga_games::{Action, Answer};
use botliga_protocol::wire::{Obs, ServerMessage};

use super::{MAX_LATE_TICKS, Play, Player};
use crate::outbox::Outbox;
use crate::room::RoomContext;

/// Whether an answer has come in time.
#[derive(PartialEq)]
pub(in crate::room) enum Timing {
    Wanted,
    /// A repeat, or the answer to a turn that a fast room has played.
    Unwanted,
    TooLate,
}

impl Play {
    /// Sends the observation to each player that has not answered it.
    pub fn ask_all(&mut self, context: &mut RoomContext) {
        for seat in 0..self.players.len() {
            self.ask(seat, context.outbox);
        }
        self.clock.schedule_resend(context.now);
    }

    /// As [`Play::ask_all`], if the server's limit on resends allows it.
    pub fn ask_again(&mut self, context: &mut RoomContext) {
        if context.pacing.may_resend(context.now, self.awaited().count()) {
            self.ask_all(context);
        } else {
            self.clock.schedule_resend(context.now);
        }
    }

    pub fn timing_of(&self, seat: usize, tick: u64) -> Timing {
        let player = self.players[seat].as_ref();
        let is_repeat = player.is_some_and(|player| player.inbox.has_answered(tick));
        if is_repeat || !(self.first_tick..=self.tick()).contains(&tick) {
            return Timing::Unwanted;
        }
        match self.tick() - tick {
            0 => Timing::Wanted,
            _ if !self.clock.is_on_the_clock() => Timing::Unwanted,
            1..=MAX_LATE_TICKS => Timing::Wanted,
            _ => Timing::TooLate,
        }
    }

    /// Takes an answer whose timing is [`Timing::Wanted`].
    pub fn receive(&mut self, seat: usize, tick: u64, answer: Answer) {
        let Some(player) = &mut self.players[seat] else {
            return;
        };
        let is_pass = answer == Answer::Missed;
        player.inbox.receive(tick, answer);
        if !is_pass {
            self.let_player_drive(seat);
        }
    }

    /// Changes the action that `seat` has given so far for this turn.
    pub fn amend(&mut self, seat: usize, amended: impl FnOnce(Option<Action>) -> Action) {
        let tick = self.tick();
        if let Some(player) = self.players[seat].as_mut().filter(|player| !player.sits_out) {
            player.inbox.amend(tick, amended);
            self.let_player_drive(seat);
        }
    }

    pub(super) fn awaits_answers(&self) -> bool {
        self.awaited().next().is_some()
    }

    pub(super) fn ask(&self, seat: usize, outbox: &mut Outbox) {
        let tick = self.tick();
        if let Some(player) = &self.players[seat]
            && player.is_asked
            && !player.inbox.has_answered(tick)
        {
            let obs = self.game.state().observe(seat);
            let message = Obs { match_number: self.number(), tick, seat, obs };
            outbox.send(player.link, &ServerMessage::Obs(message));
        }
    }

    fn awaited(&self) -> impl Iterator<Item = &Player> {
        let asked = self.players.iter().flatten().filter(|player| player.is_asked);
        asked.filter(|player| !player.inbox.has_answered(self.tick()))
    }
}
