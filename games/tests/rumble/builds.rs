//! The build economy, and turn 0.

use botliga_games::GameKind;
use botliga_games::rumble::{Build, DESIGNS, Event, Inspection, Phase, inspect_file};
use serde_json::{Value, json};

use crate::ring::*;

fn inspect(changes: Value) -> Inspection {
    inspect_file(&build(changes))
}

fn warnings_of(action: &Value) -> Vec<String> {
    let mut warnings = Vec::new();
    GameKind::Rumble.read_action(action, &mut warnings).unwrap();
    warnings
}

#[test]
fn every_part_has_its_listed_price() {
    for (kind, prices_kg) in [
        ("horizontal_spinner", [25, 55, 90, 125]),
        ("vertical_spinner", [20, 45, 75, 110]),
        ("flipper", [20, 40, 65, 95]),
        ("hammer", [15, 35, 60, 90]),
        ("grabber", [15, 30, 50, 75]),
        ("lifter", [10, 25, 45, 70]),
    ] {
        assert_eq!([1, 2, 3, 4].map(|tier| inspect(armed(kind, tier)).parts.weapon), prices_kg);
    }
    let drive_kg = [1, 2, 3, 4, 5].map(|tier| inspect(json!({"drive": tier})).parts.drive);
    assert_eq!(drive_kg, [8, 16, 28, 44, 64]);
    let plate_kg =
        ["box", "round", "low_wedge", "wedge"].map(|name| inspect(wedge(name, 400)).parts.plate);
    assert_eq!(plate_kg, [0, 0, 10, 15]);
    let hull_kg = |length, width| inspect(json!({"length": length, "width": width})).parts.hull;
    assert_eq!([hull_kg(600, 600), hull_kg(650, 650), hull_kg(1400, 1400)], [40, 43, 120]);
    let armor_kg = |points| inspect(json!({"armor": {"top": points}})).parts.armor;
    assert_eq!([0, 4, 9, 10].map(armor_kg), [0, 10, 45, 55]);
    assert_eq!(Build::STOCK.inspect().parts.srimech, 12);
}

#[test]
fn each_broken_rule_is_named() {
    let heavy_armor = json!({"front": 7, "left": 7, "right": 7, "back": 5, "top": 2});
    for (changes, fault) in [
        (json!({"length": 1450}), "`length` must be from 600 to 1400"),
        (json!({"width": 810}), "`width` must be a multiple of 50"),
        (json!({"length": 600, "width": 1250}), "at most twice the shorter"),
        (json!({"chassis": "tank"}), "`chassis` must be one of box, round"),
        (json!({"chassis": "wedge"}), "needs a `wedge_angle` from 300 to 900"),
        (wedge("wedge", 299), "`wedge_angle` must be from 300 to 900"),
        (wedge("low_wedge", 601), "`wedge_angle` must be from 250 to 600"),
        (json!({"weapon": null}), "`weapon` is missing"),
        (json!({"weapon": {"kind": "lifter"}}), "`weapon.tier` is missing"),
        (armed("hammer", 5), "`weapon.tier` must be from 1 to 4"),
        (json!({"drive": null}), "`drive` is missing"),
        (json!({"drive": 0}), "`drive` must be from 1 to 5"),
        (json!({"armor": {"front": 9}}), "`armor.front` must be from 0 to 8"),
        (json!({"armor": {"back": -1, "top": 8, "left": 4}}), "`armor.back` must be from 0 to 8"),
        (json!({"armor": heavy_armor}), "at most 100 kg, not 102"),
        (json!({"srimech": "yes", "drive": 4}), "`srimech` must be true or false"),
        (json!({"drive": 2}), "146 kg, which is 4 under"),
        (armed("horizontal_spinner", 4), "273 kg, which is 23 over"),
    ] {
        let inspection = inspect(changes);
        assert_eq!(inspection.build, None);
        assert!(matches!(&inspection.faults[..], [only] if only.contains(fault)), "{inspection:?}");
    }
}

