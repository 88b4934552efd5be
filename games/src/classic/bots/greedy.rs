//! The nearest player runs at the ball and kicks it goalward. The others keep their formation.

use super::formation;
use super::outlook::{Outlook, THEIR_GOAL};
use crate::chance::Chance;
use crate::classic::field::is_in_own_penalty_area;
use crate::classic::point::Point;
use crate::classic::{Action, Mode, Observation, PlayerView};

const SHOOTING_RANGE_M: f64 = 18.0;
/// With no opponent this near, a player runs with the ball.
const PRESSURE_M: f64 = 6.0;

pub(super) fn act(seen: &Observation) -> Action {
    let outlook = Outlook::new(seen);
    if outlook.has_ball() {
        use_ball(&outlook)
    } else if outlook.may_play() && is_nearest_to_ball(&outlook) {
        outlook.give_way(outlook.ball).unwrap_or_else(|| outlook.chase_ball())
    } else {
        outlook.settle_at(formation::spot(&outlook))
    }
}

fn use_ball(outlook: &Outlook) -> Action {
    let seen = outlook.seen;
    let mut chance = Chance::new(seen.nonce.into());
    if outlook.ball.distance_to(THEIR_GOAL) < SHOOTING_RANGE_M {
        let corner = Point::new(0.0, if chance.below(2) == 0 { 2.5 } else { -2.5 });
        return outlook.kick_at(THEIR_GOAL + corner, seen.caps.maxkick);
    }
    let is_pressed =
        outlook.opponents().any(|opponent| opponent.distance_to(outlook.me) < PRESSURE_M);
    if is_pressed || seen.mode != Mode::Play || formation::is_keeper(outlook) {
        // The aim varies, or the ball would go to the same opponent every time.
        let sideways_m = chance.spread(outlook.ball.distance_to(THEIR_GOAL) / 2.0);
        let target = THEIR_GOAL + Point::new(-5.0, sideways_m - outlook.ball.y / 2.0);
        return outlook.kick_at(target, seen.caps.maxkick);
    }
    outlook.drive(THEIR_GOAL - outlook.me, seen.caps.maxdash)
}

/// The goalkeeper counts only for a ball in his own penalty area.
fn is_nearest_to_ball(outlook: &Outlook) -> bool {
    let seen = outlook.seen;
    let ball = outlook.ball_after(0.5);
    let is_keepers_ball = is_in_own_penalty_area(ball, 0) || outlook.our_team().count() == 1;
    let chasers = outlook.our_team().filter(|player| player.number > 1 || is_keepers_ball);
    let distance_m = |player: &&PlayerView| outlook.place_of(player).distance_to(ball);
    let nearest = chasers.min_by(|left, right| distance_m(left).total_cmp(&distance_m(right)));
    nearest.is_some_and(|player| player.seat == seen.you)
}
