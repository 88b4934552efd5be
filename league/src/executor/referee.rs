//! Waits for each turn's answers, and decides who forfeits. No bot ever misses a turn here.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use botliga_bots::{BotAnswer, BotProcesses, Program};
use botliga_games::{Answer, Match};
use botliga_protocol::FIRST_ANSWER_TIMEOUT;
use botliga_runner::{Referee, offer_turn};
use tokio::time::{Instant, sleep_until};

use super::match_log::MatchLog;
use super::was_killed;
use crate::error::Result;
use crate::{Fault, Forfeit, LeagueError, Limits};
use botliga_sandbox::Sandbox;
use botliga_sandbox::{Meter, SLICE};

/// Bots that answer promptly are looked at on only one slice in this many.
const SLICES_BETWEEN_ROUNDS: u32 = 10;
/// About what it costs us to read a line, which a flood would otherwise get for free.
const PRICE_OF_A_LINE: Duration = Duration::from_micros(1);

pub(super) struct CupReferee<'a> {
    sandbox: &'a Sandbox,
    match_log: &'a MatchLog,
    limits: Limits,
    stop: &'a AtomicBool,
    seats: BTreeMap<usize, Seat>,
    next_look: Instant,
    looks: u32,
    /// By seat.
    pub forfeits: BTreeMap<usize, Forfeit>,
    /// A bot ended in a way that the host could have caused.
    pub suspects_the_host: bool,
}

struct Seat {
    meter: Meter,
    has_answered: bool,
    is_awaited: bool,
    lines_paid_for: u64,
}

impl Referee for CupReferee<'_> {
    type Error = LeagueError;

    fn start_seat(
        &mut self,
        seat: usize,
        program: &Program,
        processes: &mut BotProcesses,
    ) -> Result<()> {
        let meter = self.sandbox.meter(self.limits.into(), FIRST_ANSWER_TIMEOUT);
        self.seats.insert(
            seat,
            Seat { meter, has_answered: false, is_awaited: false, lines_paid_for: 0 },
        );
        Ok(processes.spawn(seat, program)?)
    }

    async fn collect_answers(
        &mut self,
        game: &Match,
        processes: &mut BotProcesses,
        answers: &mut [Answer],
    ) -> Result<ControlFlow<()>> {
        self.match_log.begin_turn(game.state().turn());
        for seat in self.seats.keys() {
            offer_turn(game, *seat, processes);
        }
        self.collect(processes, answers).await?;
        Ok(if self.forfeits.is_empty() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        })
    }

    /// A match may be over between two rounds.
    fn end_match(&mut self, processes: &mut BotProcesses) {
        for number in self.seats.keys().copied().collect::<Vec<_>>() {
            self.look_at(number, processes, false);
        }
    }
}

impl<'a> CupReferee<'a> {
    pub fn new(
        sandbox: &'a Sandbox,
        limits: Limits,
        stop: &'a AtomicBool,
        match_log: &'a MatchLog,
    ) -> Self {
        Self {
            sandbox,
            match_log,
            limits,
            stop,
            seats: BTreeMap::new(),
            next_look: Instant::now() + SLICE,
            looks: 0,
            forfeits: BTreeMap::new(),
            suspects_the_host: false,
        }
    }

    /// Returns when every program has answered or forfeited, so that chance never decides which
    /// of two faults on one turn came first.
    async fn collect(
        &mut self,
        processes: &mut BotProcesses,
        answers: &mut [Answer],
    ) -> Result<()> {
        for seat in self.seats.values_mut() {
            seat.is_awaited = true;
            seat.meter.earn(Duration::from_millis(self.limits.turn_ms));
        }
        let mut is_whole_slice = false;
        loop {
            if self.stop.load(Ordering::Relaxed) {
                return Err(LeagueError::Stopped);
            }
            if !self.seats.values().any(|seat| seat.is_awaited) {
                break;
            }
            let slice_ends = async {
                sleep_until(self.next_look).await;
                // Lets an answer that has already arrived be read first.
                tokio::task::yield_now().await;
            };
            tokio::select! {
                biased;
                answer = processes.next_answer() => self.take(answer, processes, answers),
                () = slice_ends => {
                    self.look_around(processes, is_whole_slice);
                    is_whole_slice = true;
                }
            }
        }
        if Instant::now() >= self.next_look {
            self.look_around(processes, false);
        }
        Ok(())
    }

    fn take(&mut self, reply: BotAnswer, processes: &mut BotProcesses, answers: &mut [Answer]) {
        let BotAnswer { seat: number, answer, .. } = reply;
        if let Some(crash) = processes.vitals(number).and_then(|vitals| vitals.crash) {
            let has_answered = self.seats.remove(&number).is_some_and(|seat| seat.has_answered);
            self.suspects_the_host |= !has_answered || crash.status.is_some_and(was_killed);
            self.forfeits.insert(number, Forfeit { fault: Fault::Crash, detail: crash.report });
            return;
        }
        answers[number] = answer;
        if self.seats.get(&number).is_some_and(|seat| !seat.has_answered) {
            // What it took to start is not taken from its bank.
            self.look_at(number, processes, false);
        }
        if let Some(seat) = self.seats.get_mut(&number) {
            seat.is_awaited = false;
            if !std::mem::replace(&mut seat.has_answered, true) {
                seat.meter.refill(Duration::from_millis(self.limits.time_bank_ms));
            }
        }
    }

    fn look_around(&mut self, processes: &mut BotProcesses, is_whole_slice: bool) {
        self.looks += 1;
        let is_round = self.looks.is_multiple_of(SLICES_BETWEEN_ROUNDS);
        let seats =
            self.seats.iter().map(|(number, it)| (*number, it.is_awaited && is_whole_slice));
        for (number, was_awaited) in seats.collect::<Vec<_>>() {
            if was_awaited || is_round {
                self.look_at(number, processes, was_awaited);
            }
        }
        self.next_look = Instant::now() + SLICE;
    }

    fn look_at(&mut self, number: usize, processes: &mut BotProcesses, was_awaited: bool) {
        let (Some(seat), Some(vitals)) = (self.seats.get_mut(&number), processes.vitals(number))
        else {
            return;
        };
        let new_lines = u32::try_from(vitals.lines_printed - seat.lines_paid_for);
        seat.meter.spend(PRICE_OF_A_LINE * new_lines.unwrap_or(u32::MAX));
        seat.lines_paid_for = vitals.lines_printed;
        if let Err(mut forfeit) =
            seat.meter.look(vitals.process_id, was_awaited).map_err(Forfeit::from)
        {
            if forfeit.fault == Fault::Time {
                forfeit.detail += &if seat.has_answered {
                    let turn_ms = self.limits.turn_ms;
                    format!(
                        " in hand, to which each turn adds {turn_ms} ms; is it slow, or in an endless loop?"
                    )
                } else {
                    " for a first answer; is it in an endless loop, or does it not flush its output?".to_owned()
                };
            }
            self.seats.remove(&number);
            self.forfeits.insert(number, forfeit);
            processes.kill(number);
        }
    }
}
