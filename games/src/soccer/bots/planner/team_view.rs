//! An observation as the planner reads it: in millimetres and ticks, from the centre spot, and
//! turned so that our team attacks toward +x.

use botliga_engine::geometry::{UNIT, Vec2};
use botliga_engine::point::Point;

use super::Skill;
use super::defence_stance::Stance;
use super::flight::{Ball, BallModel, ShotRanges};
use crate::soccer::{Mode, Observation, PerRobot, RobotView};

/// One robot.
#[derive(Clone, Copy)]
pub(super) struct Player {
    pub seat: usize,
    pub is_ours: bool,
    pub position: Point,
    /// In mm a tick.
    pub velocity: Point,
    /// The way that it faces, with length 1.
    pub facing: Point,
    /// Ticks until it can walk.
    pub wait_ticks: f64,
    pub is_upright: bool,
    /// Its top speed, as a share of the gait's.
    pub pace: f64,
}

/// The limits of every robot, in millimetres, radians and ticks.
pub(super) struct Gait {
    pub forward: f64,
    pub back: f64,
    pub sideways: f64,
    pub turn: f64,
    pub accel: f64,
    pub radius: f64,
    pub kick_range: f64,
    pub half_kick_arc: f64,
    pub kickable_z: f64,
}

pub(super) struct TeamView<'a> {
    pub seen: &'a Observation,
    pub skill: &'a Skill,
    /// The seat that acts. It may be a team-mate of the one that `seen` is for.
    pub you: usize,
    pub players: PerRobot<Player>,
    pub ball: Ball,
    pub model: BallModel,
    pub gait: Gait,
    /// The corner of the pitch that has the greatest x and y.
    pub corner: Point,
    pub half_mouth: f64,
    /// From a robot's centre to the ball's, when they touch.
    pub touch_range: f64,
    /// A ball that is higher than this passes over a standing robot.
    pub head_z: f64,
    pub ranges: ShotRanges,
    pub stance: Stance,
}

impl<'a> TeamView<'a> {
    pub fn new(seen: &'a Observation, skill: &'a Skill) -> Self {
        let (caps, ball) = (&seen.caps, &seen.ball);
        let tick_s = caps.tick_ms as f64 / 1000.0;
        let per_tick = |per_s: i64| per_s as f64 * tick_s;
        let player = |(seat, robot): (usize, &RobotView)| {
            let (is_ours, facing) = (robot.team == seen.team, Vec2::direction(robot.heading));
            let wait_ticks = match robot.mode {
                Mode::Fallen => caps.getup_ticks,
                _ => robot.mode_ticks,
            };
            Player {
                seat,
                is_ours,
                position: place(seen, robot.x, robot.y),
                velocity: turned(seen, robot.vx, robot.vy) * tick_s,
                facing: turned(seen, facing.x, facing.y) * (1.0 / UNIT as f64),
                wait_ticks: wait_ticks as f64,
                is_upright: matches!(robot.mode, Mode::Walking | Mode::Kicking),
                pace: if is_ours { skill.pace } else { 1.0 },
            }
        };
        let (model, head_z) = (BallModel::new(seen), caps.robot_h as f64 + seen.ball_r as f64);
        Self {
            ranges: model.shot_ranges(head_z),
            stance: Stance::new(seen.team_nonce),
            seen,
            skill,
            you: seen.you,
            players: seen.robots.iter().enumerate().map(player).collect(),
            ball: Ball {
                position: place(seen, ball.x, ball.y),
                z: ball.z as f64,
                velocity: turned(seen, ball.vx, ball.vy) * tick_s,
                vz: per_tick(ball.vz),
            },
            model,
            gait: Gait {
                forward: per_tick(caps.max_fwd),
                back: per_tick(caps.max_back),
                sideways: per_tick(caps.max_strafe),
                turn: per_tick(caps.max_yaw) / 1000.0,
                accel: per_tick(caps.accel),
                radius: caps.robot_r as f64,
                kick_range: caps.kick_range as f64,
                half_kick_arc: caps.kick_arc as f64 / 2000.0,
                kickable_z: caps.kickable_z as f64,
            },
            corner: Point::new(seen.width as f64, seen.height as f64) * 0.5,
            half_mouth: (seen.goal_hi as f64 - seen.goal_lo as f64) / 2.0,
            touch_range: caps.robot_r as f64 + seen.ball_r as f64,
            head_z,
        }
    }

