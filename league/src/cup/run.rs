//! Plays and stores a cup's warm-up, and the matches that are due.

use std::collections::BTreeMap;

use super::{Pairing, derived_seed};
use crate::error::Result;
use crate::seating::JobMaker;
use crate::store::{FolderLock, NewMatch};
use crate::{
    Cup, CupEntry, CupPlace, EntrantId, Executor, Fault, Forfeit, Job, League, MatchKind, Outcome,
    Player, Side,
};

pub(super) struct CupRun<'a> {
    league: &'a League,
    lock: &'a FolderLock,
    cup: &'a Cup,
    executor: &'a dyn Executor,
    players: BTreeMap<EntrantId, Player>,
    job_maker: JobMaker<'a>,
}

impl<'a> CupRun<'a> {
    pub fn new(
        league: &'a League,
        lock: &'a FolderLock,
        cup: &'a Cup,
        executor: &'a dyn Executor,
    ) -> Result<Self> {
        let player =
            |CupEntry { entrant, version, .. }| (entrant, Player::Version { entrant, version });
        let players = league.cup_entries(cup.number)?.into_iter().map(player).collect();
        Ok(Self { league, lock, cup, executor, players, job_maker: JobMaker::new(league)? })
    }

    /// Plays each entry briefly. It bars those that cannot play at all, and those that run out of
    /// time, since they would hold up each of their matches.
    pub fn warm_up(&mut self, entries: &[CupEntry]) -> Result<()> {
        let untried: Vec<&CupEntry> = entries.iter().filter(|entry| !entry.is_warmed_up).collect();
        let seed = derived_seed(self.cup.seed, "warm-up");
        let job = |entry: &&CupEntry| {
            let Side { name, entry } = self.job_maker.side(&self.players[&entry.entrant])?;
            Ok(Job { seed, ..Job::trial(self.league.rules(), &name, entry)? })
        };
        let jobs = untried.iter().map(job).collect::<Result<Vec<_>>>()?;
        self.executor.play_all(&jobs, &mut |index, outcome| {
            let forfeit = outcome.forfeits.first().and_then(Option::as_ref);
            let has_played = outcome.result.as_ref().is_some_and(|result| result.turns > 0);
            let barred = forfeit.filter(|it| !has_played || it.fault == Fault::Time);
            self.league.store_warm_up(self.cup.number, untried[index].entrant, barred)
        })
    }

    pub fn play(&mut self, due: &[Pairing], mut on_stored: impl FnMut()) -> Result<()> {
        let barred = self.barred()?;
        let (mut pairings, mut jobs) = (Vec::new(), Vec::new());
        for pairing in due {
            let forfeits: Vec<_> = pairing.sides.iter().map(|it| barred.get(it).cloned()).collect();
            if forfeits.iter().any(Option::is_some) {
                self.store(pairing, Outcome::walkover(forfeits))?;
                on_stored();
            } else {
                jobs.push(self.job_maker.job(&self.players_in(pairing), pairing.seed)?);
                pairings.push(pairing);
            }
        }
        self.executor.play_all(&jobs, &mut |index, outcome| {
            self.store(pairings[index], outcome).map(|()| on_stored())
        })
    }

    fn store(&self, pairing: &Pairing, outcome: Outcome) -> Result<()> {
        self.lock.check_folder()?;
        let Pairing { number, round, is_knockout, seed, .. } = *pairing;
        let in_cup = Some(CupPlace { cup: self.cup.number, number, round, is_knockout });
        let played = NewMatch { in_cup, seed, players: self.players_in(pairing), outcome };
        self.league.store_matches(MatchKind::Cup, &[played]).map(drop)
    }

    fn players_in(&self, pairing: &Pairing) -> Vec<Player> {
        self.job_maker.filled(pairing.sides.iter().map(|it| self.players[it].clone()).collect())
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
