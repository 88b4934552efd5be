//! The list of games, and the types that hold a value of any of them.

use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayVec;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use crate::controls::{Binding, HumanControl, Intent};
use crate::fields::{self, Author, FieldResult, Fields};
use crate::game::{Command, Game, Standing};
use crate::settings::{SettingSpec, Settings};
use crate::{Intervention, MAX_SEATS, RULES_SETTING, Setup, SetupError, state_bytes};

/// An enum with a variant for each game. Its JSON is the game's own, so reading it takes the game.
macro_rules! per_game {
    ($(#[$meta:meta])* $name:ident { $($variant:ident($type:ty),)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, Deserialize)]
        #[non_exhaustive]
        // Boxing would allocate on every turn.
        #[allow(clippy::large_enum_variant)]
        pub enum $name {
            $(#[doc = concat!("Of ", stringify!($variant), ".")] $variant($type),)+
        }

        impl $name {
            /// The game that this belongs to.
            pub fn game(&self) -> GameKind {
                match self {
                    $(Self::$variant(_) => GameKind::$variant,)+
                }
            }

            /// Reads exactly the JSON that this type writes.
            #[doc(hidden)]
            pub fn from_json(game: GameKind, json: &Value) -> serde_json::Result<Self> {
                match game {
                    $(GameKind::$variant => <$type>::deserialize(json).map(Self::$variant),)+
                }
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let (index, game) = (self.game() as u32, self.game().name());
                match self {
                    $(
                        Self::$variant(inner) if serializer.is_human_readable() => {
                            inner.serialize(serializer)
                        }
                        Self::$variant(inner) => {
                            serializer.serialize_newtype_variant("", index, game, inner)
                        }
                    )+
                }
            }
        }

        $(impl From<$type> for $name {
            fn from(inner: $type) -> Self {
                Self::$variant(inner)
            }
        })+
    };
}

macro_rules! games {
    ($($name:literal => $module:ident::$game:ident,)+) => {
        $(use crate::$module::$game;)+

        /// One of the games.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum GameKind {
            $(#[doc = concat!("`", $name, "`.")] #[serde(rename = $name)] $game,)+
        }

        per_game! {
            /// What one seat sees on a turn.
            Observation { $($game(crate::$module::Observation),)+ }
        }
        per_game! {
            /// What one seat does on a turn.
            Action { $($game(crate::$module::Action),)+ }
        }
        per_game! {
            /// Everything that a viewer sees on a turn.
            Frame { $($game(crate::$module::Frame),)+ }
        }
        per_game! {
            /// What happened between the frame before and this one.
            Events { $($game(Vec<crate::$module::Event>),)+ }
        }

        #[doc(hidden)]
        impl GameKind {
            const NAMES: &[&str] = &[$($name,)+];

            pub fn all() -> &'static [Self] {
                &[$(Self::$game,)+]
            }

            pub fn names() -> &'static [&'static str] {
                Self::NAMES
            }

            /// The default comes first.
            pub fn variants(self) -> &'static [&'static str] {
                match self { $(Self::$game => $game::VARIANTS,)+ }
            }

            pub fn house_bots(self) -> Vec<&'static str> {
                match self { $(Self::$game => $game::HOUSE_BOTS.iter().map(|bot| bot.0).collect(),)+ }
            }

            pub fn setting_specs(self) -> Vec<SettingSpec> {
                let mut specs = match self { $(Self::$game => $game::setting_specs(),)+ };
                specs.push(RULES_SETTING);
                specs
            }

            pub(crate) fn settings_in_force(
                self,
                variant: &str,
                given: &Settings,
            ) -> Result<Settings, SetupError> {
                match self { $(Self::$game => $game::settings_in_force(variant, given),)+ }
            }

            pub(crate) fn settings_for_teams(self, variant: &str, teams: usize) -> Settings {
                match self { $(Self::$game => $game::settings_for_teams(variant, teams),)+ }
            }

            /// Whether players come onto the field as they connect.
            pub fn is_walk_on(self) -> bool {
                match self { $(Self::$game => $game::IS_WALK_ON,)+ }
            }

            /// How a setting that has several meanings was read.
            pub fn remark_on(self, given: &Settings) -> Option<String> {
                match self { $(Self::$game => $game::remark_on(given),)+ }
            }

            pub(crate) fn skip_waits(self, settings: &mut Settings) {
                match self { $(Self::$game => $game::skip_waits(settings),)+ }
            }

            /// The JSON Schemas of the observation and of the action.
            pub fn schemas(self) -> [schemars::Schema; 2] {
                match self {
                    $(Self::$game => [
                        schemars::schema_for!(crate::$module::Observation),
                        schemars::schema_for!(crate::$module::Action),
                    ],)+
                }
            }

            /// The keys and clicks with which a person plays.
            pub fn bindings(self) -> Vec<Binding> {
                match self { $(Self::$game => <$game as Game>::HumanController::bindings(),)+ }
            }

            pub(crate) fn statistics(self) -> &'static [&'static str] {
                match self { $(Self::$game => $game::STATISTICS,)+ }
            }

            pub fn no_events(self) -> Events {
                match self { $(Self::$game => Events::$game(Vec::new()),)+ }
            }

            fn read_action_fields(self, fields: &mut Fields) -> FieldResult<Action> {
                match self { $(Self::$game => Command::read(fields).map(Action::$game),)+ }
            }
        }

        #[doc(hidden)]
        impl Observation {
            pub fn turn(&self) -> u32 {
                match self { $(Self::$game(seen) => seen.turn,)+ }
            }

            /// A mistake of this seat's that its author should hear of.
            pub fn warning(&self) -> Option<&'static str> {
                match self { $(Self::$game(seen) => $game::warning_in(seen),)+ }
            }
        }

        #[doc(hidden)]
        impl Action {
            /// This action, with the commands of an `older` one that it does not replace.
            pub fn over(self, older: Self) -> Self {
                match (self, older) {
                    $((Self::$game(newer), Self::$game(older)) => newer.over(older).into(),)+
                    (newer, _) => newer,
                }
            }

            /// Only the commands that fire once.
            pub fn one_shots(self) -> Self {
                match self { $(Self::$game(action) => action.one_shots().into(),)+ }
            }
        }

        #[doc(hidden)]
        impl HouseBot {
            pub fn act(self, observation: &Observation) -> Action {
                match observation {
                    $(Observation::$game(seen) => self.bot_fn::<$game>()(seen).into(),)+
                }
            }
        }

        /// Turns one person's intents into actions.
        #[derive(Clone, Debug)]
        #[doc(hidden)]
        #[allow(private_interfaces)]
        pub enum HumanController {
            $($game(<$game as Game>::HumanController),)+
        }

        #[doc(hidden)]
        impl HumanController {
            pub fn new(game: GameKind) -> Self {
                match game { $(GameKind::$game => Self::$game(Default::default()),)+ }
            }

            pub fn take(&mut self, intent: Intent) {
                match self { $(Self::$game(human_controller) => human_controller.take(intent.clamped()),)+ }
            }

            /// Call it once for each turn. `None` for a state of another game.
            pub fn act(&mut self, state: &State, seat: usize) -> Option<Action> {
                match (self, state) {
                    $((Self::$game(human_controller), State::$game(game)) => {
                        Some(human_controller.act(&game.observe(seat)).into())
                    })+
                    _ => None,
                }
            }
        }

        /// The whole state of a game, which can be cloned, saved and restored.
        #[derive(Clone, Debug, PartialEq)]
        #[allow(private_interfaces, clippy::large_enum_variant)]
        #[doc(hidden)]
        pub enum State {
            $($game($game),)+
        }

        impl Serialize for State {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match self {
                    $(Self::$game(game) => {
                        state_bytes::write(GameKind::$game as u32, game, serializer)
                    })+
                }
            }
        }

        impl<'de> Visitor<'de> for StateReader {
            type Value = State;

            fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
                out.write_str("the state of a game")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<State, A::Error> {
                let (number, has_additions) = state_bytes::read_number(&mut parts)?;
                match GameKind::all().get(number as usize) {
                    $(Some(GameKind::$game) => {
                        state_bytes::read_game(&mut parts, has_additions).map(State::$game)
                    })+
                    None => Err(A::Error::custom("the state is of an unknown game")),
                }
            }
        }

        #[doc(hidden)]
        impl State {
            pub(crate) fn start(setup: &Setup) -> Result<Self, SetupError> {
                match setup.game { $(GameKind::$game => $game::start(setup).map(Self::$game),)+ }
            }

            pub(crate) fn stage(&mut self, scenario: &mut Fields) -> FieldResult<()> {
                match self { $(Self::$game(game) => game.stage(scenario),)+ }
            }

            /// The team of each seat.
            pub fn lineup(&self) -> Vec<usize> {
                match self { $(Self::$game(game) => game.lineup(),)+ }
            }

            pub fn tick_ms(&self) -> u32 {
                match self { $(Self::$game(game) => game.tick_ms(),)+ }
            }

            pub fn turn(&self) -> u32 {
                match self { $(Self::$game(game) => game.turn(),)+ }
            }

            pub fn observe(&self, seat: usize) -> Observation {
                match self { $(Self::$game(game) => game.observe(seat).into(),)+ }
            }

            pub fn frame(&self) -> Frame {
                match self { $(Self::$game(game) => game.frame().into(),)+ }
            }

            /// What `bot` would do in `seat`.
            pub fn house_action(&self, bot: HouseBot, seat: usize) -> Action {
                match self {
                    $(Self::$game(game) => bot.bot_fn::<$game>()(&game.observe(seat)).into(),)+
                }
            }

            /// Plays one turn and replaces `events`. An action of another game is no action.
            pub fn step<'a>(
                &mut self,
                actions: impl Iterator<Item = Option<&'a Action>>,
                events: &mut Events,
            ) {
                match self {
                    $(Self::$game(game) => {
                        let own = actions.map(|action| match action {
                            Some(Action::$game(action)) => Some(action),
                            _ => None,
                        });
                        let own: ArrayVec<_, MAX_SEATS> = own.collect();
                        // Taken over for its memory, so that a turn allocates nothing.
                        let mut list = match std::mem::replace(events, Events::$game(Vec::new())) {
                            Events::$game(list) => list,
                            _ => Vec::new(),
                        };
                        list.clear();
                        game.step(&own, &mut list);
                        *events = list.into();
                    })+
                }
            }

            pub(crate) fn intervene(&mut self, intervention: Intervention) -> bool {
                match self { $(Self::$game(game) => game.intervene(intervention),)+ }
            }

            pub(crate) fn count(&self, events: &Events, add: impl FnMut(&str, usize, i64)) {
                match (self, events) {
                    $((Self::$game(game), Events::$game(events)) => game.count(events, add),)+
                    _ => {}
                }
            }

            pub(crate) fn standing(&self) -> Standing {
                match self { $(Self::$game(game) => game.standing(),)+ }
            }

            /// Why the match is over, once it is.
            pub fn ending(&self) -> Option<&'static str> {
                match self { $(Self::$game(game) => game.ending(),)+ }
            }
        }
    };
}

