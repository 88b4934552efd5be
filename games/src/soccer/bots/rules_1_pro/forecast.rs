//! Where the ball is going, and who can get there first.

use botliga_engine::geometry::{Vec2, Vec3, wrap_mrad};

use crate::soccer::{Observation, RobotView};

/// How far ahead the forecast goes. Few kicks last longer.
const HORIZON_MS: i64 = 3000;

// A bot's own model of the ball, from the manual's figures.
const GRAVITY_MM_PER_S2: i64 = 9810;
const DRAG_PERCENT_PER_S: i64 = 30;
const ROLLING_LOSS_MM_PER_S2: i64 = 1650;
const LEAST_BOUNCE_MM_PER_S: i64 = 500;
const SCRUB_PERCENT: i64 = 27;

/// The ball's place on each coming tick, if nothing gets in its way.
pub(super) struct Flight {
    position: Vec3,
    velocity: Vec3,
    radius_mm: i64,
    tick_ms: i64,
    time_left_ms: i64,
}

impl Flight {
    pub fn new(seen: &Observation, position: Vec3, velocity: Vec3) -> Self {
        let (radius_mm, tick_ms) = (seen.ball_r, seen.caps.tick_ms);
        Self { position, velocity, radius_mm, tick_ms, time_left_ms: HORIZON_MS }
    }

    pub fn of_ball(seen: &Observation) -> Self {
        let ball = &seen.ball;
        Self::new(seen, Vec3::new(ball.x, ball.y, ball.z), Vec3::new(ball.vx, ball.vy, ball.vz))
    }

    fn brake(&mut self, loss_mm_per_s: i64) {
        let ground = self.velocity.flat();
        let slowed = ground.with_length((ground.length() - loss_mm_per_s).max(0));
        self.velocity = slowed.at_height(self.velocity.z);
    }

    fn fly(&mut self) {
        let pull = GRAVITY_MM_PER_S2 * self.tick_ms / 1000;
        self.position += (self.velocity - Vec3::new(0, 0, pull / 2)).scaled(self.tick_ms, 1000);
        self.velocity.z -= pull;
        if self.position.z <= self.radius_mm {
            // On average it lands halfway through the tick.
            let impact = (-self.velocity.z - pull / 2).max(0);
            self.position.z = self.radius_mm;
            self.velocity.z = if impact < LEAST_BOUNCE_MM_PER_S { 0 } else { impact / 2 };
            self.brake(impact * SCRUB_PERCENT / 100);
        }
    }
}

impl Iterator for Flight {
    type Item = Vec3;

    fn next(&mut self) -> Option<Vec3> {
        self.time_left_ms -= self.tick_ms;
        self.velocity -= self.velocity.scaled(DRAG_PERCENT_PER_S * self.tick_ms, 100 * 1000);
        if self.position.z > self.radius_mm || self.velocity.z != 0 {
            self.fly();
        } else if self.velocity != Vec3::ZERO {
            self.brake(ROLLING_LOSS_MM_PER_S2 * self.tick_ms / 1000);
            self.position += self.velocity.scaled(self.tick_ms, 1000);
        }
        (self.time_left_ms >= 0).then_some(self.position)
    }
}

/// A robot, and the first place where it can play the ball.
pub(super) struct Meeting {
    pub seat: usize,
    pub spot: Vec2,
}

/// If none of `robots` can catch the ball up, it is the one who is soonest where it stops.
pub(super) fn first_meeting<'a>(
    seen: &Observation,
    robots: impl Iterator<Item = &'a RobotView> + Clone,
) -> Option<Meeting> {
    let mut meeting = None;
    for (tick, ball) in (1..).zip(Flight::of_ball(seen)) {
        let spot = Vec2::new(ball.x.clamp(0, seen.width), ball.y.clamp(0, seen.height));
        let arrivals =
            robots.clone().map(|robot| (time_to_reach_ms(seen, robot, spot), robot.seat));
        let (time_ms, seat) = arrivals.min()?;
        let has_stopped = meeting.as_ref().is_some_and(|last: &Meeting| last.spot == spot);
        meeting = Some(Meeting { seat, spot });
        let is_in_time = time_ms <= tick * seen.caps.tick_ms;
        if ball.z < seen.caps.kickable_z && (is_in_time || has_stopped) {
            break;
        }
    }
    meeting
}

/// Until the robot could kick a ball at `spot`. It does half of its turning on the way.
pub(super) fn time_to_reach_ms(seen: &Observation, robot: &RobotView, spot: Vec2) -> i64 {
    let caps = &seen.caps;
    let way = spot - robot.position();
    let walk_mm = (way.length() - caps.kick_range).max(0);
    let turn_mrad = wrap_mrad(way.angle_mrad() - robot.heading).abs();
    1000 * walk_mm / caps.max_fwd + 500 * turn_mrad / caps.max_yaw + robot.mode_ticks * caps.tick_ms
}
