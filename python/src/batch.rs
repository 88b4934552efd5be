//! Many worlds behind one Python object. `VectorEnv` makes the arrays and checks their shapes.

use std::path::PathBuf;

use botliga_games::{GameKind, MAX_SEED};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray3, PyReadwriteArray2, PyReadwriteArray3};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use serde::Deserialize;
use serde_json::json;

use crate::block::{self, Restart};
use crate::options::Options;
use crate::plan::Plan;
use crate::players::{WantedPlayers, house_bot};
use crate::snapshot::Saved;
use crate::workers::Workers;
use crate::world::{End, Outcome, World};
use crate::{snapshot, value_error};

/// A thread takes this many worlds at a time.
const WORLDS_A_BLOCK: usize = 32;

type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// A step's results besides observations and rewards, flat.
#[derive(IntoPyObject)]
struct Outcomes<'py> {
    terminated: Array<'py, bool>,
    truncated: Array<'py, bool>,
    score: Array<'py, i64>,
    winner: Array<'py, i64>,
    final_obs: Array<'py, f32>,
    opponent: Array<'py, i64>,
    events: Array<'py, i64>,
}

#[pyclass(module = "botliga._native")]
pub struct Batch {
    /// Kept with `players`, because a saved state of other rules needs a new plan.
    options: Options,
    players: WantedPlayers,
    /// The version of the rules that a saved state has brought.
    saved_rules: Option<u32>,
    plan: Plan,
    worlds: Vec<World>,
    workers: Workers,
    restart: Restart,
    warnings: Vec<String>,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(
        game: &str,
        options: &str,
        players: WantedPlayers,
        seeds: Vec<u64>,
        threads: usize,
        restart: &str,
    ) -> PyResult<Self> {
        let game: GameKind = game.parse().map_err(value_error)?;
        let restart = Restart::deserialize(json!(restart)).map_err(value_error)?;
        let mut warnings = Vec::new();
        let options = Options::parse(options)?;
        let plan = Plan::new(game, &options, &players, None, &mut warnings)?;
        let worlds = seeds.into_iter().map(|seed| World::start(&plan, seed & MAX_SEED, None));
        let worlds = worlds.collect::<PyResult<_>>()?;
        let workers = Workers::new(threads)?;
        Ok(Self { options, players, saved_rules: None, plan, worlds, workers, restart, warnings })
    }

    /// Changes the options. The episodes that are under way go on.
    fn change(&mut self, options: &str, players: WantedPlayers) -> PyResult<()> {
        let (game, options) = (self.plan.setup().game, Options::parse(options)?);
        let mut warnings = Vec::new();
        let plan = Plan::new(game, &options, &players, self.saved_rules, &mut warnings)?;
        if plan.drivers != self.plan.drivers {
            return Err(value_error(
                "that would change the seats that you play; make a new environment for it",
            ));
        }
        if options.scenario != self.options.scenario {
            self.warnings = warnings;
        }
        (self.options, self.players, self.plan) = (options, players, plan);
        Ok(())
    }

