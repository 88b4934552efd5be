//! The course in a league. When a browser says that it has cleared a lesson, we run the code too.

use std::sync::Arc;

use botliga_bots::{HandIn, Language, starter_files};
use botliga_games::text::quoted;
use botliga_runner::{Drill, Lesson, RunError};

use crate::error::{Result, refuse};
use crate::store::Claim;
use crate::{Check, EntrantId, Entry, League, LeagueError, LessonRun, LocalExecutor};

const HOSTS_FAULT: &str = "could not be run, through no fault of yours. Press Run again.";

impl League {
    /// Stores a run. One that clears its lesson waits for [`League::check_lessons`], if
    /// `has_sandbox`. With no sandbox, a pupil's lessons never run on this computer.
    pub fn record_run(
        &self,
        entrant: EntrantId,
        lesson: &str,
        run: LessonRun,
        has_sandbox: bool,
    ) -> Result<()> {
        let drill = self.drill_of(lesson)?;
        let run = LessonRun { passed: run.passed.min(drill.tries), ..run };
        let check = if has_sandbox { Check::Waiting } else { Check::Unchecked };
        self.store_run(entrant, lesson, &run, (run.passed >= drill.needed).then_some(check))
    }

    /// Runs the code of each lesson that is waiting, until none is.
    pub fn check_lessons(&self, executor: &LocalExecutor) -> Result<()> {
        while let Some(claim) = self.oldest_claim()? {
            let (check, problem) = match self.judge(&claim, executor) {
                Ok(judged) => judged,
                Err(LeagueError::Stopped) => return Ok(()),
                Err(error) if error.is_callers_fault() => {
                    (Check::Failed, Some(format!("was refused: {error}")))
                }
                Err(error) => {
                    tracing::error!("the lesson {} cannot be checked: {error}", claim.lesson);
                    (Check::Failed, Some(HOSTS_FAULT.to_owned()))
                }
            };
            self.store_check(&claim, check, problem.as_deref())?;
        }
        Ok(())
    }

    fn judge(&self, claim: &Claim, executor: &LocalExecutor) -> Result<(Check, Option<String>)> {
        let (drill, entry) = (self.drill_of(&claim.lesson)?, self.entry_of(claim)?);
        if !executor.has_sandbox() || entry.check_tools().is_err() {
            return Ok((Check::Unchecked, None));
        }
        let problem = executor.play_drill(&drill, self.rules(), Arc::new(entry))?;
        Ok((if problem.is_none() { Check::Passed } else { Check::Failed }, problem))
    }

    fn drill_of(&self, lesson: &str) -> Result<Drill> {
        let Some(found) = Lesson::named(self.rules().setup.game, lesson) else {
            return refuse(format!("this league's course has no lesson {}", quoted(lesson)));
        };
        Ok(found.drill().map_err(RunError::from)?)
    }

    /// The starter with the claim's code, as Submit would send it.
    fn entry_of(&self, claim: &Claim) -> Result<Entry> {
        let language = claim.language.parse().or_else(refuse::<Language>)?;
        let starter = starter_files(self.rules().setup.game, language).unwrap_or_default();
        let files = starter.into_iter().map(|(name, text)| {
            let text = if name == language.bot_file() { claim.code.clone() } else { text };
            (name.to_owned(), text.into_bytes())
        });
        Ok(HandIn::of_files(files.collect())?.into_entry()?.0)
    }
}
