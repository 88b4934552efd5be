//! The judges' cards, and who has won.

use botliga_engine::Standing;
use botliga_engine::geometry::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::referee::Pinners;
use super::{Exit, MAX_ROBOTS, PerRobot, Rumble};

/// What the judges have seen a robot do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Marks {
    /// Damage done to enemies.
    pub damage: i64,
    /// Ticks spent driving at the nearest enemy.
    pub aggression: i64,
    /// Ticks spent in the middle or pinning an enemy.
    pub control: i64,
}

impl Marks {
    pub(super) fn categories(self) -> [i64; 3] {
        [self.damage, self.aggression, self.control]
    }
}

impl Rumble {
    /// `approach` is each robot's velocity before collisions, so that shoving counts as closing.
    pub(super) fn mark_cards(&mut self, approach: &[Vec2], pinners: &Pinners) {
        for (seat, velocity) in approach.iter().enumerate() {
            let robot = &self.robots[seat];
            if !robot.is_fighting() || robot.is_immobilized() {
                continue;
            }
            let enemies = (0..self.robots.len()).filter(|other| {
                self.are_enemies(seat, *other) && self.robots[*other].is_fighting()
            });
            let distance =
                |enemy: &usize| (self.robots[*enemy].position - robot.position).length_squared();
            let least = enemies.clone().map(|enemy| distance(&enemy)).min();
            let mut nearest = enemies.clone().filter(|enemy| Some(distance(enemy)) == least);
            let is_closing = nearest.any(|enemy| {
                let offset = self.robots[enemy].position - robot.position;
                robot.thrust().dot(offset) > 0
                    && is_fast_along(*velocity, offset, self.caps().closing_speed)
            });
            let is_pinning = enemies.into_iter().any(|enemy| pinners[enemy][seat]);
            let holds_centre = robot.position.is_within(self.caps().centre_radius)
                && !pinners[seat].contains(&true);

            let marks = &mut self.robots[seat].marks;
            marks.aggression += i64::from(is_closing);
            marks.control += i64::from(is_pinning || holds_centre);
        }
    }

    /// Each side gets its share of each category's points.
    pub(super) fn points(&self) -> PerRobot<i64> {
        let mut earned = [[0; MAX_ROBOTS]; 3];
        for robot in &self.robots {
            for (category, marks) in earned.iter_mut().zip(robot.marks.categories()) {
                category[robot.team] += marks;
            }
        }
        let totals = earned.map(|category| category.iter().sum::<i64>().max(1));
        let share = |team: usize, category: usize| {
            self.caps().judges_points[category] * earned[category][team] / totals[category]
        };
        let teams = self.robots.last().map_or(0, |robot| robot.team + 1);
        (0..teams)
            .map(|team| (0..totals.len()).map(|category| share(team, category)).sum())
            .collect()
    }

    /// Only a side that is still fighting can win.
    pub(super) fn judged_standing(&self) -> Standing {
        let points = self.points();
        let is_fighting =
            |team| self.robots.iter().any(|robot| robot.team == team && robot.is_fighting());
        let of_survivors: PerRobot<i64> = (0..points.len())
            .map(|team| if is_fighting(team) { points[team] } else { -1 })
            .collect();
        Standing { score: points.to_vec(), winner: Standing::by_score(&of_survivors).winner }
    }

    pub(super) fn reason_for_ending(&self) -> Option<&'static str> {
        let mut teams =
            self.robots.iter().filter(|robot| robot.is_fighting()).map(|robot| robot.team);
        let is_contested = teams.next().is_some_and(|first| teams.any(|team| team != first));
        match self.last_exit {
            Some((_, Exit::CountedOut)) if !is_contested => Some("count_out"),
            Some(_) if !is_contested => Some("thrown_out"),
            _ => (self.turn >= self.rules.max_turns()).then_some("judges"),
        }
    }
}

/// Compares squares, because a root on every tick is a good part of the cost of a fight.
fn is_fast_along(velocity: Vec2, offset: Vec2, least_speed: i64) -> bool {
    let scaled_speed = velocity.dot(offset);
    scaled_speed > 0 && scaled_speed.pow(2) >= least_speed.pow(2) * offset.length_squared()
}
