//! The driver that plays a few plans forward under the real rules, and follows the best.

use super::evaluation::MarkValues;
use super::manoeuvres::{self, Manoeuvre, Timing};
use super::skills::{Bout, Fighter};
use super::{Controls, action, evaluation};
use crate::chance::Chance;
use crate::rumble::action::FULL_THROTTLE;
use crate::rumble::{Action, Observation, PerRobot, RobotView, Rumble};

/// How hard a bot thinks.
#[derive(Clone, Copy)]
pub(super) struct Skill {
    /// The share of turns on which it chooses new tracks.
    alert_percent: u32,
    /// How many of [`PLANS`] it tries, from the first.
    plans: usize,
    /// How far it plays each plan forward.
    ticks_ahead: i64,
    mark_values: MarkValues,
    /// Its own timing, which it also expects of the others.
    timing: Timing,
}

impl Skill {
    pub const CLUB: Self = Self {
        alert_percent: 25,
        plans: 5,
        ticks_ahead: 6,
        timing: Timing::Patient,
        mark_values: MarkValues { aggression: 2, control: 1 },
    };
    pub const PRO: Self = Self { alert_percent: 50, plans: 5, ticks_ahead: 8, ..Self::MASTER };
    pub const MASTER: Self = Self {
        alert_percent: 100,
        plans: PLANS.len(),
        ticks_ahead: 12,
        timing: Timing::Eager,
        mark_values: MarkValues { aggression: 8, control: 6 },
    };
}

/// Each plan is a manoeuvre, and the ticks after which an attack follows it.
const PLANS: [(Manoeuvre, i64); 12] = [
    (Manoeuvre::Attack, 0),
    (Manoeuvre::Face(-FULL_THROTTLE), 6),
    (Manoeuvre::Escape, 8),
    (Manoeuvre::Flank(1), 6),
    (Manoeuvre::Flank(-1), 6),
    (Manoeuvre::Face(FULL_THROTTLE), 4),
    (Manoeuvre::Face(0), 4),
    (Manoeuvre::Tracks(-FULL_THROTTLE, 0), 4),
    (Manoeuvre::Tracks(0, -FULL_THROTTLE), 4),
    (Manoeuvre::Tracks(FULL_THROTTLE, FULL_THROTTLE), 5),
    (Manoeuvre::Tracks(FULL_THROTTLE, -FULL_THROTTLE), 2),
    (Manoeuvre::Tracks(-FULL_THROTTLE, FULL_THROTTLE), 2),
];

/// From farther than this, a bot closes in without a search.
const SEARCH_RANGE_MM: i64 = 3500;

pub(super) fn fight(seen: &Observation, bout: &Bout, skill: Skill) -> Controls {
    let trigger = manoeuvres::trigger(bout, skill.timing);
    let is_helpless = bout.me.is_stranded() || bout.me.view.break_ticks > 1;
    let manoeuvre = if is_helpless || bout.distance_mm() > SEARCH_RANGE_MM {
        Manoeuvre::Attack
    } else if Chance::new(bout.nonce.into()).below(100) < skill.alert_percent as usize {
        best_manoeuvre(seen, skill).unwrap_or(Manoeuvre::Attack)
    } else {
        return (None, trigger);
    };
    (Some(manoeuvre.tracks(bout)), trigger)
}

fn best_manoeuvre(seen: &Observation, skill: Skill) -> Option<Manoeuvre> {
    let start = Rumble::as_seen(seen)?;
    let guesses: PerRobot<Manoeuvre> = seen.robots.iter().map(guess_manoeuvre).collect();
    let value_of = |&&(opening, opening_ticks): &&(Manoeuvre, i64)| {
        let mut fight = start.clone();
        for tick in 0..skill.ticks_ahead {
            let mut manoeuvres = guesses.clone();
            manoeuvres[seen.you] = if tick < opening_ticks { opening } else { Manoeuvre::Attack };
            play_tick(&mut fight, &manoeuvres, skill.timing);
        }
        evaluation::value(&fight, seen.you, skill.mark_values)
    };
    // Of equal plans `max_by_key` takes the last, and the first is wanted.
    PLANS[..skill.plans].iter().rev().max_by_key(value_of).map(|(opening, _)| *opening)
}

/// A robot that has strained its motors is taken to charge. Any other is taken to be careful.
fn guess_manoeuvre(robot: &RobotView) -> Manoeuvre {
    if robot.strain > 0 { Manoeuvre::Face(FULL_THROTTLE) } else { Manoeuvre::Attack }
}

fn play_tick(fight: &mut Rumble, manoeuvres: &[Manoeuvre], timing: Timing) {
    let views: PerRobot<RobotView> =
        (0..manoeuvres.len()).map(|seat| fight.robot_view(seat)).collect();
    let fighter = |seat: usize| Fighter { view: &views[seat], spec: &fight.robots[seat].spec };
    let act = |(seat, manoeuvre): (usize, &Manoeuvre)| {
        let foe = fighter(evaluation::nearest_enemy(fight, seat)?);
        let bout = Bout { caps: fight.caps(), nonce: 0, me: fighter(seat), foe };
        Some(action(&bout, (Some(manoeuvre.tracks(&bout)), manoeuvres::trigger(&bout, timing))))
    };
    let actions: PerRobot<Option<Action>> = manoeuvres.iter().enumerate().map(act).collect();
    fight.events.clear();
    fight.fight(&actions.iter().map(Option::as_ref).collect::<PerRobot<_>>());
}
