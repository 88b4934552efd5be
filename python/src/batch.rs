//! Many worlds behind one Python object. `VectorEnv` makes the arrays and checks their shapes.

use std::path::PathBuf;

use botliga_games::{GameKind, MAX_SEED};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray3, PyReadwriteArray2, PyReadwriteArray3};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use serde_json::json;

use crate::options::Options;
use crate::plan::Plan;
use crate::snapshot::Saved;
use crate::workers::Workers;
use crate::world::{Actions, End, Outcome, World};
use crate::{encoding, snapshot, value_error};

/// How many worlds are stepped together. They fit in a core's nearest cache.
const WORLDS_A_BLOCK: usize = 16;

/// Worlds and their controls, then their observations and rewards.
type Job<'a> = ((&'a mut [World], &'a [f32]), (&'a mut [f32], &'a mut [f32]));
type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// A step's results besides observations and rewards, flat.
#[derive(IntoPyObject)]
struct Outcomes<'py> {
    terminated: Array<'py, bool>,
    truncated: Array<'py, bool>,
    score: Array<'py, i64>,
    winner: Array<'py, i64>,
    final_obs: Array<'py, f32>,
}

#[pyclass(module = "botliga._native")]
pub struct Batch {
    /// Kept with `one_seat`, because a saved state of other rules needs a new plan.
    options: Options,
    one_seat: bool,
    plan: Plan,
    worlds: Vec<World>,
    workers: Workers,
    auto_reset: bool,
    warnings: Vec<String>,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(
        game: &str,
        options: &str,
        seeds: Vec<u64>,
        threads: usize,
        auto_reset: bool,
        one_seat: bool,
    ) -> PyResult<Self> {
        let game: GameKind = game.parse().map_err(value_error)?;
        let mut warnings = Vec::new();
        let options = Options::parse(options)?;
        let plan = Plan::new(game, &options, one_seat, None, &mut warnings)?;
        let worlds = seeds.into_iter().map(|seed| World::start(&plan, seed & MAX_SEED, None));
        let worlds = worlds.collect::<PyResult<_>>()?;
        let workers = Workers::new(threads)?;
        Ok(Self { options, one_seat, plan, worlds, workers, auto_reset, warnings })
    }

    /// What the options came to, as JSON.
    fn describe(&self) -> String {
        let plan = &self.plan;
        let description = json!({
            "game": plan.setup.game,
            "variant": plan.setup.variant,
            "lineup": plan.lineup,
            "seats": plan.learners,
            "repeat": plan.repeat,
            "builds": plan.builds,
        });
        description.to_string()
    }

    fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    fn seeds(&self) -> Vec<u64> {
        self.worlds.iter().map(|world| world.episode.seed).collect()
    }

    /// `scenario` is JSON, for these episodes only. `record` is for the first world.
    fn reset(
        &mut self,
        py: Python<'_>,
        seeds: Option<Vec<u64>>,
        scenario: Option<&str>,
        record: Option<PathBuf>,
    ) -> PyResult<()> {
        let staged = scenario.map(|json| {
            let option = serde_json::from_str(json).map_err(value_error)?;
            self.plan.with_scenarios(&option, &mut self.warnings)
        });
        let staged = staged.transpose()?;
        self.close()?;
        let plan = staged.as_ref().unwrap_or(&self.plan);
        let seeds = seeds.unwrap_or_else(|| self.worlds.iter().map(World::next_seed).collect());
        let start = |(index, seed): (usize, u64)| {
            World::start(plan, seed & MAX_SEED, record.as_deref().filter(|_| index == 0))
        };
        let started =
            py.detach(|| self.workers.map(seeds.into_iter().enumerate().collect(), start));
        self.worlds = started.into_iter().collect::<PyResult<_>>()?;
        Ok(())
    }

    fn observe(&self, py: Python<'_>, mut observations: PyReadwriteArray3<f32>) -> PyResult<()> {
        let rows = observations.as_slice_mut()?.chunks_exact_mut(self.plan.observations_len());
        let jobs = self.worlds.iter().zip(rows).collect();
        py.detach(|| self.workers.map(jobs, |(world, rows)| world.observe(&self.plan, rows)));
        Ok(())
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray3<f32>,
        mut observations: PyReadwriteArray3<f32>,
        mut rewards: PyReadwriteArray2<f32>,
    ) -> PyResult<Outcomes<'py>> {
        let actions = actions.as_slice()?;
        let (observations, rewards) = (observations.as_slice_mut()?, rewards.as_slice_mut()?);
        let outcomes = py.detach(|| {
            self.check_step(actions)?;
            self.step_worlds(actions, observations, rewards)
        })?;
        Ok(Outcomes::new(py, &outcomes))
    }

    /// A seat's observation as a bot reads it.
    fn observation_json(&self, world: usize, seat: usize) -> PyResult<String> {
        let world = self.worlds.get(world).filter(|_| seat < self.plan.lineup.len());
        let world = world.ok_or_else(|| value_error("there is no such environment or seat"))?;
        serde_json::to_string(&world.episode.state.observe(seat)).map_err(value_error)
    }

    fn get_state(&self) -> Vec<u8> {
        snapshot::save(&self.plan.setup, &self.worlds)
    }

    fn set_state(&mut self, state: &[u8]) -> PyResult<()> {
        let saved = Saved::open(state)?;
        let other_plan = self.plan_for_rules(saved.rules_version()?)?;
        let setup = &other_plan.as_ref().unwrap_or(&self.plan).setup;
        let episodes = saved.into_episodes(setup, self.worlds.len())?;
        self.close()?;
        if let Some(plan) = other_plan {
            self.plan = plan;
        }
        let worlds = episodes.into_iter().map(|episode| World::resume(&self.plan, episode));
        self.worlds = worlds.collect();
        Ok(())
    }

    /// Ends the recording, if there is one.
    fn close(&mut self) -> PyResult<()> {
        self.worlds.first_mut().map_or(Ok(()), World::finish_recording)
    }
}

