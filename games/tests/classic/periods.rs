use botliga_games::classic::{Mode, Period};
use botliga_games::{GameKind, Intervention, Setup};
use serde_json::{Value, json};

use crate::trial::{Trial, at, kick, setup};

fn short_cycle() -> Setup {
    setup("1v1", json!({"start": 0.1, "half_time": 0.3, "second_start": 0.4, "end": 0.7})).unwrap()
}

/// Each period, with its first turn and the team that is to kick off.
fn timetable(setup: Setup) -> Vec<(Period, u32, i64)> {
    let mut trial = Trial::of(setup);
    let mut rows: Vec<(Period, u32, i64)> = Vec::new();
    loop {
        let seen = trial.seen();
        if rows.last().is_none_or(|row| row.0 != seen.period) {
            rows.push((seen.period, seen.turn, seen.restart_team));
        }
        if trial.game.is_over() {
            return rows;
        }
        trial.wait(1);
    }
}

#[test]
fn start_half_time_second_start_and_end_are_moments_of_the_cycle() {
    use Period::*;
    let cycle = [
        (BeforeGame, 0, -1),
        (FirstHalf, 60, 0),
        (Interval, 180, -1),
        (SecondHalf, 240, 1),
        (Over, 420, -1),
    ];
    assert_eq!(timetable(short_cycle()), cycle);
    assert_eq!(
        timetable(short_cycle().without_waits()),
        [(FirstHalf, 0, 0), (SecondHalf, 120, 1), (Over, 300, -1)]
    );
}

#[test]
fn outside_the_halves_the_ball_is_free_and_nothing_counts() {
    let mut setup = short_cycle();
    setup.scenario =
        Some(json!({"ball": {"x": 4900, "controller": 0}, "players": [at(0, 4850, 0)]}));
    let seen = Trial::of(setup).step(&[kick(0, 100)]).wait(30).seen();
    assert_eq!((seen.score, seen.mode, seen.ball.x), ([0, 0], Mode::Free, 5400));
}

#[test]
fn a_coach_can_end_a_period_and_the_later_ones_keep_their_lengths() {
    let mut trial = Trial::of(short_cycle());
    assert!(trial.wait(10).game.intervene(Intervention::NextPeriod));
    assert_eq!((trial.seen().period, trial.seen().max_turns), (Period::FirstHalf, 370));
}

/// The seconds at which the periods end, and how `half_time` was read.
fn reading_of(settings: Value) -> ([i64; 4], String) {
    let remark = GameKind::Classic.remark_on(&serde_json::from_value(settings.clone()).unwrap());
    let in_force = setup("11v11", settings).unwrap().settings;
    let seconds = |key| (in_force.number(key).unwrap() * 60.0).round() as i64;
    (["start", "half_time", "second_start", "end"].map(seconds), remark.unwrap())
}

#[test]
fn the_keys_beside_half_time_tell_its_meaning() {
    let (ends, remark) = reading_of(json!({"half_time": 12}));
    assert!(ends == [300, 720, 1200, 1800] && remark.contains("minute at which"));
    let (ends, remark) = reading_of(json!({"half_time": 300, "wait_time": 20}));
    assert!(ends == [20, 320, 340, 640] && remark.contains("in seconds"));
    let (ends, remark) = reading_of(json!({"half_time": 1, "no_game_seconds": 10}));
    assert!(ends == [15, 75, 80, 140] && remark.contains("in minutes"));
}

#[test]
fn a_half_time_that_breaks_the_order_gets_all_three_meanings() {
    let error = setup("11v11", json!({"half_time": 300})).unwrap_err().to_string();
    assert!(
        ["`half_time`", "minute at which", "in seconds", "in minutes"]
            .iter()
            .all(|words| error.contains(words))
    );
}

#[test]
fn randomness_can_be_turned_off() {
    let settings =
        setup("11v11", json!({"randomness_on": false, "random_p": 0.2})).unwrap().settings;
    assert_eq!(
        ["random_p", "random_b", "kick_random"].map(|key| settings.number(key)),
        [Some(0.0); 3]
    );
}
