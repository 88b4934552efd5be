//! The vision variants: what a robot sees, and the radio.

use botliga_engine::Rng;
use botliga_games::soccer::{self, Head};
use botliga_games::{GameKind, HouseBot, Observation, Rollout, Setup, Simulator};
use serde_json::{Value, json};

use crate::trial::{Trial, setup, walk};

const VARIANT: &str = "kid-4v4-vision";

/// Seat 0 stands at (2000, 3000) and faces +x. The robots that `others` leaves out are parked.
fn looking(ball: Value, others: &[Value], settings: Value) -> Trial {
    let parked = (1..8).map(|seat| json!({"seat": seat, "x": seat * 1000, "y": -600}));
    let own = json!({"seat": 0, "x": 2000, "y": 3000, "heading": 0});
    let robots: Vec<Value> = parked.chain([own]).chain(others.iter().cloned()).collect();
    let scenario = json!({"phase": {"kind": "play"}, "ball": ball, "robots": robots});
    Trial::try_new(setup(VARIANT, settings), scenario).unwrap()
}

fn sees_ball(ball: Value, others: &[Value]) -> bool {
    looking(ball, others, json!({})).wait(1).ball().age == 0
}

fn head(trial: &Trial) -> Head {
    trial.seen().vision.unwrap().head
}

#[test]
fn a_robot_sees_inside_its_cone_and_feels_what_is_near() {
    assert!(sees_ball(json!({"x": 4000, "y": 4950}), &[]));
    assert!(!sees_ball(json!({"x": 4000, "y": 5050}), &[]));
    assert!(sees_ball(json!({"x": 1510, "y": 3000}), &[]));
    assert!(!sees_ball(json!({"x": 1490, "y": 3000}), &[]));
}

#[test]
fn an_upright_robot_hides_a_low_ball_but_not_a_high_one() {
    let (ball, screen) = (json!({"x": 6000, "y": 3000}), json!({"seat": 5, "x": 4000, "y": 3150}));
    assert!(!sees_ball(ball.clone(), std::slice::from_ref(&screen)));
    assert!(sees_ball(json!({"x": 6000, "y": 3000, "z": 1500}), &[screen]));
    assert!(sees_ball(ball.clone(), &[json!({"seat": 5, "x": 4000, "y": 3250})]));
    assert!(sees_ball(ball, &[json!({"seat": 5, "x": 4000, "y": 3000, "mode": "fallen"})]));
}

#[test]
fn a_robot_that_is_down_only_feels() {
    let fallen = json!({"seat": 0, "x": 2000, "y": 3000, "heading": 0, "mode": "fallen"});
    assert!(!sees_ball(json!({"x": 3000, "y": 3000}), &[fallen]));
}

#[test]
fn an_unseen_thing_stays_where_it_was_last_seen_and_grows_older() {
    let mut trial = looking(json!({"x": 500, "y": 3000, "vy": 2000}), &[], json!({}));
    let ball = trial.wait(5).ball();
    assert_eq!((ball.x, ball.y, ball.vy, ball.age), (500, 3000, 2000, 5));
}

#[test]
fn the_head_turns_at_its_speed_as_far_as_the_neck_allows_and_the_cone_follows() {
    let mut trial = looking(json!({"x": 2000, "y": 5500}), &[], json!({}));
    trial.step(&[json!({"head": {"yaw": 3000}})]);
    assert_eq!((head(&trial).yaw, trial.ball().age), (300, 1));
    trial.wait(5);
    assert_eq!((head(&trial).yaw, trial.ball().age), (1100, 0));
}

#[test]
fn noise_grows_with_distance_and_a_robot_knows_its_own_place() {
    for (x, most_mm) in [(3000, 30), (8000, 180)] {
        let mut trial = looking(json!({"x": x, "y": 3000}), &[], json!({}));
        let errors: Vec<i64> = (0..40).map(|_| (trial.wait(1).ball().x - x).abs()).collect();
        let largest = errors.into_iter().max().unwrap();
        assert!((most_mm * 3 / 4..=most_mm).contains(&largest), "{largest} at {x}");
        assert_eq!((trial.robot(0).x, trial.robot(0).y), (2000, 3000));
    }
}

#[test]
fn looking_changes_nothing_on_the_pitch() {
    let [mut exact, mut with_eyes] = ["kid-4v4", VARIANT].map(|it| Trial::from_kickoff(it, 3));
    while !exact.game.is_over() {
        let answers = exact.house_answers(["greedy"; 2]);
        exact.play(&answers);
        with_eyes.play(&answers);
    }
    assert!(exact.events.len() > 50);
    assert_eq!(exact.events, with_eyes.events);
}

#[test]
fn only_team_mates_hear_a_message_and_only_on_the_next_turn() {
    let mut trial = looking(json!({"x": 500, "y": 500}), &[], json!({}));
    trial.step(&[json!({"say": "go left"})]);
    let heard = |trial: &Trial, seat| json!(trial.seen_by(seat).heard);
    assert_eq!(heard(&trial, 3), json!([{"seat": 0, "say": "go left"}]));
    assert_eq!([heard(&trial, 0), heard(&trial, 4)], [json!([]), json!([])]);
    assert_eq!(heard(trial.wait(1), 3), json!([]));
}

