//! A short match that shows whether a version can play. One that cannot never takes the place of
//! one that can.

use std::sync::Arc;

use botliga_games::MatchResult;

use crate::error::Result;
use crate::{EntrantId, Entry, Executor, Job, League, Outcome, Player, Rules, Side};

/// How long a trial and a cup's warm-up last.
pub const TRIAL_TURNS: u32 = 100;
const TRIAL_OPPONENT: &str = "idle";
/// Always the same, so that the same files get the same verdict.
const TRIAL_SEED: u64 = 1;
const WARNING_LABEL: &str = "warning: ";

/// What is known of whether a version can play.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// It has had no trial.
    Untried,
    /// It passed its trial.
    Plays,
    /// Why not. It may quote the bot's source and output, so only its owner may see it.
    CannotPlay(String),
}

impl Job {
    /// The entry is side 0.
    pub fn trial(rules: &Rules, name: &str, entry: Arc<Entry>) -> Result<Self> {
        let own = Side { name: name.to_owned(), entry };
        let opponent = Side::house(rules.setup.game, TRIAL_OPPONENT)?;
        Ok(Self {
            turn_limit: Some(TRIAL_TURNS),
            ..Self::against(rules, own, opponent, TRIAL_SEED)?
        })
    }
}

impl Outcome {
    /// The warnings in a side's log.
    pub fn warnings(&self, side: usize) -> impl Iterator<Item = &str> {
        let log = self.notes.get(side).into_iter().flatten().filter_map(|note| note.log.as_deref());
        log.filter_map(|line| line.strip_prefix(WARNING_LABEL))
    }
}

impl Verdict {
    /// On side 0, which cannot play if it forfeits or if none of its answers is an action.
    pub fn of(outcome: &Outcome) -> Self {
        if let Some(Some(forfeit)) = outcome.forfeits.first() {
            return Self::CannotPlay(forfeit.to_string());
        }
        if !outcome.result.as_ref().is_some_and(gave_no_valid_action) {
            return Self::Plays;
        }
        let first_warning = outcome.warnings(0).next().unwrap_or_default();
        Self::CannotPlay(format!("gave no valid action\n{first_warning}").trim_end().to_owned())
    }

    /// Why it cannot play, if it cannot.
    pub fn problem(&self) -> Option<&str> {
        match self {
            Self::CannotPlay(problem) => Some(problem),
            _ => None,
        }
    }
}

fn gave_no_valid_action(result: &MatchResult) -> bool {
    let mut own_seats = result.seats.iter().filter(|seat| seat.team == 0);
    result.turns > 0 && own_seats.all(|seat| seat.invalid >= result.turns)
}

/// The verdict on side 0 of each job, in their order.
pub(crate) fn play_trials(
    jobs: &[Job],
    executor: &dyn Executor,
    mut on_played: impl FnMut(),
) -> Result<Vec<Verdict>> {
    let mut verdicts = vec![Verdict::Untried; jobs.len()];
    executor.play_all(jobs, &mut |index, outcome| {
        verdicts[index] = Verdict::of(&outcome);
        on_played();
        Ok(())
    })?;
    Ok(verdicts)
}

impl League {
    /// Before a cup's draw, tries each version whose verdict decides which version plays. A newest
    /// version that has failed is tried again, since the host may now have what it lacked.
    pub(crate) fn settle_versions(&self, executor: &dyn Executor) -> Result<()> {
        self.try_versions(self.failed_newest_versions()?, executor)?;
        self.try_untried_versions(executor)
    }

    /// Keeps an untried version that cannot play from taking the place of one that can.
    pub(crate) fn try_untried_versions(&self, executor: &dyn Executor) -> Result<()> {
        while self.try_versions(self.untried_versions()?, executor)? > 0 {}
        Ok(())
    }

    /// Returns how many it could try.
    fn try_versions(
        &self,
        versions: Vec<(EntrantId, u32)>,
        executor: &dyn Executor,
    ) -> Result<usize> {
        let (mut tried, mut jobs) = (Vec::new(), Vec::new());
        for (entrant, version) in versions {
            let Side { name, entry } = self.side_of(&Player::Version { entrant, version })?;
            if entry.check_tools().is_ok() {
                jobs.push(Job::trial(self.rules(), &name, entry)?);
                tried.push((entrant, version));
            }
        }
        if jobs.is_empty() {
            return Ok(0);
        }
        for ((entrant, version), verdict) in
            tried.into_iter().zip(play_trials(&jobs, executor, || {})?)
        {
            self.store_verdict(entrant, version, &verdict)?;
        }
        Ok(jobs.len())
    }
}
