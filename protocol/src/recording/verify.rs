//! Plays a recording's actions again from its seed, and compares every turn.

use botliga_games::text::plain;
use botliga_games::{Action, Answer, Intervention, Match, MatchResult};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Ending, Line, ReadError, Reader};

#[derive(Debug, PartialEq)]
pub enum Verdict {
    /// Every turn and the result are what the rules give.
    Confirmed(MatchResult),
    /// The turns that are there agree.
    CutShort {
        turns: u32,
    },
    Differs {
        turn: u32,
        difference: String,
    },
    /// It comes from Tao of Soccer.
    NoActions,
    /// The rules have changed since, so nothing can be compared.
    OtherRules {
        recorded: u32,
        current: u32,
    },
}

pub fn verify(mut reader: Reader) -> Result<Verdict, ReadError> {
    if reader.header.is_imported {
        while reader.next_line()?.is_some() {}
        return Ok(Verdict::NoActions);
    }
    let setup = reader.header.setup.clone();
    let (recorded, current) = (reader.header.rules_version, setup.game.rules_version());
    if recorded != current {
        return Ok(Verdict::OtherRules { recorded, current });
    }
    let mut game = Match::new(setup)
        .map_err(|cause| ReadError::Damaged { line: 1, cause: cause.to_string() })?;
    let mut result = None;
    while let Some(line) = reader.next_line()? {
        for input in line.json["inputs"].as_array().into_iter().flatten() {
            if let Ok(intervention) = Intervention::deserialize(input) {
                game.intervene(intervention);
            }
        }
        if let Some(difference) = compare(&line, &game) {
            let turn = game.state().turn();
            return Ok(Verdict::Differs { turn, difference });
        }
        if line.is_result() {
            let recorded = MatchResult::deserialize(&line.json["result"]);
            result = Some(recorded.map_err(|cause| line.damaged(cause))?);
        } else {
            game.step(&recorded_answers(&line, &game)?);
        }
    }
    Ok(match (result, reader.ending()) {
        (Some(result), Ending::Whole) => Verdict::Confirmed(result),
        _ => Verdict::CutShort { turns: game.turns_played() },
    })
}

fn recorded_answers(line: &Line, game: &Match) -> Result<Vec<Answer>, ReadError> {
    let actions = line.json["actions"].as_array();
    let actions = actions.filter(|actions| actions.len() == game.seats().len());
    let actions = actions.ok_or_else(|| line.damaged("`actions` must have one for each seat"))?;
    let answer = |json: &Value| match json {
        Value::Null => Ok(Answer::Missed),
        json => Action::from_json(game.setup().game, json).map(Answer::OnTime),
    };
    let answers: Result<_, _> = actions.iter().map(answer).collect();
    answers.map_err(|cause| line.damaged(cause))
}

fn compare(line: &Line, game: &Match) -> Option<String> {
    let mut expected = json!({"state": game.state().frame(), "events": game.events()});
    if line.is_result() {
        let recorded = &line.json["result"];
        expected["result"] = to_json(&game.result(early_reason(recorded)));
        // Names and the causes of misses are not the rules' doing.
        expected["result"]["seats"] = recorded["seats"].clone();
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
