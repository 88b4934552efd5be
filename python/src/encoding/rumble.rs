//! Robot Rumble. `botliga/portable/rumble.py` names each number.

use botliga_games::rumble::{
    Action, Chassis, Drive, Health, Observation, RobotView, Spec, WeaponKind,
};

use super::PerTeam;
use super::vectors::{
    OFF, Pair, Row, bearing, direction, flag, length, minus, pair, seen_along, share, switch,
    time_left, times,
};

pub const ACTION_SIZE: usize = 3;
/// The place of that switch among the controls.
const WEAPON: usize = 2;
const FULL_THROTTLE: f64 = 1000.0;

// The values that are encoded as 1.
const SPEED_MM_PER_S: f64 = 5000.0;
const YAW_MRAD_PER_S: f64 = 4000.0;
const HIT_POINTS: f64 = 400.0;
const ENERGY_J: f64 = 32_000.0;
const GAS_SHOTS: f64 = 10.0;
const TICKS: f64 = 50.0;
const POINTS: f64 = 1000.0;
const SIZE_MM: f64 = 1000.0;
const SLOPE_MRAD: f64 = 1000.0;
const MASS_KG: f64 = 250.0;
const TIERS: f64 = 5.0;
const SPEC_SIZE: usize = 17;

pub fn write_observations(seen: &Observation, seats: &[usize], row: &mut Row) {
    let per_length = 2.0 / seen.arena.width as f64;
    for &seat in seats {
        let me = &seen.robots[seat];
        let (my_place, facing) = (place(seen, me), direction(me.heading));
        let offset_of = |spot: Pair| seen_along(facing, minus(spot, my_place));
        // The box looks the same after a half turn, so the nearer rail is always put at +x.
        let mirror = if my_place[0] < 0.0 { -1.0 } else { 1.0 };

        row.put(times(my_place, mirror * per_length));
        row.put(times(facing, mirror));
        row.put(times(offset_of([0.0, 0.0]), per_length));
        row.put(times(offset_of([mirror / per_length, 0.0]), per_length));
        row.put([lead(seen, me.team) / POINTS, time_left(seen.turn, seen.max_turns)]);
        write_robot(me, facing, row);

        let allies = seen.robots.iter().filter(|other| other.team == me.team && other.seat != seat);
        for other in allies.chain(enemies(seen, me.team)) {
            let offset = offset_of(place(seen, other));
            row.put(times(offset, per_length));
            row.put(bearing(offset));
            row.put(seen_along(facing, direction(other.heading)));
            row.put([flag(other.team == me.team), flag(other.holding == Some(seat))]);
            write_robot(other, facing, row);
        }
    }
}

fn write_robot(robot: &RobotView, facing: Pair, row: &mut Row) {
    row.put(times(seen_along(facing, pair(robot.vx, robot.vy)), SPEED_MM_PER_S.recip()));
    row.put([
        robot.wz as f64 / YAW_MRAD_PER_S,
        robot.z as f64 / SIZE_MM,
        robot.vz as f64 / SPEED_MM_PER_S,
        robot.weapon_energy as f64 / ENERGY_J,
        robot.gas as f64 / GAS_SHOTS,
    ]);
    row.put(
        [robot.inverted, robot.out, robot.holding.is_some(), robot.wedged_by.is_some()].map(flag),
    );
    row.put(robot.armor.to_array().map(|hp| hp as f64 / HIT_POINTS));
    row.put(parts_hp(robot).map(|hp| hp as f64 / HIT_POINTS));
    let clocks = [
        robot.windup_ticks,
        robot.reload_ticks,
        robot.righting_ticks,
        robot.break_ticks,
        robot.immobile_ticks,
        robot.pinned_ticks,
        robot.lever_ticks,
    ];
    row.put(clocks.map(|ticks| ticks as f64 / TICKS));
    match &robot.spec {
        Some(spec) => write_spec(spec, row),
        None => row.put([0.0; SPEC_SIZE]),
    }
}

