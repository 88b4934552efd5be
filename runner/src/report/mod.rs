//! Reports on recordings: what each team did, and the turns that cost it most.
//!
//! A report is made in three steps. `listing` finds the recordings and who played in them.
//! `reading` goes through each one, counts, and keeps the turns before each setback. `rollouts` then
//! lets a house bot play those turns, to see which setbacks it would have avoided.
//! Only the modules in `games` know a game.

mod analysis;
mod counts;
mod drills;
mod games;
mod listing;
mod moments;
mod problems;
mod reading;
mod rollouts;
mod setbacks;
mod sides;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Instant;

use botliga_games::GameKind;
use indexmap::IndexMap;
use serde::Serialize;

pub use counts::{Counts, HeatMap};
pub use moments::Moment;
pub use problems::{Problem, ReportError, Warning};
pub use reading::Timeline;
pub use sides::Focus;

use crate::{RunError, WorkQueue};
use analysis::Analysis;
use listing::Listing;
use reading::ReadMatch;
use setbacks::Setback;
use sides::Sides;

/// The most setbacks that one report plays out. This bounds its time, however many matches it reads.
const MAX_EXAMINED: usize = 64;

/// What to report on.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// Recordings, and folders that hold some.
    pub paths: Vec<PathBuf>,
    /// The game whose recordings are read. By default it is the one that has most.
    pub game: Option<GameKind>,
    /// Whose mistakes to look for.
    pub focus: Focus,
    /// The most moments to give for each team. With 0, nothing is played out.
    pub moments: usize,
    /// The threads that do the work.
    pub queue: WorkQueue,
    /// At this time the work stops, and the report has what was found so far.
    pub deadline: Option<Instant>,
}

/// What some recordings of one game show.
#[derive(Debug, Serialize)]
pub struct Report {
    /// How many recordings it covers.
    pub matches: usize,
    /// Their game.
    pub game: GameKind,
    /// Their variants, each named once.
    pub variants: Vec<String>,
    /// Each team's totals.
    pub teams: Vec<TeamReport>,
    /// The turns that cost most, the costliest first.
    pub moments: Vec<Moment>,
    /// The house bot whose play the teams are compared with, if any turns were played out.
    pub coach: Option<&'static str>,
    /// What costs and the timeline are measured in, such as `goals`.
    pub unit: &'static str,
    /// The field's length, divided by its breadth.
    pub field_aspect: f64,
    /// Who was ahead on each turn. Only a report on one match has it.
    pub timeline: Option<Timeline>,
    /// What was left out, and why.
    pub warnings: Vec<Warning>,
}

/// One bot's totals, or those of all its opponents.
#[derive(Debug, Default, Serialize)]
pub struct TeamReport {
    /// Who played.
    pub name: String,
    /// Its team's number, if that was the same in every match.
    pub team: Option<usize>,
    /// Whether the report looks for its mistakes.
    pub examined: bool,
    /// What it did, summed over its matches.
    #[serde(flatten)]
    pub counts: Counts,
    /// How many of its setbacks were played out.
    pub setbacks: usize,
    /// Of those, how many each kind of mistake led to. The commonest comes first.
    #[serde(serialize_with = "counts::as_object")]
    pub mistakes: IndexMap<&'static str, usize>,
}

impl Request {
    /// Makes the report. `progress` is given the recordings read so far, and how many there are.
    pub fn run(&self, mut progress: impl FnMut(usize, usize)) -> Result<Report, ReportError> {
        let listing = Listing::find(self)?;
        let sides = Sides::new(&listing.recordings, &self.focus)?;
        games::report_maker(listing.game)(self, listing, sides, &mut progress)
    }

