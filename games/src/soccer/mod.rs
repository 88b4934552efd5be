//! Humanoid Soccer: walk, kick, fall and get up.
//!
//! Lengths are millimetres, speeds mm/s and angles milliradians, counter-clockwise from +x.

mod action;
mod ball;
mod body;
mod bots;
mod coaching;
mod collisions;
mod event;
mod formation;
mod glance;
mod goal_frame;
mod kick;
mod pilot;
mod referee;
mod robot;
mod rules;
mod scenario;
mod statistics;
mod view;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

pub use action::{Action, CmdVel, Head, Shoot};
pub use event::{BodyPart, Event, Restart};
#[doc(hidden)]
pub use glance::Glance;
pub use rules::{Caps, Pitch};
pub use view::{BallView, Frame, Mode, Observation, Phase, RobotFrame, RobotView};

use crate::chance::Chance;
use crate::fields::{FieldResult, Fields};
use crate::game::{Brain, Game, Standing};
use crate::settings::{SettingSpec, Settings};
use crate::{Intervention, Setup, SetupError};
use ball::Ball;
use referee::Stall;
use robot::Robot;
use rules::Rules;

const MAX_ROBOTS: usize = 8;

/// Something for each robot, in seat order.
type PerRobot<T> = ArrayVec<T, MAX_ROBOTS>;

/// The state of a match. Its origin is the centre spot, so that mirroring is exact negation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Soccer {
    rules: Rules,
    chance: Chance,
    robots: PerRobot<Robot>,
    ball: Ball,
    score: [i64; 2],
    phase: Phase,
    last_toucher: Option<usize>,
    stall: Stall,
    turn: u32,
}

impl Game for Soccer {
    const VARIANTS: &[&str] = &["kid-4v4", "1v1", "adult-3v3"];
    const HOUSE_BOTS: &[(&str, Brain<Self>)] = bots::ALL;
    const STATISTICS: &[&str] = statistics::NAMES;

    type Additions = ();
    type Observation = Observation;
    type Action = Action;
    type Frame = Frame;
    type Event = Event;
    type Pilot = pilot::Pilot;

    fn setting_specs() -> Vec<SettingSpec> {
        rules::setting_specs()
    }

    fn settings_in_force(variant: &str, given: &Settings) -> Result<Settings, SetupError> {
        Rules::new(variant, given).map(Rules::into_settings)
    }

    fn start(setup: &Setup) -> Result<Self, SetupError> {
        let rules = Rules::new(&setup.variant, &setup.settings)?;
        let mut game = Self {
            chance: Chance::new(setup.seed),
            robots: PerRobot::new(),
            ball: Ball::default(),
            score: [0, 0],
            phase: Phase::Play,
            last_toucher: None,
            stall: Stall::default(),
            turn: 0,
            rules,
        };
        game.line_up_for_kickoff(0);
        Ok(game)
    }

    fn additions(&self) -> Option<&()> {
        None
    }

    fn restore_additions(&mut self, _additions: ()) {}

    fn stage(&mut self, scenario: &mut Fields) -> FieldResult<()> {
        self.apply_scenario(scenario)
    }

    fn lineup(&self) -> Vec<usize> {
        (0..self.robots.len()).map(|seat| self.team_of(seat)).collect()
    }

    fn tick_ms(&self) -> u32 {
        self.rules.caps.tick_ms as u32
    }

    fn turn(&self) -> u32 {
        self.turn
    }

    fn observe(&self, seat: usize) -> Observation {
        self.observation(seat)
    }

    fn frame(&self) -> Frame {
        self.visible_frame()
    }

    fn step(&mut self, actions: &[Option<&Action>], events: &mut Vec<Event>) {
        self.apply_commands(actions);
        if self.phase == Phase::Play {
            self.walk_robots(events);
            self.slow_ball();
            self.resolve_kicks(events);
            let exit = self.move_ball(events);
            self.count_down_modes();
            self.referee(exit, events);
        } else {
            self.count_down_ready_window();
        }
        self.advance_clock(events);
    }

    fn intervene(&mut self, intervention: Intervention) -> bool {
        match intervention {
            Intervention::Place { seat, x, y } => self.place(seat, x, y),
            Intervention::NextPeriod => self.end_half(),
            _ => false,
        }
    }

    fn count(&self, events: &[Event], add: impl FnMut(&str, usize, i64)) {
        self.count_statistics(events, add);
    }

    fn standing(&self) -> Standing {
        Standing::by_score(&self.score)
    }

    fn ending(&self) -> Option<&'static str> {
        (self.turn >= self.rules.max_turns()).then_some("full_time")
    }
}

impl Soccer {
    fn team_of(&self, seat: usize) -> usize {
        usize::from(seat >= self.rules.team_size)
    }

    fn apply_commands(&mut self, actions: &[Option<&Action>]) {
        let in_play = self.phase == Phase::Play;
        for (robot, action) in self.robots.iter_mut().zip(actions) {
            if let Some(action) = action {
                robot.obey(&action.clamped(), in_play, &self.rules.caps);
            }
        }
    }

    fn count_down_modes(&mut self) {
        for robot in &mut self.robots {
            robot.count_down(&self.rules.caps);
        }
    }
}
