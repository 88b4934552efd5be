//! The four periods, and the three things that `half_time` has meant.

use botliga_engine::StartError;
use botliga_engine::settings::{Allowed, Setting, Settings};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The minutes at which the periods end.
pub(super) const MOMENTS: [&str; 4] = ["start", "half_time", "second_start", "end"];
const DEFAULT_MINUTES: [f64; 4] = [5.0, 15.0, 20.0, 30.0];
/// Keys that only the files of Tao of Soccer 1.5 and later have.
const LATER_KEYS: [&str; 4] =
    ["sim_step_seconds", "games_to_play", "no_game_seconds", "port_number"];
/// Those releases wait this long before each half.
const LATER_WAIT_S: f64 = 5.0;
const MAX_MINUTES: f64 = 10_080.0;

pub(super) const KEYS: &[(&str, Allowed)] = &[
    ("start", Allowed::Number(0.0, MAX_MINUTES)),
    ("half_time", Allowed::Number(0.0, MAX_MINUTES)),
    ("second_start", Allowed::Number(0.0, MAX_MINUTES)),
    ("end", Allowed::Number(0.0, MAX_MINUTES)),
    ("wait_time", Allowed::Number(0.0, 86_400.0)),
    ("no_game_seconds", Allowed::Number(0.0, 86_400.0)),
];

/// A part of the match.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Period {
    /// Players move and kick freely, with no referee and no score.
    BeforeGame,
    /// The left team kicks off.
    FirstHalf,
    /// As before the game.
    Interval,
    /// The right team kicks off.
    SecondHalf,
    /// Only a match's last frame has this.
    Over,
}

impl Period {
    const IN_ORDER: [Self; 5] =
        [Self::BeforeGame, Self::FirstHalf, Self::Interval, Self::SecondHalf, Self::Over];

    /// Whether the referee is on.
    pub fn is_half(self) -> bool {
        matches!(self, Self::FirstHalf | Self::SecondHalf)
    }
}

/// The turn at which each period ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Schedule([u32; 4]);

impl Schedule {
    pub fn new(settings: &Settings, step_s: f64) -> Result<Self, StartError> {
        let ends = minutes_of(settings).map(|minute| (minute * 60.0 / step_s).round() as u32);
        match [(0, 1), (2, 3)].into_iter().find(|&(from, to)| ends[from] >= ends[to]) {
            Some((_, to)) => {
                let problem = "leaves a half shorter than one step".to_owned();
                Err(StartError::Setting { key: MOMENTS[to], problem })
            }
            None => Ok(Self(ends)),
        }
    }

    pub fn period_at(&self, turn: u32) -> Period {
        Period::IN_ORDER[self.periods_over(turn)]
    }

    pub fn turns_left_in_period(&self, turn: u32) -> u32 {
        self.0.get(self.periods_over(turn)).map_or(0, |end| end - turn)
    }

    /// Turns spent in the halves so far.
    pub fn turns_of_play(&self, turn: u32) -> u32 {
        let [start, half_time, second_start, end] = self.0;
        (turn.clamp(start, half_time) - start) + (turn.clamp(second_start, end) - second_start)
    }

    pub fn max_turns(&self) -> u32 {
        self.0[3]
    }

    /// The later periods keep their lengths.
    pub fn end_period_at(&mut self, turn: u32) {
        let (current, cut) = (self.periods_over(turn), self.turns_left_in_period(turn));
        self.0[current..].iter_mut().for_each(|end| *end -= cut);
    }

    fn periods_over(&self, turn: u32) -> usize {
        self.0.iter().filter(|end| turn >= **end).count()
    }
}

/// What `half_time` means, which the keys beside it tell.
#[derive(Clone, Copy, PartialEq)]
enum Reading {
    MinuteOfCycle,
    SecondsAHalf,
    MinutesAHalf,
}

impl Reading {
    fn of(given: &Settings) -> Self {
        let has_any = |keys: &[&str]| keys.iter().any(|key| given.0.contains_key(*key));
        if has_any(&["start", "second_start", "end"]) {
            Self::MinuteOfCycle
        } else if has_any(&["wait_time"]) {
            Self::SecondsAHalf
        } else if has_any(&LATER_KEYS) {
            Self::MinutesAHalf
        } else {
            Self::MinuteOfCycle
        }
    }

    fn meaning(self) -> &'static str {
        match self {
            Self::MinuteOfCycle => "the minute at which the first half ends",
            Self::SecondsAHalf => "the length of a half in seconds, as in Tao of Soccer 1.3",
            Self::MinutesAHalf => {
                "the length of a half in minutes, as in Tao of Soccer 1.5 and 2.2"
            }
        }
    }
}

/// The four moments, in the manual's meaning.
pub(super) fn in_force(given: &Settings) -> Result<Settings, StartError> {
    let number = |key, default| given.number(key).unwrap_or(default);
    let minutes = match Reading::of(given) {
        Reading::MinuteOfCycle => minutes_of(given),
        Reading::SecondsAHalf => {
            let (wait_s, half_s) = (number("wait_time", 0.0), number("half_time", 300.0));
            laid_end_to_end([wait_s, half_s, wait_s, half_s])
        }
        Reading::MinutesAHalf => {
            let first_wait_s = number("no_game_seconds", 60.0) + LATER_WAIT_S;
            let half_s = number("half_time", 5.0) * 60.0;
            laid_end_to_end([first_wait_s, half_s, LATER_WAIT_S, half_s])
        }
    };
    let [start, half_time, second_start, end] = minutes;
    if !(start < half_time && half_time <= second_start && second_start < end && end <= MAX_MINUTES)
    {
        let problem = format!(
            "gives periods that end at minutes {start}, {half_time}, {second_start} and {end}, which \
             must rise, within a week. Alone, or with `start`, `second_start` or `end`, `half_time` is {}. \
             With `wait_time` it is {}. With `sim_step_seconds` it is {}",
            Reading::MinuteOfCycle.meaning(),
            Reading::SecondsAHalf.meaning(),
            Reading::MinutesAHalf.meaning(),
        );
        let suspects = ["half_time", "end", "second_start"];
        let key = suspects.into_iter().find(|key| given.0.contains_key(*key));
        return Err(StartError::Setting { key: key.unwrap_or("start"), problem });
    }
    let mut settings = Settings::default();
    set_minutes(&mut settings, minutes);
    Ok(settings)
}

pub(super) fn remark_on(given: &Settings) -> Option<String> {
    let half_time = given.number("half_time")?;
    Some(format!("half_time = {half_time} is read as {}", Reading::of(given).meaning()))
}

/// Leaves only the two halves.
pub(super) fn skip_waits(settings: &mut Settings) {
    let [start, half_time, second_start, end] = minutes_of(settings);
    let first_half = half_time - start;
    set_minutes(settings, [0.0, first_half, first_half, first_half + (end - second_start)]);
}

fn minutes_of(settings: &Settings) -> [f64; 4] {
    std::array::from_fn(|index| settings.number(MOMENTS[index]).unwrap_or(DEFAULT_MINUTES[index]))
}

fn set_minutes(settings: &mut Settings, minutes: [f64; 4]) {
    for (key, minute) in MOMENTS.into_iter().zip(minutes) {
        settings.set(key, Setting::Number(minute));
    }
}

fn laid_end_to_end(lengths_s: [f64; 4]) -> [f64; 4] {
    let mut elapsed_s = 0.0;
    lengths_s.map(|length_s| {
        elapsed_s += length_s;
        elapsed_s / 60.0
    })
}
