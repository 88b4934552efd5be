//! Passes a bot's log lines and drawings to those who may see them.

use botliga_protocol::notes::{self, Note};
use botliga_protocol::wire::{Dialect, Notes, ServerMessage, Token, code};

use super::{LogAccess, Room, RoomContext};
use crate::matches::Report;

impl Room {
    /// A key that opens nothing now takes nothing away.
    pub fn widen_log_access(&mut self, token: Token, access: LogAccess) {
        let opens_a_log = match &access {
            LogAccess::Nobody => false,
            LogAccess::Owner(key) => self.members().any(|member| member.private_key == *key),
            LogAccess::Everybody => true,
        };
        if let Some(member) = self.members.get_mut(&token)
            && (opens_a_log || member.log_access == LogAccess::Nobody)
        {
            member.log_access = access;
        }
    }

    pub(super) fn handle_notes(&mut self, token: Token, sent: &Notes, context: &mut RoomContext) {
        let (Some(member), Some(play)) = (self.members.get_mut(&token), &mut self.play) else {
            return;
        };
        let Some(turn) = play.turn_of(sent.tick).filter(|_| member.seats.contains(&sent.seat))
        else {
            return;
        };
        let mut warnings = Vec::new();
        let note = match &sent.log {
            Some(line) => Note::log(turn, sent.seat, line),
            None => {
                Note::drawing(turn, sent.seat, notes::read_drawing(&sent.drawing, &mut warnings))
            }
        };
        let is_kept = play.add_note_bytes(sent.seat, note.json_bytes()) <= notes::MAX_BYTES_A_SEAT;
        if !is_kept {
            warnings.push(format!(
                "a seat's notes stop at {} MB a match",
                notes::MAX_BYTES_A_SEAT >> 20
            ));
        }
        for warning in warnings {
            member.warn(code::BAD_ACTION, &warning, context.outbox);
        }
        if !is_kept {
            return;
        }

        if let Some(id) = play.recorded_id(context) {
            let owner = notes::owner_of(&member.private_key);
            context.matches.report(Report::Noted(id, Box::new(note.clone()), owner));
        }
        let owner = LogAccess::Owner(member.private_key.clone());
        // Only in JSON, because a drawing may not fit in a binary datagram.
        let readers = self.members().filter(|member| {
            member.link.dialect == Dialect::Json
                && (member.log_access == LogAccess::Everybody || member.log_access == owner)
        });
        context.outbox.broadcast(readers.map(|member| member.link), &ServerMessage::Note(note));
    }
}
