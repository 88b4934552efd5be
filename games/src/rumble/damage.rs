//! Hits, armor, and the parts behind it.

use botliga_engine::geometry::Vec2;
use serde::{Deserialize, Serialize};

use super::caps::{COMMON_CAPS, Caps, percent};
use super::robot::FULL_MASS_KG;
use super::view::in_arena;
use super::{Armor, Cause, Chassis, Event, Facet, Part, Rumble, Spec};

/// Hit points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Health {
    pub armor: Armor,
    pub weapon: i64,
    pub left_drive: i64,
    pub right_drive: i64,
}

impl Health {
    /// The hit points of a robot that has not been hit.
    pub fn full(spec: &Spec) -> Self {
        Self {
            armor: Armor::new(spec.armor.to_array().map(|points| points * COMMON_CAPS.armor_hp)),
            weapon: spec.by_weapon_tier(COMMON_CAPS.weapon_hp),
            left_drive: spec.by_drive_tier(COMMON_CAPS.drive_hp),
            right_drive: spec.by_drive_tier(COMMON_CAPS.drive_hp),
        }
    }

    fn parts(&self) -> [(Part, i64); 3] {
        [
            (Part::Weapon, self.weapon),
            (Part::LeftDrive, self.left_drive),
            (Part::RightDrive, self.right_drive),
        ]
    }

    /// What the armor does not stop goes to the nearest part, and what is left to the others.
    fn absorb(&mut self, facet: Facet, damage: i64) {
        let overflow = self.armor.on(facet).map_or(damage, |hp| wear(hp, damage));
        let beyond_nearest = match facet {
            Facet::Front => wear(&mut self.weapon, overflow),
            Facet::Left => wear(&mut self.left_drive, overflow),
            Facet::Right => wear(&mut self.right_drive, overflow),
            Facet::Back => overflow,
            Facet::Top | Facet::Bottom => {
                overflow - overflow / 3 + wear(&mut self.weapon, overflow / 3)
            }
        };
        let beyond_drives = self.wear_drives(beyond_nearest);
        wear(&mut self.weapon, beyond_drives);
    }

    /// Both drives share the damage, for as long as both last.
    fn wear_drives(&mut self, damage: i64) -> i64 {
        let beyond_left = wear(&mut self.left_drive, damage / 2);
        let beyond_right = wear(&mut self.right_drive, damage - damage / 2 + beyond_left);
        wear(&mut self.left_drive, beyond_right)
    }
}

/// Takes `damage` from `hp`, and returns what it could not take.
fn wear(hp: &mut i64, damage: i64) -> i64 {
    let taken = damage.min(*hp);
    *hp -= taken;
    damage - taken
}

#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub seat: usize,
    pub by: Option<usize>,
    pub cause: Cause,
    pub facet: Facet,
    /// As between two robots of full mass.
    pub damage: i64,
    /// The mass behind the hit. Walls and floor count as a robot of full mass.
    pub striker_kg: i64,
    pub place: Vec2,
}

impl Caps {
    /// The damage of meeting a wall or a hull at a speed.
    pub(super) fn damage_of_crash(&self, closing_mm_per_s: i64) -> i64 {
        (closing_mm_per_s - self.crash_speed).max(0) * self.crash_damage / 1000
    }
}

impl Rumble {
    pub(super) fn land_hit(&mut self, hit: Hit) {
        let Hit { seat, by, cause, facet, .. } = hit;
        let damage = self.damage_of(&hit);
        if damage == 0 || !self.robots[seat].is_fighting() {
            return;
        }
        let Vec2 { x, y } = in_arena(hit.place);
        self.events.push(Event::Hit { seat, by, cause, facet, damage, x, y });
        if let Some(by) = by.filter(|by| self.are_enemies(seat, *by)) {
            self.robots[by].marks.damage += damage;
        }

        let robot = &mut self.robots[seat];
        let before = robot.health.parts();
        robot.health.absorb(facet, damage);
        for ((part, hp_before), (_, hp)) in before.into_iter().zip(robot.health.parts()) {
            if hp_before > 0 && hp == 0 {
                self.events.push(Event::Destroyed { seat, part });
            }
        }
        if robot.righting_ticks > 0 {
            robot.righting_ticks = 0;
            self.events.push(Event::RightingCancelled { seat });
        }
    }

    /// A lighter robot hits softer and dents easier.
    fn damage_of(&self, hit: &Hit) -> i64 {
        let (caps, victim) = (self.caps(), &self.robots[hit.seat]);
        let target = &victim.spec;
        let damage = hit.damage * (hit.striker_kg + FULL_MASS_KG) / (target.mass + FULL_MASS_KG);
        let damage = match hit.cause {
            Cause::Landing => damage,
            _ if victim.is_guarding(hit.place) => percent(damage, caps.guarded_damage),
            _ => percent(damage, caps.unguarded_damage),
        };
        match target.chassis {
            Chassis::Round => damage - percent(damage, caps.round_shed),
            Chassis::LowWedge if matches!(hit.facet, Facet::Top | Facet::Bottom) => {
                percent(damage, caps.low_wedge_lid)
            }
            _ => damage,
        }
    }
}
