//! Robots move, meet and knock each other down. Every contact is judged from the same state.

use botliga_engine::geometry::{UNIT, Vec2};

use super::robot::Robot;
use super::{Event, MAX_ROBOTS, PerRobot, Soccer};

pub(super) const FALL_CLOSING_SPEED_MM_PER_S: i64 = 800;
/// Robots whose speeds are this close both fall.
pub(super) const EVEN_SPEEDS_MM_PER_S: i64 = 100;
const SEPARATION_ROUNDS: usize = 6;

/// Two robots that overlap.
struct Overlap {
    seats: [usize; 2],
    /// From the first to the second.
    normal: Vec2,
    depth_mm: i64,
}

impl Overlap {
    fn closing_speed(&self, robots: &[Robot]) -> i64 {
        let [first, second] = self.seats.map(|seat| robots[seat].velocity);
        (first - second).along(self.normal)
    }

    /// Adds to `changes` what moves the two apart by `amount`, shared among those that can move.
    fn share(&self, amount: i64, robots: &[Robot], changes: &mut [Vec2]) {
        let movable = self.seats.map(|seat| robots[seat].is_movable());
        let sharers = if movable == [true, true] { 2 } else { 1 };
        let part = self.normal.scaled(amount, UNIT * sharers);
        if movable[0] {
            changes[self.seats[0]] -= part;
        }
        if movable[1] {
            changes[self.seats[1]] += part;
        }
    }
}

impl Soccer {
    pub(super) fn walk_robots(&mut self, events: &mut Vec<Event>) {
        let caps = self.rules.caps;
        for robot in &mut self.robots {
            robot.steer(&caps);
        }
        // Strides of about half a radius, so that fast robots cannot pass through each other.
        let top_speed = caps.max_fwd.max(caps.max_back).max(caps.max_strafe);
        let strides = 1 + (2 * top_speed * caps.tick_ms / 1000 - 1) / caps.robot_r;
        for _ in 0..strides {
            let before = self.stride(strides);
            self.hold_at_closed_areas(&before);
            let overlaps = self.overlaps();
            if !overlaps.is_empty() {
                self.knock_down(&overlaps, events);
                self.cancel_closing_speeds(&overlaps);
                self.separate(&before);
            }
        }
    }

    /// Returns where the robots were.
    fn stride(&mut self, strides: i64) -> [Vec2; MAX_ROBOTS] {
        let mut before = [Vec2::ZERO; MAX_ROBOTS];
        let bounds = self.rules.pitch.robot_bounds();
        let tick_ms = self.rules.caps.tick_ms;
        for (robot, before) in self.robots.iter_mut().zip(&mut before) {
            *before = robot.position;
            // One stride has its own case, because dividing by a constant is quicker.
            let travel = match strides {
                1 => robot.velocity.scaled(tick_ms, 1000),
                _ => robot.velocity.scaled(tick_ms, 1000 * strides),
            };
            robot.position += travel;
            if robot.position.x.abs() > bounds.x {
                (robot.position.x, robot.velocity.x) = (bounds.x * robot.position.x.signum(), 0);
            }
            if robot.position.y.abs() > bounds.y {
                (robot.position.y, robot.velocity.y) = (bounds.y * robot.position.y.signum(), 0);
            }
        }
        before
    }

    /// The seats of some two robots that overlap.
    pub(super) fn overlapping_seats(&self) -> Option<[usize; 2]> {
        self.overlaps().first().map(|overlap| overlap.seats)
    }

    fn overlaps(&self) -> Vec<Overlap> {
        let diameter_mm = 2 * self.rules.caps.robot_r;
        let mut overlaps = Vec::new();
        if !self.are_any_two_near(diameter_mm) {
            return overlaps;
        }
        for (second, robot) in self.robots.iter().enumerate() {
            for (first, other) in self.robots[..second].iter().enumerate() {
                let offset = robot.position - other.position;
                if offset.length_squared() < diameter_mm * diameter_mm {
                    overlaps.push(Overlap {
                        seats: [first, second],
                        normal: offset.with_length(UNIT),
                        depth_mm: diameter_mm - offset.length(),
                    });
                }
            }
        }
        overlaps
    }

    /// Whether two robots may be within `distance_mm`. All eight are compared at once, in one
    /// vector register. A number that wraps can only make far robots seem near.
    fn are_any_two_near(&self, distance_mm: i64) -> bool {
        /// Far from the pitch, and from each other.
        const EMPTY_SEATS: [u16; MAX_ROBOTS] =
            [20_000, 22_000, 24_000, 26_000, 28_000, 30_000, 32_000, 34_000];
        let (mut xs, mut ys) = (EMPTY_SEATS, EMPTY_SEATS);
        for ((x, y), robot) in xs.iter_mut().zip(&mut ys).zip(&self.robots) {
            (*x, *y) = (robot.position.x as u16, robot.position.y as u16);
        }
        let reach = distance_mm as u16;
        let is_near = |from: u16, to: u16| from.wrapping_sub(to).wrapping_add(reach) < 2 * reach;
        let mut has_neighbour = [false; MAX_ROBOTS];
        for seats_on in [1, 2, 3, 4] {
            for seat in 0..MAX_ROBOTS {
                let other = (seat + seats_on) % MAX_ROBOTS;
                has_neighbour[seat] |= is_near(xs[seat], xs[other]) & is_near(ys[seat], ys[other]);
            }
        }
        has_neighbour != [false; MAX_ROBOTS]
    }

