//! A person's controller, for any game.

use botliga_engine::Game;
use botliga_engine::controls::{HumanControl, Intent};

use super::{Action, GameKind, State};
use crate::classic::Classic;
use crate::plugin::AnyController;
use crate::rumble::Rumble;
use crate::soccer::Soccer;

/// *Unstable.* Turns one person's intents into actions.
#[derive(Debug)]
pub struct HumanController(OfGame);

#[derive(Debug)]
enum OfGame {
    Soccer(<Soccer as Game>::HumanController),
    Rumble(<Rumble as Game>::HumanController),
    Classic(<Classic as Game>::HumanController),
    /// `None` for a game whose rules this program does not have.
    Plugin(Option<Box<dyn AnyController>>),
}

impl HumanController {
    /// A controller that has had no intent yet.
    pub fn new(game: GameKind) -> Self {
        Self(match game {
            GameKind::Soccer => OfGame::Soccer(Default::default()),
            GameKind::Rumble => OfGame::Rumble(Default::default()),
            GameKind::Classic => OfGame::Classic(Default::default()),
            GameKind::Plugin(kind) => OfGame::Plugin((kind.plugin().new_controller)()),
        })
    }

    /// Takes in what the person wants.
    pub fn take(&mut self, intent: Intent) {
        let intent = intent.clamped();
        match &mut self.0 {
            OfGame::Soccer(controller) => controller.take(intent),
            OfGame::Rumble(controller) => controller.take(intent),
            OfGame::Classic(controller) => controller.take(intent),
            OfGame::Plugin(Some(controller)) => controller.take(intent),
            OfGame::Plugin(None) => {}
        }
    }

    /// The person's action. Call it once for each turn. It is `None` for a state of another game.
    pub fn act(&mut self, state: &State, seat: usize) -> Option<Action> {
        Some(match (&mut self.0, state) {
            // A person watches the whole pitch, even in a vision variant.
            (OfGame::Soccer(own), State::Soccer(game)) => {
                own.act(&game.exact_observation(seat)).into()
            }
            (OfGame::Rumble(own), State::Rumble(game)) => own.act(&game.observe(seat)).into(),
            (OfGame::Classic(own), State::Classic(game)) => own.act(&game.observe(seat)).into(),
            (OfGame::Plugin(Some(own)), State::Plugin(state)) => {
                Action::Plugin(state.game.with(own.act(&state.rules.observe(seat))))
            }
            _ => return None,
        })
    }
}
