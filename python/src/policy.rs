//! An exported policy, which plays a seat inside a step as its bot would outside.

use std::sync::Arc;

use botliga_games::{Action, GameKind};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::encoding::{EncoderInput, MAX_ACTION_SIZE, MAX_OBSERVATION_SIZE};
use crate::network::{Layer, Network};
use crate::plan::MAX_REPEAT;
use crate::seats::declaration;
use crate::value_error;

/// The file `policy.json`.
#[derive(Deserialize)]
struct Description {
    game: GameKind,
    variant: String,
    inputs: usize,
    repeat: u32,
    builds: Vec<Value>,
    #[serde(default)]
    referee: bool,
    #[serde(default)]
    masks: bool,
    layers: Vec<Layer>,
}

pub struct Policy {
    pub name: String,
    game: GameKind,
    variant: String,
    inputs: usize,
    repeat: u32,
    referee: bool,
    masks: bool,
    /// The actions that declare its team's builds.
    pub declarations: Vec<Action>,
    network: Network,
}

/// The controls that a policy chose last, and for how many more turns they stand.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Decision {
    controls: [f32; MAX_ACTION_SIZE],
    turns_left: u32,
}

#[pyclass(module = "botliga._native", frozen)]
pub struct SharedPolicy(pub Arc<Policy>);

#[pymethods]
impl SharedPolicy {
    #[new]
    fn new(name: String, description: &str) -> PyResult<Self> {
        let policy = Policy::new(name, description)
            .map_err(|problem| value_error(format!("the policy is damaged: {problem}")))?;
        Ok(Self(Arc::new(policy)))
    }

    /// The controls for each row of observations, flat.
    fn apply<'py>(
        &self,
        py: Python<'py>,
        observations: PyReadonlyArray2<f32>,
    ) -> PyResult<Bound<'py, PyArray1<f32>>> {
        let rows = observations.as_slice()?.chunks_exact(self.0.inputs);
        let controls: Vec<f32> = py.detach(|| rows.flat_map(|row| self.0.controls(row)).collect());
        Ok(controls.into_pyarray(py))
    }
}

impl Policy {
    fn new(name: String, json: &str) -> Result<Self, String> {
        let read = serde_json::from_str(json).map_err(|error| error.to_string())?;
        let Description { game, variant, inputs, repeat, builds, referee, masks, layers } = read;
        if !(1..=MAX_OBSERVATION_SIZE).contains(&inputs) || !(1..=MAX_REPEAT).contains(&repeat) {
            return Err("its `inputs` or its `repeat` is out of range".to_owned());
        }
        let declarations = builds.iter().map(|build| declaration(game, build));
        let declarations = declarations.collect::<PyResult<_>>().map_err(|it| it.to_string())?;
        let network = Network::new(layers, inputs)?;
        Ok(Self { name, game, variant, inputs, repeat, referee, masks, declarations, network })
    }

    /// `input` is of a match of `game` and `variant`.
    pub fn check_fit(&self, game: GameKind, variant: &str, input: &EncoderInput) -> PyResult<()> {
        let fits = self.game == game
            && self.inputs == input.observation_size(self.referee)
            && self.network.outputs == input.action_size();
        fits.then_some(()).ok_or_else(|| {
            value_error(format!(
                "the policy {} was trained for {} {}, and cannot play {game} {variant}",
                self.name, self.game, self.variant
            ))
        })
    }

    pub fn act(&self, input: &EncoderInput, seat: usize, last: &mut Decision, action: &mut Action) {
        if last.turns_left == 0 {
            *last = self.decide(input, seat);
        }
        last.turns_left -= 1;
        let mut controls = last.controls;
        if self.masks {
            input.mask(seat, 1, &mut controls);
        }
        input.write_action(seat, &controls, action);
    }

    fn decide(&self, input: &EncoderInput, seat: usize) -> Decision {
        let mut observation = vec![0.0; self.inputs];
        input.write_observations(&[seat], self.referee, &mut observation);
        let mut controls = [0.0; MAX_ACTION_SIZE];
        for (control, output) in controls.iter_mut().zip(self.controls(&observation)) {
            *control = output;
        }
        if self.masks {
            input.mask(seat, self.repeat, &mut controls);
        }
        Decision { controls, turns_left: self.repeat }
    }

    /// An output that overflows to NaN becomes 0.
    fn controls(&self, observation: &[f32]) -> impl Iterator<Item = f32> + use<> {
        let outputs = self.network.apply(observation).into_iter();
        outputs.map(|output| if output.is_nan() { 0.0 } else { output.clamp(-1.0, 1.0) })
    }
}
