//! A bot asks what would happen.

use botliga_games::settings::{Setting, Settings};
use botliga_games::{Action, Answer, GameKind, HouseBot, Match, Observation, Rollout, Setup};
use botliga_games::{Simulator, State};
use serde_json::{Value, json};

fn setup(game: GameKind, variant: &str, rules: u32) -> Setup {
    let settings = Settings::default().with_rules_version(rules);
    Setup::new(game, Some(variant), &settings).unwrap().without_waits().with_seed(7)
}

/// Each turn's state, and the actions that were played in it.
fn played(setup: Setup, bots: [&str; 2], turns: u32) -> Vec<(State, Vec<Action>)> {
    let mut game = Match::new(setup).unwrap();
    let bots = bots.map(|name| HouseBot::named(game.setup().game, name).unwrap());
    let mut history = Vec::new();
    while !game.is_over() && game.turns_played() < turns {
        let teams = game.state().lineup().into_iter().enumerate();
        let actions: Vec<Action> =
            teams.map(|(seat, team)| game.state().house_action(bots[team % 2], seat)).collect();
        history.push((game.state().clone(), actions.clone()));
        game.step(&actions.into_iter().map(Answer::OnTime).collect::<Vec<_>>());
    }
    history
}

/// An observation without what the seed decides, and without the events of the turn before.
fn without_luck(seen: &Observation) -> Value {
    let mut json = json!(seen);
    for name in ["nonce", "team_nonce", "events", "heard"] {
        json.as_object_mut().unwrap().remove(name);
    }
    json
}

fn soccer_at(scenario: Value) -> Observation {
    let setup = Setup { scenario: Some(scenario), ..setup(GameKind::Soccer, "1v1", 2) };
    Match::new(setup).unwrap().state().observe(0)
}

fn before_an_open_goal() -> Observation {
    soccer_at(json!({
        "phase": {"kind": "play"},
        "ball": {"x": 7000, "y": 3000},
        "robots": [{"x": 6700, "y": 3000, "heading": 0}, {"x": 1000, "y": 1000, "vx": 400, "heading": 0}],
    }))
}

fn ask(seen: &Observation, rollouts: Value) -> Value {
    json!(Simulator::new(seen).unwrap().answer(&json!({"simulate": rollouts}), &mut Vec::new()))
}

#[test]
fn a_rollout_of_no_turns_gives_the_observation_back_on_every_turn_of_every_game() {
    let matches = [
        (GameKind::Soccer, "kid-4v4", ["greedy", "club"], 1200),
        (GameKind::Soccer, "1v1", ["greedy", "random"], 1200),
        (GameKind::Soccer, "adult-3v3", ["greedy", "greedy"], 700),
        (GameKind::Rumble, "duel", ["grabber", "flipper"], 900),
        (GameKind::Rumble, "duel", ["lifter", "horizontal"], 900),
        (GameKind::Rumble, "ffa", ["vertical", "hammer"], 600),
        (GameKind::Rumble, "1v3", ["wedge", "greedy"], 300),
        (GameKind::Classic, "3v3", ["greedy", "pro"], 1500),
    ];
    for rules in [1, 2] {
        for (game, variant, bots, turns) in matches {
            for (state, _) in played(setup(game, variant, rules), bots, turns) {
                let seen = state.observe(1);
                let simulated = Simulator::new(&seen).and_then(|it| it.run(&Rollout::new(0)));
                let place = format!("{game} {variant}, rules {rules}, turn {}", state.turn());
                let (mut again, mut seen) =
                    (without_luck(&simulated.expect(&place).obs), without_luck(&seen));
                if (game, rules) == (GameKind::Rumble, 1) {
                    // Under rules 1 a scenario's hold starts afresh.
                    for json in [&mut again, &mut seen] {
                        json["robots"]
                            .as_array_mut()
                            .unwrap()
                            .iter_mut()
                            .for_each(|it| it["hold_ticks"] = json!(0));
                    }
                }
                assert_eq!(again, seen, "{place}");
            }
        }
    }
}

