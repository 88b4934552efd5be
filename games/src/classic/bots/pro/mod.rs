//! The first player to reach the ball passes it to where a team-mate will be first, or shoots.
//! The others offer themselves onside when the ball is ours, and mark when it is not.

mod forecast;
mod kicks;

use self::forecast::{Roll, first_meeting};
use super::formation;
use super::outlook::{OWN_GOAL, Outlook};
use crate::classic::field::{FORMATION, is_in_own_penalty_area};
use crate::classic::point::Point;
use crate::classic::{Action, Mode, Observation};

/// A player marks the opponent who is nearest to his own spot, if that is within this.
const MARKING_ZONE_M: f64 = 10.0;
const GOAL_SIDE_M: f64 = 2.5;
/// Those whose home is behind this are defenders.
const BACK_LINE_X_M: f64 = -20.0;

pub(super) fn act(seen: &Observation) -> Action {
    let outlook = Outlook::new(seen);
    if outlook.has_ball() {
        return kicks::use_ball(&outlook);
    }
    if seen.mode == Mode::BeforeKickOff {
        return outlook.settle_at(formation::spot(&outlook));
    }
    let is_keepers_ball =
        is_in_own_penalty_area(outlook.ball_after(1.0), 0) || outlook.our_team().count() == 1;
    let chasers = outlook.our_team().filter(|player| player.number > 1 || is_keepers_ball);
    let ours = first_meeting(&outlook, Roll::of_ball(&outlook), chasers);
    let Some(meeting) = ours.filter(|meeting| meeting.seat == seen.you && outlook.may_play())
    else {
        return outlook.settle_at(spot_off_the_ball(&outlook));
    };
    let run = outlook.give_way(meeting.spot).unwrap_or_else(|| outlook.sprint_to(meeting.spot));
    Action { catch: can_catch(&outlook), ..run }
}

fn can_catch(outlook: &Outlook) -> bool {
    formation::is_keeper(outlook) && outlook.seen.caps.grab_ticks > 0
}

fn spot_off_the_ball(outlook: &Outlook) -> Point {
    let seen = outlook.seen;
    let spot = formation::spot(outlook);
    let toucher = usize::try_from(seen.last_toucher).ok().and_then(|seat| seen.players.get(seat));
    let is_our_ball = toucher.is_some_and(|player| player.team == seen.team);
    let is_defender = FORMATION[seen.team_index].x < BACK_LINE_X_M;
    if formation::is_keeper(outlook) {
        spot
    } else if is_our_ball && !is_defender {
        attacking_spot(outlook, spot)
    } else {
        marking_spot(outlook, spot).unwrap_or(spot)
    }
}

/// Farther forward and nearer the middle, as far as the offside line allows.
fn attacking_spot(outlook: &Outlook, spot: Point) -> Point {
    const PUSH_UP_M: f64 = 12.0;
    formation::onside(outlook, Point::new(spot.x + PUSH_UP_M, spot.y * 0.8))
}

fn marking_spot(outlook: &Outlook, spot: Point) -> Option<Point> {
    let distance_m = |opponent: &Point| opponent.distance_to(spot);
    let in_zone = outlook.opponents().filter(|opponent| distance_m(opponent) < MARKING_ZONE_M);
    let marked = in_zone.min_by(|left, right| distance_m(left).total_cmp(&distance_m(right)))?;
    let to_goal = OWN_GOAL - marked;
    let goal_side = marked + to_goal * (GOAL_SIDE_M / to_goal.length().max(GOAL_SIDE_M));
    Some(formation::onside(outlook, goal_side))
}
