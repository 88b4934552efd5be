//! Where a player stands while another player goes for the ball.

use super::team_view::{OWN_GOAL, TeamView};
use crate::classic::Mode;
use crate::classic::field::{CORNER, FORMATION, kick_off_place};
use crate::classic::point::Point;

/// Far enough behind the offside line that a sudden move of it does not catch us.
const ONSIDE_MARGIN_M: f64 = 4.0;
const KEEPER_OFF_LINE_M: f64 = 2.5;

pub(super) fn is_keeper(team_view: &TeamView) -> bool {
    team_view.seen.team_index == 0 && team_view.seen.team_size > 1
}

/// The formation slides with the ball, and stays onside.
pub(super) fn spot(team_view: &TeamView) -> Point {
    let ball = team_view.ball;
    if is_keeper(team_view) {
        let to_ball = ball - OWN_GOAL;
        return OWN_GOAL + to_ball * (KEEPER_OFF_LINE_M / to_ball.length().max(KEEPER_OFF_LINE_M));
    }
    // A team of one has no goalkeeper.
    let role = team_view.seen.team_index.max(1);
    if team_view.seen.mode == Mode::BeforeKickOff {
        return kick_off_place(role);
    }
    let home = FORMATION[role];
    onside(team_view, home + Point::new(8.0 + 0.65 * ball.x, 0.3 * ball.y))
}

/// The spot, brought back behind the offside line and inside the field.
pub(super) fn onside(team_view: &TeamView, spot: Point) -> Point {
    let onside_x = spot.x.min(team_view.offside_line() - ONSIDE_MARGIN_M);
    Point::new(onside_x, spot.y).clamped(CORNER - Point::new(5.0, 2.0))
}
