//! Players who run into each other.

use serde_json::{Value, json};

use crate::trial::{Trial, at, drive};

const TWO_SECONDS: u32 = 20;
/// `collide_range`, less what cutting both places to whole centimetres can lose.
const LEAST_GAP_CM: f64 = 97.0;

fn pair(settings: Value, [first, second]: [(i64, i64); 2]) -> Trial {
    let players = [at(0, first.0, first.1), at(1, second.0, second.1)];
    Trial::with_settings(settings, json!({"players": players, "ball": {"y": 3000}}))
}

fn gap_cm(trial: &Trial, first: usize, second: usize) -> f64 {
    let (first, second) = (trial.player(first), trial.player(second));
    ((first.x - second.x) as f64).hypot((first.y - second.y) as f64)
}

#[test]
fn players_whose_ways_cross_slide_past_within_two_seconds_and_under_rules_1_they_stick() {
    let after_two_seconds = |rules: u32| {
        let mut trial = pair(json!({"rules": rules}), [(-900, -101), (-900, 0)]);
        trial.repeat(TWO_SECONDS, &[drive(36, 100), drive(0, 100)]);
        (trial.player(0), trial.player(1))
    };
    let (crossing, straight) = after_two_seconds(2);
    assert!(crossing.y > straight.y && straight.x > -400, "{crossing:?} {straight:?}");
    let (crossing, straight) = after_two_seconds(1);
    assert_eq!([crossing.x, crossing.y, straight.x, straight.y], [-900, -101, -900, 0]);
}

#[test]
fn a_player_gets_past_another_within_two_seconds_whichever_way_that_one_pushes() {
    for (degrees, force) in (0..360).step_by(10).flat_map(|way| [(way, 100), (way, 30), (way, 0)]) {
        for offset_cm in [-60, -20, 0, 20, 60] {
            let mut trial = pair(json!({}), [(-100, offset_cm), (0, 0)]);
            for _ in 0..TWO_SECONDS {
                trial.step(&[drive(0, 100), drive(degrees, force)]);
                assert!(gap_cm(&trial, 0, 1) > LEAST_GAP_CM, "they overlap");
            }
            let runner = trial.player(0);
            assert!(runner.x > 100 && runner.vx > 300, "{degrees} {force} {offset_cm}: {runner:?}");
        }
    }
}

#[test]
fn a_fast_collision_follows_the_manual_under_both_rules_and_only_rules_2_then_lets_them_pass() {
    for rules in [1, 2] {
        let players = json!([
            {"seat": 0, "x": -60, "y": 0, "vx": 500, "vy": 200},
            {"seat": 1, "x": 60, "y": 0, "vx": -500},
        ]);
        let scenario = json!({"players": players, "ball": {"y": 3000}});
        let mut trial = Trial::with_settings(json!({"rules": rules}), scenario);
        let (left, right) = (trial.wait(1).player(0), trial.player(1));
        assert_eq!([left.x, left.vx, left.vy, right.x, right.vx], [-60, -50, -20, 60, 50]);
        trial.repeat(TWO_SECONDS, &[drive(0, 100), drive(180, 100)]);
        assert_eq!(trial.player(0).x > trial.player(1).x + 100, rules == 2);
    }
}

#[test]
fn a_crowd_does_not_overlap_and_moves_alike_in_any_order_of_seats() {
    let runners = [
        (-300, 10, 0),
        (290, 40, 185),
        (20, -310, 95),
        (-30, 280, 275),
        (200, 200, 225),
        (0, 0, 10),
    ];
    let places_with_seats = |seats: [usize; 6]| {
        let (mut players, mut actions) = (Vec::new(), vec![json!({}); 6]);
        for (seat, (x, y, degrees)) in seats.into_iter().zip(runners) {
            players.push(at(seat, x, y));
            actions[seat] = drive(degrees, 100);
        }
        let mut trial = Trial::new(json!({"players": players, "ball": {"y": 3000}}));
        for _ in 0..40 {
            trial.step(&actions);
            assert!(
                (0..6)
                    .all(|seat| (0..seat).all(|other| gap_cm(&trial, seat, other) > LEAST_GAP_CM))
            );
        }
        seats.map(|seat| (trial.player(seat).x, trial.player(seat).y))
    };
    assert_eq!(places_with_seats([0, 1, 2, 3, 4, 5]), places_with_seats([5, 2, 4, 0, 3, 1]));
}
