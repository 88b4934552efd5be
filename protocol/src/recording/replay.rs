//! Plays a recorded match again, a turn at a time, and checks that it is the same one.

use botliga_games::{Action, Answer, Intervention, Match, NEWEST_RULES};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::difference::line_difference;
use super::reader::damaged;
use super::{Ending, Header, Line, ReadError, Reader, Turn};

/// Why a recording cannot be played again. Each message follows the file's name.
#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("is from Tao of Soccer and holds no actions, so it cannot be played again")]
    NoActions,
    #[error("was played under rules version {recorded}, and this Botliga knows up to {current}")]
    OtherRules { recorded: u32, current: u32 },
    #[error("differs from the rules at turn {turn}: {difference}")]
    Differs { turn: u32, difference: String },
}

/// A recorded match that is being played again.
pub struct Replay {
    reader: Reader,
    game: Match,
    /// The answers of the turn that was read last, until the next is read.
    unplayed: Option<Vec<Answer>>,
}

impl Replay {
    /// Starts the match from its header.
    pub fn new(mut reader: Reader) -> Result<Self, ReplayError> {
        if reader.header.is_imported {
            while reader.next_line()?.is_some() {}
            return Err(ReplayError::NoActions);
        }
        let setup = reader.header.setup.clone();
        let recorded = reader.header.rules_version;
        if recorded > NEWEST_RULES {
            return Err(ReplayError::OtherRules { recorded, current: NEWEST_RULES });
        }
        if recorded != setup.rules_version() {
            return Err(damaged(1, "`rules_version` disagrees with the setting `rules`").into());
        }
        let game = Match::new(setup).map_err(|cause| damaged(1, cause))?;
        Ok(Self { reader, game, unplayed: None })
    }

    /// The recording's first line.
    pub fn header(&self) -> &Header {
        &self.reader.header
    }

    /// The match as the seats saw it on the turn that was read last.
    pub fn game(&self) -> &Match {
        &self.game
    }

    /// Plays on to the next recorded turn. It is `None` after the last.
    pub fn next_turn(&mut self) -> Result<Option<Turn>, ReplayError> {
        let (Some(line), Some(answers)) = (self.next_line()?, &self.unplayed) else {
            return Ok(None);
        };
        let mut turn = Turn::new(&self.game, answers);
        turn.chat = known_items(&line.json["chat"]);
        turn.inputs = known_items(&line.json["inputs"]);
        Ok(Some(turn))
    }

    /// The next turn or the result, once the match is known to agree with it.
    pub(super) fn next_line(&mut self) -> Result<Option<Line>, ReplayError> {
        if let Some(answers) = self.unplayed.take() {
            self.game.step(&answers);
        }
        let Some(line) = self.reader.next_line()? else {
            return Ok(None);
        };
        for intervention in line.interventions() {
            self.game.intervene(intervention);
        }
        if let Some(difference) = line_difference(&line, &self.game) {
            return Err(ReplayError::Differs { turn: self.game.state().turn(), difference });
        }
        if !line.is_result() {
            self.unplayed = Some(line.answers(&self.game)?);
        }
        Ok(Some(line))
    }

    /// How the recording ended, once all of it is read.
    pub fn ending(&self) -> Ending {
        self.reader.ending()
    }
}

/// The items that can be read. A later Botliga may write kinds that this one does not know.
fn known_items<T: DeserializeOwned>(list: &Value) -> Vec<T> {
    let items = list.as_array().into_iter().flatten();
    items.filter_map(|item| Deserialize::deserialize(item).ok()).collect()
}

impl Line {
    /// What a coach or the server changed before this turn.
    pub fn interventions(&self) -> Vec<Intervention> {
        known_items(&self.json["inputs"])
    }

    /// What each seat of `game` answered on this turn.
    pub fn answers(&self, game: &Match) -> Result<Vec<Answer>, ReadError> {
        let actions = self.json["actions"].as_array();
        let actions = actions.filter(|actions| actions.len() == game.seats().len());
        let actions =
            actions.ok_or_else(|| self.damaged("`actions` must have one for each seat"))?;
        let answer = |json: &Value| match json {
            // A recorded miss is not counted, because another bot may play on from here.
            Value::Null => Ok(Answer::Vacant),
            json => Action::from_json(game.setup().game, json).map(Answer::OnTime),
        };
        let answers: Result<_, _> = actions.iter().map(answer).collect();
        answers.map_err(|cause| self.damaged(cause))
    }
}
