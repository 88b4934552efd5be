//! The circles that robots must stay out of until a restart is taken.
//!
//! The other team stays out of the circle round the ball. Attackers stay out of the goal area at
//! a goal kick, and at any restart of their own that is not inside that area.

use arrayvec::ArrayVec;
use botliga_engine::geometry::{HALF_TURN_MRAD, UNIT, Vec2};

use super::{Restart, Soccer};

/// Keeps a robot outside a circle when its position is rounded.
const ROUNDING_MARGIN_MM: i64 = 2;
/// The referee looks for a free place in this many steps to each side.
const SEARCH_STEPS: i64 = 32;

#[derive(Clone, Copy)]
pub(super) struct Circle {
    pub centre: Vec2,
    pub radius_mm: i64,
}

impl Circle {
    fn holds(&self, place: Vec2) -> bool {
        (place - self.centre).length_squared() < self.radius_mm * self.radius_mm
    }

    fn edge_at(&self, angle_mrad: i64) -> Vec2 {
        self.centre + Vec2::polar(self.radius_mm + ROUNDING_MARGIN_MM, angle_mrad)
    }
}

impl Soccer {
    fn areas_closed_to(&self, team: usize) -> ArrayVec<Circle, 2> {
        let mut areas = ArrayVec::new();
        let Some(restart) = self.additions.restart else {
            return areas;
        };
        let (laws, ball) = (&self.additions.laws, self.ball.position.flat());
        let goal_area = Circle { centre: self.goal_attacked_by(team), radius_mm: laws.goal_area_r };
        let is_goal_area_closed = match restart.team == team {
            true => !goal_area.holds(ball),
            false => restart.kind == Restart::GoalKick,
        };
        areas.extend(is_goal_area_closed.then_some(goal_area));
        let round_ball = Circle { centre: ball, radius_mm: laws.keep_away_r };
        areas.extend((restart.team != team).then_some(round_ball));
        areas
    }

    /// The area that this robot is in, and must not be in.
    fn closed_area_around(&self, seat: usize) -> Option<Circle> {
        let mut areas = self.areas_closed_to(self.team_of(seat)).into_iter();
        areas.find(|area| area.holds(self.robots[seat].position))
    }

    fn may_stand_at(&self, team: usize, place: Vec2) -> bool {
        place.clamped(self.rules.pitch.robot_bounds()) == place
            && !self.areas_closed_to(team).iter().any(|area| area.holds(place))
    }

    /// Moves each robot that is inside a closed area to the nearest free place on its edge.
    pub(super) fn clear_closed_areas(&mut self) {
        for seat in 0..self.robots.len() {
            if let Some(area) = self.closed_area_around(seat) {
                self.move_to_edge(seat, &area, self.robots[seat].position - area.centre);
            }
        }
    }

    /// Stops a robot on the free place of a circle's edge that is nearest to `direction`.
    pub(super) fn move_to_edge(&mut self, seat: usize, area: &Circle, direction: Vec2) {
        let outward_mrad = match direction {
            Vec2::ZERO => self.robots[seat].heading_mrad + HALF_TURN_MRAD,
            offset => offset.angle_mrad(),
        };
        let diameter_mm = 2 * self.rules.caps.robot_r;
        let is_free = |place: &Vec2| {
            let mut others = self.robots.iter().enumerate().filter(|(other, _)| *other != seat);
            self.may_stand_at(self.team_of(seat), *place)
                && !others.any(|(_, other)| (other.position - *place).is_within(diameter_mm))
        };
        let steps = (0..=SEARCH_STEPS).flat_map(|step| [step, -step]);
        let turns_mrad = steps.map(|step| step * HALF_TURN_MRAD / SEARCH_STEPS);
        let place =
            turns_mrad.map(|turn_mrad| area.edge_at(outward_mrad + turn_mrad)).find(is_free);
        let robot = &mut self.robots[seat];
        (robot.position, robot.velocity) = (place.unwrap_or(robot.position), Vec2::ZERO);
    }

    /// Stops robots at the edge of a closed area, as at a wall. They were at `before`.
    #[inline]
    pub(super) fn hold_at_closed_areas(&mut self, before: &[Vec2]) {
        if self.additions.restart.is_some() {
            self.hold_at_edges(before);
        }
    }

    #[cold]
    fn hold_at_edges(&mut self, before: &[Vec2]) {
        let areas = [self.areas_closed_to(0), self.areas_closed_to(1)];
        for (seat, before) in before.iter().enumerate().take(self.robots.len()) {
            let (team, position) = (self.team_of(seat), self.robots[seat].position);
            let Some(area) = areas[team].iter().find(|area| area.holds(position)) else {
                continue;
            };
            let outward = (position - area.centre).with_length(UNIT);
            let on_edge = area.centre + outward.scaled(area.radius_mm + ROUNDING_MARGIN_MM, UNIT);
            let place = if self.may_stand_at(team, on_edge) { on_edge } else { *before };
            let robot = &mut self.robots[seat];
            robot.position = place;
            robot.velocity -= outward.scaled(robot.velocity.along(outward).min(0), UNIT);
        }
    }
}
