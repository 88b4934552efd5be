//! Players who meet: a fast meeting stops both, and from rules 2 a slow one lets them slide past.

use super::field::BOUNDS;
use super::point::Point;
use super::{Classic, PerPlayer};

/// What a collision multiplies a player's velocity by.
const REBOUND: f64 = -0.1;
/// Players slide if their gap shrinks no faster than this share of the top speed.
const SLIDING_SPEED_SHARE: f64 = 0.4;
/// Each sliding player steps aside at this share of the top speed.
const SIDESTEP_SPEED_SHARE: f64 = 0.15;
/// Moving one pair apart can make another overlap, so a crowd needs several passes.
const MAX_PARTING_PASSES: usize = 32;
/// Parted players get this much extra room, so that rounding leaves no overlap.
const PARTING_MARGIN_M: f64 = 0.002;
/// A smaller sideways speed is only rounding, and does not choose a side.
const HEAD_ON_M_PER_STEP: f64 = 1e-9;

/// Two players who are closer than `collide_range`.
struct Overlap {
    seats: [usize; 2],
    gap_m: f64,
}

impl Classic {
    /// Settles all meetings of one step. `before` has everybody's place before the step.
    pub(super) fn settle_collisions(&mut self, before: &[Point]) {
        if self.overlaps().is_empty() {
            return;
        }
        if self.additions.is_none() {
            return self.stop_colliding_players(before, 0.0);
        }
        self.stop_colliding_players(before, SLIDING_SPEED_SHARE * self.rules.player_top_speed);
        self.slide_players(before);
        self.part_players();
    }

    fn overlaps(&self) -> Vec<Overlap> {
        let range_m = self.rules.collide_range_m;
        let places: PerPlayer<(usize, Point)> =
            self.present_players().map(|(seat, player)| (seat, player.position)).collect();
        let mut overlaps = Vec::new();
        for (index, &(seat, place)) in places.iter().enumerate() {
            // Most pairs are far apart along x alone, which is quicker to see.
            let near =
                places[..index].iter().filter(|(_, other)| (other.x - place.x).abs() < range_m);
            for &(other_seat, other) in near {
                let gap_m = place.distance_to(other);
                if gap_m < range_m {
                    overlaps.push(Overlap { seats: [seat, other_seat], gap_m });
                }
            }
        }
        overlaps
    }

    /// The seats of overlapping players whose gap has shrunk by more than `closing_m` on this step.
    fn closing_pairs(&self, before: &[Point], closing_m: f64) -> Vec<[usize; 2]> {
        let is_closing = |Overlap { seats: [first, second], gap_m }: &Overlap| {
            *gap_m < before[*first].distance_to(before[*second]) - closing_m
        };
        self.overlaps().into_iter().filter(is_closing).map(|overlap| overlap.seats).collect()
    }

    /// Players who collide stay where they were, and rebound. That can make others collide too.
    fn stop_colliding_players(&mut self, before: &[Point], closing_m: f64) {
        let mut has_collided: PerPlayer<bool> = before.iter().map(|_| false).collect();
        loop {
            let mut seats = self.closing_pairs(before, closing_m).into_flattened();
            seats.retain(|&seat| !std::mem::replace(&mut has_collided[seat], true));
            if seats.is_empty() {
                return;
            }
            for seat in seats {
                let player = &mut self.players[seat];
                player.position = before[seat];
                player.motion.velocity = player.motion.velocity * REBOUND;
            }
        }
    }

    /// Each of a pair steps aside, and only his speed toward the other rebounds.
    fn slide_players(&mut self, before: &[Point]) {
        let sidestep_m = SIDESTEP_SPEED_SHARE * self.rules.player_top_speed;
        // Every pair is judged on the old velocities, so that the order of seats decides nothing.
        let velocities: PerPlayer<Point> =
            self.players.iter().map(|player| player.motion.velocity).collect();
        let mut contacts: PerPlayer<f64> = before.iter().map(|_| 0.0).collect();
        let pairs = self.closing_pairs(before, 0.0);
        pairs.iter().flatten().for_each(|&seat| contacts[seat] += 1.0);

        for (seat, other) in pairs.into_iter().flat_map(|[one, two]| [(one, two), (two, one)]) {
            let toward = (before[other] - before[seat]).with_length(1.0);
            let leftward_speed = toward.cross(velocities[seat] - velocities[other]);
            let side = if leftward_speed > HEAD_ON_M_PER_STEP { 1.0 } else { -1.0 };
            let closing_speed = velocities[seat].dot(toward).max(0.0);
            // A player who touches several others gets the mean of their effects.
            let share = contacts[seat].recip();

            let player = &mut self.players[seat];
            player.motion.velocity += toward * (closing_speed * (REBOUND - 1.0) * share);
            player.position += toward.left() * (side * sidestep_m * share);
        }
        self.keep_players_in_bounds();
    }

    /// Moves overlapping players straight apart, each by half, until none overlap.
    fn part_players(&mut self) {
        for _ in 0..MAX_PARTING_PASSES {
            let overlaps = self.overlaps();
            if overlaps.is_empty() {
                return;
            }
            let places: PerPlayer<Point> =
                self.players.iter().map(|player| player.position).collect();
            for Overlap { seats: [first, second], gap_m } in overlaps {
                let half_m = (self.rules.collide_range_m - gap_m + PARTING_MARGIN_M) / 2.0;
                let shift = if gap_m > 0.0 {
                    (places[first] - places[second]).with_length(half_m)
                } else {
                    Point::polar(half_m, self.rng.spread(180.0))
                };
                self.players[first].position += shift;
                self.players[second].position += shift * -1.0;
            }
            self.keep_players_in_bounds();
        }
    }

    pub(super) fn keep_players_in_bounds(&mut self) {
        for player in &mut self.players {
            player.position = player.position.clamped(BOUNDS);
        }
    }
}
