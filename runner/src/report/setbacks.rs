//! Finds where a team's advantage fell most in a match, and keeps the turns that led there.

use std::collections::VecDeque;
use std::sync::Arc;

use botliga_games::{Action, Answer, State};

use super::analysis::Analysis;
use super::listing::Recording;

/// How many trials, one after the other, fit in the turns before a setback.
pub(super) const TRIALS: usize = 4;
/// Turns that are kept before the first trial, from which a drill may start.
pub(super) const SPARE_TURNS: usize = 5;
const MAX_SETBACKS_A_MATCH: usize = 8;
/// How much the fall over all the kept turns counts, beside the fall on the last one.
const SLOW_FALL_WEIGHT: f64 = 0.5;

/// One turn of the real match.
pub(super) struct PlayedTurn {
    pub state: State,
    /// What each seat did in `state`. It is empty in the match's last state.
    pub actions: Vec<Option<Action>>,
    /// By team.
    advantages: Vec<f64>,
}

/// A fall in a team's advantage. It may be the team's fault, or the opponent's good play.
pub(super) struct Setback<'a> {
    pub recording: &'a Recording,
    pub team: usize,
    pub severity: f64,
    /// The turns that led to it. The last one shows it.
    pub turns: Vec<Arc<PlayedTurn>>,
}

impl Setback<'_> {
    fn last_turn(&self) -> u32 {
        self.turns.last().map_or(0, |turn| turn.state.turn())
    }
}

/// Keeps `worst` in order, the most severe first, and no longer than `limit`.
pub(super) fn keep_if_among_worst<'a>(
    worst: &mut Vec<Setback<'a>>,
    setback: Setback<'a>,
    limit: usize,
) {
    let place = worst.partition_point(|kept| kept.severity >= setback.severity);
    worst.insert(place, setback);
    worst.truncate(limit);
}

/// One team's setbacks so far.
struct TeamSetbacks<'a> {
    team: usize,
    /// The newest, which a more severe one may still replace if their turns overlap.
    open: Option<Setback<'a>>,
    worst: Vec<Setback<'a>>,
}

impl TeamSetbacks<'_> {
    fn close(&mut self) {
        if let Some(setback) = self.open.take() {
            keep_if_among_worst(&mut self.worst, setback, MAX_SETBACKS_A_MATCH);
        }
    }
}

/// Watches a match a turn at a time, in bounded memory.
pub(super) struct SetbackFinder<'a> {
    recording: &'a Recording,
    trial_turns: usize,
    recent: VecDeque<Arc<PlayedTurn>>,
    teams: Vec<TeamSetbacks<'a>>,
}

impl<'a> SetbackFinder<'a> {
    pub fn new<A: Analysis>(recording: &'a Recording, teams: &[usize]) -> Self {
        let teams = teams.iter().map(|&team| TeamSetbacks { team, open: None, worst: Vec::new() });
        Self {
            recording,
            trial_turns: A::TRIAL_TURNS,
            recent: VecDeque::new(),
            teams: teams.collect(),
        }
    }

    /// After a coach has moved something, the turns before do not explain what follows.
    pub fn forget_recent_turns(&mut self) {
        self.recent.clear();
    }

    pub fn add_turn(&mut self, state: &State, answers: &[Answer], advantages: Vec<f64>) {
        if self.teams.is_empty() {
            return;
        }
        let lead_up_turns = TRIALS * self.trial_turns;
        if self.recent.len() > lead_up_turns + SPARE_TURNS {
            self.recent.pop_front();
        }
        let actions = answers.iter().map(|answer| answer.action().cloned()).collect();
        self.recent.push_back(Arc::new(PlayedTurn { state: state.clone(), actions, advantages }));
        if self.recent.len() <= self.trial_turns {
            return;
        }
        for own in &mut self.teams {
            let severity = severity(&self.recent, own.team);
            let is_over =
                |open: &Setback| state.turn().abs_diff(open.last_turn()) as usize >= lead_up_turns;
            if own.open.as_ref().is_some_and(is_over) {
                own.close();
            }
            if own.open.as_ref().is_none_or(|open| severity > open.severity) {
                let turns = self.recent.iter().cloned().collect();
                own.open =
                    Some(Setback { recording: self.recording, team: own.team, severity, turns });
            }
        }
    }

    pub fn finish(mut self) -> Vec<Setback<'a>> {
        self.teams.iter_mut().for_each(TeamSetbacks::close);
        self.teams.into_iter().flat_map(|own| own.worst).collect()
    }
}

/// The fall on the last turn counts most, so that a setback ends on the turn of a goal or a blow.
fn severity(turns: &VecDeque<Arc<PlayedTurn>>, team: usize) -> f64 {
    let last = turns.len() - 1;
    let fall_since = |index: usize| turns[index].advantages[team] - turns[last].advantages[team];
    fall_since(last - 1) + SLOW_FALL_WEIGHT * fall_since(0)
}
