//! What happens during a turn besides its actions, kept for the recording.

use botliga_games::Intervention;
use botliga_protocol::recording::Input;
use botliga_protocol::wire::Chat;

/// The most chat lines, and the most joins and leaves, that one turn of a recording keeps.
const MAX_ENTRIES: usize = 256;
/// Higher, because a paused turn can last long, and a coach's drag is many moves.
const MAX_INPUTS_WITH_COACHING: usize = 8192;

#[derive(Default)]
pub(in crate::room) struct TurnLog {
    pub(super) chat: Vec<Chat>,
    pub(super) inputs: Vec<Input>,
}

impl TurnLog {
    pub fn add_chat(&mut self, chat: &Chat) {
        if self.chat.len() < MAX_ENTRIES {
            self.chat.push(chat.clone());
        }
    }

    /// A join, a leave or a takeover.
    pub(super) fn add_seat_change(&mut self, input: Input) {
        if self.inputs.len() < MAX_ENTRIES {
            self.inputs.push(input);
        }
    }

    /// It is never left out, or the recording would not verify.
    pub(super) fn add_intervention(&mut self, intervention: Intervention) {
        self.inputs.push(Input::Intervention(intervention));
    }

    pub(super) fn has_space_for_coaching(&self) -> bool {
        self.inputs.len() < MAX_INPUTS_WITH_COACHING
    }
}
