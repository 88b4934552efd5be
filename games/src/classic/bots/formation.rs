//! Where a player stands when the ball is somebody else's business.

use super::outlook::{OWN_GOAL, Outlook};
use crate::classic::Mode;
use crate::classic::field::CORNER;
use crate::classic::point::Point;

/// A 4-4-2, in an order that leaves a smaller team balanced. The goalkeeper comes before these.
const HOMES: [Point; 10] = [
    Point::new(-4.0, 5.0),
    Point::new(-28.0, -6.0),
    Point::new(-16.0, -7.0),
    Point::new(-28.0, 6.0),
    Point::new(-14.0, 21.0),
    Point::new(-14.0, -21.0),
    Point::new(-4.0, -9.0),
    Point::new(-26.0, 19.0),
    Point::new(-26.0, -19.0),
    Point::new(-16.0, 7.0),
];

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
    let home = HOMES[outlook.seen.team_index.saturating_sub(1)];
    if outlook.seen.mode == Mode::BeforeKickOff {
        return Point::new(home.x.min(-9.5), home.y);
    }
    let slid = home + Point::new(8.0 + 0.65 * ball.x, 0.3 * ball.y);
    let onside_x = slid.x.min(outlook.offside_line() - ONSIDE_MARGIN_M);
    Point::new(onside_x, slid.y).clamped(CORNER - Point::new(5.0, 2.0))
}
