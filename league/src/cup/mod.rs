//! Plays a cup. Each step is worked out from what is stored, so that it can be killed anywhere.

mod format;
mod group;
mod run;

use std::collections::BTreeSet;

use botliga_games::MAX_SEED;
use serde::Serialize;

pub use format::{Bye, CupFormat, CupSystem, Decider, Round, Tie};
pub(crate) use format::{Draw, Pairing, derived_seed};
pub use group::GroupRow;
use run::CupRun;

use crate::error::{Result, refuse};
use crate::store::{FolderLock, LineUpEntry};
use crate::{Cup, CupEntry, EntrantId, Executor, League, LeagueError, PlayedMatch};

/// Which cup to play.
#[derive(Clone, Copy, Debug, Default)]
pub struct CupOrder {
    /// `None` resumes any unfinished cup, and otherwise draws a fresh seed.
    pub seed: Option<u64>,
    /// The time for which it is scheduled. Each slot has at most one cup.
    pub slot: Option<i64>,
    /// `None` is as the league's options say.
    pub system: Option<CupSystem>,
    /// Only this many of the ladder's best play. `None` is as the league's options say.
    pub top: Option<u32>,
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

/// A cup's table and knockout, as far as they have been played.
#[derive(Clone, Debug, Serialize)]
pub struct Bracket {
    /// Which cup it is.
    pub cup: Cup,
    /// In the order of the draw.
    pub entries: Vec<CupEntry>,
    /// The round robin or the Swiss rounds, best first.
    pub group: Vec<GroupRow>,
    /// The rounds of the knockout that have been drawn.
    pub rounds: Vec<Round>,
    /// In place of the knockout, if a match has more than two sides. Best first.
    pub final_heat: Vec<GroupRow>,
}

impl Bracket {
    /// Works it out from a cup's stored entries and matches.
    pub fn new(cup: Cup, entries: Vec<CupEntry>, played: &[PlayedMatch]) -> Self {
        let plan = plan_of(&cup, &entries, played);
        Self { cup, entries, group: plan.group, rounds: plan.rounds, final_heat: plan.final_heat }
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
        lock: &FolderLock,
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
        let mut run = CupRun::new(self, lock, &cup, executor)?;
        loop {
            let (entries, played) = (self.cup_entries(cup.number)?, self.matches(cup.number)?);
            let plan = plan_of(&cup, &entries, &played);
            if plan.due.is_empty() {
                let cup = self.close_cup(cup.clone(), plan.champion)?;
                return self.trim_recordings().map(|()| cup);
            }
            let played = played.chunk_by(|one, next| one.number == next.number).count();
            let mut progress = Progress { cup: cup.number, played, due: plan.due.len() };
            on_progress(progress);
            if entries.iter().any(|entry| !entry.is_warmed_up) {
                // Who is barred may change what is due.
                run.warm_up(&entries)?;
                continue;
            }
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
        let options = self.options()?;
        let system = match (self.rules().teams()?, order.system) {
            (2, ordered) => ordered.unwrap_or(options.cup_system),
            (_, Some(CupSystem::RoundRobin)) => {
                return refuse(
                    "a round robin needs matches of two sides; this league's cups are Swiss",
                );
            }
            _ => CupSystem::Swiss,
        };
        let mut line_up = self.entries_for_a_cup(order.top.or(options.cup_top))?;
        let seed = order.seed.map_or_else(fresh_seed, Ok)? & MAX_SEED;
        line_up.sort_by_cached_key(|entry| derived_seed(seed, &format!("entrant {}", entry.name)));
        let drawn: Vec<_> = line_up.iter().map(|entry| (entry.entrant, entry.version)).collect();

        // The same seed and bots would play the same matches, and count them twice.
        for cup in self.cups()? {
            let has_slot = order.slot.is_some() && cup.slot == order.slot;
            if has_slot
                || ((cup.seed, cup.system) == (seed, system) && self.drawn_in(&cup)? == drawn)
            {
                return Ok(cup);
            }
        }
        if drawn.len() < 2 {
            return Err(LeagueError::TooFewEntries(drawn.len()));
        }
        self.open_cup(seed, order.slot, system, &drawn)
    }

    fn entries_for_a_cup(&self, top: Option<u32>) -> Result<Vec<LineUpEntry>> {
        let mut line_up = self.line_up()?;
        let Some(top) = top.map(|top| top as usize).filter(|top| *top < line_up.len()) else {
            return Ok(line_up);
        };
        let ladder = self.ladder_table(&self.ladder_ratings()?)?;
        let rated = ladder.iter().filter(|row| row.played > 0);
        let best: BTreeSet<EntrantId> = rated.take(top).map(|row| row.entrant).collect();
        if best.len() < top {
            return refuse(format!(
                "a cup for the ladder's best {top} needs that many ratings, and there are {}; \
                 play the ladder first",
                best.len()
            ));
        }
        line_up.retain(|entry| best.contains(&entry.entrant));
        Ok(line_up)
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
        if order.system.is_some_and(|ordered| ordered != cup.system) {
            return refuse(format!(
                "cup {number} is unfinished and has another format; resume it first, {otherwise}"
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

pub(crate) fn fresh_seed() -> Result<u64> {
    Ok(getrandom::u64().map_err(|cause| LeagueError::Host(cause.to_string()))? & MAX_SEED)
}

fn plan_of(cup: &Cup, entries: &[CupEntry], played: &[PlayedMatch]) -> format::CupPlan {
    if entries.len() < 2 {
        // Another process has just discarded the cup.
        return format::CupPlan::default();
    }
    let entrants = entries.iter().map(|entry| entry.entrant).collect();
    let barred = entries.iter().filter(|entry| entry.barred.is_some());
    let barred = barred.map(|entry| entry.entrant).collect();
    let Cup { seed, format, system, teams, .. } = *cup;
    Draw { seed, format, system, teams, entrants, barred }.plan(played)
}
