//! Self-righting, count-outs, levers, pins, judges and sides.

use botliga_games::rumble::{Cause, Event, Exit};
use serde_json::{Value, json};

use crate::ring::*;

fn inverted(x: i64, spec: Value) -> Value {
    with(at(x, 0, spec), json!({"inverted": true}))
}

fn srimech() -> Value {
    json!({"srimech": true})
}

/// The first robot's nose is on the tail of the second, whose nose is on the right wall.
fn against_the_wall(y: i64, victim: Value) -> Ring {
    let pusher = with(at(WALL - 1500, 0, stock()), json!({"y": y}));
    Ring::duel(pusher, with(victim, json!({"x": WALL - 500, "y": y, "heading": 0})))
}

#[test]
fn self_righting_takes_25_ticks_from_one_command() {
    let mut ring = Ring::duel(inverted(MIDDLE, stock()), bystander());
    assert!(ring.play(1, &[srimech()]).play(23, &[forward()]).robot(0).inverted);
    assert_eq!(ring.robot(0).x, MIDDLE);
    assert!(ring.play(1, &[]).saw(Event::Righted { seat: 0 }));
    assert_eq!((ring.robot(0).inverted, ring.robot(0).immobile_ticks), (false, 0));
}

#[test]
fn a_hammer_or_a_flipper_from_tier_2_self_rights_for_free() {
    let gets_up = |(kind, tier)| {
        let spec = with(armed(kind, tier), json!({"srimech": false, "drive": 4}));
        !Ring::duel(inverted(MIDDLE, spec), bystander()).play(25, &[srimech()]).robot(0).inverted
    };
    let weapons = [("hammer", 1), ("flipper", 2), ("flipper", 1), ("lifter", 4)];
    assert_eq!(weapons.map(gets_up), [true, true, false, false]);
}

#[test]
fn any_hit_cancels_self_righting() {
    let mut ring = Ring::duel(inverted(7050, stock()), at(6000, 0, armed("hammer", 2)));
    ring.play(10, &[srimech()]).play(1, &[json!({}), fire()]).play(40, &[json!({}), Value::Null]);
    assert!(ring.saw(Event::RightingCancelled { seat: 0 }) && ring.robot(0).inverted);
}

#[test]
fn an_immobilized_robot_is_counted_out_after_10_seconds() {
    let wrecked = with(at(MIDDLE, 0, stock()), json!({"left_drive_hp": 0, "right_drive_hp": 0}));
    for robot in [inverted(MIDDLE, stock()), wrecked] {
        let mut ring = Ring::duel(robot, bystander());
        assert_eq!(ring.play(99, &[forward()]).outcome(), None);
        assert_eq!(ring.play(1, &[]).outcome(), Some((Some(1), "count_out")));
    }
}

#[test]
fn standing_still_or_an_inverted_low_wedge_is_not_immobilized() {
    let mut ring = Ring::duel(inverted(MIDDLE, wedge("low_wedge", 300)), bystander());
    assert_eq!(ring.play(200, &[]).outcome(), None);
}

#[test]
fn both_out_on_one_tick_is_a_draw() {
    let mut ring = Ring::duel(inverted(MIDDLE, stock()), inverted(2000, stock()));
    assert_eq!(ring.play(100, &[]).outcome(), Some((None, "count_out")));
}

#[test]
fn a_sustained_push_levers_a_robot_over_a_rail_in_35_ticks() {
    let mut ring = against_the_wall(MIDDLE, json!({}));
    ring.play(30, &[forward()]).play(1, &[tracks(0, 0)]);
    assert_eq!(ring.play(34, &[forward()]).outcome(), None, "a pause starts the count again");
    assert_eq!(ring.play(1, &[]).outcome(), Some((Some(0), "thrown_out")));
    assert!(ring.saw(Event::Out { seat: 1, how: Exit::Levered }));
}

#[test]
fn a_wound_up_spinner_fights_the_lever_at_half_rate() {
    let spinner =
        json!({"spec": armed("vertical_spinner", 2), "weapon_energy": caps().vertical_energy[1]});
    let mut ring = against_the_wall(MIDDLE, spinner);
    assert_eq!(ring.play(69, &[forward(), fire()]).outcome(), None);
    assert_eq!(ring.play(1, &[]).outcome(), Some((Some(0), "thrown_out")));
}

