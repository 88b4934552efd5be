//! Robot Rumble: build a fighting robot, then drive it.
//!
//! Lengths are millimetres, speeds mm/s and angles milliradians, counter-clockwise from +x.

mod action;
mod bots;
mod build;
mod build_choice;
mod build_reader;
mod caps;
mod coaching;
mod damage;
mod event;
mod guard;
mod holds;
mod hull;
mod human_controller;
mod judges;
mod motion;
mod reconstruction;
mod referee;
mod robot;
mod rules;
mod scenario;
mod simulation;
mod statistics;
mod view;
mod weapons;
mod weight;

use arrayvec::ArrayVec;
use botliga_engine::Rng;
use botliga_engine::fields::{FieldResult, Fields};
use botliga_engine::geometry::{FULL_TURN_MRAD, HALF_TURN_MRAD, Vec2, wrap_mrad};
use botliga_engine::settings::{SettingSpec, Settings};
use botliga_engine::{BotFn, Builds, Game, Reward, Standing};
use botliga_engine::{Intervention, Start, StartError, rules_version};
use serde::{Deserialize, Serialize};

pub use action::{Action, Drive};
pub use build::{Armor, Build, Chassis, Facet, Spec, Weapon, WeaponKind};
pub use caps::{Arena, Caps};
pub use damage::Health;
pub use event::{Cause, Event, Exit, Part};
pub use judges::Marks;
pub use view::{Frame, Observation, Phase, RobotView};
pub use weight::{Inspection, Parts};
pub use {
    bots::{DESIGNS, MASTER_BUILD},
    build_reader::inspect_file,
    event::MAX_EVENTS,
    motion::MAX_OVERLAP_MM,
};

use crate::list::WithAdditions;
use caps::COMMON_CAPS;
use motion::TOUCH_MM;
use robot::Robot;
use rules::Rules;

const MAX_ROBOTS: usize = 4;
/// Robots start on a ring about the middle, facing roughly inward.
const START_RADIUS_MM: i64 = 4500;
const START_SKEW_MRAD: i64 = 400;

/// Something for each robot, in seat order.
type PerRobot<T> = ArrayVec<T, MAX_ROBOTS>;

/// The state of a match. Its origin is the middle of the box, so that mirroring is exact negation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rumble {
    rules: Rules,
    rng: Rng,
    robots: PerRobot<Robot>,
    /// The events of the latest turn, which observations hold.
    events: Vec<Event>,
    /// When and how a robot last went out.
    last_exit: Option<(u32, Exit)>,
    turn: u32,
    #[serde(skip)]
    additions: Additions,
    /// Whether every blow has its mean strength, which is so only in a bot's forecast.
    #[serde(skip)]
    is_without_luck: bool,
}

/// The state that rules 2 added.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Additions {
    rules_version: u32,
    /// The strain on each seat's motors.
    strain: [i64; MAX_ROBOTS],
}

impl Default for Additions {
    fn default() -> Self {
        Self { rules_version: rules_version::first(), strain: [0; MAX_ROBOTS] }
    }
}

impl Game for Rumble {
    const NAME: &str = "rumble";
    const TITLE: &str = "Robot Rumble";
    const ABOUT: &str = "Design a fighting robot within 250 kg, then drive it in a steel box.";
    const VARIANTS: &[&str] = &["duel", "ffa", "rumble", "1v3"];
    const HOUSE_BOTS: &[(&str, BotFn<Self>)] = bots::ALL;
    const DEFAULT_OPPONENT: &str = "greedy";
    const SLOW_BOTS: &[&str] = &["master"];
    const BUILDS: Option<Builds> = Some(build_choice::BUILDS);
    const REWARD: Reward = Reward::Win;
    const STATISTICS: &[&str] = statistics::NAMES;

    type Observation = Observation;
    type Action = Action;
    type Frame = Frame;
    type Event = Event;
    type HumanController = human_controller::HumanController;

    fn setting_specs() -> Vec<SettingSpec> {
        rules::setting_specs()
    }

    fn settings_in_force(variant: &str, given: &Settings) -> Result<Settings, StartError> {
        let rules = Rules::new(given);
        rules.lineup(variant)?;
        Ok(rules.into_settings())
    }

    fn settings_for_teams(variant: &str, teams: usize) -> Settings {
        // Settings are part of the state, so a needless one would change the hash.
        if variant == "ffa" { rules::settings_for_teams(teams) } else { Settings::default() }
    }

    fn start(start: Start) -> Result<Self, StartError> {
        let rules = Rules::new(start.settings);
        let mut rng = Rng::new(start.seed);
        Ok(Self {
            robots: line_up(rules.lineup(start.variant)?, &mut rng),
            rules,
            rng,
            events: Vec::new(),
            last_exit: None,
            turn: 0,
            additions: Additions {
                rules_version: start.settings.rules_version(),
                ..Additions::default()
            },
            is_without_luck: false,
        })
    }

    fn set_up_scenario(&mut self, scenario: &mut Fields) -> FieldResult<()> {
        self.apply_scenario(scenario)
    }

