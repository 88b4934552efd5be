//! Drills: short exercises for a bot, each of which is one JSON file.

mod built_in;
mod condition;
mod lesson;
mod tries;
mod variation;

use botliga_games::fields::{self, Author, FieldError, FieldResult, Fields};
use botliga_games::settings::{Setting, Settings};
use botliga_games::text::{plain, quoted, suggestion};
use botliga_games::{GameKind, HouseBot, MAX_SEATS, Match, Setup, SetupError};
use serde::Deserialize;
use serde_json::{Value, json};

pub use built_in::built_in_drills;
use condition::Condition;
pub use lesson::Lesson;
pub use tries::{DrillReferee, DrillRun, TryOutcome};

const MAX_TURNS: i64 = 100_000;
const MAX_TRIES: i64 = 1000;
const DEFAULT_TRIES: i64 = 10;
const MAX_SENTENCE_BYTES: usize = 1000;
/// How often a start is drawn again when it cannot be played, as when two robots overlap.
const MAX_DRAWS: u64 = 100;

/// An exercise: a start that varies with the seed, opponents, a time limit, and what is a success.
#[derive(Clone, Debug)]
pub struct Drill {
    /// The name of its file, without `.json`.
    pub name: String,
    /// What the bot has to do.
    pub instruction: String,
    /// Help for an author who is stuck. It may be empty.
    pub hint: String,
    /// The game, its variant and its settings.
    pub setup: Setup,
    /// The team that the bot plays.
    pub team: usize,
    /// The house bot of every other team.
    pub opponents: &'static str,
    /// The time limit of one try.
    pub turns: u32,
    /// How many tries a bot gets.
    pub tries: u32,
    /// How many of them it must pass to clear the drill.
    pub needed: u32,
    /// A scenario in which values may vary.
    start: Value,
    /// Seats that nobody plays.
    pub resting: Vec<usize>,
    success: Condition,
    failure: Option<Condition>,
}

/// What is wrong with a drill. The message names the field.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct DrillError(String);

impl Drill {
    /// Reads a drill, and checks that its first try can start. What it ignores goes to `warnings`.
    pub fn from_json(
        name: &str,
        json: &Value,
        warnings: &mut Vec<String>,
    ) -> Result<Self, DrillError> {
        let drill = fields::read(json, Author::Person, warnings, |fields| Self::read(name, fields));
        let drill = drill.map_err(|FieldError(problem)| DrillError(problem))?;
        let game = drill.start_match(0)?;
        warnings.extend(game.scenario_warnings().iter().map(|flaw| format!("in `start`, {flaw}")));
        drill.check_against(&game).map_err(DrillError)?;
        Ok(drill)
    }

    /// The match of one try, before its first turn. The same seed gives the same start.
    pub fn start_match(&self, seed: u64) -> Result<Match, DrillError> {
        let mut rng = botliga_games::Rng::new(seed);
        let mut draw = || {
            let start = variation::draw(&self.start, "start", &mut rng).map_err(DrillError)?;
            let scenario = Some(start).filter(|start| !start.is_null());
            Match::new(Setup { scenario, ..self.setup.with_seed(seed) }).map_err(
                |error| match error {
                    SetupError::Scenario(problem) => DrillError(format!("in `start`, {problem}")),
                    other => DrillError(other.to_string()),
                },
            )
        };
        draw().or_else(|first| (1..MAX_DRAWS).find_map(|_| draw().ok()).ok_or(first))
    }

