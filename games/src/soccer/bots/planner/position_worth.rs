//! What it is worth to have the ball at some place. A goal for us is worth 1.

use botliga_engine::point::Point;

use super::reach::Meeting;
use super::team_view::{Player, TeamView, nearest_on_line, ramp};

/// Having the ball, wherever it is.
const POSSESSION: f64 = 0.17;
/// A ball on their goal line, against one on the halfway line.
const TERRITORY: f64 = 0.17;
/// A shot from close by at an open goal. It is below 1, since the ball has still to be reached.
const OPEN_SHOT: f64 = 0.7;
/// No place is worth as much as this. [`of_place`] is always below twice `TERRITORY`.
pub(super) const ONLY_A_GOAL_BEATS: f64 =
    OPEN_SHOT + (1.0 - OPEN_SHOT) * (POSSESSION + 2.0 * TERRITORY);

/// The worth to a team of being first to the ball. `players` can move until then.
pub(super) fn of_possession(
    view: &TeamView,
    players: &[Player],
    is_ours: bool,
    kick: Meeting,
) -> f64 {
    let defenders = view.part(players, !is_ours).iter();
    let shot = match view.may_score(is_ours, kick.spot, kick.tick) {
        true => chance_of_shot(view, defenders, view.goal_attacked_by(is_ours), kick),
        false => 0.0,
    };
    shot + (1.0 - shot) * without_shot(view, is_ours, kick.spot)
}

/// The least that [`of_possession`] can be. It is far quicker to work out.
pub(super) fn without_shot(view: &TeamView, is_ours: bool, spot: Point) -> f64 {
    POSSESSION + of_place(view, is_ours, spot)
}

/// The worth to a team of a ball at `spot` that is nobody's.
pub(super) fn of_place(view: &TeamView, is_ours: bool, spot: Point) -> f64 {
    let nearness = |goal: Point| {
        let nearness = 1.0 - spot.distance_to(goal) / (2.0 * view.corner.x);
        nearness * nearness.abs()
    };
    let (attacked, defended) = (view.goal_attacked_by(is_ours), view.goal_attacked_by(!is_ours));
    TERRITORY * (nearness(attacked) - nearness(defended))
}

/// Each defender lowers it, by getting close enough to block or deep enough to save.
fn chance_of_shot<'a>(
    view: &TeamView,
    defenders: impl Iterator<Item = &'a Player>,
    goal: Point,
    Meeting { spot, tick, .. }: Meeting,
) -> f64 {
    let (gait, ranges, distance) = (&view.gait, view.ranges, spot.distance_to(goal));
    let in_range = 1.0 - ramp(distance, 0.8 * ranges.longest, ranges.longest);
    if in_range == 0.0 {
        return 0.0;
    }
    // About the tangent of half the angle between the posts.
    let opening = view.half_mouth * (goal.x - spot.x).abs() / (distance * distance).max(1.0);
    let on_the_way = |far: f64| spot + (goal - spot).with_length(far);
    let block_zone = [view.touch_range, ranges.block].map(on_the_way);
    let save_zone = [on_the_way(ranges.chip.min(distance)), goal];
    // One body cannot block a wide opening, and a keeper cannot save a near chip.
    let share_blocked = 1.0 - 0.5 * ramp(opening, 0.45, 1.0);
    let share_saved = 0.1 + 0.7 * ramp(distance, ranges.chip, 1.33 * ranges.chip);

    let mut chance = OPEN_SHOT * in_range * ramp(opening, 0.02, 0.12);
    for defender in defenders {
        let spare_ticks = |[from, to]: [Point; 2], near_enough: f64| {
            tick - defender.ticks_to_walk(
                gait,
                nearest_on_line(from, to, defender.position),
                near_enough,
            )
        };
        let blocks = share_blocked * ramp(spare_ticks(block_zone, 0.45 * gait.radius), -0.4, 3.0);
        let saves = share_saved * ramp(spare_ticks(save_zone, 2.0 * gait.radius), -8.0, 0.0);
        chance *= 1.0 - blocks.max(saves);
    }
    chance
}
