//! How good a position is for the whole of the fight that is left, and not only for the next blow.
//!
//! Every value is in thousandths of a hit point of armor.

use botliga_engine::geometry::wrap_mrad;

use super::evaluation::{self, nearest_enemy};
use crate::rumble::caps::Caps;
use crate::rumble::robot::Robot;
use crate::rumble::{Marks, Observation, Rumble, WeaponKind};

pub(super) const HIT_POINT: i64 = 1000;

/// What the judges' cards and the clock make things worth.
pub(super) struct LongView {
    seat: usize,
    turns_left: i64,
    /// The value of one mark of each kind.
    mark_values: [i64; 3],
}

impl LongView {
    /// The judges share out fixed points, so a mark is worth the less the more there will be.
    pub fn new(seen: &Observation, caps: &Caps) -> Self {
        const PER_JUDGES_POINT: i64 = 8 * HIT_POINT;
        const MOST_MARKS: i64 = 1_000_000;
        let turns_left = i64::from(seen.max_turns.saturating_sub(seen.turn));
        let marks_to_come = 50 + turns_left / 2;
        let mark_values = [0, 1, 2].map(|kind| {
            let marks = seen.robots.iter().map(|robot| robot.marks.categories()[kind]);
            let so_far: i64 = marks.map(|count| count.clamp(0, MOST_MARKS)).sum();
            PER_JUDGES_POINT * caps.judges_points[kind] / (so_far + marks_to_come)
        });
        Self { seat: seen.you, turns_left, mark_values }
    }

    /// What our side has at the end of a plan, less what its enemies have.
    pub fn value(&self, fight: &Rumble) -> i64 {
        let worth = |seat: usize| {
            let robot = &fight.robots[seat];
            HIT_POINT * evaluation::condition(fight, seat)
                + self.marks(robot.marks)
                + self.weapon_readiness(robot, fight.caps())
                - lost_ground(robot)
        };
        evaluation::lead(fight, self.seat, worth) - wall_danger(&fight.robots[self.seat])
    }

    /// The cost of one tick with our guard turned from a near enemy, which may not do as we guess.
    pub fn exposure(&self, fight: &Rumble) -> i64 {
        const NEAR_MM: i64 = 2000;
        const SAFE_MRAD: i64 = 350;
        const WORST_MRAD: i64 = 1200;
        const PER_MRAD: i64 = 60;
        let robot = &fight.robots[self.seat];
        nearest_enemy(fight, self.seat).map_or(0, |enemy| {
            let offset = fight.robots[enemy].position - robot.position;
            let is_a_threat = fight.robots[enemy].is_in_control() && offset.is_within(NEAR_MM);
            if !is_a_threat || robot.hold.is_some() {
                return 0;
            }
            let error_mrad = wrap_mrad(offset.angle_mrad() - robot.heading_mrad).abs();
            PER_MRAD * (error_mrad.clamp(SAFE_MRAD, WORST_MRAD) - SAFE_MRAD)
        })
    }

    fn marks(&self, marks: Marks) -> i64 {
        marks.categories().iter().zip(self.mark_values).map(|(count, value)| count * value).sum()
    }

    /// A shot is worth more than a flip at a guard gains, as long as there is time left to fire it.
    fn weapon_readiness(&self, robot: &Robot, caps: &Caps) -> i64 {
        const PER_JOULE: i64 = 1;
        const PER_SHOT: i64 = 130 * HIT_POINT;
        match robot.spec.weapon.kind {
            WeaponKind::HorizontalSpinner | WeaponKind::VerticalSpinner => {
                PER_JOULE * robot.energy_j
            }
            WeaponKind::Flipper => {
                let shots = robot.gas.min(self.turns_left / caps.flipper_reload_ticks);
                PER_SHOT * shots - HIT_POINT * robot.reload_ticks / 5
            }
            WeaponKind::Hammer => {
                let ticks_to_the_blow = match robot.windup_ticks {
                    0 => robot.reload_ticks + caps.hammer_windup_ticks,
                    ticks => ticks,
                };
                -2 * HIT_POINT * ticks_to_the_blow
            }
            WeaponKind::Grabber | WeaponKind::Lifter => -HIT_POINT * robot.reload_ticks,
        }
    }
}

/// The cost of being far from the middle.
fn lost_ground(robot: &Robot) -> i64 {
    const FREE_MM: i64 = 1500;
    const PER_MM: i64 = 8;
    PER_MM * (robot.position.length() - FREE_MM).max(0)
}

/// The cost of having little room to back away. A robot that hauls its catch needs none.
fn wall_danger(robot: &Robot) -> i64 {
    const SAFE_MM: i64 = 4000;
    const PER_MM: i64 = 40;
    if robot.hold.is_some() { 0 } else { PER_MM * (robot.position.length() - SAFE_MM).max(0) }
}