#[test]
fn with_every_seats_true_actions_ten_turns_of_soccer_are_the_real_ones() {
    let history = played(setup(GameKind::Soccer, "kid-4v4", 2), ["greedy", "club"], 1200);
    let (mut compared, mut different) = (0, Vec::new());
    for turn in 1..history.len() - 10 {
        let (start, end) = (&history[turn].0, &history[turn + 10].0);
        // The seed places the robots for a kick-off.
        if start.score() != end.score() || (590..600).contains(&turn) {
            continue;
        }
        let mut rollout = Rollout::new(10);
        for seat in 0..8 {
            let mut plan: Vec<Action> =
                history[turn..turn + 10].iter().map(|(_, all)| all[seat].clone()).collect();
            // A kick in its wind-up was ordered on the turn before.
            if json!(start.observe(0))["robots"][seat]["mode"] == "kicking" {
                plan[0] = history[turn - 1].1[seat].clone().one_shots().over(plan[0].clone());
            }
            rollout = rollout.plan(seat, plan);
        }
        let simulated = Simulator::new(&start.observe(0)).unwrap().run(&rollout).unwrap();
        compared += 1;
        if without_luck(&simulated.obs) != without_luck(&end.observe(0)) {
            different.push(turn);
        }
    }
    assert!(compared > 1000);
    assert_eq!(different, [0; 0]);
}

#[test]
fn a_planned_kick_scores_and_the_event_has_its_turn() {
    let kick = json!({"0": [{"shoot": {"power": 1000}}]});
    let reply = ask(&before_an_open_goal(), json!([{"turns": 10, "plans": kick}, {"turns": 10}]));
    let [kicked, left] = [0, 1].map(|index| &reply["simulated"][index]);
    assert_eq!(kicked["events"][0], json!({"kind": "kick", "seat": 0, "turn": 2}));
    assert_eq!((&kicked["obs"]["score"], &left["obs"]["score"]), (&json!([1, 0]), &json!([0, 0])));
    assert!(reply.get("error").is_none() && kicked.get("path").is_none());
}

#[test]
fn others_coast_or_are_driven_by_a_weak_house_bot() {
    let x_of = |others| {
        let reply = ask(&before_an_open_goal(), json!([{"turns": 10, "others": others}]));
        reply["simulated"][0]["obs"]["robots"][1]["x"].as_i64().unwrap()
    };
    assert_eq!(x_of("coast"), 1400);
    assert!(x_of("greedy") > 1600);
}

#[test]
fn in_rumble_and_classic_a_coasting_seat_keeps_its_speed() {
    let robot = json!({"x": 3000, "y": 6000, "heading": 0, "vx": 1000});
    let player = json!({"x": -3000, "y": 2000, "vx": 300});
    let cases = [
        (
            GameKind::Rumble,
            "duel",
            json!({"robots": [robot, {"x": 9000, "y": 2000}]}),
            "robots",
            1000,
        ),
        (GameKind::Classic, "1v1", json!({"mode": "play", "players": [player]}), "players", 300),
    ];
    for (game, variant, scenario, list, speed) in cases {
        let setup = Setup { scenario: Some(scenario), ..setup(game, variant, 2) };
        let reply = ask(&Match::new(setup).unwrap().state().observe(0), json!([{"turns": 20}]));
        let later = reply["simulated"][0]["obs"][list][0]["vx"].as_i64().unwrap();
        assert!((later - speed).abs() < speed / 20, "{game}: {later}");
    }
}

#[test]
fn a_path_has_every_nth_turn_and_a_rollout_goes_on_from_an_earlier_one() {
    let seen = before_an_open_goal();
    let whole = &ask(&seen, json!([{"turns": 10, "every": 5}]))["simulated"][0];
    assert_eq!((&whole["path"][0]["turn"], &whole["path"][1]), (&json!(5), &whole["obs"]));
    let rest = ask(&seen, json!([{"turns": 5, "from": whole["path"][0]}]));
    assert_eq!(rest["simulated"][0]["obs"], whole["obs"]);
}

