//! `botliga._native`: many matches stepped on arrays, and the two programs.

mod batch;
mod block;
mod cluster;
mod encoding;
mod events;
mod examples;
mod network;
mod options;
mod plan;
mod players;
mod policy;
mod recorder;
mod rewards;
mod seats;
mod simulation;
mod snapshot;
mod starts;
mod workers;
mod world;

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

fn value_error(problem: impl Display) -> PyErr {
    PyValueError::new_err(problem.to_string())
}

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::io::{self, Write};

    use botliga_bots::{Language, starter_files};
    use botliga_games::GameKind;
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::batch::Batch;

    #[pymodule_export]
    use crate::cluster::{LocalMatches, finish_match, plan_match, run_cup, run_ladder};

    #[pymodule_export]
    use crate::examples::read_recording;

    #[pymodule_export]
    use crate::policy::SharedPolicy;

    #[pymodule_export]
    use crate::simulation::simulate;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const MAX_SEED: u64 = botliga_games::MAX_SEED;

    #[pyfunction]
    fn run_botliga(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| flushed(botliga::run_botliga(arguments)))
    }

    #[pyfunction]
    fn run_server(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| flushed(botliga::run_server(arguments)))
    }

    /// Python's exit does not flush Rust's buffer.
    fn flushed(exit_code: u8) -> u8 {
        let _ = io::stdout().flush();
        exit_code
    }

    #[pyfunction]
    fn house_bots(game: &str) -> PyResult<Vec<&'static str>> {
        Ok(game.parse::<GameKind>().map_err(crate::value_error)?.house_bots())
    }

    /// The names of the game's built-in drills, easiest first.
    #[pyfunction]
    fn drills(game: &str) -> PyResult<Vec<&'static str>> {
        let drills = botliga_runner::built_in_drills(game.parse().map_err(crate::value_error)?);
        Ok(drills.iter().map(|(name, _)| *name).collect())
    }

    /// The files that `botliga new GAME python` writes, as names and texts.
    #[pyfunction]
    fn python_starter(game: &str) -> PyResult<Vec<(&'static str, String)>> {
        let game = game.parse().map_err(crate::value_error)?;
        Ok(starter_files(game, Language::Python).unwrap_or_default())
    }
}
