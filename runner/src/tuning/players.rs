//! Gives each match of a tuning run its own copies of the bots, with that match's values.

use std::path::{Path, PathBuf};

use botliga_bots::Bot;

use super::outcome::Defaults;
use super::{Outcome, TuneError, Tuning, Values};
use crate::{MatchConfig, RunError};

/// A match that is yet to be played.
pub(super) struct PlannedMatch {
    /// The values in which the bot differs from its starting values.
    pub values: Values,
    pub opponent: Opponent,
    /// The tuned bot's team.
    pub team: usize,
    pub seed: u64,
}

pub(super) enum Opponent {
    /// The game's default opponent.
    Usual,
    /// One of the run's opponents, by its place in their list.
    Listed(usize),
    /// The tuned bot, with these values.
    Itself(Values),
}

pub(super) struct Players<'a> {
    tuning: &'a Tuning,
    folder: PathBuf,
    pub starting_values: Values,
}

impl<'a> Players<'a> {
    /// Writes each bot's files once, in `folder`.
    pub fn new(tuning: &'a Tuning, folder: PathBuf) -> Result<Self, TuneError> {
        for bot in [&tuning.bot].into_iter().chain(&tuning.opponents) {
            bot.store(&folder).map_err(TuneError::saving_in(&folder))?;
        }
        Ok(Self { tuning, folder, starting_values: tuning.saved_values.clone() })
    }

    pub fn play(&self, planned: &PlannedMatch) -> Result<(Outcome, Defaults), RunError> {
        let Tuning { config, opponents, .. } = self.tuning;
        let match_folder = tempfile::tempdir_in(&self.folder)?;
        let [own_folder, other_folder] = ["bot", "opponent"].map(|it| match_folder.path().join(it));
        let own = self.with_values(&planned.values, &own_folder)?;
        let other = match &planned.opponent {
            Opponent::Usual => Bot::House(config.setup.game.default_opponent()),
            Opponent::Listed(index) => {
                opponents[*index].place(&self.folder, &other_folder, None)?
            }
            Opponent::Itself(values) => self.with_values(values, &other_folder)?,
        };
        let bots = if planned.team == 0 { vec![own, other] } else { vec![other, own] };
        Outcome::play(&MatchConfig { bots, ..config.clone() }, planned.seed, planned.team)
    }

    fn with_values(&self, changes: &Values, folder: &Path) -> Result<Bot, RunError> {
        let mut values = self.starting_values.clone();
        values.extend(changes.clone());
        Ok(self.tuning.bot.place(&self.folder, folder, Some(&values.into()))?)
    }
}
