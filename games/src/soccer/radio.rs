//! The team radio of the vision variants.

use arrayvec::ArrayString;
use botliga_engine::fields::{FieldResult, Fields};
use botliga_engine::{GameAction, serde_by_format};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Action;

/// The longest radio message, in bytes of UTF-8.
pub const MAX_SAY_BYTES: usize = 128;

/// The text of a radio message.
pub type Say = ArrayString<MAX_SAY_BYTES>;

/// One turn's commands, and a message for the team. The default does nothing new.
#[derive(Clone, Copy, Debug, Default, PartialEq, JsonSchema)]
#[schemars(rename = "Action", default)]
#[non_exhaustive]
pub struct ActionWithRadio {
    /// The commands.
    #[schemars(flatten)]
    pub action: Action,
    /// Up to 128 bytes, which team-mates hear on the next turn. Only a vision variant has a radio.
    pub say: Option<Say>,
}

/// What a team-mate said on the turn before.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Message {
    /// Who said it.
    pub seat: usize,
    /// The text.
    pub say: Say,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Radio {
    /// By team.
    pub bytes_left: [i64; 2],
    /// The messages of the turn that is being played.
    sent: Vec<Message>,
    pub delivered: Vec<Message>,
}

impl Action {
    /// These commands, with a message for the team. A text that is too long is left out.
    pub fn saying(self, text: &str) -> ActionWithRadio {
        ActionWithRadio { action: self, say: Say::from(text).ok() }
    }
}

impl From<Action> for ActionWithRadio {
    fn from(action: Action) -> Self {
        Self { action, say: None }
    }
}

impl GameAction for ActionWithRadio {
    fn read(fields: &mut Fields) -> FieldResult<Self> {
        let action = Action::read(fields)?;
        let Some(text) = fields.text("say")? else {
            return Ok(action.into());
        };
        if text.len() > MAX_SAY_BYTES {
            fields.warn("say", &format!("is longer than {MAX_SAY_BYTES} bytes and is not sent"));
        }
        Ok(action.saying(text))
    }

    fn over(self, older: Self) -> Self {
        Self { action: self.action.over(older.action), say: self.say.or(older.say) }
    }

    fn one_shots(self) -> Self {
        Self { action: self.action.one_shots(), ..self }
    }
}

// In JSON, `say` stands beside the commands.
const _: () = {
    #[derive(Serialize, Deserialize)]
    #[serde(remote = "ActionWithRadio")]
    struct Readable {
        #[serde(flatten)]
        action: Action,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        say: Option<Say>,
    }

    #[derive(Serialize, Deserialize)]
    #[serde(remote = "ActionWithRadio")]
    struct Compact {
        action: Action,
        say: Option<Say>,
    }

    serde_by_format!(ActionWithRadio);
};

impl Radio {
    pub fn new(budget_bytes: i64) -> Self {
        Self { bytes_left: [budget_bytes; 2], sent: Vec::new(), delivered: Vec::new() }
    }

    /// An empty message is not sent. Nor is one that the team cannot pay for.
    pub fn send(&mut self, team: usize, seat: usize, say: Say) {
        let bytes = say.len() as i64;
        if (1..=self.bytes_left[team]).contains(&bytes) {
            self.bytes_left[team] -= bytes;
            self.sent.push(Message { seat, say });
        }
    }

    pub fn deliver(&mut self) {
        self.delivered = std::mem::take(&mut self.sent);
    }
}
