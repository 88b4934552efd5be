//! One environment: a match, and the episode that it is in.

use std::path::Path;

use arrayvec::ArrayVec;
use botliga_games::{Action, Events, MAX_SEATS, MAX_SEED, MatchResult, State, soccer};
use pyo3::PyResult;
use serde::{Deserialize, Serialize};

use crate::encoding::{EncoderInput, PerTeam};
use crate::plan::{Driver, Plan};
use crate::recorder::Recorder;
use crate::rewards::Standing;

/// An action for each seat.
pub type Actions = ArrayVec<Action, MAX_SEATS>;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum End {
    Terminated,
    Truncated,
}

/// All that a saved state holds of one world.
#[derive(Serialize, Deserialize)]
pub struct Episode {
    pub seed: u64,
    steps: u32,
    pub end: Option<End>,
    pub state: State,
}

/// What a step led to, before any automatic reset.
pub struct Outcome {
    pub end: Option<End>,
    pub score: PerTeam<i64>,
    /// Only of an episode that has ended.
    pub winner: Option<usize>,
    /// Empty unless the world was reset.
    pub final_observations: Vec<f32>,
}

pub struct World {
    pub episode: Episode,
    events: Events,
    recorder: Option<Box<Recorder>>,
}

impl World {
    pub fn start(plan: &Plan, seed: u64, record: Option<&Path>) -> PyResult<Self> {
        let game = plan.start(seed)?;
        let state = game.state().clone();
        let episode = Episode { seed: game.setup().seed, steps: 0, end: None, state };
        let mut world = Self::resume(plan, episode);
        if let Some(path) = record {
            world.recorder = Some(Box::new(Recorder::start(path, game, plan)?));
        }
        if !plan.build_actions.is_empty() && world.episode.state.turn() == 0 {
            let mut actions = Actions::new();
            world.choose_actions(plan, &mut actions, |row, _, action| {
                action.clone_from(&plan.build_actions[row]);
            });
            world.play_turn(&actions);
        }
        Ok(world)
    }

    pub fn resume(plan: &Plan, episode: Episode) -> Self {
        Self { episode, events: plan.setup.game.no_events(), recorder: None }
    }

    /// The next episode's seed. It is a hash, so that neighbouring worlds never play the same match.
    pub fn next_seed(&self) -> u64 {
        let mut bytes = [0; 8];
        blake3::Hasher::new()
            .update(&self.episode.seed.to_le_bytes())
            .finalize_xof()
            .fill(&mut bytes);
        u64::from_le_bytes(bytes) & MAX_SEED
    }

    pub fn observe(&self, plan: &Plan, observations: &mut [f32]) {
        EncoderInput::of(&self.episode.state).write_observations(&plan.learners, observations);
    }

    /// `actions` is only memory to work in.
    pub fn step(
        &mut self,
        plan: &Plan,
        controls: &[f32],
        actions: &mut Actions,
        observations: &mut [f32],
        rewards: &mut [f32],
    ) -> Outcome {
        self.episode.steps = self.episode.steps.saturating_add(1);
        let before = {
            let input = EncoderInput::of(&self.episode.state);
            self.decode_actions(plan, &input, controls, actions);
            Standing::of(&input, plan)
        };
        let mut turns_left = plan.repeat;
        let (now, has_ended) = loop {
            self.play_turn(actions);
            turns_left -= 1;
            let input = EncoderInput::of(&self.episode.state);
            let has_ended = self.episode.state.ending().is_some()
                || (plan.end_on_goal && input.score() != before.score);
            if has_ended || turns_left == 0 {
                input.write_observations(&plan.learners, observations);
                break (Standing::of(&input, plan), has_ended);
            }
            self.decode_actions(plan, &input, controls, actions);
        };

        let is_at_limit = plan.max_steps.is_some_and(|limit| self.episode.steps >= limit);
        let end = has_ended.then_some(End::Terminated).or(is_at_limit.then_some(End::Truncated));
        let winner = end.and_then(|_| self.episode.state.leader());
        let earned = now.rewards_since(&before, winner.filter(|_| has_ended), plan);
        for (reward, seat) in rewards.iter_mut().zip(&plan.learners) {
            *reward = earned[plan.lineup[*seat]] as f32;
        }
        self.episode.end = end;
        Outcome { end, score: now.score, winner, final_observations: Vec::new() }
    }

    /// Closes the recording, if there is one.
    pub fn finish_recording(&mut self) -> PyResult<()> {
        let is_truncated = self.episode.end == Some(End::Truncated);
        let reason = if is_truncated { MatchResult::TURN_LIMIT } else { MatchResult::STOPPED };
        self.recorder.take().map_or(Ok(()), |recorder| recorder.finish(reason))
    }

    fn decode_actions(
        &self,
        plan: &Plan,
        input: &EncoderInput,
        controls: &[f32],
        actions: &mut Actions,
    ) {
        self.choose_actions(plan, actions, |row, seat, action| {
            input.write_action(seat, &controls[row * plan.action_size..], action);
        });
    }

    /// `write_learners` is given a row, its seat, and the action to replace.
    fn choose_actions(
        &self,
        plan: &Plan,
        actions: &mut Actions,
        write_learners: impl Fn(usize, usize, &mut Action),
    ) {
        while actions.len() < plan.drivers.len() {
            actions.push(soccer::Action::default().into());
        }
        for (seat, (driver, action)) in plan.drivers.iter().zip(actions).enumerate() {
            match *driver {
                Driver::Learner(row) => write_learners(row, seat, action),
                Driver::House(bot) => *action = self.episode.state.house_action(bot, seat),
            }
        }
    }

    fn play_turn(&mut self, actions: &[Action]) {
        self.episode.state.step(actions.iter().map(Some), &mut self.events);
        if let Some(recorder) = &mut self.recorder {
            recorder.play_turn(actions);
        }
    }
}

impl Drop for World {
    fn drop(&mut self) {
        // An error cannot be reported here, and a recording that is cut short still plays.
        let _ = self.finish_recording();
    }
}
