//! Soccer's observations. `botliga/portable/soccer.py` names each number.
//!
//! It works on four `f32` at a time. Only the last scaling of a number rounds, so Python's wider
//! floats give the same result.

use botliga_games::soccer::{Mode, Phase, StateView};
use wide::{f32x4, i32x4};

use super::soccer::{FULL_STRENGTH, place, their_goal};
use super::vectors::{
    BOUND, Pair, Row, direction, flag, goal_lead, length, mirror, pair, side_of, time_left, times,
};

/// The groups `me`, `ball`, `their_goal`, `own_goal` and `match`.
const OWN_PART_SIZE: usize = 29;
const OTHER_ROBOT_SIZE: usize = 8;
/// The referee's clocks are encoded as 1 at this value.
const REFEREE_TICKS: f64 = 50.0;

/// Two vectors, and the same two turned a quarter clockwise.
#[derive(Clone, Copy, Default)]
struct Vectors {
    straight: f32x4,
    turned: f32x4,
}

/// A robot in the form that all the seats need.
#[derive(Clone, Copy, Default)]
struct Body {
    place_and_velocity: Vectors,
    facing: Vectors,
    /// In the last two lanes.
    kicking_and_down: f32x4,
    /// In the first two lanes.
    ticks_and_role: f32x4,
}

/// Where a robot stands, and which way it faces.
#[derive(Clone, Copy)]
struct Viewpoint {
    origin: Vectors,
    cos: f32x4,
    sin: f32x4,
}

/// What is the same for every seat, worked out once.
struct Scene {
    robot_scales: f32x4,
    ball_scales: f32x4,
    ball: Vectors,
    /// In the first two lanes.
    ball_z_and_vz: f32x4,
    kick_range: f64,
    sides: [Side; 2],
}

/// What is the same for every seat of a team.
struct Side {
    mirror: f32x4,
    /// In the first two lanes.
    ball_on_pitch: f32x4,
    their_goal_and_ours: f32x4,
    standing: f32x4,
}

pub fn write_observations(seen: StateView, seats: &[usize], referee: bool, row: &mut Row) {
    // With the size as a constant, each loop over a team is unrolled.
    match seen.team_size() {
        1 => write_for_teams_of::<1>(seen, seats, referee, row),
        2 => write_for_teams_of::<2>(seen, seats, referee, row),
        3 => write_for_teams_of::<3>(seen, seats, referee, row),
        _ => write_for_teams_of::<4>(seen, seats, referee, row),
    }
}

fn write_for_teams_of<const SIZE: usize>(
    seen: StateView,
    seats: &[usize],
    referee: bool,
    row: &mut Row,
) {
    let scene = Scene::new(seen);
    let mut teams = [[Body::default(); SIZE]; 2];
    for (seat, body) in teams.as_flattened_mut().iter_mut().enumerate() {
        *body = Body::new(seen, seat, SIZE);
    }
    for &seat in seats {
        let (team, my_index) = (seat / SIZE, seat % SIZE);
        let me = &teams[team][my_index];
        let viewpoint = Viewpoint::of(me);
        let numbers = row.next(OWN_PART_SIZE + (2 * SIZE - 1) * OTHER_ROBOT_SIZE);
        let (own_part, others) = numbers.split_at_mut(OWN_PART_SIZE);
        scene.write_own_part(me, viewpoint, &scene.sides[team], own_part);

        let (mates, opponents) = others.as_chunks_mut().0.split_at_mut(SIZE - 1);
        let (earlier, later) = (&teams[team][..my_index], &teams[team][my_index + 1..]);
        for (mate, numbers) in earlier.iter().zip(&mut *mates) {
            scene.write_other(mate, viewpoint, numbers);
        }
        for (mate, numbers) in later.iter().zip(&mut mates[my_index..]) {
            scene.write_other(mate, viewpoint, numbers);
        }
        for (opponent, numbers) in teams[1 - team].iter().zip(opponents) {
            scene.write_other(opponent, viewpoint, numbers);
        }
        if referee {
            write_referee(seen, team, row);
        }
    }
}