// A game's place in this list is its number in binary datagrams, so add new ones at the end.
games! {
    "soccer" => soccer::Soccer,
    "rumble" => rumble::Rumble,
    "classic" => classic::Classic,
}

impl GameKind {
    /// The name that commands and messages use.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The house bots of all these games, each named once.
    #[doc(hidden)]
    pub fn house_bots_of(games: &[Self]) -> Vec<&'static str> {
        let mut names = Vec::new();
        for name in games.iter().flat_map(|game| game.house_bots()) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    /// Reads an action as a bot wrote it, rounding and clamping its numbers.
    #[doc(hidden)]
    pub fn read_action(self, json: &Value, warnings: &mut Vec<String>) -> FieldResult<Action> {
        fields::read(json, Author::Bot, warnings, |fields| {
            fields.allow(&["debug"]);
            self.read_action_fields(fields)
        })
    }
}

#[doc(hidden)]
impl State {
    /// The team that wins if the match ends now.
    pub fn leader(&self) -> Option<usize> {
        self.standing().winner
    }

    /// Each team's goals or points.
    pub fn score(&self) -> Vec<i64> {
        self.standing().score
    }

    /// `None` for another game.
    pub fn soccer_view(&self) -> Option<crate::soccer::StateView<'_>> {
        match self {
            Self::Soccer(game) => Some(crate::soccer::StateView(game)),
            _ => None,
        }
    }
}

struct StateReader;

impl<'de> Deserialize<'de> for State {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_tuple(state_bytes::MOST_PARTS, StateReader)
    }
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

/// One of a game's built-in players.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HouseBot {
    name: &'static str,
    index: usize,
}

#[doc(hidden)]
impl HouseBot {
    pub fn named(game: GameKind, name: &str) -> Option<Self> {
        let mut bots = game.house_bots().into_iter().enumerate();
        let (index, name) = bots.find(|(_, known)| *known == name)?;
        Some(Self { name, index })
    }

    pub fn name(self) -> &'static str {
        self.name
    }

    /// Whether it thinks for about a millisecond a turn. The others take microseconds.
    pub fn searches(self) -> bool {
        self.name == "master"
    }

    fn bot_fn<G: Game>(self) -> crate::game::BotFn<G> {
        G::HOUSE_BOTS[self.index].1
    }
}
