//! The law against holding the ball, from rules 2. A team that is challenged must pass in time.
//!
//! It looks only at the ball and at who is nearest to it, so it ends every kind of shield.

use serde::{Deserialize, Serialize};

use super::Classic;
use super::field::KEEP_AWAY_M;
use super::point::Point;

const MAX_HOLD_S: f64 = 6.0;
/// A ball that rolls this far with no controller has been passed.
const PASS_M: f64 = 6.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Holding {
    /// For how long each team has held the ball under challenge, since the last pass or call.
    pub steps: [u32; 2],
    /// How far the ball has rolled since anybody controlled it.
    rolled_m: f64,
}

impl Classic {
    /// For how long a team may hold the ball. 0 where there is no such law.
    pub(super) fn max_hold_steps(&self) -> u32 {
        let outfield_steps = ((MAX_HOLD_S / self.rules.step_s).round() as u32).max(1);
        // A goalkeeper's lawful catch must fit in.
        self.additions.as_ref().map_or(0, |_| outfield_steps + self.rules.grab_steps)
    }

    /// Counts one step of open play. Returns the team that has now held the ball for too long.
    pub(super) fn count_holding(&mut self, ball_was_at: Point) -> Option<usize> {
        self.additions.as_ref()?;
        let (holders, max_steps) = (self.challenged_team(), self.max_hold_steps());
        let holding = &mut self.additions.as_mut()?.holding;
        holding.rolled_m = match self.ball.controller {
            Some(_) => 0.0,
            None => holding.rolled_m + ball_was_at.distance_to(self.ball.position),
        };
        if holding.rolled_m >= PASS_M {
            *holding = Holding::default();
            return None;
        }
        let team = holders?;
        holding.steps[team] += 1;
        (holding.steps[team] >= max_steps).then_some(team)
    }

    /// The team that controls the ball, or else is nearer to it, if an opponent is near it too.
    fn challenged_team(&self) -> Option<usize> {
        let mut nearest_m = [f64::INFINITY; 2];
        for (_, player) in self.present_players() {
            let distance_m = player.position.distance_to(self.ball.position);
            nearest_m[player.team] = nearest_m[player.team].min(distance_m);
        }
        let team = match self.ball.controller {
            Some(seat) => self.players[seat].team,
            None => (0..2).find(|&team| nearest_m[team] < nearest_m[1 - team])?,
        };
        (nearest_m[1 - team] < KEEP_AWAY_M).then_some(team)
    }
}
