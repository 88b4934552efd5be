//! What a simulation gives back.

use serde::Serialize;
use serde_json::{Value, json};

use crate::{Events, Observation};

/// The end of one rollout.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Simulated {
    /// What the asking seat would see at the end.
    pub obs: Observation,
    /// In a vision variant: the same, with everything where the rollout has put it, seen or not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub world: Option<Observation>,
    /// What happened on the way, in order. Each event also has the `turn` that first shows it.
    pub events: Vec<Value>,
    /// The observation of every n-th turn, if the rollout asked for them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<Vec<Observation>>,
    /// What the scenario that it started from held that was ignored.
    #[serde(skip)]
    pub warnings: Vec<String>,
}

impl Simulated {
    pub(super) fn new(obs: Observation, warnings: Vec<String>) -> Self {
        Self { obs, world: None, events: Vec::new(), path: None, warnings }
    }

    pub(super) fn add_events(&mut self, events: &Events, turn: u32) {
        if events.is_empty() {
            return;
        }
        if let Value::Array(events) = json!(events) {
            for mut event in events {
                event["turn"] = turn.into();
                self.events.push(event);
            }
        }
    }
}

/// The answer to a bot's `simulate` line. Its JSON is the line that the bot reads.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SimulateReply {
    /// One for each rollout, in order. It is `None` if there is an error.
    pub simulated: Option<Vec<Simulated>>,
    /// What is wrong with the request.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

impl SimulateReply {
    /// The answer to a request that cannot be run.
    pub fn refusal(error: impl ToString) -> Self {
        Self { simulated: None, error: Some(error.to_string()) }
    }
}
