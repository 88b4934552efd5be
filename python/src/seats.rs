//! Which seats are a learner's, and what their robots are built as.

use botliga_games::{Action, GameKind};
use botliga_runner::Drill;
use pyo3::PyResult;
use serde_json::{Value, json};

use crate::options::{self, Options};
use crate::value_error;

/// Who plays a seat.
#[derive(Clone, Copy, PartialEq)]
pub enum Driver {
    /// With its row in the arrays.
    Learner(usize),
    Teammate,
    Opponent,
    /// A seat that rests in a drill.
    Nobody,
}

/// The seat of each row.
pub fn choose_learners(
    options: &Options,
    lineup: &[usize],
    has_opponent: bool,
    drill: Option<&Drill>,
) -> PyResult<Vec<usize>> {
    let all = 0..lineup.len();
    let mut learners = match (&options.seats, options.team.or(drill.map(|drill| drill.team))) {
        (Some(_), _) if options.team.is_some() => {
            return Err(value_error("give either seats or a team, not both"));
        }
        (Some(seats), _) => {
            let is_new = |row: usize| !seats[..row].contains(&seats[row]);
            let are_real = seats.iter().all(|seat| all.contains(seat));
            if seats.is_empty() || !are_real || !(0..seats.len()).all(is_new) {
                let last = lineup.len() - 1;
                return Err(value_error(format!(
                    "seats must be different numbers from 0 to {last}, not {seats:?}"
                )));
            }
            seats.clone()
        }
        (None, None) if !has_opponent => all.collect(),
        (None, team) => {
            let (team, last) = (team.unwrap_or(0), lineup[lineup.len() - 1]);
            if team > last {
                return Err(value_error(format!("team must be from 0 to {last}, not {team}")));
            }
            all.filter(|seat| lineup[*seat] == team && !is_resting(drill, *seat)).collect()
        }
    };
    if learners.is_empty() {
        return Err(value_error("every seat of the drill's team is resting"));
    }
    if options.one_seat {
        learners.drain(..learners.len() - 1);
    }
    Ok(learners)
}

pub fn choose_drivers(lineup: &[usize], learners: &[usize], drill: Option<&Drill>) -> Vec<Driver> {
    let has_learner = |team: usize| learners.iter().any(|seat| lineup[*seat] == team);
    let driver = |seat: usize| match learners.iter().position(|learner| *learner == seat) {
        Some(row) => Driver::Learner(row),
        None if is_resting(drill, seat) => Driver::Nobody,
        None if has_learner(lineup[seat]) => Driver::Teammate,
        None => Driver::Opponent,
    };
    (0..lineup.len()).map(driver).collect()
}

/// The seats of team-mates and opponents, in groups of one team and one driver.
pub fn group_played_seats(lineup: &[usize], drivers: &[Driver]) -> Vec<(Driver, Vec<usize>)> {
    let is_played = |seat: &usize| matches!(drivers[*seat], Driver::Teammate | Driver::Opponent);
    let seats: Vec<usize> = (0..lineup.len()).filter(is_played).collect();
    let groups = seats.chunk_by(|left, right| lineup[*left] == lineup[*right]);
    groups.map(|group| (drivers[group[0]], group.to_vec())).collect()
}

fn is_resting(drill: Option<&Drill>, seat: usize) -> bool {
    drill.is_some_and(|drill| drill.resting.contains(&seat))
}

/// The builds in the option `build` or `opponent_build`.
pub fn read_builds(
    game: GameKind,
    option: &Value,
    warnings: &mut Vec<String>,
) -> PyResult<Vec<Value>> {
    let read = |build| {
        let builds = game.builds();
        let builds =
            builds.ok_or_else(|| value_error(format!("build is for rumble, not {game}")))?;
        options::read_build(build, builds, warnings)
    };
    options::as_list(option).iter().map(read).collect()
}

/// A build for each row, or none in a game without builds.
pub fn builds_by_row(game: GameKind, given: Vec<Value>, rows: usize) -> PyResult<Vec<Value>> {
    match given.as_slice() {
        [] => Ok(game.builds().map_or_else(Vec::new, |builds| vec![(builds.stock)(); rows])),
        [for_all] => Ok(vec![for_all.clone(); rows]),
        several if several.len() == rows => Ok(given),
        several => Err(value_error(format!(
            "give one build, or one for each of the {rows} seats that you play, not {}",
            several.len()
        ))),
    }
}

/// The action on turn 0 that declares `build`.
pub fn declaration(game: GameKind, build: &Value) -> PyResult<Action> {
    game.read_action(&json!({"build": build}), &mut Vec::new()).map_err(value_error)
}
