//! Variants, settings, scenarios, saved states and the documented numbers.

use botliga_games::rumble::{Caps, DESIGNS};
use botliga_games::settings::{Setting, Settings};
use botliga_games::{Action, GameKind, Match, Setup, State, codec};
use serde_json::{Value, json};

use crate::first_rules::first_rules_match;
use crate::ring::*;

#[test]
fn each_variant_has_its_sides() {
    let lineup = |variant, teams| {
        let setup = Setup::for_teams(GameKind::Rumble, Some(variant), &Settings::default(), teams);
        Match::new(setup.unwrap()).unwrap().state().lineup()
    };
    assert_eq!(lineup("duel", 2), [0, 1]);
    assert_eq!(lineup("ffa", 3), [0, 1, 2]);
    assert_eq!(lineup("ffa", 4), [0, 1, 2, 3]);
    assert_eq!(lineup("rumble", 2), [0, 0, 1, 1]);
    assert_eq!(lineup("1v3", 2), [0, 1, 1, 1]);
    assert!(try_match("5v5", None).is_err());
}

#[test]
fn settings_change_the_clocks() {
    let mut settings = Settings::default();
    settings.set("rumble.match_turns", Setting::Whole(50));
    settings.set("rumble.count_out_ticks", Setting::Whole(7));
    let setup = Setup::new(GameKind::Rumble, None, &settings).unwrap();
    let turns_from = |scenario| {
        let game = Match::new(Setup { scenario, ..setup.clone() }).unwrap();
        assert_eq!(frame_of(&game).caps.count_out_ticks, 7);
        Ring { game, events: Vec::new() }.play(999, &[]).game.turns_played()
    };
    assert_eq!(turns_from(None), 51);
    assert_eq!(turns_from(Some(json!({"robots": [{"inverted": true}]}))), 7);
}

fn in_a_grab() -> Ring {
    let mut ring = Ring::duel(at(6000, 0, armed("grabber", 3)), at(7050, WEST, armed("hammer", 3)));
    ring.play(4, &[with(tracks(300, 900), fire())]);
    assert!(ring.robot(0).strain > 0 && ring.robot(0).hold_ticks > 0);
    assert_eq!(ring.robot(0).holding, Some(1));
    ring
}

fn in_a_windup() -> Ring {
    let mut ring = in_a_grab();
    assert_eq!(ring.play(2, &[json!({}), fire()]).robot(1).windup_ticks, 1);
    ring
}

#[test]
fn a_restored_state_goes_on_identically() {
    for ring in [in_a_grab(), in_a_windup()] {
        let (mut state, mut events) = (ring.game.state().clone(), ring.game.events().clone());
        let mut saved = Vec::new();
        codec::encode(&state, &mut saved);
        let mut restored: State = codec::decode(&saved).unwrap();
        let keep_going = Action::Rumble(Default::default());
        for _ in 0..150 {
            state.step([Some(&keep_going); 2].into_iter(), &mut events);
            restored.step([Some(&keep_going); 2].into_iter(), &mut events);
            assert_eq!(restored, state);
        }
        assert_ne!(&state, ring.game.state());
    }
}

#[test]
fn an_observation_can_be_pasted_as_a_scenario() {
    for ring in [Ring::new("duel", json!({})), in_a_windup()] {
        let pasted = Ring::new("duel", json!(ring.game.state().observe(0)));
        assert_eq!(frame_of(&pasted.game), frame_of(&ring.game));
    }
}

#[test]
fn places_alone_leave_the_builds_to_the_bots() {
    let mut ring = Ring::new(
        "duel",
        json!({"robots": [{"x": 500, "y": 400, "heading": 0}, {"x": 1500, "y": 400, "heading": 0}]}),
    );
    let long = json!({"build": build(json!({"length": 1400}))});
    ring.play(1, &[long.clone(), long]);
    assert_eq!(ring.robot(1).spec.unwrap().length, 1400);
    assert!(ring.robot(0).x >= 700 && ring.robot(1).x - ring.robot(0).x >= 1390);
}

#[test]
fn an_impossible_scenario_is_refused_by_name() {
    let robots = |robots: Value| json!({"robots": robots});
    for (scenario, cause) in [
        (
            robots(json!([{"spec": armed("hammer", 7)}])),
            "`robots[0].spec` is not legal: `weapon.tier`",
        ),
        (robots(json!([{"armor": {"top": 151}}])), "`robots[0].armor.top` must be from 0 to 150"),
        (robots(json!([at(5000, 0, stock()), at(5500, 0, stock())])), "seats 0 and 1 overlap"),
        (robots(json!([at(100, 0, stock())])), "400 mm into a wall"),
        (robots(json!([{"holding": 1}])), "cannot be `holding`"),
        (robots(json!([{}, {}, {}])), "longer than the lineup"),
        (json!({"turn": 0, "robots": [{"inverted": true}]}), "`phase` must be `fight`"),
    ] {
        let error = try_match("duel", Some(scenario)).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_manual_has_todays_numbers() {
    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/rumble.md")).unwrap();
    let [values, first_values] =
        [caps(), frame_of(&first_rules_match("duel")).caps].map(|caps| json!(caps));
    let written = |value: &Value| value.to_string().replace(['[', ']'], "").replace(',', ", ");
    for (name, meaning) in Caps::MEANINGS {
        let row = format!("| `{name}` | {} |{meaning} |", written(&values[name]));
        assert!(manual.contains(&row), "docs/rumble.md lacks {row}");
        let first_row = format!("| `{name}` | {} |", written(&first_values[name]));
        assert!(manual.contains(&first_row), "docs/rumble.md lacks {first_row}");
    }
    for (name, design) in DESIGNS {
        let (chassis, length, width) = (design.chassis.name(), design.length, design.width);
        let row = format!("| `{name}` | {chassis}, {length} by {width}");
        assert!(manual.contains(&row), "docs/rumble.md lacks {row}");
    }
}
