//! One thing that a bot wants to have simulated.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::Action;

/// What to simulate: for how many turns, and who does what.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rollout {
    pub(super) turns: u32,
    pub(super) plans: BTreeMap<usize, Vec<Action>>,
    pub(super) others: Option<String>,
    pub(super) from: Option<Value>,
    pub(super) dice: u64,
    pub(super) every: Option<u32>,
}

impl Rollout {
    /// A rollout of this many turns, in which every seat goes on as it is seen to go.
    pub fn new(turns: u32) -> Self {
        Self { turns, ..Self::default() }
    }

    /// Gives `seat` an action for each turn. After the last one, the seat does nothing new.
    pub fn plan<A: Into<Action>>(
        mut self,
        seat: usize,
        actions: impl IntoIterator<Item = A>,
    ) -> Self {
        self.plans.insert(seat, actions.into_iter().map(Into::into).collect());
        self
    }

    /// Names who drives the seats with no plan: `coast`, or a house bot up to `greedy`.
    pub fn others(self, name: &str) -> Self {
        Self { others: Some(name.to_owned()), ..self }
    }

    /// Starts from a scenario, or from the JSON of an earlier observation.
    pub fn starting_from(self, scenario: Value) -> Self {
        Self { from: Some(scenario), ..self }
    }

    /// Sets the seed of whatever is random. It is 0 by default.
    pub fn dice(self, dice: u64) -> Self {
        Self { dice, ..self }
    }

    /// Also keeps the observation of every n-th turn, in [`Simulated::path`](super::Simulated::path).
    pub fn every(self, turns: u32) -> Self {
        Self { every: Some(turns.max(1)), ..self }
    }
}