    fn lineup(&self) -> Vec<usize> {
        self.robots.iter().map(|robot| robot.team).collect()
    }

    fn tick_ms(&self) -> u32 {
        COMMON_CAPS.tick_ms as u32
    }

    fn turn(&self) -> u32 {
        self.turn
    }

    fn observe(&self, seat: usize) -> Observation {
        self.observation(seat)
    }

    fn warning_in(seen: &Observation) -> Option<&'static str> {
        seen.events.contains(&Event::StockBuild { seat: seen.you }).then_some(
            "drives the stock box, because its answer to turn 0 had no legal `build`; \
             `botliga weigh` checks one",
        )
    }

    fn frame(&self) -> Frame {
        self.visible_frame()
    }

    fn step(&mut self, actions: &[Option<&Action>], events: &mut Vec<Event>) {
        self.events.clear();
        match self.phase() {
            Phase::Declare => self.build_robots(actions),
            Phase::Fight => self.fight(actions),
        }
        self.turn += 1;
        event::trim(&mut self.events);
        events.extend(&self.events);
    }

    fn intervene(&mut self, intervention: Intervention) -> bool {
        match intervention {
            Intervention::Place { seat: Some(seat), x, y } => self.place(seat, x, y),
            Intervention::NextPeriod => self.end_fight(),
            _ => false,
        }
    }

    fn rules_seen(seen: &Observation) -> Option<(String, Settings)> {
        simulation::rules_seen(seen)
    }

    fn coast(&self, seat: usize) -> Action {
        self.coasting_action(seat)
    }

    fn count(&self, events: &[Event], add: impl FnMut(&str, usize, i64)) {
        self.count_statistics(events, add);
    }

    fn standing(&self) -> Standing {
        self.judged_standing()
    }

    fn ending(&self) -> Option<&'static str> {
        self.reason_for_ending()
    }
}

impl WithAdditions for Rumble {
    type Additions = Additions;

    fn additions(&self) -> Option<&Additions> {
        (self.additions.rules_version > 1).then_some(&self.additions)
    }

    fn restore_additions(&mut self, additions: Additions) {
        self.additions = additions;
    }
}

impl Rumble {
    fn fight(&mut self, actions: &[Option<&Action>]) {
        self.apply_commands(actions);
        self.count_down_timers();
        self.drive_tracks();
        self.couple_held_robots();
        let approach: PerRobot<Vec2> = self.robots.iter().map(|robot| robot.velocity).collect();
        self.fly();
        self.move_robots();

        let contacts = self.contacts(TOUCH_MM);
        self.slide_wedges_under(&contacts);
        let tosses = self.tosses();
        self.work_holders();
        self.strike(&approach, &tosses);

        let pushes = self.pushes(&contacts);
        let pinners = self.watch_pins(&pushes);
        self.strain_motors(&pushes, &approach);
        self.count_out();
        self.mark_cards(&approach, &pinners);
    }

    fn build_robots(&mut self, actions: &[Option<&Action>]) {
        for (seat, (robot, action)) in self.robots.iter_mut().zip(actions).enumerate() {
            match action.and_then(|action| Spec::of(action.build.as_ref()?)) {
                Some(spec) => robot.rebuild(spec),
                None => self.events.push(Event::StockBuild { seat }),
            }
        }
        self.make_room();
    }

    fn apply_commands(&mut self, actions: &[Option<&Action>]) {
        for (robot, action) in self.robots.iter_mut().zip(actions) {
            robot.obey(*action, self.rules.self_right_ticks);
        }
    }

    fn drive_tracks(&mut self) {
        for seat in 0..self.robots.len() {
            let grip_share = self.grip_share(seat);
            let caps = self.caps();
            self.robots[seat].drive(grip_share, caps);
        }
    }

    /// The numbers of its rules. The referee's clocks are in `rules`, since settings change them.
    fn caps(&self) -> &'static Caps {
        Caps::of_rules(self.additions.rules_version)
    }

    fn phase(&self) -> Phase {
        if self.turn == 0 { Phase::Declare } else { Phase::Fight }
    }

    fn are_enemies(&self, seat: usize, other: usize) -> bool {
        self.robots[seat].team != self.robots[other].team
    }

    fn seats_in_the_box(&self) -> impl Iterator<Item = usize> {
        (0..self.robots.len()).filter(|seat| self.robots[*seat].is_in_the_box())
    }
}

/// Places the robots on a ring with a random turn, so that no seat is always nearer to a rail.
fn line_up(teams: &[usize], rng: &mut Rng) -> PerRobot<Robot> {
    let first_mrad = rng.within(HALF_TURN_MRAD);
    let stock = Spec::stock();
    let place = |(seat, team): (usize, &usize)| {
        let bearing_mrad = first_mrad + FULL_TURN_MRAD * seat as i64 / teams.len() as i64;
        let heading_mrad = wrap_mrad(bearing_mrad + HALF_TURN_MRAD + rng.within(START_SKEW_MRAD));
        Robot::new(*team, stock, Vec2::polar(START_RADIUS_MM, bearing_mrad), heading_mrad)
    };
    teams.iter().enumerate().map(place).collect()
}
