//! Whole matches under faults that a seed draws. `FAULT_SEEDS=0..1000` runs a longer range.

use std::ops::Range;
use std::panic::catch_unwind;

use botliga_client::{Event, Options, Seats};
use botliga_games::GameKind;
use botliga_protocol::wire::Dialect;
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};

use crate::faults::hash_without_a_network;
use crate::world::{Faults, Port, World};

const QUICK_SEEDS: Range<u64> = 0..6;
const BRAINS: [&str; 2] = ["greedy", "random"];

fn for_each_seed(scenario: fn(u64)) {
    let seeds = std::env::var("FAULT_SEEDS").map_or(QUICK_SEEDS, |range| {
        let (first, end) = range.split_once("..").expect("FAULT_SEEDS is a range, as in 0..1000");
        first.parse().unwrap()..end.parse().unwrap()
    });
    for seed in seeds {
        let has_passed = catch_unwind(|| scenario(seed)).is_ok();
        assert!(
            has_passed,
            "seed {seed} failed; run it alone with FAULT_SEEDS={seed}..{}",
            seed + 1
        );
    }
}

/// Two teams of one game, and all that befalls them.
struct Ordeal {
    world: World,
    chance: Pcg32,
    game: GameKind,
    /// Where each team's client is now.
    ports: [Port; 2],
}

impl Ordeal {
    fn new(seed: u64, settings: Value) -> Self {
        let mut ordeal = Self {
            world: World::new(settings).with_faults(Faults::default(), seed),
            chance: Pcg32::seed_from_u64(seed),
            game: GameKind::all()[seed as usize % GameKind::all().len()],
            ports: [1, 2],
        };
        ordeal.start_client(0);
        ordeal.start_client(1);
        ordeal
    }

    fn below(&mut self, limit: u32) -> u32 {
        self.chance.next_u32() % limit
    }

    fn start_client(&mut self, team: usize) {
        let options = Options::player().game(self.game).team(team).seats(Seats::All);
        let dialect = if self.below(4) == 0 { Dialect::Json } else { Dialect::Binary };
        self.world.add_bot(self.ports[team], BRAINS[team], options.id(BRAINS[team]), dialect);
    }

    /// Changes the weather, lets one mishap happen, and lives with both for a while.
    fn suffer(&mut self) {
        self.world.faults = Faults {
            loss_percent: self.below(40),
            repeat_percent: self.below(30),
            reorder_percent: self.below(30),
            delay_ms: (1 + self.below(80)).into(),
        };
        let team = self.below(2) as usize;
        match self.below(6) {
            0 => self.world.cut_off = Some(self.ports[team]),
            1 => self.world.faults.loss_percent = 100,
            2 => {
                let client = self.world.bots.remove(&self.ports[team]).unwrap();
                self.ports[team] += 2;
                self.world.bots.insert(self.ports[team], client);
            }
            3 => {
                self.world.bots.remove(&self.ports[team]);
                self.ports[team] += 2;
                self.start_client(team);
            }
            _ => {}
        }
        let command_line_ms = self.below(3000).into();
        self.world.run_ms(command_line_ms);
        self.world.cut_off = None;
    }

    fn calm_down(&mut self) {
        self.world.faults = Faults::default();
        self.world.run_ms(4000);
    }

    fn assert_that_no_turn_came_twice_and_nobody_was_refused(&self) {
        for bot in self.world.bots.values() {
            let mut newest = std::collections::HashMap::new();
            for &(seat, tick) in &bot.ticks_seen {
                assert!(
                    newest.insert(seat, tick) < Some(tick),
                    "seat {seat} saw tick {tick} again"
                );
            }
            let is_refusal =
                |event: &Event| matches!(event, Event::Warning(it) if it.code != "finished");
            assert_eq!(bot.count(is_refusal), 0, "{:?}", bot.news);
        }
    }
}

#[test]
fn at_the_fast_pace_no_fault_changes_the_match() {
    for_each_seed(|seed| {
        let settings = json!({
            "pace": "fast", "seed": seed, "matches": 1, "turn_timeout_ms": 600_000,
            "lobby_wait": 600, "soccer.half_turns": 40, "rumble.match_turns": 80,
            "start": 1, "half_time": 1.03, "second_start": 2, "end": 2.03,
        });
        let mut ordeal = Ordeal::new(seed, settings.clone());
        while ordeal.world.results.is_empty() {
            assert!(ordeal.world.elapsed_ms() < 600_000, "the match is stuck");
            ordeal.suffer();
        }
        let settings = serde_json::from_value(settings).unwrap();
        assert_eq!(
            ordeal.world.results[0].hash,
            hash_without_a_network(ordeal.game, settings, seed)
        );
        ordeal.assert_that_no_turn_came_twice_and_nobody_was_refused();
    });
}

#[test]
fn in_real_time_everyone_plays_again_once_the_faults_lift_and_the_recording_verifies() {
    for_each_seed(|seed| {
        let settings = json!({"seed": seed, "record": true, "lobby_wait": 1, "matches": 1});
        let mut ordeal = Ordeal::new(seed, settings);
        for _ in 0..6 {
            ordeal.suffer();
        }
        ordeal.calm_down();
        let turns_before = ordeal.world.recorded.len();
        ordeal.world.run_ms(1000);

        // A Rumble may have ended by now, and there is then nothing to recover.
        if ordeal.world.results.is_empty() {
            let calm_turns = &ordeal.world.recorded[turns_before..];
            assert!(calm_turns.len() >= 10);
            for bot in ordeal.world.bots.values() {
                let newest_tick = bot.ticks_seen.last().unwrap().1;
                assert_eq!(newest_tick, ordeal.world.recorded.len() as u64);
            }
            let actions = calm_turns.iter().flat_map(|turn| turn["actions"].as_array().unwrap());
            assert!(actions.into_iter().all(|action| !action.is_null()));
        }
        ordeal.assert_that_no_turn_came_twice_and_nobody_was_refused();
        ordeal.world.assert_verifies();
    });
}

#[test]
fn with_a_tenth_lost_each_way_and_20_ms_of_delay_under_one_turn_in_a_hundred_is_missed() {
    let faults = Faults { loss_percent: 10, delay_ms: 20, ..Faults::default() };
    let mut world = World::new(json!({"seed": 1})).with_faults(faults, 1);
    for port in 1..=8 {
        world.add_bot(port, "greedy", Options::player(), Dialect::Binary);
    }
    let result = world.run_to_result();
    let missed: u32 = result.seats.iter().map(|seat| seat.missed).sum();
    assert!(result.seats.iter().all(|seat| seat.name == "player"));
    assert!((1..8 * result.turns / 100).contains(&missed), "{missed} missed");
}
