//! A room's searching house bots: asking for their actions, and keeping them until the turn.

use botliga_games::{Action, MatchResult};
use tracing::error;

use super::Room;
use crate::context::ServerContext;
use crate::search::{Search, SearchOutcome, Ticket};

/// What has been searched of the current position. It is dropped when the position changes.
#[derive(Default)]
pub(super) struct Searched {
    running: Option<Ticket>,
    /// Each with its seat.
    actions: Vec<(usize, Action)>,
}

impl Searched {
    pub fn action_of(&self, seat: usize) -> Option<&Action> {
        self.actions.iter().find(|(known, _)| *known == seat).map(|(_, action)| action)
    }
}

impl Room {
    /// Whether the turn lacks a searching bot's action, and no search for it is running.
    pub fn needs_search(&self) -> bool {
        let play = self.play.as_ref();
        play.is_some_and(|play| play.searched.running.is_none() && play.awaits_search())
    }

    pub fn begin_search(&mut self, ticket: Ticket) -> Option<Search> {
        let play = self.play.as_mut()?;
        play.searched.running = Some(ticket);
        Some(Search { ticket, state: play.game.state().clone(), bots: play.unsearched().collect() })
    }

    /// The outcome for a position that has gone is ignored. A failed search ends the match.
    pub fn finish_search(&mut self, outcome: SearchOutcome, context: &mut ServerContext) {
        let searched = self.play.as_mut().map(|play| &mut play.searched);
        let Some(searched) = searched.filter(|now| now.running == Some(outcome.ticket)) else {
            return;
        };
        searched.running = None;
        if let Some(actions) = outcome.actions {
            searched.actions.extend(actions);
        } else {
            error!("{}: the match ends because of a fault in a house bot", self.name);
            self.end_match(MatchResult::ERROR, context);
        }
    }
}
