//! A team's players side by side in vector registers, so that one test serves them all.

use botliga_engine::point::Point;
use wide::f64x4;

use super::team_view::Player;

/// Up to four players. An empty lane is infinitely far away.
pub(super) struct Lanes<'a> {
    players: &'a [Player],
    xs: f64x4,
    ys: f64x4,
    pub wait_ticks: f64x4,
}

impl<'a> Lanes<'a> {
    #[inline]
    pub fn new(players: &'a [Player]) -> Self {
        let lanes = |number: fn(&Player) -> f64, empty: f64| {
            f64x4::new(std::array::from_fn(|lane| players.get(lane).map_or(empty, number)))
        };
        Self {
            players,
            xs: lanes(|player| player.position.x, f64::INFINITY),
            ys: lanes(|player| player.position.y, f64::INFINITY),
            wait_ticks: lanes(|player| player.wait_ticks, 0.0),
        }
    }

    #[inline]
    pub fn squared_distances(&self, place: Point) -> f64x4 {
        let (dx, dy) = (self.xs - place.x, self.ys - place.y);
        dx * dx + dy * dy
    }

    /// The players who are each within their lane's distance of `place`, in order.
    #[inline]
    pub fn within(&self, distances: f64x4, place: Point) -> impl Iterator<Item = &'a Player> {
        let mut lanes = self.squared_distances(place).simd_le(distances * distances).to_bitmask();
        let players = self.players;
        std::iter::from_fn(move || {
            let lane = (lanes != 0).then(|| lanes.trailing_zeros())?;
            lanes &= lanes - 1;
            players.get(lane as usize)
        })
    }
}
