//! What holds for any builds and any actions.

use botliga_games::rumble::{
    Action, Armor, Build, Cause, Chassis, Drive, Event, Facet, MAX_EVENTS, MAX_OVERLAP_MM,
    RobotView, Weapon, WeaponKind,
};
use botliga_games::settings::{Setting, Settings};
use botliga_games::{Answer, GameKind, HouseBot, Match, Observation, Setup, codec};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand_core::RngCore;
use rand_pcg::Pcg32;
use serde_json::{Value, json};

use crate::ring::*;

/// A datagram's 1,200 bytes, less the most that its envelope takes.
const PAYLOAD_BYTES: usize = 1200 - 32;
/// Whole millimetres against the floating point of these checks.
const ROUNDING_MM: f64 = 6.0;

/// How far a hull reaches from the origin, in the direction of a unit vector.
fn reach_mm(robot: &RobotView, (x, y): (f64, f64)) -> f64 {
    let spec = robot.spec.unwrap();
    let (length_mm, width_mm) = spec.footprint_mm();
    let (sine, cosine) = (robot.heading as f64 / 1000.0).sin_cos();
    let across_mm = match spec.chassis {
        Chassis::Round => length_mm as f64,
        _ => {
            (x * cosine + y * sine).abs() * length_mm as f64
                + (y * cosine - x * sine).abs() * width_mm as f64
        }
    };
    robot.x as f64 * x + robot.y as f64 * y + across_mm / 2.0
}

/// Whether some direction shows a gap, or no more than the allowed overlap.
fn are_apart(first: &RobotView, second: &RobotView) -> bool {
    let between = ((second.y - first.y) as f64).atan2((second.x - first.x) as f64);
    (0..3142).any(|step| {
        let turn = f64::from(step / 2) / 1000.0 * if step % 2 == 0 { 1.0 } else { -1.0 };
        let (y, x) = (between + turn).sin_cos();
        reach_mm(first, (x, y)) + reach_mm(second, (-x, -y)) <= MAX_OVERLAP_MM as f64 + ROUNDING_MM
    })
}

fn assert_sound(game: &Match) {
    let frame = frame_of(game);
    let in_the_box: Vec<_> =
        frame.robots.iter().filter(|robot| (0..=WALL).contains(&robot.x)).collect();
    assert!(frame.robots.iter().all(|robot| robot.out || in_the_box.contains(&robot)));
    for (index, robot) in in_the_box.iter().enumerate() {
        for (direction, wall) in
            [((1.0, 0.0), WALL), ((0.0, 1.0), WALL), ((-1.0, 0.0), 0), ((0.0, -1.0), 0)]
        {
            assert!(reach_mm(robot, direction) <= wall as f64 + ROUNDING_MM, "{robot:?}");
        }
        for other in &in_the_box[..index] {
            assert!(are_apart(robot, other), "{robot:?} {other:?}");
        }
        let hit_points = [robot.weapon_hp, robot.left_drive_hp, robot.right_drive_hp];
        assert!(hit_points.into_iter().chain(robot.armor.to_array()).all(|hp| hp >= 0));
    }
    assert!(events_of(game).len() <= MAX_EVENTS);
}

/// A legal build of at least `least_kg`.
fn random_build(generator: &mut Pcg32, least_kg: i64) -> Build {
    let mut below = |count: usize| generator.next_u32() as usize % count;
    loop {
        let build = Build {
            chassis: Chassis::NAMED[below(Chassis::NAMED.len())].1,
            length: 600 + 50 * below(17) as i64,
            width: 600 + 50 * below(17) as i64,
            wedge_angle: Some(250 + below(651) as i64),
            weapon: Weapon {
                kind: WeaponKind::NAMED[below(WeaponKind::NAMED.len())].1,
                tier: 1 + below(4) as i64,
            },
            armor: Armor::new([(); 5].map(|()| below(10) as i64)),
            drive: 1 + below(5) as i64,
            srimech: below(2) == 0,
        };
        let inspection = build.inspect();
        if let Some(build) = inspection.build.filter(|_| inspection.parts.total_kg() >= least_kg) {
            return build;
        }
    }
}

fn wild_number(generator: &mut Pcg32) -> i64 {
    let any = generator.next_u64() as i64;
    [i64::MIN, i64::MAX, any, any % 1500, any % 6, 0][generator.next_u32() as usize % 6]
}

