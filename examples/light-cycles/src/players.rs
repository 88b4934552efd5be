//! The action, and the three ways to choose one: two house bots, and a person's keys.

use std::collections::VecDeque;

use botliga::engine::GameAction;
use botliga::engine::controls::{Binding, Control, HumanControl, Intent, Touch};
use botliga::engine::fields::{FieldResult, Fields};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Observation, free_cells};
use Direction::{Down, Left, Right, Up};

pub type Cell = [i64; 2];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub fn after(self, [x, y]: Cell) -> Cell {
        match self {
            Up => [x, y + 1],
            Down => [x, y - 1],
            Left => [x - 1, y],
            Right => [x + 1, y],
        }
    }
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
pub struct Action {
    /// Where to turn. Without it, the rider goes straight on.
    pub go: Option<Direction>,
}

impl GameAction for Action {
    fn read(fields: &mut Fields) -> FieldResult<Self> {
        let words = [("up", Up), ("down", Down), ("left", Left), ("right", Right)];
        Ok(Self { go: fields.choice("go", &words)? })
    }
}

/// Goes straight on until something is in the way.
pub fn rookie(seen: &Observation) -> Action {
    let (me, free) = (&seen.riders[seen.you], free_cells(&seen.riders));
    let mut sides = [Up, Right, Down, Left];
    sides.rotate_left(seen.nonce as usize % 4);
    let mut ways = [me.heading].into_iter().chain(sides);
    Action { go: ways.find(|way| free.contains(&way.after(me.at))) }
}

/// Goes where it reaches the most cells before any rival does.
pub fn pro(seen: &Observation) -> Action {
    let (me, free) = (&seen.riders[seen.you], free_cells(&seen.riders));
    let rivals = seen.riders.iter().filter(|rider| !rider.crashed && rider.at != me.at);
    let cells_won = |way: &Direction| {
        let (mut unreached, mut won) = (free.clone(), 0);
        let mut queue = VecDeque::from_iter(rivals.clone().map(|rival| (rival.at, false)));
        queue.push_back((me.at, true));
        while let Some((cell, is_mine)) = queue.pop_front() {
            let ways = if cell == me.at { &[*way][..] } else { &[Up, Right, Down, Left] };
            for next in ways.iter().map(|way| way.after(cell)).filter(|next| unreached.remove(next))
            {
                won += usize::from(is_mine);
                queue.push_back((next, is_mine));
            }
        }
        (won, free.contains(&way.after(me.at)))
    };
    Action { go: [Up, Right, Down, Left].into_iter().max_by_key(cells_won) }
}

/// The turns that a person has asked for. Two are kept, so that a quick U-turn works.
#[derive(Debug, Default)]
pub(crate) struct Keys(VecDeque<Direction>);

impl HumanControl for Keys {
    type Observation = Observation;
    type Action = Action;

    fn bindings() -> Vec<Binding> {
        vec![Binding::steering("turn")]
    }

    fn take(&mut self, intent: Intent) {
        if let Intent::Hold { control, touch: Touch::Down | Touch::Tap } = intent {
            self.0.push_back(match control {
                Control::Forward => Up,
                Control::Back => Down,
                Control::Left => Left,
                _ => Right,
            });
            self.0.truncate(2);
        }
    }

    fn act(&mut self, _seen: &Observation) -> Action {
        Action { go: self.0.pop_front() }
    }
}
