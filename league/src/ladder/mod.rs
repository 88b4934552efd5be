//! The ladder: matches that go on all the time, and a rating for each version from all of them.
//!
//! It has no state but its stored matches, so it can be killed at any moment.

mod fit;
mod pairing;
mod reasons;
mod service;
mod standings;
mod tally;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use pairing::{Chooser, Goal, Situation};
pub use reasons::{Change, Highlight, OwnMatch, Reasons, Replay, Rival, Trend};
pub use service::{LadderService, LadderState};
pub use standings::{LadderRating, LadderRatings, LadderRow, Record, write_ladder_csv};
use tally::Tally;

use crate::cup::{derived_seed, fresh_seed};
use crate::error::Result;
use crate::seating::{JobMaker, rotations};
use crate::store::{NewMatch, now};
use crate::{Executor, League, MatchKind, Outcome, Player};

/// A batch has at least this many meetings, so that a seed gives the same ladder on most computers.
const LEAST_BATCH: usize = 16;
const TRIM_INTERVAL: Duration = Duration::from_secs(60);

/// How much of the ladder to play.
#[derive(Clone, Copy, Debug, Default)]
pub struct LadderOrder {
    /// `None` plays until nothing is left to learn.
    pub most_matches: Option<u64>,
    /// Decides every match's seed. `None` is a fresh one.
    pub seed: Option<u64>,
    /// How many matches the executor can play at once.
    pub matches_at_once: usize,
}

/// How far [`League::run_ladder`] has come.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LadderProgress {
    /// The matches that it has stored.
    pub played: u64,
    /// The versions whose ratings are not sure enough yet.
    pub versions_due: usize,
}

impl League {
    /// Works the ratings out from every match of this season's ladder. For a season that has
    /// ended, they are those with which it ended.
    pub fn ladder_ratings(&self) -> Result<LadderRatings> {
        if self.season().ended_at.is_some() {
            let by_player = self.final_ratings()?.into_iter().collect();
            return Ok(LadderRatings { by_player, ..LadderRatings::default() });
        }
        Ok(Arc::unwrap_or_clone(Ladder::open(self.clone())?.ratings()))
    }

    /// Plays what is due on the ladder, in batches.
    pub fn run_ladder(
        &self,
        order: LadderOrder,
        executor: &dyn Executor,
        mut on_progress: impl FnMut(LadderProgress),
    ) -> Result<LadderProgress> {
        let lock = self.lock_for_the_ladder()?;
        let (ladder, teams) = (Ladder::open(self.clone())?, self.rules().teams()? as u64);
        let seed = order.seed.map_or_else(fresh_seed, Ok)?;
        let (mut progress, mut trimmed_at) = (LadderProgress::default(), Instant::now());
        let batch_size = order.matches_at_once.max(LEAST_BATCH);
        loop {
            self.try_untried_versions(executor)?;
            ladder.update()?;
            let left = order.most_matches.map_or(u64::MAX, |most| most - progress.played) / teams;
            let size = batch_size.min(left.try_into().unwrap_or(usize::MAX));
            let batch = ladder.choose(size, batch_size.div_ceil(4))?;
            progress.versions_due = batch.versions_due;
            on_progress(progress);
            if batch.meetings.is_empty() || trimmed_at.elapsed() > TRIM_INTERVAL {
                self.trim_recordings_with(|| Ok(ladder.ratings()))?;
                trimmed_at = Instant::now();
            }
            if batch.meetings.is_empty() {
                return Ok(progress);
            }
            let played = batch.play(seed, executor, || {
                progress.played += teams;
                on_progress(progress);
            });
            // A folder that has gone explains any other error.
            lock.check_folder().and(played)?;
        }
    }
}

/// One season's ladder in memory. Several threads may play it at once.
struct Ladder {
    league: League,
    teams: usize,
    state: Mutex<State>,
    /// Apart from the state, so that a page never waits for a fit.
    ratings: Mutex<Arc<LadderRatings>>,
}

struct State {
    tally: Tally,
    in_play: Vec<Vec<Player>>,
    /// Versions that this host has failed to play, each with the time of its next try.
    set_aside: HashMap<Player, Instant>,
}

/// Meetings that have been chosen. They count as in play until this is dropped.
struct Batch<'a> {
    ladder: &'a Ladder,
    /// Each with words that no other meeting has, from which its seed comes.
    meetings: Vec<(Vec<Player>, String)>,
    versions_due: usize,
}

