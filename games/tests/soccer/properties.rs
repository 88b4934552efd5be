//! What holds over many seeded matches.

use botliga_games::soccer::{Action, CmdVel, Event, Head, Restart, Shoot};
use botliga_games::{Answer, MatchResult};
use serde_json::{Value, json};

use crate::trial::{Trial, length, setup};

fn play_out(variant: &str, seed: u64, bots: [&str; 2]) -> MatchResult {
    let mut trial = Trial::from_kickoff(variant, seed);
    while !trial.game.is_over() {
        trial.play(&trial.house_answers(bots));
    }
    trial.game.result("stopped")
}

#[test]
fn greedy_beats_idle_and_random_from_either_side() {
    for opponent in ["idle", "random"] {
        let wins = (0..100).filter(|&seed| {
            let team = seed as usize % 2;
            let mut bots = [opponent; 2];
            bots[team] = "greedy";
            play_out("kid-4v4", seed, bots).winner == Some(team)
        });
        assert!(wins.count() >= 95, "against {opponent}");
    }
}

#[test]
fn greedy_scores_against_itself_and_neither_side_is_favoured() {
    let results: Vec<MatchResult> =
        (0..1000).map(|seed| play_out("kid-4v4", seed, ["greedy"; 2])).collect();
    let goals: i64 = results.iter().flat_map(|result| &result.score).sum();
    assert!(goals >= 1000, "{goals}");
    let wins = |team| results.iter().filter(|result| result.winner == Some(team)).count() as f64;
    let standard_deviation = (wins(0) + wins(1)).sqrt();
    assert!((wins(0) - wins(1)).abs() < 3.0 * standard_deviation, "{} to {}", wins(0), wins(1));
}

/// The position turned half about the centre, with the teams exchanged.
fn mirrored(seen: &Value) -> Value {
    let turn_about = |thing: &Value| {
        let mut turned = thing.clone();
        for (field, from) in [("x", 9000), ("y", 6000), ("vx", 0), ("vy", 0)] {
            turned[field] = (from - thing[field].as_i64().unwrap()).into();
        }
        turned
    };
    let robots = (0..8).map(|seat| {
        let mut robot = turn_about(&seen["robots"][(seat + 4) % 8]);
        let heading = robot["heading"].as_i64().unwrap();
        robot["heading"] = (if heading > 0 { heading - 3142 } else { heading + 3142 }).into();
        (robot["seat"], robot["team"]) = (seat.into(), (seat / 4).into());
        robot
    });
    let mut mirrored = json!({
        "ball": turn_about(&seen["ball"]),
        "robots": robots.collect::<Vec<_>>(),
        "phase": seen["phase"],
    });
    for call in ["restart", "indirect"].into_iter().filter(|call| !seen[call].is_null()) {
        mirrored[call] = seen[call].clone();
        mirrored[call]["team"] = (1 - seen[call]["team"].as_i64().unwrap()).into();
        for (axis, from) in [("x", 9000), ("y", 6000)].into_iter().filter(|_| call == "indirect") {
            mirrored[call][axis] = (from - seen[call][axis].as_i64().unwrap()).into();
        }
    }
    mirrored
}

#[test]
fn a_mirrored_position_and_actions_play_out_mirrored() {
    let is_seeded = |event: &Event| {
        matches!(
            event,
            Event::Goal { .. } | Event::HalfTime | Event::Restart { restart: Restart::DropBall }
        )
    };
    let mut turns_compared = 0;
    for seed in 0..20 {
        let mut trial = Trial::from_kickoff("kid-4v4", seed);
        let scenario = mirrored(&json!(trial.wait(10).seen()));
        let mut mirror = Trial::try_new(setup("kid-4v4", json!({})), scenario).unwrap();
        while !trial.events.iter().any(is_seeded) {
            assert_eq!(mirrored(&mirrored(&json!(mirror.seen()))), mirrored(&json!(trial.seen())));
            let mut answers = trial.house_answers(["greedy"; 2]);
            trial.play(&answers);
            answers.rotate_left(4);
            mirror.play(&answers);
            turns_compared += 1;
        }
    }
    assert!(turns_compared > 1000);
}

/// Everyone runs at the ball, which makes jams, falls and squeezed balls.
fn stampede(trial: &Trial, seat: usize) -> Answer {
    let seen = trial.seen_by(seat);
    let me = seen.robots[seat];
    let bearing = ((seen.ball.y - me.y) as f64).atan2((seen.ball.x - me.x) as f64)
        - me.heading as f64 / 1000.0;
    let extreme = [i64::MIN, -1, 0, 700, i64::MAX][seen.nonce as usize % 5];
    let action = Action {
        cmd_vel: Some(CmdVel { vx: i64::MAX, vy: 0, wz: (bearing.sin() * 9000.0) as i64 }),
        shoot: seen.nonce.is_multiple_of(23).then_some(Shoot {
            yaw: extreme,
            power: extreme,
            loft: extreme,
        }),
        get_up: true,
        head: Some(Head { pitch: extreme, yaw: extreme }),
    };
    Answer::OnTime(action.into())
}

#[test]
fn in_a_stampede_robots_never_overlap_and_the_ball_stays_in_the_world() {
    let extreme_caps = json!({
        "soccer.robot_r": 100, "soccer.max_fwd": 5000, "soccer.accel": 10000, "soccer.tick_ms": 200,
        "soccer.kick_v": 20, "soccer.kick_loft": 20, "soccer.getup_ticks": 1,
    });
    let setups = [
        setup("kid-4v4", json!({})),
        setup("adult-3v3", json!({})),
        setup(
            "kid-4v4",
            json!({"soccer.robot_r": 400, "soccer.robot_h": 400, "soccer.max_strafe": 1}),
        ),
        setup("kid-4v4", extreme_caps),
    ];
    for (setup, seed) in setups.iter().flat_map(|setup| (0..4).map(move |seed| (setup, seed))) {
        let mut trial = Trial::try_new(setup.with_seed(seed), json!({})).unwrap();
        while !trial.game.is_over() {
            let answers: Vec<Answer> =
                (0..trial.game.seats().len()).map(|seat| stampede(&trial, seat)).collect();
            let seen = trial.play(&answers).seen();
            for (seat, robot) in seen.robots.iter().enumerate() {
                let is_clear = |other: &botliga_games::soccer::RobotView| {
                    length(robot.x - other.x, robot.y - other.y) >= 2.0 * seen.caps.robot_r as f64
                };
                assert!(seen.robots[..seat].iter().all(is_clear), "seed {seed}: {seen:?}");
            }
            let (ball, radius) = (seen.ball, seen.ball_r);
            assert!(
                (-radius..=seen.width + radius).contains(&ball.x) && ball.z >= radius,
                "{seen:?}"
            );
        }
        assert!(trial.events.iter().any(|event| matches!(event, Event::Fall { .. })));
    }
}