#[test]
fn a_pin_against_a_tall_wall_is_broken_after_10_seconds() {
    let mut ring = against_the_wall(3000, json!({}));
    assert_eq!(ring.play(99, &[forward()]).events, []);
    assert_eq!(ring.play(1, &[]).events, [Event::Break { seat: 1 }]);
    ring.play(10, &[]);
    assert!(ring.robot(1).x - ring.robot(0).x > 1100, "the pusher is held off");
    assert_eq!((ring.outcome(), ring.robot(0).marks.control), (None, 100));
}

#[test]
fn a_grab_is_broken_after_10_seconds() {
    let mut ring = Ring::duel(at(6000, 0, armed("grabber", 1)), at(7050, 0, stock()));
    assert_eq!(ring.play(99, &[fire()]).robot(0).holding, Some(1));
    assert_eq!(ring.play(1, &[]).robot(0).holding, None);
    assert!(ring.saw(Event::Break { seat: 1 }));
}

#[test]
fn judges_weigh_damage_aggression_and_control_5_3_3() {
    let decide = |first: Value, second: Value| {
        let robots = [json!({"marks": first}), json!({"marks": second})];
        let mut ring = Ring::new("duel", json!({"turn": 1800, "robots": robots}));
        (ring.play(1, &[]).outcome().unwrap(), ring.game.score())
    };
    let (damage, aggression) = (json!({"damage": 40}), json!({"aggression": 7}));
    assert_eq!(decide(damage.clone(), aggression.clone()), ((Some(0), "judges"), vec![500, 300]));
    let both = with(aggression, json!({"control": 1}));
    assert_eq!(decide(damage.clone(), both), ((Some(1), "judges"), vec![500, 600]));
    assert_eq!(decide(damage, json!({"damage": 10})).1, [400, 100]);
}

#[test]
fn closing_is_aggression_and_the_middle_is_control() {
    let mut ring = Ring::duel(at(MIDDLE, 0, stock()), at(1000, 0, stock()));
    ring.play(8, &[tracks(0, 0), forward()]);
    let marks = |seat| (ring.robot(seat).marks.aggression, ring.robot(seat).marks.control);
    assert_eq!((marks(0), marks(1)), ((0, 8), (8, 0)));
}

#[test]
fn an_exact_tie_after_three_minutes_is_a_draw() {
    let mut ring = Ring::new("duel", json!({}));
    assert_eq!(ring.play(1800, &[]).outcome(), None);
    assert_eq!(ring.play(1, &[]).outcome(), Some((None, "judges")));
}

#[test]
fn friendly_fire_damages_and_scores_nothing() {
    let robots =
        [at(6000, 0, armed("hammer", 2)), at(7050, 0, stock()), bystander(), at(2000, 0, stock())];
    let strike = |variant| {
        let mut ring = Ring::new(variant, json!({"robots": robots}));
        let damage = ring.play(3, &[fire()]).hits(1, Cause::Weapon)[0].1;
        assert_eq!(ring.robot(1).armor.top, 150 - damage);
        ring.robot(0).marks.damage > 0
    };
    assert_eq!(["rumble", "ffa"].map(strike), [false, true]);
}

#[test]
fn a_side_wins_or_loses_together() {
    let on_its_back = |ticks: i64| json!({"inverted": true, "immobile_ticks": ticks});
    let robots = [on_its_back(90), json!({}), on_its_back(90), on_its_back(50)];
    let mut ring = Ring::new("rumble", json!({"robots": robots}));
    assert_eq!(ring.play(49, &[]).outcome(), None);
    assert!(ring.robot(0).out && ring.robot(2).out);
    assert_eq!(ring.play(1, &[]).outcome(), Some((Some(0), "count_out")));
}

#[test]
fn a_robot_that_is_out_cannot_win_on_points() {
    let robots =
        [json!({"out": true, "marks": {"damage": 900}}), json!({"marks": {"damage": 100}})];
    let mut ring = Ring::new("ffa", json!({"turn": 1800, "robots": robots}));
    assert_eq!(ring.play(1, &[]).outcome(), Some((Some(1), "judges")));
}
