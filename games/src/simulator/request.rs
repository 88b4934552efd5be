//! Reads a bot's `simulate` line, and holds it to the limits.

use botliga_engine::fields::{self, Author, FieldError, FieldResult, Fields};
use botliga_engine::text::quoted;
use serde_json::Value;

use super::{Rollout, SimulateError, SimulateReply, Simulator};
use crate::{Action, MAX_SEATS, MAX_SEED};

const MAX_ROLLOUTS: usize = 1000;
const MAX_TURNS: i64 = 2000;
/// The most turns in one request, times the seats of the match. It bounds the time.
const MAX_SEAT_TURNS: u64 = 400_000;
/// The most observations in one reply, with those of each `path`. It bounds the memory.
const MAX_OBSERVATIONS: u64 = 2000;

impl Simulator {
    /// Answers a request such as `{"simulate": [{"turns": 20}]}`, within the limits that the
    /// manual states. Mistakes that do not stop it are added to `warnings`.
    pub fn answer(&self, request: &Value, warnings: &mut Vec<String>) -> SimulateReply {
        let run = |(index, rollout): (usize, &Rollout)| {
            self.run(rollout)
                .map_err(|error| SimulateError(format!("in `simulate[{index}]`, {error}")))
        };
        let rollouts = self.read_request(request, warnings);
        let simulated: Result<Vec<_>, _> =
            rollouts.and_then(|rollouts| rollouts.iter().enumerate().map(run).collect());
        let flawed = simulated.iter().flatten().find(|simulated| !simulated.warnings.is_empty());
        warnings.extend(
            flawed.iter().flat_map(|it| &it.warnings).map(|flaw| format!("in `from`, {flaw}")),
        );
        match simulated {
            Ok(simulated) => SimulateReply { simulated: Some(simulated), error: None },
            Err(error) => SimulateReply::refusal(error),
        }
    }

    fn read_request(
        &self,
        request: &Value,
        warnings: &mut Vec<String>,
    ) -> Result<Vec<Rollout>, SimulateError> {
        let mut rollouts = Vec::new();
        fields::read(request, Author::Person, warnings, |request| {
            let count = request.get("simulate")?.and_then(Value::as_array).map(Vec::len);
            match count {
                None => Err(request.error("simulate", "must be a list of rollouts")),
                Some(count) if count > MAX_ROLLOUTS => Err(request
                    .error("simulate", &over_limit(count as u64, "rollouts", MAX_ROLLOUTS as u64))),
                Some(_) => request.each_object("simulate", |_, fields| {
                    rollouts.push(self.read_rollout(fields)?);
                    Ok(())
                }),
            }
        })
        .map_err(|FieldError(problem)| SimulateError(problem))?;
        self.check_size(&rollouts)?;
        Ok(rollouts)
    }

    fn read_rollout(&self, fields: &mut Fields) -> FieldResult<Rollout> {
        let turns = fields.whole("turns", 0..=MAX_TURNS)?;
        let mut rollout = Rollout {
            turns: turns.ok_or_else(|| fields.error("turns", "is missing"))? as u32,
            others: fields.text("others")?.map(str::to_owned),
            from: fields.get("from")?.cloned(),
            dice: fields.whole("dice", 0..=MAX_SEED as i64)?.unwrap_or(0) as u64,
            every: fields.whole("every", 1..=MAX_TURNS)?.map(|every| every as u32),
            ..Rollout::default()
        };
        let Some(plans) = fields.get("plans")? else {
            return Ok(rollout);
        };
        let plans = plans.as_object().ok_or_else(|| {
            fields.error("plans", "must be an object with a list of actions for each seat")
        })?;
        for (key, actions) in plans {
            let seat = key.parse().ok().filter(|seat| *seat < MAX_SEATS).ok_or_else(|| {
                fields.error("plans", &format!("has the key {}, which is not a seat", quoted(key)))
            })?;
            rollout.plans.insert(seat, self.read_plan(fields, seat, actions)?);
        }
        Ok(rollout)
    }

    fn read_plan(
        &self,
        fields: &mut Fields,
        seat: usize,
        json: &Value,
    ) -> FieldResult<Vec<Action>> {
        let actions = json.as_array();
        let actions = actions
            .ok_or_else(|| fields.error(&format!("plans.{seat}"), "must be a list of actions"))?;
        let mut read = |(index, json): (usize, &Value)| {
            let name = || format!("plans.{seat}[{index}]");
            let mut warnings = Vec::new();
            let action = self.setup.game.read_action(json, &mut warnings);
            for warning in warnings {
                fields.warn(&name(), &format!("has a flaw: {warning}"));
            }
            action.map_err(|error| fields.error(&name(), &format!("is not an action: {error}")))
        };
        actions.iter().enumerate().map(&mut read).collect()
    }

    fn check_size(&self, rollouts: &[Rollout]) -> Result<(), SimulateError> {
        let seats = self.start(&Rollout::default(), &mut Vec::new())?.lineup().len() as u64;
        let turns: u64 = rollouts.iter().map(|rollout| u64::from(rollout.turns)).sum();
        let observations_of =
            |rollout: &Rollout| 1 + rollout.every.map_or(0, |every| rollout.turns / every);
        let observations: u64 = rollouts.iter().map(observations_of).map(u64::from).sum();
        let problem = if turns * seats > MAX_SEAT_TURNS {
            over_limit(turns, "`turns` in all", MAX_SEAT_TURNS / seats)
        } else if observations > MAX_OBSERVATIONS {
            over_limit(observations, "observations, with those of `every`", MAX_OBSERVATIONS)
        } else {
            return Ok(());
        };
        Err(SimulateError(format!("`simulate` {problem}")))
    }
}

fn over_limit(count: u64, things: &str, limit: u64) -> String {
    format!("asks for {count} {things}, and the limit is {limit}; split it into several requests")
}
