//! How each episode starts: with which settings, and from which position.

use std::path::Path;

use botliga_games::settings::{Setting, Settings};
use botliga_games::soccer::StateView;
use botliga_games::text::{quoted, suggestion};
use botliga_games::{GameKind, MAX_SEED, Match, NEWEST_RULES, RULES_SETTING, Rng, Setup};
use botliga_runner::{Drill, built_in_drills};
use pyo3::PyResult;
use serde_json::{Value, json};

use crate::options::{self, Options};
use crate::value_error;

/// How many seeds are tried for a scenario. Some put the robots that it leaves out in the way.
const SEEDS_TO_TRY: u64 = 1000;
/// Keeps these draws apart from the other things that a seed decides.
const SEED_SALT: u64 = 0x7374_6172_7473;

#[derive(Clone)]
pub struct Starts {
    pub setup: Setup,
    pub drill: Option<Drill>,
    /// Only the settings that were given, since others follow from them.
    given: Settings,
    /// A key, and its least and greatest value.
    ranges: Vec<(String, [Setting; 2])>,
    scenarios: Vec<Value>,
    /// The share of episodes that start from random places.
    open_play: f64,
}

impl Starts {
    /// `saved_rules` is the version of the rules of a state that is being loaded.
    pub fn new(
        game: GameKind,
        options: &Options,
        saved_rules: Option<u32>,
        warnings: &mut Vec<String>,
    ) -> PyResult<Self> {
        let loaded = options::read_settings(game, &options.settings)?;
        warnings.extend(loaded.warnings.iter().map(ToString::to_string));
        let given = match saved_rules {
            Some(version) => under_saved_rules(loaded.settings, version)?,
            None => loaded.settings,
        };
        let drill = read_drill(game, options, warnings)?;
        let setup = match &drill {
            Some(drill) => drill.setup.clone(),
            None => make_setup(game, options.variant.as_deref(), &given)?,
        };
        if !(0.0..=1.0).contains(&options.open_play) {
            return Err(value_error("open_play is a share of the episodes, from 0 to 1"));
        }
        if options.open_play > 0.0 && game != GameKind::Soccer {
            return Err(value_error(format!("open_play is for soccer, not {game}")));
        }
        let ranges = options.setting_ranges.iter().flatten();
        let ranges = ranges.map(|(key, ends)| Ok((key.clone(), read_range(game, key, ends)?)));
        let ranges = ranges.collect::<PyResult<_>>()?;
        let starts =
            Self { setup, drill, given, ranges, scenarios: vec![], open_play: options.open_play };
        starts.with_scenarios(&options.scenario, warnings)
    }

    /// The same, but every episode starts from one of these scenarios.
    pub fn only_from(&self, scenarios: &Value, warnings: &mut Vec<String>) -> PyResult<Self> {
        Self { open_play: 0.0, ..self.clone() }.with_scenarios(scenarios, warnings)
    }

    /// The first match of each scenario, or else a usual one.
    pub fn samples(&self) -> PyResult<Vec<Match>> {
        let without_open_play = Self { open_play: 0.0, ..self.clone() };
        (0..self.scenarios.len().max(1) as u64).map(|seed| without_open_play.start(seed)).collect()
    }

    /// The seed also picks among the scenarios.
    pub fn start(&self, seed: u64) -> PyResult<Match> {
        if let Some(drill) = &self.drill {
            return drill.start_match(seed).map_err(value_error);
        }
        let mut rng = Rng::new(seed ^ SEED_SALT);
        let setup = self.draw_setup(&mut rng)?;
        if random_share(&mut rng) < self.open_play {
            return start_in_open_play(setup.with_seed(seed), &mut rng);
        }
        let scenario = self.scenarios.get((seed % self.scenarios.len().max(1) as u64) as usize);
        first_success(|offset| Setup {
            scenario: scenario.cloned(),
            ..setup.with_seed((seed + offset) & MAX_SEED)
        })
    }

    fn with_scenarios(mut self, option: &Value, warnings: &mut Vec<String>) -> PyResult<Self> {
        let scenarios = options::as_list(option).iter().map(options::inline_or_file);
        self.scenarios = scenarios.collect::<PyResult<_>>()?;
        if self.drill.is_some() && !self.scenarios.is_empty() {
            return Err(value_error("a drill has its own start, so leave out `scenario`"));
        }
        for (scenario, sample) in self.scenarios.iter().zip(self.samples()?) {
            let ignored = sample.scenario_warnings().iter();
            warnings.extend(ignored.map(|warning| format!("in the scenario, {warning}")));
            if self.ranges.is_empty() {
                refuse_other_caps(scenario, &sample)?;
            }
        }
        Ok(self)
    }

    fn draw_setup(&self, rng: &mut Rng) -> PyResult<Setup> {
        if self.ranges.is_empty() {
            return Ok(self.setup.clone());
        }
        let mut settings = self.given.clone();
        for (key, ends) in &self.ranges {
            let drawn = match *ends {
                [Setting::Whole(least), Setting::Whole(most)] => {
                    Setting::Whole(least + rng.below((most - least + 1) as usize) as i64)
                }
                [Setting::Number(least), Setting::Number(most)] => {
                    Setting::Number(least + (most - least) * random_share(rng))
                }
                _ => continue,
            };
            settings.set(key, drawn);
        }
        make_setup(self.setup.game, Some(&self.setup.variant), &settings)
    }
}

