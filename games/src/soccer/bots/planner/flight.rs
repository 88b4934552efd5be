//! Where the ball goes if nothing gets in its way.

use arrayvec::ArrayVec;
use botliga_engine::point::Point;

use super::team_view::TeamView;
use crate::soccer::Observation;
use crate::soccer::ball::{
    Air, BOUNCE_PERMILLE, GRAVITY_MM_PER_S2, LEAST_BOUNCE_MM_PER_S, ROLLING_DRAG_PERMILLE_PER_S,
    ROLLING_LOSS_MM_PER_S2,
};

/// Few kicks last for more ticks than this.
const HORIZON_TICKS: usize = 36;

/// Speeds are in mm a tick.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Ball {
    pub position: Point,
    pub z: f64,
    pub velocity: Point,
    pub vz: f64,
}

/// How far shots go. These follow from the robots' size and kick.
#[derive(Clone, Copy)]
pub(super) struct ShotRanges {
    /// A robot that is nearer to the ball than this cannot be chipped.
    pub block: f64,
    /// Up to here a chip is still over a keeper's head.
    pub chip: f64,
    /// Beyond this the ball stops short.
    pub longest: f64,
}

/// The ball's physics, in millimetres and ticks.
pub(super) struct BallModel {
    pub radius: f64,
    /// The share of its velocity that drag leaves it in a tick.
    kept_rolling: f64,
    kept_flying: f64,
    scrub: f64,
    rolling_loss: f64,
    gravity: f64,
    least_bounce: f64,
    /// Ground speed for each point of power, and upward speed for each point of loft.
    kick_speeds: (f64, f64),
}

impl BallModel {
    pub fn new(seen: &Observation) -> Self {
        let tick_s = seen.caps.tick_ms as f64 / 1000.0;
        let air = Air::of(seen.rules);
        let kept = |drag_permille_per_s: i64| 1.0 - drag_permille_per_s as f64 / 1000.0 * tick_s;
        Self {
            radius: seen.ball_r as f64,
            kept_rolling: kept(ROLLING_DRAG_PERMILLE_PER_S),
            kept_flying: kept(air.drag_permille_per_s),
            scrub: air.scrub_permille as f64 / 1000.0,
            rolling_loss: ROLLING_LOSS_MM_PER_S2 as f64 * tick_s * tick_s,
            gravity: GRAVITY_MM_PER_S2 as f64 * tick_s * tick_s,
            least_bounce: LEAST_BOUNCE_MM_PER_S as f64 * tick_s,
            kick_speeds: (seen.caps.kick_v as f64 * tick_s, seen.caps.kick_loft as f64 * tick_s),
        }
    }

    /// The ball one tick later.
    pub fn next(&self, mut ball: Ball) -> Ball {
        if self.is_rolling(&ball) {
            ball.velocity = ball.velocity * self.kept_rolling;
            ball.brake(self.rolling_loss);
        } else {
            ball.velocity = ball.velocity * self.kept_flying;
            ball.vz *= self.kept_flying;
        }
        self.moved(ball, 1.0)
    }

    /// The ball one tick after it is struck toward `way`, which has length 1.
    pub fn kicked(&self, ball: Ball, way: Point, power: f64, loft: f64) -> Ball {
        let (velocity, vz) = (way * (power * self.kick_speeds.0), loft * self.kick_speeds.1);
        self.moved(Ball { velocity, vz, ..ball }, 1.0)
    }

    /// From the flight of a full chip. It passes over a robot when it is above `head_z`.
    pub fn shot_ranges(&self, head_z: f64) -> ShotRanges {
        const FULL: f64 = 1000.0;
        let still = Ball { position: Point::ZERO, z: self.radius, velocity: Point::ZERO, vz: 0.0 };
        let struck = self.kicked(still, Point::new(1.0, 0.0), FULL, FULL);
        let next = |ball: &Ball| (!ball.is_still(self)).then(|| self.next(*ball));
        let (mut block, mut chip, mut last) = (None, None, still);
        for ball in std::iter::successors(Some(struck), next).take(10 * HORIZON_TICKS) {
            if (last.z > head_z) != (ball.z > head_z) {
                let crossing = last.passing_height(&ball, head_z).x;
                (block, chip) = (block.or(Some(crossing)), Some(crossing));
            }
            last = ball;
        }
        let longest = last.position.x;
        let [block, chip] = [block, chip].map(|range| range.unwrap_or(longest / 3.0));
        ShotRanges { block, chip, longest }
    }

