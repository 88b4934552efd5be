//! Simulates one tick of a fight for a bot's search, with a guess at what the others do.

use super::manoeuvres::{self, Manoeuvre, Timing};
use super::skills::{Fighter, Matchup};
use super::{action, evaluation};
use crate::rumble::action::FULL_THROTTLE;
use crate::rumble::{Action, PerRobot, RobotView, Rumble, WeaponKind};

/// How a robot is driven in a forecast.
#[derive(Clone, Copy)]
pub(super) struct Conduct {
    pub manoeuvre: Manoeuvre,
    pub timing: Timing,
}

impl Conduct {
    /// A robot that has strained its motors is taken to charge. Any other is taken to be careful.
    pub fn rough_guess(robot: &RobotView, timing: Timing) -> Self {
        let manoeuvre =
            if robot.strain > 0 { Manoeuvre::Face(FULL_THROTTLE) } else { Manoeuvre::Attack };
        Self { manoeuvre, timing }
    }

    /// It allows for the little strain that a careful driver picks up by accident.
    /// It takes a hammer that has just swung to swing again as soon as it can.
    pub fn close_guess(robot: &RobotView) -> Self {
        const ACCIDENTAL_STRAIN: i64 = 30;
        let manoeuvre = if robot.strain > ACCIDENTAL_STRAIN {
            Manoeuvre::Face(FULL_THROTTLE)
        } else {
            Manoeuvre::Slant(FULL_THROTTLE, 0)
        };
        let is_hammering = robot.spec.is_some_and(|spec| spec.weapon.kind == WeaponKind::Hammer)
            && robot.reload_ticks + robot.windup_ticks > 0;
        Self { manoeuvre, timing: if is_hammering { Timing::Always } else { Timing::Eager } }
    }
}

/// `conducts` has one for each seat.
pub(super) fn play_tick(fight: &mut Rumble, conducts: &[Conduct]) {
    let views: PerRobot<RobotView> =
        (0..conducts.len()).map(|seat| fight.robot_view(seat)).collect();
    let fighter = |seat: usize| Fighter { view: &views[seat], spec: &fight.robots[seat].spec };
    let act = |(seat, conduct): (usize, &Conduct)| {
        let foe = fighter(evaluation::nearest_enemy(fight, seat)?);
        let matchup = Matchup { caps: fight.caps(), nonce: 0, me: fighter(seat), foe };
        let tracks = conduct.manoeuvre.tracks(&matchup);
        Some(action(&matchup, (Some(tracks), manoeuvres::trigger(&matchup, conduct.timing))))
    };
    let actions: PerRobot<Option<Action>> = conducts.iter().enumerate().map(act).collect();
    fight.events.clear();
    fight.fight(&actions.iter().map(Option::as_ref).collect::<PerRobot<_>>());
}
