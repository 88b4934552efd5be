//! What one robot sees on one turn.

use botliga_engine::Rng;
use botliga_engine::geometry::{Vec2, wrap_mrad};

use super::{MAX_AGE_TURNS, Sight, VisionCaps};
use crate::soccer::{BallView, RobotView, Soccer};

pub(super) struct Eye<'a> {
    game: &'a Soccer,
    exact: &'a Sight,
    caps: &'a VisionCaps,
    seat: usize,
    place: Vec2,
    /// Where the head points, from +x. It is `None` for a robot that is down.
    gaze_mrad: Option<i64>,
}

/// Whether a robot stands in the line to `target`. Both are measured from the one who looks.
pub(in crate::soccer) fn is_behind(target: Vec2, robot: Vec2, robot_r: i64) -> bool {
    let is_between = (1..target.length_squared()).contains(&robot.dot(target));
    is_between && robot.dot(target.left()).abs() < robot_r * target.length()
}

impl<'a> Eye<'a> {
    pub fn new(game: &'a Soccer, exact: &'a Sight, seat: usize, caps: &'a VisionCaps) -> Self {
        let robot = &game.robots[seat];
        let gaze_mrad = robot.is_upright().then_some(robot.heading_mrad + robot.head.yaw);
        Self { game, exact, caps, seat, place: exact.robots[seat].position(), gaze_mrad }
    }

    /// Replaces what it sees now. The rest grows older.
    pub fn update(&self, sight: &mut Sight, noise: &mut Rng) {
        let older = |age: u32| (age + 1).min(MAX_AGE_TURNS);
        for (known, robot) in sight.robots.iter_mut().zip(&self.exact.robots) {
            if self.sees(robot.position(), false) {
                *known = self.robot_sighting(robot, noise);
            } else {
                known.age = older(known.age);
            }
        }
        let ball = &self.exact.ball;
        if self.sees(ball.position(), ball.z > self.game.rules.caps.robot_h) {
            sight.ball = self.ball_sighting(ball, noise);
        } else {
            sight.ball.age = older(sight.ball.age);
        }
    }

    fn sees(&self, place: Vec2, is_over_heads: bool) -> bool {
        let way = place - self.place;
        let is_in_cone = |gaze_mrad: i64| {
            2 * wrap_mrad(way.angle_mrad() - gaze_mrad).abs() <= self.caps.view_arc
        };
        way.is_within(self.caps.feel_r)
            || (self.gaze_mrad.is_some_and(is_in_cone) && (is_over_heads || !self.is_hidden(way)))
    }

    fn is_hidden(&self, way: Vec2) -> bool {
        let robots = &self.game.robots;
        let mut upright = robots.iter().filter(|robot| robot.is_upright());
        let (origin, robot_r) = (robots[self.seat].position, self.game.rules.caps.robot_r);
        upright.any(|robot| is_behind(way, robot.position - origin, robot_r))
    }

    fn robot_sighting(&self, robot: &RobotView, noise: &mut Rng) -> RobotView {
        let error = self.largest_error(robot.position());
        let bounds = self.game.rules.pitch.robot_bounds();
        let Vec2 { x, y } = self.noisy_place(robot.position(), error, bounds, noise);
        let Vec2 { x: vx, y: vy } = noisy_velocity(Vec2::new(robot.vx, robot.vy), error, noise);
        let heading = wrap_mrad(robot.heading + noise.within(error));
        RobotView { x, y, vx, vy, heading, ..*robot }
    }

    fn ball_sighting(&self, ball: &BallView, noise: &mut Rng) -> BallView {
        let (error, pitch) = (self.largest_error(ball.position()), &self.game.rules.pitch);
        let Vec2 { x, y } = self.noisy_place(ball.position(), error, pitch.ball_bounds(), noise);
        let Vec2 { x: vx, y: vy } = noisy_velocity(Vec2::new(ball.vx, ball.vy), error, noise);
        BallView { x, y, vx, vy, ..*ball }
    }

    /// In mm, in mm/s and in mrad alike.
    fn largest_error(&self, place: Vec2) -> i64 {
        (place - self.place).length() * self.caps.noise_permille / 1000
    }

    /// `bounds` is measured from the centre spot.
    fn noisy_place(&self, place: Vec2, error: i64, bounds: Vec2, noise: &mut Rng) -> Vec2 {
        let centre = self.game.rules.pitch.centre();
        let shift = Vec2::new(noise.within(error), noise.within(error));
        centre + (place + shift - centre).clamped(bounds)
    }
}

/// The error is never more than the speed, so a thing that lies still is seen to lie still.
fn noisy_velocity(velocity: Vec2, error: i64, noise: &mut Rng) -> Vec2 {
    let error = error.min(velocity.length());
    velocity + Vec2::new(noise.within(error), noise.within(error))
}