    fn knock_down(&mut self, overlaps: &[Overlap], events: &mut Vec<Event>) {
        let mut falls = self.for_each_robot(false);
        for overlap in overlaps {
            let pair = overlap.seats.map(|seat| &self.robots[seat]);
            let is_hard = overlap.closing_speed(&self.robots) > FALL_CLOSING_SPEED_MM_PER_S;
            if is_hard && pair.iter().all(|robot| robot.is_upright()) {
                let [first_speed, second_speed] = pair.map(|robot| robot.velocity.length());
                falls[overlap.seats[0]] |= first_speed <= second_speed + EVEN_SPEEDS_MM_PER_S;
                falls[overlap.seats[1]] |= second_speed <= first_speed + EVEN_SPEEDS_MM_PER_S;
            }
        }
        for (seat, robot) in self.robots.iter_mut().enumerate() {
            falls[seat] &= robot.immune_ticks == 0;
            if falls[seat] {
                robot.fall();
                events.push(Event::Fall { seat });
            }
        }
        // A robot that has fallen has no speed left, so it is never the one who charged.
        for Overlap { seats: [first, second], normal, .. } in overlaps {
            for (seat, victim, toward) in [(*first, *second, *normal), (*second, *first, -*normal)]
            {
                let speed = self.robots[seat].velocity.along(toward);
                if falls[victim] && speed > FALL_CLOSING_SPEED_MM_PER_S {
                    self.judge_charge(seat, victim, events);
                }
            }
        }
    }

    fn cancel_closing_speeds(&mut self, overlaps: &[Overlap]) {
        let mut changes = self.for_each_robot(Vec2::ZERO);
        for overlap in overlaps {
            let closing_speed = overlap.closing_speed(&self.robots).max(0);
            overlap.share(closing_speed, &self.robots, &mut changes);
        }
        for (robot, change) in self.robots.iter_mut().zip(changes) {
            robot.velocity += change;
        }
    }

    /// Pushes robots apart. In a jam that pushing does not clear, they stay where they were.
    fn separate(&mut self, before: &[Vec2]) {
        const ROUNDING_MARGIN_MM: i64 = 2;
        let bounds = self.rules.pitch.robot_bounds();
        for round in 0.. {
            let overlaps = self.overlaps();
            if overlaps.is_empty() {
                return;
            }
            if round >= SEPARATION_ROUNDS {
                // This ends, since no two of the earlier positions overlap.
                for seat in overlaps.iter().flat_map(|overlap| overlap.seats) {
                    self.robots[seat].position = before[seat];
                }
                continue;
            }
            let mut pushes = self.for_each_robot(Vec2::ZERO);
            for overlap in &overlaps {
                overlap.share(overlap.depth_mm + ROUNDING_MARGIN_MM, &self.robots, &mut pushes);
            }
            for (robot, push) in self.robots.iter_mut().zip(pushes) {
                robot.position = (robot.position + push).clamped(bounds);
            }
            self.hold_at_closed_areas(before);
        }
    }

    fn for_each_robot<T: Copy>(&self, value: T) -> PerRobot<T> {
        self.robots.iter().map(|_| value).collect()
    }
}

#[cfg(test)]
mod tests {
    use botliga_engine::settings::Settings;
    use botliga_engine::{Game, Start};

    use super::*;

    #[test]
    fn any_two_seats_that_touch_are_found_on_every_side_of_the_pitch() {
        let kick_off = Soccer::start(Start::new("kid-4v4", 1, &Settings::default())).unwrap();
        let diameter_mm = 2 * kick_off.rules.caps.robot_r;
        let pairs = (0..MAX_ROBOTS).flat_map(|second| (0..second).map(move |it| [it, second]));
        for seats in pairs {
            for angle_mrad in (0..4).map(|quarter| quarter * 1571) {
                let overlap_at = |distance_mm: i64| {
                    let mut game = kick_off.clone();
                    let corner = game.rules.pitch.centre().rotated(2 * angle_mrad);
                    game.robots[seats[0]].position = corner;
                    game.robots[seats[1]].position = corner + Vec2::polar(distance_mm, angle_mrad);
                    game.overlapping_seats()
                };
                assert_eq!(overlap_at(diameter_mm - 1), Some(seats));
                assert_eq!(overlap_at(diameter_mm), None);
            }
        }
    }
}
