//! Passes a bot's log lines and drawings to those who may see them.

use botliga_protocol::notes::{self, Note};
use botliga_protocol::wire::{Dialect, Notes, ServerMessage, Token, code};

use super::Room;
use crate::context::{Report, ServerContext};

/// Whose notes a viewer is shown.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum LogAccess {
    Nobodys,
    /// Those of the player with this private key.
    Owner(String),
    Everybodys,
}

impl Room {
    pub(super) fn handle_notes(&mut self, token: Token, sent: &Notes, context: &mut ServerContext) {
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
        let is_kept = play.spend_on_notes(sent.seat, note.json_bytes()) <= notes::MAX_BYTES_A_SEAT;
        if !is_kept {
            warnings.push(format!(
                "a seat's notes stop at {} MB a match",
                notes::MAX_BYTES_A_SEAT >> 20
            ));
        }
        for warning in warnings {
            member.warn(code::BAD_ACTION, warning, &mut context.outbox);
        }
        if !is_kept {
            return;
        }

        let key = context.secrets.private_key(token);
        if let Some((id, _)) = play.billing.filter(|_| context.records()) {
            context.reports.push_back(Report::Noted(
                id,
                Box::new(note.clone()),
                notes::owner_of(&key),
            ));
        }
        let owner = LogAccess::Owner(key);
        // A drawing may not fit in a binary datagram.
        let insiders = self.members().filter(|member| {
            member.link.dialect == Dialect::Json
                && (member.log_access == LogAccess::Everybodys || member.log_access == owner)
        });
        context.outbox.broadcast(insiders.map(|member| member.link), &ServerMessage::Note(note));
    }
}
