//! Decides whether a setback came from a mistake, and on which turn that began.

use std::ops::Range;
use std::path::PathBuf;

use botliga_games::HouseBot;
use botliga_games::point::Point;
use serde::Serialize;

use super::analysis::{Aim, Analysis, Comparison, Layout, Mistake, Seen};
use super::counts::to_hundredths;
use super::drills::{self, SavedDrill};
use super::rollouts::{Outcome, Rollouts};
use super::setbacks::{Setback, TRIALS};

/// The follow-ups that choose the most promising trial.
const SCREENING_SEEDS: Range<u64> = 0..3;
/// The follow-ups that measure that trial. They are new ones, or a lucky trial would look costly.
const MEASURING_SEEDS: Range<u64> = 100..110;
/// A cost must be this many standard errors above 0.
const LEAST_ERRORS: f64 = 2.0;

/// Some turns in which the coach would have done clearly better than the team.
#[derive(Clone, Debug, Serialize)]
pub struct Moment {
    /// The file.
    #[serde(serialize_with = "super::problems::as_text")]
    pub recording: PathBuf,
    /// The first of those turns.
    pub turn: u32,
    /// What the team did, and what the coach would have done.
    pub why: String,
    /// How many turns the coach played.
    pub turns: u32,
    /// The team's number in that match.
    pub team: usize,
    /// Who played it.
    pub name: String,
    /// The seat that made the mistake, if one stands out.
    pub seat: Option<usize>,
    /// A few words that name mistakes of this kind.
    pub kind: &'static str,
    /// How much better the coach's turns ended, in the report's unit.
    pub cost: f64,
    /// Where the team's players and the ball would have gone under the coach.
    pub paths: Vec<CoachedPath>,
    /// A drill that starts just before. `None` if the game cannot start there, or if `idle` clears it.
    pub drill: Option<SavedDrill>,
}

/// A place for each turn, in the frame's units.
#[derive(Clone, Debug, Serialize)]
pub struct CoachedPath {
    /// `None` for the ball.
    pub seat: Option<usize>,
    pub places: Vec<[i64; 2]>,
}

/// The costliest mistake in the turns before a setback, if there is a clear one.
pub(super) fn find<A: Analysis>(setback: &Setback, coach: HouseBot) -> Option<Moment> {
    let rollouts = Rollouts::<A>::new(setback, coach);
    let last = setback.turns.len() - 1;
    let starts = (1..=TRIALS).filter_map(|back| last.checked_sub(back * A::TRIAL_TURNS));
    let trials = starts.map(|start| rollouts.trial(start));
    let in_play = trials.filter(|trial| A::layout(&trial.real.turns[0].frame).is_in_play);
    let screened = in_play.map(|trial| (rollouts.outcome(&trial, SCREENING_SEEDS).cost, trial));
    let (rough_cost, trial) = screened.max_by(|left, right| left.0.total_cmp(&right.0))?;
    if rough_cost < A::LEAST_COST {
        return None;
    }
    let outcome = rollouts.outcome(&trial, MEASURING_SEEDS);
    if outcome.cost < A::LEAST_COST.max(LEAST_ERRORS * outcome.error) {
        return None;
    }

    let (team, start) = (setback.team, trial.start);
    let follow_up = rollouts.follow_up(&trial, &trial.coached, MEASURING_SEEDS.start);
    let (real, coached) = (trial.real.turns, trial.coached.turns);
    let comparison = Comparison { team, coach: coach.name(), real, coached, follow_up };
    let mistake = silence(setback, start, &A::layout(comparison.first_frame()), A::TRIAL_TURNS)
        .unwrap_or_else(|| A::explain(&comparison));
    let opponents = rollouts.stand_in_for((team + 1) % setback.recording.names.len());
    Some(Moment {
        recording: setback.recording.path.clone(),
        turn: setback.turns[start].state.turn(),
        turns: A::TRIAL_TURNS as u32,
        team,
        name: setback.recording.names[team].clone(),
        seat: mistake.seat,
        kind: mistake.kind,
        cost: to_hundredths(outcome.cost),
        paths: paths(&comparison.coached, team),
        drill: drills::make::<A>(setback, start, aim(&outcome), opponents, &mistake.description),
        why: mistake.description,
    })
}

/// The costliest moment of each kind comes first, so that a few moments do not all teach the same.
pub(super) fn select(mut found: Vec<Moment>, count: usize) -> Vec<Moment> {
    found.sort_by(|left, right| right.cost.total_cmp(&left.cost));
    let (mut firsts, mut repeats) = (Vec::<Moment>::new(), Vec::new());
    for moment in found {
        let is_repeat = firsts.iter().any(|first| first.kind == moment.kind);
        if is_repeat { repeats.push(moment) } else { firsts.push(moment) }
    }
    firsts.into_iter().chain(repeats).take(count).collect()
}

/// A seat of the team that gave no action on most turns of the trial.
fn silence(setback: &Setback, start: usize, layout: &Layout, turns: usize) -> Option<Mistake> {
    let played = &setback.turns[start..start + turns];
    let silent_turns =
        |seat: usize| played.iter().filter(|turn| turn.actions[seat].is_none()).count();
    let own =
        layout.players.iter().filter(|player| player.team == setback.team && player.is_active);
    let seats = own.map(|player| player.seat).filter(|seat| *seat < played[0].actions.len());
    let seat = seats.max_by_key(|seat| silent_turns(*seat))?;
    let silent = silent_turns(seat);
    (2 * silent > turns).then(|| Mistake {
        kind: "no_answer",
        seat: Some(seat),
        description: format!(
            "Seat {seat} gave no action on {silent} of these {turns} turns. \
             Its bot was too slow, had stopped, or printed something that is not an action."
        ),
    })
}

/// Whether the coach mainly gained more or suffered less. The aim lies halfway between the versions.
fn aim(Outcome { real, coached, .. }: &Outcome) -> Aim {
    if coached.gained - real.gained > real.suffered - coached.suffered {
        Aim::GainMoreThan(real.gained.midpoint(coached.gained))
    } else {
        Aim::SufferAtMost(real.suffered.midpoint(coached.suffered))
    }
}

fn paths<A: Analysis>(turns: &[Seen<A>], team: usize) -> Vec<CoachedPath> {
    let layouts = turns.iter().map(|seen| A::layout(&seen.frame));
    let layouts: Vec<Layout> = layouts.take_while(|layout| layout.is_in_play).collect();
    let path = |seat: Option<usize>| {
        let place =
            |layout: &Layout| seat.map_or(layout.ball, |seat| Some(layout.player(seat)?.place));
        let places = layouts.iter().filter_map(place).map(|Point { x, y }| [x as i64, y as i64]);
        CoachedPath { seat, places: places.collect() }
    };
    let players = layouts.iter().take(1).flat_map(|layout| &layout.players);
    let seats = players.filter(|player| player.team == team).map(|player| Some(player.seat));
    seats.chain([None]).map(path).filter(|path| !path.places.is_empty()).collect()
}
