//! How well a tactic keeps a lead of 1-0 against `pro`.

use std::fmt;
use std::ops::Range;

use botliga_games::classic::Mode;
use botliga_games::point::Point;
use botliga_games::settings::{Setting, Settings};
use botliga_games::{Frame, GameKind, Setup};
use rayon::prelude::*;
use serde_json::json;

use super::tactics::{Holder, Tactic};
use crate::series::{self, Entrant, Record, house, play, team_of_first};

/// The leaders must hold out for this long.
const MINUTES_LEFT: u32 = 5;
const TURNS_A_SECOND: u32 = 10;
/// A ball that rolls this far with no controller is not frozen.
const FREE_ROLL_CM: f64 = 500.0;

/// What a tactic achieved in a series.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    /// The leaders' results, with their first goal.
    pub record: Record,
    /// The longest time of open play, in any match, in which the ball never rolled free.
    pub longest_freeze_s: u32,
}

impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}, longest freeze {} s", self.record, self.longest_freeze_s)
    }
}

/// Plays the last minutes with each seed. `None` is a team that goes on playing as `pro`.
pub fn measure(tactic: Option<Tactic>, rules_version: u32, seeds: Range<u64>) -> Outcome {
    let pro = house(GameKind::Classic, "pro");
    let leaders: &dyn Entrant = tactic.as_ref().map_or(&pro, |tactic| tactic);
    let has_catches = tactic.is_some_and(|tactic| tactic.holder == Holder::CatchesAgain);
    let play_seed = |seed| {
        let team = team_of_first(seed);
        let mut teams = [leaders, &pro];
        teams.swap(0, team);
        let mut freeze = Freeze::default();
        let setup = last_minutes(team, rules_version, has_catches).with_seed(seed);
        let end = play(setup, &teams, |state, _| freeze.watch(&state.frame()));
        (Record::of_match(&end, team), freeze.longest_turns / TURNS_A_SECOND)
    };
    let (records, freezes_s): (Vec<Record>, Vec<u32>) =
        seeds.into_par_iter().map(play_seed).unzip();
    Outcome {
        record: records.into_iter().sum(),
        longest_freeze_s: freezes_s.into_iter().max().unwrap_or(0),
    }
}

/// `team` leads 1-0 and has a goal kick, which gives it time to take up its places.
fn last_minutes(team: usize, rules_version: u32, has_catches: bool) -> Setup {
    let mut settings = Settings::default().with_rules_version(rules_version);
    if has_catches {
        // These are the values of Tao of Soccer 2.2.
        settings.set("max_grabbed_time", Setting::Number(4.0));
        settings.set("noball", Setting::Number(0.5));
    }
    let toward_own_goal = if team == 0 { -1 } else { 1 };
    let mut setup = series::setup(GameKind::Classic, "11v11", &settings);
    setup.scenario = Some(json!({
        "turn": (20 - MINUTES_LEFT) * 60 * TURNS_A_SECOND,
        "score": [1 - team, team],
        "mode": "goal_kick",
        "restart_team": team,
        "ball": {"x": 3400 * toward_own_goal, "y": 2000},
    }));
    setup
}

/// Times the spells of open play in which the ball never rolls free.
#[derive(Default)]
struct Freeze {
    /// Where the ball was last controlled, placed, or found to be rolling free.
    rolls_from: Point,
    turns: u32,
    longest_turns: u32,
}

impl Freeze {
    fn watch(&mut self, frame: &Frame) {
        let Frame::Classic(frame) = frame else {
            return;
        };
        let ball = Point::new(frame.ball.x as f64, frame.ball.y as f64);
        let is_loose = frame.ball.controller < 0;
        let has_rolled_free = is_loose && ball.distance_to(self.rolls_from) > FREE_ROLL_CM;
        let is_frozen = frame.mode == Mode::Play && !has_rolled_free;
        if !is_loose || !is_frozen {
            self.rolls_from = ball;
        }
        self.turns = if is_frozen { self.turns + 1 } else { 0 };
        self.longest_turns = self.longest_turns.max(self.turns);
    }
}
