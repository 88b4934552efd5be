//! Players' talk: short, rare, and one voice at a time.

use botliga_engine::text::plain;
use serde::{Deserialize, Serialize};

use super::{Action, Classic, Event, Heard, PerPlayer};

const MAX_CHARACTERS: usize = 30;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Voice {
    /// Words that wait until the player may speak again. Newer words replace them.
    pending: Option<String>,
    may_speak_on_turn: u32,
}

/// *Unstable.* A player's words as they are heard. Text over the limit is cut to one character
/// fewer than the limit, as Tao of Soccer cuts it.
pub fn shortened(text: &str) -> String {
    let is_too_long = text.chars().nth(MAX_CHARACTERS).is_some();
    let kept: String = text.chars().take(MAX_CHARACTERS - usize::from(is_too_long)).collect();
    plain(&kept, usize::MAX)
}

impl Classic {
    pub(super) fn pass_on_chat(&mut self, actions: &[Option<&Action>], events: &mut Vec<Event>) {
        for (player, action) in self.players.iter_mut().zip(actions) {
            if let Some(text) = action.and_then(|action| action.say.as_deref()) {
                player.voice.pending = Some(shortened(text));
            }
        }
        let ready = self.present_players().filter(|(_, player)| {
            player.voice.pending.is_some() && player.voice.may_speak_on_turn <= self.turn
        });
        let ready: PerPlayer<usize> = ready.map(|(seat, _)| seat).collect();
        self.heard = self.rng.pick(&ready).and_then(|seat| {
            let voice = &mut self.players[seat].voice;
            voice.may_speak_on_turn = self.turn + self.rules.noword_steps;
            Some(Heard { seat, text: voice.pending.take()? })
        });
        events.extend(self.heard.clone().map(|Heard { seat, text }| Event::Say { seat, text }));
    }
}
