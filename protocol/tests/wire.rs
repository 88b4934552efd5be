//! The stored bytes of each binary message, in each version of the dialect.

use std::collections::BTreeSet;

use botliga_games::{Answer, GameKind, Match, Setup};
use botliga_protocol::wire::{self, BINARY_VERSION, Dialect, WireError};
use serde::Serialize;
use serde_json::{Value, json};

/// Never edit a line. A new message gets a new one.
const STORED: &str = include_str!("fixtures/wire-2.jsonl");
const STORED_VERSION_1: &str = include_str!("fixtures/wire-1.jsonl");
/// Notes travel only in JSON.
const CLIENTS_NOTES_TAG: u8 = 9;

/// Each message's bytes, and what they mean.
fn stored_from(stored: &str, sender: &str) -> Vec<(Vec<u8>, Value)> {
    let lines = stored.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let own = lines.filter(|line| line["from"] == sender);
    own.map(|line| (hex::decode(line["hex"].as_str().unwrap()).unwrap(), line["json"].clone()))
        .collect()
}

fn check<M: Serialize>(sender: &str, decode: impl Fn(&[u8]) -> Option<M>, json_only: &[u8]) {
    let mut tags = BTreeSet::from_iter(json_only.iter().copied());
    for (bytes, meaning) in stored_from(STORED, sender) {
        let message = decode(&bytes).unwrap_or_else(|| panic!("cannot read {meaning}"));
        assert_eq!(serde_json::to_value(&message).unwrap(), meaning);
        let mut written = Vec::new();
        wire::encode(&message, Dialect::Binary, &mut written);
        assert_eq!(written, bytes, "{meaning}");
        tags.insert(bytes[1]);
    }
    let unstored_tag = (0..).find(|tag| !tags.contains(tag)).unwrap();
    let blank = [[BINARY_VERSION, unstored_tag].as_slice(), &[0; 200]].concat();
    assert!(decode(&blank).is_none(), "store the bytes of the {sender}'s message {unstored_tag}");
}

#[test]
fn each_stored_message_of_a_client_is_read_and_written_the_same() {
    check("client", |bytes| Some(wire::decode_client(bytes).ok()?.0), &[CLIENTS_NOTES_TAG]);
}

#[test]
fn each_stored_message_of_a_server_is_read_and_written_the_same() {
    check("server", |bytes| wire::decode_server(bytes, None).ok(), &[]);
}

/// On that error, a client of version 1 says the same in JSON.
#[test]
fn a_client_of_version_1_is_told_its_version_and_is_understood_in_json() {
    let messages = stored_from(STORED_VERSION_1, "client");
    assert!(!messages.is_empty());
    for (bytes, meaning) in messages {
        assert_eq!(wire::decode_client(&bytes), Err(WireError::Version));
        let (message, _) = wire::decode_client(meaning.to_string().as_bytes()).unwrap();
        let understood = json!(message);
        for (field, value) in meaning.as_object().unwrap() {
            assert_eq!(understood[field], *value, "{meaning}");
        }
    }
}

#[test]
fn a_server_of_version_1_is_understood_in_json() {
    let messages = stored_from(STORED_VERSION_1, "server");
    assert!(!messages.is_empty());
    for (_, meaning) in messages {
        let text = meaning.to_string();
        let is_read = |game: &GameKind| wire::decode_server(text.as_bytes(), Some(*game)).is_ok();
        assert!(GameKind::all().iter().any(is_read), "{meaning}");
    }
}

#[test]
fn an_end_with_many_drivers_keeps_the_first_and_fits_in_a_datagram() {
    let stored = stored_from(STORED, "server");
    let (_, end) = stored.iter().find(|(_, meaning)| meaning["type"] == "end").unwrap();
    let mut result = end["result"].clone();
    let driver = |number| json!({"team": 0, "name": format!("{number:032}"), "turns": 500});
    result["drivers"] = (0..64).map(driver).collect();
    let end = wire::End::new(1, serde_json::from_value(result).unwrap());
    assert_eq!(json!(end.result.drivers[20]), driver(20));
    let mut datagram = Vec::new();
    wire::encode(&wire::ServerMessage::End(end), Dialect::Binary, &mut datagram);
    assert!(datagram.len() <= wire::MAX_BINARY_BYTES);
}

/// A vision variant in which every robot says and orders as much as it can.
fn fullest_soccer_messages() -> [wire::ServerMessage; 2] {
    let settings = serde_json::from_value(json!({"soccer.delay_turns": 5})).unwrap();
    let setup = Setup::new(GameKind::Soccer, Some("kid-4v4-vision"), &settings).unwrap();
    let action = json!({
        "cmd_vel": {"vx": 100_000, "vy": 100_000, "wz": 100_000},
        "shoot": {"yaw": 1_000_000, "power": 1000, "loft": 1000},
        "head": {"pitch": 1000, "yaw": 1000},
        "say": "a".repeat(128),
    });
    let answer = Answer::OnTime(GameKind::Soccer.read_action(&action, &mut Vec::new()).unwrap());
    let mut game = Match::new(setup).unwrap();
    for _ in 0..30 {
        game.step(&vec![answer.clone(); 8]);
    }
    let stored = stored_from(STORED, "server");
    let parts = [
        ("obs", "obs", json!(game.state().observe(0))),
        ("frame", "state", json!(game.state().frame())),
    ];
    parts.map(|(kind, field, value)| {
        let (_, mut message) = stored.iter().find(|(_, it)| it["type"] == kind).unwrap().clone();
        message[field] = value;
        wire::decode_server(message.to_string().as_bytes(), Some(GameKind::Soccer)).unwrap()
    })
}

#[test]
fn the_fullest_observation_and_frame_of_soccer_fit_in_a_datagram() {
    for message in fullest_soccer_messages() {
        let mut datagram = Vec::new();
        wire::encode(&message, Dialect::Binary, &mut datagram);
        assert!((700..=wire::MAX_BINARY_BYTES).contains(&datagram.len()), "{}", datagram.len());
    }
}
