//! What a game gives the match core.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::controls::HumanControl;
use crate::fields::{FieldResult, Fields};
use crate::settings::{SettingSpec, Settings};
use crate::{Intervention, Setup, SetupError};

/// A game's whole state: rules, positions, standing commands and the generator.
pub(crate) trait Game: Clone + Serialize + DeserializeOwned + 'static {
    /// The default comes first.
    const VARIANTS: &[&str];
    const HOUSE_BOTS: &[(&str, BotFn<Self>)];
    /// What a result's statistics count for each team.
    const STATISTICS: &[&str];
    /// Players come onto the field as they connect, so a server needs no lobby and no house bots.
    const IS_WALK_ON: bool = false;

    /// The fields that rules 2 added to the state. The game's own serde form must skip them.
    type Additions: Serialize + DeserializeOwned;
    type Observation;
    type Action: Command;
    type Frame;
    type Event;
    type HumanController: HumanControl<Observation = Self::Observation, Action = Self::Action>;

    fn setting_specs() -> Vec<SettingSpec>;

    /// Every setting of the game: those `given`, which are in range, and the variant's defaults.
    /// `given` names the version of the rules.
    fn settings_in_force(variant: &str, given: &Settings) -> Result<Settings, SetupError>;

    /// The settings that come nearest to this many teams, in variants that leave the number open.
    fn settings_for_teams(_variant: &str, _teams: usize) -> Settings {
        Settings::default()
    }

    /// How a setting that has several meanings was read.
    fn remark_on(_given: &Settings) -> Option<String> {
        None
    }

    /// Takes the periods in which nothing counts out of the settings in force.
    fn skip_waits(_settings: &mut Settings) {}

    /// The starting position, before any scenario.
    fn start(setup: &Setup) -> Result<Self, SetupError>;

    /// `None` under rules 1.
    fn additions(&self) -> Option<&Self::Additions>;

    fn restore_additions(&mut self, additions: Self::Additions);

    /// Changes the starting position as a scenario says.
    fn stage(&mut self, scenario: &mut Fields) -> FieldResult<()>;

    /// The team of each seat.
    fn lineup(&self) -> Vec<usize>;

    fn tick_ms(&self) -> u32;

    fn turn(&self) -> u32;

    fn observe(&self, seat: usize) -> Self::Observation;

    /// A mistake of this seat's that no single action shows, and that its author should hear of.
    fn warning_in(_seen: &Self::Observation) -> Option<&'static str> {
        None
    }

    fn frame(&self) -> Self::Frame;

    /// Plays one turn. `None` is a seat that did not answer. Any number may be out of range.
    fn step(&mut self, actions: &[Option<&Self::Action>], events: &mut Vec<Self::Event>);

    /// Returns whether it changed anything. Any number may be out of range.
    fn intervene(&mut self, intervention: Intervention) -> bool;

    /// Calls `add` with a statistic, a team and an amount, for the turn that gave `events`.
    fn count(&self, events: &[Self::Event], add: impl FnMut(&str, usize, i64));

    /// The score and the leader as things stand.
    fn standing(&self) -> Standing;

    /// Why the match is over, once it is.
    fn ending(&self) -> Option<&'static str>;
}

/// A house bot. It sees only its seat's observation and remembers nothing.
pub(crate) type BotFn<G> = fn(&<G as Game>::Observation) -> <G as Game>::Action;

/// A game's action.
pub(crate) trait Command: Default {
    fn read(fields: &mut Fields) -> FieldResult<Self>;

    /// This action, with the commands of an `older` one that it does not replace.
    fn over(self, older: Self) -> Self;

    /// Only the commands that fire once.
    fn one_shots(self) -> Self;
}

pub(crate) struct Standing {
    pub score: Vec<i64>,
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
