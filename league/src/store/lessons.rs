//! How far each entrant has come in the course.

use botliga_games::text::plain;
use rusqlite::params;
use serde::{Deserialize, Serialize};

use super::drafts::check_code;
use super::{EntrantId, League, now};
use crate::error::Result;

const MAX_PROBLEM_LINES: usize = 12;
const MAX_PROBLEM_LINE_BYTES: usize = 300;

/// What the server made of a lesson that a browser has cleared.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Check {
    /// It has yet to run the code.
    Waiting,
    /// The code cleared the lesson here too.
    Passed,
    /// It did not.
    Failed,
    /// It has no sandbox or no interpreter for that code, so there is only the browser's word.
    Unchecked,
}

/// What a browser says of one press of Run.
#[derive(Clone, Debug, Deserialize)]
pub struct LessonRun {
    /// The code's language.
    pub language: String,
    /// The text of the bot's file.
    pub code: String,
    /// How many tries it passed.
    pub passed: u32,
    /// What went wrong, if anything did.
    pub problem: Option<String>,
}

/// One entrant at one lesson. All but the check is the browser's word.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct LessonProgress {
    /// The lesson's name.
    pub lesson: String,
    /// How often Run was pressed.
    pub runs: u32,
    /// The most tries that one run passed.
    pub best_passed: u32,
    /// In Unix seconds.
    pub last_run_at: i64,
    /// What went wrong in the last run.
    pub last_problem: Option<String>,
    /// `None` until a browser has cleared it.
    pub check: Option<Check>,
    /// Why the check failed.
    pub check_problem: Option<String>,
}

/// Code that a browser has cleared a lesson with, and that the server has yet to run.
pub(crate) struct Claim {
    pub entrant: EntrantId,
    pub lesson: String,
    pub language: String,
    pub code: String,
}

impl League {
    /// The lessons that an entrant has run, the most recent last.
    pub fn lesson_progress(&self, entrant: EntrantId) -> Result<Vec<LessonProgress>> {
        let query = "SELECT lesson, runs, best_passed, last_run_at, last_problem, check_state,
                     check_problem FROM lessons WHERE entrant = ? AND game = ?
                     ORDER BY last_run_at, rowid";
        self.select(query, params![entrant, self.game_name()], |row| {
            let (lesson, runs, best_passed, last_run_at, last_problem, check, check_problem) =
                row.try_into()?;
            Ok(LessonProgress {
                lesson,
                runs,
                best_passed,
                last_run_at,
                last_problem,
                check,
                check_problem,
            })
        })
    }

    /// `check` is for a run that has cleared the lesson. A check that has passed is never undone.
    pub(crate) fn store_run(
        &self,
        entrant: EntrantId,
        lesson: &str,
        run: &LessonRun,
        check: Option<Check>,
    ) -> Result<()> {
        let language = check_code(&run.language, &run.code)?.name();
        let count = "INSERT INTO lessons
                     (entrant, lesson, runs, best_passed, last_run_at, last_problem, game)
                     VALUES (?1, ?2, 1, ?3, ?4, ?5, ?6)
                     ON CONFLICT DO UPDATE SET runs = runs + 1, best_passed = max(best_passed, ?3),
                     last_run_at = ?4, last_problem = ?5";
        let claim =
            "UPDATE lessons SET check_state = ?3, check_problem = NULL, language = ?4, code = ?5
                     WHERE entrant = ?1 AND lesson = ?2 AND game = ?6 AND check_state IS NOT 'passed'";
        let (problem, game) = (run.problem.as_deref().map(shortened), self.game_name());
        self.change(|change| {
            change.execute(count, params![entrant, lesson, run.passed, now(), problem, game])?;
            if let Some(check) = check {
                change.execute(claim, params![entrant, lesson, check, language, run.code, game])?;
            }
            Ok(())
        })
    }

    pub(crate) fn oldest_claim(&self) -> Result<Option<Claim>> {
        let query = "SELECT entrant, lesson, language, code FROM lessons
                     WHERE check_state = 'waiting' AND game = ?
                     ORDER BY last_run_at, rowid LIMIT 1";
        let claims = self.select(query, [self.game_name()], |row| {
            let (entrant, lesson, language, code) = row.try_into()?;
            Ok(Claim { entrant, lesson, language, code })
        });
        Ok(claims?.pop())
    }

    /// If newer code is waiting by now, only a pass is stored.
    pub(crate) fn store_check(
        &self,
        claim: &Claim,
        check: Check,
        problem: Option<&str>,
    ) -> Result<()> {
        let update =
            "UPDATE lessons SET check_state = ?3, check_problem = ?4, language = ?5, code = ?6
                      WHERE entrant = ?1 AND lesson = ?2 AND game = ?7 AND check_state = 'waiting'
                      AND (code = ?6 OR ?3 = 'passed')";
        let Claim { entrant, lesson, language, code } = claim;
        let (problem, game) = (problem.map(shortened), self.game_name());
        let values = params![entrant, lesson, check, problem, language, code, game];
        self.database().execute(update, values)?;
        Ok(())
    }
}

/// Its first line and its last ones, where a traceback names the error, as plain text.
fn shortened(problem: &str) -> String {
    let mut lines: Vec<&str> = problem.lines().collect();
    if lines.len() > MAX_PROBLEM_LINES {
        lines.drain(1..=lines.len() - MAX_PROBLEM_LINES);
    }
    lines.iter().map(|line| plain(line, MAX_PROBLEM_LINE_BYTES)).collect::<Vec<_>>().join("\n")
}
