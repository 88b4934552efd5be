//! Moves the robots, and keeps them out of each other and of the walls.
//!
//! A hull counts as a column, so no robot passes over another. Every pair is judged from the same
//! positions before any is moved, so that seat order decides nothing.

use arrayvec::ArrayVec;
use botliga_engine::geometry::{UNIT, Vec2, wrap_mrad};

use super::caps::{ARENA, HALF_BOX_MM, HALF_RAIL_MM, TICKS_IN_A_SECOND};
use super::damage::Hit;
use super::hull::{Gap, Hull};
use super::robot::{FULL_MASS_KG, Robot};
use super::{Cause, Event, Exit, Facet, MAX_ROBOTS, PerRobot, Rumble};

/// The top speed of any robot, however many blows land at once.
pub(super) const MAX_SPEED_MM_PER_S: i64 = 10_000;
pub(super) const MAX_YAW_MRAD_PER_S: i64 = 10_000;
/// Hulls this near are touching.
pub(super) const TOUCH_MM: i64 = 40;
/// *Unstable.* The deepest that hulls sink into each other.
pub const MAX_OVERLAP_MM: i64 = 30;
/// Near anything, no point of a robot moves farther than this between two checks.
const SWEEP_MM: i64 = 120;
const SEPARATION_ROUNDS: usize = 6;
/// An overlap this small is left, and not pushed apart again.
const SLACK_MM: i64 = 4;

/// The direction out of the box through each wall.
const WALLS: [Vec2; 4] =
    [Vec2::new(UNIT, 0), Vec2::new(-UNIT, 0), Vec2::new(0, UNIT), Vec2::new(0, -UNIT)];

/// Two robots that touch. The normal points from the first to the second.
pub(super) struct Contact {
    pub seats: [usize; 2],
    pub gap: Gap,
}

pub(super) type Contacts = ArrayVec<Contact, { MAX_ROBOTS * (MAX_ROBOTS - 1) / 2 }>;

impl Contact {
    /// Each robot, with the other one and the direction to it.
    pub fn both_ways(&self) -> [(usize, usize, Vec2); 2] {
        let [first, second] = self.seats;
        [(first, second, self.gap.normal), (second, first, -self.gap.normal)]
    }
}

/// Each wall within `margin_mm` of a hull, as the direction through it and the gap.
pub(super) fn walls_near(hull: Hull, margin_mm: i64) -> impl Iterator<Item = Gap> {
    let clear_mm = HALF_BOX_MM - hull.bound_mm() - margin_mm;
    let is_clear = hull.centre.x.abs().max(hull.centre.y.abs()) < clear_mm;
    let walls: &[Vec2] = if is_clear { &[] } else { &WALLS };
    let gaps = walls.iter().map(move |&normal| Gap {
        mm: HALF_BOX_MM - hull.centre.along(normal) - hull.extent_mm(normal),
        normal,
    });
    gaps.filter(move |gap| gap.mm <= margin_mm)
}

/// Whether the wall in this direction is a low rail, level with this place.
pub(super) fn is_rail(outward: Vec2, place: Vec2) -> bool {
    outward.x != 0 && place.y.abs() <= HALF_RAIL_MM
}

impl Robot {
    /// The farthest that any point of it moves in a tick.
    fn travel_mm(&self) -> i64 {
        let turning = self.yaw_mrad_per_s.abs() * self.spec.length.max(self.spec.width) / 1400;
        (self.velocity.x.abs() + self.velocity.y.abs() + turning) / TICKS_IN_A_SECOND
    }

    fn keep_inside(&mut self) {
        for wall in walls_near(self.hull(), 0) {
            self.position += wall.normal.scaled(wall.mm, UNIT);
        }
    }
}

