//! One match between entries that have been built.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;

use botliga_bots::{Bot, BotProcesses};
use botliga_games::{Answer, Match, MatchResult};
use botliga_protocol::recording::{Header, Last, Turn, Writer};

use super::match_log::MatchLog;
use super::referee::CupReferee;
use crate::error::Result;
use crate::{Job, Outcome};
use botliga_runner::{MatchLoop, Observer, RunError};
use botliga_sandbox::Sandbox;

pub(super) struct SandboxedMatch<'a> {
    pub job: &'a Job,
    /// One for each side.
    pub bots: Vec<Bot>,
    pub sandbox: &'a Sandbox,
    pub stop: &'a AtomicBool,
}

pub(super) struct Played {
    pub outcome: Outcome,
    pub suspects_the_host: bool,
}

impl SandboxedMatch<'_> {
    pub fn play(&self) -> Result<Played> {
        let mut game = Match::new(self.job.rules.setup.with_seed(self.job.seed))?;
        let lineup = game.state().lineup();
        for (seat, side) in lineup.iter().enumerate() {
            game.name_seat(seat, &self.job.sides[*side].name);
        }
        let names = self.job.sides.iter().map(|side| side.name.clone()).collect();
        let mut recorder = MemoryRecorder(Writer::new(Vec::new(), &Header::new(&game, names))?);
        let match_log = MatchLog::new(lineup.clone(), self.bots.len());
        let mut referee =
            CupReferee::new(self.sandbox, self.job.rules.limits, self.stop, &match_log);
        let processes = match_log.processes(game.setup().game);
        MatchLoop {
            game: &mut game,
            bots: &self.bots,
            turn_limit: self.job.turn_limit,
            referee: &mut referee,
            observer: &mut recorder,
        }
        .play(processes)?;

        let (mut forfeits, mut notes) = (vec![None; self.bots.len()], match_log.take());
        for (seat, forfeit) in &referee.forfeits {
            if forfeits[lineup[*seat]].is_none() {
                notes[lineup[*seat]].extend(forfeit.as_notes(game.state().turn(), *seat));
                forfeits[lineup[*seat]] = Some(forfeit.clone());
            }
        }
        let is_forfeit = !referee.forfeits.is_empty();
        let result =
            game.result(if is_forfeit { MatchResult::STOPPED } else { MatchResult::TURN_LIMIT });
        let recording = recorder.0.finish(&Last::new(&game, result.clone()))?;
        let outcome = Outcome { result: Some(result), forfeits, recording, notes };
        Ok(Played { outcome, suspects_the_host: referee.suspects_the_host })
    }
}

/// A recording that is kept in memory, since it may go to another machine.
struct MemoryRecorder(Writer<Vec<u8>>);

impl Observer for MemoryRecorder {
    fn see_turn(
        &mut self,
        game: &Match,
        answers: &[Answer],
        _: &BotProcesses,
    ) -> Result<ControlFlow<()>, RunError> {
        self.0.write_turn(&Turn::new(game, answers))?;
        Ok(ControlFlow::Continue(()))
    }
}
