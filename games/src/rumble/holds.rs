//! Grabbers and lifters.

use super::caps::TICKS_IN_A_SECOND;
use super::robot::{Hold, Robot};
use super::{Event, Facet, PerRobot, Rumble, WeaponKind};

/// A catch is lost once something has forced it this far out of the weapon's reach.
const SLIP_MM: i64 = 200;

impl Rumble {
    pub(super) fn holder_of(&self, seat: usize) -> Option<usize> {
        self.robots.iter().position(|robot| robot.hold.is_some_and(|hold| hold.target == seat))
    }

    /// The share of its grip, in percent, that wedges and holds leave to a robot.
    pub(super) fn grip_share(&self, seat: usize) -> i64 {
        let held_share = self.holder_of(seat).map_or(100, |holder| self.held_grip(seat, holder));
        match self.robots[seat].wedged_by {
            Some(_) => held_share.min(self.caps().wedged_grip),
            None => held_share,
        }
    }

    fn held_grip(&self, seat: usize, holder: usize) -> i64 {
        let (caps, spec) = (self.caps(), &self.robots[holder].spec);
        let share = match spec.weapon.kind {
            WeaponKind::Grabber => spec.by_weapon_tier(caps.grabbed_grip),
            _ => spec.by_weapon_tier(caps.lifted_grip),
        };
        if self.meets_guard(holder, seat) { share.max(caps.guarded_grip) } else { share }
    }

    /// Each lifter that is about to let go of a catch that it has raised, and that catch.
    pub(super) fn tosses(&self) -> PerRobot<(usize, usize)> {
        let caps = self.caps();
        let toss = |(seat, robot): (usize, &Robot)| {
            let hold = robot.hold.filter(|hold| hold.ticks >= caps.lift_ticks)?;
            let can_toss = robot.spec.weapon.kind == WeaponKind::Lifter
                && robot.spec.by_weapon_tier(caps.lifter_launch) > 0
                && robot.is_armed()
                && self.is_within_grasp(seat, hold.target);
            (can_toss && !robot.trigger).then_some((seat, hold.target))
        };
        self.robots.iter().enumerate().filter_map(toss).collect()
    }

    /// A holder and its catch share their momentum, and swing as one about the point between them.
    pub(super) fn couple_held_robots(&mut self) {
        let caps = self.caps();
        for seat in 0..self.robots.len() {
            let Some(hold) = self.robots[seat].hold else {
                continue;
            };
            let Ok([holder, held]) = self.robots.get_disjoint_mut([seat, hold.target]) else {
                continue;
            };
            let (holder_kg, held_kg) = (holder.spec.mass, held.spec.mass);
            let both_kg = holder_kg + held_kg;
            let velocity = (holder.velocity * holder_kg + held.velocity * held_kg) / both_kg;
            let velocity = velocity.limited_to(match holder.spec.weapon.kind {
                WeaponKind::Grabber => caps.grabber_haul,
                _ => holder.spec.by_weapon_tier(caps.lifter_haul),
            });
            let yaw = (holder.yaw_mrad_per_s * holder_kg + held.yaw_mrad_per_s * held_kg) / both_kg;

            let wanted_offset = hold.offset.rotated(holder.heading_mrad + yaw / TICKS_IN_A_SECOND);
            let swing = (wanted_offset - (held.position - holder.position)) * TICKS_IN_A_SECOND;
            holder.velocity = velocity - swing.scaled(held_kg, both_kg);
            held.velocity = velocity + swing.scaled(holder_kg, both_kg);
            holder.yaw_mrad_per_s = yaw;
            held.yaw_mrad_per_s = yaw;
        }
    }

    pub(super) fn work_holders(&mut self) {
        for seat in 0..self.robots.len() {
            self.keep_hold(seat);
        }
        let mut claims = PerRobot::new();
        for seat in 0..self.robots.len() {
            let robot = &self.robots[seat];
            if robot.spec.weapon.kind.is_holder()
                && robot.hold.is_none()
                && robot.is_ready_to_fire()
            {
                let target = self.target_in_reach(seat, |_| true);
                let target = target.filter(|target| !self.meets_lip_first(seat, *target));
                claims.extend(target.map(|target| (seat, target)));
            }
        }
        // Catches may exclude each other, so they are tried in a random order and not by seat.
        while let Some((seat, target)) = self.rng.pick(&claims) {
            claims.retain(|(claimant, _)| *claimant != seat);
            if self.holder_of(seat).is_none() && self.holder_of(target).is_none() {
                self.release(target);
                self.latch(seat, target, 0);
                self.events.push(Event::Latch { seat, target });
            }
        }
    }

    /// A wedge's lip runs into a live vertical spinner before the jaws above it can close.
    fn meets_lip_first(&self, seat: usize, target: usize) -> bool {
        let (robot, other) = (&self.robots[seat], &self.robots[target]);
        robot.spec.chassis.is_wedge()
            && other.spec.weapon.kind == WeaponKind::VerticalSpinner
            && other.can_bite(self.caps())
            && other.facet_towards(robot.hull().nose()) == Facet::Front
    }

    pub(super) fn latch(&mut self, seat: usize, target: usize, ticks: i64) {
        let offset = self.robots[target].position - self.robots[seat].position;
        let offset = offset.rotated(-self.robots[seat].heading_mrad);
        self.robots[seat].hold = Some(Hold { target, offset, ticks });
    }

    pub(super) fn is_within_grasp(&self, seat: usize, target: usize) -> bool {
        let (robot, held) = (&self.robots[seat], &self.robots[target]);
        let zone = robot.spec.weapon_zone(&robot.hull());
        held.is_fighting() && zone.gap_within(&held.hull(), SLIP_MM).is_some()
    }

    fn keep_hold(&mut self, seat: usize) {
        let Some(mut hold) = self.robots[seat].hold else {
            return;
        };
        let is_gripping = self.robots[seat].trigger && self.robots[seat].is_armed();
        if !is_gripping || !self.is_within_grasp(seat, hold.target) {
            return self.release(seat);
        }
        hold.ticks += 1;
        let caps = self.caps();
        let robot = &mut self.robots[seat];
        robot.hold = Some(hold);
        if robot.spec.weapon.kind == WeaponKind::Grabber && hold.ticks % TICKS_IN_A_SECOND == 0 {
            let damage = robot.spec.by_weapon_tier(caps.grabber_damage);
            self.land_hit(self.weapon_hit(seat, hold.target, damage));
        }
    }

    pub(super) fn release(&mut self, seat: usize) {
        let caps = self.caps();
        let robot = &mut self.robots[seat];
        if let Some(Hold { target, .. }) = robot.hold.take() {
            robot.reload_ticks = caps.holder_reload_ticks;
            self.events.push(Event::Release { seat, target });
        }
    }

    /// Ends a robot's hold on another, and another's hold on it.
    pub(super) fn shake_free(&mut self, seat: usize) {
        self.release(seat);
        if let Some(holder) = self.holder_of(seat) {
            self.release(holder);
        }
    }
}