fn write_spec(spec: &Spec, row: &mut Row) {
    for (_, chassis) in Chassis::NAMED {
        row.put([flag(spec.chassis == *chassis)]);
    }
    for (_, kind) in WeaponKind::NAMED {
        row.put([flag(spec.weapon.kind == *kind)]);
    }
    row.put([
        spec.weapon.tier as f64 / TIERS,
        spec.drive as f64 / TIERS,
        spec.length as f64 / SIZE_MM,
        spec.width as f64 / SIZE_MM,
        spec.wedge_angle.unwrap_or(0) as f64 / SLOPE_MRAD,
        spec.mass as f64 / MASS_KG,
        flag(spec.srimech),
    ]);
}

pub fn action(seen: &Observation, seat: usize, controls: [f64; ACTION_SIZE]) -> Action {
    let [left, right, weapon] = controls;
    let me = &seen.robots[seat];
    let throttle = |share: f64| (share * FULL_THROTTLE) as i64;
    Action {
        build: None,
        drive: Some(Drive { left: throttle(left), right: throttle(right) }),
        weapon: Some(weapon > 0.0),
        srimech: me.inverted && me.spec.is_some_and(|spec| spec.chassis != Chassis::LowWedge),
    }
}

pub fn write_controls(action: &Action, controls: &mut [f32]) {
    if let Some(Drive { left, right }) = action.drive {
        controls[..WEAPON].copy_from_slice(&[left, right].map(|it| share(it, FULL_THROTTLE)));
    }
    if let Some(is_on) = action.weapon {
        controls[WEAPON] = switch(is_on);
    }
}

pub fn mask(seen: &Observation, seat: usize, _turns: u32, controls: &mut [f32]) {
    let me = &seen.robots[seat];
    if me.out || me.weapon_hp == 0 {
        controls[WEAPON] = OFF;
    }
}

pub fn score(seen: &Observation) -> &[i64] {
    &seen.score
}

pub fn potentials(seen: &Observation) -> PerTeam<f64> {
    let potential = |team: usize| {
        let ours = || seen.robots.iter().filter(|robot| robot.team == team);
        let gaps = ours().flat_map(|robot| {
            let gap = |enemy| length(minus(place(seen, enemy), place(seen, robot)));
            enemies(seen, team).filter(|enemy| !enemy.out).map(gap)
        });
        let gap = gaps.reduce(f64::min).unwrap_or(0.0) / seen.arena.width as f64;
        health_share(ours()) - health_share(enemies(seen, team)) - gap
    };
    (0..seen.score.len()).map(potential).collect()
}

/// The share of their hit points that is left. A robot that is out has none.
fn health_share<'a>(robots: impl Iterator<Item = &'a RobotView>) -> f64 {
    let (mut left, mut whole) = (0, 0);
    for robot in robots {
        let full = robot.spec.as_ref().map(Health::full).unwrap_or_default();
        whole += full.armor.to_array().iter().sum::<i64>();
        whole += full.weapon + full.left_drive + full.right_drive;
        if !robot.out {
            left += robot.armor.to_array().into_iter().chain(parts_hp(robot)).sum::<i64>();
        }
    }
    left as f64 / whole.max(1) as f64
}

fn parts_hp(robot: &RobotView) -> [i64; 3] {
    [robot.weapon_hp, robot.left_drive_hp, robot.right_drive_hp]
}

fn enemies(seen: &Observation, team: usize) -> impl Iterator<Item = &RobotView> {
    seen.robots.iter().filter(move |robot| robot.team != team)
}

/// The lead over the best of the other sides, in the judges' points.
fn lead(seen: &Observation, team: usize) -> f64 {
    let best = enemies(seen, team).map(|enemy| seen.score[enemy.team]).max();
    (seen.score[team] - best.unwrap_or(0)) as f64
}

/// From the middle of the box.
fn place(seen: &Observation, robot: &RobotView) -> Pair {
    pair(robot.x - seen.arena.width / 2, robot.y - seen.arena.height / 2)
}
