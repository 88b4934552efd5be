//! The guard, which is the nose of a robot that is under control, and the strain of charging one.

use botliga_engine::geometry::Vec2;

use super::referee::Push;
use super::robot::Robot;
use super::{Facet, MAX_ROBOTS, Rumble};

/// Strain that motors lose in each tick without any.
const STRAIN_RELIEF: i64 = 1;

impl Robot {
    /// Whether its guard faces a place.
    pub(super) fn is_guarding(&self, place: Vec2) -> bool {
        self.is_in_control() && self.facet_towards(place) == Facet::Front
    }
}

impl Rumble {
    /// Whether the guard of `target` faces the nearest part of the robot in `seat`.
    pub(super) fn meets_guard(&self, seat: usize, target: usize) -> bool {
        let target = &self.robots[target];
        target.is_guarding(self.robots[seat].hull().nearest_to(target.position))
    }

    /// `approach` is each robot's velocity before this tick's collisions stopped it.
    pub(super) fn strain_motors(&mut self, pushes: &[Push], approach: &[Vec2]) {
        let caps = self.caps();
        // Every push is judged before any robot stalls, so that seat order decides nothing.
        let mut changes = [-STRAIN_RELIEF; MAX_ROBOTS];
        for &Push { pusher, seat, towards } in pushes {
            let is_hard = self.robots[pusher].thrust().along(towards) > caps.safe_throttle;
            if is_hard && self.meets_guard(pusher, seat) {
                let speed = approach[pusher].along(towards).max(0);
                let strain = caps.push_strain + caps.speed_strain * speed / 1000;
                changes[pusher] = changes[pusher].max(strain);
            }
        }
        for (seat, robot) in self.robots.iter_mut().enumerate() {
            let strain = &mut self.additions.strain[seat];
            *strain = (*strain + changes[seat]).max(0);
            if *strain >= caps.stall_strain {
                *strain = 0;
                robot.break_ticks = caps.stall_ticks;
            }
        }
    }
}
