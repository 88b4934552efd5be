//! A short, seeded run of the lab's checks of Classic.

use botliga_games::GameKind::Classic;
use botliga_games::NEWEST_RULES;
use botliga_games::settings::Settings;
use botliga_lab::classic::stalling::measure;
use botliga_lab::classic::tactics::KNOWN;
use botliga_lab::series::{house, series, setup};

#[test]
fn no_known_tactic_freezes_the_ball() {
    for (name, tactic) in KNOWN {
        let outcome = measure(Some(tactic), NEWEST_RULES, 0..2);
        assert!(outcome.longest_freeze_s <= 25, "{name}: {outcome}");
    }
}

/// Without this, a tactic that had stopped working would pass the test above.
#[test]
fn each_known_tactic_freezes_the_ball_under_rules_1() {
    for (name, tactic) in KNOWN {
        let outcome = measure(Some(tactic), 1, 0..2);
        assert!(outcome.longest_freeze_s > 60, "{name}: {outcome}");
    }
}

/// So few matches cannot measure a share of wins, so this compares goals.
#[test]
fn each_house_bot_outscores_the_one_below_which_still_scores() {
    let setup = setup(Classic, "11v11", &Settings::default());
    for [stronger, weaker] in [["greedy", "rookie"], ["club", "greedy"], ["pro", "club"]] {
        let record = series(&setup, &house(Classic, stronger), &house(Classic, weaker), 0..6);
        let is_a_step = record.conceded > 0 && 2 * record.scored > 3 * record.conceded;
        assert!(is_a_step, "{stronger} v {weaker}: {record}");
    }
}
