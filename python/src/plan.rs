//! What all the worlds of a batch share, checked once.

use botliga_games::settings::Settings;
use botliga_games::text::{quoted, suggestion};
use botliga_games::{Action, Reward};
use botliga_games::{GameKind, HouseBot, MAX_SEED, Match, NEWEST_RULES, RULES_SETTING, Setup};
use pyo3::PyResult;
use serde_json::{Value, json};

use crate::encoding::EncoderInput;
use crate::options::{self, Options};
use crate::value_error;

const MAX_REPEAT: u32 = 1000;
/// How many seeds are tried for a scenario. Some put the robots that it leaves out in the way.
const SEEDS_TO_TRY: u64 = 1000;

/// Who plays a seat.
#[derive(Clone, Copy)]
pub enum Driver {
    /// With its row in the arrays.
    Learner(usize),
    House(HouseBot),
}

#[derive(Clone)]
pub struct Plan {
    pub setup: Setup,
    scenarios: Vec<Value>,
    /// The team of each seat.
    pub lineup: Vec<usize>,
    pub drivers: Vec<Driver>,
    /// The seat of each row.
    pub learners: Vec<usize>,
    /// Each row's build, in a game that has builds.
    pub builds: Vec<Value>,
    /// Each row's action on turn 0, which declares its build.
    pub build_actions: Vec<Action>,
    are_builds_given: bool,
    pub observation_size: usize,
    pub action_size: usize,
    pub reward: Reward,
    pub shaping: f64,
    pub repeat: u32,
    pub max_steps: Option<u32>,
    pub end_on_goal: bool,
}

impl Plan {
    /// With `one_seat`, only the last of the seats that the options choose is a learner's.
    /// `saved_rules` is the version of the rules of a state that is being loaded.
    pub fn new(
        game: GameKind,
        options: &Options,
        one_seat: bool,
        saved_rules: Option<u32>,
        warnings: &mut Vec<String>,
    ) -> PyResult<Self> {
        let loaded = options::read_settings(game, &options.settings)?;
        warnings.extend(loaded.warnings.iter().map(ToString::to_string));
        let settings = match saved_rules {
            Some(version) => under_saved_rules(loaded.settings, version)?,
            None => loaded.settings,
        };
        let setup = Setup::new(game, options.variant.as_deref(), &settings);
        let setup = setup.map_err(value_error)?.without_waits();
        let sample = Match::new(setup.clone()).map_err(value_error)?;
        let lineup = sample.state().lineup();
        let mut learners = choose_learners(options, &lineup)?;
        if one_seat {
            learners.drain(..learners.len() - 1);
        }
        check_episode(game, options)?;
        let input = EncoderInput::try_of(sample.state())
            .ok_or_else(|| value_error(format!("{game} has no environment")))?;
        let drivers = choose_drivers(game, options, &lineup, &learners)?;
        let builds = choose_builds(game, options, learners.len(), warnings)?;
        let declare = |build| game.read_action(&json!({"build": build}), &mut Vec::new());
        let plan = Self {
            drivers,
            build_actions: builds
                .iter()
                .map(declare)
                .collect::<Result<_, _>>()
                .map_err(value_error)?,
            builds,
            are_builds_given: !options.build.is_null(),
            observation_size: input.observation_size(),
            action_size: input.action_size(),
            reward: game.reward(),
            shaping: options.shaping,
            repeat: options.repeat.unwrap_or(1),
            max_steps: options.max_steps,
            end_on_goal: options.end_on_goal,
            scenarios: Vec::new(),
            setup,
            lineup,
            learners,
        };
        plan.with_scenarios(&options.scenario, warnings)
    }

    pub fn with_scenarios(&self, option: &Value, warnings: &mut Vec<String>) -> PyResult<Self> {
        let scenarios = options::as_list(option).iter().map(options::inline_or_file);
        let plan = Self { scenarios: scenarios.collect::<PyResult<_>>()?, ..self.clone() };
        for scenario in &plan.scenarios {
            let sample = plan.start_from(Some(scenario), 0)?;
            let ignored = sample.scenario_warnings().iter();
            warnings.extend(ignored.map(|warning| format!("in the scenario, {warning}")));
            if plan.are_builds_given && sample.state().turn() > 0 {
                return Err(value_error(
                    "the scenario starts in the fight, when it is too late for `build`; \
                     give its robots a `spec` instead",
                ));
            }
        }
        Ok(plan)
    }

    pub fn teams(&self) -> usize {
        self.lineup.last().map_or(0, |team| team + 1)
    }

    /// The numbers that one world's observations take.
    pub fn observations_len(&self) -> usize {
        self.learners.len() * self.observation_size
    }

