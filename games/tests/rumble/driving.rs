//! Tracks, momentum, shoving, wedges and air time.

use botliga_games::rumble::{Cause, Event, Facet};
use serde_json::{Value, json};

use crate::ring::*;

fn alone(robot: Value) -> Ring {
    Ring::duel(robot, bystander())
}

#[test]
fn equal_tracks_run_straight_and_opposite_tracks_spin_in_place() {
    let robot = alone(at(2000, 0, stock())).play(25, &[forward()]).robot(0);
    assert_eq!((robot.y, robot.heading), (MIDDLE, 0));
    assert!((caps().top_speed[2] * 95 / 100..=caps().top_speed[2]).contains(&robot.vx));

    let robot = alone(at(2000, 0, stock())).play(5, &[tracks(-1000, 1000)]).robot(0);
    assert_eq!((robot.x, robot.y, robot.wz), (2000, MIDDLE, caps().top_yaw[2]));
    assert!(robot.heading > 1000);
}

#[test]
fn a_lighter_robot_is_nimbler_and_a_higher_drive_faster() {
    let speed = |spec, turns| alone(at(2000, 0, spec)).play(turns, &[forward()]).robot(0).vx;
    assert!(speed(stock(), 2) > speed(armed("hammer", 4), 2));
    assert!(speed(build(json!({"drive": 5})), 20) > speed(stock(), 20));
}

#[test]
fn commands_latch_until_the_radio_fails() {
    let mut ring = alone(at(2000, 0, armed("vertical_spinner", 2)));
    let latched = ring.play(1, &[attack()]).play(10, &[]).robot(0);
    assert!(latched.vx > 2000 && latched.weapon_energy > 3000);

    let coasting = ring.play(1, &[Value::Null]).robot(0);
    assert!((1..latched.vx).contains(&coasting.vx), "momentum carries it on");
    let cut = ring.play(40, &[]).robot(0);
    assert_eq!((cut.vx, cut.weapon_energy), (0, 0));
}

/// How far the first robot has pushed the second after two seconds nose to nose, short of a stall.
fn shove(first: Value, second: Value) -> i64 {
    let mut ring = Ring::duel(at(MIDDLE - 500, 0, first), at(MIDDLE + 500, WEST, second));
    let push = || tracks(caps().safe_throttle, caps().safe_throttle);
    ring.play(20, &[push(), push()]).robot(0).x - (MIDDLE - 500)
}

#[test]
fn mass_and_grip_win_a_shove() {
    assert!(shove(stock(), stock()).abs() < 10);
    assert!(shove(armed("hammer", 4), stock()) > 200);
    assert!(shove(stock(), build(json!({"drive": 5}))) < -200);
}

#[test]
fn the_shallower_wedge_gets_under() {
    assert!(shove(wedge("wedge", 900), armed("hammer", 4)) > 200);
    assert!(shove(wedge("wedge", 400), wedge("wedge", 450)) > 200);
    assert!(shove(wedge("wedge", 400), wedge("low_wedge", 250)) < -200);
    assert!(shove(wedge("wedge", 400), wedge("wedge", 400)).abs() < 10);
}

#[test]
fn only_its_nose_makes_a_robot_a_wedge() {
    let mut ring =
        Ring::duel(at(6000, 0, wedge("wedge", 900)), at(6900, NORTH, wedge("wedge", 300)));
    ring.play(2, &[forward()]);
    assert_eq!((ring.robot(0).wedged_by, ring.robot(1).wedged_by), (None, Some(0)));
}

#[test]
fn a_ram_dents_the_facets_that_meet_and_scores_for_the_rammer() {
    let mut ring = Ring::duel(at(2000, 0, stock()), at(MIDDLE, NORTH, stock()));
    ring.play(25, &[forward()]);
    let [(Facet::Left, damage)] = ring.hits(1, Cause::Ram)[..] else { panic!("{:?}", ring.events) };
    let guarded = damage * caps().guarded_damage / caps().unguarded_damage;
    assert_eq!(ring.hits(0, Cause::Ram), [(Facet::Front, guarded)]);
    assert_eq!((ring.robot(0).marks.damage, ring.robot(1).marks.damage), (damage, 0));
    assert_eq!(ring.robot(1).armor.left, 200 - damage);
}

#[test]
fn the_fastest_small_robots_do_not_pass_through_each_other() {
    let small = build(json!({"length": 600, "width": 600, "drive": 5}));
    for distance in (610..2600).step_by(90) {
        let first = with(at(6000, 0, small.clone()), json!({"vx": 10_000}));
        let second = with(at(6000 + distance, WEST, small.clone()), json!({"vx": -10_000}));
        let mut ring = Ring::duel(first, second);
        ring.play(3, &[]);
        assert!(ring.robot(1).x - ring.robot(0).x >= 590, "from {distance}");
    }
}

#[test]
fn a_short_pop_lands_upright_and_a_big_one_on_its_back() {
    for (vz, inverted) in [(2000, false), (4500, true)] {
        let mut ring = alone(with(at(MIDDLE, 0, stock()), json!({"vz": vz})));
        let flying = ring.play(2, &[forward()]).robot(0);
        assert!(flying.z > 0 && flying.vx == 0, "tracks do nothing in the air");
        assert_eq!(ring.play(10, &[]).robot(0).inverted, inverted);
        assert!(ring.saw(Event::Land { seat: 0, inverted }));
    }
}

#[test]
fn only_a_low_wedge_drives_upside_down() {
    let travel = |spec| {
        let robot = with(at(2000, 0, spec), json!({"inverted": true}));
        alone(robot).play(10, &[forward()]).robot(0).x - 2000
    };
    assert!(travel(wedge("low_wedge", 300)) > 1000);
    assert_eq!(
        [wedge("wedge", 300), stock(), build(json!({"chassis": "round"}))].map(travel),
        [0; 3]
    );
}

#[test]
fn a_robot_with_one_drive_goes_in_circles() {
    let crippled = with(at(MIDDLE, 0, stock()), json!({"left_drive_hp": 0}));
    let robot = alone(crippled).play(10, &[forward()]).robot(0);
    assert!(robot.wz > 1000);
    assert_eq!(robot.immobile_ticks, 0);
}
