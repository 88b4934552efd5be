//! Humanoid Soccer: walk, kick, fall and get up.
//!
//! Lengths are millimetres, speeds mm/s and angles milliradians, counter-clockwise from +x.

mod action;
mod ball;
mod body;
mod bots;
mod closed_areas;
mod coaching;
mod collisions;
mod dive;
mod event;
mod formation;
mod fouls;
mod goal_frame;
mod human_controller;
mod kick;
mod knobs;
mod laws;
mod motors;
mod outside_view;
mod radio;
mod referee;
mod restarts;
mod robot;
mod rules;
mod scenario;
mod scenario_beliefs;
mod simulation;
mod state_view;
mod statistics;
mod stuck_ball;
mod variant;
mod view;
mod vision;

use arrayvec::ArrayVec;
use botliga_engine::Rng;
use botliga_engine::fields::{FieldResult, Fields};
use botliga_engine::geometry::Vec2;
use botliga_engine::settings::{SettingSpec, Settings};
use botliga_engine::{BotFn, Game, Standing};
use botliga_engine::{Intervention, Start, StartError};
use serde::{Deserialize, Serialize};

pub use action::{Action, CmdVel, Head, Shoot};
pub use event::{BodyPart, Event, NoGoal, Restart};
pub use laws::Laws;
pub use motors::{MotorCaps, MotorView};
pub use radio::{ActionWithRadio, MAX_SAY_BYTES, Message, Say};
pub use restarts::{Indirect, PendingRestart};
pub use rules::{Caps, Pitch};
pub use view::{BallView, Frame, Mode, Observation, Phase, RobotFrame, RobotView};
pub use vision::{VisionCaps, VisionFrame, VisionView};
pub use {bots::BallReport, bots::Skill, state_view::StateView};

use crate::list::WithAdditions;
use ball::Ball;
use motors::Motors;
use robot::Robot;
use rules::Rules;
use stuck_ball::Stall;
use variant::Numbers;
use vision::Vision;

const MAX_ROBOTS: usize = 8;

/// Something for each robot, in seat order.
type PerRobot<T> = ArrayVec<T, MAX_ROBOTS>;

/// The state of a match. Its origin is the centre spot, so that mirroring is exact negation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Soccer {
    rules: Rules,
    rng: Rng,
    robots: PerRobot<Robot>,
    ball: Ball,
    score: [i64; 2],
    phase: Phase,
    last_toucher: Option<usize>,
    stall: Stall,
    turn: u32,
    #[serde(skip)]
    additions: Additions,
}

/// What rules 2 added to the state. Under rules 1 it keeps its default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Additions {
    /// `None` is version 1.
    later_version: Option<u32>,
    laws: Laws,
    restart: Option<PendingRestart>,
    indirect: Option<Indirect>,
    /// For each team, the turns until its foul is forgotten.
    foul_ticks: [i64; 2],
    /// Turns since the ball was kicked, until something else touches it.
    kick_age: Option<i64>,
    /// Each team's random bits, which are drawn again at each restart.
    team_nonces: [u32; 2],
    /// `None` if every robot sees the whole pitch.
    vision: Option<Box<Vision>>,
    /// `None` if every command is obeyed at once.
    motors: Option<Box<Motors>>,
}

impl Game for Soccer {
    const NAME: &str = "soccer";
    const TITLE: &str = "Soccer";
    const ABOUT: &str = "Humanoid robots walk, kick, chip and fall over. Two minutes a match.";
    const VARIANTS: &[&str] = variant::NAMES;
    const HOUSE_BOTS: &[(&str, BotFn<Self>)] = bots::ALL;
    const DEFAULT_OPPONENT: &str = "greedy";
    const SLOW_BOTS: &[&str] = &["master"];
    const STATISTICS: &[&str] = statistics::NAMES;

    type Observation = Observation;
    type Action = ActionWithRadio;
    type Frame = Frame;
    type Event = Event;
    type HumanController = human_controller::HumanController;

    fn setting_specs() -> Vec<SettingSpec> {
        variant::setting_specs()
    }

    fn settings_in_force(variant: &str, given: &Settings) -> Result<Settings, StartError> {
        Numbers::new(variant, given).map(Numbers::into_settings)
    }

