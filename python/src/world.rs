//! One environment: a match, the episode that it is in, and its rewards.

use std::path::Path;

use arrayvec::ArrayVec;
use botliga_games::rumble;
use botliga_games::{
    Action, Events, GameKind, MAX_SEATS, MAX_SEED, MatchResult, Observation, State,
};
use pyo3::PyResult;
use serde::{Deserialize, Serialize};

use crate::encoding::{self, PerTeam};
use crate::plan::{Driver, Plan};
use crate::recorder::Recorder;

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
        if plan.setup.game == GameKind::Rumble && world.episode.state.turn() == 0 {
            world.play_turn(plan, |row, _| {
                rumble::Action { build: Some(plan.builds[row]), ..Default::default() }.into()
            });
        }
        Ok(world)
    }

    pub fn resume(plan: &Plan, episode: Episode) -> Self {
        Self { episode, events: plan.setup.game.no_events(), recorder: None }
    }

    /// Scrambled, so that the worlds of neighbouring seeds never come to the same match.
    pub fn next_seed(&self) -> u64 {
        let mut bytes = [0; 8];
        blake3::Hasher::new()
            .update(&self.episode.seed.to_le_bytes())
            .finalize_xof()
            .fill(&mut bytes);
        u64::from_le_bytes(bytes) & MAX_SEED
    }

    pub fn observe(&self, plan: &Plan, observations: &mut [f32]) {
        encoding::write_observations(&self.sight(), &plan.learners, observations);
    }

    pub fn step(
        &mut self,
        plan: &Plan,
        actions: &[f32],
        observations: &mut [f32],
        rewards: &mut [f32],
    ) -> Outcome {
        let mut seen = self.sight();
        let score_before = encoding::score(&seen);
        let potentials_before = (plan.shaping != 0.0).then(|| encoding::potentials(&seen));
        self.episode.steps = self.episode.steps.saturating_add(1);
        for _ in 0..plan.repeat {
            self.play_turn(plan, |row, seat| {
                encoding::action(&seen, seat, &actions[row * plan.action_size..])
            });
            seen = self.sight();
            let ends_on_goal = plan.end_on_goal && encoding::score(&seen) != score_before;
            if ends_on_goal || self.episode.state.ending().is_some() {
                self.episode.end = Some(End::Terminated);
                break;
            }
        }
        if plan.max_steps.is_some_and(|limit| self.episode.steps >= limit) {
            self.episode.end.get_or_insert(End::Truncated);
        }

        let end = self.episode.end;
        let winner = end.and_then(|_| self.episode.state.leader());
        let outcome =
            Outcome { end, score: encoding::score(&seen), winner, final_observations: Vec::new() };
        let mut earned = outcome.rewards(plan.setup.game, &score_before);
        // A goal puts the ball back in the middle, which must not count against the scorer.
        if let Some(before) = potentials_before.filter(|_| earned.iter().all(|sum| *sum == 0.0)) {
            let changes = encoding::potentials(&seen).into_iter().zip(before);
            earned = changes.map(|(now, before)| plan.shaping * (now - before)).collect();
        }
        for (reward, seat) in rewards.iter_mut().zip(&plan.learners) {
            *reward = earned[plan.lineup[*seat]] as f32;
        }
        encoding::write_observations(&seen, &plan.learners, observations);
        outcome
    }

    /// Closes the recording, if there is one.
    pub fn finish_recording(&mut self) -> PyResult<()> {
        let is_truncated = self.episode.end == Some(End::Truncated);
        let reason = if is_truncated { MatchResult::TURN_LIMIT } else { MatchResult::STOPPED };
        self.recorder.take().map_or(Ok(()), |recorder| recorder.finish(reason))
    }

    /// Every seat sees the whole match, so one observation serves them all.
    fn sight(&self) -> Observation {
        self.episode.state.observe(0)
    }

    /// `learner_action` is given a row and its seat.
    fn play_turn(&mut self, plan: &Plan, learner_action: impl Fn(usize, usize) -> Action) {
        let state = &mut self.episode.state;
        let mut actions = ArrayVec::<Action, MAX_SEATS>::new();
        for (seat, driver) in plan.drivers.iter().enumerate() {
            actions.push(match *driver {
                Driver::Learner(row) => learner_action(row, seat),
                Driver::House(bot) => state.house_action(bot, seat),
            });
        }
        state.step(actions.iter().map(Some), &mut self.events);
        if let Some(recorder) = &mut self.recorder {
            recorder.play_turn(&actions);
        }
    }
}

impl Drop for World {
    fn drop(&mut self) {
        // Nobody is left to tell, and a recording that is cut short still plays.
        let _ = self.finish_recording();
    }
}

impl Outcome {
    /// By team: goals for less goals against, or in Rumble the verdict.
    fn rewards(&self, game: GameKind, score_before: &[i64]) -> PerTeam<f64> {
        let teams = 0..self.score.len();
        if game != GameKind::Rumble {
            let goals = |team: usize| self.score[team] - score_before[team];
            return teams.map(|team| (goals(team) - goals(1 - team)) as f64).collect();
        }
        let verdict = |team: usize| match self.winner {
            Some(winner) if self.end == Some(End::Terminated) && winner == team => 1.0,
            Some(_) if self.end == Some(End::Terminated) => -1.0,
            _ => 0.0,
        };
        teams.map(verdict).collect()
    }
}
