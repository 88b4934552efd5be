//! Classic's settings, under Tao of Soccer's names, and the numbers that follow from them.

use botliga_engine::StartError;
use botliga_engine::settings::Allowed::{Number, Switch, Whole};
use botliga_engine::settings::{Allowed, Setting, SettingSpec, Settings};
use serde::{Deserialize, Serialize};

use super::periods;

pub(super) const LINE_UP: &str = "classic.line_up";

/// Each key, its values, and its default.
#[rustfmt::skip]
const KEYS: &[(&str, Allowed, Setting)] = &[
    ("team_full", Whole(1, 11), Setting::Whole(11)),
    ("heartrate", Number(0.001, 10.0), Setting::Number(0.1)),
    ("kick_off_time", Number(0.0, 3600.0), Setting::Number(2.0)),
    ("restart_time", Number(0.001, 3600.0), Setting::Number(15.0)),
    ("offside", Switch, Setting::Switch(true)),
    (LINE_UP, Switch, Setting::Switch(false)),
    ("max_grabbed_time", Number(0.0, 3600.0), Setting::Number(0.0)),
    ("maxspeed_p", Number(0.1, 100.0), Setting::Number(7.0)),
    ("timetomax_p", Number(0.001, 100.0), Setting::Number(1.0)),
    ("maxdash", Whole(1, 10_000), Setting::Whole(100)),
    ("mindash", Whole(-10_000, 0), Setting::Whole(-30)),
    ("maxkick", Whole(1, 10_000), Setting::Whole(100)),
    ("minkick", Whole(-10_000, 10_000), Setting::Whole(0)),
    ("random_p", Number(0.0, 0.9), Setting::Number(0.05)),
    ("dribble_factor", Number(0.0, 1.0), Setting::Number(0.4)),
    ("kick_random", Number(0.0, 180.0), Setting::Number(10.0)),
    ("noball", Number(0.0, 3600.0), Setting::Number(2.0)),
    ("noword", Number(0.0, 3600.0), Setting::Number(30.0)),
    ("collide_range", Number(0.0, 20.0), Setting::Number(1.0)),
    ("inertia", Whole(1, 100_000), Setting::Whole(3)),
    ("control_range", Number(0.01, 200.0), Setting::Number(1.5)),
    ("maxspeed_b", Number(0.1, 1000.0), Setting::Number(16.0)),
    ("random_b", Number(0.0, 0.9), Setting::Number(0.05)),
    ("friction_factor", Number(0.0, 1.0), Setting::Number(0.065)),
];

const NOISE_KEYS: [&str; 3] = ["random_p", "random_b", "kick_random"];

pub(super) fn setting_specs() -> Vec<SettingSpec> {
    let own = KEYS.iter().map(|(key, allowed, _)| (*key, *allowed));
    let all = own.chain(periods::KEYS.iter().copied()).chain([("randomness_on", Switch)]);
    all.map(|(key, allowed)| SettingSpec { key, allowed }).collect()
}

/// Every key of the manual, with what later releases' keys mean worked into them.
pub(super) fn in_force(given: &Settings) -> Result<Settings, StartError> {
    let mut settings = periods::in_force(given)?;
    for (key, _, default) in KEYS {
        settings.set(key, given.0.get(*key).unwrap_or(default).clone());
    }
    if given.switch("randomness_on") == Some(false) {
        for key in NOISE_KEYS {
            settings.set(key, Setting::Number(0.0));
        }
    }
    Ok(settings)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Rules {
    pub team_size: usize,
    pub step_s: f64,
    pub has_offside: bool,
    /// Each half begins with everyone in formation.
    pub lines_up: bool,
    pub dash_forces: (i64, i64),
    pub kick_forces: (i64, i64),
    /// In metres a step, as are the other speeds.
    pub player_top_speed: f64,
    pub ball_top_speed: f64,
    /// The share of its velocity that a player loses in a step.
    pub player_friction: f64,
    pub ball_friction: f64,
    pub dribble_factor: f64,
    pub player_noise: f64,
    pub ball_noise: f64,
    pub kick_noise_degrees: f64,
    pub collide_range_m: f64,
    pub control_range_m: f64,
    pub inertia_steps: u32,
    pub noball_steps: u32,
    pub noword_steps: u32,
    pub kick_off_steps: u32,
    pub restart_steps: u32,
    /// 0 allows no catch.
    pub grab_steps: u32,
}

impl Rules {
    /// `settings` come from [`in_force`].
    pub fn new(variant: &str, settings: &Settings) -> Result<Self, StartError> {
        let number = |key| settings.number(key).unwrap_or_default();
        let whole = |key| settings.whole(key).unwrap_or_default();
        let step_s = number("heartrate");
        // The margin keeps 0.3 / 0.1 from being truncated to 2.
        let steps = |key| (number(key) / step_s + 1e-6) as u32;
        let refuse = |key, problem: &str| Err(StartError::Setting { key, problem: problem.into() });
        if step_s > number("timetomax_p") {
            return refuse(
                "heartrate",
                "must be no longer than `timetomax_p`; to slow play, set `speed`",
            );
        }
        if whole("minkick") > whole("maxkick") {
            return refuse("minkick", "must be no more than `maxkick`");
        }
        Ok(Self {
            team_size: side_of(variant)?.min(whole("team_full") as usize),
            step_s,
            has_offside: settings.switch("offside") == Some(true),
            lines_up: settings.switch(LINE_UP) == Some(true),
            dash_forces: (whole("mindash"), whole("maxdash")),
            kick_forces: (whole("minkick"), whole("maxkick")),
            player_top_speed: number("maxspeed_p") * step_s,
            ball_top_speed: number("maxspeed_b") * step_s,
            player_friction: step_s / number("timetomax_p"),
            ball_friction: number("friction_factor"),
            dribble_factor: number("dribble_factor"),
            player_noise: number("random_p"),
            ball_noise: number("random_b"),
            kick_noise_degrees: number("kick_random"),
            collide_range_m: number("collide_range"),
            control_range_m: number("control_range"),
            inertia_steps: whole("inertia") as u32,
            noball_steps: steps("noball"),
            noword_steps: steps("noword"),
            kick_off_steps: steps("kick_off_time"),
            restart_steps: steps("restart_time"),
            grab_steps: steps("max_grabbed_time"),
        })
    }

    /// The acceleration that a drive gives. At full force, friction balances it at top speed.
    pub fn dash_acceleration(&self, force: i64) -> f64 {
        share_of(force, self.dash_forces) * self.player_top_speed * self.player_friction
    }

    pub fn kick_speed(&self, force: i64) -> f64 {
        share_of(force, self.kick_forces) * self.ball_top_speed
    }
}

fn share_of(force: i64, (least, most): (i64, i64)) -> f64 {
    force.clamp(least, most) as f64 / most as f64
}

fn side_of(variant: &str) -> Result<usize, StartError> {
    let side = (1..=11).find(|side| variant == format!("{side}v{side}"));
    side.ok_or(StartError::Variant)
}