fn write_referee(seen: StateView, team: usize, row: &mut Row) {
    let side = |other: usize| mirror(other) * mirror(team);
    let (restart, indirect) = (seen.restart(), seen.indirect());
    let circle = indirect.map_or([0.0; 2], |indirect| place(seen, indirect.x, indirect.y));
    let [circle_x, circle_y] = times(circle, mirror(team));
    let half_length = seen.pitch().width as f64 / 2.0;
    row.put([
        flag(seen.may_score(team)),
        restart.map_or(0.0, |restart| side(restart.team)),
        restart.map_or(0, |restart| restart.ticks) as f64 / REFEREE_TICKS,
        indirect.map_or(0.0, |indirect| side(indirect.team)),
        circle_x / half_length,
        circle_y / half_length,
        seen.foul_ticks()[team] as f64 / REFEREE_TICKS,
        seen.foul_ticks()[1 - team] as f64 / REFEREE_TICKS,
    ]);
}

impl Vectors {
    #[inline]
    fn new(straight: f32x4) -> Self {
        let [a, b, c, d] = straight.to_array();
        Self { straight, turned: f32x4::new([b, a, d, c]) * f32x4::new([1.0, -1.0, 1.0, -1.0]) }
    }
}

impl Body {
    #[inline(always)]
    fn new(seen: StateView, seat: usize, team_size: usize) -> Self {
        let robot = seen.robot(seat);
        let (x, y) = (robot.x - seen.pitch().width / 2, robot.y - seen.pitch().height / 2);
        let is_down = matches!(robot.mode, Mode::Fallen | Mode::GettingUp);
        let ticks = robot.mode_ticks as f32 / seen.caps().getup_ticks as f32;
        let role = (seat % team_size) as f32 / team_size as f32;
        let motion = i32x4::new([x as i32, y as i32, robot.vx as i32, robot.vy as i32]);
        Self {
            place_and_velocity: Vectors::new(motion.round_float()),
            facing: Vectors::new(lanes(direction(robot.heading), [0.0; 2])),
            kicking_and_down: lanes([0.0; 2], [flag(robot.mode == Mode::Kicking), flag(is_down)]),
            ticks_and_role: f32x4::new([ticks, role, 0.0, 0.0]),
        }
    }
}

impl Viewpoint {
    #[inline]
    fn of(body: &Body) -> Self {
        let [cos, sin, ..] = body.facing.straight.to_array();
        let origin = Vectors::new(first_halves(body.place_and_velocity.straight, f32x4::ZERO));
        Self { origin, cos: f32x4::splat(cos), sin: f32x4::splat(sin) }
    }

    /// Ahead and to the left, for each of the two vectors.
    #[inline]
    fn along(self, vectors: Vectors) -> f32x4 {
        vectors.straight * self.cos + vectors.turned * self.sin
    }

    /// The same, where the first vector is a place on the pitch.
    #[inline]
    fn toward(self, thing: Vectors) -> f32x4 {
        let Vectors { straight, turned } = self.origin;
        self.along(Vectors { straight: thing.straight - straight, turned: thing.turned - turned })
    }
}

