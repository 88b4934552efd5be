//! The ball's flight, swept in slices so short that it passes through nothing.

use botliga_engine::geometry::{UNIT, Vec2, Vec3, div_round};
use serde::{Deserialize, Serialize};

use super::body::Body;
use super::referee::Exit;
use super::{Event, PerRobot, Soccer, goal_frame};

/// A flight is worked out in micrometres, so that its slices add up without drift.
pub(super) const UM_PER_MM: i64 = 1000;
const US_PER_S: i64 = 1_000_000;

pub(super) const GRAVITY_MM_PER_S2: i64 = 9810;
pub(super) const ROLLING_DRAG_PERMILLE_PER_S: i64 = 300;
pub(super) const ROLLING_LOSS_MM_PER_S2: i64 = 1650;
pub(super) const BOUNCE_PERMILLE: i64 = 500;
/// The least downward speed at which the ball bounces.
pub(super) const LEAST_BOUNCE_MM_PER_S: i64 = 500;
/// The farthest that the ball and anything near it close in one slice.
const SLICE_MM: i64 = 25;

/// The numbers of a ball in the air, which differ between versions of the rules.
#[derive(Clone, Copy)]
pub(super) struct Air {
    pub drag_permille_per_s: i64,
    /// The share of a landing's vertical speed that comes off the ground speed.
    pub scrub_permille: i64,
    /// Otherwise a landing waits for the end of its slice, which a bot cannot easily predict.
    lands_exactly: bool,
}

impl Air {
    /// A chip goes as far under rules 2, but it drops sooner, so a far one cannot lob the keeper.
    pub fn of(rules_version: u32) -> Self {
        match rules_version {
            1 => Self { drag_permille_per_s: 300, scrub_permille: 270, lands_exactly: false },
            _ => Self { drag_permille_per_s: 650, scrub_permille: 30, lands_exactly: true },
        }
    }
}

/// In millimetres between ticks, and in micrometres during a flight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Ball {
    pub position: Vec3,
    pub velocity: Vec3,
}

/// How a surface returns the ball.
#[derive(Clone, Copy)]
pub(super) struct Liveliness {
    /// The share of the speed into the surface that comes back.
    pub rebound_permille: i64,
    /// The share of the speed along the surface that is kept.
    pub glance_permille: i64,
}

/// Where the ball presses into something.
pub(super) struct Contact {
    /// Out of the surface, with length [`UNIT`].
    pub normal: Vec3,
    pub depth_um: i64,
}

impl Contact {
    /// With a round surface, given the ball's offset from its core and the sum of their radii.
    pub fn round(offset_um: Vec3, reach_um: i64) -> Option<Self> {
        let is_touching = offset_um.length_squared() < reach_um * reach_um;
        is_touching.then(|| Self {
            normal: offset_um.with_length(UNIT),
            depth_um: reach_um - offset_um.length(),
        })
    }

    /// The ball after it rebounds, unless it is already leaving the surface.
    pub fn rebound(&self, ball: Ball, surface_velocity: Vec3, surface: Liveliness) -> Option<Ball> {
        let relative = ball.velocity - surface_velocity;
        let outward_speed = relative.along(self.normal);
        if outward_speed >= 0 {
            return None;
        }
        let inward = self.normal.scaled(outward_speed, UNIT);
        let glance = (relative - inward).scaled(surface.glance_permille, 1000);
        // A ball that the referee put under a robot must not leap out.
        let push_um = self.depth_um.min(SLICE_MM * UM_PER_MM);
        Some(Ball {
            position: ball.position + self.normal.scaled(push_um, UNIT),
            velocity: surface_velocity + glance - inward.scaled(surface.rebound_permille, 1000),
        })
    }
}

impl Ball {
    pub fn resting_at(spot: Vec2, radius_mm: i64) -> Self {
        Self { position: spot.at_height(radius_mm), velocity: Vec3::ZERO }
    }

    fn scaled(self, numerator: i64, denominator: i64) -> Self {
        Self {
            position: self.position.scaled(numerator, denominator),
            velocity: self.velocity.scaled(numerator, denominator),
        }
    }

    fn is_rolling(&self, radius: i64) -> bool {
        self.position.z <= radius && self.velocity.z == 0
    }

    fn lose_ground_speed(&mut self, loss: i64) {
        let ground = self.velocity.flat();
        let slowed = ground.with_length((ground.length() - loss).max(0));
        self.velocity = slowed.at_height(self.velocity.z);
    }

    #[inline]
    fn fly(&mut self, slice_us: i64, radius_um: i64, air: Air) {
        if self.is_rolling(radius_um) {
            self.position += self.velocity.scaled(slice_us, US_PER_S);
            return;
        }
        let start = *self;
        self.fall(slice_us);
        if self.position.z > radius_um || self.velocity.z >= 0 {
            return;
        }
        if air.lands_exactly {
            *self = start;
            self.land_within(slice_us, radius_um, air);
        } else {
            self.land(radius_um, air);
        }
    }

    #[cold]
    fn land_within(&mut self, slice_us: i64, radius_um: i64, air: Air) {
        let landing_us = self.time_to_land_us(radius_um).min(slice_us);
        self.fall(landing_us);
        self.land(radius_um, air);
        self.fly(slice_us - landing_us, radius_um, Air { lands_exactly: false, ..air });
    }

    fn fall(&mut self, time_us: i64) {
        let half_pull = GRAVITY_MM_PER_S2 * UM_PER_MM * time_us / US_PER_S / 2;
        self.velocity.z -= half_pull;
        self.position += self.velocity.scaled(time_us, US_PER_S);
        self.velocity.z -= half_pull;
    }

