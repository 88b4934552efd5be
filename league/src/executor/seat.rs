//! One program's process in a cup's match: its time bank, and its restart after a kill.

use std::process::ExitStatus;
use std::time::Duration;

use botliga_bots::{BotProcesses, Crash, Invocation, Program};
use botliga_games::{Answer, Match};
use botliga_protocol::FIRST_ANSWER_TIMEOUT;
use botliga_runner::offer_turn;
use botliga_sandbox::{Meter, Sandbox};

use super::was_killed;
use crate::error::Result;
use crate::{Fault, Forfeit, LeagueError, Limits};

/// About what it costs us to read a line, which a flood would otherwise get for free.
const COST_OF_A_LINE: Duration = Duration::from_micros(1);

/// What starts a seat's process.
#[derive(Clone)]
pub(super) struct SeatSetup<'a> {
    pub number: usize,
    pub name: &'a str,
    pub start: &'a Invocation,
    pub sandbox: &'a Sandbox,
    pub limits: Limits,
}

/// The turns that a match has played.
pub(super) struct History {
    /// The match before its first turn.
    pub start: Match,
    /// For each turn, every seat's answer.
    pub answers: Vec<Vec<Answer>>,
}

pub(super) struct Seat<'a> {
    setup: SeatSetup<'a>,
    meter: Meter,
    pub has_answered: bool,
    /// It has not answered the current turn yet.
    pub is_awaited: bool,
    lines_paid_for: u64,
    simulation_paid_for: Duration,
    /// It has used more than a turn adds. A seat that never does is not worth pausing.
    has_drawn_on_bank: bool,
    was_restarted: bool,
    catch_up: Option<CatchUp>,
}

/// A restarted process is shown the earlier turns again, so that it remembers them.
struct CatchUp {
    /// The match at the turn that the process is being shown.
    game: Match,
    /// What was missing from the bank of the process that was killed.
    time_spent: Duration,
}

/// What follows when a seat's process ends early.
pub(super) enum AfterCrash {
    Restart,
    Forfeit(Forfeit),
}

impl<'a> Seat<'a> {
    pub fn start(setup: SeatSetup<'a>, processes: &mut BotProcesses) -> Result<Self> {
        let mut meter = setup.sandbox.meter(setup.limits.into(), FIRST_ANSWER_TIMEOUT);
        let program = Program::new(setup.name.to_owned(), meter.attach(setup.start.clone())?);
        processes.spawn(setup.number, &program)?;
        Ok(Self {
            setup,
            meter,
            has_answered: false,
            is_awaited: false,
            lines_paid_for: 0,
            simulation_paid_for: Duration::ZERO,
            has_drawn_on_bank: false,
            was_restarted: false,
            catch_up: None,
        })
    }

    /// Shows it the current turn, or the next one that it has to catch up on.
    pub fn ask(&mut self, game: &Match, processes: &mut BotProcesses) {
        self.is_awaited = true;
        self.meter.earn(Duration::from_millis(self.setup.limits.turn_ms));
        let shown = self.catch_up.as_ref().map_or(game, |catch_up| &catch_up.game);
        offer_turn(shown, self.setup.number, processes);
    }

    /// Returns `answer` if it is for the current turn. Otherwise the seat must be asked again.
    pub fn take_answer(
        &mut self,
        answer: Answer,
        history: &History,
        processes: &BotProcesses,
    ) -> Result<Option<Answer>, Forfeit> {
        if !self.has_answered {
            // What it took to start is not taken from its bank.
            self.check(processes, false)?;
            self.meter.refill(Duration::from_millis(self.setup.limits.time_bank_ms));
            self.has_answered = true;
        }
        let Some(CatchUp { game, time_spent }) = &mut self.catch_up else {
            self.is_awaited = false;
            return Ok(Some(answer));
        };
        // Once it answers differently, it could use the remaining turns to think for free.
        let recorded = &history.answers[game.turns_played() as usize];
        game.step(recorded);
        let is_repeating = answer == recorded[self.setup.number];
        if !is_repeating || game.turns_played() as usize == history.answers.len() {
            self.meter.spend(time_spent.saturating_sub(self.meter.time_spent()));
            self.catch_up = None;
        }
        Ok(None)
    }