#[test]
fn a_message_is_not_sent_if_it_is_too_long_or_the_team_cannot_pay() {
    let mut trial = looking(json!({"x": 500, "y": 500}), &[], json!({"soccer.radio_bytes": 140}));
    let says = ["é".repeat(65), "a".repeat(128), "b".repeat(13), "c".repeat(12)];
    trial.step(&says.map(|text| json!({"say": text})));
    let senders: Vec<usize> = trial.seen().heard.iter().map(|message| message.seat).collect();
    assert_eq!(senders, [1, 3]);
    assert_eq!([0, 4].map(|seat| trial.seen_by(seat).vision.unwrap().radio_left), [0, 140]);
}

#[test]
fn vision_and_imperfect_motors_need_rules_2() {
    for (variant, settings) in
        [(VARIANT, json!({"rules": 1})), ("1v1", json!({"rules": 1, "soccer.delay_turns": 1}))]
    {
        let settings = serde_json::from_value(settings).unwrap();
        let error = Setup::new(GameKind::Soccer, Some(variant), &settings).unwrap_err();
        assert!(error.to_string().contains("rules"), "{error}");
    }
}

#[test]
fn a_rollout_starts_from_what_the_seat_believes() {
    let mut trial = looking(json!({"x": 500, "y": 3000}), &[], json!({}));
    trial.step(&[walk(0, 0, 0), walk(1000, 0, 0)]).wait(9);
    assert_ne!(trial.robot(1).x, trial.seen_by(1).robots[1].x);
    let rollout: Rollout = Rollout::new(1);
    let simulator = Simulator::new(&Observation::Soccer(trial.seen())).unwrap();
    let Some(Observation::Soccer(world)) = simulator.run(&rollout).unwrap().world else {
        panic!("a vision variant's result has a `world`");
    };
    assert_eq!((world.robots[1].x, world.robots[1].age), (trial.robot(1).x, 0));
}

#[test]
fn every_belief_of_a_match_can_be_simulated() {
    for variant in [VARIANT, "adult-3v3-vision"] {
        let settings = json!({"soccer.delay_turns": 2, "soccer.noise_permille": 200});
        let mut trial = Trial::try_new(setup(variant, settings), json!({})).unwrap();
        for turn in 0..600 {
            let seen = trial.game.state().observe(turn % 6);
            Simulator::new(&seen).unwrap().run(&Rollout::new(2)).unwrap();
            trial.play(&trial.house_answers(["greedy", "club"]));
        }
    }
}

#[test]
fn a_dead_band_drops_small_commands_and_a_delay_holds_every_command() {
    let settings = json!({"soccer.min_speed": 100, "soccer.min_yaw": 200, "soccer.delay_turns": 2});
    let mut trial = Trial::with_settings(settings, json!({}));
    trial.step(&[walk(200, 99, 199)]).wait(1);
    assert_eq!(trial.robot(0).vx, 0);
    assert!(trial.seen().motors.unwrap().pending[0].cmd_vel.is_some());
    let robot = trial.wait(1).robot(0);
    assert_eq!((robot.vx, robot.vy, robot.heading), (200, 0, 0));
}

/// Gives some of the numbers in `value` an extreme value, or one that is just out of range.
fn scramble(value: &mut Value, rng: &mut Rng) {
    const NUMBERS: [i64; 10] = [0, 1, -1, 2, 8, 1200, 9000, 100_000, -100_000, 1_000_000];
    match value {
        Value::Object(fields) => fields.values_mut().for_each(|it| scramble(it, rng)),
        Value::Array(items) => items.iter_mut().for_each(|it| scramble(it, rng)),
        Value::Number(_) if rng.below(40) == 0 => *value = NUMBERS[rng.below(10)].into(),
        _ => {}
    }
}

#[test]
fn a_house_bot_answers_every_outside_observation_that_passes_the_check() {
    let (mut rng, mut passed, mut refused) = (Rng::new(1), 0, 0);
    for variant in ["1v1", "kid-4v4", VARIANT] {
        let mut trial = Trial::from_kickoff(variant, 1);
        let first = trial.seen();
        while !trial.game.is_over() {
            assert_eq!(trial.seen().check_against(&first), Ok(()));
            for _ in 0..4 {
                let mut json = json!(trial.seen());
                scramble(&mut json, &mut rng);
                let seen = serde_json::from_value::<soccer::Observation>(json).ok();
                let Some(seen) = seen.filter(|seen| seen.check_against(&first).is_ok()) else {
                    refused += 1;
                    continue;
                };
                for name in ["greedy", "master"] {
                    let bot = HouseBot::named(GameKind::Soccer, name).unwrap();
                    assert!(bot.act(&Observation::Soccer(seen.clone())).of_soccer().is_some());
                }
                passed += 1;
            }
            trial.play(&trial.house_answers(["greedy"; 2]));
        }
    }
    assert!(passed > 1000 && refused > 1000, "{passed} and {refused}");
}
