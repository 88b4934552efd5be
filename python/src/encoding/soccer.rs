//! Soccer. `botliga/portable/soccer.py` names each number.
//!
//! It works on four `f32` at a time. Only the last scaling of a number rounds, so Python's wider
//! floats give the same result.

use botliga_games::geometry::{HALF_TURN_MRAD, wrap_mrad};
use botliga_games::soccer::{Action, CmdVel, Mode, Phase, Shoot, StateView};
use wide::f32x4;

use super::PerTeam;
use super::vectors::{
    BOUND, OFF, Pair, Row, direction, flag, goal_lead, length, minus, mirror, pair, seen_along,
    share, side_of, switch, time_left, times, way_to_goal,
};

pub const ACTION_SIZE: usize = 7;
const MAX_ROBOTS: usize = 8;
pub const FULL_STRENGTH: f64 = 1000.0;
/// The groups `me`, `ball`, `their_goal`, `own_goal` and `match`.
const OWN_PART_SIZE: usize = 29;
const OTHER_ROBOT_SIZE: usize = 8;
/// The referee's clocks are encoded as 1 at this value.
const REFEREE_TICKS: f64 = 50.0;
/// The place of that switch among the controls.
const KICK: usize = 3;

fn lanes([a, b]: Pair, [c, d]: Pair) -> f32x4 {
    f32x4::new([a as f32, b as f32, c as f32, d as f32])
}

/// What divides the first two lanes by `first`, and the last two by `second`.
fn per(first: f64, second: f64) -> f32x4 {
    lanes([first.recip(); 2], [second.recip(); 2])
}

fn bounded(numbers: f32x4) -> [f32; 4] {
    numbers.fast_max(f32x4::splat(-BOUND)).fast_min(f32x4::splat(BOUND)).to_array()
}

/// Two vectors, and the same two turned a quarter clockwise.
#[derive(Clone, Copy, Default)]
struct Vectors {
    straight: f32x4,
    turned: f32x4,
}

impl Vectors {
    fn new([a, b]: Pair, [c, d]: Pair) -> Self {
        Self { straight: lanes([a, b], [c, d]), turned: lanes([b, -a], [d, -c]) }
    }

    fn minus(self, other: Self) -> Self {
        Self { straight: self.straight - other.straight, turned: self.turned - other.turned }
    }

    /// Ahead and to the left, for each of the two.
    fn seen_along(self, [cos, sin]: [f32x4; 2]) -> f32x4 {
        self.straight * cos + self.turned * sin
    }
}

/// A robot in the form that all the seats need.
#[derive(Clone, Copy, Default)]
struct Body {
    place: Pair,
    place_and_velocity: Vectors,
    facing: Vectors,
    /// In the last two lanes.
    kicking_and_down: f32x4,
    per_ball_distance: f32,
    ball_closeness: f32,
}

/// What is the same for every seat, worked out once.
struct Scene {
    robot_scales: f32x4,
    ball_scales: f32x4,
    ball: Vectors,
    ball_z_and_vz: [f32; 2],
    /// By team.
    standings: [[f32; 4]; 2],
}

