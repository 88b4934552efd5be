//! Rules 1 and its house bots never change. The hashes are those of the first release.

use serde_json::json;

use crate::trial::{Trial, setup};

#[test]
fn matches_under_rules_1_keep_their_hashes() {
    for (variant, bots, hash) in [
        ("kid-4v4", ["pro", "greedy"], "cd14ce0d529528ea53db44743cded512"),
        ("kid-4v4", ["greedy", "random"], "a43a9e407a645b43332d43261a987386"),
        ("1v1", ["pro", "pro"], "76ca7d7b218c354919851217d527e119"),
        ("adult-3v3", ["greedy", "pro"], "bddc66926579c8b77bce2d701e4521ec"),
    ] {
        let setup = setup(variant, json!({"rules": 1})).with_seed(7);
        let mut trial = Trial::try_new(setup, json!({})).unwrap();
        while !trial.game.is_over() {
            trial.play(&trial.house_answers(bots));
        }
        assert_eq!(trial.game.result("stopped").hash, hash, "{variant} {bots:?}");
    }
}
