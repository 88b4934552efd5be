//! A panic in a game's code ends only its own room.
//!
//! This is a test program of its own, because a plug-in is registered for the whole process.

mod fragile_game;
#[allow(dead_code, reason = "the other simulations use the rest")]
mod world;

use std::collections::BTreeMap;

use botliga_client::Options;
use botliga_protocol::wire::Dialect;
use serde_json::{Value, json};

use fragile_game::{BROKEN_METHOD, PANICS, TURNS};
use world::{Port, World};

/// Every method that a room or a join calls.
const METHODS: [&str; 25] = [
    "setting_specs",
    "settings_in_force",
    "skip_waits",
    "start",
    "lineup",
    "tick_ms",
    "turn",
    "observe",
    "warning_in",
    "frame",
    "step",
    "intervene",
    "count",
    "standing",
    "ending",
    "clone",
    "serialize",
    "house_bot",
    "slow_house_bot",
    "read_action",
    "over",
    "one_shots",
    "new_controller",
    "take_intent",
    "controller_act",
];
const PROGRAM: Port = 1;
const PERSON: Port = 2;
const VIEWER: Port = 3;
const ROOM_MAKER: Port = 4;
const SOCCER_BOT: Port = 50;

/// Clients of the fragile game, on a server where a Soccer match is on too.
struct Visit {
    world: World,
    /// The answer to each client's join.
    answers: BTreeMap<Port, Value>,
}

/// Together these make the server call each of [`METHODS`].
const STEPS: [fn(&mut Visit); 9] = [
    |visit| visit.join(VIEWER, json!({"role": "viewer", "room": "fragile"})),
    |visit| visit.join(PROGRAM, json!({"room": "fragile"})),
    |visit| {
        let intent = json!({"kind": "say", "text": "hi"});
        visit.join(PERSON, json!({"room": "fragile", "person": true, "intent": intent}));
    },
    |visit| {
        let room = json!({"room": "made", "game": "fragile", "variant": "four", "fill": "slow"});
        visit.join(ROOM_MAKER, room);
        visit.send(ROOM_MAKER, json!({"type": "act", "tick": 0, "action": {}}));
    },
    |visit| {
        // The viewer's exhibition has used ticks 0 and 1.
        visit.send(PROGRAM, json!({"type": "act", "tick": 2, "action": {}}));
        visit.world.run_ms(250);
    },
    |visit| {
        // Two answers in one turn, and then one that a newer answer has overtaken.
        for tick in [4, 5] {
            visit.send(PROGRAM, json!({"type": "act", "tick": tick, "action": {}}));
        }
        visit.world.run_ms(100);
        visit.send(PROGRAM, json!({"type": "act", "tick": 3, "action": {}}));
    },
    |visit| {
        let (secret, command) = (visit.world.arena.admin_token(), json!({"kind": "next_period"}));
        visit
            .send(VIEWER, json!({"type": "coach", "seq": 1, "secret": secret, "command": command}));
        visit.send(
            PERSON,
            json!({"type": "intent", "seq": 1, "intent": {"kind": "say", "text": "hi"}}),
        );
    },
    |visit| {
        assert!(visit.world.arena.status().contains("soccer: soccer 1v1, 1 of 2 seats taken"));
        visit.world.run_ms(0);
    },
    |visit| visit.world.run_ms(100 * u64::from(TURNS)),
];

impl Visit {
    fn new() -> Self {
        let mut world = new_world(json!({}));
        world.add_bot(SOCCER_BOT, "idle", Options::player().room("soccer"), Dialect::Binary);
        world.run_ms(0);
        Self { world, answers: BTreeMap::new() }
    }

    fn join(&mut self, port: Port, fields: Value) {
        self.answers.insert(port, self.world.join(port, fields));
    }

    /// Sends nothing for a client whose join was refused.
    fn send(&mut self, port: Port, mut message: Value) {
        if let Some(token) = self.answers[&port].get("token") {
            message["token"] = token.clone();
            self.world.send(port, message);
        }
    }

