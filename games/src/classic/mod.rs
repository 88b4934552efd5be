//! Classic: eleven a side on a full field, as Tao of Soccer plays it.
//!
//! Observations and frames are in centimetres from the centre spot, cm/s, and degrees
//! counter-clockwise from +x. Team 0 is the left team, and attacks toward +x.

mod action;
mod ball;
mod bots;
mod chat;
mod collisions;
mod event;
mod field;
mod holding;
mod human_controller;
mod offside;
mod periods;
mod players;
mod point;
mod referee;
mod rules;
mod scenario;
mod simulation;
mod statistics;
mod view;

use arrayvec::ArrayVec;
use botliga_engine::Rng;
use botliga_engine::fields::{FieldResult, Fields};
use botliga_engine::settings::{Setting, SettingSpec, Settings};
use botliga_engine::{BotFn, Game, Standing};
use botliga_engine::{Intervention, MAX_SEATS, Start, StartError};
use serde::{Deserialize, Serialize};

pub use action::{Action, Push};
pub use chat::shortened;
pub use event::Event;
pub use field::{FIELD, Field};
pub use periods::Period;
pub use referee::Mode;
pub use view::{BallView, Caps, Frame, Heard, Observation, PlayerFrame, PlayerView};

use crate::list::WithAdditions;
use ball::Ball;
use holding::Holding;
use periods::Schedule;
use players::Player;
use point::Point;
use referee::Call;
use rules::Rules;

/// Something for each player, in seat order.
type PerPlayer<T> = ArrayVec<T, MAX_SEATS>;

/// The state of a match, in metres and metres a step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Classic {
    rules: Rules,
    schedule: Schedule,
    rng: Rng,
    players: PerPlayer<Player>,
    ball: Ball,
    call: Call,
    score: [i64; 2],
    heard: Option<Heard>,
    turn: u32,
    /// `None` under rules 1.
    #[serde(skip)]
    additions: Option<Additions>,
}

/// What rules 2 added to the state.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Additions {
    rules_version: u32,
    holding: Holding,
}

impl Game for Classic {
    const NAME: &str = "classic";
    const TITLE: &str = "Classic";
    const ABOUT: &str = "Eleven a side on a full field, with throw-ins, corners and offside.";
    const VARIANTS: &[&str] =
        &["11v11", "10v10", "9v9", "8v8", "7v7", "6v6", "5v5", "4v4", "3v3", "2v2", "1v1"];
    const HOUSE_BOTS: &[(&str, BotFn<Self>)] = bots::ALL;
    const DEFAULT_OPPONENT: &str = "greedy";
    const TAKES_CHAT: bool = true;
    const STATISTICS: &[&str] = statistics::NAMES;
    const IS_WALK_ON: bool = true;

    type Observation = Observation;
    type Action = Action;
    type Frame = Frame;
    type Event = Event;
    type HumanController = human_controller::HumanController;

    fn setting_specs() -> Vec<SettingSpec> {
        rules::setting_specs()
    }

    fn settings_in_force(variant: &str, given: &Settings) -> Result<Settings, StartError> {
        let settings = rules::in_force(given)?;
        let rules = Rules::new(variant, &settings)?;
        Schedule::new(&settings, rules.step_s)?;
        Ok(settings)
    }

    fn remark_on(given: &Settings) -> Option<String> {
        periods::remark_on(given)
    }

    fn skip_waits(settings: &mut Settings) {
        periods::skip_waits(settings);
        // With no time to walk on, the first kick-off would favour one side.
        settings.set(rules::LINE_UP, Setting::Switch(true));
    }

    fn start(start: Start) -> Result<Self, StartError> {
        let settings = rules::in_force(start.settings)?;
        let rules = Rules::new(start.variant, &settings)?;
        let seats = 0..2 * rules.team_size;
        let rules_version = start.settings.rules_version();
        let mut game = Self {
            schedule: Schedule::new(&settings, rules.step_s)?,
            rng: Rng::new(start.seed),
            players: seats.map(|seat| Player::arriving(seat, rules.team_size)).collect(),
            ball: Ball::default(),
            call: Call::default(),
            score: [0, 0],
            heard: None,
            turn: 0,
            additions: (rules_version > 1)
                .then(|| Additions { rules_version, holding: Holding::default() }),
            rules,
        };
        game.open_period();
        Ok(game)
    }

    fn set_up_scenario(&mut self, scenario: &mut Fields) -> FieldResult<()> {
        self.apply_scenario(scenario)
    }

    fn lineup(&self) -> Vec<usize> {
        self.players.iter().map(|player| player.team).collect()
    }

    fn tick_ms(&self) -> u32 {
        (self.rules.step_s * 1000.0).round() as u32
    }

    fn turn(&self) -> u32 {
        self.turn
    }

    fn is_warm_up(&self) -> bool {
        matches!(self.period(), Period::BeforeGame | Period::Interval)
    }

    fn observe(&self, seat: usize) -> Observation {
        self.observation(seat)
    }

    fn frame(&self) -> Frame {
        self.visible_frame()
    }

    fn step(&mut self, actions: &[Option<&Action>], events: &mut Vec<Event>) {
        let period = self.period();
        self.take_commands(actions);
        self.move_players();
        self.keep_players_away();
        let ball_was_at = self.ball.position;
        let touch = self.play_ball(actions, events);
        if period.is_half() {
            self.referee(ball_was_at, touch, events);
        } else {
            self.keep_ball_in_reach();
        }
        self.pass_on_chat(actions, events);

        self.turn += 1;
        if self.period() != period {
            self.open_period();
            events.push(Event::Period { period: self.period() });
        }
        self.keep_players_away();
        self.mark_offside_positions();
    }

    fn intervene(&mut self, intervention: Intervention) -> bool {
        match intervention {
            Intervention::Enter { seat } => self.set_presence(seat, true),
            Intervention::Exit { seat } => self.set_presence(seat, false),
            Intervention::Keeper { seat } => self.appoint_keeper(seat),
            Intervention::Place { seat, x, y } => self.place(seat, Point::from_cm(x, y)),
            Intervention::NextPeriod => {
                self.schedule.end_period_at(self.turn);
                self.open_period();
                true
            }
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
        Standing::by_score(&self.score)
    }

    fn ending(&self) -> Option<&'static str> {
        (self.period() == Period::Over).then_some("full_time")
    }
}

impl WithAdditions for Classic {
    type Additions = Additions;

    fn additions(&self) -> Option<&Additions> {
        self.additions.as_ref()
    }

    fn restore_additions(&mut self, additions: Additions) {
        self.additions = Some(additions);
    }
}

impl Classic {
    fn rules_version(&self) -> u32 {
        self.additions.as_ref().map_or(1, |additions| additions.rules_version)
    }

    fn period(&self) -> Period {
        self.schedule.period_at(self.turn)
    }

    fn place(&mut self, seat: Option<usize>, spot: Point) -> bool {
        let spot = spot.clamped(field::BOUNDS);
        match seat.map(|seat| self.players.get_mut(seat)) {
            None => self.ball = Ball::resting_at(spot),
            Some(Some(player)) if player.is_present => player.stand_at(spot),
            Some(_) => return false,
        }
        true
    }
}
