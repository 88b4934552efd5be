//! Plays a drill's tries, and judges each.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use botliga_bots::{Bot, BotProcesses, Notes, Program};
use botliga_games::{Answer, Events, MAX_SEED, Match, State};
use serde_json::json;

use super::Drill;
use super::condition::Moment;
use crate::timeout_referee::TimeoutReferee;
use crate::{MatchConfig, Referee, RunError, WorkQueue};

/// One bot at one drill.
pub struct DrillRun<'a> {
    /// The exercise.
    pub drill: &'a Drill,
    /// The bot that plays every seat of the drill's team.
    pub bot: &'a Bot,
    /// The seed of the first try. The next has the next number.
    pub first_seed: u64,
    /// `None` waits for each answer without a limit.
    pub turn_timeout: Option<Duration>,
    /// Takes what the bot prints, and warnings about it.
    pub notes: Notes,
    /// How many tries run at once. 0 is one for each core.
    pub jobs: usize,
    /// Each try is recorded in this folder, as `NAME-SEED`.
    pub record_in: Option<&'a Path>,
}

/// How one try went.
#[derive(Clone, Debug, PartialEq)]
pub struct TryOutcome {
    /// The seed of its start.
    pub seed: u64,
    /// Whether it was a success.
    pub has_passed: bool,
    /// Whether it failed only because the time ran out.
    pub is_out_of_time: bool,
    /// How many turns it lasted.
    pub turns: u32,
    /// Its recording, if one was asked for.
    pub recording: Option<PathBuf>,
}

impl DrillRun<'_> {
    /// Plays all the drill's tries, and returns them in order.
    pub fn play(&self) -> Result<Vec<TryOutcome>, RunError> {
        let mut outcomes = Vec::new();
        let queue = WorkQueue { threads: self.jobs, ..WorkQueue::default() };
        let play = |index| self.play_try((self.first_seed + index) & MAX_SEED);
        queue.run_in_order(self.drill.tries.into(), play, |outcome| {
            outcomes.push(outcome);
            ControlFlow::Continue(())
        })?;
        Ok(outcomes)
    }

    fn play_try(&self, seed: u64) -> Result<TryOutcome, RunError> {
        let drill = self.drill;
        let mut game = drill.start_match(seed)?;
        let mut bots = vec![Bot::House(drill.opponents); game.score().len()];
        bots[drill.team] = self.bot.clone();
        let config = MatchConfig {
            setup: game.setup().clone(),
            bots,
            turn_limit: Some(drill.turns),
            turn_timeout: self.turn_timeout,
            notes: self.notes.clone(),
        };
        let recording = self.record_in.map(|folder| folder.join(format!("{}-{seed}", drill.name)));
        let mut referee = DrillReferee { drill, inner: TimeoutReferee::new(self.turn_timeout) };
        config.play_refereed(&mut game, &mut referee, None, recording.as_deref())?;
        let verdict = drill.verdict(&game);
        Ok(TryOutcome {
            seed,
            has_passed: verdict == Some(true),
            is_out_of_time: verdict.is_none(),
            turns: game.turns_played(),
            recording,
        })
    }
}

impl Drill {
    /// Whether the try has passed or failed on this turn. It is `None` if neither condition holds.
    pub fn verdict(&self, game: &Match) -> Option<bool> {
        self.verdict_on(game.state(), game.events(), game.turns_played())
    }

    /// The same for a bare state, with the events of the turn that led to it.
    pub fn verdict_on(&self, state: &State, events: &Events, turns_played: u32) -> Option<bool> {
        let now = Moment {
            frame: json!(state.frame()),
            events: json!(events),
            is_time_up: state.ending().is_some() || turns_played >= self.turns,
            is_winning: state.leader() == Some(self.team),
        };
        if self.failure.as_ref().is_some_and(|failure| failure.holds(&now)) {
            return Some(false);
        }
        self.success.holds(&now).then_some(true)
    }
}

/// Ends a try as soon as it is decided, and keeps the resting seats still.
pub struct DrillReferee<'a, R> {
    /// The exercise.
    pub drill: &'a Drill,
    /// Runs the other seats' programs.
    pub inner: R,
}

impl<R: Referee> Referee for DrillReferee<'_, R> {
    type Error = R::Error;

    fn start_seat(
        &mut self,
        seat: usize,
        program: &Program,
        processes: &mut BotProcesses,
    ) -> Result<(), R::Error> {
        if self.drill.resting.contains(&seat) {
            return Ok(());
        }
        self.inner.start_seat(seat, program, processes)
    }

    async fn collect_answers(
        &mut self,
        game: &Match,
        processes: &mut BotProcesses,
        answers: &mut [Answer],
    ) -> Result<ControlFlow<()>, R::Error> {
        if self.drill.verdict(game).is_some() {
            return Ok(ControlFlow::Break(()));
        }
        for seat in &self.drill.resting {
            answers[*seat] = Answer::Vacant;
        }
        self.inner.collect_answers(game, processes, answers).await
    }

    fn end_match(&mut self, processes: &mut BotProcesses) {
        self.inner.end_match(processes);
    }
}
