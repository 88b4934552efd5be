//! Using the ball with no plan: shoot from near, run while there is room, or kick it goalward.

use botliga_engine::Rng;

use super::formation;
use super::team_view::{THEIR_GOAL, TeamView};
use crate::classic::point::Point;
use crate::classic::{Action, Mode};

const SHOOTING_RANGE_M: f64 = 18.0;
/// With no opponent this near, a player runs with the ball.
const PRESSURE_M: f64 = 6.0;

pub(super) fn use_ball(team_view: &TeamView) -> Action {
    let seen = team_view.seen;
    let mut rng = Rng::new(seen.nonce.into());
    if team_view.ball.distance_to(THEIR_GOAL) < SHOOTING_RANGE_M {
        let corner = Point::new(0.0, if rng.below(2) == 0 { 2.5 } else { -2.5 });
        return team_view.kick_at(THEIR_GOAL + corner, seen.caps.maxkick);
    }
    let is_pressed =
        team_view.opponents().any(|opponent| opponent.distance_to(team_view.me) < PRESSURE_M);
    if is_pressed || seen.mode != Mode::Play || formation::is_keeper(team_view) {
        // The aim varies, or the ball would go to the same opponent every time.
        let sideways_m = rng.spread(team_view.ball.distance_to(THEIR_GOAL) / 2.0);
        let target = THEIR_GOAL + Point::new(-5.0, sideways_m - team_view.ball.y / 2.0);
        return team_view.kick_at(target, seen.caps.maxkick);
    }
    team_view.drive(THEIR_GOAL - team_view.me, seen.caps.maxdash)
}