    fn start(start: Start) -> Result<Self, StartError> {
        let Numbers { rules, laws, vision, motors } = Numbers::new(start.variant, start.settings)?;
        let robots = 2 * rules.team_size;
        let mut game = Self {
            additions: Additions {
                later_version: laws.map(|_| start.settings.rules_version()),
                laws: laws.unwrap_or_default(),
                vision: vision.map(|caps| Box::new(Vision::new(caps, start.seed, robots))),
                motors: motors.map(|caps| Box::new(Motors::new(caps, robots))),
                ..Additions::default()
            },
            rng: Rng::new(start.seed),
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

    fn set_up_scenario(&mut self, scenario: &mut Fields) -> FieldResult<()> {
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

    fn step(&mut self, actions: &[Option<&ActionWithRadio>], events: &mut Vec<Event>) {
        let mut commands = PerRobot::new();
        for (seat, action) in actions.iter().enumerate() {
            self.say(seat, action.and_then(|action| action.say));
            commands.push(action.map(|action| &action.action));
        }
        self.play_turn(&commands, events);
    }

    fn intervene(&mut self, intervention: Intervention) -> bool {
        match intervention {
            Intervention::Place { seat, x, y } => self.place(seat, x, y),
            Intervention::NextPeriod => self.end_half(),
            _ => false,
        }
    }

    fn rules_seen(seen: &Observation) -> Option<(String, Settings)> {
        simulation::rules_seen(seen)
    }

    fn coast(&self, seat: usize) -> ActionWithRadio {
        self.coasting_action(seat).into()
    }

    fn resume(&mut self, seat: usize, first: &ActionWithRadio) {
        self.robots[seat].resume_kick(first.action.clamped().shoot);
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

impl WithAdditions for Soccer {
    type Additions = Additions;

    fn additions(&self) -> Option<&Additions> {
        self.additions.later_version.map(|_| &self.additions)
    }

    fn restore_additions(&mut self, additions: Additions) {
        self.additions = additions;
    }
}

impl Soccer {
    /// Plays a turn, once its messages have been given to [`Soccer::say`].
    pub(crate) fn play_turn(&mut self, actions: &[Option<&Action>], events: &mut Vec<Event>) {
        self.apply_commands(actions);
        if self.phase == Phase::Play {
            self.count_down_fouls();
            self.walk_robots(events);
            self.slow_ball();
            self.resolve_kicks(events);
            let exit = self.move_ball(events);
            self.age_kick();
            self.count_down_modes();
            self.count_down_restart();
            self.referee(exit, events);
        } else {
            self.count_down_ready_window();
        }
        self.advance_clock(events);
        self.look_around(events);
    }

    fn rules_version(&self) -> u32 {
        self.additions.later_version.unwrap_or(1)
    }

    fn team_of(&self, seat: usize) -> usize {
        usize::from(seat >= self.rules.team_size)
    }

    /// The middle of the goal line.
    fn goal_attacked_by(&self, team: usize) -> Vec2 {
        Vec2::new(self.rules.pitch.centre().x * (1 - 2 * team as i64), 0)
    }

    fn apply_commands(&mut self, actions: &[Option<&Action>]) {
        if self.additions.motors.is_some() || self.additions.vision.is_some() {
            return self.apply_through_motors_and_neck(actions);
        }
        let in_play = self.phase == Phase::Play;
        for (robot, action) in self.robots.iter_mut().zip(actions) {
            if let Some(action) = action {
                robot.obey(action, in_play, &self.rules.caps);
            }
        }
    }

    #[inline(never)]
    fn apply_through_motors_and_neck(&mut self, actions: &[Option<&Action>]) {
        let in_play = self.phase == Phase::Play;
        for (seat, (robot, action)) in self.robots.iter_mut().zip(actions).enumerate() {
            let mut action = action.map_or_else(Action::default, |action| action.clamped());
            if let Some(motors) = &mut self.additions.motors {
                action = motors.pass_on(seat, action);
            }
            if let Some(vision) = &mut self.additions.vision
                && let Some(head) = action.head.take()
            {
                vision.wanted_heads[seat] = vision.caps.within_neck(head);
            }
            robot.obey(&action, in_play, &self.rules.caps);
        }
    }

    fn count_down_modes(&mut self) {
        for robot in &mut self.robots {
            robot.count_down(&self.rules.caps);
        }
    }
}
