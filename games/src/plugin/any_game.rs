//! Trait objects that hide a plug-in's own types.

use std::fmt::Debug;

use botliga_engine::controls::{HumanControl, Intent};
use botliga_engine::fields::{FieldResult, Fields};
use botliga_engine::json::AnyJson;
use botliga_engine::scene::{Announcement, Scene};
use botliga_engine::{Game, Intervention, Standing, codec};
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::SceneFrame;
use crate::HouseBot;

/// The methods of [`Game`], with JSON in place of the game's observation and action.
pub(crate) trait AnyGame: Debug + Send + Sync {
    fn boxed_clone(&self) -> Box<dyn AnyGame>;
    fn to_bytes(&self) -> Vec<u8>;
    fn set_up_scenario(&mut self, scenario: &mut Fields) -> FieldResult<()>;
    fn lineup(&self) -> Vec<usize>;
    fn tick_ms(&self) -> u32;
    fn turn(&self) -> u32;
    fn is_warm_up(&self) -> bool;
    fn observe(&self, seat: usize) -> AnyJson;
    fn frame(&self) -> SceneFrame;
    fn house_action(&self, bot: HouseBot, seat: usize) -> AnyJson;
    fn step(&mut self, actions: &[Option<&AnyJson>]) -> Vec<Announcement>;
    fn intervene(&mut self, intervention: Intervention) -> bool;
    fn coast(&self, seat: usize) -> AnyJson;
    fn resume(&mut self, seat: usize, action: &AnyJson);
    fn count(&self, events: &[Announcement], add: &mut dyn FnMut(&str, usize, i64));
    fn standing(&self) -> Standing;
    fn ending(&self) -> Option<&'static str>;
}

pub(super) fn boxed<G: Game<Frame = Scene, Event = Announcement>>(game: G) -> Box<dyn AnyGame> {
    Box::new(Typed(game))
}

#[derive(Debug)]
struct Typed<G>(G);

impl<G: Game<Frame = Scene, Event = Announcement>> AnyGame for Typed<G> {
    fn boxed_clone(&self) -> Box<dyn AnyGame> {
        boxed(self.0.clone())
    }

    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        codec::encode(&self.0, &mut bytes);
        bytes
    }

    fn set_up_scenario(&mut self, scenario: &mut Fields) -> FieldResult<()> {
        self.0.set_up_scenario(scenario)
    }

    fn lineup(&self) -> Vec<usize> {
        self.0.lineup()
    }

    fn tick_ms(&self) -> u32 {
        self.0.tick_ms()
    }

    fn turn(&self) -> u32 {
        self.0.turn()
    }

    fn is_warm_up(&self) -> bool {
        self.0.is_warm_up()
    }

    fn observe(&self, seat: usize) -> AnyJson {
        to_json(WithTurn { turn: self.turn(), rest: self.0.observe(seat) })
    }

    fn frame(&self) -> SceneFrame {
        let (turn, tick_ms, score) = (self.turn(), self.tick_ms(), self.standing().score);
        SceneFrame { turn, tick_ms, score, scene: self.0.frame() }
    }

    fn house_action(&self, bot: HouseBot, seat: usize) -> AnyJson {
        to_json(bot.act_in::<G>(&self.0.observe(seat)))
    }

    fn step(&mut self, actions: &[Option<&AnyJson>]) -> Vec<Announcement> {
        let typed: Vec<Option<G::Action>> =
            actions.iter().map(|json| from_json((*json)?)).collect();
        let mut events = Vec::new();
        self.0.step(&typed.iter().map(Option::as_ref).collect::<Vec<_>>(), &mut events);
        events
    }

    fn intervene(&mut self, intervention: Intervention) -> bool {
        self.0.intervene(intervention)
    }

    fn coast(&self, seat: usize) -> AnyJson {
        to_json(self.0.coast(seat))
    }

    fn resume(&mut self, seat: usize, action: &AnyJson) {
        self.0.resume(seat, &from_json(action).unwrap_or_default());
    }

    fn count(&self, events: &[Announcement], add: &mut dyn FnMut(&str, usize, i64)) {
        self.0.count(events, add);
    }

    fn standing(&self) -> Standing {
        self.0.standing()
    }

    fn ending(&self) -> Option<&'static str> {
        self.0.ending()
    }
}

/// The methods of [`HumanControl`], with JSON in place of the game's observation and action.
pub(crate) trait AnyController: Debug + Send + Sync {
    fn take(&mut self, intent: Intent);
    fn act(&mut self, seen: &AnyJson) -> AnyJson;
}

pub(super) fn new_controller<G: Game>() -> Box<dyn AnyController> {
    Box::new(TypedController::<G>(G::HumanController::default()))
}

#[derive(Debug)]
struct TypedController<G: Game>(G::HumanController);

impl<G: Game> AnyController for TypedController<G> {
    fn take(&mut self, intent: Intent) {
        self.0.take(intent);
    }

    fn act(&mut self, seen: &AnyJson) -> AnyJson {
        to_json(from_json(seen).map(|seen| self.0.act(&seen)).unwrap_or_default())
    }
}

/// What one seat sees on a turn.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Observation")]
pub(super) struct WithTurn<O> {
    /// The number of this turn, from 0.
    turn: u32,
    #[serde(flatten)]
    rest: O,
}

pub(super) fn to_json(value: impl Serialize) -> AnyJson {
    AnyJson(serde_json::to_value(value).expect("a game's observation and action are JSON objects"))
}

pub(super) fn from_json<T: DeserializeOwned>(json: &AnyJson) -> Option<T> {
    T::deserialize(&json.0).ok()
}