fn wild_action(generator: &mut Pcg32) -> Action {
    let legal = random_build(generator, 0);
    let mut number = || wild_number(generator);
    Action {
        build: Some(Build {
            length: number(),
            width: number(),
            wedge_angle: Some(number()),
            weapon: Weapon { tier: number(), ..legal.weapon },
            armor: Armor::new([(); 5].map(|()| number())),
            drive: number(),
            ..legal
        }),
        drive: Some(Drive { left: number(), right: number() }),
        weapon: Some(number() > 0),
        srimech: number() > 0,
    }
}

/// House bots bring the robots together, and now and then a seat answers wildly or not at all.
fn brawl(variant: &str, seed: u64, mut check: impl FnMut(&Match)) -> Match {
    let mut generator = Pcg32::new(seed, 0);
    let mut settings = Settings::default();
    settings.set("rumble.match_turns", Setting::Whole(600));
    let setup = Setup::new(GameKind::Rumble, Some(variant), &settings).unwrap();
    let mut game = Match::new(setup.with_seed(seed)).unwrap();
    // The hardest thinkers would take most of the time, and meet in no new way.
    let mut bots = GameKind::Rumble.house_bots();
    bots.retain(|name| !["pro", "master"].contains(name));
    let pick =
        |_| HouseBot::named(GameKind::Rumble, bots[generator.next_u32() as usize % bots.len()]);
    let bots: Vec<HouseBot> = game.seats().iter().filter_map(pick).collect();
    while !game.is_over() {
        let answer = |(seat, bot): (usize, &HouseBot)| match (
            generator.next_u32() % 20,
            game.turns_played(),
        ) {
            (0, _) => Answer::Missed,
            (1, _) => Answer::OnTime(wild_action(&mut generator).into()),
            (_, 0) => Answer::OnTime(
                Action { build: Some(random_build(&mut generator, 0)), ..Action::default() }.into(),
            ),
            _ => Answer::OnTime(game.state().house_action(*bot, seat)),
        };
        let answers: Vec<Answer> = bots.iter().enumerate().map(answer).collect();
        game.step(&answers);
        check(&game);
    }
    game
}

fn variants() -> impl Strategy<Value = &'static str> {
    prop::sample::select(GameKind::Rumble.variants())
}

fn cases(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn nothing_passes_through_anything_and_every_match_ends(variant in variants(), seed: u32) {
        let game = brawl(variant, seed.into(), assert_sound);
        prop_assert!(game.turns_played() <= 601);
    }

    #[test]
    fn no_numbers_make_a_build_both_accepted_and_overweight(seed: u64) {
        let inspection = wild_action(&mut Pcg32::new(seed, 0)).build.unwrap().inspect();
        prop_assert_eq!(inspection.build.is_some(), inspection.faults.is_empty());
        prop_assert!(inspection.build.is_none() || inspection.parts.total_kg() <= 250);
    }
}

proptest! {
    #![proptest_config(cases(8))]

    #[test]
    fn the_same_seed_gives_the_same_hash(variant in variants(), seed: u32) {
        let hash = |seed: u64| brawl(variant, seed, |_| ()).result("").hash;
        prop_assert_eq!(hash(seed.into()), hash(seed.into()));
        prop_assert_ne!(hash(seed.into()), hash(u64::from(seed) + 1));
    }

    #[test]
    fn an_observation_survives_both_formats_and_stages_a_match(variant in variants(), seed: u32) {
        brawl(variant, seed.into(), |game| {
            if game.turns_played() % 10 == 0 {
                let seen = game.state().observe(0);
                assert_eq!(codec::decode::<Observation>(&encoded(&seen)).unwrap(), seen);
                assert_eq!(Observation::from_json(GameKind::Rumble, &json!(seen)).unwrap(), seen);
                try_match(variant, Some(json!(seen))).unwrap();
            }
        });
    }
}

fn encoded(value: &impl serde::Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    codec::encode(value, &mut bytes);
    bytes
}

