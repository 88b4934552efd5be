//! Light Cycles. Each rider leaves a wall behind, and the last one who has not crashed wins a round.

mod players;

use std::collections::BTreeSet;

use botliga::Plugin;
use botliga::engine::scene::{Announcement, Colour, Scene, Shape};
use botliga::engine::settings::{Allowed, SettingSpec};
use botliga::engine::{BotFn, Game, Rng, Standing, Start, StartError};
use players::{Action, Cell, Direction, Keys};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The game, as the two programs take it.
pub const PLUGIN: Plugin = Plugin::of::<Cycles>();

const SIZE: Cell = [32, 20];
/// Before each round the riders stand still for this many turns.
const WAIT_TURNS: u32 = 15;
/// The side of a cell in the scene.
const CELL: i64 = 10;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Cycles {
    rng: Rng,
    riders: Vec<Rider>,
    score: Vec<i64>,
    round: i64,
    rounds: i64,
    wait: u32,
    turn: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
struct Rider {
    /// The cell that it is in, as `[x, y]`.
    at: Cell,
    heading: Direction,
    /// Every cell that it has been in during this round, with `at`.
    wall: Vec<Cell>,
    crashed: bool,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Observation {
    /// Your place in `riders`.
    you: usize,
    /// The number of cells along x and y. `[0, 0]` is the lower left cell.
    size: Cell,
    riders: Vec<Rider>,
    /// A new random number on each turn.
    nonce: u32,
}

impl Game for Cycles {
    const NAME: &str = "cycles";
    const TITLE: &str = "Light Cycles";
    const ABOUT: &str = "You leave a wall behind you. Make the others crash first.";
    const VARIANTS: &[&str] = &["duel", "four"];
    const HOUSE_BOTS: &[(&str, BotFn<Self>)] =
        &[("rookie", players::rookie), ("pro", players::pro)];
    const DEFAULT_OPPONENT: &str = "rookie";
    const SLOW_BOTS: &[&str] = &["pro"];

    type Observation = Observation;
    type Action = Action;
    type Frame = Scene;
    type Event = Announcement;
    type HumanController = Keys;

    fn setting_specs() -> Vec<SettingSpec> {
        vec![SettingSpec { key: "cycles.rounds", allowed: Allowed::Whole(1, 99) }]
    }

    fn start(start: Start) -> Result<Self, StartError> {
        let score = vec![0; if start.variant == "four" { 4 } else { 2 }];
        let rounds = start.settings.whole("cycles.rounds").unwrap_or(5);
        let mut rng = Rng::new(start.seed);
        let riders = line_up(score.len(), &mut rng);
        Ok(Self { rng, riders, score, round: 1, rounds, wait: WAIT_TURNS, turn: 0 })
    }

    fn lineup(&self) -> Vec<usize> {
        (0..self.riders.len()).collect()
    }

    fn turn(&self) -> u32 {
        self.turn
    }

    fn observe(&self, seat: usize) -> Observation {
        let nonce = self.rng.nonce(seat, self.turn);
        Observation { you: seat, size: SIZE, riders: self.riders.clone(), nonce }
    }

    fn frame(&self) -> Scene {
        let middle = |cell: &Cell| cell.map(|index| index * CELL + CELL / 2);
        let mut shapes = Vec::new();
        for (seat, rider) in self.riders.iter().enumerate() {
            let colour = if rider.crashed { Colour::Grey } else { Colour::Team(seat) };
            shapes.push(Shape::path(rider.wall.iter().map(middle).collect(), 3, colour));
            shapes.push(Shape::disc(middle(&rider.at), 5, colour).of_seat(seat));
        }
        let caption = format!("Round {} of {}", self.round, self.rounds);
        Scene { width: SIZE[0] * CELL, height: SIZE[1] * CELL, caption, shapes }
    }

    fn step(&mut self, actions: &[Option<&Action>], events: &mut Vec<Announcement>) {
        self.turn += 1;
        self.steer(actions);
        if self.wait > 0 {
            self.wait -= 1;
        } else if self.is_round_over() {
            self.riders = line_up(self.riders.len(), &mut self.rng);
            (self.round, self.wait) = (self.round + 1, WAIT_TURNS);
        } else {
            self.ride();
            self.referee(events);
        }
    }

    fn standing(&self) -> Standing {
        Standing::by_score(&self.score)
    }

    fn ending(&self) -> Option<&'static str> {
        (self.round == self.rounds && self.is_round_over()).then_some("last_round")
    }
}

impl Cycles {
    /// A rider may turn to any side, but not back into its own wall.
    fn steer(&mut self, actions: &[Option<&Action>]) {
        for (rider, action) in self.riders.iter_mut().zip(actions) {
            let behind = rider.wall.iter().rev().nth(1);
            let wish = action.and_then(|action| action.go);
            rider.heading =
                wish.filter(|go| Some(&go.after(rider.at)) != behind).unwrap_or(rider.heading);
        }
    }

    /// All move at once. One crashes at a wall, at the edge, or in a cell that another also enters.
    fn ride(&mut self) {
        let free = free_cells(&self.riders);
        let riding = self.riders.iter().filter(|rider| !rider.crashed);
        let entered: Vec<Cell> = riding.map(|rider| rider.heading.after(rider.at)).collect();
        for (rider, cell) in self.riders.iter_mut().filter(|rider| !rider.crashed).zip(&entered) {
            let is_alone = entered.iter().filter(|other| *other == cell).count() == 1;
            rider.crashed = !(free.contains(cell) && is_alone);
            if !rider.crashed {
                rider.at = *cell;
                rider.wall.push(*cell);
            }
        }
    }

    fn referee(&mut self, events: &mut Vec<Announcement>) {
        if !self.is_round_over() {
            return;
        }
        self.wait = WAIT_TURNS;
        let Some(seat) = self.riders.iter().position(|rider| !rider.crashed) else {
            return events.push(Announcement::new("draw", "Nobody wins the round"));
        };
        self.score[seat] += 1;
        events.push(Announcement::new("win", "{team} wins the round").about(seat).highlighted());
    }

    fn is_round_over(&self) -> bool {
        self.riders.iter().filter(|rider| !rider.crashed).count() <= 1
    }
}

/// Places the riders at random, as mirror images, so that no seat has a better start.
fn line_up(seats: usize, rng: &mut Rng) -> Vec<Rider> {
    let (left, low) = (6 + rng.within(3), 5 + rng.within(3));
    let (right, high) = (SIZE[0] - 1 - left, SIZE[1] - 1 - low);
    let rider = |at: Cell| {
        let heading = if at[0] == left { Direction::Right } else { Direction::Left };
        Rider { at, heading, wall: vec![at], crashed: false }
    };
    [[left, low], [right, high], [left, high], [right, low]]
        .into_iter()
        .take(seats)
        .map(rider)
        .collect()
}

fn free_cells(riders: &[Rider]) -> BTreeSet<Cell> {
    let walls: BTreeSet<&Cell> = riders.iter().flat_map(|rider| &rider.wall).collect();
    let cells = (0..SIZE[0]).flat_map(|x| (0..SIZE[1]).map(move |y| [x, y]));
    cells.filter(|cell| !walls.contains(cell)).collect()
}
