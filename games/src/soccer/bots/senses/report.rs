//! What house bots say on the radio.

use std::fmt;

use botliga_engine::geometry::Vec2;

use crate::soccer::{BallView, RobotView};

const MM_PER_CM: i64 = 10;

/// *Unstable.* Where a robot is, and where it sees the ball.
///
/// Its text is eight whole numbers, in cm and cm/s: the robot's `x` and `y`, and then the ball's
/// `x`, `y`, `z`, `vx`, `vy` and `vz`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BallReport {
    /// Where the robot stands.
    pub place: Vec2,
    /// The ball as it sees it.
    pub ball: BallView,
}

impl BallReport {
    /// The report that `robot` gives of `ball`.
    pub fn new(robot: &RobotView, ball: &BallView) -> Self {
        Self { place: robot.position(), ball: *ball }
    }

    /// The report in a message that has just been heard. It is `None` for any other text.
    pub fn parse(text: &str) -> Option<Self> {
        let in_mm = |word: &str| Some(i64::from(word.parse::<i16>().ok()?) * MM_PER_CM);
        let numbers: Vec<i64> = text.split(' ').map(in_mm).collect::<Option<_>>()?;
        let [robot_x, robot_y, x, y, z, vx, vy, vz] = numbers.try_into().ok()?;
        let ball = BallView { x, y, z, vx, vy, vz, age: 1 };
        Some(Self { place: Vec2::new(robot_x, robot_y), ball })
    }

    /// From the robot to the ball. A nearer robot sees it better.
    pub fn distance_mm(&self) -> i64 {
        (self.ball.position() - self.place).length()
    }
}

impl fmt::Display for BallReport {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { place, ball } = self;
        let numbers = [place.x, place.y, ball.x, ball.y, ball.z, ball.vx, ball.vy, ball.vz];
        out.write_str(&numbers.map(|mm| (mm / MM_PER_CM).to_string()).join(" "))
    }
}
