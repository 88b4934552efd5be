//! A recording as arrays of observations and controls, to imitate.

use std::path::{Path, PathBuf};

use botliga_protocol::recording::{Reader, Replay};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::encoding::EncoderInput;
use crate::value_error;

/// The arrays are flat: for each turn, a row for each seat.
#[derive(IntoPyObject)]
pub struct Examples<'py> {
    /// The recording's first line, as JSON.
    header: String,
    observation_size: usize,
    turns: Bound<'py, PyArray1<u32>>,
    observations: Bound<'py, PyArray1<f32>>,
    actions: Bound<'py, PyArray1<f32>>,
}

#[pyfunction]
pub fn read_recording(py: Python<'_>, path: PathBuf, referee: bool) -> PyResult<Examples<'_>> {
    let reader = Reader::open(&path).map_err(|problem| failure(&path, problem))?;
    let mut replay = Replay::new(reader).map_err(|problem| failure(&path, problem))?;
    let header = serde_json::to_string(replay.header()).map_err(value_error)?;
    let seats: Vec<usize> = (0..replay.game().seats().len()).collect();
    let input = EncoderInput::try_of(replay.game().state())
        .ok_or_else(|| failure(&path, "is of a game that has no environment"))?;
    let (observation_size, action_size) = (input.observation_size(referee), input.action_size());

    let (mut turns, mut observations, mut actions) = (Vec::new(), Vec::new(), Vec::new());
    let mut seen = vec![0.0; seats.len() * observation_size];
    // Kept from turn to turn, because a command stands until the next.
    let mut controls = vec![0.0; seats.len() * action_size];
    let no_action = replay.game().setup().game.no_action();
    while let Some(turn) = replay.next_turn().map_err(|problem| failure(&path, problem))? {
        let input = EncoderInput::of(replay.game().state());
        input.write_observations(&seats, referee, &mut seen);
        let rows = turn.actions.iter().zip(controls.chunks_mut(action_size));
        for (seat, (action, row)) in rows.enumerate() {
            input.write_controls(seat, action.as_ref().unwrap_or(&no_action), row);
        }
        turns.push(turn.turn);
        observations.extend(&seen);
        actions.extend(&controls);
    }
    Ok(Examples {
        header,
        observation_size,
        turns: turns.into_pyarray(py),
        observations: observations.into_pyarray(py),
        actions: actions.into_pyarray(py),
    })
}

fn failure(path: &Path, problem: impl std::fmt::Display) -> PyErr {
    value_error(format!("{} {problem}", path.display()))
}
