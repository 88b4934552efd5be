//! Finds each parameter's starting value, and refuses a parameter that the bot never reads.

use botliga_bots::BotCopy;
use serde_json::Value;

use super::outcome::Defaults;
use super::{Parameter, ParameterRange, TuneError, Values};

/// All that is known of the parameters that a bot has.
pub(super) struct StartingValues<'a> {
    pub bot: &'a BotCopy,
    /// What its `params.json` holds.
    pub saved: &'a Values,
    /// What it asked `param` for in a match.
    pub defaults: &'a Defaults,
}

impl StartingValues<'_> {
    pub fn parameter(&self, range: &ParameterRange) -> Result<Parameter, TuneError> {
        let name = &range.name;
        if !self.may_be_read(name) {
            let known = if self.defaults.is_empty() && !self.bot.has_main_loop() {
                self.saved.keys().cloned().collect()
            } else {
                self.defaults.keys().cloned().collect()
            };
            return Err(TuneError::NeverRead { name: name.clone(), known });
        }
        let start = match self.saved.get(name) {
            Some(Value::Number(number)) => Some(number.clone()),
            Some(_) => return Err(TuneError::NotANumber(name.clone())),
            None => self.defaults.get(name).cloned().flatten(),
        };
        Ok(Parameter { range: range.clone(), start })
    }

    fn may_be_read(&self, name: &str) -> bool {
        // A call in a rare branch may not have been reached.
        let calls = [format!("param(\"{name}\""), format!("param('{name}'")];
        if self.defaults.contains_key(name) || calls.iter().any(|it| self.bot.code_contains(it)) {
            return true;
        }
        if !self.defaults.is_empty() {
            return false;
        }
        // The bot does not use `param`, so it may read the file by itself.
        self.saved.contains_key(name)
            || !self.bot.runs_from_copy()
            || (!self.bot.has_main_loop() && self.bot.code_contains(name))
    }
}