impl Ladder {
    fn open(league: League) -> Result<Self> {
        let (tally, teams) = (Tally::new(league.rules().setup.game), league.rules().teams()?);
        let ratings = Mutex::new(Arc::new(tally.ratings()));
        let state = State { tally, in_play: Vec::new(), set_aside: HashMap::new() };
        let ladder = Self { league, teams, state: Mutex::new(state), ratings };
        ladder.update()?;
        Ok(ladder)
    }

    fn ratings(&self) -> Arc<LadderRatings> {
        lock(&self.ratings).clone()
    }

    /// Counts the matches that any process has stored since the last call.
    fn read_new_matches(&self) -> Result<()> {
        let tally = &mut lock(&self.state).tally;
        loop {
            let matches = self.league.ladder_matches_after(tally.last_match)?;
            if matches.is_empty() {
                return Ok(());
            }
            matches.iter().for_each(|played| tally.add(played));
        }
    }

    /// Reads the new matches, and fits the ratings to them.
    fn update(&self) -> Result<()> {
        self.read_new_matches()?;
        let tally = &mut lock(&self.state).tally;
        if tally.match_count != self.ratings().match_count {
            tally.refit();
            let ratings = Arc::new(tally.ratings());
            *lock(&self.ratings) = ratings;
        }
        Ok(())
    }

    /// Chooses up to `size` meetings. A season that has ended has none.
    fn choose(&self, size: usize, most_slow_meetings: usize) -> Result<Batch<'_>> {
        let mut batch = Batch { ladder: self, meetings: Vec::new(), versions_due: 0 };
        if self.league.in_season(None)?.season() != self.league.season() {
            return Ok(batch);
        }
        let (line_up, ratings, now) = (self.league.line_up()?, self.ratings(), now());
        let goal = if self.league.options()?.is_frozen_at(now) { Goal::FINAL } else { Goal::USUAL };
        let mut state = lock(&self.state);
        let State { tally, in_play, set_aside } = &mut *state;
        set_aside.retain(|_, until| Instant::now() < *until);
        let set_aside: &HashSet<Player> = &set_aside.keys().cloned().collect();
        loop {
            let (line_up, ratings, teams) = (&line_up, &*ratings, self.teams);
            let situation = Situation {
                tally,
                ratings,
                line_up,
                in_play,
                set_aside,
                teams,
                goal,
                most_slow_meetings,
                is_one_batch: size > 1,
                now,
            };
            let chooser = Chooser::new(&situation);
            batch.versions_due = batch.versions_due.max(chooser.due_count());
            let Some(players) = chooser.choose().filter(|_| batch.meetings.len() < size) else {
                break;
            };
            let purpose = format!("{} {} {players:?}", tally.match_count, in_play.len());
            in_play.push(players.clone());
            batch.meetings.push((players, purpose));
        }
        Ok(batch)
    }
}

impl Batch<'_> {
    /// Stores each meeting when all its matches have ended, so a side's advantage never counts.
    fn play(&self, seed: u64, executor: &dyn Executor, mut on_stored: impl FnMut()) -> Result<()> {
        let Ladder { league, teams, .. } = self.ladder;
        let (mut maker, mut jobs, mut seatings) = (JobMaker::new(league)?, Vec::new(), Vec::new());
        for (players, purpose) in &self.meetings {
            for seating in rotations(players) {
                jobs.push(maker.job(&seating, derived_seed(seed, purpose))?);
                seatings.push(seating);
            }
        }
        let mut outcomes: Vec<Option<Outcome>> = jobs.iter().map(|_| None).collect();
        executor.play_all(&jobs, &mut |index, outcome| {
            outcomes[index] = Some(outcome);
            let first = index - index % teams;
            if outcomes[first..first + teams].iter().any(Option::is_none) {
                return Ok(());
            }
            let new_match = |index: usize| {
                let (seed, players) = (jobs[index].seed, seatings[index].clone());
                Some(NewMatch { in_cup: None, seed, players, outcome: outcomes[index].take()? })
            };
            let meeting: Vec<NewMatch> = (first..first + teams).filter_map(new_match).collect();
            league.store_matches(MatchKind::Ladder, &meeting).map(|_| on_stored())
        })
    }
}

impl Drop for Batch<'_> {
    fn drop(&mut self) {
        let in_play = &mut lock(&self.ladder.state).in_play;
        for (players, _) in &self.meetings {
            if let Some(place) = in_play.iter().position(|it| it == players) {
                in_play.remove(place);
            }
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
