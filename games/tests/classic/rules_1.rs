//! Rules 1 must stay as it was released.

use botliga_games::classic::Observation;
use serde_json::json;

use crate::matches::play_setup;
use crate::trial::{Trial, setup};

/// These come from `botliga match` of the first release.
#[test]
fn whole_matches_have_the_released_hashes() {
    for (variant, bots, seed, hash) in [
        ("11v11", ["pro", "greedy"], 1, "ac13c8155c56164f937ee9552cbe83e7"),
        ("11v11", ["greedy", "greedy"], 2, "47284788ebd56afd99e8b87dde224bd4"),
        ("5v5", ["random", "pro"], 3, "2f68183a89a16ac5e638a77a8225ce01"),
        ("1v1", ["greedy", "pro"], 4, "00282dfe542a22b38b0b0067238053ce"),
    ] {
        let setup = setup(variant, json!({"rules": 1})).unwrap().with_seed(seed);
        assert_eq!(play_setup(setup, bots).0.hash, hash, "{variant} {bots:?}");
    }
}

#[test]
fn an_observation_without_the_newer_fields_is_one_of_rules_1() {
    let seen = Trial::with_settings(json!({"rules": 1}), json!({})).seen();
    let mut released = json!(seen);
    released.as_object_mut().unwrap().retain(|key, _| key != "rules" && key != "hold_ticks");
    released["caps"].as_object_mut().unwrap().remove("max_hold_ticks");
    assert_eq!(serde_json::from_value::<Observation>(released).unwrap(), seen);
}
