//! Plays one match of a tuning run, and says how it went for one bot.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use botliga_bots::BotProcesses;
use botliga_games::{Answer, Match};
use serde::{Deserialize, Serialize};
use serde_json::Number;

use crate::{MatchConfig, RunError, Tally};

/// How a match ended for one bot, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// The bot crashed, or most of its answers were missed or invalid.
    Failed,
    /// It lost.
    Lost,
    /// It drew.
    Drawn,
    /// It won.
    Won,
    /// Only the other bot failed.
    OpponentFailed,
}

/// What a tuning run keeps of a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// The result.
    pub ending: Ending,
    /// The bot's score, less its opponent's.
    pub margin: i64,
    /// Equal hashes mean equal matches.
    pub hash: String,
}

/// The default of each parameter that a bot's `param` has been asked for.
pub(super) type Defaults = BTreeMap<String, Option<Number>>;

impl Outcome {
    /// Plays for `team`, and stops at a crash. Also returns the parameters that its bot read.
    pub(super) fn play(
        config: &MatchConfig,
        seed: u64,
        team: usize,
    ) -> Result<(Self, Defaults), RunError> {
        let mut has_crashed = [false; 2];
        let mut defaults = Defaults::new();
        let watch = |game: &Match, _: &[Answer], processes: &BotProcesses| {
            for (seat, seat_team) in game.state().lineup().into_iter().enumerate() {
                let Some(vitals) = processes.vitals(seat) else { continue };
                has_crashed[seat_team] |= vitals.crash.is_some();
                if seat_team == team {
                    defaults.extend(processes.take_parameters_read(seat));
                }
            }
            if has_crashed.contains(&true) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let result = config.play_observed(seed, watch)?;

        let has_failed = |team: usize| {
            let mut tally = Tally::default();
            tally.add(&result, team);
            has_crashed[team] || tally.is_mostly_lost()
        };
        let ending = match result.winner {
            _ if has_failed(team) => Ending::Failed,
            _ if has_failed(1 - team) => Ending::OpponentFailed,
            None => Ending::Drawn,
            Some(winner) if winner == team => Ending::Won,
            Some(_) => Ending::Lost,
        };
        // The score of a match that was cut short says nothing.
        let is_whole = !matches!(ending, Ending::Failed | Ending::OpponentFailed);
        let margin = if is_whole { result.score[team] - result.score[1 - team] } else { 0 };
        Ok((Self { ending, margin, hash: result.hash }, defaults))
    }

    /// Greater for a better match. The margin guides a bot that wins or loses every match.
    pub(super) fn merit(&self) -> (Ending, i64) {
        (self.ending, self.margin)
    }

    pub(super) fn half_points(&self) -> usize {
        match self.ending {
            Ending::Failed | Ending::Lost => 0,
            Ending::Drawn => 1,
            Ending::Won | Ending::OpponentFailed => 2,
        }
    }
}
