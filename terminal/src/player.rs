//! Turns a person's keys and clicks into intents, by the game's bindings.

use botliga_games::GameKind;
use botliga_games::controls::{Binding, Intent};

use super::hints::Hint;

pub(super) struct Player {
    bindings: Vec<Binding>,
    /// The keys of the binding that was used last, as they are shown.
    pub last_used: Option<&'static str>,
}

impl Player {
    pub fn new(game: GameKind) -> Self {
        Self { bindings: game.bindings(), last_used: None }
    }

    pub fn hints(&self) -> Vec<Hint> {
        self.bindings.iter().map(|binding| (binding.shown, binding.meaning)).collect()
    }

    /// Shift is ignored where it has no meaning of its own.
    pub fn intent_for(&mut self, name: &str) -> Option<Intent> {
        let (shown, intent) =
            self.look_up(name).or_else(|| self.look_up(name.strip_prefix("Shift+")?))?;
        self.last_used = Some(shown);
        Some(intent)
    }

    fn look_up(&self, name: &str) -> Option<(&'static str, Intent)> {
        self.bindings.iter().find_map(|binding| {
            let (_, intent) = binding.keys.iter().find(|(key, _)| *key == name)?;
            Some((binding.shown, intent.clone()))
        })
    }
}
