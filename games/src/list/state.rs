//! The state of a match of any game.

use arrayvec::ArrayVec;
use botliga_engine::fields::{FieldResult, Fields};
use botliga_engine::{Game, Intervention, MAX_SEATS, Standing, Start};

use super::{Action, Events, Frame, GameKind, HouseBot, Observation};
use crate::classic::Classic;
use crate::plugin::PluginState;
use crate::rumble::Rumble;
use crate::soccer::{Soccer, StateView};
use crate::{Setup, SetupError};

/// *Unstable.* The whole state of a game, which can be cloned, saved and restored.
#[derive(Clone, Debug, PartialEq)]
#[allow(private_interfaces, missing_docs, clippy::large_enum_variant)]
pub enum State {
    Soccer(Soccer),
    Rumble(Rumble),
    /// Boxed, since it is far larger than the others.
    Classic(Box<Classic>),
    Plugin(PluginState),
}

/// Evaluates `$body` with `$game` as the state of whichever game it is.
macro_rules! with_game {
    ($state:expr, $game:ident => $body:expr) => {
        match $state {
            State::Soccer($game) => $body,
            State::Rumble($game) => $body,
            State::Classic($game) => $body,
            State::Plugin(PluginState { rules: $game, .. }) => $body,
        }
    };
}

impl State {
    pub(crate) fn start(setup: &Setup) -> Result<Self, SetupError> {
        let start = Start::new(&setup.variant, setup.seed, &setup.settings);
        let started = match setup.game {
            GameKind::Soccer => Soccer::start(start).map(Self::Soccer),
            GameKind::Rumble => Rumble::start(start).map(Self::Rumble),
            GameKind::Classic => Classic::start(start).map(Box::new).map(Self::Classic),
            GameKind::Plugin(kind) => PluginState::start(kind, start).map(Self::Plugin),
        };
        started.map_err(|error| SetupError::from_game(error, setup.game, &setup.variant))
    }

    pub(crate) fn set_up_scenario(&mut self, scenario: &mut Fields) -> FieldResult<()> {
        with_game!(self, game => game.set_up_scenario(scenario))
    }

    /// The team of each seat.
    pub fn lineup(&self) -> Vec<usize> {
        with_game!(self, game => game.lineup())
    }

    /// The simulated time of one turn.
    pub fn tick_ms(&self) -> u32 {
        with_game!(self, game => game.tick_ms())
    }

    /// The number of the turn that is played next.
    pub fn turn(&self) -> u32 {
        with_game!(self, game => game.turn())
    }

    /// Whether this is a period in which nothing counts.
    pub fn is_warm_up(&self) -> bool {
        with_game!(self, game => game.is_warm_up())
    }

    /// What `seat` sees.
    pub fn observe(&self, seat: usize) -> Observation {
        match self {
            Self::Soccer(game) => game.observe(seat).into(),
            Self::Rumble(game) => game.observe(seat).into(),
            Self::Classic(game) => game.observe(seat).into(),
            Self::Plugin(state) => Observation::Plugin(state.game.with(state.rules.observe(seat))),
        }
    }

    /// What `seat` would see if nothing were hidden or blurred.
    pub fn observe_exactly(&self, seat: usize) -> Observation {
        match self {
            Self::Soccer(game) => game.exact_observation(seat).into(),
            _ => self.observe(seat),
        }
    }

    /// What a viewer sees.
    pub fn frame(&self) -> Frame {
        match self {
            Self::Soccer(game) => game.frame().into(),
            Self::Rumble(game) => game.frame().into(),
            Self::Classic(game) => game.frame().into(),
            Self::Plugin(state) => Frame::Plugin(state.game.with(state.rules.frame())),
        }
    }

    /// What `bot` would do in `seat`.
    pub fn house_action(&self, bot: HouseBot, seat: usize) -> Action {
        match self {
            Self::Soccer(game) => bot.act_in::<Soccer>(&game.observe(seat)).into(),
            Self::Rumble(game) => bot.act_in::<Rumble>(&game.observe(seat)).into(),
            Self::Classic(game) => bot.act_in::<Classic>(&game.observe(seat)).into(),
            Self::Plugin(state) => {
                Action::Plugin(state.game.with(state.rules.house_action(bot, seat)))
            }
        }
    }

    /// Gives `take` each of `seats` with its [`State::house_action`]. The seats are of one team,
    /// so a bot can do their common work once.
    pub fn team_actions(
        &self,
        bot: HouseBot,
        seats: &[usize],
        mut take: impl FnMut(usize, Action),
    ) {
        if let Self::Soccer(game) = self
            && let Some(actions) = game.planned_actions(bot.name(), seats)
        {
            return seats.iter().zip(actions).for_each(|(seat, action)| take(*seat, action.into()));
        }
        for seat in seats {
            take(*seat, self.house_action(bot, *seat));
        }
    }

