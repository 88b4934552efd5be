//! One turn's thinking for a room's searching house bots, which is too slow for the rooms' task.

use std::panic::{AssertUnwindSafe, catch_unwind};

use botliga_games::{Action, HouseBot, State};

use crate::arena::RoomId;

/// Work for another thread. Its outcome must go back to [`crate::Arena::handle_search`].
pub struct Search {
    pub(crate) ticket: Ticket,
    pub(crate) state: State,
    pub(crate) bots: Vec<(usize, HouseBot)>,
}

/// Who asked for a search.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Ticket {
    pub room: RoomId,
    /// Counts the server's searches, so that a room knows one that it no longer wants.
    pub number: u64,
}

pub struct SearchOutcome {
    pub(crate) ticket: Ticket,
    /// Each seat with its action. `None` if a bot panicked.
    pub(crate) actions: Option<Vec<(usize, Action)>>,
}

impl Search {
    pub fn run(self) -> SearchOutcome {
        self.run_with(State::house_action)
    }

    /// As [`Search::run`], with `think` in place of the bots.
    pub fn run_with(self, think: impl Fn(&State, HouseBot, usize) -> Action) -> SearchOutcome {
        let act = |&(seat, bot): &(usize, HouseBot)| (seat, think(&self.state, bot, seat));
        let actions = catch_unwind(AssertUnwindSafe(|| self.bots.iter().map(act).collect()));
        SearchOutcome { ticket: self.ticket, actions: actions.ok() }
    }
}
