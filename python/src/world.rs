//! One environment: a match, and the episode that it is in.

use std::path::Path;

use arrayvec::ArrayVec;
use botliga_games::{Action, Events, MAX_SEATS, MAX_SEED, MatchResult, State};
use pyo3::PyResult;
use serde::{Deserialize, Serialize};

use crate::encoding::{EncoderInput, MAX_ACTION_SIZE, PerTeam};
use crate::events;
use crate::plan::Plan;
use crate::players::Player;
use crate::policy::Decision;
use crate::recorder::Recorder;
use crate::rewards::Standing;
use crate::seats::Driver;

/// An action for each seat.
type Actions = ArrayVec<Action, MAX_SEATS>;

/// Memory for a step to work in.
#[derive(Default)]
pub struct Scratch {
    actions: Actions,
    masked_controls: Vec<f32>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum End {
    Terminated,
    Truncated,
}

/// The first part of a saved world.
#[derive(Serialize, Deserialize)]
pub struct Episode {
    pub seed: u64,
    steps: u32,
    pub end: Option<End>,
    pub state: State,
}

/// The second part of a saved world.
#[derive(Default, Serialize, Deserialize)]
pub struct Progress {
    turns_played: u32,
    /// By seat. It is empty until an exported policy has played.
    decisions: Vec<Decision>,
}

/// What a step led to, before any automatic reset.
pub struct Outcome {
    pub end: Option<End>,
    pub score: PerTeam<i64>,
    /// Only of an episode that has ended.
    pub winner: Option<usize>,
    /// The opponent's place in the mix that it was picked from.
    pub opponent: usize,
    /// Empty unless events are counted.
    pub events: Vec<i64>,
    /// Empty unless the world was reset.
    pub final_observations: Vec<f32>,
}

pub struct World {
    pub episode: Episode,
    pub progress: Progress,
    opponent: Player,
    opponent_index: usize,
    events: Events,
    recorder: Option<Box<Recorder>>,
}

impl World {
    pub fn start(plan: &Plan, seed: u64, record: Option<&Path>) -> PyResult<Self> {
        let game = plan.starts.start(seed)?;
        let state = game.state().clone();
        let episode = Episode { seed: game.setup().seed, steps: 0, end: None, state };
        let mut world = Self::resume(plan, episode, Progress::default());
        if let Some(path) = record {
            world.recorder = Some(Box::new(Recorder::start(path, game, plan, &world.opponent)?));
        }
        if !plan.declarations.is_empty() && world.episode.state.turn() == 0 {
            let actions = (0..plan.drivers.len()).map(|seat| world.declaration(plan, seat));
            world.play_turn(&actions.collect::<Actions>());
        }
        Ok(world)
    }

    pub fn resume(plan: &Plan, episode: Episode, progress: Progress) -> Self {
        let (opponent_index, opponent) = plan.opponents.pick(episode.seed);
        let events = plan.setup().game.no_events();
        Self { episode, progress, opponent, opponent_index, events, recorder: None }
    }

    /// Becomes the next episode, and writes its first observations.
    pub fn start_next(&mut self, plan: &Plan, observations: &mut [f32]) -> PyResult<()> {
        *self = Self::start(plan, self.next_seed(), None)?;
        self.observe(plan, observations);
        Ok(())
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

    pub fn input(&self) -> EncoderInput<'_> {
        EncoderInput::of(&self.episode.state)
    }

    pub fn observe(&self, plan: &Plan, observations: &mut [f32]) {
        self.input().write_observations(&plan.learners, plan.referee, observations);
    }

    /// Turns off the switches that can do nothing in the next step. `controls` has all the rows.
    pub fn mask(&self, plan: &Plan, controls: &mut [f32]) {
        let input = self.input();
        for (seat, row) in plan.learners.iter().zip(controls.chunks_mut(plan.action_size)) {
            input.mask(*seat, plan.repeat, row);
        }
    }

    pub fn step(
        &mut self,
        plan: &Plan,
        controls: &[f32],
        scratch: &mut Scratch,
        observations: &mut [f32],
        rewards: &mut [f32],
    ) -> Outcome {
        self.episode.steps = self.episode.steps.saturating_add(1);
        let Scratch { actions, masked_controls } = scratch;
        if plan.masks {
            controls.clone_into(masked_controls);
            self.mask(plan, masked_controls);
        }
        let controls = if plan.masks { masked_controls } else { controls };
        let mut counts = vec![0; plan.learners.len() * plan.event_names.len()];
        let before = {
            let input = EncoderInput::of(&self.episode.state);
            let seats = Seats { plan, state: &self.episode.state, opponent: &self.opponent };
            seats.choose_actions(&input, controls, &mut self.progress, actions);
            Standing::of(&input, plan)
        };
        let mut turns_left = plan.repeat;
        let (now, has_ended, winner) = loop {
            self.play_turn(actions);
            turns_left -= 1;
            if !counts.is_empty() {
                events::count(&self.events, plan, &mut counts);
            }
            let input = EncoderInput::of(&self.episode.state);
            let has_goal_ended_it = plan.end_on_goal && input.score() != before.score;
            let ending = self.ending(plan, has_goal_ended_it);
            if ending.is_some() || turns_left == 0 {
                input.write_observations(&plan.learners, plan.referee, observations);
                break (Standing::of(&input, plan), ending.is_some(), ending.flatten());
            }
            let seats = Seats { plan, state: &self.episode.state, opponent: &self.opponent };
            seats.choose_actions(&input, controls, &mut self.progress, actions);
        };

        let earned = now.rewards_since(&before, winner, plan);
        for (reward, seat) in rewards.iter_mut().zip(&plan.learners) {
            *reward = earned[plan.lineup[*seat]] as f32;
        }
        let is_at_limit = plan.max_steps.is_some_and(|limit| self.episode.steps >= limit);
        let end = has_ended.then_some(End::Terminated).or(is_at_limit.then_some(End::Truncated));
        self.episode.end = end;
        let is_cut_match = end == Some(End::Truncated) && plan.starts.drill.is_none();
        Outcome {
            end,
            score: now.score,
            winner: if is_cut_match { self.episode.state.leader() } else { winner },
            opponent: self.opponent_index,
            events: counts,
            final_observations: Vec::new(),
        }
    }

