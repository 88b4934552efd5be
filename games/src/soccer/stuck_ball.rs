//! The referee frees a ball that is going nowhere.

use botliga_engine::geometry::{FULL_TURN_MRAD, Vec2};
use serde::{Deserialize, Serialize};

use super::{Event, Restart, Soccer};

/// A ball that stays this near to one spot is going nowhere.
const STALL_RADIUS_MM: i64 = 500;
const DROP_DISTANCE_MM: i64 = 1500;
const DROP_INSIDE_LINES_MM: i64 = 700;
const DROP_DIRECTIONS: i64 = 16;

/// For how long a contested ball has stayed near one spot.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Stall {
    spot: Vec2,
    turns: i64,
}

impl Soccer {
    pub(super) fn free_stuck_ball(&mut self, events: &mut Vec<Event>) {
        let ball = self.ball.position.flat();
        if !(ball - self.stall.spot).is_within(STALL_RADIUS_MM) || !self.is_contested(ball) {
            self.stall = Stall { spot: ball, turns: 0 };
            return;
        }
        self.stall.turns += 1;
        if self.stall.turns == self.rules.stall_turns {
            let spot = self.drop_spot(ball);
            let clear_spot = self.clear_of_goals(spot);
            self.restart(Restart::DropBall, clear_spot, self.team_kept_from(ball), events);
            // Otherwise it would pay to corner a lone opponent, and wait for an open goal.
            if clear_spot != spot && self.rules.team_size == 1 {
                self.fetch_lone_defender();
            }
            self.stall = Stall { spot: clear_spot, turns: 0 };
        }
    }

    fn is_contested(&self, ball: Vec2) -> bool {
        // Under rules 2 the range is wider than any wall that one team can build round the ball.
        let kick_ranges = if self.rules_version() == 1 { 2 } else { 6 };
        let range_mm = kick_ranges * self.rules.caps.kick_range;
        let mut teams = self.robots.chunks(self.rules.team_size);
        self.additions.restart.is_none()
            && teams
                .all(|team| team.iter().any(|robot| (robot.position - ball).is_within(range_mm)))
    }

    /// The team that is farther from the ball, so that standing over it never pays.
    fn team_kept_from(&self, ball: Vec2) -> Option<usize> {
        let mut nearest = self
            .robots
            .chunks(self.rules.team_size)
            .map(|team| team.iter().map(|robot| (robot.position - ball).length_squared()).min());
        let (first, second) = (nearest.next(), nearest.next());
        (first != second).then_some(usize::from(first < second))
    }

    /// A seeded choice among the spots around the ball that are well inside the lines and free.
    fn drop_spot(&mut self, ball: Vec2) -> Vec2 {
        let inside =
            self.rules.pitch.centre() - Vec2::new(DROP_INSIDE_LINES_MM, DROP_INSIDE_LINES_MM);
        let clearance_mm = self.rules.caps.robot_r + 2 * self.rules.pitch.ball_r;
        let is_taken = |spot: Vec2| {
            let mut robots = self.robots.iter();
            robots.any(|robot| (robot.position - spot).is_within(clearance_mm))
        };
        let spots: Vec<Vec2> = (0..DROP_DIRECTIONS)
            .map(|step| {
                ball + Vec2::polar(DROP_DISTANCE_MM, step * FULL_TURN_MRAD / DROP_DIRECTIONS)
            })
            .filter(|spot| spot.clamped(inside) == *spot && !is_taken(*spot))
            .collect();
        let toward_centre = || ball - ball.with_length(DROP_DISTANCE_MM);
        self.rng.pick(&spots).unwrap_or_else(toward_centre)
    }
}
