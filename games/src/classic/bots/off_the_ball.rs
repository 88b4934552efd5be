//! Where a player goes while another goes for the ball: he keeps his place, moves up, or marks.

use super::formation;
use super::skill::Skill;
use super::team_view::{OWN_GOAL, TeamView};
use crate::classic::Mode;
use crate::classic::field::FORMATION;
use crate::classic::point::Point;

/// A player marks the opponent who is nearest to his own spot, if that is within this.
const MARKING_ZONE_M: f64 = 10.0;
const GOAL_SIDE_M: f64 = 2.5;
/// Those whose home is behind this are defenders.
const BACK_LINE_X_M: f64 = -20.0;

pub(super) fn spot(team_view: &TeamView, skill: Skill) -> Point {
    let seen = team_view.seen;
    let spot = formation::spot(team_view);
    let toucher = usize::try_from(seen.last_toucher).ok().and_then(|seat| seen.players.get(seat));
    let is_our_ball = toucher.is_some_and(|player| player.team == seen.team);
    let is_defender = FORMATION[seen.team_index].x < BACK_LINE_X_M;
    if formation::is_keeper(team_view) || seen.mode == Mode::BeforeKickOff {
        spot
    } else if skill.pushes_up && is_our_ball && !is_defender {
        attacking_spot(team_view, spot)
    } else if skill.marks {
        marking_spot(team_view, spot).unwrap_or(spot)
    } else {
        spot
    }
}

/// Farther forward and nearer the middle, as far as the offside line allows.
fn attacking_spot(team_view: &TeamView, spot: Point) -> Point {
    const PUSH_UP_M: f64 = 12.0;
    formation::onside(team_view, Point::new(spot.x + PUSH_UP_M, spot.y * 0.8))
}

fn marking_spot(team_view: &TeamView, spot: Point) -> Option<Point> {
    let distance_m = |opponent: &Point| opponent.distance_to(spot);
    let in_zone = team_view.opponents().filter(|opponent| distance_m(opponent) < MARKING_ZONE_M);
    let marked = in_zone.min_by(|left, right| distance_m(left).total_cmp(&distance_m(right)))?;
    let to_goal = OWN_GOAL - marked;
    let goal_side = marked + to_goal * (GOAL_SIDE_M / to_goal.length().max(GOAL_SIDE_M));
    Some(formation::onside(team_view, goal_side))
}
