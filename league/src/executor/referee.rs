//! Waits for each turn's answers, and decides who forfeits. No bot ever misses a turn here.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use botliga_bots::{BotAnswer, BotProcesses, Crash, Program};
use botliga_games::{Answer, Match};
use botliga_runner::Referee;
use botliga_sandbox::SLICE;
use tokio::time::{Instant, sleep_until};

use super::match_log::MatchLog;
use super::seat::{AfterCrash, History, Seat, SeatSetup};
use crate::error::Result;
use crate::{Forfeit, LeagueError};

/// Bots that answer promptly are checked after only one slice in this many.
const SLICES_BETWEEN_FULL_CHECKS: u32 = 10;

pub(super) struct CupReferee<'a> {
    /// By seat, for each program.
    setups: BTreeMap<usize, SeatSetup<'a>>,
    /// The programs that have started, and have not forfeited.
    seats: BTreeMap<usize, Seat<'a>>,
    history: History,
    match_log: &'a MatchLog,
    stop: &'a AtomicBool,
    slice_ends_at: Instant,
    slices: u32,
    asked_at: Instant,
    /// By seat, how long the match has waited for it.
    pub waits: BTreeMap<usize, Duration>,
    /// By seat.
    pub forfeits: BTreeMap<usize, Forfeit>,
}

impl Referee for CupReferee<'_> {
    type Error = LeagueError;

    fn start_seat(&mut self, seat: usize, _: &Program, processes: &mut BotProcesses) -> Result<()> {
        self.seats.insert(seat, Seat::start(self.setups[&seat].clone(), processes)?);
        Ok(())
    }

    async fn collect_answers(
        &mut self,
        game: &Match,
        processes: &mut BotProcesses,
        answers: &mut [Answer],
    ) -> Result<ControlFlow<()>> {
        self.match_log.begin_turn(game.state().turn());
        self.asked_at = Instant::now();
        self.seats.values_mut().for_each(|seat| seat.ask(game, processes));
        let waited = self.wait_for_all(game, processes, answers).await;
        self.seats.values_mut().for_each(Seat::resume);
        waited?;
        if !self.forfeits.is_empty() {
            return Ok(ControlFlow::Break(()));
        }
        if !self.seats.is_empty() {
            self.history.answers.push(answers.to_vec());
        }
        Ok(ControlFlow::Continue(()))
    }

    /// A match may be over between two checks.
    fn end_match(&mut self, processes: &mut BotProcesses) {
        self.check_seats(processes, false, true);
    }
}

impl<'a> CupReferee<'a> {
    /// `game` has played no turn yet.
    pub fn new(
        game: &Match,
        setups: impl Iterator<Item = SeatSetup<'a>>,
        match_log: &'a MatchLog,
        stop: &'a AtomicBool,
    ) -> Self {
        Self {
            setups: setups.map(|setup| (setup.number, setup)).collect(),
            seats: BTreeMap::new(),
            history: History { start: game.clone(), answers: Vec::new() },
            match_log,
            stop,
            slice_ends_at: Instant::now() + SLICE,
            slices: 0,
            asked_at: Instant::now(),
            waits: BTreeMap::new(),
            forfeits: BTreeMap::new(),
        }
    }

    /// Returns when every program has answered or forfeited, so that chance never decides which
    /// of two faults on one turn came first.
    async fn wait_for_all(
        &mut self,
        game: &Match,
        processes: &mut BotProcesses,
        answers: &mut [Answer],
    ) -> Result<()> {
        let mut is_whole_slice = false;
        loop {
            if self.stop.load(Ordering::Relaxed) {
                return Err(LeagueError::Stopped);
            }
            if !self.seats.values().any(|seat| seat.is_awaited) {
                break;
            }
            self.seats.values_mut().for_each(|seat| seat.pause_if_done(processes));
            let slice_ends_at = self.slice_ends_at;
            let slice_ends = async {
                sleep_until(slice_ends_at).await;
                // Lets an answer that has already arrived be read first.
                tokio::task::yield_now().await;
            };
            tokio::select! {
                biased;
                reply = processes.next_answer() => self.take_reply(reply, game, processes, answers)?,
                () = slice_ends => {
                    self.end_slice(processes, is_whole_slice);
                    is_whole_slice = true;
                }
            }
        }
        if Instant::now() >= self.slice_ends_at {
            self.end_slice(processes, false);
        }
        Ok(())
    }

    fn take_reply(
        &mut self,
        BotAnswer { seat: number, answer, .. }: BotAnswer,
        game: &Match,
        processes: &mut BotProcesses,
        answers: &mut [Answer],
    ) -> Result<()> {
        if let Some(crash) = processes.vitals(number).and_then(|vitals| vitals.crash) {
            return self.take_crash(number, crash, game, processes);
        }
        let Some(seat) = self.seats.get_mut(&number) else { return Ok(()) };
        match seat.take_answer(answer, &self.history, processes) {
            Ok(Some(answer)) => {
                answers[number] = answer;
                self.end_wait(number);
            }
            Ok(None) => seat.ask(game, processes),
            Err(forfeit) => self.forfeit(number, forfeit, processes),
        }
        Ok(())
    }

    fn take_crash(
        &mut self,
        number: usize,
        crash: Crash,
        game: &Match,
        processes: &mut BotProcesses,
    ) -> Result<()> {
        let Some(seat) = self.seats.get_mut(&number) else { return Ok(()) };
        match seat.judge_crash(crash.clone())? {
            AfterCrash::Restart => {
                self.match_log.restart_seat(number, seat.has_answered);
                seat.restart(&crash, &self.history, processes)?;
                seat.ask(game, processes);
            }
            AfterCrash::Forfeit(forfeit) => self.forfeit(number, forfeit, processes),
        }
        Ok(())
    }

    fn end_slice(&mut self, processes: &mut BotProcesses, is_whole_slice: bool) {
        self.slices += 1;
        let is_full_check = self.slices.is_multiple_of(SLICES_BETWEEN_FULL_CHECKS);
        self.check_seats(processes, is_whole_slice, is_full_check);
        self.slice_ends_at = Instant::now() + random_slice();
    }

    fn check_seats(
        &mut self,
        processes: &mut BotProcesses,
        is_whole_slice: bool,
        checks_all: bool,
    ) {
        let mut forfeits = Vec::new();
        for (number, seat) in &mut self.seats {
            let was_awaited = seat.is_awaited && is_whole_slice;
            if (was_awaited || checks_all || seat.needs_frequent_checks())
                && let Err(forfeit) = seat.check(processes, was_awaited)
            {
                forfeits.push((*number, forfeit));
            }
        }
        for (number, forfeit) in forfeits {
            self.forfeit(number, forfeit, processes);
        }
    }

    fn end_wait(&mut self, number: usize) {
        *self.waits.entry(number).or_default() += self.asked_at.elapsed();
    }

    fn forfeit(&mut self, number: usize, forfeit: Forfeit, processes: &mut BotProcesses) {
        self.end_wait(number);
        processes.kill(number);
        self.seats.remove(&number);
        self.forfeits.insert(number, forfeit);
    }
}

/// [`SLICE`] on average. A bot that knew when it is sampled could hide between the samples.
fn random_slice() -> Duration {
    let share = getrandom::u32().map_or(0.5, |number| f64::from(number) / f64::from(u32::MAX));
    SLICE.mul_f64(2.0 * share)
}
