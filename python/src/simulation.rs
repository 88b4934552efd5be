//! `botliga.Simulator`'s native half. Everything crosses as JSON.

use botliga_games::{Observation, Simulator, json};
use pyo3::prelude::*;

use crate::value_error;

/// Answers one `simulate` request about an observation. Returns the reply and any warnings.
#[pyfunction]
pub fn simulate(
    py: Python<'_>,
    observation: &str,
    request: &str,
) -> PyResult<(String, Vec<String>)> {
    py.detach(|| {
        let observation: Observation = serde_json::from_str(observation).map_err(|_| {
            value_error("this is not an observation; give what a bot reads, or `raw_observation()`")
        })?;
        let (request, mut warnings) = (json::parse(request).map_err(value_error)?, Vec::new());
        let reply =
            Simulator::new(&observation).map_err(value_error)?.answer(&request, &mut warnings);
        Ok((serde_json::to_string(&reply).map_err(value_error)?, warnings))
    })
}