    pub fn me(&self) -> &Player {
        &self.players[self.you]
    }

    pub fn my_mode(&self) -> Mode {
        self.seen.robots[self.you].mode
    }

    pub fn team(&self, is_ours: bool) -> impl Iterator<Item = &Player> + Clone {
        self.part(&self.players, is_ours).iter()
    }

    /// One team's part of a list of all the players.
    pub fn part<'b>(&self, players: &'b [Player], is_ours: bool) -> &'b [Player] {
        let (team_0, team_1) = players.split_at(players.len() / 2);
        if is_ours == (self.seen.team == 0) { team_0 } else { team_1 }
    }

    /// The middle of the goal that our team, or theirs, attacks.
    pub fn goal_attacked_by(&self, is_ours: bool) -> Point {
        Point::new(if is_ours { self.corner.x } else { -self.corner.x }, 0.0)
    }

    pub fn own_goal(&self) -> Point {
        self.goal_attacked_by(false)
    }

    /// The left one, and the right.
    pub fn own_posts(&self) -> [Point; 2] {
        [1.0, -1.0].map(|side| self.own_goal() + Point::new(0.0, side * self.half_mouth))
    }

    /// The seat of the opponent who would dive at a long shot.
    pub fn their_keeper(&self) -> Option<usize> {
        let from_goal = |player: &&Player| player.position.distance_to(self.goal_attacked_by(true));
        let nearest = least(self.team(false), from_goal)?;
        let is_in_area = from_goal(&nearest) < self.seen.laws.goal_area_r as f64;
        (nearest.is_upright && is_in_area).then_some(nearest.seat)
    }

    /// From a keeper's centre to that of the farthest ball that it stops.
    pub fn dive_range(&self) -> f64 {
        (self.seen.laws.dive_r as f64 + self.model.radius).max(self.touch_range)
    }

    /// Whether the pending restart is ours, and the ticks until it lapses.
    pub fn restart(&self) -> Option<(bool, f64)> {
        self.seen.restart.map(|restart| (restart.team == self.seen.team, restart.ticks as f64))
    }

    /// Whether a goal would count for our team, or theirs, if it kicked from `spot` after `ticks`.
    pub fn may_score(&self, is_ours: bool, spot: Point, ticks: f64) -> bool {
        let seen = self.seen;
        let team = usize::from((seen.team == 1) == is_ours);
        let is_in_circle = seen.indirect.is_some_and(|indirect| {
            let from_restart = spot.distance_to(place(seen, indirect.x, indirect.y));
            indirect.team == team && from_restart <= seen.laws.indirect_r as f64
        });
        !is_in_circle && seen.foul_ticks[team] as f64 <= ticks
    }
}

fn turned(seen: &Observation, x: i64, y: i64) -> Point {
    Point::new(x as f64, y as f64) * if seen.team == 0 { 1.0 } else { -1.0 }
}

/// From the coordinates of an observation.
pub(super) fn place(seen: &Observation, x: i64, y: i64) -> Point {
    turned(seen, x, y) - turned(seen, seen.width, seen.height) * 0.5
}

/// The angle from one direction to another, in radians, and positive to the left.
pub(super) fn angle_between(from: Point, to: Point) -> f64 {
    libm::atan2(from.cross(to), from.dot(to))
}

/// The vector turned to the left by an angle in radians.
pub(super) fn rotated(vector: Point, angle: f64) -> Point {
    let (sine, cosine) = libm::sincos(angle);
    vector * cosine + vector.left() * sine
}

/// The point of the line from `from` to `to` that is nearest to `place`.
pub(super) fn nearest_on_line(from: Point, to: Point, place: Point) -> Point {
    let way = to - from;
    from + way * ((place - from).dot(way) / way.dot(way).max(1.0)).clamp(0.0, 1.0)
}

/// Rises evenly from 0 at `low` to 1 at `high`.
pub(super) fn ramp(value: f64, low: f64, high: f64) -> f64 {
    ((value - low) / (high - low)).clamp(0.0, 1.0)
}

/// The item with the least `cost`. The first wins a tie.
#[inline]
pub(super) fn least<T>(items: impl Iterator<Item = T>, cost: impl Fn(&T) -> f64) -> Option<T> {
    let (mut best, mut least_cost) = (None, f64::INFINITY);
    for item in items {
        let cost = cost(&item);
        if cost < least_cost || best.is_none() {
            (best, least_cost) = (Some(item), cost);
        }
    }
    best
}