    fn is_rolling(&self, ball: &Ball) -> bool {
        ball.z <= self.radius && ball.vz == 0.0
    }

    fn moved(&self, mut ball: Ball, ticks: f64) -> Ball {
        if self.is_rolling(&ball) {
            ball.position += ball.velocity * ticks;
            return ball;
        }
        let impact = (ball.vz * ball.vz + 2.0 * self.gravity * (ball.z - self.radius)).sqrt();
        let air_ticks = ((impact + ball.vz) / self.gravity).min(ticks);
        ball.position += ball.velocity * air_ticks;
        if air_ticks == ticks {
            ball.z += (ball.vz - self.gravity * ticks / 2.0) * ticks;
            ball.vz -= self.gravity * ticks;
            return ball;
        }
        (ball.z, ball.vz) = (self.radius, 0.0);
        if impact > self.least_bounce {
            ball.vz = impact * BOUNCE_PERMILLE as f64 / 1000.0;
            ball.brake(impact * self.scrub);
        }
        self.moved(ball, ticks - air_ticks)
    }
}

impl Ball {
    fn brake(&mut self, loss: f64) {
        self.velocity = self.velocity.with_length((self.velocity.length() - loss).max(0.0));
    }

    /// Where it is at height `z`, on its way to `next`.
    pub fn passing_height(&self, next: &Self, z: f64) -> Point {
        self.position + (next.position - self.position) * ((z - self.z) / (next.z - self.z))
    }

    pub fn is_still(&self, model: &BallModel) -> bool {
        self.velocity == Point::ZERO && model.is_rolling(self)
    }
}

/// How a path ends.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum End {
    /// On the pitch.
    Stops,
    /// In the goal that we attack, or in our own.
    Goal {
        is_ours: bool,
    },
    Out,
}

/// The ball on each tick, until it stops or leaves the pitch.
pub(super) struct Path {
    /// It is never empty. If the ball leaves, the last is where it crosses the line.
    pub balls: ArrayVec<Ball, HORIZON_TICKS>,
    pub end: End,
}

impl Path {
    pub fn new(view: &TeamView, first: Ball) -> Self {
        let mut path = Self { balls: ArrayVec::new(), end: End::Stops };
        let mut ball = first;
        loop {
            path.balls.push(ball);
            path.end = end_at(view, &ball);
            if path.end != End::Stops || ball.is_still(&view.model) || path.balls.is_full() {
                return path;
            }
            ball = cut_at_end_line(view, ball, view.model.next(ball));
        }
    }

    /// After its end, the ball stays where it is.
    pub fn at(&self, tick: usize) -> Ball {
        self.balls[tick.min(self.balls.len() - 1)]
    }

    pub fn last(&self) -> Ball {
        self.at(usize::MAX)
    }

    /// The ticks on which the ball is on the pitch and the path knows its place.
    pub fn ticks_in_play(&self) -> usize {
        self.balls.len() - usize::from(self.end != End::Stops)
    }
}

/// `to`, or the ball as it crosses an end line on its way there.
pub(super) fn cut_at_end_line(view: &TeamView, from: Ball, to: Ball) -> Ball {
    if to.position.x.abs() <= view.corner.x {
        return to;
    }
    let line_x = view.corner.x.copysign(to.position.x);
    let share = ((line_x - from.position.x) / (to.position.x - from.position.x)).clamp(0.0, 1.0);
    let y = from.position.y + (to.position.y - from.position.y) * share;
    let is_over = to.position.x.abs() > view.corner.x + view.model.radius;
    let crossing =
        Ball { position: Point::new(to.position.x, y), z: from.z + (to.z - from.z) * share, ..to };
    if is_over { crossing } else { to }
}

fn end_at(view: &TeamView, ball: &Ball) -> End {
    let radius = view.model.radius;
    if ball.position.is_inside(view.corner + Point::new(radius, radius)) {
        End::Stops
    } else if ball.position.y.abs() < view.half_mouth && ball.z < view.seen.goal_height as f64 {
        End::Goal { is_ours: ball.position.x > 0.0 }
    } else {
        End::Out
    }
}