    /// What the options came to, as JSON.
    fn describe(&self) -> String {
        let plan = &self.plan;
        let description = json!({
            "game": plan.setup().game,
            "variant": plan.setup().variant,
            "lineup": plan.lineup,
            "seats": plan.learners,
            "builds": plan.builds,
            "event_names": plan.event_names,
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

    /// `observations` has a row for each of `seats` in each world. `is_exact` hides nothing.
    fn observe(
        &self,
        py: Python<'_>,
        seats: Vec<usize>,
        is_exact: bool,
        observations: PyReadwriteArray3<f32>,
    ) -> PyResult<()> {
        self.fill(py, observations, |world, rows| {
            let input = if is_exact { world.input().exact() } else { world.input() };
            input.write_observations(&seats, self.plan.referee, rows);
        })
    }

    /// Turns off the switches of `controls` that can do nothing in the next step.
    fn mask(&self, py: Python<'_>, controls: PyReadwriteArray3<f32>) -> PyResult<()> {
        self.fill(py, controls, |world, rows| world.mask(&self.plan, rows))
    }

    /// Writes what a house bot would do in each of `seats`.
    fn ask_house_bot(
        &self,
        py: Python<'_>,
        name: &str,
        seats: Vec<usize>,
        controls: PyReadwriteArray3<f32>,
    ) -> PyResult<()> {
        let bot = house_bot(self.plan.setup().game, name)?;
        self.fill(py, controls, |world, rows| {
            let (input, lineup) = (world.input(), &self.plan.lineup);
            let mut rows = rows.chunks_mut(self.plan.action_size);
            for team in
                seats.chunk_by(|left, right| left < right && lineup[*left] == lineup[*right])
            {
                world.episode.state.team_actions(bot, team, |seat, action| {
                    let action = action.over(world.episode.state.standing_action(seat));
                    input.write_controls(seat, &action, rows.next().unwrap_or_default());
                });
            }
        })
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

    /// A seat's observation as a bot reads it. `is_exact` hides nothing.
    fn observation_json(&self, world: usize, seat: usize, is_exact: bool) -> PyResult<String> {
        let world = self.worlds.get(world).filter(|_| seat < self.plan.lineup.len());
        let world = world.ok_or_else(|| value_error("there is no such environment or seat"))?;
        let state = &world.episode.state;
        let seen = if is_exact { state.observe_exactly(seat) } else { state.observe(seat) };
        serde_json::to_string(&seen).map_err(value_error)
    }

    fn get_state(&self) -> Vec<u8> {
        snapshot::save(self.plan.setup(), &self.worlds)
    }

    fn set_state(&mut self, state: &[u8]) -> PyResult<()> {
        let saved = Saved::open(state)?;
        let version = saved.rules_version()?;
        let other_plan = self.plan_for_rules(version)?;
        let setup = other_plan.as_ref().unwrap_or(&self.plan).setup();
        let worlds = saved.into_worlds(setup, self.worlds.len())?;
        self.close()?;
        if let Some(plan) = other_plan {
            (self.plan, self.saved_rules) = (plan, Some(version));
        }
        let resume = |(episode, progress)| World::resume(&self.plan, episode, progress);
        self.worlds = worlds.into_iter().map(resume).collect();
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
        if version == self.plan.setup().rules_version() {
            return Ok(None);
        }
        // Its warnings were given when the environment was made.
        let (game, warnings) = (self.plan.setup().game, &mut Vec::new());
        Plan::new(game, &self.options, &self.players, Some(version), warnings).map(Some)
    }

    /// Gives `write` each world, with its part of `array`.
    fn fill(
        &self,
        py: Python<'_>,
        mut array: PyReadwriteArray3<f32>,
        write: impl Fn(&World, &mut [f32]) + Sync,
    ) -> PyResult<()> {
        let numbers = array.as_slice_mut()?;
        let part_len = (numbers.len() / self.worlds.len()).max(1);
        let jobs = self.worlds.iter().zip(numbers.chunks_exact_mut(part_len)).collect();
        py.detach(|| self.workers.map(jobs, |(world, rows)| write(world, rows)));
        Ok(())
    }

    /// Checks the actions before any world moves, so that a refused step changes nothing.
    fn check_step(&self, actions: &[f32]) -> PyResult<()> {
        let has_ended = |world: &World| world.episode.end.is_some();
        if self.restart == Restart::OnReset && self.worlds.iter().any(has_ended) {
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

    fn step_worlds(
        &mut self,
        actions: &[f32],
        observations: &mut [f32],
        rewards: &mut [f32],
    ) -> PyResult<Vec<Vec<Outcome>>> {
        let Self { plan, worlds, workers, restart, .. } = self;
        let rows = plan.learners.len();
        let (controls_len, observations_len) = (rows * plan.action_size, plan.observations_len());
        let inputs =
            worlds.chunks_mut(WORLDS_A_BLOCK).zip(actions.chunks(WORLDS_A_BLOCK * controls_len));
        let observations = observations.chunks_mut(WORLDS_A_BLOCK * observations_len);
        let blocks = inputs.zip(observations.zip(rewards.chunks_mut(WORLDS_A_BLOCK * rows)));
        let outcomes = workers.map(blocks.collect(), |block| block::step(plan, *restart, block));
        outcomes.into_iter().collect()
    }
}

impl<'py> Outcomes<'py> {
    fn new(py: Python<'py>, blocks: &[Vec<Outcome>]) -> Self {
        let (mut terminated, mut truncated) = (Vec::new(), Vec::new());
        let (mut score, mut winner, mut final_obs) = (Vec::new(), Vec::new(), Vec::new());
        let (mut opponent, mut events) = (Vec::new(), Vec::new());
        for outcome in blocks.iter().flatten() {
            terminated.push(outcome.end == Some(End::Terminated));
            truncated.push(outcome.end == Some(End::Truncated));
            score.extend(outcome.score.iter().copied());
            winner.push(outcome.winner.map_or(-1, |team| team as i64));
            final_obs.extend(outcome.final_observations.iter().copied());
            opponent.push(outcome.opponent as i64);
            events.extend(outcome.events.iter().copied());
        }
        Self {
            terminated: terminated.into_pyarray(py),
            truncated: truncated.into_pyarray(py),
            score: score.into_pyarray(py),
            winner: winner.into_pyarray(py),
            final_obs: final_obs.into_pyarray(py),
            opponent: opponent.into_pyarray(py),
            events: events.into_pyarray(py),
        }
    }
}
