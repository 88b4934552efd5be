//! Choosing a kick. Shots, passes and clearances all come from one search: imagine each of a fan of
//! kicks, see who reaches the ball first and where, and take the best.

use super::forecast::{Meeting, Roll, first_meeting};
use crate::classic::Action;
use crate::classic::bots::team_view::{THEIR_GOAL, TeamView};
use crate::classic::field::{CORNER, HALF_GOAL_M};
use crate::classic::point::Point;

const FAN_STEP_DEGREES: usize = 6;
const FAN_DEGREES: i32 = 132;
const FORCE_SHARES: [f64; 3] = [1.0, 0.7, 0.45];
// What things are worth, in metres of ground gained.
const GOAL_M: f64 = 60.0;
const POSSESSION_M: f64 = 12.0;
/// With this much time in hand, a team-mate is sure to get the ball.
const SAFE_LEAD_S: f64 = 0.8;

pub(super) fn use_ball(team_view: &TeamView) -> Action {
    let to_goal_degrees = (THEIR_GOAL - team_view.ball).degrees();
    let mut best = (f64::NEG_INFINITY, Action::default());
    for share in FORCE_SHARES {
        let speed_m_per_s = share * team_view.seen.caps.maxspeed_b as f64 / 100.0;
        let force = (share * team_view.seen.caps.maxkick as f64) as i64;
        let way = |turn: i32| Point::polar(speed_m_per_s, to_goal_degrees + f64::from(turn));
        let ways: Vec<Point> =
            (-FAN_DEGREES..=FAN_DEGREES).step_by(FAN_STEP_DEGREES).map(way).collect();
        let worth_of =
            |&velocity: &Point| worth_m(team_view, Roll { from: team_view.ball, velocity });
        let worths: Vec<f64> = ways.iter().map(worth_of).collect();
        // A kick strays, so it is worth the mean of its own direction and the two beside it.
        for (way, neighbours) in ways[1..].iter().zip(worths.windows(3)) {
            let worth = neighbours.iter().sum::<f64>() / 3.0;
            if worth > best.0 {
                best = (worth, team_view.kick_at(team_view.ball + *way, force));
            }
        }
    }
    best.1
}

fn worth_m(team_view: &TeamView, roll: Roll) -> f64 {
    let seen = team_view.seen;
    let opponents = seen.players.iter().filter(|player| player.present && player.team != seen.team);
    let theirs = first_meeting(team_view, roll, opponents);
    let theirs_after_s = theirs.as_ref().map_or(f64::INFINITY, |meeting| meeting.after_s);
    let Some(ours) = first_meeting(team_view, roll, team_view.our_team()) else {
        return 0.0;
    };
    let is_loose = |(time_s, _): &(f64, Point)| *time_s < ours.after_s.min(theirs_after_s);
    let mut loose_path = roll.path(team_view).take_while(is_loose).map(|(_, ball)| ball);
    if let Some(outside) = loose_path.find(|ball| !ball.is_inside(CORNER)) {
        let is_goal = outside.x > CORNER.x && outside.y.abs() < HALF_GOAL_M;
        return if is_goal { GOAL_M } else { ground_m(outside) - POSSESSION_M };
    }
    if is_offside(team_view, &ours) {
        return ground_m(ours.spot) - 2.0 * POSSESSION_M;
    }
    let lead_s = theirs_after_s - ours.after_s;
    let spot = theirs.filter(|_| lead_s < 0.0).map_or(ours.spot, |meeting| meeting.spot);
    ground_m(spot) + POSSESSION_M * (lead_s / SAFE_LEAD_S).clamp(-1.0, 1.0)
}

/// The whistle goes if any team-mate is beyond the line when the pass arrives.
fn is_offside(team_view: &TeamView, pass: &Meeting) -> bool {
    let line = team_view.offside_line_with_ball_at(pass.spot);
    let mut others = team_view.our_team().filter(|mate| mate.seat != pass.seat);
    pass.spot.x > 0.0 && others.any(|mate| team_view.place_of(mate).x > line)
}

fn ground_m(ball: Point) -> f64 {
    -ball.distance_to(THEIR_GOAL)
}
