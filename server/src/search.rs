//! One turn's thinking for a room's searching house bots, which is too slow for the rooms' task.

use botliga_games::{Action, HouseBot, State};

use crate::panics::catch_panic;

/// Work for another thread. Its outcome must go back to [`Arena::handle_search`](crate::Arena::handle_search).
pub struct Search {
    pub(crate) id: SearchId,
    pub(crate) state: State,
    pub(crate) bots: Vec<(usize, HouseBot)>,
}

/// Which search this is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct SearchId {
    /// The id of the room that asked for it.
    pub room: u64,
    /// Counts the server's searches, so that a room knows one that it no longer wants.
    pub number: u64,
}

/// What a [`Search`] has found.
pub struct SearchOutcome {
    pub(crate) id: SearchId,
    /// Each seat with its action. `None` if a bot panicked.
    pub(crate) actions: Option<Vec<(usize, Action)>>,
}

impl Search {
    /// Asks each bot for its action. It blocks, and catches a bot's panic.
    pub fn run(self) -> SearchOutcome {
        self.run_with(State::house_action)
    }

    /// As [`Search::run`], with `think` in place of the bots.
    pub fn run_with(self, think: impl Fn(&State, HouseBot, usize) -> Action) -> SearchOutcome {
        let act = |&(seat, bot): &(usize, HouseBot)| (seat, think(&self.state, bot, seat));
        let actions = catch_panic(|| self.bots.iter().map(act).collect());
        SearchOutcome { id: self.id, actions }
    }
}
