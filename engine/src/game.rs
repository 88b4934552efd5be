//! The trait that every game implements.

use std::fmt::Debug;

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::controls::HumanControl;
use crate::fields::{FieldResult, Fields};
use crate::settings::{SettingSpec, Settings};
use crate::{Builds, Intervention};

/// The whole state of a match of one game, with its rules.
///
/// The state is cloned, saved and hashed. So it holds everything that decides the next turn, its
/// [`Rng`](crate::Rng) too. It must not hold a `HashMap`, whose order differs from run to run.
pub trait Game: Clone + Debug + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// The name in commands, messages and recordings: at most 24 of `a` to `z`, digits and `_`.
    const NAME: &str;
    /// The name that people see.
    const TITLE: &str;
    /// One sentence for the lobby.
    const ABOUT: &str;
    /// The names of its variants, in lower case. The default comes first.
    const VARIANTS: &[&str];
    /// The built-in players, weakest first. Every game also gets `idle`, which does nothing.
    const HOUSE_BOTS: &[(&str, BotFn<Self>)];
    /// The house bot that plays when nobody names one.
    const DEFAULT_OPPONENT: &str;
    /// House bots that think for a millisecond or more. A server runs them on other threads.
    const SLOW_BOTS: &[&str] = &[];
    /// What [`Game::count`] counts for each team.
    const STATISTICS: &[&str] = &[];
    /// Whether players come onto the field as they connect. A server then needs no lobby.
    const IS_WALK_ON: bool = false;
    /// Whether a person's chat during a match goes to the game, as an intent, and not to the room.
    const TAKES_CHAT: bool = false;
    /// What a player chooses before the match, in a game that has such a choice.
    const BUILDS: Option<Builds> = None;
    /// What a learning agent is rewarded for.
    const REWARD: Reward = Reward::Points;

    /// What one seat sees on a turn. Its JSON is an object.
    type Observation: Serialize + DeserializeOwned + JsonSchema;
    /// What one seat does on a turn.
    type Action: GameAction;
    /// What a viewer sees. For a plug-in it is a [`Scene`](crate::scene::Scene).
    type Frame;
    /// Something that happened. For a plug-in it is an [`Announcement`](crate::scene::Announcement).
    type Event;
    /// Turns a person's keys and clicks into actions.
    type HumanController: HumanControl<Observation = Self::Observation, Action = Self::Action>;

    /// The settings that users may give. Start each key with the game's name and a dot.
    fn setting_specs() -> Vec<SettingSpec> {
        Vec::new()
    }

    /// The settings that a match is played and recorded with. Those in `given` are in range.
    ///
    /// Add the defaults here, so that a later change of a default does not change a recording.
    fn settings_in_force(_variant: &str, given: &Settings) -> Result<Settings, StartError> {
        let mut own = given.clone();
        let specs = Self::setting_specs();
        own.0.retain(|key, _| specs.iter().any(|spec| spec.key == key));
        Ok(own)
    }

    /// The settings that come nearest to this many teams, in variants that leave the number open.
    fn settings_for_teams(_variant: &str, _teams: usize) -> Settings {
        Settings::default()
    }

    /// A sentence that says how a setting with several meanings was read.
    fn remark_on(_given: &Settings) -> Option<String> {
        None
    }

    /// Takes the periods in which nothing counts out of the settings in force.
    fn skip_waits(_settings: &mut Settings) {}

    /// The starting position, before any scenario.
    fn start(start: Start) -> Result<Self, StartError>;

    /// Changes the starting position as a scenario says.
    fn set_up_scenario(&mut self, _scenario: &mut Fields) -> FieldResult<()> {
        Ok(())
    }

    /// The team of each seat, in order from team 0, such as `[0, 0, 1, 1]`.
    ///
    /// A person is given a team's last free seat. So put special roles, such as a goalkeeper, first.
    fn lineup(&self) -> Vec<usize>;

    /// The simulated time of one turn.
    fn tick_ms(&self) -> u32 {
        100
    }

    /// The number of the turn that is played next. The first is 0.
    fn turn(&self) -> u32;

    /// Whether this is a period in which nothing counts. People who are ready may end it, with
    /// [`Intervention::NextPeriod`].
    fn is_warm_up(&self) -> bool {
        false
    }

    /// What `seat` sees now.
    fn observe(&self, seat: usize) -> Self::Observation;

    /// A mistake of this seat's that no single action shows, and that its author should hear of.
    fn warning_in(_seen: &Self::Observation) -> Option<&'static str> {
        None
    }

    /// What a viewer sees now.
    fn frame(&self) -> Self::Frame;

    /// Plays one turn, with an action for each seat. `None` is a seat that did not answer.
    fn step(&mut self, actions: &[Option<&Self::Action>], events: &mut Vec<Self::Event>);

    /// Makes a change that a coach or the server asks for. Returns whether it changed anything.
    /// Any number in it may be out of range.
    fn intervene(&mut self, _intervention: Intervention) -> bool {
        false
    }

    /// The variant and the settings that an observation shows, for bots that simulate.
    ///
    /// The simulator starts a match with these, and sets it up with the observation as its scenario.
    /// The observation's field `you` must be its seat. With `None`, the game has no simulator.
    fn rules_seen(_seen: &Self::Observation) -> Option<(String, Settings)> {
        None
    }

    /// In a simulation, the action that keeps `seat` going as it is seen to go.
    fn coast(&self, _seat: usize) -> Self::Action {
        Self::Action::default()
    }

    /// Before a simulation, takes from a seat's first action any command that is already under way.
    fn resume(&mut self, _seat: usize, _action: &Self::Action) {}

    /// Calls `add` with a statistic, a team and an amount, for the turn that gave `events`.
    fn count(&self, _events: &[Self::Event], _add: impl FnMut(&str, usize, i64)) {}

    /// The score and the leader as things stand.
    fn standing(&self) -> Standing;

    /// Why the match is over, such as `full_time`. It is `None` until then.
    fn ending(&self) -> Option<&'static str>;
}

