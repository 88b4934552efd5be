//! What a house bot does on a turn: it uses the ball, goes for it, or takes up its place.

use super::forecast::{Roll, first_meeting};
use super::outlook::Outlook;
use super::skill::Skill;
use super::{formation, off_the_ball, planned_kick, simple_kick};
use crate::classic::field::is_in_own_penalty_area;
use crate::classic::point::Point;
use crate::classic::{Action, Observation, PlayerView, Push};

pub(super) fn act(seen: &Observation, skill: Skill) -> Action {
    let outlook = Outlook::new(seen);
    let action = match outlook.has_ball() {
        true if outlook.ball.x > skill.plans_beyond_x_m => planned_kick::use_ball(&outlook),
        true => simple_kick::use_ball(&outlook),
        false => go_for_ball(&outlook, skill)
            .unwrap_or_else(|| outlook.settle_at(off_the_ball::spot(&outlook, skill))),
    };
    let paced = |run: Push| Push { force: run.force * skill.pace_percent / 100, ..run };
    Action { drive: action.drive.map(paced), ..action }
}

/// `None` if the ball is somebody else's to go for.
fn go_for_ball(outlook: &Outlook, skill: Skill) -> Option<Action> {
    if !outlook.may_play() {
        return None;
    }
    if skill.intercepts { intercept(outlook) } else { chase(outlook) }
}

/// The player who is nearest to the ball runs after it.
fn chase(outlook: &Outlook) -> Option<Action> {
    let ball = outlook.ball_after(0.5);
    let distance_m = |player: &&PlayerView| outlook.place_of(player).distance_to(ball);
    let nearest = chasers(outlook, ball)
        .min_by(|left, right| distance_m(left).total_cmp(&distance_m(right)))?;
    (nearest.seat == outlook.seen.you)
        .then(|| outlook.give_way(outlook.ball).unwrap_or_else(|| outlook.chase_ball()))
}

/// The player who can meet the ball first runs to that place.
fn intercept(outlook: &Outlook) -> Option<Action> {
    let chasers = chasers(outlook, outlook.ball_after(1.0));
    let meeting = first_meeting(outlook, Roll::of_ball(outlook), chasers)
        .filter(|meeting| meeting.seat == outlook.seen.you)?;
    let run = outlook.give_way(meeting.spot).unwrap_or_else(|| outlook.sprint_to(meeting.spot));
    Some(Action { catch: formation::is_keeper(outlook) && outlook.seen.caps.grab_ticks > 0, ..run })
}

/// Our team. The goalkeeper counts only for a ball in his own penalty area.
fn chasers<'a>(
    outlook: &Outlook<'a>,
    ball: Point,
) -> impl Iterator<Item = &'a PlayerView> + use<'a> {
    let is_keepers_ball = is_in_own_penalty_area(ball, 0) || outlook.our_team().count() == 1;
    outlook.our_team().filter(move |player| player.number > 1 || is_keepers_ball)
}
