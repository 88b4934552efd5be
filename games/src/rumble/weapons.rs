//! Spinners, flippers, hammers and tosses. Every blow of a tick is aimed before any lands.

use botliga_engine::geometry::{UNIT, Vec2};

use super::caps::{COMMON_CAPS, Caps, percent};
use super::damage::Hit;
use super::hull::Hull;
use super::robot::{FULL_MASS_KG, Robot};
use super::{Cause, Event, Facet, PerRobot, Rumble, Spec, WeaponKind};

/// For how long a robot is credited with wall and floor damage to one that it threw or shoved.
pub(super) const BLAME_TICKS: i64 = 15;
/// Less than this upward speed does not leave the floor.
const LEAST_LAUNCH_MM_PER_S: i64 = COMMON_CAPS.gravity;
/// No weapon spans this distance between centres.
const OUT_OF_ALL_REACH_MM: i64 = 2500;
pub(super) const MAX_CLIMB_MM_PER_S: i64 = 8000;

impl Spec {
    /// A spinner's greatest energy in joules, and 0 for other weapons.
    pub fn full_energy(&self) -> i64 {
        match self.weapon.kind {
            WeaponKind::HorizontalSpinner => self.by_weapon_tier(COMMON_CAPS.horizontal_energy),
            WeaponKind::VerticalSpinner => self.by_weapon_tier(COMMON_CAPS.vertical_energy),
            _ => 0,
        }
    }

    /// The shots in a flipper's tank, and 0 for other weapons.
    pub fn full_gas(&self) -> i64 {
        match self.weapon.kind {
            WeaponKind::Flipper => self.by_weapon_tier(COMMON_CAPS.flipper_gas),
            _ => 0,
        }
    }

    /// How far past the nose the weapon reaches, and how wide it sweeps.
    pub fn weapon_zone_mm(&self) -> (i64, i64) {
        let (_, width_mm) = self.footprint_mm();
        match self.weapon.kind {
            WeaponKind::HorizontalSpinner => {
                (COMMON_CAPS.spinner_reach, width_mm + 2 * COMMON_CAPS.spinner_reach)
            }
            WeaponKind::VerticalSpinner => (COMMON_CAPS.spinner_reach, width_mm / 2),
            WeaponKind::Flipper => (COMMON_CAPS.flipper_reach, width_mm / 2),
            WeaponKind::Hammer => (COMMON_CAPS.hammer_reach, width_mm / 4),
            WeaponKind::Grabber => (COMMON_CAPS.grabber_reach, width_mm / 2),
            WeaponKind::Lifter => (COMMON_CAPS.lifter_reach, width_mm / 2),
        }
    }

    fn bite_damage(&self, spent_j: i64, caps: &Caps) -> i64 {
        let damage_per_kj = match self.weapon.kind {
            WeaponKind::VerticalSpinner => caps.vertical_damage,
            _ => caps.horizontal_damage,
        };
        spent_j * damage_per_kj / 1000
    }

    pub(super) fn weapon_zone(&self, hull: &Hull) -> Hull {
        let (reach_mm, width_mm) = self.weapon_zone_mm();
        hull.zone_ahead(reach_mm, width_mm / 2)
    }
}

impl Robot {
    /// Whether it has a spinner with at least `share` percent of its full energy.
    pub(super) fn is_charged_to(&self, share: i64) -> bool {
        self.energy_j > 0 && self.energy_j >= percent(self.spec.full_energy(), share)
    }

    pub(super) fn can_bite(&self, caps: &Caps) -> bool {
        self.is_armed() && self.is_charged_to(caps.bite_charge)
    }

    /// The change in each tick that goes through a spinner's whole energy in so many.
    fn energy_step_j(&self, ticks: i64) -> i64 {
        (self.spec.full_energy() + ticks - 1) / ticks
    }

    fn spin(&mut self, caps: &Caps) {
        let change_j = if self.trigger && self.is_armed() {
            self.energy_step_j(self.spec.by_weapon_tier(caps.spin_up_ticks))
        } else {
            -self.energy_step_j(caps.coast_ticks)
        };
        self.energy_j = (self.energy_j + change_j).clamp(0, self.spec.full_energy());
    }
}

/// What a weapon is about to do to a robot.
struct Blow {
    striker: usize,
    hit: Hit,
    /// Added to the target's velocity.
    throw: Vec2,
    launch_mm_per_s: i64,
    /// Added to the striker's velocity.
    recoil: Vec2,
    /// Damage to the striker's own nose.
    rebound: i64,
}

impl Rumble {
    /// `approach` is each robot's velocity before this tick's collisions stopped it.
    pub(super) fn strike(&mut self, approach: &[Vec2], tosses: &[(usize, usize)]) {
        let mut blows: PerRobot<Blow> =
            tosses.iter().map(|&(seat, target)| self.toss(seat, target)).collect();
        for seat in 0..self.robots.len() {
            blows.extend(match self.robots[seat].spec.weapon.kind {
                WeaponKind::HorizontalSpinner | WeaponKind::VerticalSpinner => {
                    self.work_spinner(seat, approach)
                }
                WeaponKind::Flipper => self.work_flipper(seat),
                WeaponKind::Hammer => self.work_hammer(seat),
                WeaponKind::Grabber | WeaponKind::Lifter => None,
            });
        }
        for blow in blows {
            self.land_blow(blow);
        }
    }

