//! The six weapons, and what their hits do.

use botliga_games::rumble::{Cause, Event, Exit, Facet, Part, WeaponKind};
use serde_json::{Value, json};

use crate::ring::*;

const HORIZONTAL: &str = "horizontal_spinner";
const VERTICAL: &str = "vertical_spinner";

fn wound_up(kind: &str, x: i64, heading: i64) -> Value {
    let energy = if kind == HORIZONTAL { caps().horizontal_energy } else { caps().vertical_energy };
    with(at(x, heading, armed(kind, 3)), json!({"weapon_energy": energy[2]}))
}

/// A wound-up spinner drives into a target, up to the turn of the bite.
fn bite(kind: &str, target: Value) -> Ring {
    let mut ring = Ring::duel(with(wound_up(kind, 6000, 0), json!({"vx": 1500})), target);
    ring.play(1, &[attack()]);
    ring
}

/// The facet and damage of the only weapon hit on the second robot.
fn only_hit(ring: &Ring) -> (Facet, i64) {
    match ring.hits(1, Cause::Weapon)[..] {
        [hit] => hit,
        _ => panic!("{:?}", ring.events),
    }
}

#[test]
fn a_spinner_stores_energy_and_coasts_down() {
    let mut ring = Ring::duel(at(MIDDLE, 0, armed(HORIZONTAL, 3)), bystander());
    let full = caps().horizontal_energy[2];
    assert!(ring.play(caps().spin_up_ticks[2] - 1, &[fire()]).robot(0).weapon_energy < full);
    assert_eq!(ring.play(5, &[]).robot(0).weapon_energy, full);
    assert!((1..full).contains(&ring.play(10, &[json!({"weapon": false})]).robot(0).weapon_energy));
    assert_eq!(ring.play(caps().coast_ticks, &[]).robot(0).weapon_energy, 0);
}

#[test]
fn a_spinner_bites_only_on_approach() {
    let mut ring = Ring::duel(wound_up(HORIZONTAL, 6000, 0), at(7050, WEST, stock()));
    assert_eq!(ring.play(10, &[fire()]).events, []);
    assert_eq!(only_hit(ring.play(1, &[forward()])).0, Facet::Front);
}

#[test]
fn a_bite_spends_energy_throws_and_recoils() {
    let ring = bite(HORIZONTAL, at(7050, WEST, stock()));
    assert!(ring.robot(0).weapon_energy < caps().horizontal_energy[2] / 2);
    assert!(ring.robot(1).vx > 2000 && ring.robot(0).vx < 0);
}

#[test]
fn a_wedge_face_sheds_a_horizontal_spinner() {
    let face = bite(HORIZONTAL, at(7050, WEST, wedge("wedge", 400)));
    let tail = bite(HORIZONTAL, at(7050, 0, wedge("wedge", 400)));
    assert!(2 * only_hit(&face).1 < only_hit(&tail).1);
    assert_eq!((face.hits(0, Cause::Rebound).len(), tail.hits(0, Cause::Rebound).len()), (1, 0));
}

#[test]
fn a_vertical_spinner_catches_a_wedges_lip_and_flips_it() {
    let climb = |target| bite(VERTICAL, at(7050, WEST, target)).robot(1).vz;
    assert!(climb(wedge("wedge", 400)) > climb(wedge("wedge", 900)));
    assert!(climb(wedge("wedge", 900)) > climb(build(json!({"drive": 4}))));
    let mut ring = bite(VERTICAL, at(7050, WEST, wedge("wedge", 400)));
    assert!(ring.play(20, &[Value::Null]).robot(1).inverted);
}

#[test]
fn a_round_hull_sheds_a_quarter_of_every_hit() {
    let damage = |chassis| {
        let target = build(json!({"chassis": chassis}));
        only_hit(at_close_range(armed("hammer", 4), target, 0).play(3, &[fire()])).1
    };
    assert_eq!(damage("round"), damage("box") - damage("box") / 4);
}

#[test]
fn a_lighter_robot_hits_softer_and_dents_easier() {
    let damage =
        |striker, target| only_hit(at_close_range(striker, target, 0).play(3, &[fire()])).1;
    let heavy = |spec| with(spec, json!({"drive": 5}));
    let hammer = || armed("hammer", 3);
    assert!(damage(hammer(), stock()) < damage(heavy(hammer()), stock()));
    assert!(damage(hammer(), stock()) > damage(hammer(), heavy(stock())));
}

#[test]
fn overflow_chews_into_what_is_behind_the_facet() {
    let bare = json!({"armor": {"front": 0, "left": 0, "right": 0, "back": 0}});
    // Whether the weapon, the left drive and the right drive are damaged.
    for (x, heading, facet, expected) in [
        (7050, WEST, Facet::Front, [true, false, false]),
        (6950, NORTH, Facet::Left, [false, true, false]),
        (6950, -NORTH, Facet::Right, [false, false, true]),
        (7050, 0, Facet::Back, [false, true, true]),
    ] {
        let mut ring = Ring::duel(
            at(6000, 0, armed("flipper", 1)),
            with(at(x, heading, stock()), bare.clone()),
        );
        let (before, after) = (ring.robot(1), ring.play(1, &[fire()]).robot(1));
        let lost = [
            before.weapon_hp - after.weapon_hp,
            before.left_drive_hp - after.left_drive_hp,
            before.right_drive_hp - after.right_drive_hp,
        ];
        assert_eq!(only_hit(&ring), (facet, lost.iter().sum()));
        assert_eq!(lost.map(|hp| hp > 0), expected);
    }
}