#[test]
fn the_limits_themselves_are_legal() {
    let heaviest_armor = json!({"front": 7, "left": 7, "right": 7, "back": 5, "top": 1});
    for changes in [
        json!({"length": 1200, "width": 600}),
        json!({"length": 800, "width": 800}),
        json!({"armor": heaviest_armor}),
        wedge("wedge", 900),
        wedge("low_wedge", 250),
    ] {
        assert_eq!(inspect(changes).faults, [""; 0]);
    }
    assert_eq!(inspect(json!({"length": 800})).parts.total_kg(), 150);
}

#[test]
fn house_designs_are_legal_and_waste_nothing() {
    for (name, design) in DESIGNS {
        let inspection = design.inspect();
        assert_eq!((inspection.build, inspection.warnings), (Some(design), vec![]), "{name}");
    }
}

#[test]
fn an_angle_on_a_box_is_ignored_with_a_warning() {
    let inspection = inspect(wedge("box", 5));
    assert_eq!(inspection.build, Some(Build::STOCK));
    assert!(inspection.warnings[0].contains("`wedge_angle` is ignored"));
}

#[test]
fn a_bad_or_missing_build_gets_the_stock_box() {
    let mut ring = Ring::new("ffa", json!({}));
    let (good, bad) = (json!({"build": armed("hammer", 2)}), json!({"build": armed("hammer", 9)}));
    ring.play(1, &[good, bad, json!({}), Value::Null]);
    assert_eq!(ring.robot(0).spec.unwrap().mass, 171);
    assert_eq!(ring.events, [1, 2, 3].map(|seat| Event::StockBuild { seat }));
    assert!((1..4).all(|seat| ring.robot(seat).spec.unwrap().build() == Build::STOCK));
}

#[test]
fn the_author_of_a_bad_build_hears_every_fault_and_the_breakdown() {
    let warnings = warnings_of(&json!({"build": build(json!({"length": 1425, "drive": 9}))}));
    for part in
        ["stock box", "hull 78 + plate 0 + weapon 10", "to 1400", "multiple of 50", "`drive`"]
    {
        assert!(warnings[0].contains(part), "{warnings:?}");
    }
}

#[test]
fn the_longest_refusal_is_whole_and_fits_in_datagrams() {
    let (huge, word) = (-1e300, "x".repeat(500));
    let armor = json!({"front": 1e300, "left": huge, "right": huge, "back": huge, "top": huge});
    let hopeless = json!({"chassis": word, "length": huge, "width": 1e300, "wedge_angle": word,
        "weapon": {"kind": word, "tier": huge}, "armor": armor, "drive": huge, "srimech": word});
    let warnings = warnings_of(&json!({"build": hopeless}));
    assert!(warnings.iter().all(|warning| warning.len() < 900));
    let faults = inspect_file(&hopeless).faults;
    assert!(faults.len() > 15 && faults.iter().all(|fault| warnings.concat().contains(fault)));
}

#[test]
fn a_build_is_shown_from_turn_1_and_never_changes() {
    let mut ring = Ring::new("duel", json!({}));
    let seen = json!(ring.game.state().observe(0));
    assert_eq!(
        (&seen["phase"], &seen["robots"][1]["spec"]),
        (&json!({"kind": "declare"}), &Value::Null)
    );
    assert_eq!(ring.robot(0).spec, None);

    ring.play(1, &[json!({"build": armed("hammer", 2)})]);
    ring.play(1, &[json!({"build": armed("grabber", 2)})]);
    assert_eq!(frame_of(&ring.game).phase, Phase::Fight);
    assert_eq!(json!(ring.robot(0).spec), with(armed("hammer", 2), json!({"mass": 171})));
    assert_eq!(ring.robot(0).armor.to_array(), [200, 200, 200, 200, 150]);
}
