//! The thread that runs cups, when they are due and when the organiser asks.

use std::sync::atomic::Ordering;
use std::sync::{Condvar, Mutex};
use std::time::Duration;

use botliga_league::{CupOrder, League, LeagueError, Progress};
use jiff::Timestamp;
use tracing::{error, info};

use super::schedule::Past;
use super::{LeagueHost, lock};

/// The wall clock is read this often, since it may be set and the machine may sleep.
const LOOK_GAP: Duration = Duration::from_secs(10);
const RETRY_GAP: Duration = Duration::from_secs(300);

#[derive(Default)]
pub(super) struct CupScheduler {
    state: Mutex<CupState>,
    bell: Condvar,
}

#[derive(Clone, Default)]
pub(super) struct CupState {
    /// The organiser has asked for a cup, and it has yet to end.
    is_wanted: bool,
    pub progress: Option<Progress>,
    /// Why the last attempt failed. It may name the host's files.
    pub trouble: Option<String>,
}

impl CupState {
    pub fn is_running(&self) -> bool {
        self.is_wanted || self.progress.is_some()
    }
}

impl CupScheduler {
    pub fn state(&self) -> CupState {
        lock(&self.state).clone()
    }

    /// Returns false if a cup is on already.
    pub fn order_cup(&self) -> bool {
        let mut state = lock(&self.state);
        let is_free = !state.is_running();
        state.is_wanted |= is_free;
        self.bell.notify_one();
        is_free
    }

    pub fn wake(&self) {
        // With the lock, the thread is either waiting or has yet to look at why it would.
        let _state = lock(&self.state);
        self.bell.notify_one();
    }
}

impl LeagueHost {
    pub(super) fn run_cups(&self) {
        let is_stopped = || self.stop.load(Ordering::Relaxed);
        while !is_stopped() {
            let is_wanted = self.cup_scheduler.state().is_wanted;
            let trouble = match self.run_cup_if_due(is_wanted) {
                // Another process has the cup. If that one dies, we go on with it.
                Ok(()) | Err(LeagueError::Stopped | LeagueError::CupRunning) => None,
                Err(cause) => {
                    error!("the cup cannot go on: {cause}");
                    Some(cause.to_string())
                }
            };
            let gap = if trouble.is_some() { RETRY_GAP } else { LOOK_GAP };
            let mut state = lock(&self.cup_scheduler.state);
            *state = CupState { is_wanted: state.is_wanted && !is_wanted, progress: None, trouble };
            let is_idle = |state: &mut CupState| !state.is_wanted && !is_stopped();
            drop(self.cup_scheduler.bell.wait_timeout_while(state, gap, is_idle));
        }
    }

    fn run_cup_if_due(&self, is_wanted: bool) -> Result<(), LeagueError> {
        let unfinished = self.league.unfinished_cup()?;
        let slot = self.schedule.owed_by(Timestamp::now(), past_of(&self.league)?);
        if !is_wanted && unfinished.is_none() && slot.is_none() {
            return Ok(());
        }
        // With these, a cup that another process has just played is not played again.
        let order =
            CupOrder { seed: unfinished.map(|cup| cup.seed), slot: slot.map(Timestamp::as_second) };
        let cup = self.league.run_cup(order, &self.executor(), |progress| {
            if lock(&self.cup_scheduler.state).progress.replace(progress).is_none() {
                info!("cup {} is on, with {} matches played", progress.cup, progress.played);
                self.standings.forget();
            }
        })?;
        self.standings.forget();
        info!("cup {} has ended", cup.number);
        Ok(())
    }
}

fn past_of(league: &League) -> Result<Past, LeagueError> {
    let mut entered_at = Vec::new();
    for entrant in league.entrants()?.iter().filter(|entrant| !entrant.is_retired) {
        entered_at.extend(league.versions(entrant.id)?.first().map(|first| first.added_at));
    }
    entered_at.sort_unstable();
    let moment = |unix_s| Timestamp::from_second(unix_s).ok();
    Ok(Past {
        ready_at: entered_at.get(1).copied().and_then(moment),
        last_cup_started_at: league.cups()?.last().and_then(|cup| moment(cup.started_at)),
    })
}