    fn read(name: &str, fields: &mut Fields) -> FieldResult<Self> {
        let setup = read_setup(fields)?;
        let game = setup.game;
        let opponents = fields.text("opponents")?.unwrap_or(HouseBot::IDLE).trim().to_lowercase();
        let Some(opponents) = HouseBot::named(game, &opponents).map(HouseBot::name) else {
            let names = game.house_bots().join(", ");
            let problem = format!("must be one of {names}, not {}", quoted(&opponents));
            return Err(fields.error("opponents", &problem));
        };
        let instruction = read_sentence(fields, "instruction")?;
        let turns = fields.whole("turns", 1..=MAX_TURNS)?;
        let tries = fields.whole("tries", 1..=MAX_TRIES)?.unwrap_or(DEFAULT_TRIES);
        let success = Condition::read_field(fields, "success")?;
        Ok(Self {
            name: name.to_owned(),
            instruction: required(fields, "instruction", instruction)?,
            hint: read_sentence(fields, "hint")?.unwrap_or_default(),
            team: fields.whole("team", 0..=MAX_SEATS as i64 - 1)?.unwrap_or(0) as usize,
            turns: required(fields, "turns", turns)? as u32,
            tries: tries as u32,
            // Four tries in five.
            needed: fields.whole("needed", 1..=tries)?.unwrap_or(tries - tries / 5) as u32,
            start: fields.get("start")?.cloned().unwrap_or_default(),
            resting: read_seats(fields, "resting")?,
            success: required(fields, "success", success)?,
            failure: Condition::read_field(fields, "failure")?,
            opponents,
            setup,
        })
    }

    /// Checks what can be known only from a match: its teams, its seats and its frame.
    fn check_against(&self, game: &Match) -> Result<(), String> {
        let (teams, seats) = (game.score().len(), game.seats().len());
        if self.team >= teams {
            return Err(format!("`team` must be from 0 to {}, not {}", teams - 1, self.team));
        }
        if let Some(seat) = self.resting.iter().find(|seat| **seat >= seats) {
            return Err(format!("`resting` has seat {seat}, and the last is {}", seats - 1));
        }
        let frame = json!(game.state().frame());
        for (name, condition) in
            [("success", Some(&self.success)), ("failure", self.failure.as_ref())]
        {
            let checked = condition.map_or(Ok(()), |it| it.check(self.setup.game, &frame));
            checked.map_err(|problem| format!("in `{name}`, {problem}"))?;
        }
        Ok(())
    }
}

fn read_setup(fields: &mut Fields) -> FieldResult<Setup> {
    let name = fields.text("game")?;
    let game = required(fields, "game", name)?.trim().parse::<GameKind>();
    let game = game.map_err(|error| FieldError(error.to_string()))?;
    let (specs, mut settings) = (game.setting_specs(), Settings::default());
    let given = fields.get("settings")?.unwrap_or(&Value::Null);
    if !(given.is_null() || given.is_object()) {
        return Err(fields.error("settings", "must be an object"));
    }
    for (key, value) in given.as_object().into_iter().flatten() {
        let name = format!("settings.{key}");
        if !specs.iter().any(|spec| spec.key == key) {
            let hint = suggestion(key, specs.iter().map(|spec| spec.key));
            return Err(fields.error(&name, &format!("is not a setting of {game}{hint}")));
        }
        let value = Setting::deserialize(value);
        settings.set(key, value.map_err(|_| fields.error(&name, "must be one plain value"))?);
    }
    let setup = Setup::new(game, fields.text("variant")?.map(str::trim), &settings);
    Ok(setup.map_err(|error| FieldError(error.to_string()))?.without_waits())
}

fn read_sentence(fields: &mut Fields, name: &'static str) -> FieldResult<Option<String>> {
    Ok(fields.text(name)?.map(|text| plain(text.trim(), MAX_SENTENCE_BYTES)))
}

fn read_seats(fields: &mut Fields, name: &'static str) -> FieldResult<Vec<usize>> {
    let seats = fields.get(name)?.map(Vec::deserialize).transpose();
    Ok(seats.map_err(|_| fields.error(name, "must be a list of seats"))?.unwrap_or_default())
}

fn required<T>(fields: &Fields, name: &str, value: Option<T>) -> FieldResult<T> {
    value.ok_or_else(|| fields.error(name, "is missing"))
}
