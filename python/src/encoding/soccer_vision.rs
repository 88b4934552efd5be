//! Soccer's vision variants. `botliga/portable/soccer_vision.py` names each number.
//!
//! A seat's numbers are Soccer's, made from what that seat believes, and then a few more.

use botliga_games::geometry::HALF_TURN_MRAD;
use botliga_games::soccer::{ActionWithRadio, BallReport, Head, StateView};

use super::vectors::{Row, direction, others, pair, seen_along, share, switch};
use super::{PerTeam, soccer, soccer_observation};

pub const ACTION_SIZE: usize = soccer::ACTION_SIZE + 2;
const HEAD_YAW: usize = soccer::ACTION_SIZE;
const SAY: usize = HEAD_YAW + 1;
/// An age of this many turns is encoded as 1.
const AGE_TURNS: f64 = 50.0;

#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub state: StateView<'a>,
    /// Whether every seat is shown the robots and the ball as they really are.
    pub is_exact: bool,
}

impl<'a> Input<'a> {
    fn seen_by(self, seat: usize) -> StateView<'a> {
        if self.is_exact { self.state } else { self.state.seen_by(seat) }
    }
}

pub fn write_observations(input: Input, seats: &[usize], referee: bool, row: &mut Row) {
    for &seat in seats {
        let seen = input.seen_by(seat);
        soccer_observation::write_observations(seen, &[seat], referee, row);
        if let Some(vision) = seen.vision(seat) {
            row.put([
                vision.head.yaw as f64 / HALF_TURN_MRAD as f64,
                vision.radio_left as f64 / vision.caps.radio_bytes.max(1) as f64,
                f64::from(seen.ball().age) / AGE_TURNS,
            ]);
        }
        for other in others(seat, seen.team_size()) {
            row.put([f64::from(seen.robot(other).age) / AGE_TURNS]);
        }
        write_heard(seen, seat, row);
    }
}

/// The ball as the team-mate nearest to it has reported it.
fn write_heard(seen: StateView, seat: usize, row: &mut Row) {
    let reports = seen.heard(seat).filter_map(|message| BallReport::parse(&message.say));
    let Some(BallReport { ball, .. }) = reports.min_by_key(BallReport::distance_mm) else {
        return row.put([0.0; 5]);
    };
    let me = seen.robot(seat);
    let [ahead, left] = seen_along(direction(me.heading), pair(ball.x - me.x, ball.y - me.y));
    let [v_ahead, v_left] = seen_along(direction(me.heading), pair(ball.vx, ball.vy));
    let half_length = seen.pitch().width as f64 / 2.0;
    let full_kick = seen.caps().kick_v as f64 * soccer::FULL_STRENGTH;
    row.put([
        1.0,
        ahead / half_length,
        left / half_length,
        v_ahead / full_kick,
        v_left / full_kick,
    ]);
}

pub fn action(input: Input, seat: usize, controls: [f64; ACTION_SIZE]) -> ActionWithRadio {
    let seen = input.seen_by(seat);
    let mut action = soccer::action(seen, seat, std::array::from_fn(|index| controls[index]));
    let yaw = (controls[HEAD_YAW] * max_head_yaw(seen)) as i64;
    action.head = Some(Head { pitch: 0, yaw });
    match controls[SAY] > 0.0 {
        true => action.saying(&BallReport::new(&seen.robot(seat), &seen.ball()).to_string()),
        false => action.into(),
    }
}

pub fn write_controls(input: Input, whole: &ActionWithRadio, controls: &mut [f32]) {
    soccer::write_controls(input.state, &whole.action, controls);
    if let Some(head) = whole.action.head {
        controls[HEAD_YAW] = share(head.yaw, max_head_yaw(input.state).max(1.0));
    }
    controls[SAY] = switch(whole.say.is_some());
}

fn max_head_yaw(seen: StateView) -> f64 {
    seen.vision(0).map_or(0, |vision| vision.caps.max_head_yaw) as f64
}

pub fn mask(input: Input, seat: usize, turns: u32, controls: &mut [f32]) {
    soccer::mask(input.seen_by(seat), seat, turns, controls);
}

pub fn score(input: Input<'_>) -> &[i64] {
    soccer::score(input.state)
}

pub fn potentials(input: Input) -> PerTeam<f64> {
    soccer::potentials(input.state)
}
