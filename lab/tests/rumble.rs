//! A quick form of the measurements in Rumble's manual. Seeds are fixed, so nothing here is flaky.
//!
//! The samples are small, so some limits are wider than what a full measurement must show.

use botliga_games::GameKind;
use botliga_games::rumble::{Build, DESIGNS};
use botliga_games::settings::Settings;
use botliga_lab::rumble::builds::{CHARGING_LOW_WEDGE, against_each};
use botliga_lab::rumble::entrants::{Driver, designs, duel, house};
use botliga_lab::rumble::matrix::Matrix;
use botliga_lab::rumble::measurements::{best_against_designs, with_equal_builds};
use botliga_lab::rumble::rivals::{GENTLE_PRESSER, RIVALS};
use botliga_lab::rumble::tricks::TRICKS;
use botliga_lab::search::Effort;
use botliga_lab::series::{Entrant, Record, play, series, setup};

fn win_rate(records: impl IntoIterator<Item = Record>) -> f64 {
    records.into_iter().sum::<Record>().win_rate()
}

fn assert_charging_fails(build: Build) {
    let charger = Driver::charger().in_build(build);
    let against_designs = win_rate(against_each(&charger, &designs(), 0..4));
    assert!(against_designs <= 60.0, "{build:?} wins {against_designs}% against the designs");
    let against_master = series(&duel(), &charger, &house("master"), 0..6);
    assert!(against_master.win_rate() < 35.0, "{build:?} against master: {against_master}");
}

#[test]
fn the_low_wedge_that_only_charges_loses() {
    assert_charging_fails(CHARGING_LOW_WEDGE);
}

#[test]
fn the_best_build_that_is_found_for_a_charger_loses() {
    let effort = Effort { population: 10, rounds: 2 };
    assert_charging_fails(best_against_designs(Driver::charger(), effort, 1));
}

#[test]
fn with_equal_builds_master_beats_a_charger() {
    let rate = win_rate(with_equal_builds(Driver::house("master"), Driver::charger(), 1));
    assert!(rate >= 80.0, "{rate}%");
}

#[test]
fn with_equal_builds_master_beats_a_gentle_presser() {
    let rate = win_rate(with_equal_builds(Driver::house("master"), GENTLE_PRESSER, 8));
    assert!(rate >= 80.0, "{rate}%");
}

#[test]
fn master_outscores_a_gentle_presser_in_the_build_that_suits_it_best() {
    let (_, lifter) = DESIGNS.into_iter().find(|(name, _)| *name == "lifter").unwrap();
    let record = series(&duel(), &house("master"), &GENTLE_PRESSER.in_build(lifter), 0..4);
    assert!(record.won > record.lost, "{record}");
}

#[test]
fn master_beats_drivers_of_other_styles() {
    let build = DESIGNS[1].1;
    let rivals: Vec<_> = RIVALS.iter().map(|(_, driver)| driver.in_build(build)).collect();
    let rate = win_rate(against_each(&Driver::house("master").in_build(build), &rivals, 0..1));
    assert!(rate >= 75.0, "{rate}%");
}

#[test]
fn cheap_tricks_lose() {
    for (name, trick) in TRICKS {
        let rate = win_rate(with_equal_builds(trick, Driver::house("club"), 1));
        assert!(rate < 30.0, "a robot that {name} wins {rate}%");
    }
}

#[test]
fn the_counter_web_holds() {
    let matrix = Matrix::play(&designs(), 0..10);
    let row_of = |wanted| DESIGNS.iter().position(|(name, _)| *name == wanted).unwrap();
    for (winner, loser) in [
        ("wedge", "horizontal"),
        ("vertical", "wedge"),
        ("grabber", "horizontal"),
        ("grabber", "vertical"),
    ] {
        let record = matrix.rows[row_of(winner)][row_of(loser)];
        assert!(record.won > record.lost, "{winner} against {loser}: {record}");
    }
    for ((name, _), row) in DESIGNS.iter().zip(&matrix.rows) {
        let rate = win_rate(row.iter().copied());
        assert!((30.0..=70.0).contains(&rate), "{name} wins {rate}%");
    }
    let endings = &matrix.endings;
    assert!(endings.keys().eq(&["count-out", "judges", "rail lever", "throw"]), "{endings:?}");
    assert!(5 * endings["rail lever"] <= matrix.duels(), "{endings:?}");
}

#[test]
fn each_house_bot_beats_the_one_below_it() {
    for (stronger, weaker, duels) in [
        ("random", "idle", 20),
        ("rookie", "random", 20),
        ("greedy", "rookie", 60),
        ("club", "greedy", 40),
        ("pro", "club", 20),
        ("master", "pro", 10),
    ] {
        let record = series(&duel(), &house(stronger), &house(weaker), 0..duels);
        assert!(record.win_rate() >= 70.0, "{stronger} against {weaker}: {record}");
    }
}

#[test]
fn no_side_is_favoured() {
    for (variant, sides, matches) in [("duel", 2, 350), ("rumble", 2, 70), ("ffa", 4, 70)] {
        let setup = setup(GameKind::Rumble, variant, &Settings::default());
        let mut wins = vec![0.0; sides];
        for seed in 0..matches {
            let robot = Driver::charger().in_build(DESIGNS[seed as usize % DESIGNS.len()].1);
            let teams: Vec<&dyn Entrant> = vec![&robot; sides];
            if let Some(team) = play(setup.with_seed(seed), &teams, |_, _| {}).leader() {
                wins[team] += 1.0;
            }
        }
        let (decided, share) = (wins.iter().sum::<f64>(), 1.0 / sides as f64);
        let deviation = (decided * share * (1.0 - share)).sqrt();
        let is_fair = |won: &f64| (won - decided * share).abs() < 3.0 * deviation;
        assert!(wins.iter().all(is_fair), "{variant}: {wins:?}");
    }
}
