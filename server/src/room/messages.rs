//! What a room does with its members' messages.

use std::time::Instant;

use botliga_games::{Action, Answer, GameKind};
use botliga_protocol::wire::{Act, ClientMessage, Coaching, Notes, Notice, Reply};
use botliga_protocol::wire::{ServerMessage, Token, code};
use serde_json::Value;

use super::play::{MAX_LATE_TICKS, Timing};
use super::{MemberKind, Room, RoomContext};
use crate::access::AccessError;

impl Room {
    /// Takes any message of a session but `coach`.
    pub fn handle_message(
        &mut self,
        token: Token,
        message: ClientMessage,
        context: &mut RoomContext,
    ) {
        let Some(member) = self.members.get_mut(&token) else {
            return;
        };
        member.heard_at = context.now;
        match message {
            ClientMessage::Act(act) => self.handle_act(act, context),
            ClientMessage::Ping { .. } => context.outbox.send(member.link, &ServerMessage::Pong),
            ClientMessage::Ready { .. } => {
                if !std::mem::replace(&mut member.is_ready, true) && member.is_person() {
                    self.send_roster_to_people(context);
                }
                self.end_warm_up_if_ready(context);
            }
            ClientMessage::Bye { .. } => self.remove(token, None, context),
            ClientMessage::Say { text, .. } => {
                if let Some(chat) = member.speak(&text, context.now, context.outbox) {
                    if let Some(play) = &mut self.play {
                        play.turn_log.add_chat(&chat);
                    }
                    context.outbox.broadcast(self.links(), &ServerMessage::Chat(chat));
                }
            }
            ClientMessage::Intent { seq, intent, .. } => {
                if member.advance_to(seq)
                    && let MemberKind::Person(controller) = &mut member.kind
                {
                    controller.take(intent);
                }
            }
            ClientMessage::Notes(notes) => self.handle_notes(token, &notes, context),
            ClientMessage::Coach { .. }
            | ClientMessage::Join(_)
            | ClientMessage::Rooms(_)
            | ClientMessage::Find => {}
        }
    }

    /// Takes a `coach` message: its command, or the reason why its secret was refused.
    pub fn handle_coaching(
        &mut self,
        token: Token,
        seq: u32,
        command: Result<Coaching, AccessError>,
        context: &mut RoomContext,
    ) {
        let Some(member) = self.members.get_mut(&token) else {
            return;
        };
        member.heard_at = context.now;
        if !member.advance_to(seq) {
            return;
        }
        let link = member.link;
        let refusal = match command.map(|command| self.coach(Some(token), command, context)) {
            Ok(Ok(())) => return,
            Ok(Err(error)) => Notice::new(code::BAD_COACHING, error.to_string()),
            Err(error) => Notice::new(code::BAD_PASSWORD, error.to_string()),
        };
        context.outbox.send(link, &ServerMessage::Warning(refusal));
    }

    /// For an adapter: its client has sent something, and so is not idle.
    pub fn hear_from(&mut self, token: Token, now: Instant) {
        if let Some(member) = self.members.get_mut(&token) {
            member.heard_at = now;
        }
    }

    /// For an adapter: changes the action that `seat` has given so far for this turn.
    pub fn amend_action(&mut self, seat: usize, amended: impl FnOnce(Option<Action>) -> Action) {
        if let Some(play) = &mut self.play {
            play.amend(seat, amended);
        }
    }

    fn handle_act(&mut self, act: Act, context: &mut RoomContext) {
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
        warnings.retain(|warning| member.warn(code::BAD_ACTION, warning, context.outbox));
        let (is_on_the_clock, tick) = (play.clock.is_on_the_clock(), play.tick());
        // A warning also goes in the bot's log, where its author may be looking.
        let logged_seat = seat.or(member.seats.first().copied());
        let logged = warnings.iter().filter_map(|warning| {
            let log = Some(format!("warning: {warning}"));
            Some(Notes { token: act.token, tick, seat: logged_seat?, log, drawing: Value::Null })
        });
        for notes in notes.into_iter().chain(logged) {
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
