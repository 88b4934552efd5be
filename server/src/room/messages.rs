//! What a room does with its members' messages.

use botliga_games::{Answer, GameKind};
use botliga_protocol::wire::{Act, ClientMessage, Notes, Reply, ServerMessage, Token, code};

use super::Room;
use super::inbox::MAX_LATE_TICKS;
use super::play::Timing;
use crate::context::ServerContext;
use crate::outbox::Peer;

impl Room {
    /// Returns false if `token` is no session of this room at `from`.
    pub fn handle_message(
        &mut self,
        token: Token,
        from: Peer,
        message: ClientMessage,
        context: &mut ServerContext,
    ) -> bool {
        let Some(member) = self.members.get_mut(&token).filter(|m| m.link.address == from) else {
            return false;
        };
        member.heard_at = context.now;
        match message {
            ClientMessage::Act(act) => self.handle_act(act, context),
            ClientMessage::Ping { .. } => context.outbox.send(member.link, &ServerMessage::Pong),
            ClientMessage::Ready { .. } => member.is_ready = true,
            ClientMessage::Bye { .. } => self.remove(token, None, context),
            ClientMessage::Say { text, .. } => {
                if let Some(chat) = member.speak(&text, context.now, &mut context.outbox) {
                    if let Some(play) = &mut self.play {
                        play.note_chat(&chat);
                    }
                    context.outbox.broadcast(self.links(), &ServerMessage::Chat(chat));
                }
            }
            ClientMessage::Intent { seq, intent, .. } => {
                if member.advance_to(seq)
                    && let Some(controller) = &mut member.controller
                {
                    controller.take(intent);
                }
            }
            ClientMessage::Coach { seq, secret, command, .. } => {
                let link = member.link;
                if member.advance_to(seq)
                    && let Err(notice) =
                        self.coach_with_secret(token, link, &secret, command, context)
                {
                    context.outbox.send(link, &ServerMessage::Warning(notice));
                }
            }
            ClientMessage::Notes(notes) => self.handle_notes(token, &notes, context),
            ClientMessage::Join(_) | ClientMessage::Rooms(_) | ClientMessage::Find => {}
        }
        true
    }

    fn handle_act(&mut self, act: Act, context: &mut ServerContext) {
        let (Some(member), Some(play)) = (self.members.get_mut(&act.token), &mut self.play) else {
            return;
        };
        let (mut warnings, mut notes) = (Vec::new(), None);
        let seat = match (act.seat, member.seats.as_slice()) {
            (None, [only]) => Some(*only),
            (named, held) => named.filter(|seat| held.contains(seat)),
        };
        match seat.map(|seat| (seat, play.timing_of(seat, act.tick))) {
            None => warnings.push("an `act` needs the `seat` of its `obs`, and one of yours".into()),
            Some((seat, Timing::Wanted)) => {
                if let Reply::Unread(action) = &act.action
                    && action.get("debug").is_some()
                {
                    let drawing = action.clone();
                    notes = Some(Notes { token: act.token, tick: act.tick, seat, log: None, drawing });
                }
                // A client that reads actions itself also warns its author itself.
                if matches!(act.action, Reply::Unread(_))
                    && let Some(warning) = play.game.state().observe(seat).warning()
                {
                    warnings.push(format!("seat {seat} {warning}"));
                }
                let answer = read_reply(act.action, self.setup.game, &mut warnings);
                play.receive(seat, act.tick, answer);
            }
            Some((_, Timing::TooLate)) => warnings.push(format!(
                "an action came more than {MAX_LATE_TICKS} ticks late and was dropped; answer sooner"
            )),
            Some((_, Timing::Unwanted)) if act.tick > play.tick() => {
                warnings.push("an `act` must carry the `tick` of its `obs`".into());
            }
            Some((_, Timing::Unwanted)) => {}
        }
        for warning in warnings {
            member.warn(code::BAD_ACTION, warning, &mut context.outbox);
        }
        let is_on_the_clock = play.clock.is_on_the_clock();
        if let Some(notes) = notes {
            self.handle_notes(act.token, &notes, context);
        }
        if !is_on_the_clock {
            self.play_turn_if_due(context);
        }
    }
}

fn read_reply(reply: Reply, game: GameKind, warnings: &mut Vec<String>) -> Answer {
    match reply {
        Reply::Action(action) if action.game() == game => Answer::OnTime(action),
        Reply::Action(_) | Reply::Invalid => Answer::Invalid,
        Reply::Pass => Answer::Missed,
        Reply::Unread(json) if json.is_null() => {
            warnings.push("an `act` needs an `action`, which holds the commands".into());
            Answer::Invalid
        }
        Reply::Unread(json) => match game.read_action(&json, warnings) {
            Ok(action) => Answer::OnTime(action),
            Err(error) => {
                warnings.push(format!("invalid action: {error}"));
                Answer::Invalid
            }
        },
    }
}
