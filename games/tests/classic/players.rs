use botliga_games::Intervention;
use botliga_games::classic::Event;
use serde_json::{Value, json};

use crate::trial::{Trial, at, drive, kick, setup};

fn runner(settings: Value) -> Trial {
    Trial::with_settings(settings, json!({"players": [at(0, -2000, 1000)]}))
}

fn speed_after(steps: u32, settings: Value, force: i64) -> i64 {
    runner(settings).repeat(steps, &[drive(0, force)]).player(0).vx
}

#[test]
fn a_run_follows_the_positions_measured_on_the_java_server() {
    let mut trial = runner(json!({"heartrate": 0.05}));
    let positions: Vec<i64> = (0..12).map(|_| trial.step(&[drive(0, 100)]).player(0).x).collect();
    assert_eq!(
        positions,
        [-2000, -2000, -1998, -1994, -1989, -1983, -1975, -1966, -1955, -1943, -1930, -1916]
    );
    assert_eq!(trial.seen().caps.tick_ms, 50);
}

#[test]
fn maxspeed_p_and_timetomax_p_set_the_top_speed_and_the_way_to_it() {
    assert_eq!(speed_after(80, json!({}), 100), 699);
    assert_eq!(speed_after(80, json!({"maxspeed_p": 3}), 100), 299);
    assert_eq!(speed_after(2, json!({}), 100), 70);
    assert_eq!(speed_after(2, json!({"timetomax_p": 2}), 100), 35);
}

#[test]
fn maxdash_and_mindash_bound_the_force() {
    assert_eq!(speed_after(2, json!({}), 300), 70);
    assert_eq!(speed_after(2, json!({"maxdash": 200}), 100), 35);
    assert_eq!(speed_after(2, json!({}), -500), -21);
    assert_eq!(speed_after(2, json!({"mindash": -50}), -500), -35);
}

#[test]
fn random_p_makes_runs_uneven() {
    let speed = speed_after(2, json!({"random_p": 0.5}), 100);
    assert!(speed != 70 && (35..=105).contains(&speed), "{speed}");
}

#[test]
fn a_drive_stands_for_inertia_steps_or_until_a_kick_replaces_it() {
    for inertia in [1, 3, 7] {
        let once = runner(json!({"inertia": inertia})).step(&[drive(0, 100)]).wait(49).player(0).x;
        let each_step = runner(json!({"inertia": 1}))
            .repeat(inertia, &[drive(0, 100)])
            .wait(50 - inertia)
            .player(0)
            .x;
        assert!(once == each_step && once > -2000);
    }
    let mut interrupted = runner(json!({}));
    interrupted.step(&[drive(0, 100)]).step(&[kick(90, 100)]).wait(48);
    assert_eq!(
        interrupted.player(0).x,
        runner(json!({"inertia": 1})).step(&[drive(0, 100)]).wait(49).player(0).x
    );
    assert_eq!((interrupted.player(0).y, interrupted.player(0).dir), (1000, 90));
}

#[test]
fn players_stay_within_four_metres_of_the_lines() {
    let player = runner(json!({})).repeat(200, &[drive(135, 100)]).player(0);
    assert_eq!((player.x, player.y), (-5400, 3650));
}

#[test]
fn under_rules_1_players_who_meet_stay_collide_range_apart_and_bounce_back_alike() {
    for range_cm in [100, 300] {
        let mut trial = Trial::with_settings(
            json!({"rules": 1, "collide_range": range_cm / 100}),
            json!({"players": [at(0, -500, 1000), at(1, 500, 1000)]}),
        );
        let mut has_bounced = false;
        for _ in 0..40 {
            let seen = trial.step(&[drive(0, 100), drive(180, 100)]).seen();
            let (left, right) = (seen.players[0], seen.players[1]);
            assert!(right.x - left.x >= range_cm - 1 && left.x == -right.x, "{left:?} {right:?}");
            has_bounced |= left.x > -range_cm && left.vx < 70;
        }
        assert!(has_bounced);
    }
}

#[test]
fn players_who_are_put_on_top_of_each_other_can_part() {
    let mut trial = Trial::new(json!({"players": [at(0, 0, 1000), at(1, 0, 1000)]}));
    assert!(trial.repeat(20, &[drive(0, 100)]).player(0).x > 300);
}

#[test]
fn team_full_limits_a_side_and_players_come_on_behind_their_goal_line() {
    let mut trial = Trial::of(setup("11v11", json!({"team_full": 5})).unwrap());
    let place =
        |trial: &Trial, seat| (trial.player(seat).x, trial.player(seat).y, trial.player(seat).dir);
    assert_eq!(trial.seen().players.len(), 10);
    assert_eq!(
        [0, 1, 5].map(|seat| place(&trial, seat)),
        [(-5300, -3250, 0), (-5300, -2750, 0), (5300, 3250, 180)]
    );

    trial.repeat(9, &[drive(0, 100)]);
    assert!(trial.game.intervene(Intervention::Exit { seat: 0 }));
    assert!(!trial.repeat(9, &[drive(0, 100)]).player(0).present);
    assert!(trial.game.intervene(Intervention::Enter { seat: 0 }));
    assert_eq!(place(&trial, 0), (-5300, -3250, 0));
}

fn heard(trial: &Trial) -> Vec<&str> {
    let texts = trial.events.iter().filter_map(|event| match event {
        Event::Say { text, .. } => Some(text.as_str()),
        _ => None,
    });
    texts.collect()
}

#[test]
fn talk_waits_for_noword_and_newer_words_replace_older() {
    for (settings, steps) in [(json!({}), 300), (json!({"noword": 1}), 10)] {
        let mut trial = runner(settings);
        assert_eq!(trial.step(&[json!({"say": "first"})]).seen().heard.unwrap().text, "first");
        trial.step(&[json!({"say": "lost"})]).step(&[json!({"say": "second"})]).wait(steps - 3);
        assert_eq!(heard(&trial), ["first"]);
        assert_eq!(heard(trial.wait(1)), ["first", "second"]);
    }
}

#[test]
fn thirty_characters_pass_more_are_cut_and_one_voice_is_heard_at_a_time() {
    let mut trial = runner(json!({}));
    trial.step(&[json!({"say": "é".repeat(30)}), json!({"say": "x".repeat(31)})]);
    assert_eq!(heard(&trial).len(), 1);
    let mut texts = heard(trial.wait(1));
    texts.sort_unstable();
    assert_eq!(texts, ["x".repeat(29), "é".repeat(30)]);
}