#[test]
fn a_destroyed_weapon_does_nothing() {
    let worn = json!({"armor": {"front": 0}, "weapon_hp": 1});
    let mut ring = bite(HORIZONTAL, with(at(7050, WEST, armed(VERTICAL, 1)), worn));
    assert!(ring.saw(Event::Destroyed { seat: 1, part: Part::Weapon }));
    assert_eq!(ring.play(10, &[Value::Null, fire()]).robot(1).weapon_energy, 0);
}

#[test]
fn a_flipper_burns_gas_only_on_an_enemy_in_reach() {
    let tank = caps().flipper_gas[3];
    let mut ring = Ring::duel(at(4000, 0, armed("flipper", 4)), at(6000, 0, stock()));
    assert_eq!(ring.play(10, &[fire()]).robot(0).gas, tank);
    ring.play(10, &[tracks(400, 400)]).play(20, &[Value::Null]);
    assert!(ring.saw(Event::Launch { seat: 1, by: 0 }) && ring.robot(1).inverted);
    assert_eq!(ring.robot(0).gas, tank - 1);

    let empty = with(at(6000, 0, armed("flipper", 4)), json!({"gas": 0}));
    assert_eq!(Ring::duel(empty, at(7050, 0, stock())).play(10, &[fire()]).events, []);
}

#[test]
fn a_flipper_throws_a_robot_over_a_rail_but_not_over_a_tall_wall() {
    let throw_at = |y: i64| {
        let place = |x, spec| with(at(x, 0, spec), json!({"y": y}));
        let mut ring =
            Ring::duel(place(WALL - 1600, armed("flipper", 4)), place(WALL - 550, stock()));
        ring.play(20, &[fire()]);
        ring
    };
    let over_the_rail = throw_at(MIDDLE);
    assert!(over_the_rail.saw(Event::Out { seat: 1, how: Exit::Thrown }));
    assert_eq!(over_the_rail.outcome(), Some((Some(0), "thrown_out")));
    assert_eq!(throw_at(3000).outcome(), None);
}

#[test]
fn a_hammer_lands_on_top_two_ticks_later() {
    let mut ring = at_close_range(armed("hammer", 2), stock(), 0);
    assert_eq!(
        ring.play(2, &[fire()]).events,
        [Event::Fire { seat: 0, weapon: WeaponKind::Hammer }]
    );
    assert_eq!(only_hit(ring.play(1, &[])).0, Facet::Top);
}

#[test]
fn a_quick_enemy_drives_out_from_under_a_hammer() {
    let quick = at(7000 + caps().hammer_reach - 100, 0, build(json!({"drive": 5})));
    let mut ring = Ring::duel(at(6000, 0, armed("hammer", 2)), quick);
    assert!(ring.play(1, &[fire()]).play(2, &[fire(), forward()]).saw(Event::Miss { seat: 0 }));
}

#[test]
fn the_bottom_is_always_bare() {
    let inverted = with(at(7050, 0, stock()), json!({"inverted": true}));
    let mut ring = Ring::duel(at(6000, 0, armed("hammer", 2)), inverted);
    let (before, after) = (ring.robot(1), ring.play(3, &[fire()]).robot(1));
    assert_eq!((only_hit(&ring).0, after.armor), (Facet::Bottom, before.armor));
    assert!(after.weapon_hp < before.weapon_hp && after.left_drive_hp < before.left_drive_hp);
}

#[test]
fn a_low_wedge_bites_the_same_upside_down() {
    let strike = |chassis, inverted| {
        let spec = with(armed("hammer", 2), json!({"chassis": chassis, "wedge_angle": 400}));
        let striker = with(at(6000, 0, spec), json!({"inverted": inverted}));
        let mut ring = Ring::duel(striker, at(7000, 0, stock()));
        (ring.play(3, &[fire()]).hits(1, Cause::Weapon), ring.robot(1).wedged_by)
    };
    assert_eq!(strike("low_wedge", true), strike("low_wedge", false));
    assert_eq!(strike("wedge", true), (vec![], None));
}

#[test]
fn a_holder_keeps_its_catch_until_the_trigger_is_released() {
    for kind in ["grabber", "lifter"] {
        let mut ring = at_close_range(armed(kind, 4), stock(), 0);
        ring.play(1, &[fire()]).play(30, &[tracks(-1000, -1000)]);
        assert_eq!(ring.robot(0).holding, Some(1));
        assert!(ring.robot(1).x < 6500, "the {kind} drags it backward");
        assert_eq!(ring.hits(1, Cause::Weapon).is_empty(), kind == "lifter");

        ring.play(1, &[json!({"weapon": false})]);
        assert!(ring.saw(Event::Release { seat: 0, target: 1 }));
        assert_eq!(ring.robot(0).holding, None);
    }
}

#[test]
fn a_grabber_drains_a_spinner_and_a_lifter_does_not() {
    let energy_in = |kind| {
        let mut ring = Ring::duel(at(6000, 0, armed(kind, 3)), wound_up(HORIZONTAL, 7050, 0));
        ring.play(caps().drain_ticks[2], &[fire(), fire()]).robot(1).weapon_energy
    };
    assert_eq!(["grabber", "lifter"].map(energy_in), [0, caps().horizontal_energy[2]]);
}

#[test]
fn blows_on_one_tick_both_land() {
    let mut ring = at_close_range(armed("flipper", 3), armed("flipper", 3), WEST);
    ring.play(1, &[fire(), fire()]);
    assert!(ring.robot(0).vz > 0 && ring.robot(1).vz > 0);
}