#[test]
fn the_largest_observation_and_frame_fit_in_a_datagram() {
    // Numbers that take three bytes and five, which is the most that each quantity needs.
    let (large, huge) = (30_000, 2_000_000_000);
    let game = Ring::new("ffa", json!({"turn": 1})).game;
    let (Observation::Rumble(mut seen), mut frame) = (game.state().observe(0), frame_of(&game))
    else {
        panic!("another game");
    };
    let mut robot =
        with(json!(seen.robots[0]), json!({"holding": 1, "wedged_by": 1, "exit": "thrown"}));
    robot["spec"]["wedge_angle"] = json!(900);
    for (name, value) in robot.as_object_mut().unwrap() {
        match name.as_str() {
            "seat" | "team" | "holding" | "wedged_by" => {}
            "armor" => *value = json!(Armor::new([large; 5])),
            "marks" => *value = json!({"damage": huge, "aggression": huge, "control": huge}),
            "weapon_energy" => *value = json!(huge),
            _ if value.is_number() => *value = json!(large),
            _ => {}
        }
    }
    seen.robots.fill(serde_json::from_value(robot).unwrap());
    seen.score.fill(large);
    (seen.turn, seen.max_turns, seen.nonce) = (u32::MAX, u32::MAX, u32::MAX);
    let caps = &mut seen.caps;
    [caps.count_out_ticks, caps.pin_ticks, caps.lever_ticks, caps.self_right_ticks] = [large; 4];
    let hit = Event::Hit {
        seat: 3,
        by: Some(2),
        cause: Cause::Ram,
        facet: Facet::Top,
        damage: large,
        x: large,
        y: large,
    };
    seen.events = vec![hit; MAX_EVENTS];
    assert!(encoded(&seen).len() <= PAYLOAD_BYTES, "{}", encoded(&seen).len());

    (frame.turn, frame.max_turns, frame.caps) = (seen.turn, seen.max_turns, seen.caps);
    (frame.robots, frame.score) = (seen.robots, seen.score);
    assert!(encoded(&(frame, seen.events)).len() <= PAYLOAD_BYTES);
}

#[test]
fn swapping_the_seats_changes_nothing_in_a_crash() {
    let mut generator = Pcg32::new(3, 0);
    for round in 0..60 {
        let mut robot = |x, heading| {
            at(
                x,
                heading,
                with(json!(random_build(&mut generator, 165)), json!({"srimech": false})),
            )
        };
        let (west, east) = (robot(5000, 5 * round), robot(9000, WEST));
        let mut ring = Ring::duel(west.clone(), east.clone());
        let mut swapped = Ring::duel(east, west);
        ring.play(40, &[forward(), tracks(900, 1000)]);
        swapped.play(40, &[tracks(900, 1000), forward()]);
        let state = |robot: RobotView| (robot.x, robot.y, robot.heading, robot.armor, robot.marks);
        assert_eq!(
            [0, 1].map(|seat| state(ring.robot(seat))),
            [1, 0].map(|seat| state(swapped.robot(seat)))
        );
    }
}

#[test]
fn house_bots_survive_an_observation_with_any_numbers() {
    fn garble(value: &mut Value, generator: &mut Pcg32) {
        match value {
            Value::Number(_) if generator.next_u32().is_multiple_of(30) => {
                *value = json!(wild_number(generator))
            }
            Value::Array(items) => items.iter_mut().for_each(|item| garble(item, generator)),
            Value::Object(fields) => fields.values_mut().for_each(|field| garble(field, generator)),
            _ => {}
        }
    }
    let mut generator = Pcg32::new(5, 0);
    let mut drives_seen = 0;
    for _ in 0..1000 {
        let mut robot = |x, heading| at(x, heading, json!(random_build(&mut generator, 0)));
        let scenario = json!({"robots": [robot(6000, 0), robot(7500, WEST)]});
        let mut seen = json!(try_match("duel", Some(scenario)).unwrap().state().observe(0));
        garble(&mut seen, &mut generator);
        let Ok(seen) = Observation::from_json(GameKind::Rumble, &seen) else {
            continue;
        };
        for name in GameKind::Rumble.house_bots() {
            let action = HouseBot::named(GameKind::Rumble, name).unwrap().act(&seen);
            if let botliga_games::Action::Rumble(Action { drive: Some(drive), .. }) = action {
                assert!(drive.left.abs() <= 1000 && drive.right.abs() <= 1000);
                drives_seen += 1;
            }
        }
    }
    assert!(drives_seen > 1000);
}
