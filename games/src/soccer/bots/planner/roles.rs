//! Where the robots that do not play the ball stand.
//!
//! A keeper stops long shots, but not a chip from nearer. So whoever could get a pass near our
//! goal has a marker, who stands close to it on the side of the goal.

use std::ops::Range;
use std::sync::LazyLock;

use botliga_engine::point::Point;

use super::lanes::Lanes;
use super::reach::Meeting;
use super::team_view::{Player, TeamView, least};
use crate::soccer::{MAX_ROBOTS, PerRobot};

const MAX_TEAM_SIZE: usize = MAX_ROBOTS / 2;

/// The next kick of the match, as far as anybody can tell.
#[derive(Clone, Copy)]
pub(super) struct NextKick {
    pub meeting: Meeting,
    pub is_ours: bool,
    /// It is ours, and the race is not close.
    pub is_safely_ours: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Role {
    spot: Point,
    /// It looks for room near `spot`.
    is_forward: bool,
}

impl Role {
    /// Where this robot stands in this role, when the next kick is from `ball`.
    pub fn spot_for(&self, view: &TeamView, ball: Point) -> Point {
        if self.is_forward { room_near(view, self.spot, ball) } else { self.spot }
    }
}

/// The seat and the role of each of `free`, who are the robots that do not play the ball.
pub(super) fn share_out(
    view: &TeamView,
    next: NextKick,
    free: &[&Player],
) -> PerRobot<(usize, Role)> {
    /// A robot keeps to the role that it is already walking to.
    const AHEAD_TICKS: f64 = 2.7;
    let roles = wanted_roles(view, next, free.len());
    let mut costs = [[0.0; MAX_TEAM_SIZE]; MAX_TEAM_SIZE];
    for (player, costs) in free.iter().zip(&mut costs) {
        let soon_at = player.position + player.velocity * AHEAD_TICKS;
        for (role, cost) in roles.iter().zip(costs) {
            let distance = soon_at.distance_to(role.spot) + player.wait_ticks * view.gait.forward;
            // Distances are squared, so that two short walks are chosen before one long one.
            *cost = distance * distance;
        }
    }
    let (_, chosen) = cheapest_order(
        &costs,
        std::array::from_fn(|index| index),
        0..free.len().min(MAX_TEAM_SIZE),
    );
    free.iter().zip(chosen).map(|(player, role)| (player.seat, roles[role])).collect()
}

/// At `distance` from `ball`, on the line that halves the angle between our posts.
pub(super) fn blocking_spot(view: &TeamView, ball: Point, distance: f64) -> Point {
    let [left, right] = view.own_posts().map(|post| (post - ball).with_length(1.0));
    let spot = ball + (left + right).with_length(distance);
    Point::new(spot.x.max(-view.corner.x), spot.y)
}

/// The opponents who could score from a pass, the most dangerous first.
pub(super) fn threats<'a>(
    view: &'a TeamView,
    next: NextKick,
    is_kicker_blocked: bool,
) -> PerRobot<&'a Player> {
    let chipping_ranges = if next.is_ours { 1.05 } else { 2.1 };
    let is_threat = |player: &&Player| {
        let is_blocked = is_kicker_blocked && !next.is_ours && player.seat == next.meeting.seat;
        !is_blocked && distance_from_shot(view, player) < chipping_ranges * view.ranges.chip
    };
    let mut threats: PerRobot<&Player> = view.team(false).filter(is_threat).collect();
    threats.sort_by(|left, right| {
        distance_from_shot(view, left).total_cmp(&distance_from_shot(view, right))
    });
    threats
}

/// How far an opponent soon is from our goal. One beside the goal counts as farther.
fn distance_from_shot(view: &TeamView, opponent: &Player) -> f64 {
    const AHEAD_TICKS: f64 = 3.0;
    let offset = opponent.position + opponent.velocity * AHEAD_TICKS - view.own_goal();
    let beside = (offset.y.abs() - view.half_mouth - offset.x).max(0.0);
    offset.length() + beside / 2.0
}

/// The `count` roles that are needed most.
fn wanted_roles(view: &TeamView, next: NextKick, count: usize) -> PerRobot<Role> {
    /// An opponent within this many chipping ranges needs a marker more than the goal a keeper.
    const URGENT: f64 = 0.8;
    /// In robots' radii. One marker covers opponents whose marking spots are nearer than this.
    const SHARED_MARK: f64 = 2.5;
    let ball = next.meeting.spot;
    let at = |spot| Role { spot, is_forward: false };
    let mut threats = threats(view, next, count < view.seen.team_size);
    if next.is_safely_ours {
        threats.truncate(1);
    }
    let (mut marks, mut urgent_marks) = (PerRobot::<Role>::new(), 0);
    for threat in threats {
        let spot = marking_spot(view, ball, threat);
        if marks.iter().all(|mark| mark.spot.distance_to(spot) >= SHARED_MARK * view.gait.radius) {
            marks.push(at(spot));
            urgent_marks +=
                usize::from(distance_from_shot(view, threat) < URGENT * view.ranges.chip);
        }
    }
    marks.insert(urgent_marks, at(keeping_spot(view, ball)));
    let is_attacking = next.is_ours && ball.x > 0.15 * view.corner.x;
    let behind_ball =
        if is_attacking { supporting_spot(view, ball) } else { covering_spot(view, ball) };
    let rest = [Role { spot: forward_spot(view, ball), is_forward: true }, at(behind_ball)];
    marks.into_iter().chain(rest.into_iter().cycle()).take(count).collect()
}

