//! The referee outside cups: a program that is too slow misses its turn.

use std::ops::ControlFlow;
use std::time::Duration;

use botliga_bots::{BotAnswer, BotProcesses, Program};
use botliga_games::{Answer, Match};
use tokio::time::{Instant, timeout_at};

use crate::{Referee, RunError, offer_turn};

pub(crate) struct TimeoutReferee {
    /// `None` waits without a limit.
    turn_timeout: Option<Duration>,
    program_seats: Vec<usize>,
}

impl TimeoutReferee {
    pub fn new(turn_timeout: Option<Duration>) -> Self {
        Self { turn_timeout, program_seats: Vec::new() }
    }
}

impl Referee for TimeoutReferee {
    type Error = RunError;

    fn start_seat(
        &mut self,
        seat: usize,
        program: &Program,
        processes: &mut BotProcesses,
    ) -> Result<(), RunError> {
        self.program_seats.push(seat);
        Ok(processes.spawn(seat, program)?)
    }

    /// Waits until each seat has answered or has run out of time.
    async fn collect_answers(
        &mut self,
        game: &Match,
        processes: &mut BotProcesses,
        answers: &mut [Answer],
    ) -> Result<ControlFlow<()>, RunError> {
        let mut awaited = self.program_seats.clone();
        awaited.retain(|seat| offer_turn(game, *seat, processes));
        if awaited.is_empty() {
            return Ok(ControlFlow::Continue(()));
        }
        let (turn_ticket, offered_at) = (u64::from(game.state().turn()), Instant::now());
        while !awaited.is_empty() {
            let first_deadline = self.turn_timeout.and_then(|timeout| {
                let deadline =
                    |seat: &usize| (processes.deadline(*seat, offered_at, timeout), *seat, timeout);
                awaited.iter().map(deadline).min()
            });
            let BotAnswer { seat, ticket, answer } = match first_deadline {
                None => processes.next_answer().await,
                Some((deadline, seat, timeout)) => {
                    timeout_at(deadline, processes.next_answer()).await.unwrap_or_else(|_| {
                        processes.report_timeout(seat, timeout);
                        BotAnswer { seat, ticket: turn_ticket, answer: Answer::Missed }
                    })
                }
            };
            if ticket == turn_ticket
                && let Some(place) = awaited.iter().position(|waiting| *waiting == seat)
            {
                awaited.swap_remove(place);
                answers[seat] = answer;
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}
