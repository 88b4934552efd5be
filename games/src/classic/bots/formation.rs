//! Where a player stands when the ball is somebody else's business.

use super::outlook::{OWN_GOAL, Outlook};
use crate::classic::Mode;
use crate::classic::field::{CORNER, FORMATION, kick_off_place};
use crate::classic::point::Point;

/// Far enough behind the offside line that a sudden move of it does not catch us.
const ONSIDE_MARGIN_M: f64 = 4.0;
const KEEPER_OFF_LINE_M: f64 = 2.5;

pub(super) fn is_keeper(outlook: &Outlook) -> bool {
    outlook.seen.team_index == 0 && outlook.seen.team_size > 1
}

/// The formation slides with the ball, and stays onside.
pub(super) fn spot(outlook: &Outlook) -> Point {
    let ball = outlook.ball;
    if is_keeper(outlook) {
        let to_ball = ball - OWN_GOAL;
        return OWN_GOAL + to_ball * (KEEPER_OFF_LINE_M / to_ball.length().max(KEEPER_OFF_LINE_M));
    }
    // A team of one has no goalkeeper.
    let role = outlook.seen.team_index.max(1);
    if outlook.seen.mode == Mode::BeforeKickOff {
        return kick_off_place(role);
    }
    let home = FORMATION[role];
    onside(outlook, home + Point::new(8.0 + 0.65 * ball.x, 0.3 * ball.y))
}

/// The spot, brought back behind the offside line and inside the field.
pub(super) fn onside(outlook: &Outlook, spot: Point) -> Point {
    let onside_x = spot.x.min(outlook.offside_line() - ONSIDE_MARGIN_M);
    Point::new(onside_x, spot.y).clamped(CORNER - Point::new(5.0, 2.0))
}
