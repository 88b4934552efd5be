//! Plays a position step by step.

use botliga_games::classic::{BallView, Event, Observation, PlayerView};
use botliga_games::{Answer, Events, GameKind, Match, Setup, SetupError};
use serde_json::{Value, json};

pub struct Trial {
    pub game: Match,
    /// All since the start.
    pub events: Vec<Event>,
}

pub fn setup(variant: &str, settings: Value) -> Result<Setup, SetupError> {
    Setup::new(GameKind::Classic, Some(variant), &serde_json::from_value(settings).unwrap())
}

impl Trial {
    pub fn of(setup: Setup) -> Self {
        Self { game: Match::new(setup).unwrap(), events: Vec::new() }
    }

    pub fn new(scenario: Value) -> Self {
        Self::with_settings(json!({}), scenario)
    }

    /// `3v3` in open play, without noise unless the settings ask for it. Seats 0 to 2 are left.
    pub fn with_settings(mut settings: Value, mut scenario: Value) -> Self {
        for key in ["random_p", "random_b", "kick_random"] {
            settings.as_object_mut().unwrap().entry(key).or_insert(json!(0));
        }
        scenario.as_object_mut().unwrap().entry("mode").or_insert(json!("play"));
        settings["start"] = json!(0);
        let mut setup = setup("3v3", settings).unwrap();
        setup.scenario = Some(scenario);
        Self::of(setup)
    }

    /// Plays a step. Seats beyond the list do not answer.
    pub fn step(&mut self, actions: &[Value]) -> &mut Self {
        let answer = |seat: usize| match actions.get(seat) {
            Some(action) => {
                Answer::OnTime(GameKind::Classic.read_action(action, &mut Vec::new()).unwrap())
            }
            None => Answer::Missed,
        };
        let answers: Vec<Answer> = (0..self.game.seats().len()).map(answer).collect();
        self.game.step(&answers);
        if let Events::Classic(events) = self.game.events() {
            self.events.extend_from_slice(events);
        }
        self
    }

    pub fn repeat(&mut self, steps: u32, actions: &[Value]) -> &mut Self {
        for _ in 0..steps {
            self.step(actions);
        }
        self
    }

    pub fn wait(&mut self, steps: u32) -> &mut Self {
        self.repeat(steps, &[])
    }

    pub fn seen(&self) -> Observation {
        match self.game.state().observe(0) {
            botliga_games::Observation::Classic(seen) => seen,
            other => panic!("{other:?}"),
        }
    }

    pub fn player(&self, seat: usize) -> PlayerView {
        self.seen().players[seat]
    }

    pub fn ball(&self) -> BallView {
        self.seen().ball
    }

    pub fn metres_from_ball(&self, seat: usize) -> f64 {
        let (player, ball) = (self.player(seat), self.ball());
        ((player.x - ball.x) as f64).hypot((player.y - ball.y) as f64) / 100.0
    }
}

pub fn drive(dir: i64, force: i64) -> Value {
    json!({"drive": {"dir": dir, "force": force}})
}

pub fn kick(dir: i64, force: i64) -> Value {
    json!({"kick": {"dir": dir, "force": force}})
}

pub fn at(seat: usize, x: i64, y: i64) -> Value {
    json!({"seat": seat, "x": x, "y": y})
}