    fn time_to_land_us(&self, radius_um: i64) -> i64 {
        let gravity = GRAVITY_MM_PER_S2 * UM_PER_MM;
        let height_um = (self.position.z - radius_um).max(0);
        let impact = (self.velocity.z.pow(2) + 2 * gravity * height_um).isqrt();
        (impact + self.velocity.z) * US_PER_S / gravity
    }

    fn land(&mut self, radius_um: i64, air: Air) {
        let impact = -self.velocity.z;
        self.position.z = radius_um;
        self.velocity.z = 0;
        if impact >= LEAST_BOUNCE_MM_PER_S * UM_PER_MM {
            self.velocity.z = impact * BOUNCE_PERMILLE / 1000;
            self.lose_ground_speed(impact * air.scrub_permille / 1000);
        }
    }
}

impl Soccer {
    /// Slows the ball by drag and friction, once a tick.
    pub(super) fn slow_ball(&mut self) {
        let (tick_ms, radius) = (self.rules.caps.tick_ms, self.rules.pitch.ball_r);
        let drag_permille_per_s = match self.ball.is_rolling(radius) {
            true => ROLLING_DRAG_PERMILLE_PER_S,
            false => Air::of(self.rules_version()).drag_permille_per_s,
        };
        let ball = &mut self.ball;
        if ball.velocity == Vec3::ZERO {
            return;
        }
        ball.velocity -= ball.velocity.scaled(drag_permille_per_s * tick_ms, 1000 * 1000);
        if ball.is_rolling(radius) {
            ball.lose_ground_speed(div_round(ROLLING_LOSS_MM_PER_S2 * tick_ms, 1000));
        }
    }

    /// Moves the ball for a tick, or until it leaves the pitch.
    pub(super) fn move_ball(&mut self, events: &mut Vec<Event>) -> Option<Exit> {
        let pitch = self.rules.pitch;
        let tick_us = self.rules.caps.tick_ms * 1000;
        let mut bodies = PerRobot::new();
        let travel_mm = self.find_bodies_in_the_way(&mut bodies);
        let slices = 1 + travel_mm / SLICE_MM;
        let mut ball = self.ball.scaled(UM_PER_MM, 1);
        let air = Air::of(self.rules_version());
        let keeper = self.ready_keeper();
        let mut elapsed_us = 0;
        let mut exit = None;
        for slice in 1..=slices {
            let slice_end_us = tick_us * slice / slices;
            ball.fly(slice_end_us - elapsed_us, pitch.ball_r * UM_PER_MM, air);
            elapsed_us = slice_end_us;
            if !bodies.is_empty() {
                self.rebound_from_robots(&mut ball, &bodies, tick_us - elapsed_us, events);
            }
            if let Some(keeper) = keeper {
                self.dive(keeper, &mut ball, events);
            }
            if let Some(hit) = goal_frame::rebound(&mut ball, &pitch)
                && !events.contains(&hit)
            {
                events.push(hit);
            }
            ball.position.z = ball.position.z.max(pitch.ball_r * UM_PER_MM);
            exit = Exit::of(ball.position, &pitch);
            if exit.is_some() {
                break;
            }
        }
        self.ball = ball.scaled(1, UM_PER_MM);
        exit
    }

    /// Adds the robots that the ball could meet on this tick. Returns the most that it closes on any.
    fn find_bodies_in_the_way(&self, bodies: &mut PerRobot<Body>) -> i64 {
        let caps = &self.rules.caps;
        let is_rolling = self.ball.is_rolling(self.rules.pitch.ball_r);
        let pull = if is_rolling { 0 } else { GRAVITY_MM_PER_S2 * caps.tick_ms / 1000 };
        let ball_speed = self.ball.velocity.length() + pull;
        // A robot closes at its own speed, and may send the ball off at up to twice that.
        let travel_mm = |robot_speed: i64| (ball_speed + 3 * robot_speed) * caps.tick_ms / 1000;
        let top_speed = caps.max_fwd.max(caps.max_back).max(caps.max_strafe);
        let range_mm = caps.robot_r + self.rules.pitch.ball_r + travel_mm(top_speed);

        let mut fastest = 0;
        for (seat, robot) in self.robots.iter().enumerate() {
            if (robot.position - self.ball.position.flat()).is_within(range_mm) {
                bodies.push(Body::new(seat, robot, &self.rules));
                fastest = fastest.max(robot.velocity.length());
            }
        }
        travel_mm(fastest)
    }

    /// Rebounds from several robots at once are averaged, so that seat order decides nothing.
    fn rebound_from_robots(
        &mut self,
        ball: &mut Ball,
        bodies: &[Body],
        time_left_us: i64,
        events: &mut Vec<Event>,
    ) {
        let mut touchers = PerRobot::new();
        let mut total = Ball::default();
        for body in bodies {
            let Some((rebounded, part)) = body.rebound(*ball, time_left_us) else {
                continue;
            };
            total.position += rebounded.position;
            total.velocity += rebounded.velocity;
            touchers.push(body.seat);
            let is_told =
                |event: &Event| matches!(event, Event::Touch { seat, .. } if *seat == body.seat);
            if !events.iter().any(is_told) {
                events.push(Event::Touch { seat: body.seat, part });
            }
        }
        if !touchers.is_empty() {
            *ball = total.scaled(1, touchers.len() as i64);
            self.credit_touch(&touchers, ball.position.flat().scaled(1, UM_PER_MM), false);
        }
    }
}
