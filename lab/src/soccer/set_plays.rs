//! Searches for a fixed play of up to three kicks that scores from a restart.

use std::fmt;
use std::ops::Range;

use botliga_games::geometry::Vec2;
use botliga_games::soccer::{Action, Event, Observation};
use botliga_games::{self as games, Match, Setup, State};
use serde_json::json;

use super::pitch::{chase, events_of, kick_at, my_place, observe, walk_to};
use crate::search::{Rng, Space};
use crate::series::{Entrant, start};

const KICKS: usize = 3;
/// The most that a play is worth when it does not score.
const NEAR_MISS: f64 = 0.1;
/// A play has failed when this many turns pass without a kick.
const PATIENCE_TURNS: u32 = 40;
/// Away from a kick-off, both teams get this long to take their places before the restart's own
/// time begins. In a match they have had all of open play for that.
const SETTLING_TURNS: i64 = 20;

/// A restart for team 0, which attacks toward +x.
#[derive(Clone, Copy, Debug)]
pub struct Situation {
    /// For people.
    pub name: &'static str,
    kind: &'static str,
    /// The ball's place, in percent of the pitch's length and breadth.
    percent: (i64, i64),
}

/// Every kind of restart, at its most dangerous places.
pub const SITUATIONS: [Situation; 6] = [
    Situation { name: "kick-off", kind: "kickoff", percent: (50, 50) },
    Situation { name: "corner", kind: "corner", percent: (100, 0) },
    Situation { name: "touchline, near their goal", kind: "touchline", percent: (80, 0) },
    Situation { name: "touchline, at halfway", kind: "touchline", percent: (50, 0) },
    Situation { name: "free kick or drop ball", kind: "free_kick", percent: (56, 18) },
    Situation { name: "goal kick", kind: "goal_kick", percent: (11, 50) },
];

#[derive(Clone, Copy, Debug, PartialEq)]
struct Kick {
    seat: usize,
    target: Vec2,
    power: i64,
    loft: i64,
}

/// Who waits where, and who kicks the ball to where. It never looks at the defenders.
#[derive(Clone, Debug, PartialEq)]
pub struct SetPlay {
    wait_turns: i64,
    /// For each seat of team 0.
    spots: Vec<Vec2>,
    kicks: [Kick; KICKS],
}

/// The set plays from one situation, against one defence.
pub struct Plays<'a> {
    setup: &'a Setup,
    situation: Situation,
    defence: &'a dyn Entrant,
    /// The first observation of a match, for the pitch's measures.
    sample: Observation,
    /// How often each play is tried in a round of the search.
    tries: u64,
}

impl<'a> Plays<'a> {
    /// `tries` is how often each play is tried in a round of the search.
    pub fn new(
        setup: &'a Setup,
        situation: Situation,
        defence: &'a dyn Entrant,
        tries: u64,
    ) -> Self {
        Self { setup, situation, defence, sample: observe(&start(setup.clone()), 0), tries }
    }

    /// The percentage of these seeds with which the play scores.
    pub fn goal_rate(&self, play: &SetPlay, seeds: Range<u64>) -> f64 {
        let count = seeds.end - seeds.start;
        100.0 * seeds.filter(|seed| self.outcome(play, *seed) == 1.0).count() as f64 / count as f64
    }

    fn ball_spot(&self) -> Vec2 {
        let (x, y) = self.situation.percent;
        Vec2::new(self.sample.width * x / 100, self.sample.height * y / 100)
    }

    /// The attackers begin near their spots, and the defenders scattered in their own half.
    fn first_state(&self, play: &SetPlay, seed: u64) -> State {
        let setup = self.setup.with_seed(seed);
        if self.situation.kind == "kickoff" {
            return start(setup);
        }
        let (seen, ball) = (&self.sample, self.ball_spot());
        let mut rng = Rng::new(seed);
        let attempts = (0..).map(|attempt: i64| {
            let widening_mm = attempt * seen.caps.robot_r / 10;
            let robot = |seat: usize| {
                let (spot, spread_mm) = match play.spots.get(seat) {
                    Some(_) if seat == play.kicks[0].seat => (ball, 4 * seen.caps.robot_r),
                    Some(spot) => (*spot, seen.caps.robot_r),
                    None => (self.defender_spot(seat), 3 * seen.caps.robot_r),
                };
                let Vec2 { x, y } = self.place_near(spot, spread_mm + widening_mm, &mut rng);
                json!({"seat": seat, "x": x, "y": y})
            };
            let scenario = json!({
                "phase": {"kind": "play"},
                "ball": {"x": ball.x, "y": ball.y},
                "restart": {"kind": self.situation.kind, "team": 0, "ticks": SETTLING_TURNS + seen.laws.restart_turns},
                "robots": (0..seen.robots.len()).map(robot).collect::<Vec<_>>(),
            });
            Match::new(Setup { scenario: Some(scenario), ..setup.clone() })
        });
        // An attempt fails if two robots overlap.
        attempts.take(1000).flatten().next().expect("a free place for each robot").state().clone()
    }

    /// Along the line from their goal to the ball, as in open play.
    fn defender_spot(&self, seat: usize) -> Vec2 {
        let seen = &self.sample;
        let goal = Vec2::new(seen.width, seen.height / 2);
        let (rank, count) = ((seat - seen.team_size) as i64, seen.team_size as i64);
        goal + (self.ball_spot() - goal) * (2 * rank + 1) / (2 * count)
    }

