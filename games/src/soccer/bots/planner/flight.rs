//! Where the ball goes if nothing gets in its way.

use std::cell::Cell;

use arrayvec::ArrayVec;
use botliga_engine::point::Point;

use super::team_view::TeamView;
use crate::soccer::ball::{
    Air, BOUNCE_PERMILLE, GRAVITY_MM_PER_S2, LEAST_BOUNCE_MM_PER_S, ROLLING_DRAG_PERMILLE_PER_S,
    ROLLING_LOSS_MM_PER_S2,
};
use crate::soccer::{BallView, Observation};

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
#[derive(Clone, Copy, PartialEq)]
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
    #[inline]
    fn next(&self, mut ball: Ball) -> Ball {
        if self.is_rolling(&ball) {
            ball.velocity = ball.velocity * self.kept_rolling;
            ball.brake(self.rolling_loss);
        } else {
            ball.velocity = ball.velocity * self.kept_flying;
            ball.vz *= self.kept_flying;
        }
        self.moved(ball, 1.0)
    }

    /// `first`, and then the ball on each tick until it lies still.
    fn until_still(&self, first: Ball) -> impl Iterator<Item = Ball> {
        std::iter::successors(Some(first), |ball| (!ball.is_still(self)).then(|| self.next(*ball)))
    }

    /// The ball one tick after it is struck toward +x, from the height `z` above the origin.
    fn kicked(&self, z: f64, power: f64, loft: f64) -> Ball {
        let (velocity, vz) =
            (Point::new(power * self.kick_speeds.0, 0.0), loft * self.kick_speeds.1);
        self.moved(Ball { position: Point::ZERO, z, velocity, vz }, 1.0)
    }

    /// From the flight of a full chip. It passes over a robot when it is above `head_z`.
    pub fn shot_ranges(&self, head_z: f64) -> ShotRanges {
        thread_local! {
            /// The last question and its answer. Every turn of a match asks the same.
            static LAST: Cell<Option<((BallModel, f64), ShotRanges)>> = const { Cell::new(None) };
        }
        let known = LAST.get().filter(|(question, _)| *question == (*self, head_z));
        let ranges = known.map_or_else(|| self.work_out_shot_ranges(head_z), |(_, ranges)| ranges);
        LAST.set(Some(((*self, head_z), ranges)));
        ranges
    }

    fn work_out_shot_ranges(&self, head_z: f64) -> ShotRanges {
        const FULL: f64 = 1000.0;
        let still = Ball { position: Point::ZERO, z: self.radius, velocity: Point::ZERO, vz: 0.0 };
        let (mut block, mut chip, mut last) = (None, None, still);
        for ball in self.until_still(self.kicked(self.radius, FULL, FULL)).take(10 * HORIZON_TICKS)
        {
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

    #[inline]
    fn moved(&self, mut ball: Ball, ticks: f64) -> Ball {
        if !self.is_rolling(&ball) {
            let z = ball.z + (ball.vz - self.gravity * ticks / 2.0) * ticks;
            if z <= self.radius {
                return self.landed(ball, ticks);
            }
            (ball.z, ball.vz) = (z, ball.vz - self.gravity * ticks);
        }
        ball.position += ball.velocity * ticks;
        ball
    }

    /// As `moved`, for a ball that meets the ground in that time.
    #[cold]
    fn landed(&self, mut ball: Ball, ticks: f64) -> Ball {
        let height = (ball.z - self.radius).max(0.0);
        let impact = (ball.vz * ball.vz + 2.0 * self.gravity * height).sqrt();
        let air_ticks = ((impact + ball.vz) / self.gravity).min(ticks);
        ball.position += ball.velocity * air_ticks;
        (ball.z, ball.vz) = (self.radius, 0.0);
        if impact > self.least_bounce {
            ball.vz = impact * BOUNCE_PERMILLE as f64 / 1000.0;
            ball.brake(impact * self.scrub);
        }
        if air_ticks < ticks { self.moved(ball, ticks - air_ticks) } else { ball }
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

    fn is_still(&self, model: &BallModel) -> bool {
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

/// A kick toward +x from the origin, on each tick. Every direction has the same flight.
pub(super) struct Flight {
    pub power: f64,
    pub loft: f64,
    balls: ArrayVec<Ball, HORIZON_TICKS>,
}

impl Flight {
    /// Of a ball whose centre is at the height `z`.
    pub fn new(model: &BallModel, z: f64, power: f64, loft: f64) -> Self {
        let balls = model.until_still(model.kicked(z, power, loft)).take(HORIZON_TICKS);
        Self { power, loft, balls: balls.collect() }
    }
}

impl Path {
    pub const EMPTY: Self = Self { balls: ArrayVec::new_const(), end: End::Stops };

    pub fn new(view: &TeamView, first: Ball) -> Self {
        let mut path = Self::EMPTY;
        path.follow(view, first, view.model.until_still(first).take(HORIZON_TICKS));
        path
    }

    /// Becomes the path of a kick of `ball` toward `way`, which has length 1.
    pub fn follow_kick(&mut self, view: &TeamView, ball: Ball, way: Point, flight: &Flight) {
        let turned = |along_x: &Ball| Ball {
            position: ball.position + way * along_x.position.x,
            velocity: way * along_x.velocity.x,
            ..*along_x
        };
        self.follow(view, ball, flight.balls.iter().map(turned));
    }

    #[inline]
    fn follow(&mut self, view: &TeamView, mut before: Ball, balls: impl Iterator<Item = Ball>) {
        let bounds = view.corner + Point::new(view.model.radius, view.model.radius);
        self.balls.clear();
        self.end = End::Stops;
        for ball in balls {
            if !ball.position.is_inside(bounds) {
                let last = cut_at_end_line(view, before, ball);
                self.end = exit_at(view, &last);
                return self.balls.push(last);
            }
            self.balls.push(ball);
            before = ball;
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
fn cut_at_end_line(view: &TeamView, from: Ball, to: Ball) -> Ball {
    if to.position.x.abs() <= view.corner.x + view.model.radius || to.position.x == from.position.x
    {
        return to;
    }
    let line_x = view.corner.x.copysign(to.position.x);
    let share = ((line_x - from.position.x) / (to.position.x - from.position.x)).clamp(0.0, 1.0);
    let y = from.position.y + (to.position.y - from.position.y) * share;
    Ball { position: Point::new(to.position.x, y), z: from.z + (to.z - from.z) * share, ..to }
}

fn exit_at(view: &TeamView, ball: &Ball) -> End {
    if ball.position.y.abs() < view.half_mouth && ball.z < view.seen.goal_height as f64 {
        End::Goal { is_ours: ball.position.x > 0.0 }
    } else {
        End::Out
    }
}

/// Where the observation's ball is after some ticks, if nothing gets in its way.
pub(in crate::soccer::bots) fn ball_after(seen: &Observation, ticks: u32) -> BallView {
    let (model, tick_s, now) = (BallModel::new(seen), seen.caps.tick_ms as f64 / 1000.0, seen.ball);
    let first = Ball {
        position: Point::new(now.x as f64, now.y as f64),
        z: now.z.max(seen.ball_r) as f64,
        velocity: Point::new(now.vx as f64, now.vy as f64) * tick_s,
        vz: now.vz as f64 * tick_s,
    };
    let flown = model.until_still(first).take(HORIZON_TICKS.min(ticks as usize) + 1);
    let Ball { position, z, velocity, vz } = flown.last().unwrap_or(first);
    let [vx, vy, vz] = [velocity.x, velocity.y, vz].map(|speed| (speed / tick_s).round() as i64);
    let [x, y, z] = [position.x, position.y, z].map(|mm| mm.round() as i64);
    BallView { x: x.min(seen.width).max(0), y: y.min(seen.height).max(0), z, vx, vy, vz, ..now }
}