pub fn write_observations(seen: StateView, seats: &[usize], referee: bool, row: &mut Row) {
    let size = seen.team_size();
    let scene = Scene::new(seen);
    let mut bodies = [Body::default(); MAX_ROBOTS];
    for (seat, body) in bodies.iter_mut().enumerate().take(2 * size) {
        *body = Body::new(seen, seat);
    }
    for &seat in seats {
        let me = &bodies[seat];
        let [cos, sin, ..] = me.facing.straight.to_array();
        let facing = [cos, sin].map(f32x4::splat);
        let origin = Vectors::new(me.place, [0.0; 2]);
        scene.write_own_part(seen, seat, me, facing, row.next(OWN_PART_SIZE));

        let (ours, theirs) = if seat < size { (0, size) } else { (size, 0) };
        let (others, _) = row.next((2 * size - 1) * OTHER_ROBOT_SIZE).as_chunks_mut();
        let (mates, opponents) = others.split_at_mut(size - 1);
        let write = |other: usize, numbers: &mut [f32; OTHER_ROBOT_SIZE]| {
            let other = &bodies[other];
            let motion = other.place_and_velocity.minus(origin).seen_along(facing);
            let pose = other.facing.seen_along(facing) + other.kicking_and_down;
            numbers[..4].copy_from_slice(&bounded(motion * scene.robot_scales));
            numbers[4..].copy_from_slice(&pose.to_array());
        };
        for (mate, numbers) in (ours..).zip(mates) {
            write(mate + usize::from(mate >= seat), numbers);
        }
        for (opponent, numbers) in (theirs..).zip(opponents) {
            write(opponent, numbers);
        }
        if referee {
            write_referee(seen, usize::from(seat >= size), row);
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

impl Body {
    fn new(seen: StateView, seat: usize) -> Self {
        let (robot, ball) = (seen.robot(seat), seen.ball());
        let is_down = matches!(robot.mode, Mode::Fallen | Mode::GettingUp);
        let ball_distance = length(pair(ball.x - robot.x, ball.y - robot.y));
        let place = place(seen, robot.x, robot.y);
        Self {
            place,
            place_and_velocity: Vectors::new(place, pair(robot.vx, robot.vy)),
            facing: Vectors::new(direction(robot.heading), [0.0; 2]),
            kicking_and_down: lanes([0.0; 2], [flag(robot.mode == Mode::Kicking), flag(is_down)]),
            per_ball_distance: ball_distance.max(1.0).recip() as f32,
            ball_closeness: (2.0 - ball_distance / seen.caps().kick_range as f64).max(-1.0) as f32,
        }
    }
}

impl Scene {
    fn new(seen: StateView) -> Self {
        let (ball, caps) = (seen.ball(), seen.caps());
        let half_length = seen.pitch().width as f64 / 2.0;
        let full_kick = caps.kick_v as f64 * FULL_STRENGTH;
        let rise = [ball.z as f64 / seen.pitch().goal_height as f64, ball.vz as f64 / full_kick];
        let [z, vz, ..] = bounded(lanes(rise, [0.0; 2]));
        let standing = lanes(
            [goal_lead(*seen.score(), 0), time_left(seen.turn(), seen.max_turns())],
            [flag(seen.phase() != Phase::Play), side_of(seen.last_toucher(), 0, seen.team_size())],
        );
        Self {
            robot_scales: per(half_length, caps.max_fwd as f64),
            ball_scales: per(half_length, full_kick),
            ball: Vectors::new(place(seen, ball.x, ball.y), pair(ball.vx, ball.vy)),
            ball_z_and_vz: [z, vz],
            standings: [bounded(standing), bounded(standing * lanes([-1.0, 1.0], [1.0, -1.0]))],
        }
    }

    fn write_own_part(
        &self,
        seen: StateView,
        seat: usize,
        me: &Body,
        facing: [f32x4; 2],
        numbers: &mut [f32],
    ) {
        let robot = seen.robot(seat);
        let [per_half_length, ..] = self.robot_scales.to_array();
        let mirror = f32x4::splat(mirror(robot.team) as f32);
        let on_pitch = |thing: Vectors| (thing.straight * mirror * self.robot_scales).to_array();

        let [x, y, ..] = on_pitch(me.place_and_velocity);
        let [cos, sin, ..] = (me.facing.straight * mirror).to_array();
        let [.., v_ahead, v_left] =
            bounded(me.place_and_velocity.seen_along(facing) * self.robot_scales);
        let [.., kicking, down] = me.kicking_and_down.to_array();
        let mode_ticks = robot.mode_ticks as f32 / seen.caps().getup_ticks as f32;
        let role = (robot.number - 1) as u8 as f32 / seen.team_size() as u8 as f32;
        numbers[..10]
            .copy_from_slice(&[x, y, cos, sin, v_ahead, v_left, kicking, down, mode_ticks, role]);

        let ball = self.ball.minus(Vectors::new(me.place, [0.0; 2])).seen_along(facing);
        numbers[10..12].copy_from_slice(&on_pitch(self.ball)[..2]);
        numbers[12..16].copy_from_slice(&bounded(ball * self.ball_scales));
        numbers[16..18].copy_from_slice(&(ball * me.per_ball_distance).to_array()[..2]);
        numbers[18..20].copy_from_slice(&self.ball_z_and_vz);
        numbers[20] = me.ball_closeness;

        let way_to = |team: usize| minus(their_goal(seen, team), me.place);
        let goals = Vectors::new(way_to(robot.team), way_to(1 - robot.team)).seen_along(facing);
        numbers[21..25].copy_from_slice(&(goals * per_half_length).to_array());
        numbers[25..].copy_from_slice(&self.standings[robot.team]);
    }
}

#[inline]
pub fn action(seen: StateView, _seat: usize, controls: [f64; ACTION_SIZE]) -> Action {
    let [ahead, left, turn, kick, yaw, power, loft] = controls;
    let caps = seen.caps();
    let top_speed = if ahead >= 0.0 { caps.max_fwd } else { caps.max_back };
    Action {
        cmd_vel: Some(CmdVel {
            vx: (ahead * top_speed as f64) as i64,
            vy: (left * caps.max_strafe as f64) as i64,
            wz: (turn * caps.max_yaw as f64) as i64,
        }),
        shoot: (kick > 0.0).then_some(Shoot {
            yaw: (yaw * HALF_TURN_MRAD as f64) as i64,
            power: ((power + 1.0) / 2.0 * FULL_STRENGTH) as i64,
            loft: (loft.max(0.0) * FULL_STRENGTH) as i64,
        }),
        get_up: true,
        head: None,
    }
}

pub fn write_controls(seen: StateView, action: &Action, controls: &mut [f32]) {
    let caps = seen.caps();
    if let Some(CmdVel { vx, vy, wz }) = action.cmd_vel {
        let top_speed = if vx >= 0 { caps.max_fwd } else { caps.max_back };
        let walk = [(vx, top_speed), (vy, caps.max_strafe), (wz, caps.max_yaw)];
        controls[..KICK].copy_from_slice(&walk.map(|(speed, top)| share(speed, top as f64)));
    }
    controls[KICK] = switch(action.shoot.is_some());
    if let Some(Shoot { yaw, power, loft }) = action.shoot {
        controls[KICK + 1..ACTION_SIZE].copy_from_slice(&[
            share(wrap_mrad(yaw), HALF_TURN_MRAD as f64),
            2.0 * share(power, FULL_STRENGTH) - 1.0,
            share(loft, FULL_STRENGTH),
        ]);
    }
}

/// A kick lands one turn after it is ordered, so this looks at where the ball will be then.
pub fn mask(seen: StateView, seat: usize, turns: u32, controls: &mut [f32]) {
    let (me, ball, caps) = (seen.robot(seat), seen.ball(), seen.caps());
    let tick_s = caps.tick_ms as f64 / 1000.0;
    let ball_step = times(pair(ball.vx, ball.vy), tick_s);
    let offset = minus(ball_step, pair(me.x - ball.x, me.y - ball.y));
    let closing_mm = (caps.max_fwd as f64 * tick_s + length(ball_step)) * f64::from(turns - 1);
    let is_near = length(offset) <= caps.kick_range as f64 + closing_mm;
    let lands_now = || {
        let [ahead, _] = seen_along(direction(me.heading), offset);
        me.mode == Mode::Walking
            && seen.phase() == Phase::Play
            && ball.z as f64 + ball.vz as f64 * tick_s < caps.kickable_z as f64
            && ahead >= length(offset) * direction(caps.kick_arc / 2)[0]
    };
    if !(is_near && (turns > 1 || lands_now())) {
        controls[KICK] = OFF;
    }
}

pub fn score(seen: StateView<'_>) -> &[i64] {
    seen.score()
}

pub fn potentials(seen: StateView) -> PerTeam<f64> {
    let (ball, size) = (seen.ball(), seen.team_size());
    let potential = |team: usize| {
        let robots = (team * size..(team + 1) * size).map(|seat| seen.robot(seat));
        let places = robots.map(|robot| place(seen, robot.x, robot.y));
        let way = way_to_goal(places, place(seen, ball.x, ball.y), their_goal(seen, team));
        -way / seen.pitch().width as f64
    };
    (0..2).map(potential).collect()
}

/// From the centre spot.
fn place(seen: StateView, x: i64, y: i64) -> Pair {
    pair(x - seen.pitch().width / 2, y - seen.pitch().height / 2)
}

fn their_goal(seen: StateView, team: usize) -> Pair {
    times(pair(seen.pitch().width / 2, 0), mirror(team))
}
