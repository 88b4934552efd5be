//! A fight that starts from a scenario and takes its actions as JSON.

use botliga_games::rumble::{Build, Caps, Cause, Event, Facet, Frame, RobotView};
use botliga_games::settings::Settings;
use botliga_games::{Answer, Events, GameKind, Match, Setup, SetupError};
use serde_json::{Value, json};

pub const MIDDLE: i64 = 7300;
pub const WALL: i64 = 14_600;
pub const WEST: i64 = 3142;
pub const NORTH: i64 = 1571;

pub struct Ring {
    pub game: Match,
    /// Every event so far.
    pub events: Vec<Event>,
}

pub fn try_match(variant: &str, scenario: Option<Value>) -> Result<Match, SetupError> {
    let setup = Setup::new(GameKind::Rumble, Some(variant), &Settings::default())?;
    Match::new(Setup { scenario, ..setup })
}

pub fn frame_of(game: &Match) -> Frame {
    match game.state().frame() {
        botliga_games::Frame::Rumble(frame) => frame,
        other => panic!("{other:?}"),
    }
}

pub fn events_of(game: &Match) -> &[Event] {
    match game.events() {
        Events::Rumble(events) => events,
        other => panic!("{other:?}"),
    }
}

impl Ring {
    pub fn new(variant: &str, scenario: Value) -> Self {
        let game = try_match(variant, Some(scenario)).unwrap();
        assert_eq!(game.scenario_warnings(), [""; 0]);
        Self { game, events: Vec::new() }
    }

    pub fn duel(first: Value, second: Value) -> Self {
        Self::new("duel", json!({"phase": {"kind": "fight"}, "robots": [first, second]}))
    }

    /// Plays so many turns, or to the end. `null` is no answer, and seats left out answer `{}`.
    pub fn play(&mut self, turns: i64, actions: &[Value]) -> &mut Self {
        let answer = |seat: usize| match actions.get(seat).unwrap_or(&json!({})) {
            Value::Null => Answer::Missed,
            json => Answer::OnTime(GameKind::Rumble.read_action(json, &mut Vec::new()).unwrap()),
        };
        let answers: Vec<Answer> = (0..self.game.seats().len()).map(answer).collect();
        for _ in 0..turns {
            if !self.game.is_over() {
                self.game.step(&answers);
                self.events.extend(events_of(&self.game));
            }
        }
        self
    }

    pub fn robot(&self, seat: usize) -> RobotView {
        frame_of(&self.game).robots[seat]
    }

    pub fn saw(&self, event: Event) -> bool {
        self.events.contains(&event)
    }

    /// The facet and damage of each hit of one cause on a robot.
    pub fn hits(&self, on: usize, wanted: Cause) -> Vec<(Facet, i64)> {
        let hit = |event: &Event| match *event {
            Event::Hit { seat, cause, facet, damage, .. } if (seat, cause) == (on, wanted) => {
                Some((facet, damage))
            }
            _ => None,
        };
        self.events.iter().filter_map(hit).collect()
    }

    /// The winner and the reason, once the match is over.
    pub fn outcome(&self) -> Option<(Option<usize>, &'static str)> {
        Some((self.game.result("").winner, self.game.state().ending()?))
    }
}

pub fn caps() -> Caps {
    frame_of(&try_match("duel", None).unwrap()).caps
}

/// `base` with the fields of `changes`.
pub fn with(mut base: Value, changes: Value) -> Value {
    base.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    base
}

/// The stock box, with changes.
pub fn build(changes: Value) -> Value {
    with(json!(Build::STOCK), changes)
}

/// A box of 1000 by 800 with this weapon.
pub fn armed(kind: &str, tier: i64) -> Value {
    let srimech = kind != "hammer" && kind != "flipper";
    build(json!({"weapon": {"kind": kind, "tier": tier}, "srimech": srimech}))
}

pub fn wedge(chassis: &str, angle_mrad: i64) -> Value {
    build(json!({"chassis": chassis, "wedge_angle": angle_mrad}))
}

pub fn stock() -> Value {
    build(json!({}))
}

/// A robot on the line between the middles of the rails.
pub fn at(x: i64, heading: i64, spec: Value) -> Value {
    json!({"x": x, "y": MIDDLE, "heading": heading, "spec": spec})
}

/// Out of everybody's way.
pub fn bystander() -> Value {
    json!({"x": 1500, "y": 1500})
}

pub fn tracks(left: i64, right: i64) -> Value {
    json!({"drive": {"left": left, "right": right}})
}

pub fn forward() -> Value {
    tracks(1000, 1000)
}

pub fn fire() -> Value {
    json!({"weapon": true})
}

pub fn attack() -> Value {
    with(forward(), fire())
}

/// The first robot faces east, with its nose 50 mm from a target that is 1000 long.
pub fn at_close_range(striker: Value, target: Value, heading: i64) -> Ring {
    Ring::duel(at(6000, 0, striker), at(7050, heading, target))
}