    /// The nearest robot that the weapon can touch, among those that `counts`.
    pub(super) fn target_in_reach(
        &mut self,
        seat: usize,
        counts: impl Fn(&Robot) -> bool,
    ) -> Option<usize> {
        let robot = &self.robots[seat];
        let is_near =
            |other: &Robot| (other.position - robot.position).is_within(OUT_OF_ALL_REACH_MM);
        let is_alone = self.robots.iter().filter(|other| is_near(other)).count() == 1;
        if is_alone || robot.flight.is_some() {
            return None;
        }
        let zone = robot.spec.weapon_zone(&robot.hull());
        let is_in_reach = |other: &Robot| {
            other.is_fighting()
                && other.flight.is_none()
                && zone.gap_within(&other.hull(), 0).is_some()
        };
        let distance =
            |other: &usize| (self.robots[*other].position - robot.position).length_squared();
        let mut targets: PerRobot<usize> = (0..self.robots.len())
            .filter(|other| {
                *other != seat && counts(&self.robots[*other]) && is_in_reach(&self.robots[*other])
            })
            .collect();
        let nearest = targets.iter().map(distance).min()?;
        targets.retain(|other| distance(other) == nearest);
        self.rng.pick(&targets)
    }

    fn work_spinner(&mut self, seat: usize, approach: &[Vec2]) -> Option<Blow> {
        let caps = self.caps();
        let is_grabber =
            |holder: &usize| self.robots[*holder].spec.weapon.kind == WeaponKind::Grabber;
        if let Some(grabber) = self.holder_of(seat).filter(is_grabber) {
            return self.drain_spinner(seat, grabber);
        }
        let robot = &mut self.robots[seat];
        robot.spin(caps);
        if !robot.can_bite(caps) {
            return None;
        }
        let target = self.target_in_reach(seat, |_| true)?;
        let towards = self.direction_between(seat, target);
        let closing = (approach[seat] - approach[target]).along(towards);
        if closing <= 0 {
            return None;
        }
        let depth =
            (100 - caps.bite_least) * closing.min(caps.bite_full_speed) / caps.bite_full_speed;
        let spent_j = percent(self.robots[seat].energy_j, caps.bite_least + depth);
        self.robots[seat].energy_j -= spent_j;
        Some(self.bite(seat, target, spent_j))
    }

    /// A clamped spinner cannot throw. It only scars the jaws that close on it.
    fn drain_spinner(&mut self, seat: usize, grabber: usize) -> Option<Blow> {
        let caps = self.caps();
        let is_fresh_clamp = self.robots[grabber].hold.is_some_and(|hold| hold.ticks == 0);
        let drain_ticks = self.robots[grabber].spec.by_weapon_tier(caps.drain_ticks);
        let jaws = self.robots[grabber].hull().nose();
        let robot = &mut self.robots[seat];
        let scar = percent(robot.spec.bite_damage(robot.energy_j, caps), caps.clamp_bite);
        robot.energy_j = (robot.energy_j - robot.energy_step_j(drain_ticks)).max(0);
        let is_on_the_blade = robot.facet_towards(jaws) == Facet::Front;
        (is_fresh_clamp && is_on_the_blade).then(|| self.blow(seat, grabber, scar))
    }

    fn bite(&self, seat: usize, target: usize, spent_j: i64) -> Blow {
        let caps = self.caps();
        let (robot, victim) = (&self.robots[seat], &self.robots[target]);
        let speed_from =
            |share: i64| (2_000_000 * percent(spent_j, share) / victim.spec.mass).isqrt();
        let wedge_slope = victim.wedge_towards(robot.hull().nose());
        let mut blow = self.blow(seat, target, robot.spec.bite_damage(spent_j, caps));
        let is_vertical = robot.spec.weapon.kind == WeaponKind::VerticalSpinner;
        let throw_share = if is_vertical { caps.vertical_throw } else { caps.horizontal_throw };
        blow.throw = self.direction_between(seat, target).scaled(speed_from(throw_share), UNIT);
        blow.recoil = -blow.throw.scaled(victim.spec.mass, robot.spec.mass);
        match (is_vertical, wedge_slope) {
            (true, None) => blow.launch_mm_per_s = speed_from(caps.vertical_launch),
            (true, Some(slope_mrad)) => {
                blow.launch_mm_per_s =
                    speed_from(caps.vertical_launch * caps.lip_angle / slope_mrad);
            }
            (false, Some(_)) => {
                blow.rebound = percent(blow.hit.damage, caps.wedge_rebound);
                blow.hit.damage = percent(blow.hit.damage, caps.wedge_shed);
                blow.throw = blow.throw.scaled(caps.wedge_shed, 100);
            }
            (false, None) => {}
        }
        blow
    }