    /// The outcome of a step that only started this episode.
    pub fn first_outcome(&self, plan: &Plan) -> Outcome {
        Outcome {
            end: None,
            score: self.input().score(),
            winner: None,
            opponent: self.opponent_index,
            events: vec![0; plan.learners.len() * plan.event_names.len()],
            final_observations: Vec::new(),
        }
    }

    /// Closes the recording, if there is one.
    pub fn finish_recording(&mut self) -> PyResult<()> {
        let is_truncated = self.episode.end == Some(End::Truncated);
        let reason = if is_truncated { MatchResult::TURN_LIMIT } else { MatchResult::STOPPED };
        self.recorder.take().map_or(Ok(()), |recorder| recorder.finish(reason))
    }

    /// If the episode is over, its winner. A drill that is not passed is won by the other side.
    fn ending(&self, plan: &Plan, has_goal_ended_it: bool) -> Option<Option<usize>> {
        let state = &self.episode.state;
        let is_over = state.ending().is_some() || has_goal_ended_it;
        let Some(drill) = &plan.starts.drill else {
            return is_over.then(|| state.leader());
        };
        let verdict = drill.verdict_on(state, &self.events, self.progress.turns_played);
        let is_over = is_over || verdict.is_some() || self.progress.turns_played >= drill.turns;
        let other_team = usize::from(drill.team == 0);
        is_over.then_some(Some(if verdict == Some(true) { drill.team } else { other_team }))
    }

    /// A seat's action on turn 0 of a game with builds.
    fn declaration(&self, plan: &Plan, seat: usize) -> Action {
        let (state, no_action) = (&self.episode.state, plan.setup().game.no_action());
        let of_list = |list: &[Action]| list.iter().cycle().nth(plan.place_in_team(seat)).cloned();
        let of_player = |player: &Player| match player {
            Player::House(bot) => Some(state.house_action(*bot, seat)),
            Player::Policy(policy) => of_list(&policy.declarations),
        };
        let chosen = match plan.drivers[seat] {
            Driver::Learner(row) => Some(plan.declarations[row].clone()),
            Driver::Teammate => of_player(&plan.teammate),
            Driver::Opponent => {
                of_list(&plan.opponent_declarations).or_else(|| of_player(&self.opponent))
            }
            Driver::Nobody => None,
        };
        chosen.unwrap_or(no_action)
    }

    fn play_turn(&mut self, actions: &[Action]) {
        self.episode.state.step(actions.iter().map(Some), &mut self.events);
        self.progress.turns_played += 1;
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

/// Everyone who acts on a turn.
struct Seats<'a> {
    plan: &'a Plan,
    state: &'a State,
    opponent: &'a Player,
}

impl Seats<'_> {
    #[inline]
    fn choose_actions(
        &self,
        input: &EncoderInput,
        controls: &[f32],
        progress: &mut Progress,
        actions: &mut Actions,
    ) {
        let plan = self.plan;
        // A resting seat keeps this action.
        while actions.len() < plan.drivers.len() {
            actions.push(plan.setup().game.no_action());
        }
        for (seat, row) in plan.learners.iter().zip(controls.chunks_exact(plan.action_size)) {
            self.write_learners(input, *seat, row, &mut actions[*seat]);
        }
        for (driver, seats) in &plan.played_seats {
            match if *driver == Driver::Teammate { &plan.teammate } else { self.opponent } {
                Player::House(bot) => {
                    self.state.team_actions(*bot, seats, |seat, action| actions[seat] = action);
                }
                Player::Policy(policy) => {
                    progress.decisions.resize(plan.drivers.len(), Decision::default());
                    for &seat in seats {
                        policy.act(input, seat, &mut progress.decisions[seat], &mut actions[seat]);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn write_learners(&self, input: &EncoderInput, seat: usize, row: &[f32], action: &mut Action) {
        if !self.plan.masks {
            return input.write_action(seat, row, action);
        }
        let mut masked: ArrayVec<f32, MAX_ACTION_SIZE> = row.iter().copied().collect();
        input.mask(seat, 1, &mut masked);
        input.write_action(seat, &masked, action);
    }
}
