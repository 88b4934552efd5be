//! What all the worlds of a batch share, checked once.

use botliga_games::{Action, GameKind, Reward, Setup};
use pyo3::PyResult;
use serde_json::Value;

use crate::encoding::EncoderInput;
use crate::options::Options;
use crate::players::{Mix, Player, WantedPlayers, house_bot};
use crate::seats::{self, Driver};
use crate::starts::Starts;
use crate::{events, value_error};

pub const MAX_REPEAT: u32 = 1000;

#[derive(Clone)]
pub struct Plan {
    pub starts: Starts,
    /// The team of each seat.
    pub lineup: Vec<usize>,
    pub drivers: Vec<Driver>,
    /// The seats that players have, in groups of one team and one driver.
    pub played_seats: Vec<(Driver, Vec<usize>)>,
    /// The seat of each row.
    pub learners: Vec<usize>,
    pub opponents: Mix,
    pub teammate: Player,
    /// Each row's build, in a game that has builds.
    pub builds: Vec<Value>,
    /// Each row's action on turn 0, which declares its build.
    pub declarations: Vec<Action>,
    /// The same for an opposing team. If it is empty, each opponent declares its own.
    pub opponent_declarations: Vec<Action>,
    are_builds_given: bool,
    pub observation_size: usize,
    pub action_size: usize,
    pub referee: bool,
    pub masks: bool,
    /// Empty unless events are counted.
    pub event_names: &'static [&'static str],
    pub reward: Reward,
    pub shaping: f64,
    pub repeat: u32,
    pub max_steps: Option<u32>,
    pub end_on_goal: bool,
}

impl Plan {
    /// `saved_rules` is the version of the rules of a state that is being loaded.
    pub fn new(
        game: GameKind,
        options: &Options,
        WantedPlayers(opponents, teammate): &WantedPlayers,
        saved_rules: Option<u32>,
        warnings: &mut Vec<String>,
    ) -> PyResult<Self> {
        let starts = Starts::new(game, options, saved_rules, warnings)?;
        let (drill, sample) = (starts.drill.as_ref(), starts.start(0)?);
        let lineup = sample.state().lineup();
        let learners = seats::choose_learners(options, &lineup, !opponents.is_empty(), drill)?;
        check_episode(game, options)?;
        let input = EncoderInput::try_of(sample.state())
            .ok_or_else(|| value_error(format!("{game} has no environment")))?;
        let given_builds = seats::read_builds(game, &options.build, warnings)?;
        let builds = seats::builds_by_row(game, given_builds, learners.len())?;
        let opponent_builds = seats::read_builds(game, &options.opponent_build, warnings)?;
        let declare = |builds: &[Value]| -> PyResult<Vec<Action>> {
            builds.iter().map(|build| seats::declaration(game, build)).collect()
        };
        let usual_opponent = drill.map_or(game.default_opponent(), |drill| drill.opponents);
        let drivers = seats::choose_drivers(&lineup, &learners, drill);
        let plan = Self {
            played_seats: seats::group_played_seats(&lineup, &drivers),
            drivers,
            opponents: Mix::new(game, opponents, usual_opponent)?,
            teammate: match teammate {
                Some(wanted) => Player::new(game, wanted)?,
                None => Player::House(house_bot(game, game.default_opponent())?),
            },
            declarations: declare(&builds)?,
            opponent_declarations: declare(&opponent_builds)?,
            builds,
            are_builds_given: !(options.build.is_null() && options.opponent_build.is_null()),
            observation_size: input.observation_size(options.referee),
            action_size: input.action_size(),
            referee: options.referee,
            masks: options.masks,
            event_names: if options.events { events::names(game) } else { &[] },
            reward: game.reward(),
            shaping: options.shaping,
            repeat: options.repeat.unwrap_or(1),
            max_steps: options.max_steps,
            end_on_goal: options.end_on_goal,
            starts,
            lineup,
            learners,
        };
        for player in plan.opponents.players().chain([&plan.teammate]) {
            if let Player::Policy(policy) = player {
                policy.check_fit(game, &plan.setup().variant, &input)?;
            }
        }
        plan.checked_for_late_builds()
    }

    pub fn with_scenarios(&self, option: &Value, warnings: &mut Vec<String>) -> PyResult<Self> {
        let starts = self.starts.only_from(option, warnings)?;
        Self { starts, ..self.clone() }.checked_for_late_builds()
    }

    pub fn setup(&self) -> &Setup {
        &self.starts.setup
    }

    pub fn teams(&self) -> usize {
        self.lineup.last().map_or(0, |team| team + 1)
    }

    /// The numbers that one world's observations take.
    pub fn observations_len(&self) -> usize {
        self.learners.len() * self.observation_size
    }

    /// How many seats of its team come before `seat`.
    pub fn place_in_team(&self, seat: usize) -> usize {
        self.lineup[..seat].iter().filter(|team| **team == self.lineup[seat]).count()
    }

    fn checked_for_late_builds(self) -> PyResult<Self> {
        if self.are_builds_given && self.starts.samples()?.iter().any(|it| it.state().turn() > 0) {
            return Err(value_error(
                "the scenario starts in the fight, when it is too late for `build`; \
                 give its robots a `spec` instead",
            ));
        }
        Ok(self)
    }
}

fn check_episode(game: GameKind, options: &Options) -> PyResult<()> {
    if let Some(repeat) = options.repeat.filter(|repeat| !(1..=MAX_REPEAT).contains(repeat)) {
        return Err(value_error(format!("repeat must be from 1 to {MAX_REPEAT}, not {repeat}")));
    }
    if options.max_steps == Some(0) {
        return Err(value_error("max_steps must be 1 or more, or None for no limit"));
    }
    if options.end_on_goal && game.reward() != Reward::Points {
        return Err(value_error(format!("end_on_goal is not for {game}, which has no goals")));
    }
    if options.referee && game != GameKind::Soccer {
        return Err(value_error(format!("referee is for soccer, not {game}")));
    }
    Ok(())
}
