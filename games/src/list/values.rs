//! Observations, actions, frames and events of any game.

use botliga_engine::json::AnyJson;
use botliga_engine::scene::Announcement;
use botliga_engine::settings::Settings;
use botliga_engine::{Game, GameAction, serde_by_format};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Value, json};

use super::GameKind;
use crate::plugin::{OfPlugin, SceneFrame};
use crate::{classic, rumble, soccer};

/// Defines an enum with a variant for each built-in game, and one for plug-ins.
///
/// Its JSON is the game's own, and does not name the game. Its binary form starts with the
/// variant's number, so the order of the variants must not change. A last variant may hold a wider
/// type of one game's, whose `From` chooses between that game's two variants.
macro_rules! per_game {
    (
        $(#[$meta:meta])*
        $name:ident {
            $($game:ident($type:ty),)+ ; Plugin($plugin:ty),
            $($(#[$wider_meta:meta])* $wider:ident($wider_type:ty) of $wider_game:ident,)?
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        // Boxing would allocate on every turn.
        #[allow(clippy::large_enum_variant)]
        pub enum $name {
            $(#[doc = concat!("Of ", stringify!($game), ".")] $game($type),)+
            /// Of a plug-in.
            Plugin(OfPlugin<$plugin>),
            $($(#[$wider_meta])* $wider(Box<$wider_type>),)?
        }

        impl $name {
            /// The game that this belongs to.
            pub fn game(&self) -> GameKind {
                match self {
                    $(Self::$game(_) => GameKind::$game,)+
                    Self::Plugin(inner) => GameKind::Plugin(inner.game),
                    $(Self::$wider(_) => GameKind::$wider_game,)?
                }
            }

            /// Reads exactly the JSON that this type writes for `game`.
            ///
            /// Plain `Deserialize` has to work out the game. It takes the first built-in game that
            /// fits, so there an empty action or list of events is Soccer's.
            pub fn from_json(game: GameKind, json: &Value) -> serde_json::Result<Self> {
                $(if game == GameKind::$wider_game {
                    return <$wider_type>::deserialize(json).map(Self::from);
                })?
                match game {
                    $(GameKind::$game => <$type>::deserialize(json).map(Self::$game),)+
                    GameKind::Plugin(kind) => {
                        <$plugin>::deserialize(json).map(|value| Self::Plugin(kind.with(value)))
                    }
                }
            }
        }

        $(impl From<$type> for $name {
            fn from(inner: $type) -> Self {
                Self::$game(inner)
            }
        })+

        #[allow(clippy::large_enum_variant)]
        const _: () = {
            type Target = $name;

            #[derive(Serialize, Deserialize)]
            #[serde(remote = "Target")]
            enum Compact {
                $($game($type),)+
                Plugin(OfPlugin<$plugin>),
                $($wider(Box<$wider_type>),)?
            }

            struct Readable;

            impl Readable {
                fn serialize<S: Serializer>(value: &Target, out: S) -> Result<S::Ok, S::Error> {
                    match value {
                        $(Target::$game(inner) => inner.serialize(out),)+
                        Target::Plugin(inner) => inner.value.serialize(out),
                        $(Target::$wider(inner) => inner.serialize(out),)?
                    }
                }

                fn deserialize<'de, D: Deserializer<'de>>(source: D) -> Result<Target, D::Error> {
                    let json = Value::deserialize(source)?;
                    // The form that names its game, such as `{"Soccer": …}`.
                    let named = Compact::deserialize(&json).ok();
                    let read = named.or_else(|| of_fitting_game(&json, Target::from_json));
                    read.ok_or_else(|| D::Error::custom(concat!("no game has this ", stringify!($name))))
                }
            }

            serde_by_format!($name);
        };
    };
}

/// Reads `json` as the first game's that writes it back the same, or else that can read it.
fn of_fitting_game<T: Serialize>(
    json: &Value,
    read: fn(GameKind, &Value) -> serde_json::Result<T>,
) -> Option<T> {
    let readings = GameKind::BUILT_IN.iter().filter_map(|game| read(*game, json).ok());
    readings.min_by_key(|reading| json!(reading) != *json)
}

per_game! {
    /// What one seat sees on a turn.
    Observation {
        Soccer(soccer::Observation),
        Rumble(rumble::Observation),
        Classic(classic::Observation),
        ; Plugin(AnyJson),
    }
}

per_game! {
    /// What one seat does on a turn.
    Action {
        Soccer(soccer::Action),
        Rumble(rumble::Action),
        Classic(classic::Action),
        ; Plugin(AnyJson),
        /// Of Soccer, with a message for the team.
        SoccerWithRadio(soccer::ActionWithRadio) of Soccer,
    }
}

impl From<soccer::ActionWithRadio> for Action {
    #[inline]
    fn from(whole: soccer::ActionWithRadio) -> Self {
        match whole.say {
            Some(_) => Self::SoccerWithRadio(Box::new(whole)),
            None => Self::Soccer(whole.action),
        }
    }
}

per_game! {
    /// Everything that a viewer sees on a turn.
    Frame {
        Soccer(soccer::Frame),
        Rumble(rumble::Frame),
        Classic(classic::Frame),
        ; Plugin(SceneFrame),
    }
}

per_game! {
    /// What happened between the frame before and this one.
    Events {
        Soccer(Vec<soccer::Event>),
        Rumble(Vec<rumble::Event>),
        Classic(Vec<classic::Event>),
        ; Plugin(Vec<Announcement>),
    }
}

/// *Unstable.*
impl Observation {
    /// The turn that it shows.
    pub fn turn(&self) -> u32 {
        match self {
            Self::Soccer(seen) => seen.turn,
            Self::Rumble(seen) => seen.turn,
            Self::Classic(seen) => seen.turn,
            Self::Plugin(seen) => u32::deserialize(&seen.value.0["turn"]).unwrap_or_default(),
        }
    }

    /// The variant and the settings that it shows, in a game that has a simulator.
    pub(crate) fn rules(&self) -> Option<(String, Settings)> {
        match self {
            Self::Soccer(seen) => soccer::Soccer::rules_seen(seen),
            Self::Rumble(seen) => rumble::Rumble::rules_seen(seen),
            Self::Classic(seen) => classic::Classic::rules_seen(seen),
            Self::Plugin(seen) => (seen.game.plugin().rules_seen)(&seen.value),
        }
    }

    /// A mistake of this seat's that its author should hear of.
    pub fn warning(&self) -> Option<&'static str> {
        match self {
            Self::Soccer(seen) => soccer::Soccer::warning_in(seen),
            Self::Rumble(seen) => rumble::Rumble::warning_in(seen),
            Self::Classic(seen) => classic::Classic::warning_in(seen),
            Self::Plugin(seen) => (seen.game.plugin().warning_in)(&seen.value),
        }
    }
}

/// *Unstable.*
impl Action {
    /// `None` for an action of another game.
    pub fn of_soccer(&self) -> Option<soccer::ActionWithRadio> {
        match self {
            Self::Soccer(action) => Some((*action).into()),
            Self::SoccerWithRadio(whole) => Some(**whole),
            _ => None,
        }
    }

    /// This action, with the commands of an `older` one that it does not replace.
    pub fn over(self, older: Self) -> Self {
        if let Some((newer, older)) = self.of_soccer().zip(older.of_soccer()) {
            return newer.over(older).into();
        }
        match (self, older) {
            (Self::Rumble(newer), Self::Rumble(older)) => newer.over(older).into(),
            (Self::Classic(newer), Self::Classic(older)) => newer.over(older).into(),
            (Self::Plugin(OfPlugin { game, value }), Self::Plugin(older)) => {
                Self::Plugin(game.with((game.plugin().over)(&value, &older.value)))
            }
            (newer, _) => newer,
        }
    }

    /// Only the commands that fire once.
    pub fn one_shots(self) -> Self {
        match self {
            Self::Soccer(action) => action.one_shots().into(),
            Self::SoccerWithRadio(action) => action.one_shots().into(),
            Self::Rumble(action) => action.one_shots().into(),
            Self::Classic(action) => action.one_shots().into(),
            Self::Plugin(OfPlugin { game, value }) => {
                Self::Plugin(game.with((game.plugin().one_shots)(&value)))
            }
        }
    }
}

impl Events {
    /// Whether nothing happened.
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Soccer(events) => events.is_empty(),
            Self::Rumble(events) => events.is_empty(),
            Self::Classic(events) => events.is_empty(),
            Self::Plugin(events) => events.value.is_empty(),
        }
    }
}