impl Rumble {
    pub(super) fn move_robots(&mut self) {
        for robot in &mut self.robots {
            robot.velocity = robot.velocity.limited_to(MAX_SPEED_MM_PER_S);
            robot.yaw_mrad_per_s =
                robot.yaw_mrad_per_s.clamp(-MAX_YAW_MRAD_PER_S, MAX_YAW_MRAD_PER_S);
        }
        let travel_mm = self.robots.iter().map(Robot::travel_mm).max().unwrap_or(0);
        let may_meet = !self.contacts(2 * travel_mm).is_empty();
        let sweeps = if may_meet { 1 + travel_mm / SWEEP_MM } else { 1 };
        for _ in 0..sweeps {
            let poses =
                self.robots.iter().map(|robot| (robot.position, robot.heading_mrad)).collect();
            self.advance(sweeps * TICKS_IN_A_SECOND);
            self.meet_walls();
            if may_meet {
                self.collide(&poses);
            }
        }
    }

    /// Every pair of robots within `margin_mm` of each other.
    pub(super) fn contacts(&self, margin_mm: i64) -> Contacts {
        let mut contacts = Contacts::new();
        for first in self.seats_in_the_box() {
            for second in self.seats_in_the_box().filter(|second| *second > first) {
                let gap =
                    self.robots[first].hull().gap_within(&self.robots[second].hull(), margin_mm);
                contacts.extend(gap.map(|gap| Contact { seats: [first, second], gap }));
            }
        }
        contacts
    }

    fn advance(&mut self, steps_in_a_second: i64) {
        for robot in self.robots.iter_mut().filter(|robot| robot.is_in_the_box()) {
            robot.position += robot.velocity.scaled(1, steps_in_a_second);
            robot.heading_mrad =
                wrap_mrad(robot.heading_mrad + robot.yaw_mrad_per_s / steps_in_a_second);
        }
    }

    fn meet_walls(&mut self) {
        for seat in 0..self.robots.len() {
            for wall in walls_near(self.robots[seat].hull(), 0) {
                if self.robots[seat].is_in_the_box() {
                    self.meet_wall(seat, wall);
                }
            }
        }
    }

    fn meet_wall(&mut self, seat: usize, wall: Gap) {
        let caps = self.caps();
        let robot = &mut self.robots[seat];
        robot.position += wall.normal.scaled(wall.mm, UNIT);
        let closing = robot.velocity.along(wall.normal);
        if closing <= 0 {
            return;
        }
        if let Some(flight) = robot.flight
            && robot.is_fighting()
            && is_rail(wall.normal, robot.position)
        {
            if flight.height_mm >= ARENA.rail_height {
                return self.put_over_rail(seat, Exit::Thrown);
            }
            // It slides up the rail, and may yet clear it.
            if flight.climb_mm_per_s > 0 {
                return;
            }
        }
        robot.velocity -= wall.normal.scaled(closing, UNIT);
        let place = robot.position + wall.normal.scaled(robot.hull().extent_mm(wall.normal), UNIT);
        let hit = Hit {
            seat,
            by: robot.thrower.map(|(by, _)| by),
            cause: Cause::Wall,
            facet: robot.facet_towards(place),
            damage: caps.damage_of_crash(closing),
            striker_kg: FULL_MASS_KG,
            place,
        };
        self.land_hit(hit);
    }

    /// Parts the hulls that overlap. Where they are jammed, all go back to their earlier `poses`.
    fn collide(&mut self, poses: &PerRobot<(Vec2, i64)>) {
        let mut contacts = self.contacts(0);
        self.exchange_momentum(&contacts);
        for _ in 0..SEPARATION_ROUNDS {
            if deepest_mm(&contacts) <= SLACK_MM {
                return;
            }
            self.separate(&contacts);
            contacts = self.contacts(0);
        }
        if deepest_mm(&contacts) > MAX_OVERLAP_MM {
            for (robot, pose) in self.robots.iter_mut().zip(poses) {
                if robot.is_in_the_box() {
                    (robot.position, robot.heading_mrad) = *pose;
                }
            }
        }
    }

