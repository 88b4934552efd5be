//! Plays the real rules forward from an observation, so that a bot can ask what would happen.

mod reply;
mod request;
mod rollout;

use std::cell::RefCell;

use arrayvec::ArrayVec;
use botliga_engine::MAX_SEATS;
use botliga_engine::fields::{self, Author};
use botliga_engine::text::quoted;
use serde_json::{Value, json};

pub use reply::{SimulateReply, Simulated};
pub use rollout::Rollout;

use crate::{Action, HouseBot, Observation, Setup, State};

/// The name of the default driver, which keeps a seat going as it is seen to go.
const COAST: &str = "coast";

/// Why a simulation cannot be run. The message names the field of the rollout that is wrong.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct SimulateError(String);

/// Plays the game's real rules forward from one observation.
///
/// It knows only what that observation shows. So it does not know the match's seed, or the
/// standing commands of any seat. The same observation and rollout always give the same result.
///
/// ```
/// use botliga_games::{Observation, Rollout, Simulator, soccer};
///
/// /// Where the ball lies two seconds after a hard kick straight ahead.
/// fn after_a_kick(observation: &Observation, seat: usize) -> Option<(i64, i64)> {
///     let mut kick = soccer::Action::default();
///     kick.shoot = Some(soccer::Shoot { yaw: 0, power: 1000, loft: 0 });
///     let rollout = Rollout::new(20).plan(seat, [kick]).others("greedy");
///     match Simulator::new(observation).ok()?.run(&rollout).ok()?.obs {
///         Observation::Soccer(seen) => Some((seen.ball.x, seen.ball.y)),
///         _ => None,
///     }
/// }
/// ```
pub struct Simulator {
    /// The rules that the observation shows.
    setup: Setup,
    seat: usize,
    /// The observation, as a scenario.
    seen: Value,
    /// The last state that was made from `seen`, with its dice. Most rollouts share their dice.
    last_start: RefCell<Option<(u64, State)>>,
}

impl Simulator {
    /// It fails for a game that has no simulator, and for an observation that no match gives.
    pub fn new(observation: &Observation) -> Result<Self, SimulateError> {
        let game = observation.game();
        let seen = json!(observation);
        let (Some((variant, settings)), Some(seat)) = (observation.rules(), seen["you"].as_u64())
        else {
            return Err(SimulateError(format!("this program has no simulator for {game}")));
        };
        let setup = Setup::new(game, Some(&variant), &settings)
            .map_err(|error| SimulateError(format!("in the observation, {error}")))?;
        Ok(Self { setup, seat: seat as usize, seen, last_start: RefCell::default() })
    }

    /// Plays one rollout. It stops early if the match ends.
    pub fn run(&self, rollout: &Rollout) -> Result<Simulated, SimulateError> {
        let mut warnings = Vec::new();
        let mut state = self.start(rollout, &mut warnings)?;
        let seats = state.lineup().len();
        if let Some(seat) = rollout.plans.keys().chain([&self.seat]).find(|seat| **seat >= seats) {
            let last = seats - 1;
            return Err(SimulateError(format!("`plans` has seat {seat}, and the last is {last}")));
        }
        let others = self.house_bot(rollout.others.as_deref())?;
        let plans: ArrayVec<_, MAX_SEATS> =
            (0..seats).map(|seat| rollout.plans.get(&seat)).collect();

        let game = self.setup.game;
        let (idle, mut events) = (game.no_action(), game.no_events());
        let mut actions: Vec<Action> = vec![idle.clone(); seats];
        let mut simulated = Simulated::new(state.observe(self.seat), warnings);
        for step in 0..rollout.turns {
            if state.ending().is_some() {
                break;
            }
            for (seat, action) in actions.iter_mut().enumerate() {
                *action = match (plans[seat], others) {
                    (Some(plan), _) => plan.get(step as usize).unwrap_or(&idle).clone(),
                    (None, Some(bot)) => state.house_action(bot, seat),
                    (None, None) => state.coast(seat),
                };
                // The standing commands are not known, so each seat starts with those of coasting.
                if step == 0 {
                    *action = action.clone().over(state.coast(seat));
                    state.resume(seat, action);
                }
            }
            state.step(actions.iter().map(Some), &mut events);
            simulated.add_events(&events, state.turn());
            if rollout.every.is_some_and(|every| (step + 1).is_multiple_of(every)) {
                simulated.path.get_or_insert_default().push(state.observe(self.seat));
            }
        }
        if rollout.every.is_some() {
            simulated.path.get_or_insert_default();
        }
        simulated.obs = state.observe(self.seat);
        let has_vision = state.soccer_view().is_some_and(|view| view.has_vision());
        simulated.world = has_vision.then(|| state.observe_exactly(self.seat));
        Ok(simulated)
    }

    fn start(&self, rollout: &Rollout, warnings: &mut Vec<String>) -> Result<State, SimulateError> {
        if let Some(scenario) = &rollout.from {
            return self.start_from(scenario, "`from`", rollout.dice, warnings);
        }
        let mut last_start = self.last_start.borrow_mut();
        let state = match last_start.take() {
            Some((dice, state)) if dice == rollout.dice => state,
            _ => self.start_from(&self.seen, "the observation", rollout.dice, &mut Vec::new())?,
        };
        *last_start = Some((rollout.dice, state.clone()));
        Ok(state)
    }

    fn start_from(
        &self,
        scenario: &Value,
        name: &str,
        dice: u64,
        warnings: &mut Vec<String>,
    ) -> Result<State, SimulateError> {
        let in_it = |error: &dyn std::fmt::Display| SimulateError(format!("in {name}, {error}"));
        let mut state = State::start(&self.setup.with_seed(dice)).map_err(|error| in_it(&error))?;
        fields::read(scenario, Author::Person, warnings, |fields| state.set_up_scenario(fields))
            .map_err(|error| in_it(&error))?;
        Ok(state)
    }

    /// `None` is coasting. A bot stronger than the default opponent would let entries copy it.
    fn house_bot(&self, name: Option<&str>) -> Result<Option<HouseBot>, SimulateError> {
        let Some(name) = name.filter(|name| *name != COAST) else {
            return Ok(None);
        };
        let game = self.setup.game;
        let mut allowed = game.house_bots();
        let strongest = allowed.iter().position(|bot| *bot == game.default_opponent());
        allowed.truncate(strongest.map_or(1, |place| place + 1));
        if !allowed.contains(&name) {
            let (allowed, name) = (allowed.join(", "), quoted(name));
            return Err(SimulateError(format!(
                "`others` must be one of {COAST}, {allowed}, not {name}"
            )));
        }
        Ok(HouseBot::named(game, name))
    }
}
