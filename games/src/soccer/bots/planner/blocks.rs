//! The chance that a kicked ball hits somebody on its way.

use botliga_engine::point::Point;
use wide::f64x4;

use super::flight::{Ball, End, Path};
use super::lanes::Lanes;
use super::reach::sidestep;
use super::team_view::{Player, TeamView, nearest_on_line, ramp};

/// How far an opponent may be from where we expect it, in ticks of walking.
const DOUBT_TICKS: f64 = 0.4;
const DOUBT_OF_MATE_MM: f64 = 1.0;

/// The likeliest hit.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub chance: f64,
    pub place: Point,
}

/// Looks at the first `ticks` of a path that begins at `start`. The kicker is left out.
pub(super) fn likeliest(
    view: &TeamView,
    players: &[Player],
    start: Ball,
    path: &Path,
    ticks: usize,
) -> Block {
    let is_shot = path.end == End::Goal { is_ours: true };
    let keeper = is_shot.then(|| view.their_keeper()).flatten();
    let mut likeliest = Block { chance: 0.0, place: start.position };
    let mut from = &start;
    let (team_0, team_1) = players.split_at(players.len() / 2);
    let teams = [Lanes::new(team_0), Lanes::new(team_1)];
    let top_speed = view.gait.forward.max(view.gait.sideways);
    let widest =
        DOUBT_OF_MATE_MM + if keeper.is_some() { view.dive_range() } else { view.touch_range };
    for (tick, to) in (0..).zip(path.balls.iter().take(ticks)) {
        // Most players are too far off to matter, even at their top speed.
        let stretch = to.velocity.x.abs() + to.velocity.y.abs();
        let farthest = f64x4::splat(widest + top_speed * (tick as f64 + DOUBT_TICKS) + stretch);
        let [near_0, near_1] = teams.each_ref().map(|team| team.within(farthest, to.position));
        for player in near_0.chain(near_1).filter(|player| player.seat != view.you) {
            let dives = keeper == Some(player.seat) && tick >= view.seen.laws.dive_after_turns;
            let width = if dives { view.dive_range() } else { view.touch_range };
            let block = block_by(view, player, width, [from, to], tick as f64);
            likeliest = block.filter(|block| block.chance > likeliest.chance).unwrap_or(likeliest);
        }
        from = to;
    }
    likeliest
}

/// On one tick's stretch of the path. An opponent has had `tick` ticks to step in.
fn block_by(
    view: &TeamView,
    player: &Player,
    width: f64,
    [from, to]: [&Ball; 2],
    tick: f64,
) -> Option<Block> {
    /// An opponent is sure to make this share of the sidestep that it could make.
    const SURE_SHARE: f64 = 0.3;
    let (step, doubt) = match player.is_ours {
        true => (0.0, DOUBT_OF_MATE_MM),
        false => (sidestep(&view.gait, tick - player.wait_ticks), DOUBT_TICKS * view.gait.forward),
    };
    let reach = width + step + doubt;
    let (way, farthest) =
        (player.position - to.position, reach + to.velocity.x.abs() + to.velocity.y.abs());
    if way.dot(way) > farthest * farthest {
        return None;
    }
    // Only the part of the stretch on which the ball is low enough counts.
    let top = if player.is_upright { view.head_z } else { view.head_z / 2.0 };
    let (start, end) = match (from.z < top, to.z < top) {
        (true, true) => (from.position, to.position),
        (true, false) => (from.position, from.passing_height(to, top)),
        (false, true) => (from.passing_height(to, top), to.position),
        (false, false) => return None,
    };
    let place = nearest_on_line(start, end, player.position);
    let sure_reach = width + SURE_SHARE * step - doubt;
    Some(Block { chance: 1.0 - ramp(place.distance_to(player.position), sure_reach, reach), place })
}