    /// Charges what it has used, and fails if it is over a limit.
    pub fn check(&mut self, processes: &BotProcesses, was_awaited: bool) -> Result<(), Forfeit> {
        let Some(vitals) = processes.vitals(self.setup.number) else { return Ok(()) };
        let new_lines = u32::try_from(vitals.lines_printed - self.lines_paid_for);
        self.meter.spend(COST_OF_A_LINE * new_lines.unwrap_or(u32::MAX));
        self.lines_paid_for = vitals.lines_printed;
        self.meter.spend(vitals.simulations.cpu_time - self.simulation_paid_for);
        self.simulation_paid_for = vitals.simulations.cpu_time;
        // It pays for the CPU time of a simulation, and so not for sleeping through it too.
        let was_awaited = was_awaited && !vitals.simulations.is_running;
        let checked = self.meter.check(vitals.process_id, was_awaited);
        self.has_drawn_on_bank |= self.has_answered && !self.meter.time_spent().is_zero();
        checked.map_err(|breach| self.with_advice(breach.into()))
    }

    pub fn needs_frequent_checks(&self) -> bool {
        self.meter.needs_frequent_checks()
    }

    /// Stops it while the match waits for other seats. If it went on computing, a slow opponent
    /// could empty its bank.
    pub fn pause_if_done(&mut self, processes: &BotProcesses) {
        if !self.is_awaited
            && self.has_drawn_on_bank
            && let Some(root) = processes.vitals(self.setup.number).and_then(|it| it.process_id)
        {
            self.meter.pause(root);
        }
    }

    pub fn resume(&mut self) {
        self.meter.resume();
    }

    /// A bot can end itself in the same ways as its host can end it. So such an end gets one
    /// restart, which gains the bot nothing. After that, only the host's own evidence excuses it.
    pub fn judge_crash(&self, crash: Crash) -> Result<AfterCrash> {
        if let Err(breach) = self.meter.check_memory_kill() {
            return Ok(AfterCrash::Forfeit(breach.into()));
        }
        let may_be_the_host = !self.has_answered || crash.status.is_some_and(was_killed);
        if may_be_the_host && !self.was_restarted {
            return Ok(AfterCrash::Restart);
        }
        match self.hosts_fault(&crash) {
            Some(cause) => Err(LeagueError::Host(format!(
                "{} was killed twice in one match, because {cause}",
                self.setup.name
            ))),
            None => Ok(AfterCrash::Forfeit(Forfeit { fault: Fault::Crash, detail: crash.report })),
        }
    }

    /// Starts a new process. The match stays where it is, and so does the seat's bank, unless
    /// the host is known to be at fault.
    pub fn restart(
        &mut self,
        crash: &Crash,
        history: &History,
        processes: &mut BotProcesses,
    ) -> Result<()> {
        let is_excused = self.hosts_fault(crash).is_some();
        let time_spent = if is_excused { Duration::ZERO } else { self.meter.time_spent() };
        processes.kill(self.setup.number);
        *self = Self { was_restarted: true, ..Self::start(self.setup.clone(), processes)? };
        if history.answers.is_empty() {
            self.meter.spend(time_spent);
        } else {
            self.catch_up = Some(CatchUp { game: history.start.clone(), time_spent });
        }
        Ok(())
    }

    /// What shows that the host killed the process. A bot cannot fake any of it.
    fn hosts_fault(&self, crash: &Crash) -> Option<&'static str> {
        let status = crash.status.filter(|status| was_killed(*status))?;
        if self.meter.host_ran_out_of_memory() {
            Some("this computer ran out of memory; play fewer matches at once")
        } else if self.setup.sandbox.is_on() && ended_by_a_signal(status) {
            // A signal inside the sandbox reaches us as bubblewrap's exit code.
            Some("something on this computer ended its sandbox")
        } else {
            None
        }
    }

    fn with_advice(&self, mut forfeit: Forfeit) -> Forfeit {
        if forfeit.fault == Fault::Time {
            let turn_ms = self.setup.limits.turn_ms;
            forfeit.detail += &if self.has_answered {
                format!(
                    " in hand, to which each turn adds {turn_ms} ms; \
                     is it slow, or in an endless loop?"
                )
            } else {
                " for a first answer; is it in an endless loop, or does it not flush its output?"
                    .to_owned()
            };
        }
        forfeit
    }
}

fn ended_by_a_signal(status: ExitStatus) -> bool {
    status.code().is_none()
}