impl Scene {
    #[inline(always)]
    fn new(seen: StateView) -> Self {
        let (ball, caps) = (seen.ball(), seen.caps());
        let half_length = seen.pitch().width as f64 / 2.0;
        let full_kick = caps.kick_v as f64 * FULL_STRENGTH;
        let rise = [ball.z as f64 / seen.pitch().goal_height as f64, ball.vz as f64 / full_kick];
        let robot_scales = per(half_length, caps.max_fwd as f64);
        let ball = Vectors::new(lanes(place(seen, ball.x, ball.y), pair(ball.vx, ball.vy)));
        let standing = lanes(
            [goal_lead(*seen.score(), 0), time_left(seen.turn(), seen.max_turns())],
            [flag(seen.phase() != Phase::Play), side_of(seen.last_toucher(), 0, seen.team_size())],
        );
        let side = |team: usize| {
            let sign = mirror(team);
            let mirror = f32x4::splat(sign as f32);
            Side {
                mirror,
                ball_on_pitch: ball.straight * mirror * robot_scales,
                their_goal_and_ours: lanes(their_goal(seen, team), their_goal(seen, 1 - team)),
                standing: bounded(standing * lanes([sign, 1.0], [1.0, sign])),
            }
        };
        Self {
            robot_scales,
            ball_scales: per(half_length, full_kick),
            ball,
            ball_z_and_vz: bounded(lanes(rise, [0.0; 2])),
            kick_range: caps.kick_range as f64,
            sides: [side(0), side(1)],
        }
    }

    #[inline(always)]
    fn write_own_part(&self, me: &Body, viewpoint: Viewpoint, side: &Side, numbers: &mut [f32]) {
        let motion = me.place_and_velocity;
        let on_pitch = motion.straight * side.mirror * self.robot_scales;
        let own_motion = bounded(viewpoint.along(motion) * self.robot_scales);
        put(numbers, 0, first_halves(on_pitch, me.facing.straight * side.mirror));
        put(numbers, 4, last_halves(own_motion, me.kicking_and_down));
        put(numbers, 8, first_halves(me.ticks_and_role, side.ball_on_pitch));

        let ball = viewpoint.toward(self.ball);
        let [x, y, ..] = (self.ball.straight - motion.straight).to_array();
        let distance = length([x.into(), y.into()]);
        put(numbers, 12, bounded(ball * self.ball_scales));
        put(numbers, 16, first_halves(ball * distance.max(1.0).recip() as f32, self.ball_z_and_vz));
        numbers[20] = (2.0 - distance / self.kick_range).max(-1.0) as f32;

        let to_goals = side.their_goal_and_ours - first_halves(motion.straight, motion.straight);
        let per_half_length = first_halves(self.robot_scales, self.robot_scales);
        put(numbers, 21, viewpoint.along(Vectors::new(to_goals)) * per_half_length);
        put(numbers, 25, side.standing);
    }

    #[inline(always)]
    fn write_other(&self, other: &Body, from: Viewpoint, numbers: &mut [f32; OTHER_ROBOT_SIZE]) {
        put(numbers, 0, bounded(from.toward(other.place_and_velocity) * self.robot_scales));
        put(numbers, 4, from.along(other.facing) + other.kicking_and_down);
    }
}

#[inline]
fn lanes([a, b]: Pair, [c, d]: Pair) -> f32x4 {
    f32x4::new([a as f32, b as f32, c as f32, d as f32])
}

/// The first two lanes of each.
#[inline]
fn first_halves(left: f32x4, right: f32x4) -> f32x4 {
    let ([a, b, ..], [c, d, ..]) = (left.to_array(), right.to_array());
    f32x4::new([a, b, c, d])
}

/// The last two lanes of each.
#[inline]
fn last_halves(left: f32x4, right: f32x4) -> f32x4 {
    let ([.., a, b], [.., c, d]) = (left.to_array(), right.to_array());
    f32x4::new([a, b, c, d])
}

/// What divides the first two lanes by `first`, and the last two by `second`.
#[inline]
fn per(first: f64, second: f64) -> f32x4 {
    lanes([first.recip(); 2], [second.recip(); 2])
}

#[inline]
fn bounded(numbers: f32x4) -> f32x4 {
    numbers.fast_max(f32x4::splat(-BOUND)).fast_min(f32x4::splat(BOUND))
}

#[inline]
fn put(numbers: &mut [f32], start: usize, four: f32x4) {
    numbers[start..start + 4].copy_from_slice(four.as_array());
}