    /// How many clients have been told `room_failed`. It checks that exactly those have no session.
    fn count_told(&mut self, case: &str) -> usize {
        let mut told = 0;
        for (port, answer) in self.answers.clone() {
            let errors = [vec![answer], self.world.take(port, "error")].concat();
            let is_told = errors.iter().any(|error| error["code"] == "room_failed");
            self.send(port, json!({"type": "ping"}));
            assert_eq!(self.world.take(port, "pong").is_empty(), is_told, "{case}, client {port}");
            told += usize::from(is_told);
        }
        assert_eq!(
            self.world.metric("botliga_sessions") as usize,
            1 + self.answers.len() - told,
            "{case}"
        );
        told
    }
}

fn new_world(settings: Value) -> World {
    fragile_game::register();
    World::duel(settings)
}

#[test]
fn a_panic_in_any_method_at_any_moment_tells_its_clients_and_spares_the_rest() {
    for method in METHODS {
        let mut panics_in_all = 0;
        for first_broken_step in 0..STEPS.len() {
            let case = format!("`{method}` from step {first_broken_step}");
            let mut visit = Visit::new();
            for (index, step) in STEPS.iter().enumerate() {
                BROKEN_METHOD.set((index >= first_broken_step).then_some(method));
                step(&mut visit);
            }
            BROKEN_METHOD.set(None);

            let (panics, told) = (PANICS.take(), visit.count_told(&case));
            assert_eq!(told > 0, panics > 0, "{case}");
            // Closing a room tries the result and the last frame, which may panic too.
            assert!(panics <= 3 * told, "{case} was tried again and again");
            panics_in_all += panics;

            let world = &mut visit.world;
            let soccer_turns = world.bots[&SOCCER_BOT].ticks_seen.len() as u64;
            assert_eq!(soccer_turns, 2 + world.elapsed_ms() / 100, "{case}");
            assert_eq!(world.join(60, json!({"room": "fragile"}))["type"], "welcome", "{case}");
        }
        assert!(panics_in_all > 0, "no step calls `{method}`");
    }
}

#[test]
fn another_room_of_the_same_game_plays_on_and_the_permanent_room_plays_again() {
    let mut world = new_world(json!({}));
    let [unlucky, lucky] = [(1, "fragile"), (2, "other")]
        .map(|(port, room)| world.join(port, json!({"room": room, "game": "fragile"})));
    BROKEN_METHOD.set(Some("step"));
    world.act(1, &unlucky, 0, json!({}));
    BROKEN_METHOD.set(None);
    assert_eq!(world.take(1, "end")[0]["result"]["reason"], "error");
    world.act(2, &lucky, 0, json!({}));
    assert_eq!(world.run_to_result().reason, "full_time");

    world.tell(2, &lucky, "bye");
    world.add_bot(3, "quick", Options::player().room("fragile"), Dialect::Binary);
    assert_eq!(world.run_to_result().turns, TURNS);
}

#[test]
fn a_match_that_cannot_even_give_a_result_counts_towards_the_servers_last() {
    let mut world = new_world(json!({"matches": 1}));
    let welcome = world.join(1, json!({"room": "fragile"}));
    BROKEN_METHOD.set(Some("standing"));
    world.act(1, &welcome, 0, json!({}));
    assert!(world.results.is_empty() && world.arena.is_closed());
}

#[test]
fn a_game_that_panics_while_the_server_starts_leaves_the_others_served() {
    for method in ["setting_specs", "settings_in_force", "start", "lineup", "tick_ms"] {
        BROKEN_METHOD.set(Some(method));
        let mut world = new_world(json!({}));
        assert!(botliga_server::setting_specs().iter().any(|spec| spec.key == "soccer.half_turns"));
        assert_eq!(world.join(1, json!({"game": "soccer"}))["type"], "welcome", "{method}");
        let refusal = world.join(2, json!({"game": "fragile"}));
        assert_eq!(refusal["type"], "error", "{method}");
    }
}

#[test]
fn a_game_that_panics_in_its_remark_only_loses_the_remark() {
    fragile_game::register();
    BROKEN_METHOD.set(Some("remark_on"));
    let config = botliga_server::ServerConfig::new(Default::default()).unwrap();
    assert_eq!((config.remarks().len(), PANICS.get()), (0, 1));
}
