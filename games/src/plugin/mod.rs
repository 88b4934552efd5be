//! Games from other crates.
//!
//! This crate cannot name a plug-in's types. So its observations and actions are held as JSON, its
//! frames as scenes, and its state behind a trait object.

mod any_game;
mod registry;
mod state;

use botliga_engine::fields::FieldResult;
use botliga_engine::json::AnyJson;
use botliga_engine::scene::{Announcement, Scene};
use botliga_engine::settings::Settings;
use botliga_engine::{Game, GameAction, Start, StartError, codec};
use schemars::schema_for;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub(crate) use any_game::AnyController;
use any_game::{AnyGame, WithTurn, from_json, to_json};
pub use registry::{NameTaken, PluginKind, register};
pub(crate) use registry::{listed_games, listed_names};
pub use state::PluginState;

use crate::HouseBot;
use crate::list::{GameInfo, read_action};

/// A game from another crate, ready to be given to [`register`] or to Botliga's programs.
#[derive(Clone, Copy)]
pub struct Plugin {
    pub(crate) info: GameInfo,
    start: fn(Start) -> Result<Box<dyn AnyGame>, StartError>,
    restore: fn(&[u8]) -> Option<Box<dyn AnyGame>>,
    pub(crate) read_action: fn(&Value, &mut Vec<String>) -> FieldResult<AnyJson>,
    pub(crate) no_action: fn() -> AnyJson,
    pub(crate) rules_seen: fn(&AnyJson) -> Option<(String, Settings)>,
    pub(crate) over: fn(&AnyJson, &AnyJson) -> AnyJson,
    pub(crate) one_shots: fn(&AnyJson) -> AnyJson,
    pub(crate) warning_in: fn(&AnyJson) -> Option<&'static str>,
    pub(crate) house_action: fn(HouseBot, &AnyJson) -> AnyJson,
    pub(crate) new_controller: fn() -> Option<Box<dyn AnyController>>,
}

impl Plugin {
    /// The plug-in of the game `G`.
    ///
    /// It does not compile if the game has a wrong name, no variant, or a default opponent that is
    /// not one of its house bots.
    pub const fn of<G: Game<Frame = Scene, Event = Announcement>>() -> Self {
        const {
            assert!(is_game_name(G::NAME), "`NAME` must be 1 to 24 of a to z, digits and _");
            assert!(!G::VARIANTS.is_empty(), "`VARIANTS` must name at least one variant");
            assert!(has_default_opponent::<G>(), "`DEFAULT_OPPONENT` must be in `HOUSE_BOTS`");
        }
        Self {
            info: GameInfo {
                schemas: || [schema_for!(WithTurn<G::Observation>), schema_for!(G::Action)],
                ..GameInfo::of::<G>()
            },
            start: |start| Ok(any_game::boxed(G::start(start)?)),
            restore: |bytes| codec::decode::<G>(bytes).ok().map(any_game::boxed),
            read_action: |json, warnings| read_action::<G::Action>(json, warnings).map(to_json),
            no_action: || to_json(G::Action::default()),
            rules_seen: |seen| G::rules_seen(&from_json(seen)?),
            over: |newer, older| to_json(action_of::<G>(newer).over(action_of::<G>(older))),
            one_shots: |action| to_json(action_of::<G>(action).one_shots()),
            warning_in: |seen| G::warning_in(&from_json(seen)?),
            house_action: |bot, seen| {
                to_json(from_json(seen).map(|seen| bot.act_in::<G>(&seen)).unwrap_or_default())
            },
            new_controller: || Some(any_game::new_controller::<G>()),
        }
    }

    /// Stands in for a plug-in that a server or a recording names, and this program does not have.
    /// That is enough to watch it, and to pass a bot's actions on to the server.
    fn name_only(name: &'static str) -> Self {
        Self {
            info: GameInfo::name_only(name),
            start: |_| Err(StartError::Variant),
            restore: |_| None,
            read_action: |json, _| {
                let mut action = json.clone();
                // A drawing travels apart from its action.
                action.as_object_mut().map(|fields| fields.remove("debug"));
                Ok(AnyJson(action))
            },
            no_action: || AnyJson(serde_json::json!({})),
            rules_seen: |_| None,
            over: |newer, _| newer.clone(),
            one_shots: AnyJson::clone,
            warning_in: |_| None,
            house_action: |_, _| AnyJson(serde_json::json!({})),
            new_controller: || None,
        }
    }
}

/// *Unstable.* A value of a plug-in, with the game that it belongs to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OfPlugin<T> {
    /// The plug-in.
    pub game: PluginKind,
    /// The observation, action, frame or events.
    pub value: T,
}

/// *Unstable.* A plug-in's frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SceneFrame {
    /// The turn that it shows.
    pub turn: u32,
    /// The simulated time of one turn.
    pub tick_ms: u32,
    /// Each team's points.
    pub score: Vec<i64>,
    /// The picture.
    pub scene: Scene,
}

fn action_of<G: Game>(json: &AnyJson) -> G::Action {
    from_json(json).unwrap_or_default()
}

/// Whether `name` is safe in a command, a path and an address.
const fn is_game_name(name: &str) -> bool {
    const MAX_LETTERS: usize = 24;
    let mut rest = name.as_bytes();
    while let [b'a'..=b'z' | b'0'..=b'9' | b'_', later @ ..] = rest {
        rest = later;
    }
    rest.is_empty() && !name.is_empty() && name.len() <= MAX_LETTERS
}

// These two use `while` and patterns, because a `const fn` has no iterators and no `==` for text.
const fn has_default_opponent<G: Game>() -> bool {
    let mut bots = G::HOUSE_BOTS;
    while let [(name, _), later @ ..] = bots {
        if are_equal(name.as_bytes(), G::DEFAULT_OPPONENT.as_bytes()) {
            return true;
        }
        bots = later;
    }
    false
}

const fn are_equal(left: &[u8], right: &[u8]) -> bool {
    match (left, right) {
        ([first, left @ ..], [other, right @ ..]) => *first == *other && are_equal(left, right),
        _ => left.is_empty() && right.is_empty(),
    }
}
