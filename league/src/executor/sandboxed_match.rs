//! One match between entries that have been built.

use std::sync::atomic::AtomicBool;

use botliga_bots::{Bot, BotProcesses};
use botliga_games::{Answer, Match, MatchResult};
use botliga_protocol::recording::{Header, Last, Turn, Writer};

use super::match_log::MatchLog;
use super::referee::Referee;
use crate::error::Result;
use crate::{Job, Outcome};
use botliga_runner::{offer_turn, seat_bot, with_processes};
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
        let mut recording = Writer::new(Vec::new(), &Header::new(&game, names))?;
        let match_log = MatchLog::new(lineup.clone(), self.bots.len());
        let is_program = |seat: &usize| matches!(self.bots[lineup[*seat]], Bot::Program(_));
        let programs = (0..lineup.len()).filter(is_program);
        let mut referee = Referee::new(self.sandbox, self.job.rules.limits, self.stop, programs);

        with_processes(match_log.processes(game.setup().game), async |processes| {
            Ok(self
                .play_turns(&mut game, processes, &mut referee, &match_log, &mut recording)
                .await)
        })??;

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
        let recording = recording.finish(&Last::new(&game, result.clone()))?;
        let outcome = Outcome { result: Some(result), forfeits, recording, notes };
        Ok(Played { outcome, suspects_the_host: referee.suspects_the_host })
    }

    async fn play_turns(
        &self,
        game: &mut Match,
        processes: &mut BotProcesses,
        referee: &mut Referee<'_>,
        match_log: &MatchLog,
        recording: &mut Writer<Vec<u8>>,
    ) -> Result<()> {
        let mut house_bots = Vec::new();
        for (seat, side) in game.state().lineup().into_iter().enumerate() {
            house_bots.push(seat_bot(&self.bots[side], game.setup().game, seat, processes)?);
        }
        let mut answers = vec![Answer::Missed; house_bots.len()];
        while !game.is_over() && self.job.turn_limit != Some(game.turns_played()) {
            match_log.begin_turn(game.state().turn());
            offer_turn(game, processes, &house_bots, &mut answers);
            referee.collect(processes, &mut answers).await?;
            if !referee.forfeits.is_empty() {
                return Ok(());
            }
            recording.write_turn(&Turn::new(game, &answers))?;
            game.step(&answers);
        }
        referee.look_at_all(processes);
        Ok(())
    }
}
