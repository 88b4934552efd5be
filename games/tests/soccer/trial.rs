//! Plays a position turn by turn.

use botliga_games::settings::Settings;
use botliga_games::soccer::{BallView, Event, Observation, RobotView};
use botliga_games::{Answer, Events, GameKind, HouseBot, Match, Setup, SetupError};
use serde_json::{Value, json};

pub struct Trial {
    pub game: Match,
    /// All since the start.
    pub events: Vec<Event>,
}

pub fn setup(variant: &str, settings: Value) -> Setup {
    let settings: Settings = serde_json::from_value(settings).unwrap();
    Setup::new(GameKind::Soccer, Some(variant), &settings).unwrap()
}

impl Trial {
    pub fn try_new(mut setup: Setup, scenario: Value) -> Result<Self, SetupError> {
        setup.scenario = Some(scenario);
        Ok(Self { game: Match::new(setup)?, events: Vec::new() })
    }

    pub fn from_kickoff(variant: &str, seed: u64) -> Self {
        Self::try_new(setup(variant, json!({})).with_seed(seed), json!({})).unwrap()
    }

    /// `1v1` in open play. What the scenario leaves out is parked out of the way.
    pub fn new(scenario: Value) -> Self {
        Self::with_settings(json!({}), scenario)
    }

    pub fn with_settings(settings: Value, mut scenario: Value) -> Self {
        let mut robots =
            vec![json!({"seat": 0, "x": 200, "y": -600}), json!({"seat": 1, "x": 8800, "y": -600})];
        robots.extend(scenario["robots"].as_array().cloned().unwrap_or_default());
        scenario["robots"] = robots.into();
        scenario["phase"] = json!({"kind": "play"});
        if scenario["ball"].is_null() {
            scenario["ball"] = json!({"x": 200, "y": 5800});
        }
        Self::try_new(setup("1v1", settings), scenario).unwrap()
    }

    /// Plays a turn. Seats beyond the list answer `{}`.
    pub fn step(&mut self, actions: &[Value]) -> &mut Self {
        let answer = |seat: usize| {
            let action = actions.get(seat).cloned().unwrap_or(json!({}));
            Answer::OnTime(GameKind::Soccer.read_action(&action, &mut Vec::new()).unwrap())
        };
        let answers: Vec<Answer> = (0..self.game.seats().len()).map(answer).collect();
        self.play(&answers)
    }

    pub fn play(&mut self, answers: &[Answer]) -> &mut Self {
        self.game.step(answers);
        if let Events::Soccer(events) = self.game.events() {
            self.events.extend(events);
        }
        self
    }

    pub fn wait(&mut self, turns: u32) -> &mut Self {
        for _ in 0..turns {
            self.step(&[]);
        }
        self
    }

    /// Plays until an event that `is_awaited` accepts, for at most ten seconds.
    pub fn until(&mut self, is_awaited: impl Fn(&Event) -> bool) -> Option<Event> {
        for _ in 0..100 {
            let earlier = self.events.len();
            self.step(&[]);
            if let Some(event) = self.events[earlier..].iter().find(|event| is_awaited(event)) {
                return Some(*event);
            }
        }
        None
    }

    pub fn house_answers(&self, bots: [&str; 2]) -> Vec<Answer> {
        let answer = |seat: &botliga_games::SeatResult| {
            let bot = HouseBot::named(GameKind::Soccer, bots[seat.team]).unwrap();
            Answer::OnTime(self.game.state().house_action(bot, seat.seat))
        };
        self.game.seats().iter().map(answer).collect()
    }

    pub fn seen_by(&self, seat: usize) -> Observation {
        match self.game.state().observe(seat) {
            botliga_games::Observation::Soccer(seen) => seen,
            other => panic!("{other:?}"),
        }
    }

    pub fn seen(&self) -> Observation {
        self.seen_by(0)
    }

    pub fn robot(&self, seat: usize) -> RobotView {
        self.seen().robots[seat]
    }

    pub fn ball(&self) -> BallView {
        self.seen().ball
    }
}

pub fn walk(vx: i64, vy: i64, wz: i64) -> Value {
    json!({"cmd_vel": {"vx": vx, "vy": vy, "wz": wz}})
}

pub fn shoot(yaw: i64, power: i64, loft: i64) -> Value {
    json!({"shoot": {"yaw": yaw, "power": power, "loft": loft}})
}

pub fn length(x: i64, y: i64) -> f64 {
    (x as f64).hypot(y as f64)
}

pub fn is_touch(event: &Event) -> bool {
    matches!(event, Event::Touch { .. })
}

pub fn is_call(event: &Event) -> bool {
    matches!(event, Event::Goal { .. } | Event::Restart { .. })
}
