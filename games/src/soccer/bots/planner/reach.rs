//! How soon a robot can be somewhere, and who is first to the ball.

use std::f64::consts::{FRAC_PI_2, PI};

use botliga_engine::point::Point;

use super::flight::{End, Path};
use super::lanes::Lanes;
use super::team_view::{Gait, Player, TeamView, least};

/// A robot, and when and where it can first strike the ball.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub seat: usize,
    /// The tick of the path, with a fraction that tells close races apart.
    pub tick: f64,
    pub spot: Point,
}

impl Player {
    /// Ticks until it is within `range` of `spot`.
    pub fn ticks_to_walk(&self, gait: &Gait, spot: Point, range: f64) -> f64 {
        self.wait_ticks + self.journey(gait, spot, range).0
    }

    /// Ticks until it can order a kick at a ball on `spot`.
    pub fn ticks_to_kick(&self, gait: &Gait, spot: Point) -> f64 {
        let (walk_ticks, angle) = self.journey(gait, spot, gait.kick_range);
        self.wait_ticks + walk_ticks.max((angle - gait.half_kick_arc) / gait.turn)
    }

    /// Returns the ticks of walking, and the angle from its heading to `spot`.
    fn journey(&self, gait: &Gait, spot: Point, range: f64) -> (f64, f64) {
        /// The share of its speed that a turning robot loses, for each radian of the turn.
        const LOSS_PER_RADIAN: f64 = 0.1;
        let distance = self.position.distance_to(spot);
        let angle = arc_cosine((spot - self.position).dot(self.facing) / distance.max(1.0));
        if distance <= range {
            return (0.0, angle);
        }
        // Speeding up costs it these ticks. For as long, it drifts with the speed that it has.
        let speed = gait.forward * self.pace;
        let start_ticks = (speed / gait.accel - 1.0).max(0.0) / 2.0;
        let drifts_to = self.position + self.velocity * start_ticks;
        let turn_ticks = LOSS_PER_RADIAN * angle * angle / gait.turn;
        let walk_ticks = (drifts_to.distance_to(spot) - range) / speed;
        let short_walk = ((distance - range) / speed).min(1.0);
        ((walk_ticks + start_ticks + turn_ticks * short_walk).max(0.0), angle)
    }
}

/// Good to a hundredth of a radian, and far quicker than the exact one.
fn arc_cosine(cosine: f64) -> f64 {
    let size = cosine.abs().min(1.0);
    let acute = (1.0 - size).sqrt() * (FRAC_PI_2 - 0.17 * size);
    if cosine < 0.0 { PI - acute } else { acute }
}

/// The first of `players` to the ball. It is `None` if the ball leaves the pitch before that.
pub(super) fn first_meeting(view: &TeamView, players: &[Player], path: &Path) -> Option<Meeting> {
    let (gait, lanes) = (&view.gait, Lanes::new(players));
    for (tick, ball) in path.balls[..path.ticks_in_play()].iter().enumerate().skip(1) {
        if ball.z >= gait.kickable_z {
            continue;
        }
        // A kick is ordered one tick before it lands.
        let ticks_in_hand = (tick - 1) as f64;
        let mut first: Option<Meeting> = None;
        let farthest = gait.kick_range + gait.forward * (ticks_in_hand - lanes.wait_ticks);
        for player in lanes.within(farthest, ball.position) {
            let spare_ticks = ticks_in_hand - player.ticks_to_kick(gait, ball.position);
            let tick = tick as f64 - spare_ticks.min(0.9);
            if spare_ticks >= 0.0 && first.is_none_or(|first| tick < first.tick) {
                first = Some(Meeting { seat: player.seat, tick, spot: ball.position });
            }
        }
        if first.is_some() {
            return first;
        }
    }
    let at_rest = players.iter().filter(|_| path.end == End::Stops).map(|player| {
        let spot = path.last().position;
        let tick = (player.ticks_to_kick(gait, spot) + 1.0).max(path.balls.len() as f64 - 1.0);
        Meeting { seat: player.seat, tick, spot }
    });
    least(at_rest, |meeting| meeting.tick)
}

/// How far a standing robot can step aside in some ticks, with no time to turn.
pub(super) fn sidestep(gait: &Gait, ticks: f64) -> f64 {
    /// After this many ticks it has turned, and walks forward.
    const TURNED_AFTER_TICKS: f64 = 4.0;
    let start_ticks = (gait.sideways / gait.accel - 1.0).max(0.0) / 2.0;
    let gain_by_turning = (gait.forward - gait.sideways) * (ticks - TURNED_AFTER_TICKS).max(0.0);
    gait.sideways * (ticks - start_ticks).max(0.0) + gain_by_turning
}
