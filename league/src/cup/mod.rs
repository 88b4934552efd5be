//! Plays a cup. Each step is worked out from what is stored, so that it can be killed anywhere.

mod format;
mod group;

use std::collections::BTreeMap;
use std::sync::Arc;

use botliga_games::MAX_SEED;
use serde::Serialize;

pub use format::{Bye, CupFormat, Decider, Round, Tie};
pub(crate) use format::{Draw, Pairing};
pub use group::GroupRow;

use crate::error::{Result, refuse};
use crate::store::CupLock;
use crate::{
    Cup, CupEntry, EntrantId, Executor, Fault, Forfeit, Job, League, LeagueError, Outcome,
    PlayedMatch, Side,
};

/// Which cup to play.
#[derive(Clone, Copy, Debug, Default)]
pub struct CupOrder {
    /// `None` resumes any unfinished cup, and otherwise draws a fresh seed.
    pub seed: Option<u64>,
    /// The time for which it is scheduled. Each slot has at most one cup.
    pub slot: Option<i64>,
}

/// How far a running cup has come.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Progress {
    /// The cup's number.
    pub cup: u32,
    /// The matches that are stored.
    pub played: usize,
    /// The matches that are known to be left. A knockout round adds more.
    pub due: usize,
}

/// A cup's round robin and knockout, as far as they have been played.
#[derive(Clone, Debug, Serialize)]
pub struct Bracket {
    /// Which cup it is.
    pub cup: Cup,
    /// In the order of the draw.
    pub entries: Vec<CupEntry>,
    /// The round robin, best first.
    pub group: Vec<GroupRow>,
    /// The rounds of the knockout that have been drawn.
    pub rounds: Vec<Round>,
}

impl Bracket {
    /// Works it out from a cup's stored entries and matches.
    pub fn new(cup: Cup, entries: Vec<CupEntry>, played: &[PlayedMatch]) -> Self {
        let plan = plan_of(&cup, &entries, played);
        Self { cup, entries, group: plan.group, rounds: plan.rounds }
    }
}

impl League {
    /// `None` if there is no cup with that number.
    pub fn bracket(&self, number: u32) -> Result<Option<Bracket>> {
        let Some(cup) = self.cup(number)? else { return Ok(None) };
        Ok(Some(Bracket::new(cup, self.cup_entries(number)?, &self.matches(number)?)))
    }

    /// Resumes the unfinished cup, or starts one. If a finished cup matches `order` already, it is
    /// returned and nothing is played.
    pub fn run_cup(
        &self,
        order: CupOrder,
        executor: &dyn Executor,
        on_progress: impl FnMut(Progress),
    ) -> Result<Cup> {
        let lock = self.lock_for_a_cup()?;
        // A folder that has gone explains any other error.
        self.run_locked_cup(&lock, order, executor, on_progress)
            .map_err(|error| lock.check_folder().err().unwrap_or(error))
    }

    fn run_locked_cup(
        &self,
        lock: &CupLock,
        order: CupOrder,
        executor: &dyn Executor,
        mut on_progress: impl FnMut(Progress),
    ) -> Result<Cup> {
        if self.unfinished_cup()?.is_none() {
            self.settle_versions(executor)?;
        }
        let cup = self.cup_for(order)?;
        if cup.finished_at.is_some() {
            return Ok(cup);
        }
        let run = CupRun::new(self, lock, &cup, executor)?;
        loop {
            let (entries, played) = (self.cup_entries(cup.number)?, self.matches(cup.number)?);
            let plan = plan_of(&cup, &entries, &played);
            if plan.due.is_empty() {
                return self.close_cup(cup.clone(), plan.champion);
            }
            let mut progress =
                Progress { cup: cup.number, played: played.len(), due: plan.due.len() };
            on_progress(progress);
            run.warm_up(&entries)?;
            run.play(&plan.due, || {
                (progress.played, progress.due) = (progress.played + 1, progress.due - 1);
                on_progress(progress);
            })?;
        }
    }

    fn cup_for(&self, order: CupOrder) -> Result<Cup> {
        if let Some(cup) = self.unfinished_cup()? {
            return self.check_resumable(cup, order);
        }
        let mut line_up = self.line_up()?;
        let seed = match order.seed {
            Some(seed) => seed,
            None => getrandom::u64().map_err(|cause| LeagueError::Host(cause.to_string()))?,
        } & MAX_SEED;
        line_up.sort_by_cached_key(|(_, name, _)| {
            format::derived_seed(seed, &format!("entrant {name}"))
        });
        let drawn: Vec<_> = line_up.iter().map(|(id, _, version)| (*id, *version)).collect();

        // The same seed and bots would play the same matches, and count them twice.
        for cup in self.cups()? {
            let has_slot = order.slot.is_some() && cup.slot == order.slot;
            if has_slot || (cup.seed == seed && self.drawn_in(&cup)? == drawn) {
                return Ok(cup);
            }
        }
        if drawn.len() < 2 {
            return Err(LeagueError::TooFewEntries(drawn.len()));
        }
        self.open_cup(seed, order.slot, &drawn)
    }

