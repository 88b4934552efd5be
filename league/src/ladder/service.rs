//! Plays a served league's ladder in the background, and keeps its ratings ready for the pages.
//!
//! Each of several threads plays one meeting at a time, so a slow bot holds up only its own.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use botliga_runner::catch_panic;
use serde::Serialize;
use tracing::error;

use super::{Ladder, LadderRatings, TRIM_INTERVAL, lock};
use crate::cup::fresh_seed;
use crate::error::Result;
use crate::{Executor, League, LeagueError, Player};

/// A resting ladder looks this often for what other processes have changed.
const CHECK_INTERVAL: Duration = Duration::from_secs(3);
/// After the host has failed to play a version, the version waits this long.
const RETRY_INTERVAL: Duration = Duration::from_secs(300);
/// The next fit waits this many times as long as the last one took.
const PAUSE_FOR_EACH_FIT: u32 = 4;

/// Runs the ladder of whichever season is current.
pub struct LadderService {
    league: League,
    ladder: Mutex<Option<Arc<Ladder>>>,
    /// The lock of a chore is held while one thread does it.
    next_fit_at: Mutex<Instant>,
    next_trim_at: Mutex<Instant>,
    trials: Mutex<()>,
    meetings_in_play: AtomicUsize,
    /// What went wrong last, and when.
    trouble: Mutex<Option<(String, Instant)>>,
    /// It counts the calls of [`LadderService::wake`].
    wake_ups: Mutex<u64>,
    wake_up: Condvar,
}

/// What a [`LadderService`] is doing.
#[derive(Clone, Debug, Serialize)]
pub struct LadderState {
    /// False while it rests.
    pub is_playing: bool,
    /// What has gone wrong lately. It may name the host's files.
    #[serde(skip)]
    pub trouble: Option<String>,
}

impl LadderService {
    /// It plays nothing until it is run.
    pub fn new(league: League) -> Self {
        Self {
            league,
            ladder: Mutex::default(),
            next_fit_at: Mutex::new(Instant::now()),
            next_trim_at: Mutex::new(Instant::now()),
            trials: Mutex::default(),
            meetings_in_play: AtomicUsize::new(0),
            trouble: Mutex::default(),
            wake_ups: Mutex::default(),
            wake_up: Condvar::new(),
        }
    }

    /// The newest ratings in the season that `league` shows.
    pub fn ratings(&self, league: &League) -> Result<Arc<LadderRatings>> {
        let ladder = self.current_ladder()?;
        match ladder.league.season().number == league.season().number {
            true => Ok(ladder.ratings()),
            false => league.ladder_ratings().map(Arc::new),
        }
    }

    /// What it is doing now.
    pub fn state(&self) -> LadderState {
        let trouble = lock(&self.trouble).clone().filter(|(_, at)| at.elapsed() < RETRY_INTERVAL);
        let is_playing = self.meetings_in_play.load(Ordering::Relaxed) > 0;
        LadderState { is_playing, trouble: trouble.map(|(why, _)| why) }
    }

    /// Makes it look at once for new work, and at its `stop` flag.
    pub fn wake(&self) {
        *lock(&self.wake_ups) += 1;
        self.wake_up.notify_all();
    }

    /// Plays on `threads` threads until `stop` is set. `executor` should play one match at a time.
    pub fn run(&self, threads: usize, stop: &AtomicBool, executor: &(impl Executor + Sync)) {
        let play_until_stopped = || {
            loop {
                let wake_ups = *lock(&self.wake_ups);
                if stop.load(Ordering::Relaxed) {
                    return;
                }
                match catch_panic(|| self.play_next(executor, threads.div_ceil(2))) {
                    Ok(true) => {
                        // New results may give the resting threads work.
                        self.wake();
                        continue;
                    }
                    Ok(false) | Err(LeagueError::Stopped) => {}
                    Err(cause) => self.note_trouble(cause.to_string()),
                }
                let is_unchanged = |now: &mut u64| *now == wake_ups;
                drop(self.wake_up.wait_timeout_while(
                    lock(&self.wake_ups),
                    CHECK_INTERVAL,
                    is_unchanged,
                ));
            }
        };
        thread::scope(|scope| {
            for _ in 0..threads {
                let thread = thread::Builder::new().name("ladder".into());
                if let Err(cause) = thread.spawn_scoped(scope, play_until_stopped) {
                    self.note_trouble(cause.to_string());
                }
            }
        });
    }

    /// Returns whether it has played a meeting.
    fn play_next(&self, executor: &dyn Executor, most_slow_meetings: usize) -> Result<bool> {
        let ladder = self.current_ladder()?;
        self.do_chores(&ladder)?;
        if !ladder.league.options()?.has_ladder {
            return Ok(false);
        }
        if let Ok(_alone) = self.trials.try_lock() {
            ladder.league.try_untried_versions(executor)?;
        }
        let batch = ladder.choose(1, most_slow_meetings)?;
        let Some((players, _)) = batch.meetings.first() else { return Ok(false) };
        self.meetings_in_play.fetch_add(1, Ordering::Relaxed);
        let played = catch_panic(|| batch.play(fresh_seed()?, executor, || {}));
        self.meetings_in_play.fetch_sub(1, Ordering::Relaxed);
        if played.is_err() {
            set_aside(&ladder, players);
        }
        // The meeting counts as in play until its results are read.
        played.and_then(|()| ladder.read_new_matches()).map(|()| true)
    }

    fn do_chores(&self, ladder: &Ladder) -> Result<()> {
        let started_at = Instant::now();
        if let Ok(mut next_at) = self.next_fit_at.try_lock()
            && started_at >= *next_at
        {
            ladder.update()?;
            *next_at = Instant::now() + started_at.elapsed() * PAUSE_FOR_EACH_FIT;
        }
        if let Ok(mut next_at) = self.next_trim_at.try_lock()
            && started_at >= *next_at
        {
            *next_at = started_at + TRIM_INTERVAL;
            ladder.league.trim_recordings_with(|| Ok(ladder.ratings()))?;
        }
        Ok(())
    }

    fn current_ladder(&self) -> Result<Arc<Ladder>> {
        let mut kept = lock(&self.ladder);
        let league = self.league.in_season(None)?;
        match kept.take().filter(|ladder| ladder.league.season() == league.season()) {
            Some(ladder) => Ok(kept.insert(ladder).clone()),
            None => Ok(kept.insert(Arc::new(Ladder::open(league)?)).clone()),
        }
    }

    /// The log gets a lasting fault only now and then.
    fn note_trouble(&self, why: String) {
        if self.state().trouble.as_ref() != Some(&why) {
            error!("the ladder: {why}");
            *lock(&self.trouble) = Some((why, Instant::now()));
        }
    }
}

/// Holds back the version whose language the host lacks, or else the one that the meeting was for.
fn set_aside(ladder: &Ladder, players: &[Player]) {
    let lacks_tools = |player: &&Player| {
        ladder.league.side_of(player).is_ok_and(|side| side.entry.check_tools().is_err())
    };
    let player = players.iter().find(lacks_tools).unwrap_or(&players[0]).clone();
    lock(&ladder.state).set_aside.insert(player, Instant::now() + RETRY_INTERVAL);
}
