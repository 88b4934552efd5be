//! The changes that a coach can make to a match.

use botliga_engine::geometry::Vec2;

use super::Rumble;
use super::view::CENTRE;

impl Rumble {
    /// Whatever is in the way is pushed aside, and holds on the robot or by it are broken.
    pub(super) fn place(&mut self, seat: usize, x: i64, y: i64) -> bool {
        let Some(robot) = self.robots.get_mut(seat).filter(|robot| robot.is_in_the_box()) else {
            return false;
        };
        robot.position =
            Vec2::new(x.saturating_sub(CENTRE.x), y.saturating_sub(CENTRE.y)).clamped(CENTRE);
        (robot.velocity, robot.yaw_mrad_per_s, robot.flight, robot.hold) =
            (Vec2::ZERO, 0, None, None);
        for other in &mut self.robots {
            other.hold.take_if(|hold| hold.target == seat);
        }
        self.make_room();
        true
    }

    /// The clock jumps to the judges' decision.
    pub(super) fn end_fight(&mut self) -> bool {
        let has_begun = self.turn > 0;
        if has_begun {
            self.turn = self.rules.max_turns();
        }
        has_begun
    }
}
