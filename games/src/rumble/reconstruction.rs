//! A fight that is rebuilt from an observation, so that a house bot can try plans in it.

use botliga_engine::Rng;
use botliga_engine::geometry::Vec2;
use botliga_engine::settings::Settings;

use super::caps::ARENA;
use super::motion::{MAX_SPEED_MM_PER_S, MAX_YAW_MRAD_PER_S};
use super::robot::{Flight, Robot};
use super::rules::Rules;
use super::view::CENTRE;
use super::{Additions, Health, MAX_ROBOTS, Observation, RobotView, Rumble};

/// No clock, height or count of hit points in a fight is larger.
const LARGEST_COUNT: i64 = 100_000;

impl Rumble {
    /// The fight that `seen` shows. Its seed is `nonce`, and it has no marks or standing commands.
    ///
    /// `None` for numbers that no fight gives, since an observation may come from a network.
    pub(super) fn as_seen(seen: &Observation) -> Option<Self> {
        let seats = seen.robots.len();
        let clocks = [
            seen.caps.count_out_ticks,
            seen.caps.pin_ticks,
            seen.caps.lever_ticks,
            seen.caps.self_right_ticks,
        ];
        let are_robots_sound =
            (0..).zip(&seen.robots).all(|(seat, view)| view.seat == seat && is_sound(view, seats));
        if seats > MAX_ROBOTS || !are_robots_sound || !clocks.into_iter().all(is_count) {
            return None;
        }
        let [count_out_ticks, pin_ticks, lever_ticks, self_right_ticks] = clocks;
        let mut fight = Self {
            rules: Rules {
                count_out_ticks,
                pin_ticks,
                lever_ticks,
                self_right_ticks,
                ..Rules::new(&Settings::default())
            },
            rng: Rng::new(seen.nonce.into()),
            robots: seen.robots.iter().map(robot_as_seen).collect::<Option<_>>()?,
            events: Vec::new(),
            last_exit: None,
            turn: 1,
            additions: Additions { rules_version: seen.rules, ..Additions::default() },
            is_without_luck: false,
        };
        for view in &seen.robots {
            fight.additions.strain[view.seat] = view.strain;
            if let Some(target) = view.holding {
                fight.latch(view.seat, target, view.hold_ticks);
            }
        }
        Some(fight)
    }
}

fn is_count(number: i64) -> bool {
    (0..=LARGEST_COUNT).contains(&number)
}

fn is_sound(view: &RobotView, seats: usize) -> bool {
    let is_within = |limit: i64, numbers: &[i64]| {
        numbers.iter().all(|number| (-limit..=limit).contains(number))
    };
    let hit_points = [view.weapon_hp, view.left_drive_hp, view.right_drive_hp];
    let stores = [view.weapon_energy, view.gas, view.strain, view.z];
    let ticks_left = [view.windup_ticks, view.reload_ticks, view.righting_ticks, view.break_ticks];
    let ticks_counted =
        [view.air_ticks, view.immobile_ticks, view.pinned_ticks, view.lever_ticks, view.hold_ticks];
    let counts = [&view.armor.to_array()[..], &hit_points, &stores, &ticks_left, &ticks_counted];
    let is_other_seat = |seat: usize| seat < seats && seat != view.seat;

    counts.into_iter().flatten().copied().all(is_count)
        && is_within(ARENA.width + ARENA.width / 4, &[view.x, view.y])
        && is_within(2 * MAX_SPEED_MM_PER_S, &[view.vx, view.vy, view.vz])
        && is_within(MAX_YAW_MRAD_PER_S, &[view.wz, view.heading])
        && view.team < seats
        && view.holding.into_iter().chain(view.wedged_by).all(is_other_seat)
}

fn robot_as_seen(view: &RobotView) -> Option<Robot> {
    let spec = view.spec.filter(|spec| spec.is_legal())?;
    let position = Vec2::new(view.x, view.y) - CENTRE;
    let flight = Flight { height_mm: view.z, climb_mm_per_s: view.vz, ticks: view.air_ticks };
    let full = Health::full(&spec);
    Some(Robot {
        velocity: Vec2::new(view.vx, view.vy),
        yaw_mrad_per_s: view.wz,
        flight: (view.z > 0 || view.vz > 0).then_some(flight),
        inverted: view.inverted,
        health: Health {
            armor: view.armor,
            weapon: view.weapon_hp,
            left_drive: view.left_drive_hp.min(full.left_drive),
            right_drive: view.right_drive_hp.min(full.right_drive),
        },
        energy_j: view.weapon_energy.min(spec.full_energy()),
        gas: view.gas,
        windup_ticks: view.windup_ticks,
        reload_ticks: view.reload_ticks,
        wedged_by: view.wedged_by,
        righting_ticks: view.righting_ticks,
        immobile_ticks: view.immobile_ticks,
        pinned_ticks: view.pinned_ticks,
        lever_half_ticks: 2 * view.lever_ticks,
        break_ticks: view.break_ticks,
        exit: view.exit,
        ..Robot::new(view.team, spec, position, view.heading)
    })
}