impl Batch {
    /// `None` if the plan has these rules already.
    fn plan_for_rules(&self, version: u32) -> PyResult<Option<Plan>> {
        if version == self.plan.setup.rules_version() {
            return Ok(None);
        }
        // Its warnings were given when the environment was made.
        let (game, warnings) = (self.plan.setup.game, &mut Vec::new());
        Plan::new(game, &self.options, self.one_seat, Some(version), warnings).map(Some)
    }

    /// Checks the actions before any world moves, so that a refused step changes nothing.
    fn check_step(&self, actions: &[f32]) -> PyResult<()> {
        // Several worlds reset themselves, so only one on its own can have ended.
        if self.worlds.first().is_some_and(|world| world.episode.end.is_some()) {
            return Err(PyRuntimeError::new_err("the episode has ended: call reset()"));
        }
        // With no early exit, this is a few vector instructions.
        if actions.iter().fold(true, |all, number| all & number.is_finite()) {
            return Ok(());
        }
        let at = actions.iter().position(|number| !number.is_finite()).unwrap_or(0);
        let (size, rows) = (self.plan.action_size, self.plan.learners.len());
        let (world, seat) = (at / size / rows, self.plan.learners[at / size % rows]);
        Err(value_error(format!(
            "actions must be finite, but number {} of seat {seat} in environment {world} is {}",
            at % size,
            actions[at]
        )))
    }

    fn step_worlds<'a>(
        &'a mut self,
        actions: &'a [f32],
        observations: &'a mut [f32],
        rewards: &'a mut [f32],
    ) -> PyResult<Vec<Vec<Outcome>>> {
        let Self { plan, worlds, workers, auto_reset, .. } = self;
        let rows = plan.learners.len();
        let (controls_len, observations_len) = (rows * plan.action_size, plan.observations_len());
        let in_parts = |(inputs, outputs): Job<'a>, count: usize| {
            let (worlds, controls) = inputs;
            let (observations, rewards) = outputs;
            let inputs = worlds.chunks_mut(count).zip(controls.chunks(count * controls_len));
            let observations = observations.chunks_mut(count * observations_len);
            inputs.zip(observations.zip(rewards.chunks_mut(count * rows)))
        };
        let blocks = in_parts(((worlds, actions), (observations, rewards)), WORLDS_A_BLOCK);
        let outcomes = workers.map(blocks.collect(), |block| {
            let ((worlds, _), _) = &block;
            worlds.iter().for_each(|world| encoding::bring_into_cache(&world.episode.state));
            let mut scratch = Actions::new();
            let step = |((one_world, controls), (observations, rewards)): Job| {
                let world = &mut one_world[0];
                let mut outcome = world.step(plan, controls, &mut scratch, observations, rewards);
                if outcome.end.is_none() {
                    return Ok(outcome);
                }
                let recorded = world.finish_recording();
                if *auto_reset {
                    outcome.final_observations = observations.to_vec();
                    *world = World::start(plan, world.next_seed(), None)?;
                    world.observe(plan, observations);
                }
                recorded.map(|()| outcome)
            };
            // Every world steps, even after one has failed.
            let outcomes: Vec<PyResult<Outcome>> = in_parts(block, 1).map(step).collect();
            outcomes.into_iter().collect::<PyResult<Vec<Outcome>>>()
        });
        outcomes.into_iter().collect()
    }
}

impl<'py> Outcomes<'py> {
    fn new(py: Python<'py>, blocks: &[Vec<Outcome>]) -> Self {
        let (mut terminated, mut truncated) = (Vec::new(), Vec::new());
        let (mut score, mut winner, mut final_obs) = (Vec::new(), Vec::new(), Vec::new());
        for outcome in blocks.iter().flatten() {
            terminated.push(outcome.end == Some(End::Terminated));
            truncated.push(outcome.end == Some(End::Truncated));
            score.extend(outcome.score.iter().copied());
            winner.push(outcome.winner.map_or(-1, |team| team as i64));
            final_obs.extend(&outcome.final_observations);
        }
        Self {
            terminated: terminated.into_pyarray(py),
            truncated: truncated.into_pyarray(py),
            score: score.into_pyarray(py),
            winner: winner.into_pyarray(py),
            final_obs: final_obs.into_pyarray(py),
        }
    }
}