    /// Plays one turn, and replaces `events`. An action of another game is no action.
    pub fn step<'a>(
        &mut self,
        actions: impl Iterator<Item = Option<&'a Action>>,
        events: &mut Events,
    ) {
        /// The old list of events, emptied. It is used again, so that a step allocates nothing.
        macro_rules! emptied {
            ($variant:ident) => {{
                if !matches!(events, Events::$variant(_)) {
                    *events = Events::$variant(Vec::new());
                }
                let Events::$variant(list) = events else { return };
                list.clear();
                list
            }};
        }
        macro_rules! step_as {
            ($variant:ident, $game:ident) => {{
                let own = actions.map(|action| match action {
                    Some(Action::$variant(action)) => Some(action),
                    _ => None,
                });
                $game.step(&own.collect::<ArrayVec<_, MAX_SEATS>>(), emptied!($variant));
            }};
        }
        match self {
            // Not by `Game::step`, which would need a copy of each action that says nothing.
            Self::Soccer(game) => {
                let mut commands = ArrayVec::<_, MAX_SEATS>::new();
                for (seat, action) in actions.enumerate() {
                    commands.push(match action {
                        Some(Action::Soccer(action)) => Some(action),
                        Some(Action::SoccerWithRadio(whole)) => {
                            game.say(seat, whole.say);
                            Some(&whole.action)
                        }
                        _ => None,
                    });
                }
                game.play_turn(&commands, emptied!(Soccer));
            }
            Self::Rumble(game) => step_as!(Rumble, game),
            Self::Classic(game) => step_as!(Classic, game),
            Self::Plugin(state) => *events = state.step(actions),
        }
    }

    pub(crate) fn coast(&self, seat: usize) -> Action {
        match self {
            Self::Soccer(game) => game.coast(seat).into(),
            Self::Rumble(game) => game.coast(seat).into(),
            Self::Classic(game) => game.coast(seat).into(),
            Self::Plugin(state) => Action::Plugin(state.game.with(state.rules.coast(seat))),
        }
    }

    pub(crate) fn resume(&mut self, seat: usize, action: &Action) {
        match (self, action) {
            (Self::Soccer(game), _) => game.resume(seat, &action.of_soccer().unwrap_or_default()),
            (Self::Rumble(game), Action::Rumble(action)) => game.resume(seat, action),
            (Self::Classic(game), Action::Classic(action)) => game.resume(seat, action),
            (Self::Plugin(state), Action::Plugin(action)) => {
                state.rules.resume(seat, &action.value)
            }
            _ => {}
        }
    }

    pub(crate) fn intervene(&mut self, intervention: Intervention) -> bool {
        with_game!(self, game => game.intervene(intervention))
    }

    pub(crate) fn count(&self, events: &Events, mut add: impl FnMut(&str, usize, i64)) {
        match (self, events) {
            (Self::Soccer(game), Events::Soccer(events)) => game.count(events, add),
            (Self::Rumble(game), Events::Rumble(events)) => game.count(events, add),
            (Self::Classic(game), Events::Classic(events)) => game.count(events, add),
            (Self::Plugin(state), Events::Plugin(events)) => {
                state.rules.count(&events.value, &mut add);
            }
            _ => {}
        }
    }

    pub(crate) fn standing(&self) -> Standing {
        with_game!(self, game => game.standing())
    }

    /// The team that wins if the match ends now.
    pub fn leader(&self) -> Option<usize> {
        self.standing().winner
    }

    /// Each team's goals or points.
    pub fn score(&self) -> Vec<i64> {
        self.standing().score
    }

    /// Why the match is over, once it is.
    pub fn ending(&self) -> Option<&'static str> {
        with_game!(self, game => game.ending())
    }

    /// The commands that go on for `seat` if its next action leaves them out. *Unstable.*
    pub fn standing_action(&self, seat: usize) -> Action {
        match self {
            Self::Soccer(game) => game.standing_action(seat).into(),
            Self::Rumble(game) => game.standing_action(seat).into(),
            Self::Classic(game) => game.standing_action(seat).into(),
            Self::Plugin(state) => GameKind::Plugin(state.game).no_action(),
        }
    }

    /// A quick way to read a Soccer state. It is `None` for another game.
    pub fn soccer_view(&self) -> Option<StateView<'_>> {
        match self {
            Self::Soccer(game) => Some(StateView::exact(game)),
            _ => None,
        }
    }
}
