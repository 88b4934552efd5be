//! Both ends of a match that is played on another machine. Python carries what lies between.

mod parcel;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use botliga_games::GameKind;
use botliga_games::text::plain_name;
use botliga_league::{
    CupOrder, Entry, Executor, Job, LadderOrder, LadderProgress, League, LeagueError, Limits,
    Outcome, Progress, Rules, Side,
};
use botliga_sandbox::Sandbox;
use parcel::{Parcel, Parcels};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::options::read_settings_with;
use crate::value_error;

fn python_error(error: LeagueError) -> PyErr {
    if error.is_callers_fault() {
        value_error(error)
    } else {
        PyRuntimeError::new_err(error.to_string())
    }
}

/// A worker's end. Any number of threads may play in it.
#[pyclass(frozen)]
pub struct LocalMatches {
    executor: botliga_league::LocalExecutor,
    stop: Arc<AtomicBool>,
}

#[pymethods]
impl LocalMatches {
    #[new]
    fn new(py: Python<'_>, sandbox: bool) -> PyResult<Self> {
        let sandbox = if sandbox { py.detach(Sandbox::find) } else { Ok(Sandbox::off()) };
        let stop = Arc::new(AtomicBool::new(false));
        let executor = botliga_league::LocalExecutor::new(
            sandbox.map_err(|error| python_error(error.into()))?,
        );
        Ok(Self { executor: executor.stopped_by(stop.clone()), stop })
    }

    /// Returns the outcome as JSON, with its recording and notes if `keeps_files`.
    fn play(
        &self,
        py: Python<'_>,
        job: &str,
        entries: Vec<Parcel>,
        keeps_files: bool,
    ) -> PyResult<String> {
        py.detach(|| {
            let played = parcel::unpack(job, entries).and_then(|job| self.executor.play(&job));
            let mut outcome = played.map_err(python_error)?;
            if !keeps_files {
                (outcome.recording, outcome.notes) = Default::default();
            }
            serde_json::to_string(&outcome).map_err(value_error)
        })
    }

    fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

/// Returns a job with seed 0, its entries, and warnings about the settings.
#[pyfunction]
pub fn plan_match(
    game: &str,
    variant: Option<&str>,
    settings: &str,
    bots: Vec<String>,
    turns: Option<u32>,
) -> PyResult<(String, Parcels, Vec<String>)> {
    let game: GameKind = game.parse().map_err(value_error)?;
    let settings = serde_json::from_str(settings).map_err(value_error)?;
    let loaded = read_settings_with(&Limits::SPECS, game, &settings)?;
    let plan = || {
        let rules = Rules::for_teams(game, variant, &loaded.settings, bots.len())?;
        let side = |word: &String| {
            let stem = Path::new(word).file_stem().unwrap_or_default().to_string_lossy();
            Ok(Side { name: plain_name(&stem, "bot"), entry: Arc::new(Entry::read(word, game)?) })
        };
        let sides = bots.iter().map(side).collect::<Result<_, LeagueError>>()?;
        let job = Job { rules, seed: 0, sides, turn_limit: turns };
        job.check().map(|()| job)
    };
    let mut parcels = Parcels::new();
    let job = parcel::pack(&plan().map_err(python_error)?, &mut parcels);
    Ok((job, parcels, loaded.warnings.iter().map(ToString::to_string).collect()))
}

/// Saves an outcome's files, and returns its result as JSON, with forfeits counted.
#[pyfunction]
pub fn finish_match(outcome: &str, record: Option<PathBuf>) -> PyResult<String> {
    let outcome: Outcome = serde_json::from_str(outcome).map_err(value_error)?;
    let mut forfeits = outcome.forfeits.iter().enumerate();
    let first_forfeit = forfeits.find_map(|(team, forfeit)| Some((team, forfeit.as_ref()?)));
    if let (None, Some((team, forfeit))) = (&outcome.result, first_forfeit) {
        return Err(value_error(format_args!("the bot of team {team} {forfeit}")));
    }
    let Some(mut result) = outcome.result.clone() else {
        return Err(value_error("a worker sent neither a result nor a forfeit"));
    };
    if let Some(path) = record {
        outcome.save(&path).map_err(python_error)?;
    }
    if first_forfeit.is_some() {
        (result.winner, result.reason) = (outcome.winner(), "forfeit".to_owned());
    }
    let mut result = json!(result);
    result["forfeits"] = json!(outcome.forfeits);
    Ok(result.to_string())
}

/// Returns the league's table as JSON.
#[pyfunction]
pub fn run_cup(
    py: Python<'_>,
    folder: PathBuf,
    order: (Option<u64>, Option<String>, Option<u32>),
    play_all: Py<PyAny>,
    on_progress: Option<Py<PyAny>>,
) -> PyResult<String> {
    let (seed, format, top) = order;
    let system = serde_json::from_value(json!(format)).map_err(value_error)?;
    PythonExecutor::run(py, play_all, on_progress, |executor| {
        let league = League::open(&folder)?;
        let report = |Progress { played, due, .. }| executor.report(played as u64, played + due);
        league.run_cup(CupOrder { seed, slot: None, system, top }, executor, report)?;
        Ok(json!(league.table()?))
    })
}

/// Returns the ladder as JSON.
#[pyfunction]
pub fn run_ladder(
    py: Python<'_>,
    folder: PathBuf,
    order: (Option<u64>, Option<u64>, usize),
    play_all: Py<PyAny>,
    on_progress: Option<Py<PyAny>>,
) -> PyResult<String> {
    let (seed, most_matches, matches_at_once) = order;
    PythonExecutor::run(py, play_all, on_progress, |executor| {
        let league = League::open(&folder)?;
        let report =
            |LadderProgress { played, versions_due }| executor.report(played, versions_due);
        league.run_ladder(LadderOrder { most_matches, seed, matches_at_once }, executor, report)?;
        Ok(json!(league.ladder_table(&league.ladder_ratings()?)?))
    })
}

struct PythonExecutor {
    play_all: Py<PyAny>,
    on_progress: Option<Py<PyAny>>,
    /// It stops the work, and is raised again afterwards.
    raised: RefCell<Option<PyErr>>,
}

impl PythonExecutor {
    fn run(
        py: Python<'_>,
        play_all: Py<PyAny>,
        on_progress: Option<Py<PyAny>>,
        work: impl FnOnce(&Self) -> Result<Value, LeagueError> + Send,
    ) -> PyResult<String> {
        py.detach(|| {
            let executor = Self { play_all, on_progress, raised: RefCell::default() };
            let answer = work(&executor);
            match executor.raised.take() {
                Some(error) => Err(error),
                None => Ok(answer.map_err(python_error)?.to_string()),
            }
        })
    }

    fn report(&self, played: u64, count: usize) {
        if let Some(on_progress) = &self.on_progress {
            // An error is kept, and stops the next call.
            let _ = self.call(|py| on_progress.call1(py, (played, count)));
        }
    }

    fn call<T>(&self, work: impl FnOnce(Python) -> PyResult<T>) -> Result<T, LeagueError> {
        if self.raised.borrow().is_some() {
            return Err(LeagueError::Stopped);
        }
        Python::attach(work).map_err(|error| {
            self.raised.replace(Some(error));
            LeagueError::Stopped
        })
    }
}

impl Executor for PythonExecutor {
    fn play_all(
        &self,
        jobs: &[Job],
        on_outcome: &mut dyn FnMut(usize, Outcome) -> Result<(), LeagueError>,
    ) -> Result<(), LeagueError> {
        let mut parcels = Parcels::new();
        let orders: Vec<String> = jobs.iter().map(|job| parcel::pack(job, &mut parcels)).collect();
        let outcomes = self
            .call(|py| Ok(self.play_all.bind(py).call1((orders, parcels))?.try_iter()?.unbind()))?;
        let next = |py: Python| {
            let item = outcomes.bind(py).clone().next().transpose()?;
            item.map(|item| item.extract::<(usize, String)>()).transpose()
        };
        while let Some((index, outcome)) = self.call(next)? {
            on_outcome(index, serde_json::from_str(&outcome).map_err(std::io::Error::from)?)?;
        }
        Ok(())
    }
}
