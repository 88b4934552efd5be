//! A drill's tries, with the sandbox and the limits of a cup.

use std::ops::ControlFlow;
use std::sync::Arc;

use botliga_bots::BotProcesses;
use botliga_games::Answer;
use botliga_games::Match;
use botliga_runner::{Drill, DrillReferee, Lesson, MatchLoop, RunError};

use super::LocalExecutor;
use super::match_log::MatchLog;
use super::referee::CupReferee;
use super::sandboxed_match::SandboxedMatch;
use crate::error::Result;
use crate::{Entry, Forfeit, Job, Rules, Side};

impl LocalExecutor {
    /// Whether bots are confined.
    pub fn has_sandbox(&self) -> bool {
        self.sandbox.is_on()
    }

    /// Plays a lesson's tries until it is decided. Returns why `entry` does not clear it, if so.
    pub(crate) fn play_drill(
        &self,
        drill: &Drill,
        rules: &Rules,
        entry: Arc<Entry>,
    ) -> Result<Option<String>> {
        let teams = drill.start_match(Lesson::FIRST_SEED).map_err(RunError::from)?.score().len();
        let mut sides = vec![Side::house(drill.setup.game, drill.opponents)?; teams];
        sides[drill.team] = Side { name: "bot".to_owned(), entry };
        let job = Job { rules: rules.clone(), seed: 0, sides, turn_limit: Some(drill.turns) };
        let uncached = Self { builds: Arc::default(), ..self.clone() };
        let mut problem = None;
        // The queue's thread has the executor's priority.
        let play = |_| uncached.play_tries(drill, &job);
        self.queue.run(1, play, |_, played| {
            problem = played?;
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(problem)
    }

    fn play_tries(&self, drill: &Drill, job: &Job) -> Result<Option<String>> {
        let (limits, mut players) = (job.rules.limits, Vec::new());
        let caches: Vec<_> = job.sides.iter().map(|side| self.cache(side, limits)).collect();
        for (side, cache) in job.sides.iter().zip(&caches) {
            match self.prepare(side, limits, cache)? {
                Ok(player) => players.push(player),
                Err(forfeit) => return Ok(Some(forfeit.to_string())),
            }
        }
        let setup =
            SandboxedMatch { job, players: &players, sandbox: &self.sandbox, stop: &self.stop };
        let mut passed = 0;
        for seed in (Lesson::FIRST_SEED..).take(drill.tries as usize) {
            match play_try(&setup, drill, seed)? {
                Ok(has_passed) => passed += u32::from(has_passed),
                Err(forfeit) => return Ok(Some(forfeit.to_string())),
            }
            if passed == drill.needed {
                return Ok(None);
            }
        }
        Ok(Some(format!("passed {passed} of {} tries, and needs {}.", drill.tries, drill.needed)))
    }
}

/// Whether the try passes.
fn play_try(setup: &SandboxedMatch, drill: &Drill, seed: u64) -> Result<Result<bool, Forfeit>> {
    let mut game = drill.start_match(seed).map_err(RunError::from)?;
    let lineup = game.state().lineup();
    let match_log = MatchLog::new(lineup.clone(), setup.players.len());
    let seats = lineup.iter().enumerate().filter_map(|(seat, side)| setup.setup(seat, *side));
    let inner = CupReferee::new(&game, seats, &match_log, setup.stop);
    let mut referee = DrillReferee { drill, inner };
    MatchLoop {
        game: &mut game,
        bots: &setup.bots(),
        turn_limit: setup.job.turn_limit,
        referee: &mut referee,
        observer: &mut |_: &Match, _: &[Answer], _: &BotProcesses| ControlFlow::Continue(()),
    }
    .play(match_log.processes(drill.setup.game))?;
    Ok(match referee.inner.forfeits.into_values().next() {
        Some(forfeit) => Err(forfeit),
        None => Ok(drill.verdict(&game) == Some(true)),
    })
}
