//! Plays a cup. Each step is worked out from what is stored, so that it can be killed anywhere.

mod format;

use std::collections::BTreeMap;
use std::sync::Arc;

use botliga_games::MAX_SEED;
use serde::Serialize;

pub use format::{Decider, GroupRow, Tie};
pub(crate) use format::{Pairing, course};

use crate::error::{Result, refuse};
use crate::store::CupLock;
use crate::{
    Cup, CupEntry, EntrantId, Executor, Fault, Forfeit, Job, League, LeagueError, Outcome,
    PlayedMatch, Side,
};

const WARM_UP_TURNS: u32 = 100;
const WARM_UP_OPPONENT: &str = "idle";

#[derive(Clone, Copy, Debug, Default)]
pub struct CupOrder {
    /// `None` resumes any unfinished cup, and otherwise draws a fresh seed.
    pub seed: Option<u64>,
    /// The time for which it is scheduled. Each slot has at most one cup.
    pub slot: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Progress {
    pub cup: u32,
    pub played: usize,
    /// The matches that are known to be left. A knockout round adds more.
    pub due: usize,
}

#[derive(Clone, Debug, Serialize)]
pub struct Bracket {
    pub cup: Cup,
    pub entries: Vec<CupEntry>,
    /// The round robin, best first.
    pub group: Vec<GroupRow>,
    /// The rounds of the knockout that have been drawn.
    pub rounds: Vec<Vec<Tie>>,
}

impl League {
    pub fn bracket(&self, number: u32) -> Result<Option<Bracket>> {
        let Some(cup) = self.cup(number)? else { return Ok(None) };
        let entries = self.cup_entries(number)?;
        let course = course_of(&cup, &entries, &self.matches(number)?);
        Ok(Some(Bracket { cup, entries, group: course.group, rounds: course.rounds }))
    }

    /// Resumes the unfinished cup, or starts one. A cup that has filled `order` is only returned.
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
            let course = course_of(&cup, &entries, &played);
            if course.due.is_empty() {
                return self.close_cup(cup.clone(), course.champion);
            }
            let mut progress =
                Progress { cup: cup.number, played: played.len(), due: course.due.len() };
            on_progress(progress);
            run.warm_up(&entries)?;
            run.play(&course.due, || {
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
        line_up.sort_by_cached_key(|(_, name, _)| format::lot(seed, &format!("entrant {name}")));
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

fn course_of(cup: &Cup, entries: &[CupEntry], played: &[PlayedMatch]) -> format::Course {
    let drawn: Vec<EntrantId> = entries.iter().map(|entry| entry.entrant).collect();
    if drawn.len() < 2 {
        // Another process has just discarded the cup.
        return format::Course::default();
    }
    course(cup.seed, &drawn, played)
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

    /// Bars each entry that would cost everybody a wait in each of its matches, or that
    /// cannot play at all and would yet beat the barred ones.
    fn warm_up(&self, entries: &[CupEntry]) -> Result<()> {
        let cold: Vec<&CupEntry> = entries.iter().filter(|entry| !entry.is_warmed_up).collect();
        let opponent = Side::house(self.league.rules().setup.game, WARM_UP_OPPONENT)?;
        let job = |entry: &&CupEntry| Job {
            rules: self.league.rules().clone(),
            seed: format::lot(self.cup.seed, "warm-up"),
            sides: vec![self.sides[&entry.entrant].clone(), opponent.clone()],
            turn_limit: Some(WARM_UP_TURNS),
        };
        self.executor.play_all(&cold.iter().map(job).collect::<Vec<_>>(), &mut |index, outcome| {
            let forfeit = outcome.forfeits.first().and_then(Option::as_ref);
            let has_played = outcome.result.as_ref().is_some_and(|result| result.turns > 0);
            let barred = forfeit.filter(|it| !has_played || it.fault == Fault::Time);
            self.league.store_warm_up(self.cup.number, cold[index].entrant, barred)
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
