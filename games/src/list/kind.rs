//! Which game something belongs to.

use std::fmt;
use std::str::FromStr;

use botliga_engine::controls::Binding;
use botliga_engine::fields::{self, Author, FieldResult};
use botliga_engine::rules_version::RULES_SETTING;
use botliga_engine::settings::{SettingSpec, Settings};
use botliga_engine::{Builds, GameAction, Reward, serde_by_format};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::{Action, Events, GameInfo, HouseBot};
use crate::classic::Classic;
use crate::plugin::{self, PluginKind};
use crate::rumble::Rumble;
use crate::soccer::Soccer;
use crate::{SetupError, classic, rumble, soccer};

/// One of the games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GameKind {
    /// `soccer`.
    Soccer,
    /// `rumble`.
    Rumble,
    /// `classic`.
    Classic,
    /// A game from another crate.
    Plugin(PluginKind),
}

impl GameKind {
    /// The games that every Botliga has.
    pub const BUILT_IN: &[Self] = &[Self::Soccer, Self::Rumble, Self::Classic];

    /// The built-in games, and then the plug-ins that this program has registered.
    pub fn all() -> &'static [Self] {
        plugin::listed_games()
    }

    /// The name that commands and messages use.
    pub fn name(self) -> &'static str {
        self.info().name
    }

    pub(crate) fn info(self) -> &'static GameInfo {
        match self {
            Self::Soccer => const { &GameInfo::of::<Soccer>() },
            Self::Rumble => const { &GameInfo::of::<Rumble>() },
            Self::Classic => const { &GameInfo::of::<Classic>() },
            Self::Plugin(kind) => &kind.plugin().info,
        }
    }
}

/// *Unstable.* These give the items of [`Game`](botliga_engine::Game), for any game.
impl GameKind {
    /// The names of [`GameKind::all`].
    pub fn names() -> &'static [&'static str] {
        plugin::listed_names()
    }

    /// Whether this program has the game's rules. It can watch a plug-in that it does not have.
    pub fn has_rules(self) -> bool {
        Self::all().contains(&self)
    }

    /// The name that people see.
    pub fn title(self) -> &'static str {
        self.info().title
    }

    /// One sentence about the game.
    pub fn about(self) -> &'static str {
        self.info().about
    }

    /// Its variants. The default comes first.
    pub fn variants(self) -> &'static [&'static str] {
        self.info().variants
    }

    /// Its house bots, weakest first.
    pub fn house_bots(self) -> Vec<&'static str> {
        [vec![HouseBot::IDLE], (self.info().house_bots)()].concat()
    }

    /// The house bots of all these games, each named once.
    pub fn house_bots_of(games: &[Self]) -> Vec<&'static str> {
        let mut names = Vec::new();
        for name in games.iter().flat_map(|game| game.house_bots()) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    /// The house bot that plays when nobody names one.
    pub fn default_opponent(self) -> &'static str {
        self.info().default_opponent
    }

    /// The settings that users may give, with `rules`.
    pub fn setting_specs(self) -> Vec<SettingSpec> {
        let mut specs = (self.info().setting_specs)();
        specs.push(RULES_SETTING);
        specs
    }

    /// Whether players come onto the field as they connect.
    pub fn is_walk_on(self) -> bool {
        self.info().is_walk_on
    }

    /// Whether a person's chat during a match goes to the game, and not to the room.
    pub fn takes_chat(self) -> bool {
        self.info().takes_chat
    }

    /// What a player chooses before the match, if anything.
    pub fn builds(self) -> Option<Builds> {
        self.info().builds
    }

    /// What a learning agent is rewarded for.
    pub fn reward(self) -> Reward {
        self.info().reward
    }

    /// A sentence that says how a setting with several meanings was read.
    pub fn remark_on(self, given: &Settings) -> Option<String> {
        (self.info().remark_on)(given)
    }

    /// The JSON Schemas of the observation and of the action.
    pub fn schemas(self) -> [schemars::Schema; 2] {
        (self.info().schemas)()
    }

    /// The keys and clicks with which a person plays.
    pub fn bindings(self) -> Vec<Binding> {
        (self.info().bindings)()
    }

    /// The action that does nothing new, which a bot writes as `{}`.
    pub fn no_action(self) -> Action {
        match self {
            Self::Soccer => Action::Soccer(Default::default()),
            Self::Rumble => Action::Rumble(Default::default()),
            Self::Classic => Action::Classic(Default::default()),
            Self::Plugin(kind) => Action::Plugin(kind.with((kind.plugin().no_action)())),
        }
    }

    /// An empty list of this game's events.
    pub fn no_events(self) -> Events {
        match self {
            Self::Soccer => Events::Soccer(Vec::new()),
            Self::Rumble => Events::Rumble(Vec::new()),
            Self::Classic => Events::Classic(Vec::new()),
            Self::Plugin(kind) => Events::Plugin(kind.with(Vec::new())),
        }
    }

    /// Reads an action as a bot wrote it, rounding and clamping its numbers.
    pub fn read_action(self, json: &Value, warnings: &mut Vec<String>) -> FieldResult<Action> {
        match self {
            Self::Soccer => {
                read_action::<soccer::ActionWithRadio>(json, warnings).map(Action::from)
            }
            Self::Rumble => read_action::<rumble::Action>(json, warnings).map(Action::from),
            Self::Classic => read_action::<classic::Action>(json, warnings).map(Action::from),
            Self::Plugin(kind) => (kind.plugin().read_action)(json, warnings)
                .map(|action| Action::Plugin(kind.with(action))),
        }
    }
}

/// Reads one game's action as a bot wrote it. Any action may also hold a drawing, in `debug`.
pub(crate) fn read_action<A: GameAction>(
    json: &Value,
    warnings: &mut Vec<String>,
) -> FieldResult<A> {
    fields::read(json, Author::Bot, warnings, |fields| {
        fields.allow(&["debug"]);
        A::read(fields)
    })
}

impl FromStr for GameKind {
    type Err = SetupError;

    fn from_str(name: &str) -> Result<Self, SetupError> {
        let mut games = Self::all().iter().copied();
        let found = games.find(|game| game.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| SetupError::Game(name.to_owned()))
    }
}

impl fmt::Display for GameKind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.name())
    }
}

// JSON names a game. In binary, a built-in game has a number and a plug-in has its name.
const _: () = {
    #[derive(Serialize, Deserialize)]
    #[serde(remote = "GameKind")]
    enum Compact {
        Soccer,
        Rumble,
        Classic,
        Plugin(PluginKind),
    }

    struct Readable;

    impl Readable {
        fn serialize<S: Serializer>(game: &GameKind, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.serialize_str(game.name())
        }

        fn deserialize<'de, D: Deserializer<'de>>(source: D) -> Result<GameKind, D::Error> {
            let name = String::deserialize(source)?;
            match GameKind::BUILT_IN.iter().find(|game| game.name() == name) {
                Some(game) => Ok(*game),
                None => PluginKind::named(&name).map(GameKind::Plugin).map_err(D::Error::custom),
            }
        }
    }

    serde_by_format!(GameKind);
};
