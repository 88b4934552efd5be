//! The clocks of the fight: self-righting, rail levers, pins and count-outs.

use arrayvec::ArrayVec;
use botliga_engine::geometry::{UNIT, Vec2};

use super::caps::HALF_BOX_MM;
use super::motion::{Contact, Contacts, TOUCH_MM, is_rail, walls_near};

use super::weapons::BLAME_TICKS;
use super::{Event, Exit, MAX_ROBOTS, Rumble};

/// The least part of full throttle, out of 1000, that counts as a push.
const PUSH_THRUST: i64 = 250;
/// A pusher is on a robot's open side when it bears within 60° of straight at the wall.
const OPEN_SIDE_COSINE: i64 = UNIT / 2;
/// A pin's count runs down this much faster than it ran up, so a moment's slack does not clear it.
const PIN_RELIEF: i64 = 4;

/// For each robot, whether each other one is pinning it.
pub(super) type Pinners = [[bool; MAX_ROBOTS]; MAX_ROBOTS];

/// One robot driving into another.
pub(super) struct Push {
    pub pusher: usize,
    pub seat: usize,
    pub towards: Vec2,
}

impl Rumble {
    pub(super) fn count_down_timers(&mut self) {
        for (seat, robot) in self.robots.iter_mut().enumerate() {
            robot.reload_ticks = (robot.reload_ticks - 1).max(0);
            robot.break_ticks = (robot.break_ticks - 1).max(0);
            let thrower = robot.thrower.map(|(by, ticks)| (by, ticks - 1));
            robot.thrower = thrower.filter(|(_, ticks)| *ticks > 0);
            if robot.righting_ticks == 1 {
                robot.inverted = false;
                self.events.push(Event::Righted { seat });
            }
            robot.righting_ticks = (robot.righting_ticks - 1).max(0);
        }
    }

    /// Runs the lever and pin clocks, and returns who is pinning each robot.
    pub(super) fn watch_pins(&mut self, pushes: &[Push]) -> Pinners {
        let mut pinners = Pinners::default();
        for (seat, robot) in self.robots.iter().enumerate() {
            if let Some(hold) = robot.hold {
                pinners[hold.target][seat] = true;
            }
        }
        let mut is_on_rail = [false; MAX_ROBOTS];
        for push in pushes {
            let Push { pusher, seat, .. } = *push;
            for wall in walls_near(self.robots[seat].hull(), TOUCH_MM) {
                if self.presses_into(push, wall.normal) {
                    is_on_rail[seat] |= is_rail(wall.normal, self.robots[seat].position);
                    pinners[seat][pusher] = true;
                }
            }
            self.robots[seat].thrower = Some((pusher, BLAME_TICKS));
        }
        for seat in 0..self.robots.len() {
            if self.robots[seat].is_fighting() {
                self.count_pin(seat, pinners[seat]);
                self.count_lever(seat, is_on_rail[seat]);
            }
        }
        pinners
    }

    /// A holder bears on its catch through its weapon, even where the hulls do not touch.
    pub(super) fn pushes(
        &self,
        contacts: &Contacts,
    ) -> ArrayVec<Push, { MAX_ROBOTS * MAX_ROBOTS }> {
        let holds = self.robots.iter().enumerate().filter_map(|(seat, robot)| {
            let target = robot.hold?.target;
            Some((seat, target, self.direction_between(seat, target)))
        });
        let touches = contacts.iter().flat_map(Contact::both_ways).chain(holds);
        touches
            .map(|(pusher, seat, towards)| Push { pusher, seat, towards })
            .filter(|push| self.robots[push.pusher].thrust().along(push.towards) >= PUSH_THRUST)
            .collect()
    }

    fn presses_into(&self, push: &Push, outward: Vec2) -> bool {
        push.towards.along(outward) >= OPEN_SIDE_COSINE
            && self.robots[push.pusher].thrust().along(outward) >= PUSH_THRUST
    }

    fn count_lever(&mut self, seat: usize, is_pressed_on_rail: bool) {
        let caps = self.caps();
        let robot = &mut self.robots[seat];
        robot.lever_half_ticks =
            match (is_pressed_on_rail, robot.is_charged_to(caps.wound_up_charge)) {
                (false, _) => 0,
                (true, true) => robot.lever_half_ticks + 1,
                (true, false) => robot.lever_half_ticks + 2,
            };
        if robot.lever_half_ticks >= 2 * self.rules.lever_ticks {
            self.put_over_rail(seat, Exit::Levered);
        }
    }

    fn count_pin(&mut self, seat: usize, is_pinned_by: [bool; MAX_ROBOTS]) {
        let caps = self.caps();
        let robot = &mut self.robots[seat];
        let change = if is_pinned_by.contains(&true) { 1 } else { -PIN_RELIEF };
        robot.pinned_ticks = (robot.pinned_ticks + change).max(0);
        if robot.pinned_ticks < self.rules.pin_ticks {
            return;
        }
        robot.pinned_ticks = 0;
        self.events.push(Event::Break { seat });
        self.shake_free(seat);
        for pinner in (0..MAX_ROBOTS).filter(|other| is_pinned_by[*other]) {
            let parting = self.direction_between(pinner, seat).scaled(caps.break_speed, UNIT);
            self.robots[pinner].velocity = -parting;
            self.robots[pinner].break_ticks = caps.break_ticks;
        }
    }

    pub(super) fn count_out(&mut self) {
        for seat in 0..self.robots.len() {
            let robot = &mut self.robots[seat];
            if !robot.is_fighting() {
                continue;
            }
            robot.immobile_ticks =
                if robot.is_immobilized() { robot.immobile_ticks + 1 } else { 0 };
            if robot.immobile_ticks >= self.rules.count_out_ticks {
                self.put_out(seat, Exit::CountedOut);
            }
        }
    }

    /// Leaves the robot at rest just outside the nearer rail.
    pub(super) fn put_over_rail(&mut self, seat: usize, how: Exit) {
        let robot = &mut self.robots[seat];
        robot.position.x = robot.position.x.signum() * (HALF_BOX_MM + robot.hull().bound_mm());
        robot.velocity = Vec2::ZERO;
        robot.yaw_mrad_per_s = 0;
        robot.flight = None;
        self.put_out(seat, how);
    }

    fn put_out(&mut self, seat: usize, how: Exit) {
        self.shake_free(seat);
        let robot = &mut self.robots[seat];
        robot.exit = Some(how);
        robot.righting_ticks = 0;
        robot.windup_ticks = 0;
        self.events.push(Event::Out { seat, how });
        // Of exits on one tick, a throw is the one that the result names.
        if self.last_exit.is_none_or(|(turn, _)| turn < self.turn) || how != Exit::CountedOut {
            self.last_exit = Some((self.turn, how));
        }
    }
}
