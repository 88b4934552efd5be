//! Runs a league's cups when they are due, and when the organiser asks for one.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use botliga_runner::catch_panic;
use jiff::Timestamp;
use tracing::{error, info};

use crate::error::Result;
use crate::schedule::Past;
use crate::{CupOrder, Executor, League, LeagueError, Progress, Schedule};

/// The wall clock is read this often, since it may be set and the machine may sleep.
const CHECK_INTERVAL: Duration = Duration::from_secs(10);
const RETRY_INTERVAL: Duration = Duration::from_secs(300);

/// Decides when a served league plays a cup. One thread calls [`CupScheduler::run`].
pub struct CupScheduler {
    league: League,
    schedule: Schedule,
    state: Mutex<CupState>,
    wake_up: Condvar,
}

/// What a [`CupScheduler`] is doing.
#[derive(Clone, Default)]
pub struct CupState {
    /// The organiser has asked for a cup, and it has not ended yet.
    is_wanted: bool,
    /// How far the running cup has come.
    pub progress: Option<Progress>,
    /// Why the last attempt failed. It may name the host's files.
    pub trouble: Option<String>,
}

impl CupState {
    /// Whether a cup is being played, or is about to start.
    pub fn is_running(&self) -> bool {
        self.is_wanted || self.progress.is_some()
    }
}

impl CupScheduler {
    /// It starts no cup until it is run.
    pub fn new(league: League, schedule: Schedule) -> Self {
        Self { league, schedule, state: Mutex::default(), wake_up: Condvar::new() }
    }

    /// What it is doing now.
    pub fn state(&self) -> CupState {
        self.lock_state().clone()
    }

    /// When the next scheduled cup starts, in Unix seconds.
    pub fn next_cup_at(&self) -> Option<i64> {
        self.schedule.next_after(Timestamp::now()).map(Timestamp::as_second)
    }

    /// Asks for a cup now. Returns false if one is running already.
    pub fn order_cup(&self) -> bool {
        let mut state = self.lock_state();
        let is_free = !state.is_running();
        state.is_wanted |= is_free;
        self.wake_up.notify_one();
        is_free
    }

    /// Makes [`CupScheduler::run`] look at its `stop` flag.
    pub fn wake(&self) {
        // With the lock held, the thread cannot be between its check of the flag and its wait.
        let _state = self.lock_state();
        self.wake_up.notify_one();
    }

    /// Plays each cup that is due until `stop` is set. Each cup gets a new executor.
    pub fn run<E: Executor>(&self, stop: &AtomicBool, new_executor: impl Fn() -> E) {
        let is_stopped = || stop.load(Ordering::Relaxed);
        while !is_stopped() {
            let is_wanted = self.state().is_wanted;
            let attempt = || self.run_cup_if_due(is_wanted, &new_executor());
            let trouble = match catch_panic(attempt) {
                // Another process may be running the cup. If that one dies, we go on with it.
                Ok(()) | Err(LeagueError::Stopped | LeagueError::CupRunning) => None,
                Err(cause) => {
                    error!("the cup cannot go on: {cause}");
                    Some(cause.to_string())
                }
            };
            let wait = if trouble.is_some() { RETRY_INTERVAL } else { CHECK_INTERVAL };
            let mut state = self.lock_state();
            *state = CupState { is_wanted: state.is_wanted && !is_wanted, progress: None, trouble };
            let is_idle = |state: &mut CupState| !state.is_wanted && !is_stopped();
            drop(self.wake_up.wait_timeout_while(state, wait, is_idle));
        }
    }

    fn run_cup_if_due(&self, is_wanted: bool, executor: &dyn Executor) -> Result<()> {
        let league = self.league.in_season(None)?;
        let unfinished = league.unfinished_cup()?;
        let slot = self.schedule.owed_by(Timestamp::now(), past_of(&league)?);
        if !is_wanted && unfinished.is_none() && slot.is_none() {
            return Ok(());
        }
        // With these, a cup that another process has just played is not played again.
        let (seed, slot) = (unfinished.map(|cup| cup.seed), slot.map(Timestamp::as_second));
        let order = CupOrder { seed, slot, ..CupOrder::default() };
        let cup = league.run_cup(order, executor, |progress| {
            if self.lock_state().progress.replace(progress).is_none() {
                info!("cup {} is on, with {} matches played", progress.cup, progress.played);
            }
        })?;
        info!("cup {} has ended", cup.number);
        Ok(())
    }

    fn lock_state(&self) -> MutexGuard<'_, CupState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn past_of(league: &League) -> Result<Past> {
    let moment = |unix_s| Timestamp::from_second(unix_s).ok();
    Ok(Past {
        ready_at: league.had_two_entries_at()?.and_then(moment),
        last_cup_started_at: league.last_cup()?.and_then(|cup| moment(cup.started_at)),
    })
}