#[test]
fn a_rollout_knows_only_the_observation_and_its_dice() {
    // The two matches look the same to seat 0, but for its random numbers.
    let scenario = json!({"robots": [{"x": 3000, "y": 3000, "heading": 0}, {"x": 9000, "y": 9000, "heading": 0}]});
    let request = |dice| json!([{"turns": 60, "others": "greedy", "dice": dice}]);
    let [first, second] = [1, 2].map(|seed| {
        let setup =
            Setup { scenario: Some(scenario.clone()), ..setup(GameKind::Rumble, "duel", 2) };
        Match::new(setup.with_seed(seed)).unwrap().state().observe(0)
    });
    assert_ne!(first, second);
    assert_eq!(ask(&first, request(0)), ask(&second, request(0)));
    assert_ne!(ask(&first, request(0)), ask(&first, request(1)));
}

#[test]
fn the_matchs_own_settings_hold() {
    let mut settings = Settings::default();
    settings.set("soccer.max_fwd", Setting::Whole(300));
    settings.set("soccer.half_turns", Setting::Whole(20));
    let game = Match::new(Setup::new(GameKind::Soccer, None, &settings).unwrap()).unwrap();
    let walk = json!([{"turns": 99, "every": 19, "plans": {"0": [{"cmd_vel": {"vx": 999}}]}}]);
    let simulated = &ask(&game.state().observe(0), walk)["simulated"][0];
    assert_eq!(simulated["path"][0]["robots"][0]["vx"], 300);
    assert_eq!(simulated["obs"]["turn"], 40);
}

#[test]
fn a_bad_request_gets_an_error_that_names_the_field() {
    let cases = [
        (json!({"turns": 1}), "`simulate` must be a list"),
        (json!([{}]), "`simulate[0].turns` is missing"),
        (json!([{"turns": 1}, {"turns": -1}]), "`simulate[1].turns` must be from 0 to 2000"),
        (
            json!([{"turns": 1, "others": "pro"}]),
            "`others` must be one of coast, idle, random, rookie, greedy,",
        ),
        (json!([{"turns": 1, "plans": [[]]}]), "`simulate[0].plans` must be an object"),
        (json!([{"turns": 1, "plans": {"me": []}}]), "the key `me`, which is not a seat"),
        (json!([{"turns": 1, "plans": {"2": []}}]), "`plans` has seat 2, and the last is 1"),
        (json!([{"turns": 1, "plans": {"0": {}}}]), "`simulate[0].plans.0` must be a list"),
        (
            json!([{"turns": 1, "plans": {"0": [{}, {"shoot": 1}]}}]),
            "`simulate[0].plans.0[1]` is not an action: `shoot`",
        ),
        (json!([{"turns": 1, "from": {"ball": {"x": 1e9}}}]), "in `from`, `ball.x` must be from"),
        (json!(vec![json!({"turns": 0}); 1001]), "1001 rollouts, and the limit is 1000"),
        (
            json!(vec![json!({"turns": 2000}); 101]),
            "202000 `turns` in all, and the limit is 200000",
        ),
        (json!([{"turns": 2000, "every": 1}]), "2001 observations"),
    ];
    for (rollouts, expected) in cases {
        let reply = ask(&before_an_open_goal(), rollouts);
        assert!(
            reply["simulated"].is_null() && reply["error"].as_str().unwrap().contains(expected),
            "{reply}"
        );
    }
}

#[test]
fn a_mistyped_field_is_a_warning() {
    let (simulator, mut warnings) = (Simulator::new(&before_an_open_goal()).unwrap(), Vec::new());
    let request = json!({"simulate": [{"turns": 1, "other": "greedy", "from": {"bal": {}}, "plans": {"0": [{"shot": {}}]}}]});
    assert!(simulator.answer(&request, &mut warnings).simulated.is_some());
    assert!(
        warnings[0].contains("did you mean `shoot`")
            && warnings[1].contains("did you mean `others`")
    );
    assert!(warnings[2].starts_with("in `from`, `bal` is an unknown field"));
}

#[test]
fn an_observation_that_no_match_gives_is_refused() {
    let mut json = json!(before_an_open_goal());
    json["caps"]["tick_ms"] = json!(0);
    let error =
        Simulator::new(&Observation::from_json(GameKind::Soccer, &json).unwrap()).err().unwrap();
    assert!(error.to_string().starts_with("in the observation, `soccer.tick_ms` must be"));
}