/// A house bot. It sees only its seat's observation, and remembers nothing.
pub type BotFn<G> = fn(&<G as Game>::Observation) -> <G as Game>::Action;

/// A game's action. The default does nothing, and its JSON is what [`GameAction::read`] reads.
pub trait GameAction: Default + Serialize + DeserializeOwned + JsonSchema {
    /// Reads the action as a bot wrote it. [`Fields`] names a wrong field, and clamps numbers.
    fn read(fields: &mut Fields) -> FieldResult<Self>;

    /// Merges two actions that arrive in one turn. By default the newer one, `self`, counts alone.
    fn over(self, _older: Self) -> Self {
        self
    }

    /// What still counts of an action that arrives after a newer one. By default nothing does.
    fn one_shots(self) -> Self {
        Self::default()
    }
}

/// What a match starts from.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Start<'a> {
    /// One of [`Game::VARIANTS`].
    pub variant: &'a str,
    /// The seed of the match's [`Rng`](crate::Rng).
    pub seed: u64,
    /// What [`Game::settings_in_force`] gave.
    pub settings: &'a Settings,
}

impl<'a> Start<'a> {
    /// A start with these values.
    pub fn new(variant: &'a str, seed: u64, settings: &'a Settings) -> Self {
        Self { variant, seed, settings }
    }
}

/// Why a game cannot start.
#[derive(Debug, PartialEq)]
pub enum StartError {
    /// The game has no such variant.
    Variant,
    /// A setting does not fit the variant or the other settings.
    Setting {
        /// The setting's key.
        key: &'static str,
        /// The rest of a sentence that begins with the key.
        problem: String,
    },
}

/// How a match stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    /// Each team's goals or points.
    pub score: Vec<i64>,
    /// The team that wins if the match ends now. `None` is a draw.
    pub winner: Option<usize>,
}

impl Standing {
    /// The highest score wins, and a shared one draws.
    pub fn by_score(score: &[i64]) -> Self {
        let best = score.iter().max();
        let mut leaders = (0..score.len()).filter(|team| score.get(*team) == best);
        Self { winner: leaders.next().filter(|_| leaders.next().is_none()), score: score.to_vec() }
    }
}

/// What a learning agent is rewarded for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reward {
    /// It gains 1 for each point of its team, and loses 1 for each point of the other team.
    Points,
    /// It gains 1 if its team wins the match, and loses 1 if another team does.
    Win,
}