/// From 0 up to, but not including, 1.
pub fn random_share(rng: &mut Rng) -> f64 {
    const STEPS: usize = 1 << 30;
    rng.below(STEPS) as f64 / STEPS as f64
}

fn make_setup(game: GameKind, variant: Option<&str>, settings: &Settings) -> PyResult<Setup> {
    Ok(Setup::new(game, variant, settings).map_err(value_error)?.without_waits())
}

/// The first match that can start. `setup` is given the number of the try.
fn first_success(mut setup: impl FnMut(u64) -> Setup) -> PyResult<Match> {
    Match::new(setup(0)).or_else(|error| {
        let later = (1..SEEDS_TO_TRY).find_map(|offset| Match::new(setup(offset)).ok());
        later.ok_or_else(|| value_error(error))
    })
}

fn start_in_open_play(setup: Setup, rng: &mut Rng) -> PyResult<Match> {
    let kickoff = Match::new(setup.clone()).map_err(value_error)?;
    let seen = kickoff.state().soccer_view();
    first_success(|_| Setup {
        scenario: seen.map(|seen| random_places(seen, rng)),
        ..setup.clone()
    })
}

/// Everyone stands anywhere on the pitch, and the ball rolls slowly.
fn random_places(seen: StateView, rng: &mut Rng) -> Value {
    const MARGIN_MM: i64 = 300;
    const HALF_TURN_MRAD: i64 = botliga_games::geometry::HALF_TURN_MRAD;
    let mut along = |length: i64| length / 2 + rng.within(length / 2 - MARGIN_MM);
    let (width, height) = (seen.pitch().width, seen.pitch().height);
    let mut things: Vec<Value> = (0..=2 * seen.team_size())
        .map(|_| json!({"x": along(width), "y": along(height)}))
        .collect();
    let mut ball = things.remove(0);
    for speed in ["vx", "vy"] {
        ball[speed] = json!(rng.within(seen.caps().max_fwd));
    }
    for robot in &mut things {
        robot["heading"] = json!(rng.within(HALF_TURN_MRAD - 1));
    }
    json!({"phase": {"kind": "play"}, "ball": ball, "robots": things})
}

/// A scenario cannot change `caps`, and a long run would then learn the wrong robot.
fn refuse_other_caps(scenario: &Value, sample: &Match) -> PyResult<()> {
    let in_force = &json!(sample.state().observe(0))["caps"];
    for (key, wanted) in scenario["caps"].as_object().into_iter().flatten() {
        if in_force[key] != *wanted && in_force[key].as_f64() != wanted.as_f64() {
            return Err(value_error(format!(
                "the scenario's caps.{key} is {wanted}, and the match has {}; a scenario cannot \
                 change `caps`, so use `settings`",
                in_force[key]
            )));
        }
    }
    Ok(())
}

fn read_range(game: GameKind, key: &str, ends: &[Value; 2]) -> PyResult<[Setting; 2]> {
    let read = |end: &Value| options::read_settings(game, &json!({key: end}));
    let [least, most] = [read(&ends[0])?.settings, read(&ends[1])?.settings];
    match (least.whole(key).zip(most.whole(key)), least.number(key).zip(most.number(key))) {
        _ if key == RULES_SETTING.key => Err(value_error("`rules` cannot be drawn from a range")),
        (Some((least, most)), _) if least <= most => Ok([least, most].map(Setting::Whole)),
        (None, Some((least, most))) if least <= most => Ok([least, most].map(Setting::Number)),
        _ => Err(value_error(format!(
            "the range of {key} must be two numbers, with the lesser first"
        ))),
    }
}

/// The option is a built-in drill's name, the path of a file, or the drill itself.
fn read_drill(
    game: GameKind,
    options: &Options,
    warnings: &mut Vec<String>,
) -> PyResult<Option<Drill>> {
    let built_in = built_in_drills(game);
    let word = options.drill.as_str();
    let json = match (built_in.iter().find(|(name, _)| Some(*name) == word), word) {
        _ if options.drill.is_null() => return Ok(None),
        (Some((_, text)), _) => serde_json::from_str(text).map_err(value_error)?,
        (None, Some(word)) if !Path::new(word).exists() => {
            let names: Vec<&str> = built_in.iter().map(|(name, _)| *name).collect();
            return Err(value_error(format_args!(
                "the drill {} is neither a file nor one of {}{}",
                quoted(word),
                names.join(", "),
                suggestion(word, names.iter().copied())
            )));
        }
        _ => options::inline_or_file(&options.drill)?,
    };
    let drill = Drill::from_json(word.unwrap_or("drill"), &json, warnings).map_err(value_error)?;
    if drill.setup.game != game {
        return Err(value_error(format!("the drill is for {}, not {game}", drill.setup.game)));
    }
    let clashes = [
        ("variant", options.variant.as_ref().is_some_and(|it| *it != drill.setup.variant)),
        ("team", options.team.is_some_and(|team| team != drill.team)),
        ("settings", !options.settings.is_null()),
        ("setting_ranges", options.setting_ranges.is_some()),
        ("open_play", options.open_play > 0.0),
    ];
    match clashes.iter().find(|(_, is_given)| *is_given) {
        Some((name, _)) => Err(value_error(format!("a drill decides `{name}`, so leave it out"))),
        None => Ok(Some(drill)),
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