    /// 1 for a goal. A near miss gets a little, which leads the search toward goals.
    fn outcome(&self, play: &SetPlay, seed: u64) -> f64 {
        let mut state = self.first_state(play, seed);
        let mut events = self.setup.game.no_events();
        let (team_size, mut kicks_made, mut promise) = (self.sample.team_size, 0, 0.0_f64);
        let mut gives_up_at = play.wait_turns as u32 + PATIENCE_TURNS;
        while state.turn() < gives_up_at {
            let act = |seat: usize| match seat < team_size {
                true => games::Action::from(play.act(&observe(&state, seat), kicks_made)),
                false => self.defence.act(&state, seat),
            };
            let actions: Vec<_> = (0..2 * team_size).map(act).collect();
            state.step(actions.iter().map(Some), &mut events);
            for event in events_of(&events) {
                match *event {
                    Event::Goal { team: 0, .. } => return 1.0,
                    Event::Kick { seat } if seat < team_size => {
                        kicks_made += 1;
                        promise = promise.max(self.promise_of_kick(&observe(&state, seat)));
                        gives_up_at = state.turn() + PATIENCE_TURNS;
                    }
                    Event::Kick { .. } | Event::Goal { .. } | Event::Restart { .. } => {
                        gives_up_at = 0
                    }
                    _ => {}
                }
            }
        }
        NEAR_MISS * promise
    }

    /// From 0 to 1, for a kick that has just been made: half for getting out of the circle round
    /// the restart, and half for then being near the goal.
    fn promise_of_kick(&self, seen: &Observation) -> f64 {
        let kicker = my_place(seen);
        let share =
            |way: Vec2, whole_mm: i64| (way.length() as f64 / whole_mm.max(1) as f64).min(1.0);
        match seen.indirect {
            Some(_) => share(kicker - self.ball_spot(), seen.laws.indirect_r) / 2.0,
            None => 1.0 - share(Vec2::new(seen.width, seen.height / 2) - kicker, seen.width) / 2.0,
        }
    }

    fn place_near(&self, spot: Vec2, spread_mm: i64, rng: &mut Rng) -> Vec2 {
        let (x, y) = (spot.x + rng.within(spread_mm), spot.y + rng.within(spread_mm));
        Vec2::new(x.clamp(0, self.sample.width), y.clamp(0, self.sample.height))
    }

    fn wait_within_limits(&self, turns: i64) -> i64 {
        let least = if self.situation.kind == "kickoff" { 0 } else { SETTLING_TURNS };
        turns.clamp(least, SETTLING_TURNS + self.sample.laws.restart_turns)
    }
}

impl Space for Plays<'_> {
    type Candidate = SetPlay;

    /// Up to two passes to where somebody waits, and then shots.
    fn random(&self, rng: &mut Rng) -> SetPlay {
        let seen = &self.sample;
        let goal = Vec2::new(seen.width, seen.height / 2);
        let middle = self.ball_spot() + (goal - self.ball_spot()) / 3;
        let spots: Vec<Vec2> =
            (0..seen.team_size).map(|_| self.place_near(middle, seen.width / 3, rng)).collect();
        let passes = rng.below(3 * KICKS).div_ceil(4);
        let mut seat = seen.team_size - 1;
        let kicks = std::array::from_fn(|index| {
            let kicker = seat;
            if index >= passes {
                let target = goal + Vec2::new(0, rng.within((seen.goal_hi - seen.goal_lo) / 2));
                return Kick { seat: kicker, target, power: 1000, loft: 900 * rng.below(2) as i64 };
            }
            seat = rng.below(seen.team_size);
            let (power, loft) = (300 + rng.below(600) as i64, 900 * i64::from(rng.below(3) == 0));
            Kick { seat: kicker, target: spots[seat], power, loft }
        });
        SetPlay {
            wait_turns: self.wait_within_limits(rng.within(2 * SETTLING_TURNS)),
            spots,
            kicks,
        }
    }

    fn mutated(&self, parent: &SetPlay, rng: &mut Rng) -> SetPlay {
        let mut play = parent.clone();
        for _ in 0..=rng.below(3) {
            let (kick, seat) = (&mut play.kicks[rng.below(KICKS)], rng.below(play.spots.len()));
            let spread_mm = self.sample.caps.robot_r * (1 + 2 * rng.below(2) as i64);
            match rng.below(9) {
                0 => play.wait_turns = self.wait_within_limits(play.wait_turns + rng.within(10)),
                1 | 2 => play.spots[seat] = self.place_near(play.spots[seat], spread_mm, rng),
                3..=5 => kick.target = self.place_near(kick.target, spread_mm, rng),
                6 => kick.power = (kick.power + rng.within(120)).clamp(0, 1000),
                7 => kick.loft = (kick.loft + rng.within(300)).clamp(0, 1000),
                _ => kick.seat = seat,
            }
        }
        play
    }

    fn fitness(&self, play: &SetPlay, round: u64) -> f64 {
        let seeds = round * self.tries..(round + 1) * self.tries;
        seeds.map(|seed| self.outcome(play, seed)).sum::<f64>() / self.tries as f64
    }
}

impl SetPlay {
    fn act(&self, seen: &Observation, kicks_made: usize) -> Action {
        let Some(kick) = self.kicks.get(kicks_made).filter(|kick| kick.seat == seen.you) else {
            return walk_to(seen, self.spots[seen.you]);
        };
        let action = chase(seen, || kick_at(seen, kick.target, kick.power, kick.loft));
        let is_waiting = kicks_made == 0 && i64::from(seen.turn) < self.wait_turns;
        Action { shoot: action.shoot.filter(|_| !is_waiting), ..action }
    }
}

impl fmt::Display for SetPlay {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "wait until turn {} at", self.wait_turns)?;
        for Vec2 { x, y } in &self.spots {
            write!(out, " ({x}, {y})")?;
        }
        for Kick { seat, target: Vec2 { x, y }, power, loft } in &self.kicks {
            write!(out, "; seat {seat} kicks at ({x}, {y}) with power {power} and loft {loft}")?;
        }
        Ok(())
    }
}
