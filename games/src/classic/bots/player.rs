//! What a house bot does on a turn: it uses the ball, goes for it, or takes up its place.

use super::forecast::{Roll, first_meeting};
use super::skill::Skill;
use super::team_view::TeamView;
use super::{formation, off_the_ball, planned_kick, simple_kick};
use crate::classic::field::is_in_own_penalty_area;
use crate::classic::point::Point;
use crate::classic::{Action, Observation, PlayerView, Push};

pub(super) fn act(seen: &Observation, skill: Skill) -> Action {
    let team_view = TeamView::new(seen);
    let action = match team_view.has_ball() {
        true if team_view.ball.x > skill.plans_beyond_x_m => planned_kick::use_ball(&team_view),
        true => simple_kick::use_ball(&team_view),
        false => go_for_ball(&team_view, skill)
            .unwrap_or_else(|| team_view.settle_at(off_the_ball::spot(&team_view, skill))),
    };
    let paced = |run: Push| Push { force: run.force * skill.pace_percent / 100, ..run };
    Action { drive: action.drive.map(paced), ..action }
}

/// `None` if the ball is somebody else's to go for.
fn go_for_ball(team_view: &TeamView, skill: Skill) -> Option<Action> {
    if !team_view.may_play() {
        return None;
    }
    if skill.intercepts { intercept(team_view) } else { chase(team_view) }
}

/// The player who is nearest to the ball runs after it.
fn chase(team_view: &TeamView) -> Option<Action> {
    let ball = team_view.ball_after(0.5);
    let distance_m = |player: &&PlayerView| team_view.place_of(player).distance_to(ball);
    let nearest = chasers(team_view, ball)
        .min_by(|left, right| distance_m(left).total_cmp(&distance_m(right)))?;
    (nearest.seat == team_view.seen.you)
        .then(|| team_view.give_way(team_view.ball).unwrap_or_else(|| team_view.chase_ball()))
}

/// The player who can meet the ball first runs to that place.
fn intercept(team_view: &TeamView) -> Option<Action> {
    let chasers = chasers(team_view, team_view.ball_after(1.0));
    let meeting = first_meeting(team_view, Roll::of_ball(team_view), chasers)
        .filter(|meeting| meeting.seat == team_view.seen.you)?;
    let run = team_view.give_way(meeting.spot).unwrap_or_else(|| team_view.sprint_to(meeting.spot));
    Some(Action {
        catch: formation::is_keeper(team_view) && team_view.seen.caps.grab_ticks > 0,
        ..run
    })
}

/// Our team. The goalkeeper counts only for a ball in his own penalty area.
fn chasers<'a>(
    team_view: &TeamView<'a>,
    ball: Point,
) -> impl Iterator<Item = &'a PlayerView> + use<'a> {
    let is_keepers_ball = is_in_own_penalty_area(ball, 0) || team_view.our_team().count() == 1;
    team_view.our_team().filter(move |player| player.number > 1 || is_keepers_ball)
}
