//! Hands a room's searching house bots to another thread, and takes their actions back.

use super::{Room, RoomContext};
use crate::search::{Search, SearchId, SearchOutcome};

impl Room {
    /// Whether the turn lacks a searching bot's action, and no search for it is running.
    pub fn needs_search(&self) -> bool {
        let play = self.play.as_ref();
        play.is_some_and(|play| play.searched.running.is_none() && play.awaits_search())
    }

    pub fn begin_search(&mut self, id: SearchId) -> Option<Search> {
        let play = self.play.as_mut()?;
        play.searched.running = Some(id);
        Some(Search { id, state: play.game.state().clone(), bots: play.unsearched().collect() })
    }

    /// The outcome for a position that has gone is ignored. A bot's panic ends the room.
    pub fn finish_search(&mut self, outcome: SearchOutcome, context: &mut RoomContext) {
        let searched = self.play.as_mut().map(|play| &mut play.searched);
        let Some(searched) = searched.filter(|searched| searched.running == Some(outcome.id))
        else {
            return;
        };
        searched.running = None;
        match outcome.actions {
            Some(actions) => searched.actions.extend(actions),
            None => self.fail(context),
        }
    }
}