    /// Hulls do not bounce: they go on together, and a fast meeting dents both.
    fn exchange_momentum(&mut self, contacts: &Contacts) {
        let caps = self.caps();
        let velocities: PerRobot<Vec2> = self.robots.iter().map(|robot| robot.velocity).collect();
        for (seat, other, towards) in contacts.iter().flat_map(Contact::both_ways) {
            let closing = (velocities[seat] - velocities[other]).along(towards);
            if closing <= 0 {
                continue;
            }
            let (other_kg, other_hull) = (self.robots[other].spec.mass, self.robots[other].hull());
            let robot = &mut self.robots[seat];
            robot.velocity -=
                towards.scaled(closing * other_kg, UNIT * (robot.spec.mass + other_kg));

            let damage = caps.damage_of_crash(closing);
            if damage > 0 {
                let place = other_hull.nearest_to(robot.position);
                let is_rammed = velocities[other].along(towards) < -caps.closing_speed;
                let facet = robot.facet_towards(place);
                let by = is_rammed.then_some(other);
                self.land_hit(Hit {
                    seat,
                    by,
                    cause: Cause::Ram,
                    facet,
                    damage,
                    striker_kg: other_kg,
                    place,
                });
            }
        }
    }

    /// A scenario may have placed the robots too close for the hulls that were then declared.
    pub(super) fn make_room(&mut self) {
        const ROUNDS: usize = 100;
        for _ in 0..ROUNDS {
            self.separate(&self.contacts(0));
            if self.contacts(0).is_empty() {
                return;
            }
        }
    }

    fn separate(&mut self, contacts: &Contacts) {
        for contact in contacts {
            for (seat, _, towards) in contact.both_ways() {
                self.robots[seat].position += towards.scaled(contact.gap.mm, 2 * UNIT);
            }
        }
        for robot in self.robots.iter_mut().filter(|robot| robot.is_in_the_box()) {
            robot.keep_inside();
        }
    }

    /// A wedge gets under any side but a wedge that is as shallow.
    pub(super) fn slide_wedges_under(&mut self, contacts: &Contacts) {
        let mut shallowest: PerRobot<Option<(i64, usize)>> =
            self.robots.iter().map(|_| None).collect();
        for (seat, other, _) in contacts.iter().flat_map(Contact::both_ways) {
            let (robot, rider) = (&self.robots[seat], &self.robots[other]);
            if !robot.spec.chassis.is_wedge() {
                continue;
            }
            let slope_facing = |robot: &Robot, other: &Robot| {
                robot.wedge_towards(other.hull().nearest_to(robot.position))
            };
            if let Some(slope) = slope_facing(robot, rider)
                && slope_facing(rider, robot).is_none_or(|riders_slope| slope < riders_slope)
                && shallowest[other].is_none_or(|(best, _)| slope < best)
            {
                shallowest[other] = Some((slope, seat));
            }
        }
        for (robot, wedge) in self.robots.iter_mut().zip(shallowest) {
            robot.wedged_by = wedge.map(|(_, seat)| seat);
        }
    }

    /// Time in the air decides which way up a robot lands.
    pub(super) fn fly(&mut self) {
        let caps = self.caps();
        for seat in 0..self.robots.len() {
            let robot = &mut self.robots[seat];
            let Some(flight) = &mut robot.flight else {
                continue;
            };
            flight.height_mm += (flight.climb_mm_per_s - caps.gravity / 2) / TICKS_IN_A_SECOND;
            flight.climb_mm_per_s -= caps.gravity;
            flight.ticks += 1;
            if flight.height_mm > 0 {
                continue;
            }
            let air_ticks = flight.ticks;
            let inverted = air_ticks >= caps.flip_air_ticks;
            robot.flight = None;
            robot.inverted = inverted;
            let hit = Hit {
                seat,
                by: robot.thrower.map(|(by, _)| by),
                cause: Cause::Landing,
                facet: if inverted { Facet::Top } else { Facet::Bottom },
                damage: air_ticks * caps.landing_damage,
                striker_kg: FULL_MASS_KG,
                place: robot.position,
            };
            self.events.push(Event::Land { seat, inverted });
            self.land_hit(hit);
        }
    }
}

fn deepest_mm(contacts: &Contacts) -> i64 {
    contacts.iter().map(|contact| -contact.gap.mm).max().unwrap_or(0)
}