    /// The seed also picks among the scenarios.
    pub fn start(&self, seed: u64) -> PyResult<Match> {
        let index = seed % self.scenarios.len().max(1) as u64;
        self.start_from(self.scenarios.get(index as usize), seed)
    }

    fn start_from(&self, scenario: Option<&Value>, seed: u64) -> PyResult<Match> {
        let attempt = |offset: u64| {
            let setup = self.setup.with_seed((seed + offset) & MAX_SEED);
            Match::new(Setup { scenario: scenario.cloned(), ..setup })
        };
        attempt(0).or_else(|error| {
            (1..SEEDS_TO_TRY).find_map(|offset| attempt(offset).ok()).ok_or(value_error(error))
        })
    }
}

/// A saved state keeps its own rules, unless the settings ask for others.
fn under_saved_rules(settings: Settings, saved: u32) -> PyResult<Settings> {
    match settings.whole(RULES_SETTING.key) {
        _ if saved > NEWEST_RULES => Err(value_error(format!(
            "the state was saved under rules {saved}, and this Botliga knows up to {NEWEST_RULES}; \
             install a newer one"
        ))),
        Some(named) if named != i64::from(saved) => Err(value_error(format!(
            "the state was saved under rules {saved}, and this environment's settings name rules \
             {named}; leave `rules` out of the settings, or set it to {saved}"
        ))),
        _ => Ok(settings.with_rules_version(saved)),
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
    Ok(())
}

fn choose_learners(options: &Options, lineup: &[usize]) -> PyResult<Vec<usize>> {
    let all = 0..lineup.len();
    match (&options.seats, options.team) {
        (Some(_), Some(_)) => Err(value_error("give either seats or a team, not both")),
        (Some(seats), None) => {
            let is_new = |row: usize| !seats[..row].contains(&seats[row]);
            let are_real = seats.iter().all(|seat| all.contains(seat));
            if seats.is_empty() || !are_real || !(0..seats.len()).all(is_new) {
                let last = lineup.len() - 1;
                return Err(value_error(format!(
                    "seats must be different numbers from 0 to {last}, not {seats:?}"
                )));
            }
            Ok(seats.clone())
        }
        (None, None) if options.opponent.is_none() => Ok(all.collect()),
        (None, team) => {
            let (team, last) = (team.unwrap_or(0), lineup[lineup.len() - 1]);
            if team > last {
                return Err(value_error(format!("team must be from 0 to {last}, not {team}")));
            }
            Ok(all.filter(|seat| lineup[*seat] == team).collect())
        }
    }
}

fn choose_drivers(
    game: GameKind,
    options: &Options,
    lineup: &[usize],
    learners: &[usize],
) -> PyResult<Vec<Driver>> {
    let opponent = house_bot(game, options.opponent.as_deref())?;
    let teammate = house_bot(game, options.teammate.as_deref())?;
    let has_learner = |team: usize| learners.iter().any(|seat| lineup[*seat] == team);
    let driver = |seat: usize| match learners.iter().position(|learner| *learner == seat) {
        Some(row) => Driver::Learner(row),
        None if has_learner(lineup[seat]) => Driver::House(teammate),
        None => Driver::House(opponent),
    };
    Ok((0..lineup.len()).map(driver).collect())
}

fn house_bot(game: GameKind, name: Option<&str>) -> PyResult<HouseBot> {
    let name = name.unwrap_or(game.default_opponent());
    HouseBot::named(game, name).ok_or_else(|| {
        let known = game.house_bots();
        let (list, hint) = (known.join(", "), suggestion(name, known));
        value_error(format!("{game} has no house bot {}; it has {list}{hint}", quoted(name)))
    })
}

fn choose_builds(
    game: GameKind,
    options: &Options,
    rows: usize,
    warnings: &mut Vec<String>,
) -> PyResult<Vec<Value>> {
    let given = options::as_list(&options.build);
    let builds = match game.builds() {
        Some(builds) => builds,
        None if given.is_empty() => return Ok(Vec::new()),
        None => return Err(value_error(format!("build is for rumble, not {game}"))),
    };
    let read = given.iter().map(|build| options::read_build(build, builds, warnings));
    let read: Vec<Value> = read.collect::<PyResult<_>>()?;
    match read.as_slice() {
        [] => Ok(vec![(builds.stock)(); rows]),
        [for_all] => Ok(vec![for_all.clone(); rows]),
        several if several.len() == rows => Ok(read),
        several => Err(value_error(format!(
            "give one build, or one for each of the {rows} seats that you play, not {}",
            several.len()
        ))),
    }
}
