//! One match between entries that have been built.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use botliga_bots::{Bot, BotProcesses, Invocation, Program};
use botliga_games::{Answer, Match, MatchResult};
use botliga_protocol::recording::{Header, Last, Turn, Writer};
use botliga_runner::{MatchLoop, Observer, RunError};
use botliga_sandbox::Sandbox;

use super::match_log::MatchLog;
use super::referee::CupReferee;
use super::seat::SeatSetup;
use crate::error::Result;
use crate::{Job, Outcome, Side};

/// Who plays a side.
pub(super) enum Player {
    House(&'static str),
    Program { start: Invocation, folder: PathBuf },
}

pub(super) struct SandboxedMatch<'a> {
    pub job: &'a Job,
    /// One for each side.
    pub players: &'a [Player],
    pub sandbox: &'a Sandbox,
    pub stop: &'a AtomicBool,
}

impl SandboxedMatch<'_> {
    pub fn play(&self) -> Result<Outcome> {
        let mut game = Match::new(self.job.rules.setup.with_seed(self.job.seed))?;
        let lineup = game.state().lineup();
        for (seat, side) in lineup.iter().enumerate() {
            game.name_seat(seat, &self.job.sides[*side].name);
        }
        let names = self.job.sides.iter().map(|side| side.name.clone()).collect();
        let mut recorder = MemoryRecorder(Writer::new(Vec::new(), &Header::new(&game, names))?);
        let match_log = MatchLog::new(lineup.clone(), self.players.len());
        let setups = lineup.iter().enumerate().filter_map(|(seat, side)| self.setup(seat, *side));
        let mut referee = CupReferee::new(&game, setups, &match_log, self.stop);
        let processes = match_log.processes(game.setup().game);
        MatchLoop {
            game: &mut game,
            bots: &self.bots(),
            turn_limit: self.job.turn_limit,
            referee: &mut referee,
            observer: &mut recorder,
        }
        .play(processes)?;

        let (mut forfeits, mut notes) = (vec![None; self.players.len()], match_log.take());
        for (seat, forfeit) in &referee.forfeits {
            if forfeits[lineup[*seat]].is_none() {
                notes[lineup[*seat]].extend(forfeit.as_notes(game.state().turn(), *seat));
                forfeits[lineup[*seat]] = Some(forfeit.clone());
            }
        }
        let mut thinking_ms = vec![0; self.players.len()];
        for (seat, wait) in &referee.waits {
            let longest = &mut thinking_ms[lineup[*seat]];
            *longest = (*longest).max(wait.as_millis() as u64);
        }
        let is_forfeit = !referee.forfeits.is_empty();
        let result =
            game.result(if is_forfeit { MatchResult::STOPPED } else { MatchResult::TURN_LIMIT });
        let recording = recorder.0.finish(&Last::new(&game, result.clone()))?;
        Ok(Outcome { result: Some(result), forfeits, recording, notes, thinking_ms })
    }

    pub fn bots(&self) -> Vec<Bot> {
        let bot = |(player, side): (&Player, &Side)| match player {
            Player::House(name) => Bot::House(name),
            Player::Program { start, .. } => {
                Bot::Program(Program::new(side.name.clone(), start.clone()))
            }
        };
        self.players.iter().zip(&self.job.sides).map(bot).collect()
    }

    /// `None` for a house bot.
    pub fn setup(&self, seat: usize, side: usize) -> Option<SeatSetup<'_>> {
        let Player::Program { start, .. } = &self.players[side] else { return None };
        let (name, limits) = (&self.job.sides[side].name, self.job.rules.limits);
        Some(SeatSetup { number: seat, name, start, sandbox: self.sandbox, limits })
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
