//! What rules 2 added: the guard, strain and stalls, the lifter's toss, and slow-turning spinners.

use botliga_games::rumble::{Cause, Event};
use serde_json::{Value, json};

use crate::ring::*;

fn nose_to_nose() -> Ring {
    Ring::duel(at(6000, 0, stock()), at(7000, WEST, stock()))
}

fn stalled(robot: Value) -> Value {
    with(robot, json!({"break_ticks": caps().stall_ticks}))
}

/// The damage of a hammer from the west. Every ring has the same dice.
fn hammer_damage(target: Value) -> i64 {
    Ring::duel(at(6000, 0, armed("hammer", 4)), target).play(3, &[fire()]).hits(1, Cause::Weapon)[0]
        .1
}

#[test]
fn a_hit_from_the_front_meets_the_guard_and_others_do_not() {
    let [front, side, back] =
        [WEST, NORTH, 0].map(|heading| hammer_damage(at(7050, heading, stock())));
    assert_eq!(side, back);
    let expected = side * caps().guarded_damage / caps().unguarded_damage;
    assert!(front < side && (front - expected).abs() <= 1, "{front} and {side}");
}

#[test]
fn a_stalled_robot_has_no_guard() {
    assert_eq!(
        hammer_damage(stalled(at(7050, WEST, stock()))),
        hammer_damage(at(7050, 0, stock()))
    );
}

#[test]
fn a_guard_weakens_a_launch() {
    let climb = |heading| {
        at_close_range(armed("flipper", 4), stock(), heading).play(1, &[fire()]).robot(1).vz
    };
    assert_eq!(climb(WEST), climb(0) * caps().guarded_launch / 100);
}

#[test]
fn a_robot_that_is_held_by_its_guard_keeps_its_grip() {
    let dragged_mm = |heading, throttle| {
        let mut ring = at_close_range(armed("lifter", 4), stock(), heading);
        ring.play(1, &[fire()]).play(20, &[tracks(-1000, -1000), tracks(throttle, throttle)]);
        7050 - ring.robot(1).x
    };
    // Both pull away from the lifter.
    assert!(dragged_mm(0, 1000) > 2 * dragged_mm(WEST, -1000).max(100));
}

#[test]
fn pushing_hard_at_a_guard_stalls_the_pusher() {
    let mut ring = nose_to_nose();
    assert!(ring.play(1, &[forward()]).robot(0).strain >= caps().push_strain);
    while ring.robot(0).strain > 0 {
        ring.play(1, &[]);
    }
    assert_eq!([0, 1].map(|seat| ring.robot(seat).break_ticks), [caps().stall_ticks, 0]);
    assert_eq!(ring.play(caps().stall_ticks - 1, &[]).robot(0).vx, 0);
    assert!(ring.play(1, &[tracks(-1000, -1000)]).robot(0).vx < 0);
}

#[test]
fn a_fast_charge_at_a_guard_strains_more_than_a_push() {
    let strain = |vx: i64| {
        let charger = with(at(6000, 0, stock()), json!({"vx": vx}));
        Ring::duel(charger, at(7000, WEST, stock())).play(1, &[forward()]).robot(0).strain
    };
    assert!(strain(3000) > 2 * strain(0));
}

#[test]
fn a_gentle_push_or_one_from_behind_is_no_strain() {
    let gently = tracks(caps().safe_throttle, caps().safe_throttle);
    assert_eq!(nose_to_nose().play(5, &[gently]).robot(0).strain, 0);
    let mut from_behind = Ring::duel(at(6000, 0, stock()), at(7000, 0, stock()));
    assert_eq!(from_behind.play(5, &[forward()]).robot(0).strain, 0);
}

#[test]
fn strain_wears_off() {
    let strained = with(at(MIDDLE, 0, stock()), json!({"strain": 50}));
    assert_eq!(Ring::duel(strained, bystander()).play(20, &[]).robot(0).strain, 30);
}

#[test]
fn two_chargers_stall_together() {
    let mut ring = nose_to_nose();
    ring.play(caps().stall_strain / caps().push_strain, &[forward(), forward()]);
    assert!(ring.robot(0).break_ticks > 0);
    assert_eq!(ring.robot(0).break_ticks, ring.robot(1).break_ticks);
}

#[test]
fn a_lifter_tosses_a_catch_that_it_has_had_time_to_raise() {
    let is_tossed = |kind, ticks| {
        let mut ring = at_close_range(armed(kind, 4), stock(), 0);
        ring.play(1 + ticks, &[fire()]).play(1, &[json!({"weapon": false})]);
        ring.saw(Event::Launch { seat: 1, by: 0 })
    };
    assert!(is_tossed("lifter", caps().lift_ticks));
    assert!(!is_tossed("lifter", caps().lift_ticks - 1));
    assert!(!is_tossed("grabber", caps().lift_ticks));
}

#[test]
fn a_spinner_at_full_energy_slows_its_robots_turning() {
    let yaw = |energy: i64, trigger: bool| {
        let robot =
            with(at(MIDDLE, 0, armed("vertical_spinner", 2)), json!({"weapon_energy": energy}));
        let action = with(tracks(-1000, 1000), json!({"weapon": trigger}));
        Ring::duel(robot, bystander()).play(5, &[action]).robot(0).wz
    };
    let expected = yaw(0, false) * (100 - caps().spinner_yaw_loss) / 100;
    assert_eq!(yaw(caps().vertical_energy[1], true), expected);
}
