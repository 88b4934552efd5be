//! The variants, and the numbers that settings may change.

use botliga_engine::StartError;
use botliga_engine::settings::{Allowed, Setting, SettingSpec, Settings};
use serde::{Deserialize, Serialize};

use super::caps::{COMMON_CAPS, Caps};

const FFA_ROBOTS: &str = "rumble.ffa_robots";
const LEAST_FFA_ROBOTS: i64 = 3;
const MOST_FFA_ROBOTS: i64 = super::MAX_ROBOTS as i64;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Rules {
    /// Turns of fight, after the one that declares.
    pub match_turns: i64,
    pub ffa_robots: i64,
    pub count_out_ticks: i64,
    pub pin_ticks: i64,
    pub lever_ticks: i64,
    pub self_right_ticks: i64,
}

/// A setting's key, least and greatest value, and its place in the rules.
type Knob = (&'static str, i64, i64, fn(&mut Rules) -> &mut i64);

#[rustfmt::skip]
const KNOBS: &[Knob] = &[
    ("rumble.match_turns", 1, 100_000, |rules| &mut rules.match_turns),
    (FFA_ROBOTS, LEAST_FFA_ROBOTS, MOST_FFA_ROBOTS, |rules| &mut rules.ffa_robots),
    ("rumble.count_out_ticks", 1, 10_000, |rules| &mut rules.count_out_ticks),
    ("rumble.pin_ticks", 1, 10_000, |rules| &mut rules.pin_ticks),
    ("rumble.lever_ticks", 1, 10_000, |rules| &mut rules.lever_ticks),
    ("rumble.self_right_ticks", 1, 10_000, |rules| &mut rules.self_right_ticks),
];

pub(super) fn setting_specs() -> Vec<SettingSpec> {
    let spec = |&(key, min, max, _): &Knob| SettingSpec { key, allowed: Allowed::Whole(min, max) };
    KNOBS.iter().map(spec).collect()
}

pub(super) fn settings_for_teams(teams: usize) -> Settings {
    let robots = (teams as i64).clamp(LEAST_FFA_ROBOTS, MOST_FFA_ROBOTS);
    let mut settings = Settings::default();
    settings.set(FFA_ROBOTS, Setting::Whole(robots));
    settings
}

impl Rules {
    pub fn new(settings: &Settings) -> Self {
        let mut rules = Self {
            match_turns: 1800,
            ffa_robots: MOST_FFA_ROBOTS,
            count_out_ticks: COMMON_CAPS.count_out_ticks,
            pin_ticks: COMMON_CAPS.pin_ticks,
            lever_ticks: COMMON_CAPS.lever_ticks,
            self_right_ticks: COMMON_CAPS.self_right_ticks,
        };
        for (key, _, _, place) in KNOBS {
            if let Some(value) = settings.whole(key) {
                *place(&mut rules) = value;
            }
        }
        rules
    }

    pub fn into_settings(mut self) -> Settings {
        let setting =
            |(key, _, _, place): &Knob| ((*key).to_owned(), Setting::Whole(*place(&mut self)));
        Settings(KNOBS.iter().map(setting).collect())
    }

    /// The team of each seat.
    pub fn lineup(&self, variant: &str) -> Result<&'static [usize], StartError> {
        match variant {
            "duel" => Ok(&[0, 1]),
            "ffa" => Ok(&[0, 1, 2, 3][..self.ffa_robots as usize]),
            "rumble" => Ok(&[0, 0, 1, 1]),
            "1v3" => Ok(&[0, 1, 1, 1]),
            _ => Err(StartError::Variant),
        }
    }

    pub fn max_turns(&self) -> u32 {
        1 + self.match_turns as u32
    }

    /// The `standard` numbers, with these clocks.
    pub fn caps(&self, standard: &Caps) -> Caps {
        Caps {
            count_out_ticks: self.count_out_ticks,
            pin_ticks: self.pin_ticks,
            lever_ticks: self.lever_ticks,
            self_right_ticks: self.self_right_ticks,
            ..*standard
        }
    }
}