/// Rearranges the roles at `places` in `order`, so that they cost least. Also returns that cost.
/// `costs[player][role]` is what it costs for a player to have a role.
fn cheapest_order(
    costs: &[[f64; MAX_TEAM_SIZE]; MAX_TEAM_SIZE],
    order: [usize; MAX_TEAM_SIZE],
    places: Range<usize>,
) -> (f64, [usize; MAX_TEAM_SIZE]) {
    let first = places.start;
    if places.len() == 1 {
        return (costs[first][order[first]], order);
    }
    let options = places.clone().map(|chosen| {
        let mut order = order;
        order.swap(first, chosen);
        let (cost, order) = cheapest_order(costs, order, first + 1..places.end);
        (cost + costs[first][order[first]], order)
    });
    least(options, |(cost, _)| *cost).unwrap_or((0.0, order))
}

/// Just before the place where the middle of the shooter's view meets the goal line.
fn keeping_spot(view: &TeamView, ball: Point) -> Point {
    // The line that halves an angle cuts the opposite side in the ratio of the other two.
    let [left, right] = view.own_posts().map(|post| ball.distance_to(post));
    let on_line =
        view.own_goal() + Point::new(0.0, view.half_mouth * (right - left) / (right + left));
    on_line + (ball - on_line).with_length(view.stance.keeper_off_line * view.gait.radius)
}

/// Between the opponent and our goal, and a little toward the pass.
fn marking_spot(view: &TeamView, ball: Point, threat: &Player) -> Point {
    const AHEAD_TICKS: f64 = 5.0;
    let (stance, radius) = (&view.stance, view.gait.radius);
    let lean = stance.marking_leans[threat.seat % stance.marking_leans.len()];
    let soon_at = threat.position + threat.velocity * AHEAD_TICKS;
    let receives_at = soon_at + (ball - soon_at).with_length(lean * radius);
    // It waits for an opponent who is still too far out to beat the keeper.
    let beyond_limit =
        receives_at.distance_to(view.own_goal()) - stance.marking_limit * view.ranges.chip;
    blocking_spot(view, receives_at, (stance.marking_gap * radius).max(beyond_limit))
}

/// Behind the ball, for when the first robot is beaten.
fn covering_spot(view: &TeamView, ball: Point) -> Point {
    let distance = (ball.distance_to(view.own_goal()) / 2.0).min(8.5 * view.gait.radius);
    blocking_spot(view, ball, distance) + across_from(ball, view.gait.radius)
}

/// Behind the ball and across from it, for a pass back or a rebound.
fn supporting_spot(view: &TeamView, ball: Point) -> Point {
    let step = 0.3 * view.corner.x;
    Point::new((ball.x - step).min(step), ball.y) + across_from(ball, view.corner.y / 3.0)
}

/// Well ahead of the ball, and at most near enough to their goal for a chip.
fn forward_spot(view: &TeamView, ball: Point) -> Point {
    let x = (ball.x + 1.3 * view.corner.x).min(0.6 * view.corner.x);
    Point::new(x, 0.0) + across_from(ball, view.corner.y / 10.0)
}

/// A step across the pitch, away from the side that the ball is on.
fn across_from(ball: Point, distance: f64) -> Point {
    Point::new(0.0, if ball.y > 0.0 { -distance } else { distance })
}

/// A step from where this robot is: toward `home`, and away from the ball and from blockers.
fn room_near(view: &TeamView, home: Point, ball: Point) -> Point {
    /// Twelve ways round, and then staying.
    static DIRECTIONS: LazyLock<[Point; 13]> = LazyLock::new(|| {
        std::array::from_fn(|step| match step {
            12 => Point::ZERO,
            _ => Point::polar(1.0, 30.0 * step as f64),
        })
    });
    const ROOM_WEIGHT: f64 = 0.8;
    const HOME_WEIGHT: f64 = 1.2;
    let (me, stride) = (view.me(), 3.0 * view.gait.radius);
    let enough_room = 2.5 * stride;
    let opponents = Lanes::new(view.part(&view.players, false));
    let spots = DIRECTIONS.iter().map(|direction| me.position + me.velocity + *direction * stride);
    let cost = |spot: &Point| {
        let in_front = *spot + (view.goal_attacked_by(true) - *spot).with_length(stride);
        let squares = opponents.squared_distances(in_front).to_array();
        let room = squares.into_iter().fold(enough_room * enough_room, lesser).sqrt();
        let crowding = (enough_room - spot.distance_to(ball)).max(0.0);
        crowding + HOME_WEIGHT * spot.distance_to(home) - ROOM_WEIGHT * room
    };
    least(spots, cost).unwrap_or(home)
}

/// Quicker than `f64::min`, which also looks for NaN.
fn lesser(first: f64, second: f64) -> f64 {
    if second < first { second } else { first }
}