    fn is_out_of_time(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

fn make<A: Analysis>(
    request: &Request,
    listing: Listing,
    sides: Sides,
    progress: &mut dyn FnMut(usize, usize),
) -> Result<Report, ReportError> {
    let Listing { game, recordings, warnings } = listing;
    let mut report = Report::empty::<A>(game, sides.empty_reports(), warnings);
    let examined_teams = report.teams.iter().filter(|team| team.examined).count();
    let setbacks_a_team = (MAX_EXAMINED / examined_teams.max(1)).max(1);
    let mut setbacks: Vec<Vec<Setback>> = report.teams.iter().map(|_| Vec::new()).collect();

    let read = |number: u64| {
        let recording = &recordings[number as usize];
        let examined_teams = sides.examined_teams(recording);
        Ok((recording, reading::read::<A>(recording, &examined_teams, request)))
    };
    let mut done = 0;
    request.queue.run_in_order(recordings.len() as u64, read, |(recording, mut played)| {
        for setback in played.setbacks.drain(..) {
            let worst = &mut setbacks[sides.place_of(recording, setback.team)];
            setbacks::keep_if_among_worst(worst, setback, setbacks_a_team);
        }
        report.add(recording, played, &sides);
        done += 1;
        progress(done, recordings.len());
        ControlFlow::Continue(())
    })?;
    if report.matches == 0 {
        return Err(ReportError::NothingUsable(report.warnings));
    }

    let mut setbacks: Vec<Setback> = setbacks.into_iter().flatten().collect();
    setbacks.sort_by(|left, right| right.severity.total_cmp(&left.severity));
    setbacks.truncate(MAX_EXAMINED);
    report.find_moments::<A>(&setbacks, &sides, request)?;
    Ok(report)
}

impl Report {
    fn empty<A: Analysis>(game: GameKind, teams: Vec<TeamReport>, warnings: Vec<Warning>) -> Self {
        Self {
            matches: 0,
            game,
            variants: Vec::new(),
            teams,
            moments: Vec::new(),
            coach: None,
            unit: A::UNIT,
            field_aspect: 1.0,
            timeline: None,
            warnings,
        }
    }

    fn add(&mut self, recording: &listing::Recording, played: ReadMatch, sides: &Sides) {
        let warning = |problem| Warning { recording: recording.path.clone(), problem };
        self.warnings.extend(played.problems.into_iter().map(warning));
        let Some(field_aspect) = played.field_aspect else {
            return;
        };
        self.matches += 1;
        self.field_aspect = field_aspect;
        self.timeline = (self.matches == 1).then_some(played.timeline);
        if !self.variants.contains(&recording.variant) {
            self.variants.push(recording.variant.clone());
        }
        for (team, counts) in played.counts.into_iter().enumerate() {
            self.teams[sides.place_of(recording, team)].counts.merge(counts);
        }
    }

    fn find_moments<A: Analysis>(
        &mut self,
        setbacks: &[Setback],
        sides: &Sides,
        request: &Request,
    ) -> Result<(), RunError> {
        let coach = A::coach(self.game);
        let examine = |number: u64| {
            let setback = &setbacks[number as usize];
            let moment = (!request.is_out_of_time()).then(|| moments::find::<A>(setback, coach));
            Ok((setback, moment))
        };
        let mut found: Vec<Vec<Moment>> = self.teams.iter().map(|_| Vec::new()).collect();
        let count = setbacks.len() as u64;
        request.queue.run_in_order(count, examine, |(setback, examined)| {
            let Some(moment) = examined else {
                let recording = setback.recording.path.clone();
                self.warnings.push(Warning { recording, problem: Problem::OutOfTime });
                return ControlFlow::Break(());
            };
            let place = sides.place_of(setback.recording, setback.team);
            self.coach = Some(coach.name());
            self.teams[place].setbacks += 1;
            found[place].extend(moment);
            ControlFlow::Continue(())
        })?;

        for (team, found) in self.teams.iter_mut().zip(found) {
            for moment in &found {
                *team.mistakes.entry(moment.kind).or_default() += 1;
            }
            team.mistakes.sort_by(|_, left, _, right| right.cmp(left));
            self.moments.extend(moments::select(found, request.moments));
        }
        self.moments.sort_by(|left, right| right.cost.total_cmp(&left.cost));
        Ok(())
    }
}
