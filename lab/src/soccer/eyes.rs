//! What a turning head and the radio are worth, in the vision variants.

use botliga_games::{Action, HouseBot, State, soccer};

use crate::series::Entrant;

/// A house bot that has lost the use of its neck, its radio, or both.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct Limited {
    pub bot: HouseBot,
    pub turns_head: bool,
    pub talks: bool,
}

impl Entrant for Limited {
    fn act(&self, state: &State, seat: usize) -> Action {
        let mut whole = state.house_action(self.bot, seat).of_soccer().unwrap_or_default();
        whole.say = whole.say.filter(|_| self.talks);
        let head = whole.action.head.filter(|_| self.turns_head);
        whole.action = soccer::Action { head, ..whole.action };
        whole.into()
    }
}

/// The three ways to limit `bot`, each with what it then has. The first is the most limited.
pub fn limited_copies(bot: HouseBot) -> [(&'static str, Limited); 3] {
    [
        ("fixed heads and no radio", Limited { bot, turns_head: false, talks: false }),
        ("fixed heads", Limited { bot, turns_head: false, talks: true }),
        ("no radio", Limited { bot, turns_head: true, talks: false }),
    ]
}
