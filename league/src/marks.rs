//! A teacher's marks: a row for every pupil, whether or not they have handed anything in.

use std::collections::HashMap;
use std::io::{self, Write};

use botliga_protocol::recording::text_cell;
use botliga_runner::Lesson;
use serde::Serialize;

use crate::error::Result;
use crate::{Check, Entrant, EntrantId, LadderRatings, League, LessonProgress};

const CSV_COLUMNS: [&str; 10] = [
    "entrant",
    "name",
    "drills_cleared",
    "bosses_beaten",
    "evidence",
    "awaiting_check",
    "version",
    "rating",
    "working_on",
    "runs",
];

/// Who says that a pupil has cleared what is counted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum MarkEvidence {
    /// The server ran all of it.
    #[serde(rename = "server")]
    Server,
    /// The server could not run some of it.
    #[serde(rename = "browser's word")]
    BrowsersWord,
}

/// One pupil's marks.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MarkRow {
    /// The entrant's number.
    pub entrant: EntrantId,
    /// The entrant's name.
    pub name: String,
    /// How many of the course's drills count.
    pub drills_cleared: usize,
    /// How many of its bosses count.
    pub bosses_beaten: usize,
    /// `None` if no lesson counts.
    pub evidence: Option<MarkEvidence>,
    /// Lessons that a browser has cleared, and that do not count until the server has run them.
    pub awaiting_check: usize,
    /// The version that plays. `None` if they have handed in none that can.
    pub version: Option<u32>,
    /// That version's rating on the ladder. `None` until it has played.
    pub rating: Option<f64>,
    /// The lesson that they ran last, if they have not cleared it.
    pub working_on: Option<String>,
    /// How often they have run that lesson.
    pub runs: Option<u32>,
}

impl League {
    /// Everybody who is not retired, by name.
    pub fn marks(&self, ratings: &LadderRatings) -> Result<Vec<MarkRow>> {
        let (course, ladder) =
            (Lesson::course(self.rules().setup.game), self.ladder_table(ratings)?);
        let ladder: HashMap<_, _> = ladder.iter().map(|row| (row.entrant, row)).collect();
        let mut rows = Vec::new();
        for entrant in self.entrants()?.into_iter().filter(|it| !it.is_retired) {
            let on_ladder = ladder.get(&entrant.id);
            rows.push(MarkRow {
                version: on_ladder.map(|row| row.version),
                rating: on_ladder.filter(|row| row.played > 0).map(|row| row.rating),
                ..course_marks(&course, &self.lesson_progress(entrant.id)?, entrant)
            });
        }
        rows.sort_by_cached_key(|row| row.name.to_lowercase());
        Ok(rows)
    }
}

fn course_marks(course: &[Lesson], progress: &[LessonProgress], entrant: Entrant) -> MarkRow {
    let check_of = |lesson: &Lesson| progress.iter().find(|it| it.lesson == lesson.name)?.check;
    let counts =
        |lesson: &&Lesson| matches!(check_of(lesson), Some(Check::Passed | Check::Unchecked));
    let (bosses, drills): (Vec<&Lesson>, Vec<_>) =
        course.iter().filter(counts).partition(|lesson| lesson.boss.is_some());
    let count = |check| course.iter().filter(|lesson| check_of(lesson) == Some(check)).count();
    let evidence = match (count(Check::Unchecked), count(Check::Passed)) {
        (0, 0) => None,
        (0, _) => Some(MarkEvidence::Server),
        _ => Some(MarkEvidence::BrowsersWord),
    };
    let open = progress.last().filter(|last| matches!(last.check, None | Some(Check::Failed)));
    MarkRow {
        entrant: entrant.id,
        name: entrant.name,
        drills_cleared: drills.len(),
        bosses_beaten: bosses.len(),
        evidence,
        awaiting_check: count(Check::Waiting),
        version: None,
        rating: None,
        working_on: open.map(|it| it.lesson.clone()),
        runs: open.map(|it| it.runs),
    }
}

/// Writes marks as CSV. No cell can be taken for a formula.
pub fn write_marks_csv(rows: &[MarkRow], output: impl Write) -> io::Result<()> {
    // The header is written by hand, so that a league with no pupils has one too.
    let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(output);
    table.write_record(CSV_COLUMNS)?;
    for row in rows {
        table.serialize(MarkRow { name: text_cell(&row.name), ..row.clone() })?;
    }
    table.flush()
}
