//! A short, seeded run of the lab's checks of Soccer.

use botliga_games::GameKind::Soccer;
use botliga_games::settings::Settings;
use botliga_games::soccer::Skill;
use botliga_games::{NEWEST_RULES, Setup};
use botliga_lab::search::Effort;
use botliga_lab::series::{self, house, series};
use botliga_lab::soccer::set_plays::SITUATIONS;
use botliga_lab::soccer::style::Style;
use botliga_lab::soccer::{NEVER_PASSES, best_set_play, eyes, rivals, tactics};

const QUICK: Effort = Effort { population: 16, rounds: 3 };

fn setup(variant: &str, rules: u32) -> Setup {
    series::setup(Soccer, variant, &Settings::default().with_rules_version(rules))
}

#[test]
fn no_set_play_scores_often_against_master() {
    for variant in ["kid-4v4", "1v1"] {
        for situation in SITUATIONS {
            let setup = setup(variant, NEWEST_RULES);
            let (play, percent) = best_set_play(&setup, situation, &Skill::MASTER, QUICK, 30);
            assert!(percent <= 20.0, "{variant}, {}: {percent}% by {play}", situation.name);
        }
    }
}

/// Without this, a search that had stopped working would pass the test above.
#[test]
fn the_search_finds_a_winning_kick_off_under_rules_1() {
    let pro = house(Soccer, "pro");
    let (play, percent) = best_set_play(&setup("1v1", 1), SITUATIONS[0], &pro, QUICK, 30);
    assert!(percent > 60.0, "{percent}% by {play}");
}

#[test]
fn every_cheap_tactic_is_outscored_by_master() {
    for variant in ["kid-4v4", "1v1"] {
        for (name, tactic) in tactics::ALL {
            let record = series(&setup(variant, NEWEST_RULES), &Skill::MASTER, &tactic, 0..2);
            assert!(record.scored > record.conceded, "{variant}, a bot that {name}: {record}");
        }
    }
}

#[test]
fn a_bot_that_only_chips_its_kick_offs_loses_heavily_to_every_serious_house_bot() {
    let (_, never_walks) = tactics::ALL[0];
    for name in ["greedy", "club", "pro"] {
        let record = series(&setup("1v1", NEWEST_RULES), &house(Soccer, name), &never_walks, 0..4);
        assert!(record.won == 4 && record.scored >= 5 * record.conceded, "{name}: {record}");
    }
}

#[test]
fn master_beats_rivals_of_other_styles() {
    for (name, rival) in rivals::ALL {
        let record = series(&setup("kid-4v4", NEWEST_RULES), &Skill::MASTER, rival, 0..2);
        assert_eq!(record.won, 2, "a bot that {name}: {record}");
    }
}

#[test]
fn master_against_itself_scores_a_few_goals_and_mostly_in_open_play() {
    for (variant, matches, goals) in
        [("kid-4v4", 12, 2.0..=9.0), ("adult-3v3", 16, 2.0..=9.0), ("1v1", 30, 2.0..=15.0)]
    {
        let style = Style::of(&setup(variant, NEWEST_RULES), [&Skill::MASTER; 2], 0..matches);
        // So few matches need a margin over the quarter that long runs stay below.
        let is_open_play = style.percent_soon_after_restart() <= 33.0;
        assert!(goals.contains(&style.goals_a_match()) && is_open_play, "{variant}: {style}");
    }
}

#[test]
fn passing_pays() {
    let record = series(&setup("kid-4v4", NEWEST_RULES), &Skill::MASTER, &NEVER_PASSES, 0..10);
    assert!(record.won >= 7, "{record}");
}

/// So few matches cannot measure a share of wins, so this compares goals.
#[test]
fn each_house_bot_outscores_the_one_below_which_still_scores() {
    let setup = setup("kid-4v4", NEWEST_RULES);
    for pair in ["rookie", "greedy", "club", "pro", "master"].windows(2) {
        let record = series(&setup, &house(Soccer, pair[1]), &house(Soccer, pair[0]), 0..12);
        let is_a_step = record.conceded > 0 && 2 * record.scored > 3 * record.conceded;
        assert!(is_a_step, "{} v {}: {record}", pair[1], pair[0]);
    }
}

#[test]
fn a_team_that_scans_and_talks_beats_one_with_fixed_heads_and_no_radio() {
    let master = house(Soccer, "master");
    let [(_, limited), ..] = eyes::limited_copies(master);
    let record = series(&setup("kid-4v4-vision", NEWEST_RULES), &master, &limited, 0..5);
    assert!(record.won >= 4, "{record}");
}

#[test]
fn master_does_not_dribble_into_its_own_goal_when_it_is_pressed() {
    let positions = [
        ([751, 2438], [1108, 2567, 3489], [1496, 2323]),
        ([221, 2088], [563, 1921, 2688], [985, 1671]),
    ];
    for ([ball_x, ball_y], [x, y, heading], [presser_x, presser_y]) in positions {
        let scenario = serde_json::json!({
            "turn": 1140,
            "phase": {"kind": "play"},
            "ball": {"x": ball_x, "y": ball_y},
            "robots": [
                {"x": x, "y": y, "heading": heading},
                {"x": presser_x, "y": presser_y, "heading": 3142},
            ],
        });
        let setup = Setup { scenario: Some(scenario), ..setup("1v1", NEWEST_RULES) };
        // With an even seed, `master` is team 0.
        for seed in (0..20).step_by(2) {
            let record = series(&setup, &Skill::MASTER, &tactics::PRESS, seed..seed + 1);
            assert_eq!(record.conceded, 0, "seed {seed}: {record}");
        }
    }
}
