//! Checks an observation that no match has made, so that a house bot can be shown it.

use std::ops::RangeInclusive;

use serde_json::{Value, json};

use super::Observation;

/// These are the same on every turn of a match.
const FIXED: [&str; 18] = [
    "/you",
    "/team",
    "/team_index",
    "/team_size",
    "/attacking_goal_x",
    "/own_goal_x",
    "/width",
    "/height",
    "/goal_lo",
    "/goal_hi",
    "/goal_height",
    "/ball_r",
    "/caps",
    "/max_turns",
    "/rules",
    "/laws",
    "/vision/caps",
    "/motors/caps",
];
const MOST_MEASURE: i64 = 100_000;
const MOST_COUNT: i64 = 1_000_000;

impl Observation {
    /// Checks that this could follow `first` in its match. Robots may overlap, as measured ones do.
    pub fn check_against(&self, first: &Self) -> Result<(), String> {
        let (given, expected) = (json!(self), json!(first));
        if let Some(path) = FIXED.iter().find(|it| given.pointer(it) != expected.pointer(it)) {
            return Err(format!("`{}` differs from the first one's", path[1..].replace('/', ".")));
        }
        let lineup = |seen: &Self| -> Vec<(usize, usize)> {
            seen.robots.iter().map(|robot| (robot.seat, robot.team)).collect()
        };
        if lineup(self) != lineup(first) {
            return Err("`robots` must have every seat in order, with its team".to_owned());
        }
        self.check_numbers("", &given)
    }

    fn check_numbers(&self, name: &str, value: &Value) -> Result<(), String> {
        let range = self.range_of(name);
        match value {
            Value::Object(fields) => fields
                .iter()
                .filter(|(name, _)| !["caps", "laws"].contains(&name.as_str()))
                .try_for_each(|(name, value)| self.check_numbers(name, value)),
            Value::Array(items) => items.iter().try_for_each(|it| self.check_numbers(name, it)),
            Value::Number(number) if !number.as_i64().is_some_and(|it| range.contains(&it)) => {
                Err(format!("`{name}` must be from {} to {}", range.start(), range.end()))
            }
            _ => Ok(()),
        }
    }

    fn range_of(&self, name: &str) -> RangeInclusive<i64> {
        let last_seat = self.robots.len() as i64 - 1;
        match name {
            "team" => 0..=1,
            "half" => 1..=2,
            "seat" => 0..=last_seat,
            "last_toucher" => -1..=last_seat,
            "turn" | "max_turns" => 0..=self.max_turns.into(),
            "nonce" | "team_nonce" | "radio_left" => 0..=u32::MAX.into(),
            "score" | "ticks" | "mode_ticks" | "foul_ticks" | "kick_age" | "age" => 0..=MOST_COUNT,
            "yaw" => -MOST_COUNT..=MOST_COUNT,
            _ => -MOST_MEASURE..=MOST_MEASURE,
        }
    }
}
