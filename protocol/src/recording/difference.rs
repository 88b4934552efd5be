//! Finds where a recorded line differs from the match that the rules give.

use botliga_games::text::plain;
use botliga_games::{Match, MatchResult};
use serde::Serialize;
use serde_json::{Value, json};

use super::Line;

pub(super) fn line_difference(line: &Line, game: &Match) -> Option<String> {
    let mut expected = json!({"state": game.state().frame(), "events": game.events()});
    if line.is_result() {
        let recorded = &line.json["result"];
        expected["result"] = to_json(&game.result(early_reason(recorded)));
        // Names and counts of misses are not compared, because the rules do not decide them.
        expected["result"]["seats"] = recorded["seats"].clone();
        expected["result"]["drivers"] = recorded["drivers"].clone();
    } else if game.is_over() {
        return Some("the match goes on after its end".to_owned());
    } else {
        expected["turn"] = game.state().turn().into();
    }
    let mut parts = expected.as_object().into_iter().flatten();
    parts.find_map(|(name, value)| first_difference(name, &line.json[name], value))
}

/// The recorded reason, if it is one for stopping before the rules end the match.
fn early_reason(result: &Value) -> &str {
    let reason = result["reason"].as_str();
    let reason = reason.filter(|reason| MatchResult::EARLY_REASONS.contains(reason));
    reason.unwrap_or(MatchResult::STOPPED)
}

fn to_json(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect("our types have a JSON form")
}

/// Fields that the recording lacks are later additions to the frame, and are not compared.
fn first_difference(path: &str, recorded: &Value, simulated: &Value) -> Option<String> {
    match (recorded, simulated) {
        _ if recorded == simulated => None,
        (Value::Object(recorded), Value::Object(_)) => recorded.iter().find_map(|(name, value)| {
            first_difference(&format!("{path}.{name}"), value, &simulated[name])
        }),
        (Value::Array(recorded), Value::Array(simulated)) if recorded.len() == simulated.len() => {
            let mut pairs = recorded.iter().zip(simulated).enumerate();
            pairs.find_map(|(index, (recorded, simulated))| {
                first_difference(&format!("{path}[{index}]"), recorded, simulated)
            })
        }
        _ => {
            let [recorded, simulated] = [recorded, simulated].map(|v| plain(&v.to_string(), 120));
            let path = plain(path, 120);
            Some(format!("{path} is recorded as {recorded}, and the rules give {simulated}"))
        }
    }
}