    fn drawn_in(&self, cup: &Cup) -> Result<Vec<(EntrantId, u32)>> {
        let entries = self.cup_entries(cup.number)?;
        Ok(entries.iter().map(|entry| (entry.entrant, entry.version)).collect())
    }

    fn check_resumable(&self, cup: Cup, order: CupOrder) -> Result<Cup> {
        let Cup { number, seed, rules_version, .. } = cup;
        let otherwise = "or drop it with `botliga league discard`";
        if order.seed.is_some_and(|ordered| ordered != seed) {
            return refuse(format!(
                "cup {number} is unfinished and has seed {seed}; resume it first, {otherwise}"
            ));
        }
        if rules_version != self.rules().setup.rules_version() {
            return refuse(format!(
                "cup {number} began under version {rules_version} of the game's rules; \
                 finish it with the Botliga that began it, {otherwise}"
            ));
        }
        Ok(cup)
    }
}

fn plan_of(cup: &Cup, entries: &[CupEntry], played: &[PlayedMatch]) -> format::CupPlan {
    if entries.len() < 2 {
        // Another process has just discarded the cup.
        return format::CupPlan::default();
    }
    let entrants = entries.iter().map(|entry| entry.entrant).collect();
    let barred = entries.iter().filter(|entry| entry.barred.is_some());
    let barred = barred.map(|entry| entry.entrant).collect();
    Draw { seed: cup.seed, format: cup.format, entrants, barred }.plan(played)
}

struct CupRun<'a> {
    league: &'a League,
    lock: &'a CupLock,
    cup: &'a Cup,
    executor: &'a dyn Executor,
    sides: BTreeMap<EntrantId, Side>,
}

impl<'a> CupRun<'a> {
    fn new(
        league: &'a League,
        lock: &'a CupLock,
        cup: &'a Cup,
        executor: &'a dyn Executor,
    ) -> Result<Self> {
        let mut sides = BTreeMap::new();
        for CupEntry { entrant, name, version, .. } in league.cup_entries(cup.number)? {
            let entry = league.source(entrant, version)?;
            let entry = entry.ok_or(rusqlite::Error::QueryReturnedNoRows)?;
            sides.insert(entrant, Side { name, entry: Arc::new(entry) });
        }
        Ok(Self { league, lock, cup, executor, sides })
    }

    /// Plays each entry briefly. It bars those that cannot play at all, and those that run out of
    /// time, since they would hold up each of their matches.
    fn warm_up(&self, entries: &[CupEntry]) -> Result<()> {
        let untried: Vec<&CupEntry> = entries.iter().filter(|entry| !entry.is_warmed_up).collect();
        let seed = format::derived_seed(self.cup.seed, "warm-up");
        let job = |entry: &&CupEntry| {
            let Side { name, entry } = &self.sides[&entry.entrant];
            Ok(Job { seed, ..Job::trial(self.league.rules(), name, entry.clone())? })
        };
        let jobs = untried.iter().map(job).collect::<Result<Vec<_>>>()?;
        self.executor.play_all(&jobs, &mut |index, outcome| {
            let forfeit = outcome.forfeits.first().and_then(Option::as_ref);
            let has_played = outcome.result.as_ref().is_some_and(|result| result.turns > 0);
            let barred = forfeit.filter(|it| !has_played || it.fault == Fault::Time);
            self.league.store_warm_up(self.cup.number, untried[index].entrant, barred)
        })
    }

    fn play(&self, due: &[Pairing], mut on_stored: impl FnMut()) -> Result<()> {
        let mut store = |pairing: &Pairing, outcome: Outcome| {
            self.lock.check_folder()?;
            let played = PlayedMatch::new(self.cup.number, pairing, &outcome);
            self.league.store_match(&played, &outcome).map(|()| on_stored())
        };
        let barred = self.barred()?;
        let (mut pairings, mut jobs) = (Vec::new(), Vec::new());
        for pairing in due {
            let forfeits = pairing.sides.map(|entrant| barred.get(&entrant).cloned());
            if forfeits.iter().any(Option::is_some) {
                store(pairing, Outcome::walkover(forfeits.into()))?;
                continue;
            }
            pairings.push(pairing);
            jobs.push(Job {
                rules: self.league.rules().clone(),
                seed: pairing.seed,
                sides: pairing.sides.map(|entrant| self.sides[&entrant].clone()).into(),
                turn_limit: None,
            });
        }
        self.executor.play_all(&jobs, &mut |index, outcome| store(pairings[index], outcome))
    }

    fn barred(&self) -> Result<BTreeMap<EntrantId, Forfeit>> {
        let mut barred = BTreeMap::new();
        for entry in self.league.cup_entries(self.cup.number)? {
            if let Some(fault) = entry.barred {
                let report = self.league.barring_report(self.cup.number, entry.entrant)?;
                barred.insert(entry.entrant, Forfeit { fault, detail: report.unwrap_or_default() });
            }
        }
        Ok(barred)
    }
}
