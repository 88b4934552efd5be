//! The changes that a coach can make to a match.

use botliga_engine::geometry::Vec2;

use super::Soccer;
use super::ball::Ball;

impl Soccer {
    /// A robot cannot be put where it would overlap another.
    pub(super) fn place(&mut self, seat: Option<usize>, x: i64, y: i64) -> bool {
        let pitch = self.rules.pitch;
        let spot =
            Vec2::new(x.saturating_sub(pitch.centre().x), y.saturating_sub(pitch.centre().y));
        let Some(seat) = seat else {
            self.ball = Ball::resting_at(spot.clamped(pitch.centre()), pitch.ball_r);
            self.cancel_restart();
            return true;
        };
        let Some(before) = self.robots.get(seat).cloned() else {
            return false;
        };
        self.robots[seat].position = spot.clamped(pitch.robot_bounds());
        self.robots[seat].velocity = Vec2::ZERO;
        let is_free = self.overlapping_seats().is_none();
        if !is_free {
            self.robots[seat] = before;
        }
        self.clear_closed_areas();
        is_free
    }

    /// The clock jumps to half time, or to the end.
    pub(super) fn end_half(&mut self) -> bool {
        self.turn = self.half() * self.rules.half_turns as u32 - 1;
        self.advance_clock(&mut Vec::new());
        true
    }
}