    fn work_flipper(&mut self, seat: usize) -> Option<Blow> {
        let caps = self.caps();
        let robot = &self.robots[seat];
        if !robot.is_ready_to_fire() || robot.gas == 0 {
            return None;
        }
        let team = robot.team;
        let target = self.target_in_reach(seat, |other| other.team != team)?;
        self.events.push(Event::Fire { seat, weapon: WeaponKind::Flipper });
        self.robots[seat].gas -= 1;
        self.robots[seat].reload_ticks = caps.flipper_reload_ticks;

        let (robot, victim) = (&self.robots[seat], &self.robots[target]);
        let full_launch = robot.spec.by_weapon_tier(caps.flipper_launch);
        let mut launch = (full_launch.pow(2) * FULL_MASS_KG / victim.spec.mass).isqrt();
        let wedge = victim.wedge_towards(robot.hull().nose());
        if wedge.is_some_and(|slope| robot.spec.wedge_angle.is_none_or(|own| slope < own)) {
            launch = percent(launch, caps.flipper_wedged);
        }
        Some(Blow {
            throw: Vec2::polar(percent(launch, caps.flipper_throw), robot.heading_mrad),
            launch_mm_per_s: launch,
            ..self.blow(seat, target, robot.spec.by_weapon_tier(caps.flipper_damage))
        })
    }

    fn work_hammer(&mut self, seat: usize) -> Option<Blow> {
        let caps = self.caps();
        let robot = &mut self.robots[seat];
        if robot.windup_ticks == 0 {
            if robot.is_ready_to_fire() {
                robot.windup_ticks = caps.hammer_windup_ticks;
                self.events.push(Event::Fire { seat, weapon: WeaponKind::Hammer });
            }
            return None;
        }
        robot.windup_ticks -= 1;
        if robot.windup_ticks > 0 {
            return None;
        }
        robot.reload_ticks = caps.hammer_reload_ticks;
        let (is_armed, damage) = (robot.is_armed(), robot.spec.by_weapon_tier(caps.hammer_damage));
        let Some(target) = self.target_in_reach(seat, |_| is_armed) else {
            self.events.push(Event::Miss { seat });
            return None;
        };
        let mut blow = self.blow(seat, target, damage);
        blow.hit.facet = self.robots[target].upper_facet();
        Some(blow)
    }

    fn toss(&self, seat: usize, target: usize) -> Blow {
        let launch_mm_per_s = self.robots[seat].spec.by_weapon_tier(self.caps().lifter_launch);
        Blow { launch_mm_per_s, ..self.blow(seat, target, 0) }
    }

    /// Of length [`UNIT`].
    pub(super) fn direction_between(&self, from: usize, to: usize) -> Vec2 {
        (self.robots[to].position - self.robots[from].position).with_length(UNIT)
    }

    /// A weapon's hit on the facet that it meets.
    pub(super) fn weapon_hit(&self, striker: usize, target: usize, damage: i64) -> Hit {
        let (nose, victim) = (self.robots[striker].hull().nose(), &self.robots[target]);
        Hit {
            seat: target,
            by: Some(striker),
            cause: Cause::Weapon,
            facet: victim.facet_towards(nose),
            damage,
            striker_kg: self.robots[striker].spec.mass,
            place: victim.hull().nearest_to(nose),
        }
    }

    /// A blow that only does damage.
    fn blow(&self, striker: usize, target: usize, damage: i64) -> Blow {
        Blow {
            striker,
            hit: self.weapon_hit(striker, target, damage),
            throw: Vec2::ZERO,
            launch_mm_per_s: 0,
            recoil: Vec2::ZERO,
            rebound: 0,
        }
    }

    fn land_blow(&mut self, blow: Blow) {
        let caps = self.caps();
        let (striker, seat) = (blow.striker, blow.hit.seat);
        let luck = if self.is_without_luck { 0 } else { self.rng.within(caps.luck) };
        let strength = 100 + luck;
        let is_guarded = self.robots[seat].is_guarding(blow.hit.place);
        self.land_hit(Hit { damage: percent(blow.hit.damage, strength), ..blow.hit });
        self.land_hit(Hit {
            cause: Cause::Rebound,
            ..self.weapon_hit(seat, striker, blow.rebound)
        });
        self.robots[striker].velocity += blow.recoil;

        let victim = &mut self.robots[seat];
        victim.velocity += blow.throw;
        victim.thrower = Some((striker, BLAME_TICKS));
        let mean_side_mm = (victim.spec.length + victim.spec.width) / 2;
        let launch = percent(blow.launch_mm_per_s, strength) * 2 * caps.steady_side
            / (caps.steady_side + mean_side_mm);
        let launch = if is_guarded { percent(launch, caps.guarded_launch) } else { launch };
        if launch >= LEAST_LAUNCH_MM_PER_S {
            let flight = victim.flight.get_or_insert_default();
            flight.climb_mm_per_s = (flight.climb_mm_per_s + launch).min(MAX_CLIMB_MM_PER_S);
            self.events.push(Event::Launch { seat, by: striker });
        }
        if blow.throw != Vec2::ZERO {
            self.shake_free(seat);
        }
    }
}
