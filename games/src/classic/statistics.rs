//! What a match's statistics count.

use super::field::{CORNER, HALF_GOAL_M, forward};
use super::{Classic, Event, Mode};

pub(super) const NAMES: &[&str] = &["possession", "shots", "kicks", "corners", "offsides"];
/// A kick from farther out is no shot, wherever it heads.
const SHOT_RANGE_M: f64 = 30.0;

impl Classic {
    pub(super) fn count_statistics(&self, events: &[Event], mut add: impl FnMut(&str, usize, i64)) {
        if !self.period().is_half() {
            return;
        }
        if let Some(seat) = self.ball.last_toucher {
            add("possession", self.players[seat].team, 1);
        }
        for event in events {
            match *event {
                Event::Kick { seat } => {
                    let team = self.players[seat].team;
                    add("kicks", team, 1);
                    add("shots", team, self.is_kick_bound_for_goal(team).into());
                }
                Event::Restart { mode: Mode::Corner, team } => add("corners", team, 1),
                Event::Offside { seat } => add("offsides", self.players[seat].team, 1),
                _ => {}
            }
        }
    }

    fn is_kick_bound_for_goal(&self, team: usize) -> bool {
        let (ball, way) =
            (self.ball.position * forward(team), self.ball.motion.acceleration * forward(team));
        let distance_m = CORNER.x - ball.x;
        distance_m < SHOT_RANGE_M
            && (ball.y * way.x + way.y * distance_m).abs() < HALF_GOAL_M * way.x
    }
}
