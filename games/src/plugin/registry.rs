//! The plug-ins that this program knows.
//!
//! The list belongs to the whole process, because a datagram or a recording holds only a game's name.

use std::fmt;
use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{OfPlugin, Plugin, is_game_name};
use crate::{GameKind, SetupError};

/// The most names of other programs' plug-ins that are remembered. They come from the network.
const MAX_UNREGISTERED: usize = 256;

struct Registry {
    games: &'static [GameKind],
    names: &'static [&'static str],
    /// Plug-ins that a server or a recording has named, and that this program does not have.
    unregistered: Vec<PluginKind>,
}

static REGISTRY: RwLock<Registry> = RwLock::new(Registry {
    games: GameKind::BUILT_IN,
    names: &["soccer", "rumble", "classic"],
    unregistered: Vec::new(),
});

fn read() -> RwLockReadGuard<'static, Registry> {
    REGISTRY.read().unwrap_or_else(PoisonError::into_inner)
}

fn write() -> RwLockWriteGuard<'static, Registry> {
    REGISTRY.write().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn listed_games() -> &'static [GameKind] {
    read().games
}

pub(crate) fn listed_names() -> &'static [&'static str] {
    read().names
}

/// Another game already has this name.
#[derive(Debug, thiserror::Error)]
#[error("two games have the name `{0}`; give one of them another `NAME`")]
pub struct NameTaken(&'static str);

/// Adds a game to [`GameKind::all`], for the rest of the process. Call it once, at the start.
pub fn register(plugin: Plugin) -> Result<GameKind, NameTaken> {
    let mut registry = write();
    let name = plugin.info.name;
    if registry.names.contains(&name) {
        return Err(NameTaken(name));
    }
    let game = GameKind::Plugin(PluginKind(Box::leak(Box::new(plugin))));
    registry.games = [registry.games, &[game]].concat().leak();
    registry.names = [registry.names, &[name]].concat().leak();
    Ok(game)
}

/// Which plug-in something belongs to.
#[derive(Clone, Copy)]
pub struct PluginKind(&'static Plugin);

impl PluginKind {
    /// The game's name.
    pub fn name(self) -> &'static str {
        self.0.info.name
    }

    /// The registered plug-in of this name, or else one that stands in for it.
    pub(crate) fn named(name: &str) -> Result<Self, SetupError> {
        let unknown = || SetupError::Game(name.to_owned());
        match listed_games().iter().find(|game| game.name() == name) {
            Some(GameKind::Plugin(kind)) => return Ok(*kind),
            None if is_game_name(name) => {}
            _ => return Err(unknown()),
        }
        let mut registry = write();
        if let Some(kind) = registry.unregistered.iter().find(|kind| kind.name() == name) {
            return Ok(*kind);
        }
        if registry.unregistered.len() == MAX_UNREGISTERED {
            return Err(unknown());
        }
        let kind = Self(Box::leak(Box::new(Plugin::name_only(name.to_owned().leak()))));
        registry.unregistered.push(kind);
        Ok(kind)
    }

    pub(crate) fn plugin(self) -> &'static Plugin {
        self.0
    }

    pub(crate) fn with<T>(self, value: T) -> OfPlugin<T> {
        OfPlugin { game: self, value }
    }
}

impl PartialEq for PluginKind {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for PluginKind {}

impl fmt::Debug for PluginKind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name())
    }
}

impl Serialize for PluginKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for PluginKind {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        Self::named(&String::deserialize(source)?).map_err(D::Error::custom)
    }
}
